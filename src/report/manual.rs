//! Reads the plain Markdown of the rules page, to show it in the app.

use crate::report::format::{Page, Piece};

pub fn page(markdown: &str) -> Page {
    let mut page = Page::default();
    for line in markdown
        .lines()
        .map(|line| line.replace("**", "").replace('`', ""))
    {
        let cells: Vec<&str> = line.trim_matches('|').split('|').map(str::trim).collect();
        page.add(match (line.split_once(' '), cells.as_slice()) {
            (Some(("#" | "##", title)), _) => Piece::Title(title.to_uppercase()),
            (Some(("###", heading)), _) => Piece::Heading(heading.into()),
            (_, [left, _]) if left.starts_with("--") => continue,
            (_, [left, right]) if line.starts_with('|') => {
                Piece::Verbatim(format!("  {left:<45} {right}"))
            }
            _ if line.is_empty() => Piece::Gap,
            _ => Piece::Prose(line.clone()),
        });
    }
    page
}
