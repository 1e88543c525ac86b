//! Who will read it, and so which version of a page they get.

use crate::library::Library;
use crate::library::journal::Entry;
use crate::library::state_dir::Settings;
use crate::report::Dcs;
use crate::report::format::{Page, Piece};
use crate::report::play::casting::roll_words;
use crate::report::play::{casting, journal};
use crate::report::players::entry::EntrySeen;
use crate::report::players::ritual::RitualSeen;
use crate::report::ritual::method::Detail;
use crate::report::ritual::stat_block::{self, Priced};
use crate::report::solo::chronicle::{self, Episode};
use crate::report::solo::need::Chances;
use crate::report::solo::news;
use crate::rules::core::roll::Roll;
use crate::rules::core::words::capital;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::settlement::Settlement;
use crate::rules::study::Study;

const GMS_OWN: &str = "A note of the GM's";

/// Who will read it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    Gm,
    /// No GM notes, backlash outcomes, odds, or passes and misses.
    Players {
        with_dc: bool,
    },
}

impl Audience {
    /// Who may be looking at the workbench's screen.
    pub fn of(settings: &Settings) -> Self {
        if settings.secret {
            Self::Players { with_dc: false }
        } else {
            Self::Gm
        }
    }

    pub fn is_gm(self) -> bool {
        self == Self::Gm
    }

    /// Free text as this audience may hear it: without the number in "Swim DC 15".
    pub fn told(self, text: &str) -> String {
        if self.sees_dc() {
            text.to_owned()
        } else {
            super::without_dcs(text)
        }
    }

    /// A page that has no secret but its DCs.
    pub fn page(self, page: Page) -> Page {
        if self.sees_dc() {
            page
        } else {
            page.map_text(super::without_dcs)
        }
    }

    pub fn chances(self) -> Chances {
        if self.is_gm() {
            Chances::Shown
        } else {
            Chances::Hidden
        }
    }

    pub fn dcs(self) -> Dcs {
        if self.sees_dc() {
            Dcs::Shown
        } else {
            Dcs::Hidden
        }
    }

    pub fn stat_block(self, priced: &Priced, detail: Detail) -> Page {
        if self.is_gm() {
            stat_block::page(priced, detail)
        } else {
            RitualSeen::of(priced, self.dcs()).page(detail)
        }
    }

    /// An entry's line in a list.
    pub fn headline(self, entry: &Entry, party: &Party, numbers: &HarmNumbers) -> String {
        if self.is_gm() {
            return journal::title(entry);
        }
        EntrySeen::of(entry, party, numbers).map_or(GMS_OWN.into(), |seen| seen.headline)
    }

    pub fn entry(self, entry: &Entry, party: &Party, numbers: &HarmNumbers) -> Page {
        if self.is_gm() {
            return journal::page(entry);
        }
        EntrySeen::of(entry, party, numbers)
            .map_or(Page(vec![Piece::Title(GMS_OWN.into())]), EntrySeen::page)
    }

    /// The journal as Markdown.
    pub fn journal<'a>(
        self,
        library: &Library,
        entries: impl Iterator<Item = &'a Entry>,
    ) -> String {
        let page = |entry| {
            Some((
                entry,
                if self.is_gm() {
                    journal::page(entry)
                } else {
                    EntrySeen::of(entry, &library.party, &library.rules.harm)?.page()
                },
            ))
        };
        journal::export(library.folder.campaign.as_deref(), entries.filter_map(page))
    }

    /// The journal as a story. `entries` are oldest first.
    pub fn chronicle<'a>(
        self,
        library: &Library,
        entries: impl Iterator<Item = &'a Entry>,
    ) -> Page {
        let (party, numbers) = (&library.party, &library.rules.harm);
        let episodes = entries.filter_map(|entry| {
            if self.is_gm() {
                Some(Episode::of(entry, party, numbers))
            } else {
                super::entry::episode(entry, party, numbers)
            }
        });
        self.page(chronicle::page(
            library.folder.campaign.as_deref(),
            episodes,
        ))
    }

    /// A sheet as this audience knows it.
    pub fn sheet(self, sheet: &Character) -> Character {
        if self.is_gm() {
            sheet.clone()
        } else {
            sheet.as_told()
        }
    }

    /// "pass" or "MISS", or nothing.
    pub fn verdict(self, roll: &Roll) -> &'static str {
        if self.is_gm() {
            casting::verdict(roll)
        } else {
            ""
        }
    }

    pub fn study(self, study: &Study) -> String {
        if self.is_gm() {
            journal::study_words(study)
        } else {
            super::entry::studied(study)
        }
    }

    /// The roll, and what came of it.
    pub fn day_of_study(self, study: &Study) -> String {
        format!(
            "{}. {}.",
            capital(&roll_words(&study.roll, self.dcs())),
            self.study(study)
        )
    }

    /// What came of needs and threads. A thread can give away what a secret casting came to.
    pub fn news(self, settlement: &Settlement) -> Page {
        if self.is_gm() {
            news::page(settlement)
        } else {
            news::page(&Settlement {
                happenings: super::entry::public_happenings(settlement),
                ..settlement.clone()
            })
        }
    }

    /// A DC, if this audience may know it.
    pub fn dc(self, dc: Option<i32>) -> Option<i32> {
        if self.sees_dc() { dc } else { None }
    }

    /// Odds, or anything else that is for the GM alone.
    pub fn gm_only<T>(self, secret: Option<T>) -> Option<T> {
        if self.is_gm() { secret } else { None }
    }

    pub fn sees_dc(self) -> bool {
        self != Self::Players { with_dc: false }
    }
}
