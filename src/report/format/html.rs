//! Pages as one self-contained HTML grimoire.

use super::marks::{self, CELL, Form, Run};
use super::{Boxes, Page, Piece, harmless};
use crate::rules::core::name;
use crate::rules::core::words::only_if;

pub(super) const ORNAMENT: &str = "<div class=\"ornament\"><i></i></div>";
const STYLE: &str = include_str!("grimoire.css");
const MARKS_STYLE: &str = include_str!("marks.css");
/// More rituals than this are listed in two columns.
const SHORT_CONTENTS: usize = 12;

pub(super) fn escape(text: &str) -> String {
    html_escape::encode_quoted_attribute(&harmless(text)).into_owned()
}

/// The element that a run of such blocks stands in.
fn container(block: &Piece) -> Option<(&'static str, &'static str)> {
    match block {
        Piece::Fact(..) => Some(("<dl>", "</dl>")),
        Piece::Amount(..) => Some(("<table class=\"ledger\">", "</table>")),
        Piece::Bullet(_) => Some(("<ol>", "</ol>")),
        _ => None,
    }
}

fn element(block: &Piece) -> String {
    let paragraph = |class: &str, text: &str| format!("<p class=\"{class}\">{}</p>", escape(text));
    match block {
        Piece::Title(text) => format!("<h2>{}</h2>", escape(text)),
        Piece::Heading(text) => format!("<h3>{}</h3>", escape(text)),
        Piece::Subtitle(text) => paragraph("subtitle", text) + ORNAMENT,
        Piece::Aside(text) => paragraph("aside", text),
        Piece::Marked(text) => marked(text),
        Piece::Text(text) | Piece::Prose(text) | Piece::Verbatim(text) => paragraph("text", text),
        Piece::Problem(text) | Piece::Warning(text) => paragraph("finding", text),
        Piece::Fact(label, value) => {
            format!(
                "<div><dt>{}</dt><dd>{}</dd></div>",
                escape(label),
                escape(value).replace(" ×", "&nbsp;×")
            )
        }
        Piece::Amount(label, amount) => {
            format!(
                "<tr><td>{}</td><td>{}</td></tr>",
                escape(label),
                escape(amount).replace('-', "−")
            )
        }
        Piece::Bullet(text) => format!("<li>{}</li>", escape(text)),
        Piece::Track(skills) => {
            let row = |Boxes {
                           label: skill,
                           count: boxes,
                           are_misses,
                       }: &Boxes| {
                let boxes = format!("<input type=\"checkbox\" aria-label=\"{}\">", escape(skill))
                    .repeat(*boxes as usize);
                let class = only_if(*are_misses, " class=\"misses\"");
                format!("<div{class}>{boxes}<span>{}</span></div>", escape(skill))
            };
            format!(
                "<div class=\"track\">{}</div>",
                skills.iter().map(row).collect::<String>()
            )
        }
        Piece::Gap => String::new(),
    }
}

/// A description's paragraphs and lists.
pub(super) fn marked(text: &str) -> String {
    let run = |run: &Run| {
        if run.text == CELL {
            return "</td><td>".to_owned();
        }
        let mut html = escape(&run.text);
        for (tag, is_on) in [("em", run.is_italic), ("strong", run.is_bold)] {
            if is_on {
                html = format!("<{tag}>{html}</{tag}>");
            }
        }
        html
    };
    let mut in_table = false;
    let (mut html, mut open) = (String::new(), Vec::<&str>::new());
    for paragraph in marks::paragraphs(text).into_iter().map(Some).chain([None]) {
        let item = paragraph.as_ref().and_then(|paragraph| paragraph.item);
        let form = paragraph
            .as_ref()
            .map_or(Form::Text, |paragraph| paragraph.form);
        if std::mem::replace(&mut in_table, matches!(form, Form::Row | Form::HeadRow))
            && form != Form::Row
        {
            html += "</table>";
        }
        let (depth, tag) = item.map_or((0, ""), |item| {
            (
                item.depth + 1,
                if item.number.is_some() { "ol" } else { "ul" },
            )
        });
        while let Some(list) = (open.len() > depth
            || (open.len() == depth && open.last() != Some(&tag)))
        .then(|| open.pop())
        .flatten()
        {
            html += &format!("</li></{list}>");
        }
        let words: String = paragraph
            .iter()
            .flat_map(|paragraph| &paragraph.runs)
            .map(run)
            .collect();
        html += &match item {
            _ if form == Form::HeadRow => format!("<table class=\"own\"><tr><td>{words}</td></tr>"),
            _ if form == Form::Row => format!("<tr><td>{words}</td></tr>"),
            _ if form == Form::Heading => format!("<h4>{words}</h4>"),
            Some(_) if form == Form::Continued => format!("<p>{words}</p>"),
            None => only_if(
                paragraph.is_some(),
                format!("<p class=\"text\">{words}</p>"),
            ),
            Some(_) if open.len() == depth => format!("</li><li>{words}"),
            Some(item) => {
                open.push(tag);
                format!(
                    "<{tag}{}><li>{words}",
                    item.number
                        .filter(|first| *first != 1)
                        .map(|first| format!(" start=\"{first}\""))
                        .unwrap_or_default()
                )
            }
        };
    }
    html
}

