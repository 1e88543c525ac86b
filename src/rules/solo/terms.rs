//! Puts a need's terms on a casting, in a form that the rest of the rules can follow with no word of needs.

use super::demands;
use crate::rules::core::identity::Identified;
use crate::rules::core::rule_note::Problem;
use crate::rules::core::time::Moment;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::house::numbers::SoloNumbers;
use crate::rules::party::Party;
use crate::rules::party::circle::{Circle, Commission, Lineup};
use crate::rules::party::need::Need;
use crate::rules::pricing::review::Case;
use crate::rules::systems::assessment::Assessment;

/// The need that a casting is for, and how hard it is held to it.
#[derive(Clone, Copy, Debug)]
pub struct NeedTerms<'a> {
    pub need: &'a Need,
    /// Its demands hold, and every discount must be paid for. Only a solo game is so strict.
    pub is_strict: bool,
}

/// The sky or the adversary is not ready.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("Its time does not come until day {0}. Study, rest or help others until then.")]
pub struct TooEarly(pub i64);

impl<'a> NeedTerms<'a> {
    pub fn of(need: &'a Need, party: &Party) -> Self {
        Self {
            need,
            is_strict: party.is_solo() && need.is_a_puzzle(),
        }
    }

    /// Where nothing is strict, the helpers whom the ritual requires come for nothing.
    pub fn commission(self, ritual: &Ritual, party: &Party, numbers: &SoloNumbers) -> Commission {
        let need = self.need;
        let (unpaid, level) = if self.is_strict {
            (0, ritual.level)
        } else {
            (ritual.design.casting.min_helpers, need.level)
        };
        Commission {
            id: need.id(),
            name: need.name.clone(),
            subjects: vec![need.name.clone(), need.target()],
            is_met: true,
            against: party
                .season_decided_by(need)
                .map_or(0, |season| season.resistance(party)),
            save: 0,
            most_toll: None,
            is_new_design: false,
            wage_gp: numbers.wage_gp * level.max(1).pow(2),
            unpaid,
        }
    }
}

/// A lineup, with the terms of any need that it is aimed at.
pub struct Engagement<'a> {
    pub lineup: Lineup,
    pub terms: Option<NeedTerms<'a>>,
}

impl<'a> Engagement<'a> {
    pub fn of(lineup: &Lineup, ritual: &Ritual, party: &'a Party, rules: &HouseRules) -> Self {
        let terms = party
            .need_aimed_at(ritual, lineup)
            .map(|need| NeedTerms::of(need, party));
        let commission = terms.map(|terms| terms.commission(ritual, party, &rules.solo));
        let mut lineup = Lineup {
            commission,
            ..lineup.clone()
        };
        // The story has said whom it can work on.
        lineup.targets_fit |= terms.is_some() && lineup.targets.len() == 1;
        // With no GM to overrule it, the sheet says how well the leader knows it.
        if party.season().is_some() || terms.is_some_and(|terms| terms.is_strict) {
            lineup.standing = None;
        }
        Self { lineup, terms }
    }

    /// The need that it is held to, with all its demands.
    pub fn strict_need(&self) -> Option<&'a Need> {
        self.terms
            .filter(|terms| terms.is_strict)
            .map(|terms| terms.need)
    }

    /// The lineup to begin with now.
    pub fn ready(
        mut self,
        ritual: &Ritual,
        party: &Party,
        context: RulesContext,
    ) -> Result<Lineup, TooEarly> {
        if let Some(need) = self.strict_need() {
            let begins = demands::soonest(need, ritual, party.clock, context.rules);
            if begins > party.clock {
                return Err(TooEarly(begins.day()));
            }
            let assessment = assess(
                Some(need),
                ritual,
                &self.lineup.gather_present(ritual, party),
                party.clock,
                context,
            );
            if let Some(job) = &mut self.lineup.commission {
                job.is_met = !assessment.rule_notes.has(Problem::NeedUnmet);
            }
        }
        Ok(self.lineup)
    }
}

/// The rules' own assessment, and whatever keeps it from meeting a need that it is held to.
pub fn assess(
    need: Option<&Need>,
    ritual: &Ritual,
    circle: &Circle,
    now: Moment,
    context: RulesContext,
) -> Assessment {
    let mut assessment = Assessment::at(ritual, circle, now, context);
    let case = Case {
        ritual,
        circle,
        price: &assessment.price,
        context,
    };
    for (topic, words) in need
        .map(|need| demands::shortfalls(need, &case, now))
        .unwrap_or_default()
    {
        assessment
            .rule_notes
            .problem(Problem::NeedUnmet, topic, words);
    }
    assessment
}
