//! The rows that choose a circle, for the Circle screen, the designer, and a casting that is under way.

use super::targets;
use crate::library::drafts::WorkingCopy;
use crate::report::format::text::Tone;
use crate::report::gold;
use crate::report::play::sheet;
use crate::report::ritual::method;
use crate::rules::core::identity::{self, Identified};
use crate::rules::core::limits::{MAX_CROWD, MAX_SMALL};
use crate::rules::core::odds::Order;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill;
use crate::rules::core::time::{MINUTE, span};
use crate::rules::core::words::{Word, capital, count, listing, only_if, signed};
use crate::rules::design::SkillNeed;
use crate::rules::design::context::RulesContext;
use crate::rules::party::character::Character;
use crate::rules::party::circle::{Lead, Lineup};
use crate::rules::party::standing::Standing;
use crate::rules::pricing::checks::Sequence;
use crate::rules::pricing::review::Case;
use crate::rules::systems::profile::Part;
use crate::tui::state::context::Context;
use crate::tui::state::model::USUAL_BONUS;
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::row::{Look, next_stop};
use crate::tui::widgets::rows::Rows;

/// The row of the nameless leader's bonus.
const CROWD: &str = "Crowd";
pub const BONUS: &str = "Bonus";

fn lineup(copy: &mut WorkingCopy) -> &mut Lineup {
    &mut copy.setup.lineup
}

fn offered<'a>(copy: &WorkingCopy, cx: &'a Context) -> Vec<&'a Character> {
    let (setup, all) = (&copy.setup, cx.party.characters.iter());
    let chosen = |c: &Character| setup.lineup.includes(&c.id());
    let mut offered: Vec<_> = all
        .filter(|c| !c.npc || setup.with_npcs || chosen(c))
        .collect();
    offered.sort_by_key(|character| character.npc);
    offered
}

/// Each standing that the system tells apart, with the ruling that gives it. The leader's own takes none.
pub fn standings(
    copy: &WorkingCopy,
    priced: &PricedDesign,
    cx: &Context,
) -> Vec<(Option<Standing>, &'static str)> {
    let (ritual, mut setup) = (&priced.ritual, copy.setup.clone());
    let own = match setup.lineup.standing.take() {
        None if priced.dc_unlearned.is_some() => Standing::Faked,
        Some(_) => {
            PricedDesign::of(ritual.clone(), &setup, cx)
                .assessment
                .price
                .standing
        }
        None => priced.assessment.price.standing,
    };
    let ruling = |standing: &Standing| {
        let label = standing.label(ritual.system());
        (
            (label != own.label(ritual.system())).then_some(*standing),
            label,
        )
    };
    let mut standings: Vec<_> = Standing::ALL.iter().map(ruling).collect();
    standings.dedup_by_key(|standing| standing.1);
    standings
}

pub fn leader<'a>(
    rows: &mut Rows<'a, WorkingCopy>,
    copy: &WorkingCopy,
    priced: &PricedDesign,
    cx: &Context,
    or_none: bool,
) {
    let (now, system) = (&copy.setup.lineup, priced.ritual.system());
    let bonus = if let Some(Lead::Nameless(bonus)) = now.leader {
        Some(bonus)
    } else {
        None
    };
    let mut leaders = Vec::new();
    if or_none {
        leaders.push((None, "nobody yet".to_owned()));
    }
    leaders.push((
        Some(Lead::Nameless(bonus.unwrap_or(USUAL_BONUS))),
        "nameless".into(),
    ));
    leaders.extend(
        offered(copy, cx)
            .into_iter()
            .map(|c| (Some(Lead::Named(c.id())), c.name.clone())),
    );
    let chosen = priced
        .circle
        .leader_sheet()
        .map(|leader| Lead::Named(leader.id()))
        .or(now.leader.clone());
    if leaders.len() > 1 {
        let at = leaders
            .iter()
            .position(|leader| leader.0 == chosen)
            .unwrap_or(0);
        let beside = |arrow, at: usize| {
            leaders
                .get(at)
                .map(|leader| format!("{arrow} {}", leader.1))
                .unwrap_or_default()
        };
        let others = listing([beside('←', at.wrapping_sub(1)), beside('→', at + 1)], ", ");
        let row = rows.one_of("Leader", &chosen, leaders, |s, leader| {
            lineup(s).leader = leader
        });
        row.topic(Topic::Unpriced)
            .help(format!("Who else could lead: {others}."));
        if let Some(leader) = priced.circle.leader_sheet() {
            row.note(
                Tone::Quiet,
                capital(&system.rules().note_on_leader(&priced.ritual, leader)),
            );
        }
    }
    if let Some(bonus) = bonus {
        rows.counter(BONUS, bonus, -MAX_SMALL..=MAX_SMALL, |s, bonus| {
            lineup(s).leader = Some(Lead::Nameless(bonus))
        })
        .shown(signed(bonus))
        .topic(Topic::Unpriced)
        .help("Their bonus in every skill. For an enemy, also tick On the clock, at the end.");
    }
    if !system.profile().has_standing {
        return;
    }
    let standings = standings(copy, priced, cx);
    let ruled = now.standing.map(|standing| standing.label(system));
    let chosen = standings
        .iter()
        .find(|(_, label)| Some(*label) == ruled)
        .and_then(|standing| standing.0);
    let worded = |(ruling, label): (Option<Standing>, &str)| {
        (
            ruling,
            format!("{label}{}", only_if(ruling.is_some(), ", ruled")),
        )
    };
    rows.one_of(
        "Standing",
        &chosen,
        standings.into_iter().map(worded).collect(),
        |s, ruling| lineup(s).standing = ruling,
    )
    .on_clear(|s| lineup(s).standing = None)
    .topic(Topic::Leader)
    .help(match now.standing {
        None if priced.assessment.price.standing == Standing::Faked => {
            "Their sheet doesn't have it. Step this, or press s, to rule otherwise for once."
        }
        None => "As the sheet has it. Step it, or press s, to overrule that for once.",
        Some(_) => "Overruled, for this {casting} alone. x goes back to the sheet.",
    });
}

