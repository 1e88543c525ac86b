//! The rows that choose whom a ritual is cast on.

use crate::library::drafts::WorkingCopy;
use crate::report::play::sheet;
use crate::report::solo::need;
use crate::rules::consequence::Consequence;
use crate::rules::core::identity::Identified;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::words::{listing, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::health::Health;
use crate::rules::party::lineup::SwitchedOff;
use crate::rules::party::target::Target;
use crate::tui::state::context::Context;
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::input::{Action, Section};
use crate::tui::widgets::rows::Rows;

/// One row, on which the arrows choose a single target and Enter opens the list.
pub fn summary<'a>(
    rows: &mut Rows<'a, WorkingCopy>,
    copy: &WorkingCopy,
    ritual: &Ritual,
    cx: &'a Context,
) {
    let (now, numbers) = (&copy.setup.lineup.targets, &cx.house.harm);
    let mut single: Vec<Target> = cx
        .party
        .needs_met_by(ritual)
        .iter()
        .map(|need| Target::Named(need.target()))
        .collect();
    if cx
        .party
        .neediest(ritual, numbers)
        .is_some_and(|who| who.health(numbers) != Health::Dead)
    {
        single.push(Target::Neediest);
    }
    single.extend(
        cx.party
            .likely_targets(ritual, numbers)
            .iter()
            .map(|(sheet, _)| Target::Member(sheet.id())),
    );
    let mut choices: Vec<Vec<Target>> = std::iter::once(Vec::new())
        .chain(single.into_iter().map(|target| vec![target]))
        .collect();
    choices.dedup();
    if !choices.contains(now) {
        choices.insert(1, now.clone());
    }
    let name = |target: &Target| match (target, cx.party.neediest(ritual, numbers)) {
        (Target::Neediest, Some(who)) => format!("the neediest: {}", who.name),
        _ => target.words(cx.party).to_owned(),
    };
    let words = |targets: &[Target]| {
        if targets.is_empty() {
            "none chosen".into()
        } else {
            listing(targets.iter().map(name), ", ")
        }
    };
    let choices = choices
        .into_iter()
        .map(|targets| {
            let words = words(&targets);
            (targets, words)
        })
        .collect();
    let row = rows
        .one_of("Target", now, choices, |s, targets| {
            s.setup.lineup.targets = targets
        })
        .on_clear(|s| s.setup.lineup.targets.clear());
    row.help("Whom a success lands on. Enter ticks several, or names someone else.")
        .press = Some(Action::Open(Section::Targets));
}

pub fn rows<'a>(
    copy: &WorkingCopy,
    priced: &PricedDesign,
    cx: &'a Context,
) -> Rows<'a, WorkingCopy> {
    let mut rows = Rows::of(copy);
    targets(&mut rows, copy, &priced.ritual, cx);
    rows
}

fn targets<'a>(
    rows: &mut Rows<'a, WorkingCopy>,
    copy: &WorkingCopy,
    ritual: &Ritual,
    cx: &'a Context,
) {
    let (now, numbers) = (&copy.setup.lineup.targets, &cx.house.harm);
    let tick = |rows: &mut Rows<'a, WorkingCopy>, label: &str, target: Target, help: &str| {
        let is_chosen = now.contains(&target);
        let row = rows.toggle(label, is_chosen, move |s, on| {
            s.setup.lineup.targets.retain(|own| *own != target);
            if on {
                s.setup.lineup.targets.push(target.clone());
            }
        });
        row.help(help);
    };

    let waiting = cx.party.needs_met_by(ritual);
    for &own in &waiting {
        let target = Target::Named(own.target());
        let others: Vec<Target> = waiting
            .iter()
            .map(|other| Target::Named(other.target()))
            .collect();
        let row = rows.toggle(
            &own.target(),
            cx.party
                .need_aimed_at(ritual, &copy.setup.lineup)
                .is_some_and(|chosen| chosen.is(&own.id())),
            move |s, on| {
                s.setup
                    .lineup
                    .targets
                    .retain(|chosen| !others.contains(chosen));
                s.setup.lineup.need = on.then(|| own.id());
                s.setup.lineup.targets.extend(on.then(|| target.clone()));
            },
        );
        row.shown(need::time_left(own, cx.party.clock))
            .help("A success that ends in time meets their need. One {casting} meets one.");
    }
    let likely = cx.party.likely_targets(ritual, numbers);
    for (character, needs_it) in &likely {
        tick(
            rows,
            &character.name,
            Target::Member(character.id()),
            "What a success does lands on their sheet.",
        );
        if let Some(row) = rows.list.last_mut() {
            let state = sheet::vitals(character, numbers);
            row.shown(listing(
                [state.as_str(), if *needs_it { "needs it" } else { "" }],
                ", ",
            ));
            row.character = Some(character.id());
        }
    }
    if ritual.success().is_some_and(Consequence::mends) && !likely.is_empty() {
        tick(
            rows,
            "Whoever needs it most",
            Target::Neediest,
            "Chosen anew for each {casting}, so a repeated one goes round them all.",
        );
    }
    for target in now.iter().filter(|target| **target != Target::Neediest) {
        let is_waiting = waiting
            .iter()
            .any(|need| need.target() == target.words(cx.party));
        if target.sheet(cx.party).is_none() && !is_waiting {
            tick(
                rows,
                target.words(cx.party),
                target.clone(),
                "With no sheet, what lands on them is read out.",
            );
        }
    }
    let add = |s: &mut WorkingCopy, typed: &str| {
        s.setup.lineup.targets.push(Target::typed(typed, cx.party))
    };
    rows.adder("Add a target", add)
        .help("A name, or a count such as 12 soldiers.");
}

/// A tick for each condition that changes a member's checks.
pub fn conditions(rows: &mut Rows<WorkingCopy>, circle: &Circle) {
    let mut has_heading = false;
    for member in circle.members() {
        for (condition, counts) in circle.conditions_of(member) {
            if !std::mem::replace(&mut has_heading, true) {
                rows.heading("Conditions");
            }
            let off = SwitchedOff {
                who: member.sheet().map(Character::id).unwrap_or_default(),
                condition: condition.name.clone(),
            };
            let label = format!("{} {}", condition.name, signed(condition.on_checks()));
            rows.toggle(&label, counts, move |s, on| {
                s.setup.lineup.switched_off.retain(|own| *own != off);
                if !on {
                    s.setup.lineup.switched_off.push(off.clone());
                }
            })
            .topic(Topic::Unpriced)
            .help(format!(
                "It is in {}'s bonus. Unticked, it doesn't count in this {{casting}}.",
                member.name()
            ));
        }
    }
}
