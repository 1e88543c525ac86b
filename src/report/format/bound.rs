//! A book as HTML or Markdown: a title page, contents, chapters, indexes and the licence.

use super::html::{self, ORNAMENT, escape};
use super::{Page, Piece};
use crate::rules::core::words::{listing, only_if};

/// A book's pages, ready to be set.
pub struct Bound {
    pub title: String,
    pub author: String,
    pub copyright: String,
    pub introduction: String,
    pub chapters: Vec<BoundChapter>,
    pub indexes: Vec<BookIndex>,
    pub house_rules: Page,
    pub licence: Page,
}

/// One chapter, with each ritual's name and page.
pub struct BoundChapter {
    pub title: String,
    pub introduction: String,
    pub rituals: Vec<(String, Page)>,
}

/// An index, with the rituals under each of its headings.
pub struct BookIndex {
    pub title: &'static str,
    pub groups: Vec<(String, Vec<Reference>)>,
}

/// A ritual's chapter, and its place there, each from 0. A browser can't list page numbers, so a book goes by these.
#[derive(Clone, Copy)]
pub struct Reference(pub usize, pub usize);

impl Reference {
    fn number(self) -> String {
        format!("{}.{}", self.0 + 1, self.1 + 1)
    }
}

impl Bound {
    fn name(&self, Reference(chapter, at): Reference) -> &str {
        &self.chapters[chapter].rituals[at].0
    }

    fn link(&self, to: Reference) -> String {
        format!(
            "<a href=\"#r{0}\"><span>{1}</span><i></i><b>{0}</b></a>\n",
            to.number(),
            escape(self.name(to))
        )
    }

    fn contents(&self) -> String {
        let mut links = only_if(
            !self.introduction.is_empty(),
            "<h3><a href=\"#introduction\">Introduction</a></h3>\n",
        );
        for (at, chapter) in self.chapters.iter().enumerate() {
            links += &format!(
                "<h3><a href=\"#c{0}\">{0}. {1}</a></h3>\n",
                at + 1,
                escape(&chapter.title)
            );
            links.extend((0..chapter.rituals.len()).map(|ritual| self.link(Reference(at, ritual))));
        }
        links += &only_if(
            !self.house_rules.0.is_empty(),
            "<h3><a href=\"#house-rules\">House rules</a></h3>\n",
        );
        for (at, index) in self.indexes.iter().enumerate() {
            links += &format!("<h3><a href=\"#i{at}\">{}</a></h3>\n", index.title);
        }
        format!(
            "<section class=\"leaf\"><h1>Contents</h1>{ORNAMENT}<nav>\n{links}<h3><a href=\"#licence\">Open Game License</a></h3></nav></section>\n"
        )
    }

    fn chapter(&self, at: usize) -> String {
        let chapter = &self.chapters[at];
        let article = |(place, (_, page)): (usize, &(String, Page))| {
            // The heading and the stat block are one piece, which no column parts.
            let facts = page
                .0
                .iter()
                .rposition(|piece| matches!(piece, Piece::Fact(..)));
            let (head, rest) = page.0.split_at(facts.map_or(0, |last| last + 1));
            format!(
                "<article id=\"r{0}\"><div class=\"head\"><b class=\"number\">{0}</b>\n{1}</div>{2}</article>\n",
                Reference(at, place).number(),
                html::elements(head),
                html::elements(rest)
            )
        };
        format!(
            "<section class=\"leaf\" id=\"c{0}\"><p class=\"kicker\">Chapter {0}</p><h1>{1}</h1>{ORNAMENT}<div class=\"opening\">{2}</div>\n<div class=\"rituals\">\n{3}</div></section>\n",
            at + 1,
            escape(&chapter.title),
            html::marked(&chapter.introduction),
            chapter
                .rituals
                .iter()
                .enumerate()
                .map(article)
                .collect::<String>()
        )
    }

