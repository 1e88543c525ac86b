//! The designer's rows for the toll.

use super::DesignRows;
use crate::library::drafts::WorkingCopy;
use crate::rules::consequence::disease::Disease;
use crate::rules::consequence::{AbilityDice, Fate};
use crate::rules::core::dice::TollDice;
use crate::rules::core::formula::Formula;
use crate::rules::core::limits::{MAX_SMALL, MAX_XP};
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{Word, count, listing};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::{Toll, TollAbility, TollAbilityDamage};
use crate::rules::systems::profile::Part;
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::input::InputError;
use crate::tui::widgets::row::{Look, next_stop};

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
    usual_rows(rows, ritual, (toll, leaders), context);
}

fn usual_rows(
    rows: &mut DesignRows,
    ritual: &Ritual,
    (toll, lens): (&Toll, TollLens),
    context: RulesContext,
) {
    let (d6s, takes_any_dice) = (toll.damage.d6s(), ritual.system().has(Part::BookToll));
    let stops = ritual
        .prices(context.rules)
        .toll
        .dice_that_count_beside(d6s);
    rows.counter("Damage", d6s, 0..=MAX_SMALL, move |s, d6s| {
        lens(s).damage = TollDice::d6(d6s)
    })
    .on_step(move |s, by| {
        if let Some(next) = next_stop(&stops, d6s, by) {
            lens(s).damage = TollDice::d6(next)
        }
    })
    .shown(if toll.damage.is_some() {
        toll.damage.to_string()
    } else {
        "none".into()
    })
    .on_text(&toll.damage.to_string(), Kind::Number, move |s, text| {
        let dice: TollDice = if text.contains(['d', 'D']) {
            text.parse()?
        } else {
            format!("0{text}d6").parse()?
        };
        if !takes_any_dice && !dice.is_only_d6s() {
            return Err(InputError::OnlyD6s);
        }
        lens(s).damage = dice;
        Ok(())
    })
    .topic(Topic::Damage)
    .help("Hit points lost, whether it works or not. Each rolls their own.");
    let points = toll.ability_damage.points();
    let dice = listing(
        toll.ability_damage
            .dice()
            .iter()
            .map(|(ability, dice)| format!("{dice} {}", ability.label())),
        ", ",
    );
    let ability = if toll.ability == TollAbility::Con {
        "Con"
    } else {
        "key ability"
    };
    rows.counter("Ability damage", points, 0..=MAX_SMALL, move |s, points| {
        lens(s).ability_damage = TollAbilityDamage::Points(points)
    })
    .shown(if points > 0 {
        format!("{points} {ability}")
    } else if dice.is_empty() {
        "none".into()
    } else {
        dice
    })
    .topic(Topic::AbilityDamage)
    .help(format!(
        "It heals {} a night.",
        count(context.rules.harm.ability_per_night, "point")
    ));
    rows.maybe_word("Weariness", move |s| &mut lens(s).weariness)
        .topic(Topic::Weariness)
        .help("A night's rest ends it. Fatigued twice is exhausted.");
    rows.number("Negative levels", 0..=MAX_SMALL, move |s| {
        &mut lens(s).negative_levels
    })
    .shown(count_or_none(toll.negative_levels))
    .topic(Topic::NegativeLevels)
    .help(format!(
        "They last {}. As many as a character's level are death.",
        count(context.rules.harm.negative_level_hours, "hour")
    ));
    rows.ticked_text("Disease", move |s| &mut lens(s).disease)
        .choose_from(Disease::usual_names)
        .topic(Topic::Disease)
        .help("Everyone who pays catches it, with no save, and it runs as the clock moves.");
    let fates = [
        (None, "neither"),
        (Some(Fate::Dying), "dying"),
        (Some(Fate::Dead), "dead"),
    ]
    .map(|(fate, words)| (fate, words.to_owned()));
    rows.one_of("Dying or dead", &toll.fate, fates.into(), move |s, fate| {
        lens(s).fate = fate
    })
    .on_clear(move |s| lens(s).fate = None)
    .topic(Topic::Fate)
    .help("Everyone who pays is left dying, or dies. Nothing can prevent it.");
}

fn count_or_none(count: i32) -> String {
    if count == 0 {
        "none".into()
    } else {
        count.to_string()
    }
}

/// What only a book's ritual may take.
fn book_rows(rows: &mut DesignRows, (toll, lens): (&Toll, TollLens)) {
    rows.number("Permanent levels", 0..=MAX_SMALL, move |s| {
        &mut lens(s).permanent_negative_levels
    })
    .shown(count_or_none(toll.permanent_negative_levels))
    .topic(Topic::PermanentLevels)
    .help("Negative levels that no rest ends.");
    rows.ticked_text("Curse", move |s| &mut lens(s).curse)
        .topic(Topic::Curse)
        .help("What the curse does. It stays on the sheet until it is removed.");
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
    let options = vec![
        (TollAbility::Con, "Con".into()),
        (TollAbility::Casting, "the key ability".into()),
    ];
    rows.one_of("Ability damage to", &toll.ability, options, |s, ability| {
        s.design.toll.ability = ability
    })
    .help("Con, or the key ability on each member's own sheet.");
    rows.number("XP", 0..=MAX_XP, |s| &mut s.design.toll.xp)
        .topic(Topic::Xp)
        .help("Taken from the leader.");
    rows.text("Other", |s| &mut s.design.toll.other)
        .help("Words to read out, such as a year of life. They don't lower the DC.");
    if is_a_books {
        book_rows(rows, (toll, leaders));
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
        usual_rows(rows, ritual, (theirs, helpers), context);
        book_rows(rows, (theirs, helpers));
        // The ledger's lines are the leader's.
        rows.list[first..]
            .iter_mut()
            .for_each(|row| row.topics.clear());
    }
}
