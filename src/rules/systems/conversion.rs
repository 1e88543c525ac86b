//! Moves a ritual to another system. It keeps every fact that has a place there, and says what has none.

use super::profile::Part;
use crate::rules::consequence::Hits;
use crate::rules::core::name;
use crate::rules::core::rule_note::BadValue;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::Toll;
use crate::rules::design::{
    Adjustment, CastingNeeds, Design, PricedBy, SkillNeed, SpellFacts, System,
};
use crate::rules::pricing::Price;
use crate::rules::pricing::checks::Checks;
use crate::rules::spell::catalogue::Catalogue;

/// The furthest that an adjustment is tried, either way.
const MOST_ADJUSTMENT: i32 = 60;

/// A ritual in another system.
pub struct Conversion {
    pub ritual: Ritual,
    /// "the skills", "the toll": what came along unchanged.
    pub kept: Vec<&'static str>,
    /// A sentence for each thing that did not.
    pub lost: Vec<String>,
}

impl Ritual {
    pub fn convert(&self, system: System, spells: &Catalogue) -> Result<Conversion, BadValue> {
        let ritual = Self::resolve(
            if system == self.system() {
                self.design.clone()
            } else {
                self.as_of(system)
            },
            spells,
        )?;
        let (mut kept, mut lost) = (Vec::new(), Vec::new());
        for fact in facts(self, &ritual)
            .into_iter()
            .filter(|fact| fact.was_there)
        {
            if fact.is_kept {
                kept.extend(fact.name)
            } else {
                lost.push(fact.loss.to_owned())
            }
        }
        Ok(Conversion { ritual, kept, lost })
    }

    fn as_of(&self, system: System) -> Design {
        let (old, mut design) = (&self.design, self.design.clone());
        design.system = system;
        design.spell.level = Some(self.level);
        for part in self
            .system()
            .profile()
            .parts
            .iter()
            .filter(|part| !system.has(**part))
        {
            design.clear(*part);
        }
        let is_a_books = system.has(Part::PricedBy);
        if is_a_books {
            design.priced_by = PricedBy::Tables;
        }
        if !system.has(Part::PrintedDc) {
            design.printed_dc = None;
        }

        if is_a_books || system.has(Part::Skills) {
            design.casting.skills = carried_skills(&old.casting.skills, is_a_books);
            design.casting.hour_per_check =
                old.casting.is_slow() && design.casting.minutes.is_none();
            if self.has_printed_skills() {
                design.share_out(self.level);
            }
        }

        // Each system has its own idea of who pays and whom a failure hits, so what this one meant is written out.
        if system.has(Part::Toll) && !self.system().has(Part::Toll) {
            design.toll = Design::new(SpellFacts::default(), system).toll;
        } else if is_a_books {
            design.toll.leader_only =
                (!self.leader_pays_alone && design.toll.helpers.is_none()).then_some(false);
        } else if design.printed_dc.is_none() {
            design.toll.leader_only = None;
        }
        if system.has(Part::BacklashOnHelpers) {
            design.backlash.hits_helpers = self.hits == Hits::Circle;
        }
        if system.has(Part::BacklashAim) && self.system().has(Part::Backlash) {
            design.backlash.hits =
                Some(self.hits).filter(|hits| *hits != system.rules().usual(&design).hits);
        }
        design
    }
}

/// The same skills without their printed DCs. Our own systems have no choice of skills, and name each once.
fn carried_skills(old: &[SkillNeed], is_a_books: bool) -> Vec<SkillNeed> {
    let mut skills: Vec<SkillNeed> = Vec::new();
    for need in old {
        match skills
            .iter_mut()
            .find(|own| !is_a_books && name::same_skill(&own.name, &need.name))
        {
            Some(own) => own.successes += need.successes,
            None => skills.push(SkillNeed {
                dc: None,
                or: if is_a_books {
                    need.or.clone()
                } else {
                    Vec::new()
                },
                ..need.clone()
            }),
        }
    }
    skills
}

/// One thing that a ritual may have.
struct Fact {
    name: Option<&'static str>,
    was_there: bool,
    is_kept: bool,
    loss: &'static str,
}

impl Fact {
    /// It was there if it differs from a blank design's.
    fn of<T: PartialEq + Default>(
        name: &'static str,
        [old, new]: [T; 2],
        loss: &'static str,
    ) -> Self {
        Self {
            name: Some(name).filter(|name| !name.is_empty()),
            was_there: old != T::default(),
            is_kept: old == new,
            loss,
        }
    }
}

