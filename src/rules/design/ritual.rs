//! A design resolved against the catalogue.

use super::toll::Toll;
use super::{Design, PricedBy, SkillNeed, SpellFacts, System};
use crate::rules::consequence::save::Save;
use crate::rules::consequence::{Consequence, Hits, Removal};
use crate::rules::core::rule_note::BadValue;
use crate::rules::core::time::YEAR;
use crate::rules::core::words::Word;
use crate::rules::core::{name, skill};
use crate::rules::house::books::School;
use crate::rules::spell::Spell;
use crate::rules::spell::catalogue::Catalogue;
use crate::rules::spell::kind::EffectKind;
use crate::rules::spell::ladder::{self, Duration, Range};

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
    pub book: Option<Book>,
    /// No catalogue has its spell.
    pub is_own_effect: bool,
}

/// What a book's tables make of range, duration and targets, where they price a design.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Book {
    /// Steps are counted from the school's rungs, and not from the spell's.
    pub counts_from_school: bool,
    /// What lasts a year or more takes an hour a check.
    pub is_slow_for_a_year: bool,
}

/// What a system says of a design where the design itself is silent.
pub struct Usual {
    pub level: Option<i32>,
    pub leader_pays_alone: bool,
    pub hits: Hits,
    pub book: Option<Book>,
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
            book: usual.book,
            is_own_effect: listed.is_none(),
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

    /// What lands before any modifier. A lasting spell with no numbers leaves a condition of its own name.
    pub fn lands(&self) -> Option<Consequence> {
        let (own, rung) = (
            self.success(),
            self.design.effects.duration.or(self.spell.duration_rung()),
        );
        let lasts = rung.is_some() && !self.spell.is_instantaneous();
        let mut does = match own {
            Some(own) if !own.is_only_words() || *own == Consequence::default() || !lasts => {
                own.clone()
            }
            None if !lasts => return None,
            _ => Consequence {
                condition: self.spell_name().into(),
                save: Save::of_stat_line(&self.spell.save),
                ..own.cloned().unwrap_or_default()
            },
        };
        does.nature.extend(self.spell.nature());
        Some(does)
    }

    /// The rungs that it has before any step. A book goes by the school where the spell has none.
    pub fn own_rungs(&self) -> (Option<Range>, Option<Duration>) {
        let (range, duration) = self.book.map(|_| self.schools_rungs()).unzip();
        (
            self.spell.range_rung().or(range),
            self.spell.duration_rung().or(duration),
        )
    }

    /// The rungs that its steps are priced from.
    pub fn counted_from(&self) -> (Option<Range>, Option<Duration>) {
        match self.book {
            Some(book) if book.counts_from_school => Some(self.schools_rungs()).unzip(),
            _ => self.own_rungs(),
        }
    }

    fn schools_rungs(&self) -> (Range, Duration) {
        let school = School::named(&self.spell.school);
        let is_a_teleportation = name::listed(&self.spell.words(), "teleportation");
        (
            school.range,
            if is_a_teleportation {
                Duration::Instantaneous
            } else {
                school.duration
            },
        )
    }

    /// Whether a book gives it several targets for nothing.
    pub fn starts_with_several(&self) -> bool {
        let is_by_tables = self.book.is_some() && self.design.priced_by == PricedBy::Tables;
        is_by_tables && self.is_own_effect && School::named(&self.spell.school).has_several_targets
    }

    /// Whether it lasts so long that its book has each check take an hour.
    pub fn must_be_slow(&self) -> bool {
        let has_the_rule = self.book.is_some_and(|book| book.is_slow_for_a_year)
            && self.design.priced_by == PricedBy::Tables;
        has_the_rule
            && match self
                .design
                .effects
                .duration
                .filter(|to| Some(*to) != self.spell.duration_rung())
            {
                Some(rung) => rung == Duration::Permanent,
                None => {
                    self.spell.duration_rung() == Some(Duration::Permanent)
                        || ladder::stated_seconds(&self.spell.duration, Some(2 * self.level))
                            >= Some(YEAR)
                }
            }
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
