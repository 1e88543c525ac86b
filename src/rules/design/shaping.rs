//! Edits to a design that touch more than one key, and keep it legal.

use super::ritual::Ritual;
use super::{Design, SkillNeed, SpellFacts};
use crate::rules::core::limits::{MAX_SKILLS, MAX_SUCCESSES};
use crate::rules::core::name;
use crate::rules::core::skill::ARCANA;
use crate::rules::design::{Limitations, Timing};

impl Design {
    /// It asks nothing of its target.
    pub fn is_broad(&self) -> bool {
        self.limitations.limited_target.is_empty() && !self.limitations.helpless_target
    }

    pub fn set_level(&mut self, level: i32) {
        self.spell.level = Some(level);
        self.share_out(level);
    }

    /// Steps of range and duration were from the old spell's rungs, so they go, and so does what it did.
    pub fn set_spell(&mut self, spell: SpellFacts) {
        if name::same(&self.name, &self.spell.name) {
            self.name.clone_from(&spell.name);
        }
        (self.effects.range, self.effects.duration) = (None, None);
        self.success = None;
        self.share_out(spell.level.unwrap_or(0));
        self.spell = spell;
    }

    /// Changes the skills with the default one written out, and leaves it unwritten if it still stands.
    pub fn edit_skills(&mut self, level: i32, change: impl FnOnce(&mut Vec<SkillNeed>)) {
        let usual = [SkillNeed::new(ARCANA, level.max(1))];
        if self.casting.skills.is_empty() {
            self.casting.skills = usual.to_vec();
            change(&mut self.casting.skills);
            if self.casting.skills == usual {
                self.casting.skills.clear();
            }
        } else {
            change(&mut self.casting.skills);
        }
    }

    /// The new skill takes a success from the one with the most, if that can spare it.
    pub fn add_skill(&mut self, level: i32, skill: &str) {
        self.edit_skills(level, |skills| {
            if skills.len() < MAX_SKILLS {
                skills.push(SkillNeed::new(skill, 0));
                let last = skills.len() - 1;
                shift(skills, last, 1, level);
            }
        });
    }

    pub fn remove_skill(&mut self, level: i32, at: usize) {
        if at < self.casting.skills.len() {
            self.casting.skills.remove(at);
            self.share_out(level);
        }
    }

    /// One success more or less in a skill, which another skill makes up for where one can.
    pub fn shift_success(&mut self, level: i32, at: usize, by: i32) {
        self.edit_skills(level, |skills| shift(skills, at, by.signum(), level));
    }
}

fn shift(skills: &mut [SkillNeed], at: usize, by: i32, level: i32) {
    let added_up = skills.iter().map(|skill| skill.successes).sum::<i32>() == level.max(1);
    let Some(skill) = skills
        .get_mut(at)
        .filter(|s| (1..=MAX_SUCCESSES).contains(&(s.successes + by)))
    else {
        return;
    };
    skill.successes += by;
    let others = skills
        .iter_mut()
        .enumerate()
        .filter(|(i, other)| *i != at && other.successes > by);
    if added_up && let Some((_, other)) = others.max_by_key(|(_, other)| other.successes * by) {
        other.successes -= by;
    }
}

impl Ritual {
    /// A new design that changes this one.
    pub fn variant(&self) -> Design {
        Design {
            name: format!("{} (variant)", self.name()),
            variant_of: self.name().to_owned(),
            formerly: Vec::new(),
            ..self.standalone()
        }
    }
}

impl Limitations {
    /// Changes how rare the right time is, and names a time that is so rare.
    pub fn set_timing(&mut self, timing: Timing) {
        if self.timing != timing {
            self.timing = timing;
            ["", "full moon", "winter solstice"][timing as usize].clone_into(&mut self.when);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(design: &Design) -> Vec<i32> {
        design
            .casting
            .skills
            .iter()
            .map(|skill| skill.successes)
            .collect()
    }

    #[test]
    fn successes_keep_adding_up_while_they_can() {
        let mut design = Design::default();
        design.add_skill(4, "Heal");
        assert_eq!(counts(&design), [3, 1]);
        design.shift_success(4, 1, 1);
        assert_eq!(counts(&design), [2, 2]);
        design.shift_success(4, 0, -1);
        design.shift_success(4, 0, -1);
        assert_eq!(counts(&design), [1, 3]);
        design.shift_success(4, 1, 1);
        assert_eq!(counts(&design), [1, 4]);
        design.set_level(7);
        assert_eq!(counts(&design).iter().sum::<i32>(), 7);
        design.remove_skill(7, 0);
        assert_eq!(counts(&design), [7]);
    }
}
