//! All that the players' window may show. What is not in here can't reach it.

use serde::Serialize;

use crate::library::journal::{Entry, Status};
use crate::library::table::Table;
use crate::report::format::{Page, Piece};
use crate::report::play::{ending, enemy, sheet};
use crate::report::players::casting::{CheckSeen, Sight};
use crate::rules::casting::{Awaiting, Casting, Outcome, Progress};
use crate::rules::core::skill::{self, CONCENTRATION};
use crate::rules::core::time::{MINUTE, Moment};
use crate::rules::core::words::{capital, listing, only_if};
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::pricing::checks::Sequence;

/// The table as the players may see it. These names are also the JSON of `ritual watch`.
#[derive(Default, Serialize)]
pub struct PlayersView {
    pub clock: String,
    /// `None` between castings.
    pub ritual: Option<String>,
    pub skills: Vec<SkillSeen>,
    pub checks: Vec<CheckSeen>,
    /// Who rolls next, and what.
    pub next: Option<String>,
    /// One more miss would end it.
    pub danger: bool,
    /// For a channeled ritual.
    pub minutes_left: Option<i64>,
    pub outcome: Option<Outcome>,
    #[serde(serialize_with = "as_text")]
    pub summary: Page,
    /// The summary as paragraphs to read aloud, with its heading first.
    pub ending: Vec<String>,
    /// Given in place of the skills and checks, when the ritual is an enemy's.
    pub enemy: Option<EnemySeen>,
    pub party: Vec<MemberSeen>,
}

/// Whose ritual it is, and how near its end.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EnemySeen {
    /// "The Ashen Choir, led by Mother Sallow".
    pub who: String,
    /// How much of it is done, from 0 to 1.
    pub done: f64,
    pub time_left: String,
    /// What has been seen to happen, oldest first.
    pub story: Vec<String>,
}

impl EnemySeen {
    fn of(casting: &Casting, progress: &Progress, now: Moment) -> Self {
        let leader = progress
            .plan
            .members
            .first()
            .filter(|leader| leader.sheet.is_some())
            .map(|leader| leader.name.clone());
        let left = progress.soonest_end().since(now).max(0);
        let whole = progress.soonest_end().since(casting.began).max(1);
        Self {
            who: capital(&listing(
                casting.enemy.clone().into_iter().chain(leader),
                ", led by ",
            )),
            done: (1.0 - left as f64 / whole as f64).max(0.0),
            time_left: only_if(progress.outcome.is_none(), enemy::time_left(progress, now)),
            story: enemy::story(casting),
        }
    }
}

/// One skill's progress, which a secret casting leaves out.
#[derive(Serialize)]
pub struct SkillSeen {
    pub skill: String,
    pub by: String,
    pub needed: i32,
    pub passed: Option<i32>,
    pub missed: Option<i32>,
}

/// One player's character.
#[derive(Serialize)]
pub struct MemberSeen {
    pub name: String,
    pub hp: Option<i32>,
    pub hp_now: Option<i32>,
    /// The most that they can have now, which Con damage and negative levels lower.
    pub hp_most: Option<i32>,
    pub troubles: String,
}

fn as_text<S: serde::Serializer>(page: &Page, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(page.to_text(78).trim())
}

impl PlayersView {
    pub fn of(table: &Table) -> Self {
        let (party, numbers) = (&table.party, &table.rules.harm);
        let member = |sheet: &Character| MemberSeen {
            name: sheet.name.clone(),
            hp: sheet.hp,
            hp_now: sheet.present_hp(numbers),
            hp_most: sheet.most_hp(numbers),
            troubles: sheet::troubles(sheet, numbers),
        };
        let mut view = Self {
            clock: party.clock.to_string(),
            party: party
                .characters
                .iter()
                .filter(|sheet| !sheet.npc)
                .map(member)
                .collect(),
            ..Self::default()
        };
        let in_play = table
            .open
            .iter()
            .filter(|entry| entry.status == Status::InPlay)
            .filter_map(Entry::casting);
        if let Some(casting) = in_play
            .rev()
            .find(|casting| Sight::of(casting, party) != Sight::Nothing)
        {
            view.show(casting, party, numbers);
        }
        view
    }

    fn show(&mut self, casting: &Casting, party: &Party, numbers: &HarmNumbers) {
        let (progress, sight) = (casting.progress(), Sight::of(casting, party));
        let is_open = sight == Sight::Everything;
        let plan = &progress.plan;
        self.ritual = Some(casting.design.name.clone());
        if !casting.on_clock {
            self.clock = party.clock.plus(progress.seconds).to_string();
        }
        if sight.is_revealed() {
            self.show_outcome(casting, &progress, party, numbers);
        }
        if sight == Sight::FromOutside {
            self.enemy = Some(EnemySeen::of(casting, &progress, party.clock));
            return;
        }
        self.checks = CheckSeen::all(casting, sight);
        for (at, task) in plan
            .price
            .checks()
            .iter()
            .flat_map(|checks| checks.tasks.iter().enumerate())
        {
            let count = |counts: &[i32]| {
                if is_open {
                    counts.get(at).copied()
                } else {
                    None
                }
            };
            let are_spent = plan
                .price
                .checks()
                .is_some_and(|checks| checks.sequence == Sequence::Majority);
            self.skills.push(SkillSeen {
                skill: task.skill_of(task.roller).to_owned(),
                by: plan.name_of(task.roller),
                needed: task.successes,
                passed: count(&progress.passed),
                missed: if are_spent {
                    count(&progress.misses)
                } else {
                    None
                },
            });
        }
        // In secret, even whose turn it is would tell a pass from a miss.
        if !is_open {
            return;
        }
        self.next = match progress.awaiting() {
            Awaiting::Check => progress
                .suggestion()
                .zip(plan.price.checks())
                .map(|(next, checks)| (next.member, checks.tasks[next.task].skill_of(next.member))),
            Awaiting::Concentration { member, .. } => Some((member, CONCENTRATION)),
            _ => None,
        }
        .map(|(member, skill)| {
            format!("{} is next: {}", plan.name_of(member), skill::short(skill))
        });
        if progress.outcome.is_none() {
            self.minutes_left = plan
                .price
                .channel()
                .map(|channel| (channel.seconds() - progress.seconds).max(0) / MINUTE);
        }
    }

    fn show_outcome(
        &mut self,
        casting: &Casting,
        progress: &Progress,
        party: &Party,
        numbers: &HarmNumbers,
    ) {
        self.outcome = progress.outcome;
        self.danger = progress.outcome.is_none() && progress.is_last_chance();
        self.summary = ending::read_aloud(casting, party, numbers).map_text(super::without_dcs);
        for piece in &self.summary.0 {
            if let Piece::Heading(words) | Piece::Text(words) = piece {
                self.ending.push(words.clone());
            }
        }
    }
}
