//! A book of rituals, made ready to be set.

use super::handout::{self, Format};
use crate::library::book::{Book, Gathered};
use crate::library::toml::document;
use crate::report::format::bound::{BookIndex, Bound, BoundChapter, Reference};
use crate::report::format::{Page, Piece};
use crate::report::players::Audience;
use crate::rules::core::name;
use crate::rules::core::words::{capital, listing, only_if, sentence};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;

/// "Copyright 2026, Ann Author". A line that the author wrote out is left as it is.
fn copyright(book: &Book) -> String {
    let is_whole =
        book.copyright.contains('©') || book.copyright.to_lowercase().contains("copyright");
    let names_the_author = book.copyright.contains(&book.author);
    if is_whole || (book.copyright.is_empty() && book.author.is_empty()) {
        return book.copyright.clone();
    }
    format!(
        "Copyright {}",
        listing(
            [&book.copyright, &only_if(!names_the_author, &book.author)],
            ", "
        )
    )
}

fn licence(book: &Book) -> Page {
    let mut page = handout::licence();
    let own = sentence(&listing([book.title.clone(), copyright(book)], " "));
    let declared = [
        ("Open Game Content", &book.open_content),
        ("Product Identity", &book.product_identity),
    ];
    let declared = declared.into_iter().filter(|own| !own.1.is_empty());
    page.0.splice(
        2..2,
        declared.map(|(what, words)| Piece::Text(format!("Designation of {what}: {words}"))),
    );
    let end = page.0.len() - 1;
    page.0.splice(
        end..end,
        book.notices.iter().cloned().chain([own]).map(Piece::Text),
    );
    page
}

/// The numbers behind the DCs that are not the usual ones. A modifier of the group's own is named where it is used.
fn house_rules(rules: &HouseRules) -> Page {
    let mut page = Page::default();
    for (field, value) in document::changed_prices(rules) {
        page.add(Piece::Bullet(
            format!(
                "{} Here it is {value}, in place of {}.",
                field.help, field.default
            )
            .replace(['"', '{', '}'], ""),
        ));
    }
    for disease in &rules.diseases {
        let day = disease.day(true).words(None);
        page.add(Piece::Bullet(listing([format!("{} is a disease with a Fortitude save of DC {}, and an incubation of {} days. Each day it does {day}.", capital(&disease.name), disease.dc, disease.incubation), disease.text.clone()], " ")));
    }
    if !page.0.is_empty() {
        page.0.splice(
            ..0,
            [
                Piece::Title("House rules".into()),
                Piece::Text(
                    "The figures in this book follow these changes to the usual rules.".into(),
                ),
            ],
        );
    }
    page
}

/// What the author should put right before it is published.
pub fn warnings(
    Gathered {
        book,
        chapters,
        warnings,
    }: &Gathered,
) -> Vec<String> {
    let mut warnings = warnings.clone();
    let text = name::fold(&licence(book).to_text(usize::MAX / 2));
    let notices = text
        .rsplit_once("15. copyright notice")
        .map_or("", |(_, notices)| notices);
    for ritual in chapters.iter().flatten() {
        let source = name::fold(&ritual.design.source);
        let title = source
            .split([',', '(', ';'])
            .next()
            .unwrap_or_default()
            .split(" p.")
            .next()
            .unwrap_or_default()
            .trim_end_matches(|c: char| !c.is_alphabetic());
        if !notices.contains(title) {
            warnings.push(format!(
                "{} is from \"{}\", which has no line in the licence. Add one to `notices`.",
                ritual.name(),
                ritual.design.source
            ));
        }
    }
    if book.copyright.is_empty() {
        warnings.push("The licence asks for a copyright date. Give the book a `copyright`.".into());
    }
    warnings
}

/// A ritual as a book has it: with its ledger on one line, and no boxes to tick.
fn page(ritual: &Ritual, audience: Audience, context: RulesContext) -> Page {
    let mut page = handout::page(ritual, audience, context);
    let amounts: Vec<String> = page
        .0
        .iter()
        .filter_map(|piece| {
            if let Piece::Amount(label, amount) = piece {
                Some(format!("{label} ({})", amount.replace('-', "−")))
            } else {
                None
            }
        })
        .collect();
    page.0.retain(|piece| {
        !matches!(
            piece,
            Piece::Track(_) | Piece::Amount(..) | Piece::Problem(_) | Piece::Warning(_)
        ) && *piece != Piece::Heading(super::stat_block::LEDGER.into())
    });
    // The last amount is the total, which is among the facts already.
    if let [lines @ .., _] = amounts.as_slice()
        && lines.len() > 1
    {
        page.add(Piece::Aside(format!(
            "How it adds up: {}.",
            lines.join("; ")
        )));
    }
    page
}

/// `heading` gives a ritual's group, and the order of the groups.
fn index<Key: Ord>(
    title: &'static str,
    chapters: &[Vec<&Ritual>],
    heading: impl Fn(&Ritual) -> (Key, String),
) -> BookIndex {
    let mut all = Vec::new();
    for (chapter, rituals) in chapters.iter().enumerate() {
        all.extend(rituals.iter().enumerate().map(|(at, ritual)| {
            (
                heading(ritual),
                name::alphabetical(ritual.name()),
                Reference(chapter, at),
            )
        }));
    }
    all.sort_by(|a, b| (&a.0, &a.1).cmp(&(&b.0, &b.1)));
    let groups = all.chunk_by(|a, b| a.0 == b.0).map(|group| {
        (
            group[0].0.1.clone(),
            group.iter().map(|own| own.2).collect(),
        )
    });
    BookIndex {
        title,
        groups: groups.collect(),
    }
}

pub fn text(
    Gathered { book, chapters, .. }: &Gathered,
    format: Format,
    audience: Audience,
    context: RulesContext,
) -> String {
    let chapter = |(own, rituals): (&crate::library::book::Chapter, &Vec<&Ritual>)| BoundChapter {
        title: own.title.clone(),
        introduction: audience.told(&own.introduction),
        rituals: rituals
            .iter()
            .map(|ritual| (ritual.name().to_owned(), page(ritual, audience, context)))
            .collect(),
    };
    let school = |ritual: &Ritual| match ritual.spell.plain_school() {
        school if school.is_empty() => (true, "No school".into()),
        school => (false, capital(&school)),
    };
    let bound = Bound {
        title: book.title.clone(),
        author: book.author.clone(),
        copyright: copyright(book),
        introduction: audience.told(&book.introduction),
        chapters: book.chapters.iter().zip(chapters).map(chapter).collect(),
        indexes: vec![
            index("Index by level", chapters, |ritual| {
                (ritual.level, format!("Level {}", ritual.level))
            }),
            index("Index by school", chapters, school),
        ],
        house_rules: if audience.is_gm() {
            house_rules(context.rules)
        } else {
            Page::default()
        },
        licence: licence(book),
    };
    match format {
        Format::Html => bound.to_html(),
        Format::Markdown => bound.to_markdown(),
    }
}
