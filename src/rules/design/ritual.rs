//! A design resolved against the catalogue.

use super::toll::Toll;
use super::{Design, SkillNeed, SpellFacts, System};
use crate::rules::consequence::{Consequence, Hits, Removal};
use crate::rules::core::rule_note::BadValue;
use crate::rules::core::words::Word;
use crate::rules::core::{name, skill};
use crate::rules::spell::Spell;
use crate::rules::spell::catalogue::Catalogue;
use crate::rules::spell::kind::EffectKind;

/// A design with its spell's facts filled in, ready to be priced.
#[derive(Clone, Debug, PartialEq)]
pub struct Ritual {
    pub design: Design,
    pub spell: Spell,
    pub level: i32,
    /// The helpers pay no toll.
    pub leader_pays_alone: bool,
    /// Whom a backlash falls on.
    pub hits: Hits,
}

/// What a system says of a design where the design itself is silent.
pub struct Usual {
    pub level: Option<i32>,
    pub leader_pays_alone: bool,
    pub hits: Hits,
}

impl Ritual {
    /// Fills in the spell's facts. `Ritual::resolve` does this once the system has had its say.
    pub fn inherit(design: Design, usual: Usual, catalogue: &Catalogue) -> Result<Self, BadValue> {
        if let Some(success) = &design.success {
            success.check().map_err(|bad| bad.under("success"))?;
        }
        for (at, outcome) in design.backlash.outcomes.iter().enumerate() {
            outcome
                .check()
                .map_err(|bad| bad.under(&format!("backlash.outcomes.{at}")))?;
        }
        if let Some(theirs) = &design.toll.helpers {
            for (key, is_given) in [
                ("helpers", theirs.helpers.is_some()),
                ("xp", theirs.xp > 0),
                ("leader_only", theirs.leader_only.is_some()),
            ] {
                if is_given {
                    return Err(BadValue::at(
                        format!("toll.helpers.{key}"),
                        format!("`{key}` belongs under [toll], and not in the helpers' own"),
                    ));
                }
            }
        }
        let facts = &design.spell;
        let blank = Spell::default();
        let listed = catalogue.named(&facts.name);
        let Some(level) = facts
            .level
            .or(usual.level)
            .or_else(|| listed.map(Spell::usual_level))
        else {
            return Err(unknown_spell(facts, catalogue));
        };
        let base = listed.unwrap_or(&blank);
        let fact =
            |own: &Option<String>, inherited: &String| own.as_ref().unwrap_or(inherited).clone();
        let spell = Spell {
            name: listed.map_or(&facts.name, |spell| &spell.name).clone(),
            level: Some(level),
            school: fact(&facts.school, &base.school),
            subschool: fact(&facts.subschool, &base.subschool),
            descriptors: facts
                .descriptors
                .as_ref()
                .unwrap_or(&base.descriptors)
                .clone(),
            range: fact(&facts.range, &base.range),
            duration: fact(&facts.duration, &base.duration),
            target: fact(&facts.target, &base.target),
            area: fact(&facts.area, &base.area),
            effect: fact(&facts.effect, &base.effect),
            save: fact(&facts.save, &base.save),
            own_does: base.own_does.clone(),
            gloss: base.gloss.clone(),
            origin: base.origin.clone(),
            own_summary: base.own_summary.clone(),
            ..blank
        };
        Ok(Self {
            leader_pays_alone: design.toll.helpers.is_none()
                && design.toll.leader_only.unwrap_or(usual.leader_pays_alone),
            hits: design.backlash.hits.unwrap_or(usual.hits),
            design,
            spell,
            level,
        })
    }

    pub fn name(&self) -> &str {
        &self.design.name
    }

    pub fn system(&self) -> System {
        self.design.system
    }

    /// What to call the spell, or an effect that has no name.
    pub fn spell_name(&self) -> &str {
        if self.spell.name.is_empty() {
            self.name()
        } else {
            &self.spell.name
        }
    }

    fn spell_facts(&self) -> SpellFacts {
        SpellFacts {
            also_schools: self.design.spell.also_schools.clone(),
            ..SpellFacts::of(&self.spell, self.level)
        }
    }

    /// The design with every fact of its spell written out.
    pub fn standalone(&self) -> Design {
        Design {
            spell: self.spell_facts(),
            success: self.success().cloned(),
            toll: Toll {
                leader_only: if self.leader_pays_alone {
                    Some(true)
                } else {
                    self.design.toll.leader_only
                },
                ..self.design.toll.clone()
            },
            ..self.design.clone()
        }
    }

    /// Writes out every fact of its spell, the blank ones too, so that no other catalogue can change it.
    pub fn pin_spell(&mut self) {
        let mut facts = self.spell_facts();
        let SpellFacts {
            school,
            subschool,
            range,
            duration,
            target,
            area,
            effect,
            save,
            descriptors,
            ..
        } = &mut facts;
        for fact in [
            school, subschool, range, duration, target, area, effect, save,
        ] {
            fact.get_or_insert_default();
        }
        descriptors.get_or_insert_default();
        self.design.success = self.success().cloned();
        self.design.spell = facts;
    }

    /// What it does to each target: its own, or else its spell's.
    pub fn success(&self) -> Option<&Consequence> {
        self.design.success.as_ref().or(self.spell.does())
    }

    /// Whether it is good for a kind of need: by its spell, by what it does, or by a tag.
    pub fn is_good_for(&self, kind: EffectKind) -> bool {
        let by_numbers = self.design.success.as_ref().is_some_and(|does| match kind {
            EffectKind::Healing => does.heal.is_some(),
            EffectKind::Raising => does.revives,
            EffectKind::Cure => does
                .removes
                .iter()
                .any(|own| matches!(own, Removal::Disease | Removal::OrdinaryDisease)),
            _ => false,
        });
        // A tag such as "healing" may only say where it belongs, so it counts where the spell says nothing.
        let by_tag = self.spell.kinds().is_empty() && name::listed(&self.design.tags, kind.word());
        self.spell.kinds().contains(&kind) || by_numbers || by_tag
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
        self.design
            .tags
            .iter()
            .map(|tag| name::fold(tag))
            .chain(self.spell.words())
            .collect()
    }
}

fn unknown_spell(facts: &SpellFacts, catalogue: &Catalogue) -> BadValue {
    if facts.name.is_empty() {
        return BadValue::at(
            "spell",
            "a spell needs a `name` from the catalogue, or else a `level`",
        );
    }
    let hint = name::hint(
        &facts.name,
        catalogue.all().iter().map(|spell| spell.name.as_str()),
    );
    BadValue::at(
        "spell.name",
        format!("the catalogue has no such spell, and no `level` is given.{hint}"),
    )
}
