//! Makes a found ritual sensible, and fits it to whoever finds it.

use super::answer;
use crate::rules::advice::suits;
use crate::rules::core::dice::Roller;
use crate::rules::core::name;
use crate::rules::core::rule_note::Problem;
use crate::rules::core::words::Word;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{Design, Effects, SkillNeed, Timing};
use crate::rules::house::calendar::Occasion;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::character::Character;
use crate::rules::pricing::danger::Risk;
use crate::rules::spell::Spell;
use crate::rules::spell::kind::EffectKind;
use crate::rules::spell::ladder::Duration;
use crate::rules::systems::assessment::Assessment;
use crate::rules::systems::profile::Part;

/// Below these odds, once it is learned, a found ritual is beyond its finder's reach.
pub const LEAST_ODDS: f64 = 0.25;

/// Whether a spell is worth the long minutes of a ritual, as one for the middle of a fight is not.
pub fn is_worth_a_ritual(spell: &Spell) -> bool {
    let has_use = spell
        .kinds()
        .iter()
        .any(|kind| *kind != EffectKind::Smiting);
    match spell.duration_rung() {
        Some(Duration::Rounds) => false,
        Some(Duration::Hours | Duration::Days) => {
            spell.does().is_none_or(|does| does.damage.is_none())
        }
        _ => has_use,
    }
}

/// Whether its work can be done from a place of the ritual's own choosing. Most must be cast where the trouble is.
pub fn can_be_done_anywhere(spell: &Spell) -> bool {
    use EffectKind::{Answer, Cure, Message, Raising, Uncursing};
    let reaches_far = ["See text", "Unlimited"].contains(&spell.range.as_str());
    !spell.has_area()
        && spell.target != "You"
        && !spell.kinds().is_empty()
        && (reaches_far
            || spell
                .kinds()
                .iter()
                .all(|kind| [Answer, Cure, Message, Raising, Uncursing].contains(kind)))
}

/// Asks for no helpers whom its toll could drop.
pub fn spare_the_helpers(design: &mut Design, numbers: &HarmNumbers) {
    if Risk::of_toll(&Character::commoner(numbers), &design.toll, numbers)
        .threat()
        .is_some()
    {
        design.casting.min_helpers = 0;
    }
}

/// The character whom a ritual is being made for.
#[derive(Clone, Copy)]
pub struct Finder<'a> {
    pub sheet: &'a Character,
    pub context: RulesContext<'a>,
}

impl Finder<'_> {
    /// Whether their feats, spells and art allow it at all.
    pub fn may_lead(self, ritual: &Ritual) -> bool {
        let rule_notes = answer::assess_as_learned(ritual, self.sheet, self.context).rule_notes;
        rule_notes
            .problems
            .iter()
            .all(|found| found.code == Problem::NoToll)
    }

    /// Their odds once it is learned. With a broken rule, or a toll that could drop them, there are none.
    pub fn odds(self, design: &Design) -> f64 {
        let Ok(ritual) = Ritual::resolve(design.clone(), self.context.spells) else {
            return 0.0;
        };
        let Assessment {
            price,
            odds,
            rule_notes,
            ..
        } = answer::assess_as_learned(&ritual, self.sheet, self.context);
        let threat = Risk::of(
            self.sheet,
            &ritual.design.toll,
            &price,
            &self.context.rules.harm,
        )
        .threat();
        match odds {
            Some(odds) if rule_notes.problems.is_empty() && threat.is_none() => odds.success,
            _ => 0.0,
        }
    }

    /// Makes it easier, a step at a time, until their odds are fair.
    pub fn ease(self, design: &mut Design, limited_target: &str, roller: &mut Roller) {
        let system = design.system;
        let has_pace = system.has(Part::Skills);
        for step in 0..5 {
            if self.odds(design) >= answer::FAIR_ODDS {
                return;
            }
            match step {
                0 if has_pace => self.use_own_skills(design, roller),
                1 => design.effects = Effects::default(),
                2 if has_pace => design.casting.hour_per_check = true,
                3 if system.has(Part::Limitations) => {
                    limited_target.clone_into(&mut design.limitations.limited_target)
                }
                4 if system.has(Part::Spell)
                    && has_pace
                    && design.limitations.timing == Timing::Any =>
                {
                    design.limitations.timing = Timing::Rare;
                    design.limitations.when = roller
                        .pick(&Occasion::ALL[..2])
                        .map(Occasion::to_string)
                        .unwrap_or_default();
                }
                _ => {}
            }
        }
    }

    /// Puts their best skills in place of those that they are poor at.
    fn use_own_skills(self, design: &mut Design, roller: &mut Roller) {
        const POOR_BY: i32 = 3;
        let bonus = |skill: &str| self.sheet.bonus(skill, &self.context.rules.harm).value;
        let ritual = Ritual::resolve(design.clone(), self.context.spells);
        let suitable = ritual
            .map(|ritual| suits::suitable_skills(&ritual, self.context))
            .unwrap_or_default();
        let mut own: Vec<&String> = self
            .sheet
            .skills
            .keys()
            .filter(|skill| suitable.is_empty() || name::listed(&suitable, skill))
            .collect();
        let Some(best) = own.iter().map(|skill| bonus(skill)).max() else {
            return;
        };
        let (wanted, skills) = (design.casting.skills.len(), &mut design.casting.skills);
        skills.retain(|skill| bonus(&skill.name) >= best - POOR_BY);
        own.retain(|skill| {
            bonus(skill) >= best - POOR_BY
                && !skills
                    .iter()
                    .any(|kept| name::same_skill(&kept.name, skill))
        });
        while skills.len() < wanted
            && let Some(skill) = roller.take(&mut own)
        {
            skills.push(SkillNeed::new(skill, 1));
        }
        design.share_out(design.spell.level.unwrap_or(0));
    }
}
