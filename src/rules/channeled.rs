//! Channeled rituals: energy in place of a DC, and Concentration in place of checks.

use serde::{Deserialize, Serialize};

use super::character::{Character, RITUAL_CASTER};
use super::circle::Circle;
use super::finding::{Findings, Problem};
use super::house::HouseRules;
use super::ledger::{Ledger, Topic};
use super::numbers::ChanneledNumbers;
use super::odds::{self, Odds};
use super::ritual::Ritual;
use super::skill::CONCENTRATION;
use super::spell::Spell;
use super::standing::Standing;
use super::time::MINUTE;
use super::{count, name};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Channel {
    /// Adds up to the energy.
    pub ledger: Ledger,
    pub minutes: i32,
    pub preparation_seconds: i64,
    pub spell_damage_if_lost: i32,
    pub concentration_dc: i32,
    /// For each member, the leader first. Empty with no leader.
    pub concentration: Vec<i32>,
    pub crowd: i32,
    pub crowd_concentration: i32,
    /// Minutes of large distraction from the start.
    pub distraction: i32,
}

impl Channel {
    pub fn of(ritual: &Ritual, circle: &Circle, rules: &HouseRules) -> Self {
        let numbers = &rules.channeled;
        let ledger = Ledger::under(rules, |rules| energy(ritual, circle.helper_count(), &rules.channeled));
        let minutes = (ledger.total() * numbers.minutes_per_energy).max(numbers.least_minutes);
        let members = circle.members().filter(|_| circle.leader.is_some());
        Self {
            ledger,
            minutes,
            preparation_seconds: i64::from(minutes) * MINUTE * i64::from(numbers.preparation_percent) / 100,
            spell_damage_if_lost: ritual.level,
            concentration_dc: numbers.concentration_dc + ritual.level,
            concentration: members.map(|member| member.bonus(CONCENTRATION, &rules.harm).value).collect(),
            crowd: circle.crowd,
            crowd_concentration: numbers.crowd_concentration,
            distraction: circle.distraction.min(minutes),
        }
    }

    pub fn energy(&self) -> i32 {
        self.ledger.total()
    }

    pub fn seconds(&self) -> i64 {
        i64::from(self.minutes) * MINUTE
    }

    pub fn more_to_be_free(&self, numbers: &ChanneledNumbers) -> i32 {
        (self.energy() + numbers.energy_per_assistant - 1) / numbers.energy_per_assistant
    }

    /// The DC of a personal disruption that did this much damage.
    pub fn disruption_dc(&self, damage: i32) -> i32 {
        self.concentration_dc.saturating_add(damage)
    }

    /// How many roll in each minute of distraction. A crowd that can't miss doesn't.
    pub fn turns(&self) -> usize {
        let sure = odds::face_needed(self.crowd_concentration, self.concentration_dc) <= 1;
        self.concentration.len() + if sure { 0 } else { self.crowd as usize }
    }

    /// The leader first and the crowd last.
    pub fn bonus_of(&self, turn: usize) -> i32 {
        self.concentration.get(turn).copied().unwrap_or(self.crowd_concentration)
    }

    /// The odds that everyone from `turn` on passes this minute.
    pub fn odds_of_minute(&self, turn: usize) -> Odds {
        let done = Odds { success: 1.0, expected_checks: 0.0 };
        let chance = |turn| odds::chance(self.bonus_of(turn), self.concentration_dc);
        (turn..self.turns()).rev().fold(done, |rest, turn| rest.after_last_chance(chance(turn)))
    }

    /// The odds of lasting out a large distraction. `None` with no leader.
    pub fn odds_through(&self, minutes: i32) -> Option<Odds> {
        self.concentration.first()?;
        if minutes == 0 {
            return Some(Odds { success: 1.0, expected_checks: 0.0 });
        }
        let minute = self.odds_of_minute(0);
        let minutes_begun: f64 = (0..minutes).map(|held| minute.success.powi(held)).sum();
        Some(Odds {
            success: minute.success.powi(minutes),
            expected_checks: minutes_begun * minute.expected_checks,
        })
    }
}

