//! Suggested ways to cast a ritual, in words.

use crate::report::gold;
use crate::report::play::changes;
use crate::rules::advice::suggestions::Suggestions;
use crate::rules::advice::way::{Unaffordable, Way};
use crate::rules::core::words::{count, join, listing, only_if};
use crate::rules::design::Design;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::party::target::Target;

/// "Three ways for Aldric to cast it on Pip today".
pub fn title(
    suggestions: &Suggestions,
    ritual: &Ritual,
    party: &Party,
    context: RulesContext,
) -> String {
    let Some(first) = suggestions.ways.first() else {
        return String::new();
    };
    let leader = first
        .lineup
        .gather_present(ritual, party)
        .leader_sheet()
        .map_or("the leader", |leader| &leader.name);
    let name = |target: &'_ Target| match target {
        Target::Neediest => party
            .neediest(ritual, &context.rules.harm)
            .map(|sheet| sheet.name.clone())
            .unwrap_or_default(),
        _ => match target.words(party).strip_prefix("The ") {
            Some(rest) => format!("the {rest}"),
            None => target.words(party).to_owned(),
        },
    };
    let targets = join(first.lineup.targets.iter().map(name));
    let ways = ["One way", "Two ways", "Three ways"][suggestions.ways.len().clamp(1, 3) - 1];
    format!(
        "{ways} for {leader} to {} it{} today",
        ritual.system().terms().cast,
        only_if(!targets.is_empty(), format!(" on {targets}"))
    )
}

/// Who helps, and what each pays.
pub fn circle_and_toll(way: &Way, ritual: &Ritual, party: &Party) -> String {
    let helpers: Vec<&str> = way
        .lineup
        .helpers
        .iter()
        .filter_map(|id| party.get(id))
        .map(|helper| helper.name.as_str())
        .collect();
    let crowd = way.lineup.crowd.unwrap_or(0);
    let who = match helpers.len() {
        _ if crowd > 0 => format!(
            "{} help.",
            join(
                helpers
                    .iter()
                    .copied()
                    .chain([format!("{crowd} hired people").as_str()])
            )
        ),
        0 => "Nobody helps.".to_owned(),
        1 => format!("{} helps.", helpers[0]),
        _ => format!("{} help.", join(&helpers)),
    };
    let helpers_pay = (!helpers.is_empty() || crowd > 0) && !ritual.leader_pays_alone;
    listing(
        [who, changes::who_pays_what(&way.design.toll, helpers_pay)],
        " ",
    )
}

/// Says which of the design's own prices the ways go without, and why.
pub fn unaffordable(price: Unaffordable, design: &Design) -> String {
    match price {
        Unaffordable::Materials { purse } => format!(
            "The materials cost {}, and the purse has {}. These ways go without them.",
            gold(design.casting.materials_gp),
            gold(purse)
        ),
        Unaffordable::Helpers { available } => format!(
            "It calls for {}, and the party can spare {available}. These ways make do with that.",
            count(design.casting.min_helpers, "helper")
        ),
        Unaffordable::Focus { purse } => format!(
            "The focus costs {}, and the purse has {}. These ways go without it.",
            gold(design.casting.focus_gp),
            gold(purse)
        ),
        Unaffordable::Toll => {
            "Its own toll could drop the leader. These ways have a lighter one.".into()
        }
    }
}
