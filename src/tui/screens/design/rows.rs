//! Which rows the designer has, and which open from them. Each part of a system brings its own.

use super::{DesignRows, casting_rows, effect_rows, modifier_rows, printed_rows, word_rows};
use crate::library::drafts::WorkingCopy;
use crate::rules::core::limits::MAX_LEVEL;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::words::{listing, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::modifiers::effects::{CHANNELED, EFFECTS};
use crate::rules::modifiers::manner::{FOCUS, MATERIALS};
use crate::rules::systems::profile::Part;
use crate::tui::screens::alternatives::pin_rule_notes;
use crate::tui::screens::circle;
use crate::tui::screens::design::toll_rows;
use crate::tui::state::context::Context;
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::input::{Action, Section};
use crate::tui::widgets::row::Look;
use crate::tui::widgets::rows::Rows;

/// The rows that the rules put a price on.
pub fn main<'a>(copy: &WorkingCopy, priced: &PricedDesign, cx: &'a Context) -> DesignRows<'a> {
    let (ritual, system, mut rows) = (&priced.ritual, priced.ritual.system(), Rows::of(copy));
    rows.heading("Effects");
    let spell = cx.spells.named(ritual.spell_name());
    let least = priced.strict_need.map_or(0, |need| need.least_level(spell));
    rows.counter(
        "Level",
        ritual.level,
        least.min(ritual.level)..=MAX_LEVEL,
        |s, level| s.design.set_level(level),
    )
    .topic(Topic::Level)
    .topic(Topic::LowLevel)
    .help(system.profile().level_help);
    for (part, modifiers) in [
        (Part::Effects, EFFECTS),
        (Part::ChanneledEffects, CHANNELED),
    ] {
        for modifier in if system.has(part) { modifiers } else { &[] } {
            modifier_rows::add(&mut rows, modifier, priced, cx.house);
        }
    }
    if system.has(Part::Limitations) {
        effect_rows::limitations(&mut rows, priced, cx.house);
    }
    more(&mut rows, priced);

    rows.heading(system.terms().casting).topic(Topic::Leader);
    circle::rows::leader(&mut rows, copy, priced, cx);
    casting_rows::helpers(&mut rows, priced, cx);
    casting_rows::skill_summary(&mut rows, priced, cx);
    if system.has(Part::Costs) {
        modifier_rows::add(&mut rows, &MATERIALS, priced, cx.house);
        modifier_rows::add(&mut rows, &FOCUS, priced, cx.house).label = system.terms().focus.into();
    }
    if system.has(Part::Customs) {
        casting_rows::customs(&mut rows, ritual, cx.rules());
    }
    if system.has(Part::Toll) {
        toll_rows::toll(&mut rows, ritual, cx.rules());
    }
    mark_unpriced(&mut rows, ritual, cx);
    pin_rule_notes(&mut rows, &priced.assessment.rule_notes);
    rows
}

/// Says so on each row whose setting the book has no price for.
fn mark_unpriced(rows: &mut DesignRows, ritual: &Ritual, cx: &Context) {
    let unpriced = ritual.unpriced(cx.house);
    for row in rows
        .list
        .iter_mut()
        .filter(|row| row.look != Look::Heading && row.look != Look::Button)
    {
        if row.topics.iter().any(|topic| unpriced.contains(topic)) {
            row.has_no_price = true;
            row.help("The book has no price for this. It is allowed, and leaves the DC as it is.");
        }
    }
}

fn more(rows: &mut DesignRows, priced: &PricedDesign) {
    let (system, ledger) = (priced.ritual.system(), priced.assessment.price.ledger());
    rows.heading("More");
    rows.button(
        &format!("Name, {} and words…", system.terms().spell),
        Action::Open(Section::Words),
    )
    .topic(Topic::Spell)
    .topic(Topic::Variant)
    .help("Its name, description and notes, its system, and the {spell}'s own facts.");
    rows.button(
        &if system.has(Part::Backlash) {
            format!("Success and {}…", system.terms().failure)
        } else {
            "Success…".into()
        },
        Action::Open(Section::Outcomes),
    )
    .help("What goes on a sheet when it works, and when it goes wrong.");
    let against = ledger
        .0
        .iter()
        .filter(|line| line.topic == Topic::Adversary);
    let against = listing(
        against.map(|line| format!("{} {}", line.label, signed(line.amount))),
        ". ",
    );
    if system.has(Part::Adjustments) {
        let help = "Changes of your own to the DC, house rules, and the rarer kinds of toll.";
        let (label, help) = match priced.strict_need {
            _ if !against.is_empty() => ("The story, and tolls…", against.as_str()),
            Some(_) => ("Rarer tolls…", help),
            None => ("The GM's rulings…", help),
        };
        let row = rows
            .button(label, Action::Open(Section::Rulings))
            .help(help);
        row.topics = ledger
            .0
            .iter()
            .map(|line| line.topic)
            .filter(|topic| {
                matches!(
                    topic,
                    Topic::Adjustment(_)
                        | Topic::Printed
                        | Topic::Adversary
                        | Topic::Xp
                        | Topic::PermanentLevels
                        | Topic::Curse
                        | Topic::SharedToll
                )
            })
            .collect();
    }
}

