//! What lands, and on whom, when a casting ends.

use super::{Caster, Plan, Ruling, Victim};
use crate::rules::consequence::Consequence;
use crate::rules::consequence::line::Recipient;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::consequence::save::Save;
use crate::rules::design::Design;
use crate::rules::spell::ladder::Duration;

/// What a casting's design says that a success does.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SpellEffect {
    name: String,
    spell: String,
    level: i32,
    does: Option<Consequence>,
    /// For a spell with no numbers, the condition of its own name.
    lingers: Option<Consequence>,
    rung: Option<Duration>,
}

impl SpellEffect {
    pub fn of(design: &Design, save: Option<Save>) -> Self {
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
            spell: design.spell.name.clone(),
            level: design.spell.level.unwrap_or(0),
            does: design.success.clone(),
            lingers: lasts.then(|| Consequence {
                condition: spell.clone(),
                save,
                ..Consequence::default()
            }),
            rung,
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
        let does = match (&self.does, &self.lingers) {
            (Some(does), _) if !does.is_only_words() => does.clone(),
            (own, Some(lingers)) if has_targets => Consequence {
                text: own.as_ref().map(|own| own.text.clone()).unwrap_or_default(),
                ..lingers.clone()
            },
            (own, _) => own.clone()?,
        };
        let by_rung = || self.rung?.seconds(plan.price.levels(self.level).caster?);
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
                None => rolls.others.push(victim.to_string()),
            }
        }
        Some(rolls)
    }
}
