//! Makes up the parts of a found ritual, from the tables.

use super::fit::{self, Finder};
use crate::rules::advice::suits;
use crate::rules::casting::drawing::{self, Traits, kindred, suggestions, usable, worded};
use crate::rules::consequence::Weariness;
use crate::rules::core::dice::{Roller, TollDice};
use crate::rules::core::name;
use crate::rules::core::words::{Word, listing};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::TollAbilityDamage;
use crate::rules::design::{Design, SkillNeed, SpellFacts, Timing};
use crate::rules::house::calendar::Occasion;
use crate::rules::house::tables::{TableEntry, Tables};
use crate::rules::solo::found_request::{FoundRequest, NotFound};
use crate::rules::spell::ladder::{Duration, Range};
use crate::rules::systems::profile::{Invention, Part};

pub fn invent(
    request: &FoundRequest,
    finder: Option<Finder>,
    roller: &mut Roller,
    context: RulesContext,
) -> Result<Design, NotFound> {
    let mut design = if request.system.has(Part::Spell) {
        spell(request, finder, roller, context)?
    } else {
        feat(request, roller, context)?
    };
    let ritual = Ritual::resolve(design.clone(), context.spells)?;
    let mut inventor = Inventor {
        traits: Traits::of(&ritual),
        ritual: &ritual,
        roller,
        context,
    };
    for invention in request.system.profile().inventions {
        match invention {
            Invention::Tradition => inventor.tradition(&mut design),
            Invention::Trappings => inventor.trappings(&mut design),
            Invention::Pace => inventor.pace(&mut design),
            Invention::Effects => inventor.effects(&mut design),
            Invention::Channeling => inventor.channeling(&mut design),
            Invention::MildToll => inventor.toll(&mut design, MILD_TOLLS),
            Invention::AnyToll if ritual.level < 5 => inventor.toll(&mut design, MILD_TOLLS),
            Invention::AnyToll => inventor.toll(&mut design, ALL_TOLLS),
            Invention::Backlash => inventor.backlash(&mut design),
        }
    }
    design.description = listing(
        [&design.description, &inventor.text(|t| &t.found_signs)],
        " ",
    );
    fit::spare_the_helpers(&mut design, &context.rules.harm);
    if let Some(finder) = finder {
        let limited_target = inventor.text(|t| &t.found_targets);
        finder.ease(&mut design, &limited_target, roller);
    }
    Ok(design)
}

/// The sides of the die that picks a kind of toll. The last two are the grave kinds.
const MILD_TOLLS: i32 = 8;

const ALL_TOLLS: i32 = 10;

fn spell(
    request: &FoundRequest,
    finder: Option<Finder>,
    roller: &mut Roller,
    context: RulesContext,
) -> Result<Design, NotFound> {
    let mut spells: Vec<_> = context.spells.all().iter().collect();
    spells.retain(|spell| {
        request
            .level
            .is_none_or(|level| spell.usual_level() == level)
    });
    spells.retain(|spell| {
        request
            .school
            .as_ref()
            .is_none_or(|school| name::same(&spell.plain_school(), school))
    });

    let is_slow = !request.system.profile().timed_in_rounds;
    let (sensible, others): (Vec<_>, Vec<_>) = spells
        .into_iter()
        .partition(|spell| !is_slow || fit::is_worth_a_ritual(spell));
    for mut spells in [sensible, others] {
        while let Some(spell) = roller.take(&mut spells) {
            let design = Design::new(SpellFacts::of(spell, spell.usual_level()), request.system);
            if let Ok(ritual) = Ritual::resolve(design, context.spells)
                && request.system.rules().can_be_found(&ritual)
                && finder.is_none_or(|finder| finder.may_lead(&ritual))
            {
                return Ok(ritual.design);
            }
        }
    }
    Err(NotFound::Spell(request.system))
}