pub fn skills<'a>(copy: &WorkingCopy, priced: &PricedDesign, cx: &'a Context) -> DesignRows<'a> {
    let (ritual, mut rows) = (&priced.ritual, Rows::of(copy));
    for part in ritual.system().profile().parts {
        match part {
            Part::Skills => casting_rows::skills(&mut rows, ritual, cx),
            Part::PricedBy => printed_rows::priced_by(&mut rows, ritual, cx),
            Part::PrintedSkills if ritual.has_printed_skills() => {
                printed_rows::skills(&mut rows, ritual, cx)
            }
            Part::PrintedSkills => {
                casting_rows::skills(&mut rows, ritual, cx);
                printed_rows::time_and_save(&mut rows, ritual, cx);
            }
            Part::InOrder => printed_rows::in_order(&mut rows),
            Part::FirstSkill => casting_rows::first_skill(&mut rows, ritual, cx),
            _ => {}
        }
    }
    rows
}

pub fn helpers<'a>(copy: &WorkingCopy, priced: &PricedDesign, cx: &'a Context) -> DesignRows<'a> {
    let mut rows = Rows::of(copy);
    circle::rows::helpers(&mut rows, copy, priced, cx);
    if priced.ritual.system().has(Part::Costs) {
        casting_rows::limits_on_helpers(&mut rows, &priced.ritual);
    }
    rows
}

pub fn words<'a>(copy: &WorkingCopy, priced: &PricedDesign, cx: &'a Context) -> DesignRows<'a> {
    let (ritual, mut rows) = (&priced.ritual, Rows::of(copy));
    word_rows::identity(&mut rows, ritual);
    word_rows::words(&mut rows, ritual, cx);
    word_rows::facts(&mut rows, ritual);
    casting_rows::steps(&mut rows, ritual);
    rows
}

pub fn outcomes<'a>(copy: &WorkingCopy, priced: &PricedDesign, cx: &'a Context) -> DesignRows<'a> {
    let (ritual, price, mut rows) = (&priced.ritual, &priced.assessment.price, Rows::of(copy));
    word_rows::success(&mut rows, priced, cx.audience);
    for part in ritual.system().profile().parts {
        match part {
            Part::Backlash => word_rows::backlash(&mut rows, ritual, price, cx.rules()),
            Part::BacklashOnHelpers => word_rows::on_helpers(&mut rows),
            Part::BacklashAim => printed_rows::aim(&mut rows, ritual),
            _ => {}
        }
    }
    rows
}

pub fn rulings<'a>(copy: &WorkingCopy, priced: &PricedDesign, cx: &'a Context) -> DesignRows<'a> {
    let (ritual, system, mut rows) = (&priced.ritual, priced.ritual.system(), Rows::of(copy));
    // A season has no GM, so these rows are there only to take away what a design came with.
    let has_a_gm = priced.strict_need.is_none() || cx.party.season().is_none();
    if has_a_gm || !ritual.design.adjustments.is_empty() || !cx.house.modifiers.is_empty() {
        casting_rows::adjustments(&mut rows, ritual, cx.rules());
    }
    if system.has(Part::PrintedDc) && (has_a_gm || ritual.is_printed()) {
        casting_rows::printed_dc(&mut rows, ritual, cx.rules());
    }
    effect_rows::rare_limitations(&mut rows, priced, cx.rules());
    if system.has(Part::Toll) {
        toll_rows::rare_toll(&mut rows, ritual, cx.rules());
    }
    mark_unpriced(&mut rows, ritual, cx);
    rows
}
