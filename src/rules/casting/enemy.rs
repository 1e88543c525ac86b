//! An enemy's ritual: a casting on the clock that the party races to stop.

use super::{Awaiting, CastError, Casting, Exposure, Move};
use crate::rules::core::identity::Identified;
use crate::rules::core::roll::Throw;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill::CONCENTRATION;
use crate::rules::core::time::Moment;
use crate::rules::design::Design;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::party::character::{Character, Saves};
use crate::rules::party::lineup::{Lead, Lineup};
use crate::rules::party::standing::Standing;
use crate::rules::pricing::Price;

/// Spoiled materials or a spoiled focus raise the DC by at least this, the SRD's figure for poor tools.
const LEAST_FOR_SPOILING: i32 = 2;
/// A new leader is given the bonus that brings this chance of success.
const USUAL_CHANCE: f64 = 0.8;

words! {
/// What the party can spoil.
Prop { Materials = "materials", Focus = "focus" } }

impl Prop {
    /// Whether the ritual uses one.
    pub fn is_used_in(self, design: &Design) -> bool {
        let needs = &design.casting;
        match self {
            Self::Materials => needs.materials_gp > 0 || !needs.materials.is_empty(),
            Self::Focus => needs.focus_gp > 0 || !needs.focus.is_empty(),
        }
    }

    /// How much higher the DC is without it: the discount that it gave is lost.
    pub(super) fn dc_without(self, ritual: &Ritual, context: RulesContext) -> i32 {
        let topic = match self {
            Self::Materials => Topic::Materials,
            Self::Focus => Topic::Focus,
        };
        let price = Enemy::price(ritual, 0, context);
        let discount = price.ledger().on(topic).map_or(0, |line| -line.amount);
        discount.max(LEAST_FOR_SPOILING)
    }
}

/// What the GM says of an enemy and their ritual.
#[derive(Clone, Debug, PartialEq)]
pub struct Enemy {
    /// Such as "the Ashen Choir".
    pub name: String,
    /// A character of this name leads. If there is none, an NPC is made with the bonus and hit points here.
    pub leader: String,
    pub bonus: i32,
    pub hp: i32,
    pub followers: i32,
    /// When it will end, if no check is missed.
    pub ends: Moment,
}

impl Enemy {
    /// An enemy who begins now, and is likely to succeed if left alone.
    pub fn usual(ritual: &Ritual, now: Moment, context: RulesContext) -> Self {
        let needs = &ritual.design.casting;
        let followers = needs
            .min_helpers
            .max(12)
            .min(needs.max_helpers.unwrap_or(i32::MAX));
        let price = Self::price(ritual, followers, context);
        Self {
            name: "the cult".into(),
            leader: "The high priest".into(),
            bonus: price
                .checks()
                .map_or(2 * ritual.level, |checks| checks.bonus_for(USUAL_CHANCE)),
            hp: 10 * ritual.level.max(1),
            followers,
            ends: now.plus(price.seconds_at_best()),
        }
    }

    fn price(ritual: &Ritual, followers: i32, context: RulesContext) -> Price {
        let lineup = Lineup {
            crowd: Some(followers),
            standing: Some(Standing::Mastered),
            ..Lineup::led_by(Lead::Nameless(0))
        };
        Price::of(
            ritual,
            &lineup.gather_present(ritual, &Party::default()),
            context,
        )
    }

    /// How long it takes if no check is missed.
    pub fn seconds(&self, ritual: &Ritual, context: RulesContext) -> i64 {
        Self::price(ritual, self.followers, context).seconds_at_best()
    }

    /// A sheet for the leader, unless the party's file has one already.
    pub fn new_leader(
        &self,
        ritual: &Ritual,
        party: &Party,
        context: RulesContext,
    ) -> Option<Character> {
        if party.named(&self.leader).is_some() {
            return None;
        }
        let level = (2 * ritual.level).max(1);
        let mut leader = Character {
            name: self.leader.clone(),
            npc: true,
            level,
            // Those of a cleric, with a priest's Wisdom.
            saves: Saves {
                fort: Some(3 + level / 2),
                reflex: Some(level / 3),
                will: Some(5 + level / 2),
            },
            hp: Some(self.hp),
            mastered: vec![ritual.name().to_owned()],
            ..Character::default()
        };
        leader.write_id(party.unused_id(&leader));
        leader.skills.insert(CONCENTRATION.to_owned(), self.bonus);
        for task in Self::price(ritual, self.followers, context)
            .checks()
            .iter()
            .flat_map(|checks| &checks.tasks)
        {
            leader
                .skills
                .insert(task.skill_of(0).to_owned(), self.bonus);
        }
        Some(leader)
    }

    /// Sets it going. The checks that fell before now count as passed, since the GM says that it has got this far.
    pub fn begin(
        &self,
        ritual: &Ritual,
        party: &Party,
        seed: u64,
        context: RulesContext,
    ) -> Result<Casting, CastError> {
        if self.ends <= party.clock {
            return Err(CastError::EndsInThePast);
        }
        let mut party = party.clone();
        party
            .characters
            .extend(self.new_leader(ritual, &party, context));
        let leader = party.named(&self.leader).ok_or(CastError::NoLeader)?;
        let lineup = Lineup {
            crowd: Some(self.followers),
            standing: Some(Standing::Mastered),
            ..Lineup::led_by(Lead::Named(leader.id()))
        };
        let mut casting = Casting::begin(ritual, &lineup, &party, seed, context)?;
        casting.enemy = Some(self.name.clone());
        casting.exposure = Exposure::Hidden;
        casting.on_clock = true;
        casting.began = self.ends.plus(-casting.plan.price.seconds_at_best());
        casting.plan.complication_percent = 0;
        casting.plan.threads.clear();
        let is_behind = |play: &super::Play| {
            play.now.awaiting() == Awaiting::Check
                && play.now.due().is_some_and(|due| due <= party.clock)
        };
        casting.play(context, |play| {
            while is_behind(play) {
                play.roll(None, Throw::Ruled { passed: true })?;
            }
            Ok(())
        })?;
        Ok(casting)
    }
}

impl Casting {
    /// Where it would stand after a move, which is not made.
    pub fn after(
        &self,
        chosen: Move,
        now: Moment,
        party: &Party,
        context: RulesContext,
    ) -> Result<super::Progress, CastError> {
        let mut casting = self.clone();
        casting.make(chosen, now, party, context)?;
        Ok(casting.progress())
    }

    /// The backlash that a failure would bring. The dice are keyed by purpose, so drawing it early changes nothing.
    pub fn foreseen_backlash(&self, context: RulesContext) -> Option<super::Ruling> {
        let mut play = super::Play::resume(self, context).ok()?;
        play.now.plan.price.checks()?;
        play.draw(super::RulingKind::Backlash);
        play.now.backlash
    }
}
