//! Pages as one self-contained HTML grimoire.

use super::{Block, Page, harmless};

fn escape(text: &str) -> String {
    html_escape::encode_quoted_attribute(&harmless(text)).into_owned()
}

/// The element that a run of such blocks stands in.
fn container(block: &Block) -> Option<(&'static str, &'static str)> {
    match block {
        Block::Fact(..) => Some(("<dl>", "</dl>")),
        Block::Amount(..) => Some(("<table class=\"ledger\">", "</table>")),
        Block::Bullet(_) => Some(("<ol>", "</ol>")),
        _ => None,
    }
}

fn element(block: &Block) -> String {
    let paragraph = |class: &str, text: &str| format!("<p class=\"{class}\">{}</p>", escape(text));
    match block {
        Block::Title(text) => format!("<h2>{}</h2>", escape(text)),
        Block::Heading(text) => format!("<h3>{}</h3>", escape(text)),
        Block::Subtitle(text) => paragraph("subtitle", text),
        Block::Aside(text) => paragraph("aside", text),
        Block::Text(text) | Block::Prose(text) | Block::Verbatim(text) => paragraph("text", text),
        Block::Problem(text) | Block::Warning(text) => paragraph("finding", text),
        Block::Fact(label, value) => {
            format!("<div><dt>{}</dt><dd>{}</dd></div>", escape(label), escape(value))
        }
        Block::Amount(label, amount) => {
            format!("<tr><td>{}</td><td>{}</td></tr>", escape(label), escape(amount))
        }
        Block::Bullet(text) => format!("<li>{}</li>", escape(text)),
        Block::Track(skills) => {
            let row = |(skill, boxes): &(String, i32)| {
                let boxes = format!("<input type=\"checkbox\" aria-label=\"{}\">", escape(skill))
                    .repeat(*boxes as usize);
                format!("<span>{} {boxes}</span>", escape(skill))
            };
            format!("<div class=\"track\">{}</div>", skills.iter().map(row).collect::<String>())
        }
        Block::Gap => String::new(),
    }
}

pub fn grimoire(title: &str, pages: &[Page]) -> String {
    let mut body = String::new();
    let mut contents = String::new();
    for (n, page) in pages.iter().enumerate() {
        body += &format!("<article id=\"r{n}\">\n");
        for run in page.0.chunk_by(|a, b| container(a) == container(b)) {
            let (open, close) = run.first().and_then(container).unwrap_or_default();
            body += &format!("{open}{}{close}\n", run.iter().map(element).collect::<Vec<_>>().join("\n"));
        }
        body += "</article>\n";
        if let Some(Block::Title(name)) = page.0.first() {
            contents += &format!("<a href=\"#r{n}\">{}</a>\n", escape(name));
        }
    }
    let title = escape(title);
    let cover = if pages.len() > 1 {
        format!("<header><h1>{title}</h1>\n<nav>{contents}</nav></header>\n")
    } else {
        String::new()
    };
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n{cover}{body}</body>\n</html>\n",
        include_str!("grimoire.css")
    )
}
