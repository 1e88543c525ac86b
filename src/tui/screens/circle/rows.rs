//! The rows that choose a circle, for the Circle screen, the designer, and a casting that is under way.

use crate::library::Library;
use crate::report::layout::Tone;
use crate::report::{listing, only_if, sheet, stat_block};
use crate::rules::character::Character;
use crate::rules::circle::{Lead, Lineup};
use crate::rules::design::SkillNeed;
use crate::rules::ledger::Topic;
use crate::rules::numbers::{MAX_CROWD, MAX_SMALL};
use crate::rules::odds::Order;
use crate::rules::standing::Standing;
use crate::rules::system::System;
use crate::rules::time::{MINUTE, span};
use crate::rules::{Lore, Word, capital, channeled, count, join, name, signed, skill};
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::rows::{Look, Rows, next_stop};
use crate::tui::work::{Appraisal, Sketch};

/// A fair bonus for a leader about whom nothing is known yet.
pub const USUAL_BONUS: i32 = 10;

fn lineup(sketch: &mut Sketch) -> &mut Lineup {
    &mut sketch.muster.lineup
}

fn offered<'a>(sketch: &Sketch, library: &'a Library) -> Vec<&'a Character> {
    let (muster, all) = (&sketch.muster, library.party.characters.iter());
    let chosen =
        |c: &Character| muster.lineup.leads(&c.name) || name::listed(&muster.lineup.helpers, &c.name);
    let mut offered: Vec<_> = all.filter(|c| !c.npc || muster.with_npcs || chosen(c)).collect();
    offered.sort_by_key(|character| character.npc);
    offered
}

/// Each standing that the system tells apart, with the ruling that gives it. The leader's own takes none.
pub fn standings(
    sketch: &Sketch,
    appraisal: &Appraisal,
    library: &Library,
) -> Vec<(Option<Standing>, &'static str)> {
    let (ritual, mut muster) = (&appraisal.ritual, sketch.muster.clone());
    let own = match muster.lineup.standing.take() {
        Some(_) => Appraisal::of(ritual.clone(), &muster, library).assessment.price.standing,
        None => appraisal.assessment.price.standing,
    };
    let ruling = |standing: &Standing| {
        let label = standing.label(ritual.system());
        ((label != own.label(ritual.system())).then_some(*standing), label)
    };
    let mut standings: Vec<_> = Standing::ALL.iter().map(ruling).collect();
    standings.dedup_by_key(|standing| standing.1);
    standings
}

pub fn leader<'a>(
    rows: &mut Rows<'a, Sketch>,
    sketch: &Sketch,
    appraisal: &Appraisal,
    library: &Library,
    or_none: bool,
) {
    let (now, system) = (&sketch.muster.lineup, appraisal.ritual.system());
    let bonus = if let Some(Lead::Nameless(bonus)) = now.leader { Some(bonus) } else { None };
    let mut leaders = Vec::from_iter(or_none.then(|| (None, "nobody yet".to_owned())));
    leaders.push((Some(Lead::Nameless(bonus.unwrap_or(USUAL_BONUS))), "nameless".into()));
    leaders.extend(
        offered(sketch, library).into_iter().map(|c| (Some(Lead::Named(c.name.clone())), c.name.clone())),
    );
    let chosen =
        appraisal.circle.leader_sheet().map(|leader| Lead::Named(leader.name.clone())).or(now.leader.clone());
    if leaders.len() > 1 {
        let at = leaders.iter().position(|leader| leader.0 == chosen).unwrap_or(0);
        let beside = |arrow, at: usize| {
            leaders.get(at).map(|leader| format!("{arrow} {}", leader.1)).unwrap_or_default()
        };
        let others = listing([beside('←', at.wrapping_sub(1)), beside('→', at + 1)], ", ");
        let row = rows.one_of("Leader", &chosen, leaders, |s, leader| lineup(s).leader = leader);
        row.topic(Topic::Unpriced).help(format!("Who else could lead: {others}."));
        if let Some(leader) = appraisal.circle.leader_sheet().filter(|_| system == System::Weaving) {
            row.note(Tone::Quiet, capital(&stat_block::weaving_fit(&appraisal.ritual, leader)));
        }
    }
    if let Some(bonus) = bonus {
        rows.counter("Bonus", bonus, -MAX_SMALL..=MAX_SMALL, |s, bonus| {
            lineup(s).leader = Some(Lead::Nameless(bonus))
        })
        .shown(signed(bonus))
        .topic(Topic::Unpriced)
        .help("Type the leader's total bonus. A nameless leader has it in every skill.");
    }
    let standings = standings(sketch, appraisal, library);
    let ruled = now.standing.map(|standing| standing.label(system));
    let chosen = standings.iter().find(|(_, label)| Some(*label) == ruled).and_then(|standing| standing.0);
    let worded = |(ruling, label): (Option<Standing>, &str)| {
        (ruling, format!("{label}{}", only_if(ruling.is_some(), ", ruled")))
    };
    rows.one_of("Standing", &chosen, standings.into_iter().map(worded).collect(), |s, ruling| {
        lineup(s).standing = ruling
    })
    .on_clear(|s| lineup(s).standing = None)
    .topic(Topic::Leader)
    .help(match now.standing {
        None => "As the sheet has it. Step it, or press s, to overrule that for once.",
        Some(_) => "Overruled, for this {casting} alone. x goes back to the sheet.",
    });
}