fn facts(old: &Ritual, new: &Ritual) -> Vec<Fact> {
    let (rituals, designs) = ([old, new], [&old.design, &new.design]);
    let (needs, tolls) = (
        designs.map(|design| &design.casting),
        designs.map(|design| &design.toll),
    );
    let has_toll = new.system().has(Part::Toll);
    let has_skills = new.system().has(Part::Skills) || new.system().has(Part::PrintedSkills);
    let skills = |needs: &CastingNeeds| {
        let mut names: Vec<String> = needs.skills.iter().map(|need| need.name.clone()).collect();
        names.sort();
        names.dedup();
        names
    };
    let checks = |needs: &CastingNeeds| {
        if has_skills {
            needs.skills.iter().map(|need| need.successes).sum()
        } else {
            0
        }
    };
    let is_told_apart = old.design.toll.words() != "none" && has_toll;
    vec![
        Fact::of(
            "the effects",
            designs.map(|design| design.effects.clone()),
            "The changes to the spell's range, duration, area and targets are dropped.",
        ),
        Fact::of(
            "the limitations",
            designs.map(|design| design.limitations.clone()),
            "The limitations are dropped.",
        ),
        Fact::of(
            "the skills",
            needs.map(skills),
            if has_skills {
                "Some of the skills are dropped, since its level gives it fewer checks."
            } else {
                "The skills are dropped."
            },
        ),
        Fact::of(
            "",
            needs.map(checks),
            "The number of checks now follows from the level.",
        ),
        Fact::of(
            "",
            needs.map(|needs| needs.skills.iter().any(|need| !need.or.is_empty())),
            "Where there was a choice of skills, only the first is left.",
        ),
        Fact::of(
            "",
            rituals.map(|ritual| ritual.is_printed() && ritual.skill_without_a_dc().is_none()),
            "The printed DC is dropped, and the new system's prices take its place.",
        ),
        Fact::of(
            "the first skill",
            needs.map(|needs| needs.understanding.clone()),
            "The weaving's own first skill is dropped.",
        ),
        Fact::of(
            "the skills to learn it with",
            needs.map(|needs| needs.learn_with.clone()),
            "The extra skills to learn it with are dropped.",
        ),
        Fact::of(
            "the further schools",
            designs.map(|design| design.spell.also_schools.clone()),
            "The further schools are dropped.",
        ),
        Fact::of(
            "the casting time",
            needs.map(|needs| needs.minutes),
            "The printed casting time is dropped.",
        ),
        Fact::of(
            "the save DC",
            needs.map(|needs| needs.save_dc),
            "The printed save DC is dropped.",
        ),
        Fact::of(
            "the order of the checks",
            needs.map(|needs| needs.in_order),
            "The checks no longer have a fixed order.",
        ),
        Fact::of(
            "the hour for each check",
            needs.map(|needs| needs.hour_per_check),
            "The hour for each check is dropped.",
        ),
        Fact::of(
            "the materials",
            needs.map(|needs| (needs.materials.clone(), needs.materials_gp)),
            "The materials are dropped.",
        ),
        Fact::of(
            "the focus",
            needs.map(|needs| (needs.focus.clone(), needs.focus_gp)),
            "The focus is dropped.",
        ),
        Fact::of(
            "the number of helpers",
            needs.map(|needs| (needs.min_helpers, needs.max_helpers)),
            "The limits on the number of helpers are dropped.",
        ),
        Fact::of(
            "the toll",
            tolls.map(|toll| Toll {
                leader_only: None,
                helpers: None,
                ..toll.clone()
            }),
            if has_toll {
                "Part of the toll is dropped: it can't have a curse, permanent negative levels, or dice other than d6s of damage."
            } else {
                "The toll is dropped."
            },
        ),
        Fact::of(
            "the helpers' own toll",
            tolls.map(|toll| toll.helpers.clone()),
            "The helpers' own toll is dropped.",
        ),
        Fact::of(
            "",
            rituals.map(|ritual| is_told_apart && ritual.leader_pays_alone),
            "The leader no longer pays the toll alone.",
        ),
        Fact::of(
            "the outcomes of failure",
            designs.map(|design| design.backlash.outcomes.clone()),
            "The outcomes of failure are dropped.",
        ),
        Fact::of(
            "",
            rituals.map(|ritual| ritual.hits == Hits::Roller && new.system().has(Part::Backlash)),
            "A failure now falls on the leader, and not on whoever misses last.",
        ),
        Fact::of(
            "the GM's adjustments",
            designs.map(|design| design.adjustments.clone()),
            "The GM's adjustments are dropped.",
        ),
    ]
}

/// The adjustment that brings a converted ritual's odds nearest to the old ones, if it needs one and can have one.
/// With no leader, it is for one who had even odds.
pub fn adjustment_to_keep_odds(
    before: &Price,
    after: &Price,
    system: System,
) -> Option<Adjustment> {
    let (before, after) = (before.checks()?, after.checks()?);
    if before.lacks_a_dc() || !system.has(Part::Adjustments) {
        return None;
    }
    let bonus = before.bonus_for(0.5);
    let chance = |checks: &Checks, by: i32| {
        checks
            .odds_at(checks.dc() + by)
            .unwrap_or_else(|| checks.odds_with(bonus - by))
            .success
    };
    let wanted = chance(before, 0);
    let miss = |by: &i32| (((chance(after, *by) - wanted).abs() * 1e6) as i64, by.abs());
    let dc = (-MOST_ADJUSTMENT..=MOST_ADJUSTMENT).min_by_key(miss)?;
    (dc != 0).then(|| Adjustment {
        label: "To keep the odds that it had".into(),
        dc,
    })
}
