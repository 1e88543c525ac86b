//! Draws the row that a modifier declares. A new modifier needs nothing here.

use super::DesignRows;
use crate::library::drafts::WorkingCopy;
use crate::report::gold;
use crate::rules::core::dice::TollDice;
use crate::rules::core::limits::{MAX_GP, MAX_SMALL};
use crate::rules::core::words::{listing, only_if};
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::modifiers::Modifier;
use crate::rules::modifiers::row::{Control, DialOf, RowFacts, WordsOf};
use crate::rules::systems::profile::Part;
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::input::InputError;
use crate::tui::widgets::row::{Look, Row, next_stop};

/// The row for a modifier of the design, dimmed where it would change nothing.
pub fn add<'r, 'a>(
    rows: &'r mut DesignRows<'a>,
    modifier: &'static Modifier,
    priced: &PricedDesign,
    rules: &HouseRules,
) -> &'r mut Row<'a, WorkingCopy> {
    let ritual = &priced.ritual;
    let is_set = (modifier.price)(ritual, &ritual.prices(rules)).is_some();
    let row = add_undimmed(rows, modifier, priced, rules);
    row.idle((modifier.idle)(ritual), is_set)
}

pub fn add_undimmed<'r, 'a>(
    rows: &'r mut DesignRows<'a>,
    modifier: &'static Modifier,
    priced: &PricedDesign,
    rules: &HouseRules,
) -> &'r mut Row<'a, WorkingCopy> {
    let row = of_facts(
        rows,
        &modifier.row,
        |copy| &mut copy.design,
        &priced.ritual,
        rules,
    );
    match (modifier.shown)(&priced.ritual, &priced.assessment.reach) {
        shown if shown.is_empty() || row.look == Look::Text => row,
        shown => row.shown(shown),
    }
}

/// A row over some part of the design, which `part` leads to.
pub fn of_facts<'r, 'a, T>(
    rows: &'r mut DesignRows<'a>,
    facts: &'static RowFacts<T>,
    part: fn(&mut WorkingCopy) -> &mut T,
    ritual: &Ritual,
    rules: &HouseRules,
) -> &'r mut Row<'a, WorkingCopy> {
    let (label, mut help) = (facts.label, (facts.help)(rules));
    let turn = |dial: DialOf<T>| move |copy: &mut WorkingCopy, to: i32| dial(part(copy)).set(to);
    let row = match &facts.control {
        Control::Tick(lens) => rows.tick(label, move |copy| lens(part(copy))),
        Control::Named(WordsOf(lens, offered)) => {
            let row = rows.ticked_text(label, move |copy| lens(part(copy)));
            if offered().is_empty() {
                row
            } else {
                row.choose_from(offered)
            }
        }
        Control::Count(dial, range) => {
            let now = dial(part(&mut rows.now)).get();
            rows.counter(label, now, range.clone(), turn(*dial))
        }
        Control::Choice(dial, values, words) => {
            let (now, set) = (dial(part(&mut rows.now)).get(), turn(*dial));
            let said = words
                .as_ref()
                .map(|words| (words, (words.0)(part(&mut rows.now)).clone()));
            let options = (0..)
                .zip(values.iter().map(|value| value.to_string()))
                .collect();
            let row = rows
                .one_of(label, &now, options, set)
                .on_clear(move |copy| set(copy, 0));
            match said {
                Some((words, said)) => with_words(row, &said, words, part).choose_from(words.1),
                None => row,
            }
        }
        Control::Ladder {
            step,
            rungs,
            own,
            line,
        } => {
            let (chosen, set) = (step(part(&mut rows.now)).get(), turn(*step));
            let row = match own(ritual) {
                (Some(own), _) => {
                    help = format!(
                        "The {{spell}}'s own is {}. {help}",
                        rungs()[own as usize - 1]
                    );
                    let now = if chosen == 0 { own } else { chosen };
                    rows.one_of(
                        label,
                        &now,
                        (1..).zip(rungs()).collect(),
                        move |copy, to| set(copy, if to == own { 0 } else { to }),
                    )
                }
                (None, said) => {
                    help =
                        "The rules have no steps from this. Enter lets you say what it counts as."
                            .into();
                    let put = move |copy: &mut WorkingCopy, rung: &str| {
                        *line(part(copy)) = (!rung.is_empty()).then(|| rung.to_owned())
                    };
                    let said = if said.is_empty() {
                        "none given".into()
                    } else {
                        said.to_lowercase()
                    };
                    rows.phrase(label, "", put).shown(said).choose_from(rungs)
                }
            };
            row.on_clear(move |copy| set(copy, 0))
        }
        Control::Gold(dial, tiers, words) => {
            let (gp, set) = (dial(part(&mut rows.now)).get(), turn(*dial));
            let said = (words.0)(part(&mut rows.now)).clone();
            let stops: Vec<i32> = tiers(&ritual.prices(rules))
                .iter()
                .map(|tier| tier.gp)
                .chain([0])
                .collect();
            let shown = listing([&only_if(gp > 0, gold(gp)), &said], ", ");
            let row = rows
                .counter(label, gp, 0..=MAX_GP, set)
                .shown(if shown.is_empty() { "none" } else { &shown });
            row.on_step(move |copy, by| set(copy, next_stop(&stops, gp, by).unwrap_or(gp)));
            row.count = row.typed.take();
            with_words(row, &said, words, part)
        }
        Control::Dice(lens) => {
            let (now, takes_any) = (
                lens(part(&mut rows.now)).clone(),
                ritual.system().has(Part::BookToll),
            );
            let (d6s, stops) = (
                now.d6s(),
                ritual.prices(rules).toll.dice_that_count_beside(now.d6s()),
            );
            let set = move |copy: &mut WorkingCopy, d6s| *lens(part(copy)) = TollDice::d6(d6s);
            rows.counter(label, d6s, 0..=MAX_SMALL, set)
                .shown(if now.is_some() {
                    now.to_string()
                } else {
                    "none".into()
                })
                .on_step(move |copy, by| {
                    next_stop(&stops, d6s, by)
                        .into_iter()
                        .for_each(|next| set(copy, next))
                })
                .on_text(&now.to_string(), Kind::Number, move |copy, text| {
                    let dice: TollDice = if text.contains(['d', 'D']) {
                        text.parse()?
                    } else {
                        format!("0{text}d6").parse()?
                    };
                    if !takes_any && !dice.is_only_d6s() {
                        return Err(InputError::OnlyD6s);
                    }
                    *lens(part(copy)) = dice;
                    Ok(())
                })
        }
    };
    row.topic(facts.topic).help(help)
}

/// Has Enter edit the words that go with a row.
fn with_words<'r, 'a, T>(
    row: &'r mut Row<'a, WorkingCopy>,
    said: &str,
    WordsOf(lens, _): &'static WordsOf<T>,
    part: fn(&mut WorkingCopy) -> &mut T,
) -> &'r mut Row<'a, WorkingCopy> {
    row.on_text(said, Kind::Words, move |copy, text| {
        text.clone_into(lens(part(copy)));
        Ok(())
    })
}