    pub fn to_html(&self) -> String {
        let mut body = format!(
            "<header class=\"leaf\"><div><h1>{}</h1>{ORNAMENT}<p class=\"author\">{}</p></div><p class=\"imprint\">{}</p></header>\n",
            escape(&self.title),
            escape(&self.author),
            escape(&self.copyright)
        );
        body += &self.contents();
        if !self.introduction.is_empty() {
            body += &format!(
                "<section class=\"leaf\" id=\"introduction\"><h1>Introduction</h1>{ORNAMENT}<div class=\"opening\">{}</div></section>\n",
                html::marked(&self.introduction)
            );
        }
        body.extend((0..self.chapters.len()).map(|at| self.chapter(at)));
        if !self.house_rules.0.is_empty() {
            body += &format!(
                "<section class=\"leaf\" id=\"house-rules\">{}</section>\n",
                html::elements(&self.house_rules.0)
            );
        }
        body += "<section class=\"leaf\">";
        for (at, index) in self.indexes.iter().enumerate() {
            let group = |(heading, rituals): &(String, Vec<Reference>)| {
                format!(
                    "<h3>{}</h3>\n{}",
                    escape(heading),
                    rituals.iter().map(|to| self.link(*to)).collect::<String>()
                )
            };
            body += &format!(
                "<div class=\"index\" id=\"i{at}\"><h1>{}</h1>{ORNAMENT}<nav>\n{}</nav></div>\n",
                index.title,
                index.groups.iter().map(group).collect::<String>()
            );
        }
        body += &format!(
            "</section>\n<aside class=\"leaf\" id=\"licence\">\n{}</aside>\n",
            html::elements(&self.licence.0)
        );
        let heads: String = self.chapters.iter().enumerate().map(running_head).collect();
        html::document(
            &self.title,
            &(include_str!("book.css").to_owned() + &heads),
            &body,
        )
    }

    pub fn to_markdown(&self) -> String {
        let listed = |to: Reference| format!("{} ({})", self.name(to), to.number());
        let mut front = Page(vec![Piece::Title(self.title.clone())]);
        front.text(&self.author);
        front.text(&self.copyright);
        front.marked(&self.introduction);
        front.heading("Contents");
        for (at, chapter) in self.chapters.iter().enumerate() {
            front.fact(
                &chapter.title,
                listing(
                    (0..chapter.rituals.len()).map(|place| listed(Reference(at, place))),
                    ", ",
                ),
            );
        }
        let mut parts = vec![front.to_markdown(1)];
        for (at, chapter) in self.chapters.iter().enumerate() {
            let mut opening = Page(vec![Piece::Title(format!(
                "Chapter {}: {}",
                at + 1,
                chapter.title
            ))]);
            opening.marked(&chapter.introduction);
            parts.push(opening.to_markdown(2));
            parts.extend(chapter.rituals.iter().map(|(_, page)| page.to_markdown(3)));
        }
        parts.extend((!self.house_rules.0.is_empty()).then(|| self.house_rules.to_markdown(2)));
        for index in &self.indexes {
            let mut page = Page(vec![Piece::Title(index.title.into())]);
            for (heading, rituals) in &index.groups {
                page.fact(heading, listing(rituals.iter().map(|to| listed(*to)), ", "));
            }
            parts.push(page.to_markdown(2));
        }
        parts.push(self.licence.to_markdown(2));
        parts.join("\n")
    }
}

/// The style that puts a chapter's number and title at the top of its pages. Each letter is escaped, so a title stays text.
fn running_head((at, chapter): (usize, &BoundChapter)) -> String {
    let number = at + 1;
    let words: String = format!("Chapter {number} · {}", chapter.title)
        .chars()
        .map(|c| format!("\\{:06x}", u32::from(c)))
        .collect();
    format!(
        "#c{number} {{ page: c{number}; }} @page c{number} {{ @top-right {{ content: \"{words}\"; }} }}\n"
    )
}
