//! What lands, and on whom, when a casting ends.

use super::{Caster, Plan, Ruling, Victim};
use crate::rules::consequence::Consequence;
use crate::rules::consequence::rolls::{ConsequenceRolls, Recipient};
use crate::rules::design::Design;
use crate::rules::spell::ladder::Duration;

/// What a casting's design says that a success does.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SpellEffect {
    name: String,
    level: i32,
    does: Option<Consequence>,
    /// For a spell with no numbers, the condition of its own name.
    lingers: Option<Consequence>,
    rung: Option<Duration>,
}

impl SpellEffect {
    pub fn of(design: &Design) -> Self {
        let own = design.spell.duration.as_deref().and_then(Duration::of);
        let rung = design.effects.duration.or(own);
        let spell = if design.spell.name.is_empty() {
            &design.name
        } else {
            &design.spell.name
        };
        let lasts = rung.is_some_and(|rung| rung != Duration::Instantaneous);
        Self {
            name: design.name.clone(),
            level: design.spell.level.unwrap_or(0),
            does: design.success.clone(),
            lingers: lasts.then(|| Consequence {
                condition: spell.clone(),
                ..Consequence::default()
            }),
            rung,
        }
    }

    fn rolls(&self, does: &Consequence, plan: &Plan) -> ConsequenceRolls {
        ConsequenceRolls {
            consequence: does.at(plan.price.levels(self.level)),
            source: self.name.clone(),
            save_dc: plan.price.dc_to_resist(self.level),
            ..ConsequenceRolls::default()
        }
    }

    pub fn success(&self, plan: &Plan) -> Option<ConsequenceRolls> {
        let others = plan.nameless_targets();
        let has_targets = !plan.targets.is_empty() || !others.is_empty();
        let does = match (&self.does, &self.lingers) {
            (Some(does), _) if !does.is_only_words() => does.clone(),
            (own, Some(lingers)) if has_targets => Consequence {
                text: own.as_ref().map(|own| own.text.clone()).unwrap_or_default(),
                ..lingers.clone()
            },
            (own, _) => own.clone()?,
        };
        let by_rung = || self.rung?.seconds(plan.price.levels(self.level).caster?);
        Some(ConsequenceRolls {
            usual_seconds: plan.reach.seconds.or_else(by_rung),
            people: plan.targets.clone(),
            others,
            ..self.rolls(&does, plan)
        })
    }

    pub fn backlash(&self, ruling: &Ruling, plan: &Plan) -> Option<ConsequenceRolls> {
        let mut rolls = self.rolls(
            ruling.does.as_ref().filter(|does| !does.is_only_words())?,
            plan,
        );
        // The ruling has the words.
        rolls.consequence.text.clear();
        for victim in &ruling.caught {
            let member = plan
                .members
                .iter()
                .find(|member| matches!(victim, Victim::Member(name) if *name == member.name));
            match member {
                Some(Caster {
                    name, sheet, saves, ..
                }) => rolls.people.push(Recipient {
                    name: name.clone(),
                    sheet: sheet.clone(),
                    is_dead: false,
                    saves: *saves,
                }),
                None => rolls.others.push(victim.to_string()),
            }
        }
        Some(rolls)
    }
}
