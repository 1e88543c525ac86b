//! A design resolved against the catalogue, and held to what its system can use.

use super::design::{BacklashList, Design, Effects, Limitations, Manner, SkillNeed, SpellFacts};
use super::numbers::MAX_SUCCESSES;
use super::spell::{Catalogue, Spell};
use super::system::System;
use super::toll::{Toll, Weariness};
use super::{name, skill};

/// Something that makes a file unusable, and the dotted key where it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub key: String,
    pub cause: String,
}

impl Flaw {
    pub fn at(key: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { key: key.into(), cause: cause.into() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ritual {
    pub design: Design,
    pub spell: Spell,
    pub level: i32,
}

impl Ritual {
    pub fn resolve(design: Design, catalogue: &Catalogue) -> Result<Self, Flaw> {
        check(&design)?;
        let facts = &design.spell;
        let blank = Spell::default();
        let listed = catalogue.named(&facts.name);
        let Some(level) = facts.level.or_else(|| listed.map(Spell::usual_level)) else {
            return Err(unknown_spell(facts, catalogue));
        };
        let base = listed.unwrap_or(&blank);
        let fact = |own: &Option<String>, inherited: &String| own.as_ref().unwrap_or(inherited).clone();
        let spell = Spell {
            name: listed.map_or(&facts.name, |spell| &spell.name).clone(),
            level: Some(level),
            school: fact(&facts.school, &base.school),
            subschool: fact(&facts.subschool, &base.subschool),
            descriptors: facts.descriptors.as_ref().unwrap_or(&base.descriptors).clone(),
            range: fact(&facts.range, &base.range),
            duration: fact(&facts.duration, &base.duration),
            target: fact(&facts.target, &base.target),
            area: fact(&facts.area, &base.area),
            effect: fact(&facts.effect, &base.effect),
            save: fact(&facts.save, &base.save),
            ..blank
        };
        Ok(Self { design, spell, level })
    }

    pub fn name(&self) -> &str {
        &self.design.name
    }

    pub fn system(&self) -> System {
        self.design.system
    }

    /// What to call the spell, or an effect that has no name.
    pub fn spell_name(&self) -> &str {
        if self.spell.name.is_empty() { self.name() } else { &self.spell.name }
    }

    /// The design with every fact of its spell written out.
    pub fn standalone(&self) -> Design {
        Design { spell: SpellFacts::of(&self.spell, self.level), ..self.design.clone() }
    }

    pub fn successes_due(&self) -> i32 {
        self.level.max(1)
    }

    /// The listed skills, or the default one. Not for weavings, whose skills are the thaumaturge's.
    pub fn skills(&self) -> Vec<SkillNeed> {
        match self.design.casting.skills.as_slice() {
            [] => vec![SkillNeed::new(skill::ARCANA, self.successes_due())],
            listed => listed.to_vec(),
        }
    }

    /// Its tags and its spell's words, in lower case.
    pub fn words(&self) -> Vec<String> {
        self.design.tags.iter().map(|tag| name::fold(tag)).chain(self.spell.words()).collect()
    }
}

fn unknown_spell(facts: &SpellFacts, catalogue: &Catalogue) -> Flaw {
    if facts.name.is_empty() {
        return Flaw::at("spell", "a spell needs a `name` from the catalogue, or else a `level`");
    }
    let hint = name::hint(&facts.name, catalogue.all().iter().map(|spell| spell.name.as_str()));
    Flaw::at("spell.name", format!("the catalogue has no such spell, and no `level` is given.{hint}"))
}

/// What must hold between one key and another.
fn check(design: &Design) -> Result<(), Flaw> {
    let skills = &design.casting.skills;
    for (i, need) in skills.iter().enumerate() {
        if skills[..i].iter().any(|earlier| name::same_skill(&earlier.name, &need.name)) {
            return Err(Flaw::at(
                format!("casting.skills.{i}.name"),
                format!("{} is named twice", need.name),
            ));
        }
    }
    if skills.iter().map(|need| need.successes).sum::<i32>() > MAX_SUCCESSES {
        return Err(Flaw::at("casting.skills", format!("the limit is {MAX_SUCCESSES} successes in all")));
    }
    if design.toll.leader_only && design.printed_dc.is_none() {
        return Err(Flaw::at(
            "toll.leader_only",
            "the toll can fall on the leader alone only with a `printed_dc`",
        ));
    }
    Ok(())
}

/// The keys that a system has no use for.
pub fn foreign_keys(system: System) -> Vec<&'static str> {
    const CHANNELING: &[&str] =
        &["effects.extra_duration", "effects.extra_area", "effects.extra_targets", "effects.aura_reduction"];
    const SKILLS: &[&str] = &["casting.skills", "casting.learn_with", "casting.hour_per_check"];
    const UNDERSTANDING: &[&str] = &["casting.understanding"];
    const PRICING: &[&str] = &[
        "printed_dc",
        "effects.range",
        "effects.duration",
        "effects.area",
        "effects.multiple_targets",
        "limitations",
        "casting.focus",
        "casting.focus_gp",
        "casting.min_helpers",
        "casting.max_helpers",
        "toll",
        "backlash",
        "adjustments",
    ];
    match system {
        System::Ritual | System::Mundane => [CHANNELING, UNDERSTANDING].concat(),
        System::Weaving => [CHANNELING, SKILLS].concat(),
        System::Channeled => [PRICING, SKILLS, UNDERSTANDING].concat(),
    }
}

impl Design {
    /// Moves to another system, and names what could not come along.
    pub fn switch_to(&mut self, system: System) -> Vec<&'static str> {
        let old = self.clone();
        self.system = system;
        if system == System::Channeled {
            self.printed_dc = None;
            self.effects = Effects::default();
            self.limitations = Limitations::default();
            self.casting = Manner {
                materials: old.casting.materials.clone(),
                materials_gp: old.casting.materials_gp,
                ..Manner::default()
            };
            self.toll = Toll::default();
            self.backlash = BacklashList::default();
            self.adjustments.clear();
        }
        if system == old.system {
            *self = old;
            return Vec::new();
        }
        if old.system == System::Channeled {
            self.effects = Effects::default();
        }
        self.casting.understanding.clear();
        if system == System::Weaving {
            self.casting.skills.clear();
            self.casting.learn_with.clear();
            self.casting.hour_per_check = false;
        }
        let lost = self.lost_since(&old);
        if old.system == System::Channeled {
            self.toll.weariness = Some(Weariness::Fatigued);
        }
        lost
    }

    fn lost_since(&self, old: &Self) -> Vec<&'static str> {
        let (a, b) = (&self.casting, &old.casting);
        let parts = [
            ("the effects", self.effects != old.effects),
            ("the limitations", self.limitations != old.limitations),
            ("the skills", a.skills != b.skills || a.understanding != b.understanding),
            ("the skills to learn it with", a.learn_with != b.learn_with),
            ("the hour a check", a.hour_per_check != b.hour_per_check),
            ("the focus", a.focus != b.focus || a.focus_gp != b.focus_gp),
            ("the limits on helpers", (a.min_helpers, a.max_helpers) != (b.min_helpers, b.max_helpers)),
            ("the toll", self.toll != old.toll),
            ("the outcomes of failure", self.backlash != old.backlash),
            ("the adjustments", self.adjustments != old.adjustments),
            ("the printed DC", self.printed_dc != old.printed_dc),
        ];
        parts.into_iter().filter(|part| part.1).map(|part| part.0).collect()
    }
}
