//! Weaving: a thaumaturge's ritual, a round a check, with their own two skills and nothing learned.

use super::SystemRules;
use super::profile::{
    Flip, Invention, Learning, Part, Profile, SheetNeed, Strength, TableChoice, Terms, Tick,
};
use crate::rules::core::name;
use crate::rules::core::rule_note::{Problem, RuleNotes, Topic};
use crate::rules::core::words::{capital, count, join, only_if};
use crate::rules::design::System;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::party::character::{Character, Thaumaturge};
use crate::rules::party::circle::Circle;
use crate::rules::party::standing::Standing;
use crate::rules::pricing::Method;
use crate::rules::pricing::checks::{Checks, Sequence, Task, better};
use crate::rules::pricing::dc::DcTerms;
use crate::rules::pricing::ledger::Ledger;
use crate::rules::pricing::review::{self, Case};
use crate::rules::spell::gloss::SpellTrait;

pub const TRANSFORMATION: &str = "transformation";
pub const BINDING: &str = "binding";
const SUMMONS: [&str; 2] = ["summoning", "calling"];

const PROFILE: Profile = Profile {
    terms: Terms {
        noun: "weaving",
        cast: "weave",
        casting: "weaving",
        ..Terms::RITUAL
    },
    parts: &[
        Part::Spell,
        Part::Effects,
        Part::Limitations,
        Part::FirstSkill,
        Part::Costs,
        Part::Toll,
        Part::Adjustments,
        Part::PrintedDc,
        Part::Backlash,
        Part::BacklashOnHelpers,
    ],
    tags_help: "With commas between. They are matched against a thaumaturge's focus and path.",
    learning: Learning::Never,
    timed_in_rounds: true,
    fallback: Some((
        System::Ritual,
        &[
            Problem::OffPath,
            Problem::BeyondWeaving,
            Problem::NotThaumaturge,
            Problem::NoCasterLevel,
            Problem::ArtLevel,
            Problem::AbilityScore,
        ],
    )),
    tables: TableChoice {
        prefers_own_entries: true,
        ..TableChoice::MAGIC
    },
    inventions: &[
        Invention::Tradition,
        Invention::Effects,
        Invention::MildToll,
        Invention::Backlash,
    ],
    ..Profile::RITUAL
};

/// The rules of weaving.
pub(super) struct Weaving;

impl SystemRules for Weaving {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn standing(&self, ritual: &Ritual, leader: &Character, _: RulesContext) -> Standing {
        fit(ritual, leader).standing
    }

    fn standing_label(&self, standing: Standing) -> &'static str {
        match standing {
            Standing::Mastered => "in focus",
            Standing::Learned => "on the path",
            Standing::Faked => "off the path",
        }
    }

    fn strength(
        &self,
        ritual: &Ritual,
        leader: Option<&Character>,
        rules: &HouseRules,
    ) -> Strength {
        Strength::leaders_own(ritual, leader, rules)
    }

    fn method(
        &self,
        ritual: &Ritual,
        circle: &Circle,
        standing: Standing,
        rules: &HouseRules,
    ) -> Method {
        let ledger = Ledger::under(rules, |rules| {
            let terms = DcTerms {
                helpers: circle.helper_count(),
                extra_skills: i32::from(ritual.level >= rules.weaving.shaping_from_level),
                standing_label: self.standing_label(standing),
                standing_dc: if standing == Standing::Mastered {
                    rules.dc.mastered
                } else {
                    rules.dc.learned
                },
            };
            Ledger::of_dc(ritual, &terms, rules)
        });
        let (sequence, tasks) = tasks(ritual, circle, standing, rules);
        Method::Checks(Checks {
            ledger,
            seconds_per_check: rules.weaving.check_seconds.into(),
            sequence,
            tasks,
            pausing: None,
            con_when_exhausted: ritual.design.toll.con_when_exhausted(&rules.toll),
        })
    }

    fn review(&self, case: &Case, found: &mut RuleNotes) {
        review::design(case, found);
        review::circle(case, found);
        let beyond = beyond_weaving(case.ritual);
        if !beyond.is_empty() {
            found.problem(
                Problem::BeyondWeaving,
                Topic::Spell,
                format!("A weaving can't work {}.", join(beyond)),
            );
        }
        review_weaver(
            case.ritual,
            case.circle,
            case.price.standing,
            case.context.rules,
            found,
        );
    }

    fn suits_leader(&self, leader: &Character) -> bool {
        leader.thaumaturge.is_some()
    }

    fn note_on_leader(&self, ritual: &Ritual, leader: &Character) -> String {
        let fit = fit(ritual, leader);
        match (fit.word, &leader.thaumaturge) {
            (_, None) => "no thaumaturge".into(),
            (Some(word), _) => format!("{}, by \"{word}\"", self.standing_label(fit.standing)),
            (None, _) => "off the path: no word matches".into(),
        }
    }

    fn unassigned_checks(&self, ritual: &Ritual, checks: &Checks) -> Option<String> {
        let own = &ritual.design.casting.understanding;
        let first = if own.is_empty() { "understanding" } else { own };
        let second = only_if(checks.tasks.len() > 1, ", then shaping");
        Some(format!(
            "{}: {first}{second}",
            count(checks.successes(), "success")
        ))
    }

    fn ticks(&self, ritual: &Ritual) -> Vec<Tick> {
        let summons = SUMMONS
            .iter()
            .any(|word| name::listed(&ritual.spell.words(), word));
        let mut ticks = Vec::new();
        for (tag, fits, help) in [
            (
                TRANSFORMATION,
                ritual.spell.plain_school() == "transmutation" && beyond_weaving(ritual).is_empty(),
                "Tick it if the change is dramatic, which is beyond weaving.",
            ),
            (
                BINDING,
                summons,
                "Tick it if it binds a creature that is at hand, which a weaving can do.",
            ),
        ] {
            let on = name::listed(&ritual.design.tags, tag);
            if fits || on {
                ticks.push(Tick {
                    label: capital(tag),
                    help,
                    on,
                    flip: Flip::Tag(tag),
                });
            }
        }
        ticks
    }

    fn sheet_needs(&self, ritual: &Ritual, character: &Character) -> Vec<SheetNeed> {
        let mut needs = vec![SheetNeed::Thaumaturge, SheetNeed::CasterLevel];
        let own = &ritual.design.casting.understanding;
        if !own.is_empty() {
            needs.push(SheetNeed::Skill(own.clone()));
        }
        if let Some(art) = &character.thaumaturge {
            needs.push(SheetNeed::Skill(art.understanding.clone()));
            needs.push(SheetNeed::Skill(art.shaping.clone()));
        }
        needs
    }

    fn can_be_found(&self, ritual: &Ritual) -> bool {
        beyond_weaving(ritual).is_empty()
    }
}

