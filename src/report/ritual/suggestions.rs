//! Suggested ways to cast a ritual, in words.

use crate::report::gold;
use crate::report::play::changes;
use crate::rules::advice::balance::Balance;
use crate::rules::advice::suggestions::Suggestions;
use crate::rules::advice::way::{Unaffordable, Way, WayLabel};

use crate::rules::core::words::{capital, count, in_passing, join, listing, only_if, sentence};
use crate::rules::design::Design;
use crate::rules::design::Timing;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::party::target::Target;
use crate::rules::pricing::Price;

use crate::rules::spell::ladder::Range;
use crate::rules::systems::profile::Part;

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
        _ => in_passing(target.words(party)),
    };
    let targets = join(first.lineup.targets.iter().map(name));
    let ways = if suggestions.ways.len() == 1 {
        "The way"
    } else {
        "Ways"
    };
    format!(
        "{ways} for {leader} to {} {}{}",
        ritual.system().terms().cast,
        if ritual.name().len() + leader.len() + targets.len() < 50 {
            ritual.name()
        } else {
            "it"
        },
        only_if(!targets.is_empty(), format!(" on {targets}"))
    )
}

/// What it asks, in a few words.
pub fn name(way: &Way) -> &'static str {
    match way.label {
        WayLabel::Today => "With what we know",
        WayLabel::Remade => "Make it our own",
        WayLabel::Narrow => "For this job alone",
        WayLabel::Study => "Master it first",
        WayLabel::Village => "Fetch the village",
        WayLabel::Moon if way.design.limitations.timing == Timing::Rare => "Wait for the moon",
        WayLabel::Moon => "Wait for the season",
        WayLabel::Haste => "In a hurry",
        WayLabel::Gold => "Spare no expense",
        WayLabel::Blood if way.design.system.has(Part::Spell) => "Pay in blood",
        WayLabel::Blood => "Take the knocks",
        WayLabel::Everything => "Give it everything",
    }
}

/// Who rolls what, who helps, and what each pays. What `first` has said already is left out.
pub fn story(
    way: &Way,
    first: &Way,
    ritual: &Ritual,
    party: &Party,
    context: RulesContext,
) -> String {
    let parts = |way: &Way| {
        let own =
            Ritual::resolve(way.design.clone(), context.spells).unwrap_or_else(|_| ritual.clone());
        let circle = way.lineup.gather_present(&own, party);
        let (price, rollers) = (
            Price::of(&own, &circle, context),
            Vec::from_iter(circle.rollers()),
        );
        let mut tasks = price
            .checks()
            .map(|checks| checks.tasks.clone())
            .unwrap_or_default();
        tasks.sort_by_key(|task| task.roller);
        let rolls = tasks.chunk_by(|a, b| a.roller == b.roller).map(|tasks| {
            let who = rollers
                .get(tasks[0].roller)
                .filter(|own| own.sheet().is_some())
                .map_or("the leader", |own| own.name());
            format!(
                "{who} rolls {}",
                join(tasks.iter().map(|task| task.skill_of(task.roller)))
            )
        });
        let crowd = (circle.crowd > 0).then(|| {
            format!(
                "{} {}",
                circle.crowd,
                if circle.wages() > 0 {
                    if circle.crowd == 1 {
                        "hired hand"
                    } else {
                        "hired people"
                    }
                } else {
                    "more"
                }
            )
        });
        let others = party
            .ritualists(&context.rules.harm)
            .len()
            .saturating_sub(1);
        let helpers = match (circle.helper_count(), circle.helpers.len()) {
            (0, _) => "Nobody helps.".into(),
            (all, named @ 3..) if all as usize == named && named == others => {
                "The rest of the party helps.".into()
            }
            (all, named @ 3..) if named == others && circle.wages() == 0 => format!(
                "It takes {all} helpers, so {} must be fetched.",
                circle.crowd
            ),
            (all, 0) if circle.wages() == 0 => format!("It takes {}.", count(all, "helper")),
            (all, _) => format!(
                "{} {}.",
                join(
                    circle
                        .helpers
                        .iter()
                        .map(|own| own.name.clone())
                        .chain(crowd)
                ),
                if all == 1 { "helps" } else { "help" }
            ),
        };
        let time = way.design.limitations.when.trim_start_matches("the ");
        let when = match way.wait {
            _ if time.is_empty() => String::new(),
            1.. => format!(
                "It waits for the {time}, on day {}.",
                party.clock.plus(way.wait).day()
            ),
            _ => only_if(
                way.design.limitations.timing != ritual.design.limitations.timing,
                format!("It needs the {time}, and won't have to wait for it."),
            ),
        };
        let toll = changes::who_pays_what(
            &way.design.toll,
            circle.helper_count() > 0 && !ritual.leader_pays_alone,
        );
        let (casting, usual) = (&way.design.casting, &ritual.design.casting);

        [
            listing(rolls.map(|rolls| sentence(&capital(&rolls))), " "),
            helpers,
            only_if(
                circle
                    .commission
                    .as_ref()
                    .is_some_and(|job| job.draws_blood)
                    && circle.helpers.iter().any(|own| own.owes_favour),
                "That uses up a favour, which could be kept for the last night.",
            ),
            toll,
            changes::con_for_exhaustion(&own, &circle, &price, &context.rules.harm),
            only_if(
                way.label == WayLabel::Haste,
                "The checks are made at the usual pace.",
            ),
            when,
            only_if(
                casting.materials_gp > usual.materials_gp,
                format!("Its materials are worth {}.", gold(casting.materials_gp)),
            ),
            only_if(
                casting.focus_gp > usual.focus_gp,
                format!(
                    "It needs a focus worth {}, which is kept.",
                    gold(casting.focus_gp)
                ),
            ),
            only_if(
                own.level != ritual.level,
                format!("It is cast at level {}.", own.level),
            ),
            only_if(
                way.design.effects.range != ritual.design.effects.range
                    && way.design.effects.range == Some(Range::Touch),
                "It works only by touch.",
            ),
            only_if(
                way.design.limitations.limited_target != ritual.design.limitations.limited_target
                    && !way.design.limitations.limited_target.is_empty(),
                format!(
                    "It works only on {}.",
                    way.design.limitations.limited_target
                ),
            ),
            only_if(
                way.design.limitations.limited_target.is_empty()
                    && !way.pays_as_broad
                    && !first.design.limitations.limited_target.is_empty(),
                "It works on anyone.",
            ),
            only_if(
                way.design.limitations.helpless_target
                    && !ritual.design.limitations.helpless_target,
                "Its target must first be made helpless.",
            ),
            only_if(
                way.needs_mastering && way.lineup.commission.is_none(),
                "It takes a day to master.",
            ),
            only_if(
                way.lineup.standing != first.lineup.standing,
                format!(
                    "It must be mastered{}, which takes a day for each try.",
                    only_if(
                        circle
                            .leader_sheet()
                            .is_some_and(|own| !own.has_a_free_slot(context)),
                        " in place of another"
                    )
                ),
            ),
            only_if(
                way.pays_as_broad,
                "With no limited target it can serve again, and a copy for the town will cancel a trouble.",
            ),
        ]
    };
    let said = parts(first);
    listing(
        parts(way)
            .into_iter()
            .filter(|part| way == first || !said.contains(part)),
        " ",
    )
}

