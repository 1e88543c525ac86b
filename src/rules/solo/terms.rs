//! Puts a need's terms on a casting, in a form that the rest of the rules can follow with no word of needs.

use super::{answer, blood, demands, offer};
use crate::rules::core::identity::Identified;
use crate::rules::core::rule_note::{Problem, Topic, Warning};
use crate::rules::core::time::Moment;
use crate::rules::core::words::count;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::commission::Commission;
use crate::rules::party::lineup::Lineup;
use crate::rules::party::need::Need;
use crate::rules::party::season::{Answer, Season};
use crate::rules::party::{Party, standing};
use crate::rules::pricing::review::Case;

use crate::rules::systems::assessment::Assessment;

/// The need that a casting is for, and how hard it is held to it.
#[derive(Clone, Copy, Debug)]
pub struct NeedTerms<'a> {
    pub need: &'a Need,
    /// Its demands hold, and every discount must be paid for. Only a solo game is so strict.
    pub is_strict: bool,
}

/// The sky, the adversary or the ritualist is not ready.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum TooEarly {
    #[error("Its time does not come until day {0}. Study, rest or help others until then.")]
    Day(i64),
    #[error("The adversary acts first. Press Enter on their line of the Solo screen.")]
    Night,
    #[error("Today's work is done. End the day on the Solo screen.")]
    Tomorrow,
    #[error("A casting is under way, and must be finished first.")]
    UnderWay,
}

impl<'a> NeedTerms<'a> {
    pub fn of(need: &'a Need, party: &Party) -> Self {
        Self {
            need,
            is_strict: party.is_solo() && need.is_a_puzzle(),
        }
    }

    /// Where nothing is strict, the helpers whom the ritual requires come for nothing.
    pub fn commission(self, ritual: &Ritual, party: &Party, context: RulesContext) -> Commission {
        let (need, season) = (self.need, party.season_decided_by(self.need));
        let (unpaid, level) = if self.is_strict {
            // People charge a known ritualist more, even for a small spell.
            let known_for = party
                .ritualists(&context.rules.harm)
                .first()
                .map_or(0, |own| answer::suited_level(own));
            // A neighbor takes the place of each ally who was sent, or an empty purse would lose the night.
            let neighbors = season.map_or(0, |season| season.spent(Answer::Ally));
            (
                neighbors as i32,
                ritual.level.max(known_for.min(offer::VILLAGE_LEVEL)),
            )
        } else {
            (ritual.design.casting.min_helpers, need.level)
        };
        Commission {
            id: need.id(),
            name: need.name.clone(),
            subjects: vec![need.name.clone(), need.target()],
            is_met: true,
            is_sure: self.is_strict && season.and_then(Season::save).is_none(),
            against: season.map_or(0, |season| season.resistance(party)),
            bargained: party.bargained_dc(need),
            least_face: season.map(Season::least_face),
            save: season.and_then(Season::save),
            allies: season
                .iter()
                .flat_map(|_| party.allies())
                .map(Character::id)
                .collect(),
            most_toll: season.map(Season::most_toll),
            draws_blood: season.is_none() && party.season().is_some(),
            is_new_design: party
                .season()
                .is_some_and(|season| season.has_made(ritual, context)),
            wage_gp: context.rules.solo.wage_gp * level.max(1).pow(2),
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
    pub fn of(lineup: &Lineup, ritual: &Ritual, party: &'a Party, context: RulesContext) -> Self {
        let terms = party
            .need_aimed_at(ritual, lineup)
            .map(|need| NeedTerms::of(need, party));
        let commission = terms.map(|terms| terms.commission(ritual, party, context));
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
        if self.terms.is_some() && party.has_worked_today() {
            return Err(TooEarly::Tomorrow);
        }
        if let Some(need) = self.strict_need() {
            let begins = demands::soonest(need, ritual, party.clock, context.rules);
            let is_staged = party
                .season_decided_by(need)
                .is_none_or(|season| season.next_act().is_none());
            match begins.day() - party.clock.day() {
                0 if !is_staged => return Err(TooEarly::Night),
                _ if begins > party.clock => return Err(TooEarly::Day(begins.day())),
                _ => {}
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
    let mut shortfalls = need
        .map(|need| demands::shortfalls(need, &case, now))
        .unwrap_or_default();
    if need.is_some() && !assessment.rule_notes.problems.is_empty() {
        shortfalls.push((Topic::Leader, "There is no GM here to allow that.".into()));
    }
    let mut rows = ritual.design.toll.parts().map(|part| part.0.row.topic);
    let row = rows
        .find(|topic| *topic != Topic::Weariness)
        .unwrap_or(Topic::Damage);
    let points = ritual
        .design
        .toll
        .points(&ritual.prices(context.rules).toll);
    if let Some(most) = circle
        .commission
        .as_ref()
        .and_then(|job| job.most_toll)
        .filter(|most| points > *most)
    {
        let words = format!(
            "Toll beyond {most} points lowers nothing on the last night. This one is {points}."
        );
        assessment.rule_notes.warn(Warning::IdleToll, row, words);
    }
    if let troubles @ 1.. = blood::troubles_for(
        circle.commission.as_ref(),
        &ritual.design.toll,
        context.rules,
    ) {
        let words = format!(
            "The adversary feeds on blood, so this toll brings {}.",
            count(troubles as i64, "trouble")
        );
        assessment.rule_notes.warn(Warning::Blood, row, words);
    }
    for (topic, words) in shortfalls {
        assessment
            .rule_notes
            .problem(Problem::NeedUnmet, topic, words);
    }
    assessment
}

impl Season {
    /// Whether a ritual was designed or changed in this season, and is no starter nor one that was known before.
    fn has_made(&self, ritual: &Ritual, context: RulesContext) -> bool {
        let was_known = self
            .known
            .as_ref()
            .is_none_or(|known| standing::lists(known, ritual, context));
        let old = [
            context.rituals.starter(ritual.name()),
            was_known
                .then(|| context.rituals.named(ritual.name()))
                .flatten(),
        ];
        let is_like = |old: &Ritual| {
            old.skill_names().eq(ritual.skill_names())
                && old.spell == ritual.spell
                && (old.design.printed_dc, old.system())
                    == (ritual.design.printed_dc, ritual.system())
                && (!old.is_printed() || old.design.casting.skills == ritual.design.casting.skills)
        };
        !old.into_iter().flatten().any(is_like)
    }
}