pub fn crowd<'a>(rows: &mut Rows<'a, Sketch>, appraisal: &Appraisal, lore: Lore) {
    let (circle, price) = (&appraisal.circle, &appraisal.assessment.price);
    let (crowd, named) = (circle.crowd, circle.helpers.len() as i32);
    let row = rows.counter("Crowd", crowd, 0..=MAX_CROWD, |s, crowd| lineup(s).crowd = Some(crowd));
    if crowd == 0 && named > 0 {
        // The ledger's line for helpers is then not the crowd's doing.
        row.topic(Topic::Unpriced);
    }
    row.topic(Topic::Helpers);
    if price.channel().is_some() {
        row.help("Nameless assistants, who qualify and have Concentration +0.");
        return;
    }
    let most = appraisal.ritual.design.casting.max_helpers;
    let stops = lore.rules.casting.crowds_that_count(named, most);
    row.on_step(move |s, by| lineup(s).crowd = Some(next_stop(&stops, crowd, by).unwrap_or(crowd)));
    row.help("Nameless helpers. A step goes to the next number that counts, or type any.");
    let more = lore.rules.casting.helpers_to_next_step(circle.helper_count());
    let allowed = |more: &i32| most.is_none_or(|most| circle.helper_count() + more <= most);
    match more.filter(allowed).filter(|_| appraisal.ritual.design.printed_dc.is_none()) {
        Some(1) => row.note(Tone::Quiet, "One more helper lowers the DC."),
        Some(more) => row.note(Tone::Quiet, format!("{} lower the DC.", count(more, "more helper"))),
        None => row,
    };
}

/// What a helper would bring, or why they can't help.
fn about(helper: &Character, appraisal: &Appraisal, lore: Lore) -> (Tone, String) {
    let (ritual, numbers) = (&appraisal.ritual, &lore.rules.harm);
    if !helper.health(numbers).can_take_part() {
        return (Tone::Warning, format!("Can't take part: {}.", sheet::vitals(helper, numbers)));
    }
    if ritual.system() == System::Channeled {
        let bars = join(channeled::bars(helper, ritual, lore.rules).into_iter().map(|bar| bar.1));
        return (Tone::Warning, only_if(!bars.is_empty(), format!("Can't assist: {bars}.")));
    }
    let listed = |need: &SkillNeed| {
        let bonus = helper.bonus(&need.name, numbers);
        only_if(bonus.listed, format!("{} {}", skill::short(&need.name), signed(bonus.value)))
    };
    (Tone::Quiet, only_if(ritual.system().lists_skills(), listing(ritual.skills().iter().map(listed), ", ")))
}