pub fn crowd<'a>(rows: &mut Rows<'a, WorkingCopy>, priced: &PricedDesign, context: RulesContext) {
    let (circle, price) = (&priced.circle, &priced.assessment.price);
    let (crowd, named) = (circle.crowd, circle.helpers.len() as i32);
    let row = rows.counter(CROWD, crowd, 0..=MAX_CROWD, |s, crowd| {
        lineup(s).crowd = Some(crowd)
    });
    if crowd == 0 && named > 0 {
        // The ledger's line for helpers is then not the crowd's doing.
        row.topic(Topic::Unpriced);
    }
    row.topic(Topic::Helpers);
    if let Some(channel) = price.channel() {
        row.help("Nameless assistants, who qualify.");
        if crowd > 0 {
            rows.counter(
                "  Concentration",
                channel.crowd_concentration,
                -MAX_SMALL..=MAX_SMALL,
                |s, bonus| lineup(s).crowd_concentration = Some(bonus),
            )
            .shown(signed(channel.crowd_concentration))
            .topic(Topic::Unpriced)
            .help("Each of the crowd's bonus, for a storm or a battle.");
        }
        return;
    }
    let most = priced.ritual.design.casting.max_helpers;
    let rules = priced.ritual.system().rules();
    let stops = rules.crowds_that_count(&priced.ritual, named, context.rules);
    if !stops.is_empty() {
        row.on_step(move |s, by| {
            lineup(s).crowd = Some(next_stop(&stops, crowd, by).unwrap_or(crowd))
        });
    }
    row.help("Nameless helpers. A step goes to the next number that counts, or type any.");
    let more = context
        .rules
        .casting
        .helpers_to_next_step(circle.helper_count());
    let allowed = |more: &i32| most.is_none_or(|most| circle.helper_count() + more <= most);
    if priced.ritual.is_printed() {
        row.note(
            Tone::Quiet,
            rules.note_on_helpers(&Case {
                ritual: &priced.ritual,
                circle,
                price,
                context,
            }),
        );
        return;
    }
    match more.filter(allowed) {
        Some(1) => row.note(Tone::Quiet, "One more helper lowers the DC."),
        Some(more) => row.note(
            Tone::Quiet,
            format!("{} lower the DC.", count(more, "more helper")),
        ),
        None => row,
    };
}

/// What a helper would bring, or why they can't help.
fn about(helper: &Character, priced: &PricedDesign, context: RulesContext) -> (Tone, String) {
    let (ritual, numbers) = (&priced.ritual, &context.rules.harm);
    if !helper.health(numbers).can_take_part() {
        return (
            Tone::Warning,
            format!("Can't take part: {}.", sheet::vitals(helper, numbers)),
        );
    }
    if let Some(bar) = ritual
        .system()
        .rules()
        .bar_to_helping(ritual, helper, context.rules)
    {
        return (Tone::Warning, bar);
    }
    let listed = |need: &SkillNeed| {
        let bonus = helper.bonus(&need.name, numbers);
        only_if(
            bonus.listed,
            format!("{} {}", skill::short(&need.name), signed(bonus.value)),
        )
    };
    (
        Tone::Quiet,
        only_if(
            ritual.system().has(Part::Skills) || ritual.system().has(Part::PrintedSkills),
            listing(ritual.skills().iter().map(listed), ", "),
        ),
    )
}

