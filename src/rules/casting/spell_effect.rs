//! What lands, and on whom, when a casting ends.

use super::{Caster, Casting, Plan, Ruling, Victim};
use crate::rules::consequence::Consequence;
use crate::rules::consequence::line::Recipient;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::spell::ladder::Duration;

/// What a casting's design says that a success does.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SpellEffect {
    name: String,
    spell: String,
    level: i32,
    does: Option<Consequence>,
    /// What it is said to do, where it is cast on nobody.
    untargeted: Option<Consequence>,
    rung: Option<Duration>,
    times: i32,
    /// How people stood when it ended.
    pub stood: Vec<Recipient>,
}

impl SpellEffect {
    pub fn of(casting: &Casting) -> Self {
        let design = &casting.design;
        let has_numbers = design
            .success
            .as_ref()
            .is_some_and(|own| !own.is_only_words());
        Self {
            name: design.name.clone(),
            spell: design.spell.name.clone(),
            level: casting.level(),
            does: casting.does.clone(),
            untargeted: if has_numbers {
                &casting.does
            } else {
                &design.success
            }
            .clone(),
            rung: design.effects.duration.or(design
                .spell
                .duration
                .as_deref()
                .and_then(Duration::of)),
            times: design.effects.extra_duration + 1,
            stood: Vec::new(),
        }
    }

    pub fn bring_up_to_date(&self, rolls: &mut ConsequenceRolls) {
        for who in &mut rolls.people {
            if let Some(now) = self.stood.iter().find(|now| now.sheet == who.sheet) {
                who.clone_from(now);
            }
        }
    }

    fn rolls(&self, does: &Consequence, plan: &Plan) -> ConsequenceRolls {
        ConsequenceRolls {
            consequence: does.at(plan.price.levels(self.level)),
            source: self.name.clone(),
            caster_level: plan.price.caster_level,
            save_dc: plan.price.dc_to_resist(self.level),
            ..ConsequenceRolls::default()
        }
    }

    /// `seconds` is how long the casting took.
    pub fn success(&self, plan: &Plan, seconds: i64) -> Option<ConsequenceRolls> {
        let others = plan.nameless_targets();
        let has_targets = !plan.targets.is_empty() || !others.is_empty();
        let does = if has_targets {
            &self.does
        } else {
            &self.untargeted
        }
        .as_ref()?;
        let by_rung = || {
            Some(self.rung?.seconds(plan.price.levels(self.level).caster?)? * i64::from(self.times))
        };
        let mut people = plan.targets.clone();
        for dead in people
            .iter_mut()
            .filter_map(|who| who.vitals.as_mut()?.seconds_dead.as_mut())
        {
            *dead = dead.saturating_add(seconds);
        }
        Some(ConsequenceRolls {
            spell: self.spell.clone(),
            usual_seconds: plan.reach.seconds.or_else(by_rung),
            people,
            others,
            ..self.rolls(does, plan)
        })
    }

    pub fn backlash(&self, ruling: &Ruling, plan: &Plan) -> Option<ConsequenceRolls> {
        let mut rolls = self.rolls(
            ruling.does.as_ref().filter(|does| !does.is_only_words())?,
            plan,
        );
        // The ruling has the words.
        rolls.consequence.text.clear();
        rolls.spell = ruling.spell.clone().unwrap_or_default();
        for victim in &ruling.caught {
            let member = plan
                .members
                .iter()
                .find(|member| matches!(victim, Victim::Member(name) if *name == member.name));
            match member {
                Some(Caster {
                    name,
                    sheet,
                    saves,
                    vitals,
                    ..
                }) => rolls.people.push(Recipient {
                    name: name.clone(),
                    sheet: sheet.clone(),
                    is_dead: false,
                    saves: *saves,
                    vitals: vitals.clone(),
                    liftable: Vec::new(),
                }),
                None if let Some(target) = plan
                    .targets
                    .iter()
                    .find(|who| *victim == Victim::Member(who.name.clone())) =>
                {
                    rolls.people.push(target.clone())
                }
                None => rolls.others.push(victim.to_string()),
            }
        }
        self.bring_up_to_date(&mut rolls);
        Some(rolls)
    }
}
