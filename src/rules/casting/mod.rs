//! A casting is its list of events, dice results included, and its state is a fold over them.
//!
//! It stores its priced plan and every result, so a replay never prices or rolls.

mod event;
mod play;
mod progress;

use serde::{Deserialize, Serialize};

pub use event::{Check, Choice, Complication, Cost, Event, Origin, Outcome, Ruling, RulingKind};
pub use play::{Attempt, Play};
pub use progress::{Awaiting, Distraction, Progress, Share};

use super::Lore;
use super::circle::Lineup;
use super::design::Design;
use super::party::Party;
use super::price::{Price, Reach};
use super::ritual::Ritual;
use super::skill::Ability;
use super::standing::{self, Standing};
use super::time::Moment;

/// A named member, or the nameless leader.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caster {
    pub name: String,
    pub has_sheet: bool,
    pub casting_ability: Ability,
}

words! {
    Novelty { First = "first", Faked = "faked" }
}

/// The circle and its price, fixed when the casting began or the circle last changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub lineup: Lineup,
    /// The leader first.
    pub members: Vec<Caster>,
    pub crowd: i32,
    pub price: Price,
    pub reach: Reach,
    /// Why a success would bring a surprise.
    pub novelty: Option<Novelty>,
    pub complication_percent: i32,
}

impl Plan {
    pub fn draw(ritual: &Ritual, lineup: &Lineup, party: &Party, lore: Lore) -> Result<Self, String> {
        let circle = lineup.gather(ritual, party)?;
        circle.leader.ok_or("Choose a leader first.")?;
        let price = Price::of(ritual, &circle, lore);
        let first =
            circle.leader_sheet().is_some_and(|leader| !standing::lists(&leader.performed, ritual, lore));
        let novelty = match price.standing {
            _ if !ritual.system().lists_skills() => None,
            Standing::Faked => Some(Novelty::Faked),
            Standing::Learned if first => Some(Novelty::First),
            _ => None,
        };
        let members = circle.members().map(|member| Caster {
            name: member.name().to_owned(),
            has_sheet: member.sheet().is_some(),
            casting_ability: member.sheet().map(|sheet| sheet.casting_ability).unwrap_or_default(),
        });
        Ok(Self {
            lineup: Lineup { crowd: Some(circle.crowd), ..lineup.clone() },
            members: members.collect(),
            crowd: circle.crowd,
            reach: price.reach(ritual, lore.rules),
            price,
            novelty,
            complication_percent: lore.rules.solo.complication_percent,
        })
    }

    /// A member's name by their place; the crowd follows the named.
    pub fn name_of(&self, member: usize) -> String {
        match self.members.get(member) {
            Some(caster) => caster.name.clone(),
            None => format!("Crowd {}", member - self.members.len() + 1),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Casting {
    /// As it was when the casting began, with its spell's facts written out.
    pub design: Design,
    pub seed: u64,
    pub began: Moment,
    /// Checks fall due as the campaign's clock moves, and don't move it themselves.
    pub on_clock: bool,
    pub plan: Plan,
    /// The events of each thing that the user did. Undo drops the last.
    pub steps: Vec<Vec<Event>>,
}

impl Casting {
    pub fn begin(
        ritual: &Ritual,
        lineup: &Lineup,
        party: &Party,
        seed: u64,
        lore: Lore,
    ) -> Result<Self, String> {
        let plan = Plan::draw(ritual, lineup, party, lore)?;
        Ok(Self {
            design: ritual.standalone(),
            seed,
            began: party.clock,
            on_clock: false,
            plan,
            steps: Vec::new(),
        })
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.steps.iter().flatten()
    }

    pub fn level(&self) -> i32 {
        self.design.spell.level.unwrap_or(0)
    }

    /// The ritual as it was, whatever has become of the catalogue since.
    pub fn ritual(&self) -> Result<Ritual, String> {
        Ritual::resolve(self.design.clone(), &super::spell::Catalogue::default()).map_err(|flaw| flaw.cause)
    }

    pub fn progress(&self) -> Progress {
        let mut progress = Progress::start(self);
        self.events().for_each(|event| progress.apply(event));
        progress
    }

    /// Does one thing as one step, or nothing if it fails.
    pub fn play(
        &mut self,
        lore: Lore,
        act: impl FnOnce(&mut Play) -> Result<(), String>,
    ) -> Result<(), String> {
        let mut play = Play::resume(self, lore)?;
        act(&mut play)?;
        let step = play.into_events();
        if !step.is_empty() {
            self.steps.push(step);
        }
        Ok(())
    }
}
