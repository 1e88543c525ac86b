//! Who should lead what, and what more help would bring.

use super::Lore;
use super::character::Character;
use super::circle::{Lead, Lineup};
use super::finding::Findings;
use super::numbers::{CastingPrices, MAX_SMALL, TollPrices};
use super::party::Party;
use super::price::Price;
use super::review::Assessment;
use super::ritual::Ritual;
use super::standing::Standing;
use super::study::Goal;
use super::system::System;

/// How a character would fare leading a ritual, with only the helpers that it requires.
pub struct Prospect {
    pub standing: Standing,
    /// The DC, or a channeled ritual's energy.
    pub total: i32,
    pub success: f64,
    pub findings: Findings,
}

impl Prospect {
    pub fn of(leader: &Character, ritual: &Ritual, party: &Party, lore: Lore) -> Self {
        let circle = Lineup::led_by(Lead::Named(leader.name.clone())).gather_present(ritual, party);
        let Assessment { price, odds, findings, .. } = Assessment::of(ritual, &circle, lore);
        let success = odds.map_or(0.0, |odds| odds.success);
        Self { standing: price.standing, total: price.ledger().total(), success, findings }
    }

    /// Lowest for the best: what breaks no rule, then what is known, then the odds.
    pub fn rank_at(&self, success: f64) -> (usize, bool, i64, Standing) {
        let odds = (success * 1e9) as i64;
        (self.findings.problems.len(), self.standing == Standing::Faked, -odds, self.standing)
    }
}

/// The odds with the rest of the party helping: as many as the ritual allows, the most skilled first.
pub fn odds_with_party(leader: &Character, ritual: &Ritual, party: &Party, lore: Lore) -> Option<f64> {
    let (numbers, skills) = (&lore.rules.harm, ritual.skills());
    let can_help = |c: &&Character| c.name != leader.name && !c.npc && c.health(numbers).can_take_part();
    let mut helpers: Vec<&Character> = party.characters.iter().filter(can_help).collect();
    let gain = |helper: &Character| -> i32 {
        let over = |skill: &str| helper.bonus(skill, numbers).value - leader.bonus(skill, numbers).value;
        skills.iter().map(|need| over(&need.name).max(0) * need.successes).sum()
    };
    helpers.sort_by_cached_key(|helper| -gain(helper));
    helpers.truncate(ritual.design.casting.max_helpers.map_or(usize::MAX, |most| most as usize));
    let helpers = helpers.into_iter().map(|helper| helper.name.clone()).collect();
    let circle =
        Lineup { helpers, ..Lineup::led_by(Lead::Named(leader.name.clone())) }.gather_present(ritual, party);
    let price = Price::of(ritual, &circle, lore);
    price.checks().and(price.odds()).map(|odds| odds.success)
}

/// NPCs are not offered unasked.
pub fn best_leader<'a>(ritual: &Ritual, party: &'a Party, lore: Lore) -> Option<&'a Character> {
    let players = party.characters.iter().filter(|character| !character.npc);
    let cannot_weave =
        |leader: &Character| ritual.system() == System::Weaving && leader.thaumaturge.is_none();
    players.min_by_key(|leader| {
        let alone = Prospect::of(leader, ritual, party, lore);
        (cannot_weave(leader), alone.rank_at(alone.success))
    })
}

/// The study that would take a character's standing further.
pub fn next_goal(student: &Character, ritual: &Ritual, lore: Lore) -> Goal {
    let parent = &ritual.design.variant_of;
    let changes = !parent.is_empty() && student.has_mastered(parent, lore);
    if ritual.system().lists_skills() && (changes || student.knows(ritual, lore)) {
        Goal::Master
    } else {
        Goal::Learn
    }
}

impl TollPrices {
    /// The nearest numbers of damage dice, below and above, that leave no die uncounted.
    pub fn dice_that_count_beside(&self, dice: i32) -> [i32; 2] {
        let each = self.dice_per_point;
        [(dice - 1).max(0) / each * each, ((dice / each + 1) * each).min(MAX_SMALL)]
    }
}

impl CastingPrices {
    /// No crowd, and each size that lowers the DC further beside the named helpers.
    pub fn crowds_that_count(&self, named: i32, most: Option<i32>) -> Vec<i32> {
        let allowed = self.helper_thresholds().filter(|n| most.is_none_or(|most| *n <= most));
        allowed.map(|n| n - named).chain([0]).filter(|n| *n >= 0).collect()
    }

    /// How many more helpers it takes to lower the DC again.
    pub fn helpers_to_next_step(&self, present: i32) -> Option<i32> {
        self.helper_thresholds().find(|needed| *needed > present).map(|needed| needed - present)
    }
}
