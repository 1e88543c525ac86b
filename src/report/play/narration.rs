//! What the GM says at each check: what the roller does, and what is seen. The words have dice of their own, and change no roll.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::library::builtin;
use crate::rules::casting::drawing::{Traits, fill};
use crate::rules::casting::enemy::Prop;
use crate::rules::casting::{Attempt, Awaiting, Casting, Event, Progress};
use crate::rules::core::dice::{Purpose, Roller};
use crate::rules::core::words::{Word, in_passing, listing, only_if};
use crate::rules::core::{name, skill};
use crate::rules::design::Step;
use crate::rules::party::Party;
use crate::rules::pricing::Method;
use crate::rules::spell::kind::EffectKind;
use crate::rules::systems::profile::Part;

/// A step of a table, and the words that must all hold for it to be drawn.
#[derive(Deserialize)]
struct TableStep {
    #[serde(flatten)]
    step: Step,
    #[serde(default)]
    fits: Vec<String>,
}

#[derive(Default, Deserialize)]
struct Tables {
    steps: Vec<TableStep>,
    work_steps: Vec<TableStep>,
    channeled_steps: Vec<TableStep>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    toml::from_str(include_str!("../../library/data/steps.toml")).unwrap_or_default()
});

/// The words for one check that was made.
#[derive(Clone, Default)]
pub struct Said {
    pub done: String,
    pub seen: String,
}

impl Said {
    pub fn words(&self) -> String {
        listing([&self.done, &self.seen], " ")
    }
}

/// The words of a casting so far.
#[derive(Default)]
pub struct Narration {
    /// One for each check, in order. It is empty for a Concentration check.
    pub checks: Vec<Said>,
    /// What is being done now.
    pub next: String,
}

struct Narrator<'a> {
    casting: &'a Casting,
    traits: Traits,
    /// The traits that say what it is for.
    purposes: Vec<String>,
    table: &'static [TableStep],
    /// Nothing is said twice.
    used: Vec<&'static str>,
}

impl Narrator<'_> {
    /// The step at `place` of `all`. A retry has a step of its own.
    fn step(
        &mut self,
        now: &Progress,
        (place, all): (usize, usize),
        is_retry: bool,
        (roller, skill): (&str, &str),
    ) -> Step {
        let (casting, plan) = (&self.casting.design.casting, &now.plan);
        let stage = match place {
            _ if is_retry => "retry",
            0 if all > 1 => "opening",
            _ if place + 1 >= all => "closing",
            _ => "middle",
        };
        let target = listing(
            plan.targets.iter().take(1).map(|who| in_passing(&who.name)),
            "",
        );
        // A long list of materials reads badly in the middle of a sentence.
        let is_named = plan
            .members
            .iter()
            .any(|own| own.name == roller && own.sheet.is_some());
        let values = [
            ("roller", if is_named { roller } else { "the leader" }),
            ("target", &target),
            ("materials", &casting.materials),
            ("focus", &casting.focus),
        ];
        let is_usable = |text: &str| {
            values.iter().all(|(key, value)| {
                (1..48).contains(&value.len())
                    || *key == "roller"
                    || !text.contains(&format!("{{{key}}}"))
            })
        };
        let holds = |word: &String| {
            [
                stage,
                skill,
                skill::family(skill),
                if plan.members.len() > 1 || plan.crowd > 0 {
                    "helpers"
                } else {
                    ""
                },
            ]
            .iter()
            .any(|own| name::same_skill(own, word))
                || name::listed(&self.traits.0, word)
        };
        let fitting = self.table.iter().filter(|own| {
            own.fits.iter().all(holds)
                && !self.used.contains(&own.step.text.as_str())
                && [&own.step.text, &own.step.pass, &own.step.miss]
                    .iter()
                    .all(|text| is_usable(text))
        });
        // A line for its purpose is best, and one that would do for any ritual is a last resort.
        let weight = |own: &TableStep| match own.fits.get(1) {
            Some(word) if self.purposes.contains(word) => 40,
            Some(word) if word != "helpers" => 10,
            _ => 1 + 3 * own.step.text.matches('{').count().saturating_sub(1),
        };
        let tickets: Vec<&TableStep> = fitting
            .flat_map(|own| std::iter::repeat_n(own, weight(own)))
            .collect();
        let drawn = Roller::new(self.casting.seed, Purpose::Words, self.used.len())
            .pick(&tickets)
            .map(|own| &own.step);
        self.used.push(drawn.map_or("", |own| &own.text));
        let blank = Step::default();
        let step = casting
            .steps
            .get(place)
            .filter(|own| !is_retry && !own.text.is_empty())
            .or(drawn)
            .unwrap_or(&blank);
        let or = |text: &str, plain: &'static [&'static str]| {
            fill(
                if text.is_empty() {
                    plain[self.used.len() % plain.len()]
                } else {
                    text
                },
                &values,
            )
        };
        Step {
            text: fill(&step.text, &values),
            pass: or(&step.pass, &["It holds.", "It takes.", "It answers."]),
            miss: or(
                &step.miss,
                &["It does not take.", "It slips away.", "Nothing answers."],
            ),
        }
    }

    fn step_for(&mut self, now: &Progress, who: (&str, &str)) -> Option<Step> {
        let checks = (now.awaiting() == Awaiting::Check).then_some(now.plan.price.checks()?)?;
        let spent: i32 = (0..checks.tasks.len()).map(|task| now.spent_in(task)).sum();
        let place = now.passed.iter().sum::<i32>() + spent;
        Some(self.step(
            now,
            (place as usize, checks.successes() as usize),
            now.missed.is_some() && spent == 0,
            who,
        ))
    }
}

