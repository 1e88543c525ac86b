//! All that the players' page and window may show. What is not in here can't reach them.

use serde::Serialize;

use super::casting::{CheckSeen, EndingSeen, bonus_seen};
use super::without_dcs;
use crate::library::journal::sight::Sight;
use crate::library::journal::{Entry, Status};
use crate::library::table::Table;
use crate::report::format::{Page, marks};
use crate::report::play::narration::{self, Narration};
use crate::report::play::{enemy, sheet};
use crate::rules::casting::{Awaiting, Casting, Outcome, Progress};
use crate::rules::consequence::line::Aspect;
use crate::rules::core::skill::CONCENTRATION;
use crate::rules::core::time::{MINUTE, Moment};
use crate::rules::core::words::{capital, listing, only_if, sentence, signed};
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::pricing::Method;
use crate::rules::pricing::checks::Sequence;

/// The table as the players may see it. These names are also the JSON of `ritual watch`.
#[derive(Default, Serialize)]
pub struct PlayersView {
    pub clock: String,
    /// `None` between castings.
    pub ritual: Option<String>,
    pub description: String,
    /// Whom it is for, who is in the circle, and the toll that they have agreed to.
    pub targets: Vec<String>,
    pub circle: Vec<String>,
    pub toll: String,
    /// How near it is to success, from 0 to 1.
    pub done: f64,
    pub skills: Vec<SkillSeen>,
    pub checks: Vec<CheckSeen>,
    /// Who is to roll now, and the first of them as a sentence.
    pub turns: Vec<Turn>,
    pub next: Option<String>,
    /// What is being done now, and after a miss the choice that the circle has.
    pub words: String,
    pub choice: Option<String>,
    /// One more miss would end it.
    pub danger: bool,
    /// For a channeled ritual.
    pub minutes_left: Option<i64>,
    /// These three wait until the GM tells the ending.
    pub outcome: Option<Outcome>,
    #[serde(serialize_with = "as_text")]
    pub summary: Page,
    pub ending: Vec<String>,
    /// Given in place of the skills and checks, when the ritual is an enemy's.
    pub enemy: Option<EnemySeen>,
    /// An enemy's ritual that runs beside the party's own.
    pub beside: Option<EnemySeen>,
    /// Between castings, how the last one ended.
    pub last: Option<EndingSeen>,
    pub party: Vec<MemberSeen>,
}

/// A roll that someone is to make.
#[derive(Serialize)]
pub struct Turn {
    pub who: String,
    pub roll: String,
    pub bonus: Option<i32>,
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
    fn of(casting: &Casting, now: Moment) -> Self {
        let progress = casting.progress();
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
            time_left: only_if(progress.outcome.is_none(), enemy::time_left(&progress, now)),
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
        let (party, numbers) = (&table.party.as_told(), &table.rules.harm);
        let hp = |hp: Option<i32>| if party.hide_hp { None } else { hp };
        let member = |sheet: &Character| MemberSeen {
            name: sheet.name.clone(),
            hp: hp(sheet.hp),
            hp_now: hp(sheet.present_hp(numbers)),
            hp_most: hp(sheet.most_hp(numbers)),
            troubles: without_dcs(&sheet::troubles(sheet, numbers)),
        };
        let mut view = Self {
            party: party
                .characters
                .iter()
                .filter(|sheet| !sheet.npc)
                .map(member)
                .collect(),
            ..Self::default()
        };
        let newest = |wanted: fn(Sight) -> bool| {
            let in_play = table
                .open
                .iter()
                .rev()
                .filter(|entry| entry.status == Status::InPlay && wanted(entry.sight(party)));
            in_play
                .filter_map(|entry| Some((entry, entry.casting()?)))
                .next()
        };
        let own = newest(|sight| matches!(sight, Sight::DiceOnly | Sight::Everything));
        let enemys = newest(|sight| sight == Sight::FromOutside);
        let taken = own
            .filter(|own| !own.1.on_clock)
            .map_or(0, |own| own.1.progress().seconds);
        let now = party.clock.plus(taken);
        view.clock = now.to_string();
        let enemy = enemys.map(|(_, casting)| EnemySeen::of(casting, now));
        let Some((entry, casting)) = own.or(enemys) else {
            view.last = table
                .last
                .as_ref()
                .and_then(|entry| EndingSeen::of(entry, party, numbers));
            return view;
        };
        let progress = casting.progress();
        view.ritual = Some(without_dcs(&casting.design.name));
        view.danger = entry.sight(party).is_revealed()
            && progress.outcome.is_none()
            && progress.is_last_chance();
        if let Some(told) = EndingSeen::of(entry, party, numbers) {
            (view.summary, view.outcome, view.ending) =
                (told.page(), Some(told.outcome), told.ending);
        }
        if own.is_some() {
            view.beside = enemy;
            view.show(entry, casting, &progress, party);
            view.ask_for_rolls(entry, casting, &progress, party, numbers);
        } else {
            (view.done, view.enemy) = (enemy.as_ref().map_or(0.0, |own| own.done), enemy);
        }
        view
    }

