//! A journal entry as the players may read it.

use super::casting::{CheckSeen, EndingSeen};
use crate::library::journal::sight::Sight;
use crate::library::journal::{Entry, Status};
use crate::report::Dcs;
use crate::report::format::{Page, Piece};
use crate::report::play::casting::outcome_word;
use crate::report::play::{enemy, journal};
use crate::report::solo::chronicle::Episode;
use crate::rules::core::time::Moment;
use crate::rules::core::words::listing;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::settlement::Settlement;
use crate::rules::settlement::activity::Activity;
use crate::rules::solo::story_log::Happening;
use crate::rules::study::Study;

/// What the players may read of an entry. It has no notes, threads, DCs, passes or misses, and no NPC's sheet.
pub struct EntrySeen {
    pub headline: String,
    at: Moment,
    body: Page,
}

impl EntrySeen {
    /// `None` for an entry that is the GM's alone.
    pub fn of(entry: &Entry, party: &Party, numbers: &HarmNumbers) -> Option<Self> {
        let (sight, public, mut body) = (
            entry.sight(party),
            public_part(entry, party),
            Page::default(),
        );
        let headline = match (&entry.activity, entry.activity.castings().first()) {
            _ if sight == Sight::Nothing => return None,
            (_, Some(casting)) => {
                let ending = EndingSeen::of(entry, party, numbers);
                body.append(ending.as_ref().map(EndingSeen::page).unwrap_or_default());
                if sight == Sight::FromOutside {
                    body.0
                        .extend(enemy::story(casting).into_iter().map(Piece::Bullet));
                } else {
                    let checks = entry
                        .activity
                        .castings()
                        .iter()
                        .flat_map(|own| CheckSeen::all(entry, own, party));
                    body.0
                        .extend(checks.map(|check| Piece::Bullet(check.sentence())));
                }
                let outcome =
                    ending.map_or("", |own| outcome_word(own.outcome, casting.design.system));
                listing([&casting.design.name, outcome], ": ")
            }
            (Activity::Study(study), _) => {
                body.append(journal::without_details(journal::study(study, Dcs::Hidden)));
                studied(study)
            }
            _ => {
                body.append(journal::sheets_left(&public));
                body.append(journal::deed(&public, Dcs::Hidden));
                journal::title(&public)
            }
        };
        body.append(journal::aftermath(&public, Dcs::Hidden));
        Some(Self {
            headline: super::without_dcs(&headline),
            at: entry.at,
            body: body.map_text(super::without_dcs),
        })
    }

    pub fn page(self) -> Page {
        let mut page = Page(vec![
            Piece::Title(self.headline),
            Piece::Subtitle(self.at.to_string()),
        ]);
        page.append(self.body);
        page
    }
}

/// An entry's part of the players' chronicle.
pub(super) fn episode(entry: &Entry, party: &Party, numbers: &HarmNumbers) -> Option<Episode> {
    let is_a_deceit = entry
        .casting()
        .is_some_and(|casting| casting.progress().is_a_deceit());
    let sentence = match (&entry.activity, entry.sight(party)) {
        (_, Sight::Nothing) => return None,
        (_, Sight::Everything) if entry.status == Status::Settled && !is_a_deceit => {
            return Some(Episode::of(
                &public_part(entry, party),
                &party.as_told(),
                numbers,
            ));
        }
        (Activity::Study(study), _) => format!("{} pores over {}.", study.student, study.ritual),
        (activity, _) => {
            let casting = activity.castings().first()?;
            let told =
                EndingSeen::of(entry, party, numbers).and_then(|own| own.ending.get(1).cloned());
            listing(
                [
                    format!(
                        "{} begins {}.",
                        casting.plan.name_of(0),
                        casting.design.name
                    ),
                    told.unwrap_or_default(),
                ],
                " ",
            )
        }
    };
    Some(Episode::of_sentence(entry.at, sentence))
}

pub(super) fn studied(study: &Study) -> String {
    format!("{} studied {}", study.student, study.ritual)
}

/// An entry that is in the open, less the GM's notes and whatever it did out of the players' sight.
fn public_part(entry: &Entry, party: &Party) -> Entry {
    let mut public = Entry {
        notes: String::new(),
        ..entry.clone()
    };
    if let Some(settlement) = &mut public.settlement {
        settlement
            .sheets
            .retain(|change| entry.is_a_players(&change.id, party));
        for state in settlement
            .sheets
            .iter_mut()
            .flat_map(|change| [&mut change.before, &mut change.after])
        {
            state
                .conditions
                .retain(|own| !own.is_hidden() && entry.players.is_some());
        }
        let Settlement {
            sheets, sick_days, ..
        } = settlement;
        sick_days.retain(|day| sheets.iter().any(|change| change.who == day.who));
        settlement.happenings = public_happenings(settlement);
    }
    public
}

pub(super) fn public_happenings(settlement: &Settlement) -> Vec<Happening> {
    settlement
        .happenings
        .iter()
        .filter(|own| {
            !matches!(
                own,
                Happening::ThreadOpened(_)
                    | Happening::ThreadClosed(_)
                    | Happening::Left(_)
                    | Happening::SeasonEnded { .. }
            )
        })
        .cloned()
        .collect()
}
