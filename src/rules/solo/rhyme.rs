//! Needs that rhyme: callers come for what the ritualist is known to do, so a broad design can serve again.

use super::{demands, door};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::need::Need;
use crate::rules::party::standing::Standing;

/// The designs of their own that they have cast, and know just so well.
pub(super) fn known_for<'a>(
    leader: &Character,
    standing: Standing,
    context: RulesContext<'a>,
) -> Vec<&'a Ritual> {
    let own = leader
        .performed
        .iter()
        .filter(|name| context.rituals.starter(name).is_none());
    own.filter_map(|name| context.rituals.named(name))
        .filter(|ritual| leader.standing(ritual, context) == standing)
        .collect()
}

/// Whether it has the spell and the reach for a need. A limited target is not weighed, so that a narrow design is regretted.
pub(super) fn rhymes(need: &Need, ritual: &Ritual, context: RulesContext) -> bool {
    need.is_answered_by(ritual)
        && demands::demands(need, ritual, &ritual.list_price(context), context.rules)
            .iter()
            .all(|demand| demand.is_met)
}

/// Whether a design with no limited target would meet a need that has yet to come this season.
pub fn could_serve_again(ritual: &Ritual, party: &Party, context: RulesContext) -> bool {
    let limits = &ritual.design.limitations;
    let leaders = party.ritualists(&context.rules.harm);
    let (Some(leader), Some(season)) = (leaders.first(), party.season()) else {
        return false;
    };
    let unheard = context
        .table(|tables| &tables.needs)
        .iter()
        .filter(|entry| door::is_fit_for(entry, leader) && !party.story.has_told(&entry.text));
    let mut needs = unheard.map(|entry| door::need_of(entry, "", "", party.clock, context));
    !season.friends_came
        && limits.limited_target.is_empty()
        && !limits.helpless_target
        && needs.any(|need| rhymes(&need, ritual, context))
}