/// The leader, the helpers and the crowd.
pub fn members<'a>(sketch: &Sketch, appraisal: &Appraisal, library: &'a Library) -> Rows<'a, Sketch> {
    let (mut rows, now) = (Rows::of(sketch), &sketch.muster.lineup);
    let helper = appraisal.ritual.system().terms().helper;
    rows.heading("Leader").topic(Topic::Leader);
    leader(&mut rows, sketch, appraisal, library, false);
    rows.heading(&format!("{helper}s")).shown(stat_block::helpers(&appraisal.ritual.design.casting));
    for character in offered(sketch, library).into_iter().filter(|character| !now.leads(&character.name)) {
        let (tone, note) = about(character, appraisal, library.lore());
        let crowd = appraisal.circle.crowd;
        let row = rows.toggle(&character.name, name::listed(&now.helpers, &character.name), move |s, on| {
            let lineup = lineup(s);
            name::set_listed(&mut lineup.helpers, &character.name, on);
            // A crowd that only made up the numbers gives way to someone with a name.
            if lineup.crowd.is_none() && on {
                lineup.crowd = Some(crowd - 1).filter(|crowd| *crowd > 0);
            }
        });
        row.topic(Topic::Unpriced).note(tone, note);
        row.help(listing(
            [sheet::vitals(character, &library.rules.harm), sheet::harm_words(&character.harm)],
            ", ",
        ));
    }
    crowd(&mut rows, appraisal, library.lore());
    if library.party.characters.iter().any(|character| character.npc) {
        rows.tick("Offer NPCs too", |s| &mut s.muster.with_npcs).help("As leaders, and as {helper}s.");
    }
    rows
}

/// All that is chosen before a casting begins.
pub fn all<'a>(sketch: &Sketch, appraisal: &Appraisal, library: &'a Library) -> Rows<'a, Sketch> {
    let mut rows = members(sketch, appraisal, library);
    let (muster, price, clock) = (&sketch.muster, &appraisal.assessment.price, library.party.clock);
    rows.heading(&format!("This {}", appraisal.ritual.system().terms().casting));
    if let Some(channel) = price.channel() {
        let minutes = channel.distraction;
        rows.counter("Distraction", minutes, 0..=channel.minutes, |s, minutes| {
            lineup(s).distraction = minutes
        })
        .shown(if minutes == 0 { "none".into() } else { span(i64::from(minutes) * MINUTE) })
        .topic(Topic::Unpriced)
        .help("Minutes of storm or battle from the start. One can also begin later.");
    }
    if let Some(checks) =
        price.checks().filter(|c| c.tasks.len() > 1 && appraisal.ritual.system().lists_skills())
    {
        let orders = Order::ALL.iter().map(|order| (*order, order.to_string())).collect();
        rows.one_of("Order", &checks.order(), orders, |s, order| lineup(s).order = Some(order))
            .topic(Topic::Unpriced)
            .help("Best tries the hardest check first, and the easiest after a miss.");
    }
    rows.toggle("On the clock", muster.on_clock.is_some(), move |s, on| {
        s.muster.on_clock = on.then_some(clock)
    })
    .help("For an enemy's {ritual}: checks fall due as time passes and the players act.");
    if let Some(began) = muster.on_clock {
        let each = price.checks().map_or(MINUTE, |checks| checks.seconds_per_check.min(10 * MINUTE));
        rows.add("  Began", Look::Stepper)
            .shown(began.to_string())
            .note(Tone::Quiet, only_if(began < clock, format!("{} ago", span(clock.since(began)))))
            .on_step(move |s, by| s.muster.on_clock = Some(began.plus(each * i64::from(by))))
            .on_text("", Kind::Number, move |s, text| {
                began.amended(text).map(|began| s.muster.on_clock = Some(began)).map_err(|why| capital(&why))
            })
            .help("Step it back, or type a time such as 21:40, or 12, 21:40 with its day.");
    }
    rows
}