impl Narration {
    /// `elapsed` is how long a channeled ritual has run, since its steps are spread over its time.
    pub fn of(casting: &Casting, party: &Party, elapsed: i64) -> Self {
        let (mut now, mut narration) = (Progress::start(casting), Self::default());
        let (Ok(ritual), false) = (casting.ritual_in(&builtin::catalogue([])), party.no_words)
        else {
            return narration;
        };
        let table = match now.plan.price.channel() {
            Some(_) => &TABLES.channeled_steps,
            None if !ritual.system().has(Part::Spell) => &TABLES.work_steps,
            None => &TABLES.steps,
        };
        let mut traits = Traits::of(&ritual);
        let has_steps = |word: &str| table.iter().any(|own| name::listed(&own.fits, word));
        let purpose = match &casting.does {
            Some(does) if does.revives => Some("revives"),
            Some(does) if does.heal.is_some() => Some("heals"),
            _ => EffectKind::ALL
                .iter()
                .rev()
                .map(|kind| (*kind, kind.word()))
                .find(|own| ritual.is_good_for(own.0) && has_steps(own.1))
                .map(|own| own.1),
        };
        // A cure is a conjuration only by the book, so the school's steps give way to those for what it does.
        if purpose.is_some_and(has_steps) {
            let school = ritual.spell.plain_school();
            traits
                .0
                .retain(|word| !name::same(word, &school) && word != "heals");
        }
        let enemy = casting.enemy.as_ref().map(|_| "enemy");
        let purposes: Vec<String> = purpose.into_iter().chain(enemy).map(String::from).collect();
        traits.0.extend(purposes.clone());
        let mut narrator = Narrator {
            casting,
            traits,
            purposes,
            table,
            used: Vec::new(),
        };
        for event in casting.events() {
            if let Event::Check(check) = event {
                let step = narrator
                    .step_for(&now, (&check.by, &check.skill))
                    .unwrap_or_default();
                narration.checks.push(Said {
                    done: step.text,
                    seen: if check.roll.passed {
                        step.pass
                    } else {
                        step.miss
                    },
                });
            }
            now.apply(event);
        }
        let Attempt { task, member, .. } = casting.chosen.or(now.suggestion()).unwrap_or_default();
        let roller = now.plan.name_of(member);
        let next = match &now.plan.price.method {
            Method::Checks(checks) => checks
                .tasks
                .get(task)
                .and_then(|task| narrator.step_for(&now, (&roller, task.skill_of(member)))),
            _ if now.outcome.is_some() => None,
            Method::Channel(channel) => {
                let all = Some(casting.design.casting.steps.len())
                    .filter(|own| *own > 0)
                    .unwrap_or(4);
                let place =
                    (elapsed.max(now.seconds) * all as i64 / channel.seconds().max(1)) as usize;
                (0..=place.min(all - 1))
                    .map(|place| narrator.step(&now, (place, all), false, (&roller, "")))
                    .last()
            }
        };
        narration.next = next.map(|step| step.text).unwrap_or_default();
        narration
    }
}

/// The choice that a miss puts to the table.
pub fn choice(casting: &Casting, now: &Progress) -> Option<String> {
    let has_materials = Prop::Materials.is_used_in(&casting.design);
    (now.is_last_chance() && now.awaiting() == Awaiting::Check).then(|| {
        let terms = casting.design.system.terms();
        match &now.plan.lineup.commission {
            Some(job) if job.draws_blood => format!(
                "it costs the {}{} and a trouble, but not the need.",
                terms.toll,
                only_if(has_materials, ", the materials")
            ),
            Some(job) if job.least_face.is_some() => "the season is lost.".into(),
            _ => format!(
                "you pay the {}{}, but risk no {}.",
                terms.toll,
                only_if(has_materials, " and lose the materials"),
                terms.failure
            ),
        }
    })
}