fn feat(
    request: &FoundRequest,
    roller: &mut Roller,
    context: RulesContext,
) -> Result<Design, NotFound> {
    let level = request.level.unwrap_or_else(|| roller.die(7));
    let traits = Traits(vec![
        drawing::size(level).into(),
        request.system.word().into(),
    ]);
    let feat = drawing::draw(&traits.fitting(context.table(|t| &t.found_works)), roller)
        .ok_or(NotFound::Feat)?;
    let mut design = Design::new(
        SpellFacts {
            name: feat.text.clone(),
            level: Some(level),
            ..SpellFacts::default()
        },
        request.system,
    );
    if !feat.name.is_empty() {
        design.name.clone_from(&feat.name);
    }
    design.description.clone_from(&feat.description);
    design.casting.materials.clone_from(&feat.materials);
    feat.skills
        .iter()
        .for_each(|skill| add_skill(&mut design, skill));
    Ok(design)
}

fn add_skill(design: &mut Design, skill: &str) {
    let skills = &mut design.casting.skills;
    if !skill.is_empty()
        && skills.len() < 3
        && !skills
            .iter()
            .any(|need| name::same_skill(&need.name, skill))
    {
        skills.push(SkillNeed::new(skill, 1));
    }
}

/// Makes up the parts of one found ritual.
struct Inventor<'a> {
    ritual: &'a Ritual,
    traits: Traits,
    roller: &'a mut Roller,
    context: RulesContext<'a>,
}

impl<'a> Inventor<'a> {
    fn text(&mut self, table: fn(&Tables) -> &Vec<TableEntry>) -> String {
        let entries = self
            .traits
            .fitting_best(self.context.table(table), self.ritual.system());
        let entry = drawing::draw(&entries, self.roller);
        entry
            .map(|entry| worded(entry, self.ritual, ["the leader", "a helper", ""]))
            .unwrap_or_default()
    }

    fn maybe(&mut self, percent: i32, table: fn(&Tables) -> &Vec<TableEntry>) -> String {
        if self.roller.percent(percent) {
            self.text(table)
        } else {
            String::new()
        }
    }

    fn tradition(&mut self, design: &mut Design) {
        let name = format!(
            "{} {}",
            self.text(|t| &t.found_openings),
            self.text(|t| &t.found_endings)
        );
        if !name.trim().is_empty() {
            name.trim().clone_into(&mut design.name);
        }
        design.tags = vec!["found".into()];
        design.description = self.text(|t| &t.found_descriptions);
        design.gm_notes = self.text(|t| &t.found_origins);
        design.culture = self.text(|t| &t.found_cultures);
        design.casting.materials = self.text(|t| &t.found_materials);
    }

    fn channeling(&mut self, design: &mut Design) {
        let spell = &self.ritual.spell;
        let lasts = spell
            .duration_rung()
            .is_some_and(|rung| rung < Duration::Permanent);
        let mut times = |applies: bool| if applies { self.roller.die(3) - 1 } else { 0 };
        design.effects.extra_duration = times(lasts);
        design.effects.extra_area = times(spell.has_area());
        design.effects.extra_targets = times(name::listed(&self.traits.0, "creature"));
        design.effects.aura_reduction = times(true) / 2;
        // Channelers keep to custom and to cheap, local things, and the culture decides which.
        let cultured = Ritual {
            design: design.clone(),
            ..self.ritual.clone()
        };
        for (text, table, closest) in [
            (
                &mut design.description,
                self.context.table(|t| &t.customary_forms),
                2,
            ),
            (
                &mut design.casting.materials,
                self.context.table(|t| &t.customary_materials),
                3,
            ),
        ] {
            let mut customs = suggestions(table, &cultured);
            customs.truncate(closest);
            if let Some(custom) = self.roller.pick(&customs) {
                text.clone_from(custom);
            }
        }
    }