fn energy(ritual: &Ritual, assistants: i32, numbers: &ChanneledNumbers) -> Ledger {
    let effects = &ritual.design.effects;
    let mut ledger = Ledger::default();
    ledger.add(Topic::Level, format!("Spell level {}", ritual.level), ritual.level);
    for (topic, label, times) in [
        (Topic::Duration, format!("Duration ×{}", effects.extra_duration + 1), effects.extra_duration),
        (Topic::Area, format!("Area ×{}", effects.extra_area + 1), effects.extra_area),
        (Topic::Targets, count(effects.extra_targets, "more target"), effects.extra_targets),
        (Topic::Aura, format!("Aura {} lower", effects.aura_reduction), effects.aura_reduction),
    ] {
        ledger.add(topic, label, times * numbers.energy_per_effect);
    }
    let saved = (assistants * numbers.energy_per_assistant).min(ledger.total());
    ledger.add(Topic::Helpers, count(assistants, "assistant"), -saved);
    ledger
}

/// The most assistants that a leader may have.
pub fn most_assistants(leader: &Character, rules: &HouseRules) -> i32 {
    leader.casting_modifier(&rules.harm).max(0)
}

/// The greater school that the designer offers for a spell, if any.
pub fn greater_school(spell: &Spell) -> Option<&'static str> {
    let words = spell.words();
    let has = |any: &[&str]| any.iter().any(|word| name::listed(&words, word));
    match spell.plain_school().as_str() {
        "conjuration" if has(&["summoning", "calling"]) => Some("Greater Conjuration"),
        "evocation" if has(&["fire", "cold", "electricity", "acid", "force"]) => Some("Greater Evocation"),
        _ => None,
    }
}

fn casts_school(caster: &Character, spell: &Spell) -> bool {
    let school = spell.plain_school();
    let has = |grade: &str| name::listed(&caster.schools, &format!("{grade} {school}"));
    let needs_greater = name::fold(&spell.school).contains("greater");
    matches!(school.as_str(), "" | "universal")
        || has("greater")
        || (!needs_greater && (has("") || has("lesser")))
}

/// Why someone can't assist, if they can't: each problem, and the words that follow their name.
pub fn bars(assistant: &Character, ritual: &Ritual, rules: &HouseRules) -> Vec<(Problem, String)> {
    let mut bars = Vec::new();
    if !casts_school(assistant, &ritual.spell) {
        bars.push((Problem::AssistantSchool, format!("doesn't cast {}", ritual.spell.school.to_lowercase())));
    }
    let caster_level = assistant.present_caster_level(&rules.harm);
    if caster_level < ritual.level {
        bars.push((
            Problem::AssistantLevel,
            format!("has caster level {caster_level}, not {}", ritual.level),
        ));
    }
    bars
}

/// What both leading and learning need.
pub fn review_caster(caster: &Character, ritual: &Ritual, found: &mut Findings) {
    let who = &caster.name;
    if !caster.has_feat(RITUAL_CASTER) {
        found.problem(Problem::NoFeat, Topic::Leader, format!("{who} lacks the {RITUAL_CASTER} feat."));
    }
    if !name::listed(&caster.spells, ritual.spell_name()) {
        found.problem(
            Problem::SpellUnknown,
            Topic::Leader,
            format!("{who} doesn't know {}.", ritual.spell_name()),
        );
    }
}

pub fn review(
    ritual: &Ritual,
    circle: &Circle,
    standing: Standing,
    rules: &HouseRules,
    found: &mut Findings,
) {
    if let Some(leader) = circle.leader_sheet() {
        review_caster(leader, ritual, found);
        let (most, present) = (most_assistants(leader, rules), circle.helper_count());
        if present > most {
            let message = format!("{} may have {}, not {present}.", leader.name, count(most, "assistant"));
            found.problem(Problem::TooManyAssistants, Topic::Helpers, message);
        }
    }
    if standing == Standing::Faked {
        let who = circle.leader_sheet().map_or("The leader", |leader| &leader.name);
        found.problem(Problem::NotLearned, Topic::Leader, format!("{who} has not learned this ritual."));
    }
    for assistant in &circle.helpers {
        for (problem, why) in bars(assistant, ritual, rules) {
            found.problem(problem, Topic::Helpers, format!("{} {why}.", assistant.name));
        }
    }
}