pub(super) fn elements(blocks: &[Piece]) -> String {
    let run = |run: &[Piece]| {
        let (open, close) = run.first().and_then(container).unwrap_or_default();
        format!(
            "{open}{}{close}\n",
            run.iter().map(element).collect::<Vec<_>>().join("\n")
        )
    };
    blocks
        .chunk_by(|a, b| container(a) == container(b))
        .map(run)
        .collect()
}

/// What stands under headings is the GM's: the ledger, with the rest beside it so that all fits one page.
fn article(n: usize, page: &Page, foot: &str) -> String {
    let mut parts = page
        .0
        .chunk_by(|_, next| !matches!(next, Piece::Heading(_)))
        .map(elements);
    let top = parts.next().unwrap_or_default();
    let mut sections = parts.map(|part| format!("<section>{part}</section>\n"));
    let gm = sections.next().map(|ledger| {
        format!(
            "<div class=\"gm\"><div>{ledger}</div><div>{}</div></div>\n",
            sections.collect::<String>()
        )
    });
    format!(
        "<article id=\"r{n}\">\n{top}{}<footer>{foot}</footer>\n</article>\n",
        gm.unwrap_or_default()
    )
}

/// Browsers can't put page numbers in a list, so each ritual has a number, here and on its own page.
fn cover(title: &str, pages: &[Page]) -> String {
    let mut entries = Vec::new();
    for (n, page) in pages.iter().enumerate() {
        if let [Piece::Title(name), Piece::Subtitle(subtitle), ..] = page.0.as_slice() {
            entries.push((name, subtitle, n));
        }
    }
    entries.sort_by_cached_key(|entry| name::alphabetical(entry.0));
    let link = |(name, subtitle, n): (&String, &String, usize)| {
        format!(
            "<a href=\"#r{n}\"><span>{}</span><i></i><b>{}</b><small>{}</small></a>\n",
            escape(name),
            n + 1,
            escape(subtitle)
        )
    };
    let links: String = entries.into_iter().map(link).collect();
    let class = only_if(pages.len() > SHORT_CONTENTS, " class=\"long\"");
    format!(
        "<header><h1>{}</h1>{ORNAMENT}\n<nav{class}>\n{links}</nav></header>\n",
        escape(title)
    )
}

pub(super) fn document(title: &str, style: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{MARKS_STYLE}{style}</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
        escape(title)
    )
}

/// One ritual with no title of its own has no cover and no number.
pub fn grimoire(
    title: &str,
    has_cover: bool,
    pages: &[Page],
    notice: &str,
    licence: &Page,
) -> String {
    let mut body = if has_cover {
        cover(title, pages)
    } else {
        String::new()
    };
    for (n, page) in pages.iter().enumerate() {
        body += &article(
            n,
            page,
            &(escape(notice) + &only_if(has_cover, format!("<b>{}</b>", n + 1))),
        );
    }
    document(
        title,
        STYLE,
        &format!("{body}<aside>\n{}</aside>\n", elements(&licence.0)),
    )
}
