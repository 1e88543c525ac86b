//! What a job is worth, so that no way asks for more.

use super::suits;
use crate::rules::consequence::Removal;
use crate::rules::core::time::{DAY, HOUR, Moment};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::spell::kind::EffectKind;
use crate::rules::spell::ladder::Duration;

/// The most people that can be fetched for a day.
const VILLAGE: i32 = 12;

/// How long a job can wait, and what a way may add to it.
#[derive(Clone)]
pub struct Worth {
    /// What its target could be limited to, and still do the job.
    pub only_on: Option<String>,
    /// The helpers who could make its target helpless, if any could.
    pub hands_to_hold: Option<i32>,
    pub skills: Vec<String>,
    /// When any study is done, and how long it can wait from then.
    pub begins: Moment,
    pub seconds: i64,
    pub gp: i32,
    /// The points beyond exhaustion.
    pub toll: i32,
    pub crowd: i32,
    /// There are days to spare for mastering it, which the leader has not.
    pub can_master: bool,
    /// There is a reward for keeping it broad, so it is not narrowed if it is to be mastered.
    pub pays_if_broad: bool,
    /// A life or a livelihood hangs on it, so good odds are still worth bettering.
    pub is_grave: bool,
}

impl Worth {
    /// Nobody wants a small ritual at a great price, a message next month, or a cure that hurts more than it heals.
    pub fn of(ritual: &Ritual, party: &Party, context: RulesContext) -> Self {
        use EffectKind::{Antidote, Cure, Healing, Hiding, Message, Provision, Raising, Smiting};
        let is_any = |kinds: &[EffectKind]| kinds.iter().any(|kind| ritual.is_good_for(*kind));
        let is_grave = is_any(&[Raising]) || ritual.success().is_some_and(|does| does.revives);
        let mends = is_any(&[Healing, Provision])
            || ritual.success().is_some_and(|does| {
                does.heal.is_some()
                    || does.restores.is_some()
                    || does.removes.contains(&Removal::AbilityDamage)
            });
        let is_pressing = mends
            || is_any(&[Cure, Antidote, Message, Hiding, Smiting])
            || ritual.spell.duration_rung() == Some(Duration::Rounds)
            || ritual.system().profile().timed_in_rounds;
        // A sheet may not say when they died, but it was no later than now.
        let levels = ritual.list_price(context).levels(ritual.level);
        let keeps_for = ritual
            .success()
            .and_then(|does| does.at(levels).dead_at_most?.fixed_seconds());
        let (seconds, toll) = match (is_grave, mends) {
            (true, _) => (keeps_for.unwrap_or(i64::MAX).min(30 * DAY), ritual.level),
            (_, true) => (DAY, 0),
            _ if is_any(&[Antidote]) => (HOUR, 0),
            _ => (
                if is_pressing { DAY } else { 30 * DAY },
                1 + ritual.level / 2,
            ),
        };
        // Twice the price of a scroll, or for a life, ten times.
        let gp = if is_grave { 500 } else { 100 } * ritual.level * ritual.level;
        Self {
            only_on: None,
            hands_to_hold: None,
            begins: party.clock,
            skills: suits::suitable_skills(ritual, context),
            seconds,
            gp: gp.min(party.gp.unwrap_or(0) / 2),
            toll,
            // Nobody can be fetched while a poison works.
            crowd: if seconds > HOUR { VILLAGE } else { 0 },
            can_master: false,
            pays_if_broad: false,
            is_grave,
        }
    }
}