/// The leader, the helpers and the crowd.
pub fn members<'a>(
    copy: &WorkingCopy,
    priced: &PricedDesign,
    cx: &'a Context,
) -> Rows<'a, WorkingCopy> {
    let (mut rows, now) = (Rows::of(copy), &copy.setup.lineup);
    let helper = priced.ritual.system().terms().helper;
    rows.heading("Leader").topic(Topic::Leader);
    leader(&mut rows, copy, priced, cx, false);
    rows.heading(&format!("{helper}s"))
        .shown(method::helpers(&priced.ritual.design.casting));
    for character in offered(copy, cx)
        .into_iter()
        .filter(|character| !now.leads(&character.id()))
    {
        let (tone, note) = about(character, priced, cx.rules());
        let crowd = priced.circle.crowd;
        let row = rows.toggle(
            &character.name,
            now.includes(&character.id()),
            move |s, on| {
                let lineup = lineup(s);
                identity::set_listed(&mut lineup.helpers, character.id(), on);
                // A crowd that only made up the numbers gives way to someone with a name.
                if lineup.crowd.is_none() && on {
                    lineup.crowd = Some(crowd - 1).filter(|crowd| *crowd > 0);
                }
            },
        );
        row.topic(Topic::Unpriced).note(tone, note);
        row.character = Some(character.id());
        row.help(listing(
            [
                sheet::vitals(character, &cx.house.harm),
                sheet::harm_words(&character.harm),
            ],
            ", ",
        ));
    }
    crowd(&mut rows, priced, cx.rules());
    if cx.party.characters.iter().any(|character| character.npc) {
        rows.tick("Offer NPCs too", |s| &mut s.setup.with_npcs)
            .help("As leaders, and as {helper}s.");
    }
    rows
}

/// All that is chosen before a casting begins.
pub fn all<'a>(
    copy: &WorkingCopy,
    priced: &PricedDesign,
    cx: &'a Context,
) -> Rows<'a, WorkingCopy> {
    let mut rows = members(copy, priced, cx);
    if let Some(need) = cx.party.need_aimed_at(&priced.ritual, &copy.setup.lineup)
        && let Some(crowd) = rows.list.iter_mut().find(|row| row.label == CROWD)
    {
        let wages = need.wages(&priced.ritual, priced.circle.crowd, &cx.house.solo);
        let is_too_dear = cx
            .party
            .gp
            .is_some_and(|gp| gp < wages + priced.ritual.design.casting.materials_gp);
        let note = format!(
            "Hired for {}{}.",
            gold(wages),
            only_if(is_too_dear, ", which the purse lacks")
        );
        crowd.note(
            if is_too_dear {
                Tone::Warning
            } else {
                Tone::Quiet
            },
            only_if(wages > 0, note),
        );
        crowd.help("For a need, nameless helpers must be hired. The workbench's own rule.");
    }
    targets::conditions(&mut rows, &priced.circle);
    targets::targets(&mut rows, copy, &priced.ritual, cx);
    let (setup, price, clock) = (&copy.setup, &priced.assessment.price, cx.party.clock);
    rows.heading(&format!("This {}", priced.ritual.system().terms().casting));
    if let Some(channel) = price.channel() {
        let minutes = channel.distraction;
        rows.counter("Distraction", minutes, 0..=channel.minutes, |s, minutes| {
            lineup(s).distraction = minutes
        })
        .shown(if minutes == 0 {
            "none".into()
        } else {
            span(i64::from(minutes) * MINUTE)
        })
        .topic(Topic::Unpriced)
        .help("Minutes of storm or battle from the start. One can also begin later.");
    }
    if let Some(checks) = price
        .checks()
        .filter(|c| c.tasks.len() > 1 && matches!(c.sequence, Sequence::Free(_)))
    {
        let orders = Order::ALL
            .iter()
            .map(|order| (*order, order.to_string()))
            .collect();
        rows.one_of("Order", &checks.order(), orders, |s, order| {
            lineup(s).order = Some(order)
        })
        .topic(Topic::Unpriced)
        .help("Best tries the hardest check first, and the easiest after a miss.");
    }
    rows.toggle("On the clock", setup.on_clock.is_some(), move |s, on| {
        s.setup.on_clock = on.then_some(clock)
    })
    .help("For an enemy's: checks fall due as time passes, and the players don't see it.");
    if let Some(began) = setup.on_clock {
        let each = price
            .checks()
            .map_or(MINUTE, |checks| checks.seconds_per_check.min(10 * MINUTE));
        rows.add("  Began", Look::Stepper)
            .shown(began.to_string())
            .note(
                Tone::Quiet,
                only_if(began < clock, format!("{} ago", span(clock.since(began)))),
            )
            .on_step(move |s, by| s.setup.on_clock = Some(began.plus(each * i64::from(by))))
            .on_text("", Kind::Number, move |s, text| {
                s.setup.on_clock = Some(began.amended(text)?);
                Ok(())
            })
            .help("Step it back, or type a time such as 21:40, or 12, 21:40 with its day.");
    }
    rows
}
