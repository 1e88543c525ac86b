//! A ritual as a handout for the players has it.

use crate::report::Dcs;
use crate::report::format::{Page, Piece};
use crate::report::ritual::method::{self, Detail};
use crate::report::ritual::stat_block::{self, Priced};

/// What the players may read of a ritual. It has no GM notes, backlash, ledger, odds, tags or former names.
pub struct RitualSeen {
    name: String,
    subtitle: String,
    description: String,
    facts: Page,
    track: Piece,
}

impl RitualSeen {
    pub fn of(priced: &Priced, dcs: Dcs) -> Self {
        let told = |text: &str| {
            if dcs == Dcs::Shown {
                text.to_owned()
            } else {
                super::without_dcs(text)
            }
        };
        let design = &priced.ritual.design;
        Self {
            name: told(&design.name),
            subtitle: told(&stat_block::subtitle(priced.ritual)),
            description: told(&design.description),
            facts: stat_block::open_facts(priced, dcs).map_text(told),
            track: method::track(&priced.assessment.price),
        }
    }

    pub fn page(self, detail: Detail) -> Page {
        let mut page = Page(vec![
            Piece::Title(self.name),
            Piece::Subtitle(self.subtitle),
        ]);
        page.marked(&self.description);
        page.add(Piece::Gap);
        page.append(self.facts);
        if detail == Detail::Paper {
            page.add(self.track);
        }
        page
    }
}
