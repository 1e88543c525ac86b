//! Brings someone to the door, with a need that suits those who live there.

use super::choosing::Door;
use super::draw::Draw;
use super::weighing::Appeal;
use crate::rules::casting::drawing;
use crate::rules::core::dice::{Roller, mark_of};
use crate::rules::core::name;
use crate::rules::core::time::Moment;
use crate::rules::core::words::sentence;
use crate::rules::design::context::RulesContext;
use crate::rules::house::tables::NeedEntry;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::need::{Demands, Need};
use crate::rules::solo::scene::Visit;
use crate::rules::spell::Spell;

/// No need can be drawn.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum NobodyComes {
    #[error("There is no living character for anyone to come to.")]
    NoRitualist,
    #[error("The needs table has nothing for a party of this level.")]
    NoEntry,
}

pub fn knock(
    draw: Draw,
    leaders: &[&Character],
    party: &Party,
    context: RulesContext,
) -> Result<Visit, NobodyComes> {
    open(draw, None, Appeal::Flat, leaders, party, context)
}

/// A caller whose catch is worth weighing, if there is one.
pub(super) fn with_a_choice(
    draw: Draw,
    leaders: &[&Character],
    party: &Party,
    context: RulesContext,
) -> Option<Visit> {
    open(draw, None, Appeal::Familiar, leaders, party, context).ok()
}

/// A caller whose story suits a deadline that is a few days off.
pub(super) fn due_by(
    deadline: Moment,
    draw: Draw,
    leaders: &[&Character],
    party: &Party,
    context: RulesContext,
) -> Option<Visit> {
    open(
        draw,
        Some(deadline),
        Appeal::Familiar,
        leaders,
        party,
        context,
    )
    .ok()
}

fn open(
    draw: Draw,
    due: Option<Moment>,
    least: Appeal,
    leaders: &[&Character],
    party: &Party,
    context: RulesContext,
) -> Result<Visit, NobodyComes> {
    let first = leaders
        .iter()
        .min_by_key(|leader| -leader.level)
        .ok_or(NobodyComes::NoRitualist)?;
    let mut door = Door {
        roller: draw.roller(),
        due,
        familiar: None,
        leaders,
        first,
        party,
        context,
    };
    let (entry, mut need) = door.choose(least).ok_or(NobodyComes::NoEntry)?;

    // Trouble that comes back pays nothing, or failing would pay better than succeeding.
    if need.from_thread.is_empty() {
        super::offer::make(&mut need, entry, first, &mut door.roller, party, context);
    }
    Ok(Visit {
        need: Box::new(need),
        draw: Some(draw),
        mark: mark(entry),
    })
}

/// A table's entry as one person's need, with nothing offered yet.
pub(super) fn need_of(
    entry: &NeedEntry,
    name: &str,
    thread: &str,
    deadline: Moment,
    context: RulesContext,
) -> Need {
    let fill = |text: &str| {
        drawing::fill(
            text,
            &[
                ("name", name),
                ("thread", thread),
                ("Thread", &sentence(thread)),
            ],
        )
    };
    let levels = entry
        .spells
        .iter()
        .filter_map(|spell| context.spells.named(spell))
        .map(Spell::usual_level);
    Need {
        who: entry.who.clone(),
        text: fill(&entry.text),
        subject: fill(&entry.subject),
        level: entry.level,
        demands: Demands {
            range: entry.range,
            duration: entry.duration,
            area: entry.area,
            targets: entry.targets,
        },
        spells: entry.spells.clone(),
        own_level: levels.min().unwrap_or(0),
        traits: entry.traits.clone(),
        helpless: entry.helpless,
        bought: fill(&entry.bought),
        other_way: fill(&entry.other_way),
        met: fill(&entry.met),
        missed: fill(&entry.missed),
        gone_if_missed: entry.gone_if_missed,
        thread: fill(&entry.thread),
        from_thread: thread.to_owned(),
        ..Need::plain(name, entry.kind, deadline)
    }
}

/// A name from the table that nobody in play has.
pub(super) fn free_name(party: &Party, roller: &mut Roller, context: RulesContext) -> String {
    let is_taken = |name: &str| {
        party.named(name).is_some() || party.needs.iter().any(|need| name::same(&need.name, name))
    };
    let mut names: Vec<&str> = context
        .table(|tables| &tables.names)
        .iter()
        .map(|entry| entry.text.as_str())
        .collect();
    names.retain(|name| !is_taken(name));
    let fresh: Vec<&str> = names
        .iter()
        .copied()
        .filter(|name| !party.story.has_told(name))
        .collect();
    let name = roller
        .pick(&fresh)
        .or(names.first())
        .unwrap_or(&"A stranger");
    name::numbered(name, is_taken)
}

fn mark(entry: &NeedEntry) -> String {
    mark_of(&entry.text)
}
