//! The dice and the ending of a casting, as the players have them.

use serde::Serialize;

use super::without_dcs;
use crate::library::journal::sight::Sight;
use crate::library::journal::{Entry, Status};
use crate::report::Dcs;
use crate::report::format::{Page, Piece};
use crate::report::play::narration::Narration;
use crate::report::play::{ending, enemy, rolls};
use crate::rules::casting::{Attempt, Awaiting, Casting, Check, Event, Outcome, Progress};
use crate::rules::core::identity::Identified;
use crate::rules::core::words::{count, listing};
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::settlement::activity::Activity;

/// One roll, without its DC.
#[derive(Serialize)]
pub struct CheckSeen {
    pub by: String,
    pub skill: String,
    pub d20: Option<i32>,
    /// Left out for an NPC, as the total is.
    pub bonus: Option<i32>,
    pub total: Option<i32>,
    /// Left out of a secret casting.
    pub passed: Option<bool>,
    /// The line to read aloud, which a secret casting leaves out too.
    pub words: String,
}

/// The part of a member's bonus that the players know. `None` for an NPC.
pub(super) fn bonus_seen(
    entry: &Entry,
    party: &Party,
    now: &Progress,
    attempt: Attempt,
    bonus: i32,
) -> Option<i32> {
    let (task, member) = match now.awaiting() {
        Awaiting::Concentration { member, .. } => (None, member),
        _ => (Some(attempt.task), attempt.member),
    };
    let sheet = now
        .plan
        .members
        .get(member)
        .and_then(|own| own.sheet.as_ref());
    sheet
        .is_none_or(|id| entry.is_a_players(id, party))
        .then(|| bonus - now.plan.unseen_in(task, member))
}

impl CheckSeen {
    pub fn all(entry: &Entry, casting: &Casting, party: &Party) -> Vec<Self> {
        let (mut checks, mut now, sight) =
            (Vec::new(), Progress::start(casting), entry.sight(party));
        let mut said = if sight == Sight::Everything {
            Narration::of(casting, party, 0).checks
        } else {
            Vec::new()
        }
        .into_iter();
        for event in casting.events() {
            if let Event::Check(Check {
                by,
                skill,
                roll,
                task,
                ..
            }) = event
            {
                let member = now
                    .plan
                    .members
                    .iter()
                    .position(|own| own.name == *by)
                    .unwrap_or(0);
                let bonus = bonus_seen(
                    entry,
                    party,
                    &now,
                    Attempt {
                        task: *task,
                        member,
                        situational: 0,
                    },
                    roll.bonus,
                );
                checks.push(Self {
                    words: said
                        .next()
                        .map(|said| without_dcs(&said.words()))
                        .unwrap_or_default(),
                    by: by.clone(),
                    skill: skill.clone(),
                    d20: roll.d20,
                    bonus,
                    total: bonus
                        .and_then(|bonus| Some(roll.total?.saturating_add(bonus - roll.bonus))),
                    passed: (sight == Sight::Everything).then_some(roll.passed),
                });
            }
            now.apply(event);
        }
        checks
    }

    /// "Bram rolls 5 + 9 = 14. A miss."
    pub fn sentence(&self) -> String {
        let sum = match (self.d20, self.bonus, self.total) {
            (Some(face), Some(bonus), Some(total)) => format!(
                "rolls {face} {} {} = {total}",
                if bonus < 0 { '-' } else { '+' },
                bonus.abs()
            ),
            (.., Some(number)) | (Some(number), ..) => format!("rolls {number}"),
            _ => format!("tries {}", self.skill),
        };
        let verdict = self
            .passed
            .map_or("", |passed| if passed { " A pass." } else { " A miss." });
        format!("{} {sum}.{verdict}", self.by)
    }
}

/// An ending as it was told.
#[derive(Serialize)]
pub struct EndingSeen {
    pub ritual: String,
    pub outcome: Outcome,
    /// Paragraphs to read aloud, with the heading first.
    pub ending: Vec<String>,
}