/// Where a weaving falls for a thaumaturge, and the word that decided it.
struct Fit {
    pub standing: Standing,
    pub word: Option<String>,
}

fn fit(ritual: &Ritual, leader: &Character) -> Fit {
    let Some(art) = &leader.thaumaturge else {
        return Fit {
            standing: Standing::Learned,
            word: None,
        };
    };
    let words = ritual.words();
    let is_elemental = ["air", "earth", "fire", "water", "cold", "electricity"]
        .iter()
        .any(|element| name::listed(&words, element));
    let matched = |standing, list: &[String]| {
        let covers = |word: &&String| {
            name::listed(&words, word)
                || (is_elemental
                    && ["elemental", "elements", "elementalist", "elementalism"]
                        .iter()
                        .any(|own| name::same(own, word)))
        };
        let word = list.iter().find(covers)?;
        Some(Fit {
            standing,
            word: Some(word.clone()),
        })
    };
    matched(Standing::Mastered, &art.focus)
        .or_else(|| matched(Standing::Learned, &art.path))
        .unwrap_or(Fit {
            standing: Standing::Faked,
            word: None,
        })
}

/// Understanding, then shaping, and the rest in the better of the two. Helpers never roll.
fn tasks(
    ritual: &Ritual,
    circle: &Circle,
    standing: Standing,
    rules: &HouseRules,
) -> (Sequence, Vec<Task>) {
    let untaught = Thaumaturge::default();
    let art = circle
        .leader_sheet()
        .and_then(|leader| leader.thaumaturge.as_ref())
        .unwrap_or(&untaught);
    let own = &ritual.design.casting.understanding;
    let alone = Circle {
        helpers: Vec::new(),
        ..circle.clone()
    };
    let fixed = if ritual.level >= rules.weaving.shaping_from_level {
        2
    } else {
        1
    };
    let mut tasks = vec![Task::assign(
        if own.is_empty() {
            &art.understanding
        } else {
            own
        },
        1,
        &alone,
        rules,
    )];
    if ritual.successes_due() > 1 {
        tasks.push(Task::assign(&art.shaping, fixed - 1, &alone, rules));
    }
    if standing == Standing::Mastered {
        tasks
            .iter_mut()
            .flat_map(|task| &mut task.bonuses)
            .for_each(|b| *b += rules.weaving.focus_bonus);
    }
    let better = better(&tasks);
    tasks[better].successes += ritual.successes_due() - fixed;
    (Sequence::Woven { fixed }, tasks)
}

/// The words of a weaving that name something that it can't do.
fn beyond_weaving(ritual: &Ritual) -> Vec<&'static str> {
    let mut words = ritual.words();
    for (own, word) in [
        (SpellTrait::Makes, "creation"),
        (SpellTrait::Heals, "healing"),
        (SpellTrait::Transforms, TRANSFORMATION),
    ] {
        words.extend(ritual.spell.has_trait(own).then(|| word.into()));
    }
    if ritual
        .success()
        .is_some_and(|does| does.revives || does.heal.is_some())
    {
        words.push("healing".into());
    }
    let mut barred = vec!["creation", "healing", TRANSFORMATION];
    if !name::listed(&words, BINDING) {
        barred.extend(SUMMONS);
    }
    barred.retain(|word| name::listed(&words, word));
    barred
}

fn review_weaver(
    ritual: &Ritual,
    circle: &Circle,
    standing: Standing,
    rules: &HouseRules,
    found: &mut RuleNotes,
) {
    let leader = circle.leader_sheet();
    if standing == Standing::Faked {
        let whose = leader.map_or("the leader", |leader| &leader.name);
        found.problem(
            Problem::OffPath,
            Topic::Leader,
            format!("It is off {whose}'s path."),
        );
    }
    let Some(leader) = leader else { return };
    let (who, level) = (&leader.name, ritual.level);
    let Some(art) = &leader.thaumaturge else {
        return found.problem(
            Problem::NotThaumaturge,
            Topic::Leader,
            format!("{who} is no thaumaturge."),
        );
    };
    super::need_caster_level(leader, found);
    if art.art_level < level {
        let message = format!(
            "{who}'s art level is {}, and it needs {level}.",
            art.art_level
        );
        found.problem(Problem::ArtLevel, Topic::Level, message);
    }
    let (score, needed) = (
        leader.score(leader.casting_ability, &rules.harm),
        rules.weaving.ability_score + level,
    );
    if score < needed {
        let message = format!(
            "{who}'s {} is {score}, and it needs {needed}.",
            leader.casting_ability.label()
        );
        found.problem(Problem::AbilityScore, Topic::Level, message);
    }
}