    fn trappings(&mut self, design: &mut Design) {
        let level = self.ritual.level;
        let mut suitable = suits::suitable_skills(self.ritual, self.context);
        for _ in 0..self.roller.die(2) + 1 {
            let drawn = self.text(|t| &t.found_skills);
            // A group's own table of skills stands. Ours gives way to those that suit.
            let suits = !self.context.rules.tables.found_skills.is_empty()
                || name::listed(&suitable, &drawn);
            add_skill(
                design,
                &if suits {
                    drawn
                } else {
                    self.roller.take(&mut suitable).unwrap_or(drawn)
                },
            );
        }
        design.limitations.place = self.maybe(
            if fit::can_be_done_anywhere(&self.ritual.spell) {
                70
            } else {
                0
            },
            |t| &t.found_places,
        );
        design.limitations.limited_target = self.maybe(30, |t| &t.found_targets);
        if self.roller.percent(6 * level) {
            let rarest = self.roller.percent(3 * level);
            let occasions = Occasion::ALL.split_at(2);
            let occasion = self
                .roller
                .pick(if rarest { occasions.1 } else { occasions.0 });
            design.limitations.timing = if rarest {
                Timing::VeryRare
            } else {
                Timing::Rare
            };
            design.limitations.when = occasion.map(ToString::to_string).unwrap_or_default();
        }
        // A tier's discount is worth rounding up for.
        let gp = level.max(1).pow(2) * 5 * self.roller.die(5);
        let mut tiers = self
            .context
            .rules
            .casting
            .materials
            .iter()
            .map(|tier| tier.gp);
        design.casting.materials_gp = tiers
            .find(|tier| (gp..=gp + gp / 3).contains(tier))
            .unwrap_or(gp);
        design.casting.focus = self.maybe(40, |t| &t.found_foci);
    }

    fn pace(&mut self, design: &mut Design) {
        let level = self.ritual.level;
        design.share_out(level);
        design.casting.hour_per_check = self.roller.percent(25);
        design.casting.min_helpers = if self.roller.percent(8 * level) {
            self.roller.die(level.clamp(1, 6))
        } else {
            0
        };
    }

    fn effects(&mut self, design: &mut Design) {
        let spell = &self.ritual.spell;
        if let Some(own) = spell.range_rung()
            && self.roller.percent(30)
        {
            design.effects.range = self
                .roller
                .pick(Range::ALL)
                .copied()
                .filter(|to| (*to as i32 - own as i32).abs() == 1);
        }
        if let Some(own) = spell
            .duration_rung()
            .filter(|own| *own < Duration::Days && self.roller.percent(35))
        {
            design.effects.duration = Duration::ALL.get(own as usize + 1).copied();
        }
        design.effects.area = i32::from(!spell.area.is_empty() && self.roller.percent(30));
    }

    fn toll(&mut self, design: &mut Design, kinds: i32) {
        let (level, prices) = (self.ritual.level, &self.context.rules.toll);
        // A small spell is not worth a wound, and a cure must not cost what it gives back.
        let only_tires = level <= 1
            || self
                .ritual
                .success()
                .is_some_and(|does| does.heal.is_some() || does.restores.is_some());
        let wanted = (level / 3 + self.roller.die(2))
            .min(if only_tires {
                prices.exhausted.min(level.max(1))
            } else {
                i32::MAX
            })
            .max(prices.least_points);
        let kinds = if only_tires && wanted <= prices.exhausted {
            3
        } else {
            kinds
        };
        design.toll.weariness = None;
        // Bounded, since house rules can make a kind of toll worthless.
        for _ in 0..200 {
            if design.toll.points(prices) >= wanted {
                break;
            }
            let toll = &mut design.toll;
            match self.roller.die(kinds) {
                1..=3 if toll.weariness.is_none() => toll.weariness = Some(Weariness::Fatigued),
                1..=3 => toll.weariness = Some(Weariness::Exhausted),
                4..=6 if level >= 2 => {
                    toll.damage =
                        TollDice::d6((toll.damage.d6s() + prices.dice_per_point).min(1000))
                }
                9 => toll.negative_levels += 1,
                10 => toll.disease = self.text(|t| &t.found_diseases),
                _ => {
                    toll.ability_damage =
                        TollAbilityDamage::Points(toll.ability_damage.points() + 1)
                }
            }
        }
    }

    fn backlash(&mut self, design: &mut Design) {
        let table = self.context.table(design.system.profile().tables.failures);
        let kindred = kindred(self.ritual, self.context);
        let mut entries = usable(table, &self.traits, &kindred);
        let strays = |entry: &TableEntry| entry.text.contains("{other}");
        for _ in 0..4 {
            let Some(entry) = drawing::draw(&entries, self.roller) else {
                break;
            };
            // One stray spell is enough for a list of four.
            entries.retain(|other| other.text != entry.text && !(strays(entry) && strays(other)));
            let other = self.roller.pick(&kindred).copied();
            design
                .backlash
                .outcomes
                .push(drawing::as_outcome(entry, self.ritual, other));
        }
    }
}
