//! Rituals to hand out.

use crate::library::builtin;
use crate::report::format::{Page, Piece, html, markdown};
use crate::report::players::Audience;
use crate::report::ritual::method::Detail;
use crate::report::ritual::stat_block::Priced;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::party::lineup::Lineup;
use crate::rules::systems::assessment::Assessment;

/// What a handout is written as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Markdown,
    Html,
}

impl Format {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Markdown => "md",
            Self::Html => "html",
        }
    }
}

/// Some rituals, written up for someone to keep.
pub struct Handout<'a> {
    pub rituals: Vec<&'a Ritual>,
    /// Whose grimoire it is, if anyone's.
    pub owner: Option<&'a str>,
    /// In place of the usual one.
    pub title: Option<&'a str>,
    pub format: Format,
    pub audience: Audience,
}

impl Handout<'_> {
    pub fn title(&self) -> String {
        if let Some(title) = self.title {
            return title.to_owned();
        }
        match (self.owner, self.rituals.as_slice()) {
            (Some(owner), _) => format!("The Grimoire of {owner}"),
            (_, [only]) => only.name().to_owned(),
            _ => "Grimoire".into(),
        }
    }

    /// The licence follows the rituals, on a page of its own.
    pub fn text(&self, context: RulesContext) -> String {
        let pages: Vec<Page> = self
            .rituals
            .iter()
            .map(|ritual| page(ritual, self.audience, context))
            .collect();
        let is_grimoire = pages.len() != 1 || self.title.is_some();
        let rituals = match (self.format, pages.as_slice()) {
            (Format::Html, _) => {
                return html::grimoire(
                    &self.title(),
                    is_grimoire,
                    &pages,
                    NOTICE_WITH_LICENCE,
                    &licence(),
                );
            }
            (Format::Markdown, [only]) if !is_grimoire => only.to_markdown(1),
            (Format::Markdown, _) => markdown::book(&self.title(), &pages),
        };
        // Below the rituals' level of heading, by which a reader's outline lists them.
        format!("{rituals}\n---\n\n{}", licence().to_markdown(3))
    }
}

const NOTICE: &str = "Spell facts and rules from the System Reference Document are Open Game Content, used under the Open Game License 1.0a.";
const NOTICE_WITH_LICENCE: &str = "Spell facts and rules from the System Reference Document are Open Game Content. The Open Game License 1.0a is at the back.";
pub const NOTICE_WITH_INDEX: &str = "Spell facts and rules from the System Reference Document are Open Game Content. The Open Game License 1.0a is in the index.";

/// A ritual priced with no circle: as mastered, with the helpers that it requires.
pub fn page(ritual: &Ritual, audience: Audience, context: RulesContext) -> Page {
    let nobody = Party::default();
    let circle = Lineup::default().gather_present(ritual, &nobody);
    let assessment = Assessment::of(ritual, &circle, context);
    audience.stat_block(
        &Priced {
            ritual,
            circle: &circle,
            assessment: &assessment,
            context,
        },
        Detail::Paper,
    )
}

/// The licence itself, without what it says of this program's files.
pub fn licence() -> Page {
    let text = builtin::OPEN_GAME_LICENSE.replace("\r\n", "\n");
    let paragraphs = text
        .split("\n\n")
        .skip_while(|paragraph| !paragraph.starts_with("OPEN GAME LICENSE"));
    let mut page = Page(vec![
        Piece::Title("Open Game License".into()),
        Piece::Text(NOTICE.into()),
    ]);
    page.0
        .extend(paragraphs.map(|paragraph| Piece::Text(paragraph.trim().replace('\n', " "))));
    page
}
