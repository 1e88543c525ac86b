//! Where things stand, for whoever comes back after a week.

use serde::Serialize;

use super::{journal, sheet};
use crate::library::journal::{Entry, Status};
use crate::report::format::{Page, Piece};
use crate::report::gold;
use crate::report::solo::need;
use crate::rules::casting::Casting;
use crate::rules::core::time::span;
use crate::rules::core::words::{capital, count, listing, only_if, thousands};
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::settlement::activity::Activity;
use crate::rules::solo::scene::Scene;

/// Runs of the workbench that began closer together than this were one evening.
const EVENING_MILLIS: u64 = 8 * 3600 * 1000;

const MOST_TOLD: usize = 8;

/// The state of a campaign. These names are also the JSON of `ritual recap`.
#[derive(Serialize)]
pub struct Recap {
    clock: String,
    #[serde(skip)]
    taken: String,
    last: Option<String>,
    /// The castings, deaths and discoveries of the last evening, oldest first.
    evening: Vec<String>,
    troubles: Vec<About>,
    running: Vec<About>,
    under_way: Vec<About>,
    owed: Vec<String>,
    needs: Vec<About>,
    threads: Vec<String>,
    gp_spent: i64,
    xp_spent: i64,
    purse: Option<i32>,
}

#[derive(Serialize)]
struct About {
    name: String,
    text: String,
}

impl Recap {
    /// `journal` is the finished entries, or the newest of them.
    pub fn of(party: &Party, open: &[Entry], journal: &[Entry], numbers: &HarmNumbers) -> Self {
        let mut newest_first: Vec<&Entry> = journal.iter().collect();
        newest_first.sort_by(|a, b| b.id.cmp(&a.id));
        let evening = newest_first
            .chunk_by(|later, earlier| later.sitting().abs_diff(earlier.sitting()) < EVENING_MILLIS)
            .next()
            .unwrap_or_default();
        let is_told = |entry: &&&Entry| {
            !journal::is_small(entry)
                && !matches!(entry.activity, Activity::Scene(Scene::Oracle(_)))
        };
        let told: Vec<String> = evening
            .iter()
            .filter(is_told)
            .take(MOST_TOLD)
            .map(|entry| journal::title(entry))
            .collect();
        let settlements = || evening.iter().filter_map(|entry| entry.settlement.as_ref());
        let troubled = |sheet: &Character| {
            let is_hurt = sheet.harm.damage > 0;
            let hp = sheet
                .present_hp(numbers)
                .zip(sheet.most_hp(numbers))
                .map_or(format!("{} damage", sheet.harm.damage), |(now, full)| {
                    format!("{now} of {full} hp")
                });
            let ends = sheet.conditions.iter().filter_map(|own| {
                Some(format!(
                    "{} ends in {}",
                    own.name,
                    span(own.ends?.since(party.clock).max(0))
                ))
            });
            let text = listing(
                [listing(
                    [only_if(is_hurt, hp), sheet::troubles(sheet, numbers)],
                    ", ",
                )]
                .into_iter()
                .chain(ends),
                ". ",
            );
            Some(About {
                name: sheet.name.clone(),
                text,
            })
            .filter(|about| !about.text.is_empty())
        };
        let in_play = || {
            open.iter()
                .filter(|entry| entry.status == Status::InPlay)
                .filter_map(Entry::casting)
        };
        // A casting off the clock has taken time that is not on the clock yet.
        let taken = in_play()
            .filter(|casting| !casting.on_clock)
            .map(|casting| casting.progress().seconds);
        let now = party.clock.plus(taken.max().unwrap_or(0));
        let under_way = |casting: &Casting| {
            let progress = casting.progress();
            let score = match progress.score() {
                Some((passed, needed)) => format!("{passed} of {needed} passed"),
                None => format!("{} in", count(progress.checks as i64, "check")),
            };
            let due = if casting.on_clock {
                progress.due()
            } else {
                None
            };
            let text = match due.map(|due| due.since(now)) {
                _ if progress.outcome.is_some() => "ended, and not yet on the sheets".into(),
                Some(..=0) => format!("{score}, and a check is due"),
                Some(wait) => format!("{score}, next due in {}", span(wait)),
                None => score,
            };
            About {
                name: casting.design.name.clone(),
                text,
            }
        };

        Self {
            clock: party.clock.to_string(),
            taken: only_if(
                now > party.clock,
                format!("and {} into a casting", span(now.since(party.clock))),
            ),
            last: told
                .first()
                .cloned()
                .or(newest_first.first().map(|entry| journal::title(entry))),
            evening: told.into_iter().rev().collect(),
            troubles: party.characters.iter().filter_map(troubled).collect(),
            running: journal::running(journal.iter(), party.clock)
                .into_iter()
                .map(|(name, text)| About { name, text })
                .collect(),
            under_way: in_play().map(under_way).collect(),
            owed: open
                .iter()
                .filter(|entry| entry.is_owed(party))
                .map(|entry| journal::headline(&entry.activity))
                .collect(),
            gp_spent: settlements()
                .map(|settlement| i64::from(-settlement.gp).max(0))
                .sum(),
            xp_spent: settlements()
                .flat_map(|settlement| &settlement.sheets)
                .map(|change| i64::from(change.xp_spent()).max(0))
                .sum(),
            purse: party.gp,
            needs: party
                .needs
                .iter()
                .map(|own| About {
                    name: own.asker(),
                    text: format!(
                        "{}; {}",
                        need::demand(own),
                        need::time_left(own, party.clock)
                    ),
                })
                .collect(),
            threads: party
                .threads
                .iter()
                .map(|thread| thread.text.clone())
                .collect(),
        }
    }

    pub fn has_history(&self) -> bool {
        self.last.is_some()
    }

    pub fn page(&self) -> Page {
        let mut page = Page::default();
        page.fact("It is", listing([&self.clock, &self.taken], ", "));
        let spent = listing(
            [
                only_if(
                    self.gp_spent > 0,
                    format!("{} gp", thousands(self.gp_spent)),
                ),
                only_if(
                    self.xp_spent > 0,
                    format!("{} XP", thousands(self.xp_spent)),
                ),
            ],
            " and ",
        );
        page.fact(
            "Spent",
            only_if(!spent.is_empty(), format!("{spent} last time")),
        );
        page.fact("Purse", self.purse.map(gold).unwrap_or_default());
        page.0.extend(
            self.owed
                .iter()
                .map(|what| Piece::Warning(format!("Owed, and not yet on the sheets: {what}"))),
        );
        if !self.evening.is_empty() {
            page.heading("Last time");
        }
        page.0
            .extend(self.evening.iter().cloned().map(Piece::Bullet));
        for (heading, list) in [
            ("Under way", &self.under_way),
            ("Waiting for a ritual", &self.needs),
            ("Hurt, ill or under a spell", &self.troubles),
            ("Still running", &self.running),
        ] {
            if !list.is_empty() {
                page.heading(heading);
            }
            page.0.extend(
                list.iter()
                    .map(|about| Piece::Bullet(format!("{}: {}", about.name, about.text))),
            );
        }
        if !self.threads.is_empty() {
            page.heading("Open threads");
        }
        page.0.extend(
            self.threads
                .iter()
                .map(|thread| Piece::Bullet(capital(thread))),
        );
        page
    }
}
