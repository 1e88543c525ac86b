//! What a broad design is good for. Callers come for what the ritualist is known to do, and the town is glad of a copy.

use super::demands;
use crate::rules::core::name;
use crate::rules::design::Design;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::commission::Commission;
use crate::rules::party::need::Need;
use crate::rules::party::season::Season;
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

/// Whether the town would keep a design that has done this job, which cancels a trouble. It keeps one for each spell.
pub(super) fn is_for_the_town(design: &Design, job: &Commission, party: &Party) -> bool {
    let is_wanted = |season: &Season| !name::listed(&season.shared, &design.spell.name);
    job.draws_blood
        && job.is_new_design
        && design.is_broad()
        && party.season().is_some_and(is_wanted)
}
