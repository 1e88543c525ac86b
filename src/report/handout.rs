//! Rituals to hand out.

use super::stat_block::{self, Detail};
use super::{Audience, Page, html, markdown};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::party::circle::Lineup;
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
    pub format: Format,
    pub audience: Audience,
}

impl Handout<'_> {
    pub fn title(&self) -> String {
        match (self.owner, self.rituals.as_slice()) {
            (Some(owner), _) => format!("The Grimoire of {owner}"),
            (_, [only]) => only.name().to_owned(),
            _ => "Grimoire".into(),
        }
    }

    /// Each ritual is priced with no circle: as mastered, with the helpers that it requires.
    pub fn text(&self, context: RulesContext) -> String {
        let nobody = Party::default();
        let page = |ritual: &&Ritual| {
            let circle = Lineup::default().gather_present(ritual, &nobody);
            stat_block::page(
                ritual,
                &circle,
                &Assessment::of(ritual, &circle, context),
                self.audience,
                Detail::Paper,
                context,
            )
        };
        let pages: Vec<Page> = self.rituals.iter().map(page).collect();
        match (self.format, pages.as_slice()) {
            (Format::Html, _) => html::grimoire(&self.title(), &pages),
            (Format::Markdown, [only]) => only.to_markdown(1),
            (Format::Markdown, _) => markdown::book(&self.title(), &pages),
        }
    }
}