/// "A level 6 party has even odds. A caster gets this spell at level 9."
pub fn balance(ritual: &Ritual, context: RulesContext) -> String {
    let balance = Balance::of(ritual, context);
    let odds = match balance.even_odds_level {
        Some(level) => format!("A level {level} party has even odds."),
        None if ritual
            .list_price(context)
            .checks()
            .is_some_and(|checks| !checks.lacks_a_dc()) =>
        {
            "Even a level 20 party has less than even odds.".into()
        }
        None => return String::new(),
    };
    let lists = context.spells.named(&ritual.spell.name).map(|spell| {
        listing(
            spell
                .levels
                .iter()
                .filter(|own| *own.1 == ritual.level)
                .map(|own| own.0),
            " ",
        )
    });
    let class = [("Clr", "cleric"), ("Wiz", "wizard"), ("Drd", "druid")]
        .into_iter()
        .find(|own| lists.as_ref().is_some_and(|lists| lists.contains(own.0)));
    let spell = balance.spell_known_at.map(|level| {
        format!(
            "A {} gets this spell at level {level}.",
            class.map_or("caster", |own| own.1)
        )
    });
    listing([odds, spell.unwrap_or_default()], " ")
}

/// Says what the ritual calls for that the party lacks.
pub fn unaffordable(price: Unaffordable, design: &Design) -> String {
    match price {
        Unaffordable::Materials { purse } => format!(
            "The materials cost {}, and the purse has {}.",
            gold(design.casting.materials_gp),
            gold(purse)
        ),
        Unaffordable::Helpers { available } => format!(
            "It calls for {}, and the party can spare {available}. The rest must be fetched.",
            count(design.casting.min_helpers, "helper")
        ),
        Unaffordable::Focus { purse } => format!(
            "The focus costs {}, and the purse has {}.",
            gold(design.casting.focus_gp),
            gold(purse)
        ),
        Unaffordable::Toll => "Its own toll could drop the leader.".into(),
    }
}
