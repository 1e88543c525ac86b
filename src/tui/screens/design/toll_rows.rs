//! The designer's rows for the toll.

use super::{DesignRows, modifier_rows};
use crate::library::drafts::WorkingCopy;
use crate::rules::consequence::AbilityDice;
use crate::rules::core::formula::Formula;
use crate::rules::core::limits::MAX_XP;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::Word;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::{Toll, TollAbility, TollAbilityDamage};
use crate::rules::modifiers::toll::{OF_BOOKS, TollKind, USUAL};
use crate::rules::systems::profile::Part;
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::row::Look;

/// The toll that a group of rows changes.
type TollLens = fn(&mut WorkingCopy) -> &mut Toll;

fn leaders(copy: &mut WorkingCopy) -> &mut Toll {
    &mut copy.design.toll
}

fn helpers(copy: &mut WorkingCopy) -> &mut Toll {
    copy.design.toll.helpers.get_or_insert_default()
}

pub(super) fn toll(rows: &mut DesignRows, ritual: &Ritual, context: RulesContext) {
    let (toll, terms) = (&ritual.design.toll, ritual.system().terms());
    let payer = if ritual.leader_pays_alone || toll.helpers.is_some() {
        "leader"
    } else {
        terms.circle
    };
    rows.heading(&format!("{}, paid by the {payer}", terms.toll));
    kinds(rows, USUAL, ritual, (toll, leaders), context);
}

fn kinds(
    rows: &mut DesignRows,
    kinds: &'static [TollKind],
    ritual: &Ritual,
    (toll, lens): (&Toll, TollLens),
    context: RulesContext,
) {
    for kind in kinds {
        let row = modifier_rows::of_facts(rows, &kind.row, lens, ritual, context.rules);
        match (kind.row.topic, toll.ability_damage.points()) {
            (Topic::AbilityDamage, points @ 1..) => {
                row.value = format!("{points} {}", toll.ability.label());
                let other = if toll.ability == TollAbility::Con {
                    TollAbility::Casting
                } else {
                    TollAbility::Con
                };
                row.flip = Some(Box::new(move |copy| lens(copy).ability = other));
                row.help =
                    "Space changes it between Con and each member's own casting ability.".into();
            }
            (Topic::AbilityDamage, _) if !toll.ability_damage.dice().is_empty() => {
                row.value = (kind.words)(toll)
            }
            _ if row.look == Look::Stepper && (kind.words)(toll).is_empty() => {
                row.value = "none".into()
            }
            _ => {}
        }
    }
}

/// What only a book's ritual may take.
fn book_rows(
    rows: &mut DesignRows,
    ritual: &Ritual,
    (toll, lens): (&Toll, TollLens),
    context: RulesContext,
) {
    kinds(rows, OF_BOOKS, ritual, (toll, lens), context);
    for &ability in Ability::ALL {
        let now = toll
            .ability_damage
            .dice()
            .into_iter()
            .find(|own| own.0 == ability)
            .map(|own| own.1.to_string())
            .unwrap_or_default();
        let set = move |s: &mut WorkingCopy, dice: Option<Formula>| {
            let toll = lens(s);
            let mut all = if let TollAbilityDamage::Dice(all) = &toll.ability_damage {
                all.clone()
            } else {
                Box::default()
            };
            *all.at(ability) = dice;
            toll.ability_damage = if *all == AbilityDice::default() {
                TollAbilityDamage::Points(toll.ability_damage.points())
            } else {
                TollAbilityDamage::Dice(all)
            };
        };
        rows.add(&format!("{} damage", ability.label()), Look::Text)
            .shown(&now)
            .on_clear(move |s| set(s, None))
            .on_text(&now, Kind::Words, move |s, text| {
                set(
                    s,
                    if text.is_empty() {
                        None
                    } else {
                        Some(text.parse()?)
                    },
                );
                Ok(())
            })
            .help("Dice such as 1d4, in place of the points of ability damage.");
    }
}

pub(super) fn rare_toll(rows: &mut DesignRows, ritual: &Ritual, context: RulesContext) {
    let (toll, is_a_books) = (&ritual.design.toll, ritual.system().has(Part::BookToll));
    rows.heading(ritual.system().terms().toll);
    rows.number("XP", 0..=MAX_XP, |s| &mut s.design.toll.xp)
        .topic(Topic::Xp)
        .help("Taken from the leader. It lowers the DC only of an incantation.");
    rows.text("Other", |s| &mut s.design.toll.other)
        .help("Words to read out, such as a year of life. They don't lower the DC.");
    if is_a_books {
        book_rows(rows, ritual, (toll, leaders), context);
    }
    if (ritual.is_printed() || is_a_books) && toll.helpers.is_none() {
        rows.toggle(
            "The leader alone pays",
            ritual.leader_pays_alone,
            |s, alone| {
                let usual = s.design.system.rules().usual(&s.design).leader_pays_alone;
                s.design.toll.leader_only = Some(alone).filter(|alone| *alone != usual);
            },
        )
        .topic(Topic::SharedToll)
        .help("Unticked, each helper pays the same.");
    }
    if is_a_books {
        rows.toggle(
            "Helpers pay another toll",
            toll.helpers.is_some(),
            |s, on| s.design.toll.helpers = on.then(Box::default),
        )
        .topic(Topic::SharedToll)
        .help("Each helper pays the rows below, in place of the leader's toll.");
    }
    if let Some(theirs) = &toll.helpers {
        let first = rows.list.len();
        rows.heading("Each helper's toll");
        kinds(rows, USUAL, ritual, (theirs, helpers), context);
        book_rows(rows, ritual, (theirs, helpers), context);
        // The ledger's lines are the leader's.
        rows.list[first..]
            .iter_mut()
            .for_each(|row| row.topics.clear());
    }
}