impl EndingSeen {
    /// `None` until the GM has told it, and for a deceit whose misses the table saw.
    pub fn of(entry: &Entry, party: &Party, numbers: &HarmNumbers) -> Option<Self> {
        let is_told = entry.status == Status::Settled || entry.casting()?.progress().is_told;
        if is_told {
            Self::once_told(entry, entry.sight(party), party, numbers)
        } else {
            None
        }
    }

    pub fn once_told(
        entry: &Entry,
        sight: Sight,
        party: &Party,
        numbers: &HarmNumbers,
    ) -> Option<Self> {
        let casting = entry.activity.castings().last()?;
        let (progress, party) = (casting.progress(), party_before(entry, party));
        let (outcome, page) = match (sight, progress.outcome?) {
            (Sight::Nothing, _) => return None,
            (_, outcome) if let Activity::Series(series) = &entry.activity => {
                let heading = Piece::Heading(format!(
                    "Cast {}",
                    count(series.castings.len() as i64, "time")
                ));
                (
                    outcome,
                    Page([vec![heading], rolls::totals(series).0].concat()),
                )
            }
            (Sight::Everything, _) if progress.is_a_deceit() => return None,
            (Sight::DiceOnly, outcome) if outcome == Outcome::Success || progress.is_a_deceit() => {
                (
                    Outcome::Success,
                    ending::as_a_success(casting, &party, numbers),
                )
            }
            (_, outcome) => (
                outcome,
                ending::read_aloud(casting, &party, numbers, Dcs::Hidden),
            ),
        };
        let paragraph = |piece| match piece {
            Piece::Heading(words) | Piece::Text(words) => Some(without_dcs(&words)),
            Piece::Fact(who, words) => Some(format!("{who}: {words}.")),
            _ => None,
        };
        Some(Self {
            ritual: without_dcs(&casting.design.name),
            outcome,
            ending: page.0.into_iter().filter_map(paragraph).collect(),
        })
    }

    pub fn page(&self) -> Page {
        let rest = self
            .ending
            .iter()
            .skip(1)
            .flat_map(|words| [Piece::Gap, Piece::Text(words.clone())]);
        Page(
            self.ending
                .first()
                .cloned()
                .map(Piece::Heading)
                .into_iter()
                .chain(rest)
                .collect(),
        )
    }
}

/// The players' characters as they knew them to stand before an entry.
fn party_before(entry: &Entry, party: &Party) -> Party {
    let mut before = party.clone();
    before
        .characters
        .retain(|sheet| entry.is_a_players(&sheet.id(), party));
    if let Some(settlement) = &entry.settlement {
        before.clock = settlement.clock_before;
        for change in &settlement.sheets {
            if let Some(sheet) = before.get_mut(&change.id) {
                (sheet.harm, sheet.conditions) =
                    (change.before.harm.clone(), change.before.conditions.clone());
            }
        }
    }
    before.as_told()
}

/// The ending, or else the last roll, as short Markdown. To copy it is to tell it. `None` before there is either.
pub fn for_chat(entry: &Entry, party: &Party, numbers: &HarmNumbers) -> Option<String> {
    let casting = entry.activity.castings().last()?;
    let sight = match entry.sight(party) {
        Sight::Nothing if casting.is_an_enemys(party) => Sight::FromOutside,
        Sight::Nothing => Sight::DiceOnly,
        sight => sight,
    };
    let line = match (EndingSeen::once_told(entry, sight, party, numbers), sight) {
        (Some(ending), _) => return Some(ending.page().to_markdown(3)),
        (None, Sight::FromOutside) => {
            format!("{}: {}", casting.design.name, enemy::story(casting).pop()?)
        }
        (None, _) => {
            let check = CheckSeen::all(entry, casting, party).pop()?;
            listing(
                [
                    format!(
                        "{}, {}: {}",
                        casting.design.name,
                        check.skill,
                        check.sentence()
                    ),
                    check.words,
                ],
                " ",
            )
        }
    };
    Some(Page(vec![Piece::Text(without_dcs(&line))]).to_markdown(3))
}