    fn show(&mut self, entry: &Entry, casting: &Casting, progress: &Progress, party: &Party) {
        let (plan, is_open) = (&progress.plan, entry.sight(party) == Sight::Everything);
        let about = [
            marks::plain(&casting.design.description),
            sentence(&casting.spell_line),
        ];
        self.description = without_dcs(
            &about
                .into_iter()
                .find(|own| !own.is_empty())
                .unwrap_or_default(),
        );
        self.targets = plan
            .targets
            .iter()
            .map(|who| who.name.clone())
            .chain(plan.nameless_targets())
            .collect();
        self.circle = plan
            .members
            .iter()
            .map(|member| member.name.clone())
            .collect();
        self.circle
            .extend((plan.crowd > 0).then(|| format!("a crowd of {}", plan.crowd)));
        self.toll = without_dcs(&casting.design.toll.words());
        self.checks = CheckSeen::all(entry, casting, party);
        match &plan.price.method {
            Method::Channel(channel) => {
                let gone = if casting.on_clock {
                    party.clock.since(casting.began)
                } else {
                    0
                }
                .max(progress.seconds)
                .min(channel.seconds());
                self.toll = format!("{} spell damage", channel.energy());
                self.done = gone as f64 / channel.seconds().max(1) as f64;
                self.minutes_left = (is_open && progress.outcome.is_none())
                    .then(|| (channel.seconds() - gone) / MINUTE);
            }
            Method::Checks(checks) => {
                for (at, task) in checks.tasks.iter().enumerate() {
                    self.skills.push(SkillSeen {
                        skill: task.skill_of(task.roller).to_owned(),
                        by: plan.name_of(task.roller),
                        needed: if is_open {
                            progress.needed_in(at)
                        } else {
                            task.successes
                        },
                        passed: is_open.then(|| progress.passed[at]),
                        missed: (is_open && checks.sequence == Sequence::Majority)
                            .then(|| progress.spent_in(at)),
                    });
                }
                let passes = if is_open {
                    progress.passed.iter().sum()
                } else {
                    0
                };
                self.done = (f64::from(passes) / f64::from(checks.passes_needed().max(1))).min(1.0);
            }
        }
        match self.outcome {
            Some(Outcome::Success) => self.done = 1.0,
            Some(_) => self.done = 0.0,
            None => {}
        }
    }

    /// In secret, even whose turn it is would tell a pass from a miss.
    fn ask_for_rolls(
        &mut self,
        entry: &Entry,
        casting: &Casting,
        progress: &Progress,
        party: &Party,
        numbers: &HarmNumbers,
    ) {
        if entry.sight(party) != Sight::Everything {
            return;
        }
        self.words = without_dcs(
            &Narration::of(
                casting,
                party,
                if casting.on_clock {
                    party.clock.since(casting.began)
                } else {
                    0
                },
            )
            .next,
        );
        self.choice = narration::choice(casting, progress)
            .map(|price| format!("Go on, or stop? If you stop, {price}"));
        let (plan, attempt) = (
            &progress.plan,
            casting.chosen.or(progress.suggestion()).unwrap_or_default(),
        );
        let bonus = progress
            .stakes(attempt)
            .and_then(|(bonus, _)| bonus_seen(entry, party, progress, attempt, bonus));
        let mut ask = |who: String, roll: String, bonus| self.turns.push(Turn { who, roll, bonus });
        match (
            progress.awaiting(),
            plan.price
                .checks()
                .and_then(|checks| checks.tasks.get(attempt.task)),
            &progress.consequence_rolls,
        ) {
            (Awaiting::Check, Some(task), _) => ask(
                plan.name_of(attempt.member),
                task.skill_of(attempt.member).into(),
                bonus,
            ),
            (Awaiting::Concentration { member, .. }, ..) => {
                ask(plan.name_of(member), CONCENTRATION.into(), bonus)
            }
            (Awaiting::Toll { who, roll }, ..) => {
                ask(who, format!("{} for the toll", roll.dice), None)
            }
            (Awaiting::Nothing, _, Some(rolls)) if self.outcome.is_some() => {
                for line in rolls
                    .slots()
                    .into_iter()
                    .filter(|line| line.aspect == Aspect::Save && rolls.needs_roll(*line))
                {
                    let sheet = line
                        .person
                        .and_then(|at| party.get(rolls.people[at].sheet.as_ref()?))
                        .filter(|sheet| !sheet.npc);
                    if let Some((sheet, save)) =
                        sheet.zip(rolls.consequence_of(line).and_then(|does| does.save))
                    {
                        ask(
                            sheet.name.clone(),
                            format!("a {} save", save.kind.label()),
                            Some(sheet.save(save.kind, numbers)),
                        );
                    }
                }
            }
            _ => {}
        }
        self.next = self.turns.first().map(|Turn { who, roll, bonus }| {
            format!(
                "{who}, roll {roll}{}.",
                bonus
                    .map(|bonus| format!(", at {}", signed(bonus)))
                    .unwrap_or_default()
            )
        });
    }
}
