//! Who should lead what, and what more help would bring.

use std::cmp::Reverse;

use crate::rules::core::identity::Identified;
use crate::rules::core::rule_note::{Problem, RuleNotes};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::lineup::{Lead, Lineup};
use crate::rules::party::standing::Standing;
use crate::rules::pricing::Price;
use crate::rules::study::{Lesson, next_goal};
use crate::rules::systems::assessment::Assessment;

/// How a character would fare leading a ritual, with only the helpers that it requires.
pub struct LeaderOdds {
    pub standing: Standing,
    /// The DC, or a channeled ritual's energy.
    pub total: i32,
    pub success: f64,
    /// The sum of their bonus less the DC over all the checks, which tells hopeless leaders apart.
    margin: i32,
    pub rule_notes: RuleNotes,
}

impl LeaderOdds {
    pub fn of(leader: &Character, ritual: &Ritual, party: &Party, context: RulesContext) -> Self {
        let circle = Lineup::led_by(Lead::Named(leader.id())).gather_present(ritual, party);
        let Assessment {
            price,
            odds,
            rule_notes,
            ..
        } = Assessment::of(ritual, &circle, context);
        let success = odds.map_or(0.0, |odds| odds.success);
        Self {
            margin: price.checks().map_or(0, |checks| {
                checks
                    .tasks
                    .iter()
                    .map(|task| task.successes * (task.bonus().unwrap_or(0) - checks.dc()))
                    .sum()
            }),
            standing: price.standing,
            total: price.ledger().total(),
            success,
            rule_notes,
        }
    }

    /// Lowest for the best: what breaks no rule, then what is known, then the odds.
    pub fn rank_at(&self, success: f64) -> (usize, bool, i64, Standing) {
        let odds = (success * 1e9) as i64;
        (
            self.rule_notes.problems.len(),
            self.standing == Standing::Faked,
            -odds,
            self.standing,
        )
    }
}

/// The players' characters who could help: those who would roll best first, and then the sturdiest.
pub fn possible_helpers<'a>(
    leader: Option<&Character>,
    ritual: &Ritual,
    party: &'a Party,
    context: RulesContext,
) -> Vec<&'a Character> {
    let (numbers, skills) = (&context.rules.harm, ritual.skills());
    let can_help = |own: &&Character| {
        leader.is_none_or(|leader| leader.name != own.name)
            && !own.npc
            && own.can_take_part(numbers)
            && ritual
                .system()
                .rules()
                .bar_to_helping(ritual, own, context.rules)
                .is_none()
    };
    let mut helpers: Vec<&Character> = party.characters.iter().filter(can_help).collect();
    let gain = |helper: &Character| -> i32 {
        let over = |skill: &str| {
            helper.bonus(skill, numbers).value
                - leader.map_or(0, |leader| leader.bonus(skill, numbers).value)
        };
        skills
            .iter()
            .map(|need| over(&need.name).max(0) * need.successes)
            .sum()
    };
    helpers.sort_by_cached_key(|helper| Reverse((gain(helper), helper.present_hp(numbers))));
    helpers
}

/// The odds with the rest of the party helping: as many as the ritual allows, the most skilled first.
pub fn odds_with_party(
    leader: &Character,
    ritual: &Ritual,
    party: &Party,
    context: RulesContext,
) -> Option<f64> {
    let mut helpers = possible_helpers(Some(leader), ritual, party, context);
    helpers.truncate(
        ritual
            .design
            .casting
            .max_helpers
            .map_or(usize::MAX, |most| most as usize),
    );
    let helpers = helpers.into_iter().map(|helper| helper.id()).collect();
    let circle = Lineup {
        helpers,
        ..Lineup::led_by(Lead::Named(leader.id()))
    }
    .gather_present(ritual, party);
    let price = Price::of(ritual, &circle, context);
    price.checks().and(price.odds()).map(|odds| odds.success)
}

/// NPCs are not offered unasked.
pub fn best_leader<'a>(
    ritual: &Ritual,
    party: &'a Party,
    context: RulesContext,
) -> Option<&'a Character> {
    let players = party
        .characters
        .iter()
        .filter(|character| !character.npc && !character.owes_favour);

    players.min_by_key(|leader| {
        let alone = LeaderOdds::of(leader, ritual, party, context);
        (
            alone.rule_notes.has(Problem::Unfit),
            !ritual.system().rules().suits_leader(leader),
            alone.rule_notes.problems.len(),
            -(alone.success * 1e9) as i64,
            -alone.margin,
            alone.standing,
        )
    })
}

/// The best odds of any player's character who may lead it, alone but for the helpers that it requires.
pub fn best_odds(ritual: &Ritual, party: &Party, context: RulesContext) -> Option<f64> {
    let mut priced = Vec::new();
    for leader in party.ritualists(&context.rules.harm) {
        let circle = Lineup::led_by(Lead::Named(leader.id())).gather_present(ritual, party);
        priced.extend(
            Price::of(ritual, &circle, context)
                .odds()
                .map(|odds| (odds.success, circle)),
        );
    }
    // Pricing is quick, and looking for broken rules is not.
    priced.sort_by(|a, b| b.0.total_cmp(&a.0));
    let is_allowed = |circle: &Circle| {
        Assessment::of(ritual, circle, context)
            .rule_notes
            .problems
            .is_empty()
    };
    priced
        .iter()
        .find(|own| is_allowed(&own.1))
        .map(|own| own.0)
}

/// Whoever has the least in the way of studying it, and then the best bonus. NPCs come last.
pub fn ablest_student<'a>(
    ritual: &Ritual,
    party: &'a Party,
    context: RulesContext,
) -> Option<&'a Character> {
    party.characters.iter().min_by_key(|student| {
        let lesson = Lesson::plan(
            next_goal(student, ritual, context),
            student,
            ritual,
            context,
        );
        (student.npc, lesson.rule_notes.problems.len(), -lesson.bonus)
    })
}
