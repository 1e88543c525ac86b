//! The designer's rows: those of each part that the design's system has.

use super::effect_rows::{self, channeled_effects, effects, limitations};
use super::{casting_rows, printed_rows, word_rows};
use crate::library::drafts::WorkingCopy;
use crate::report::players::Audience;
use crate::rules::core::limits::MAX_LEVEL;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::words::{capital, join, only_if};
use crate::rules::design::ritual::Ritual;
use crate::rules::systems::profile::Part;
use crate::tui::screens::circle;
use crate::tui::screens::design::DesignRows;
use crate::tui::screens::what_if::pin_rule_notes;
use crate::tui::state::context::Context;
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::input::Action;
use crate::tui::widgets::rows::Rows;

/// Only the rows of the design's own system.
pub fn all<'a>(copy: &WorkingCopy, priced: &PricedDesign, cx: &'a Context) -> DesignRows<'a> {
    let (ritual, context) = (&priced.ritual, cx.rules());
    let mut rows = Rows::of(copy);
    let parts = ritual.system().profile().parts;
    top(&mut rows, ritual);
    word_rows::success(
        &mut rows,
        ritual,
        &priced.assessment.price,
        Audience::Players { with_dc: false },
    );
    for part in parts {
        match part {
            Part::Effects => effects(&mut rows, ritual),
            Part::ChanneledEffects => channeled_effects(&mut rows, ritual),
            Part::Limitations => limitations(&mut rows, ritual, context),
            Part::Skills => casting_rows::skills(&mut rows, ritual, cx),
            Part::PrintedSkills => printed_rows::skills(&mut rows, ritual, cx),
            Part::InOrder => printed_rows::in_order(&mut rows),
            Part::FirstSkill => casting_rows::first_skill(&mut rows, ritual, cx),
            Part::Costs => casting_rows::costs(&mut rows, ritual, cx),
            Part::Customs => casting_rows::customs(&mut rows, ritual, context),
            Part::Toll => effect_rows::toll(&mut rows, ritual, context),
            // These stand above the rest, or below the circle.
            Part::Spell
            | Part::Feat
            | Part::Adjustments
            | Part::PrintedDc
            | Part::Backlash
            | Part::BacklashOnHelpers
            | Part::BacklashAim => {}
        }
    }
    rows.heading(ritual.system().terms().circle)
        .topic(Topic::Leader);
    circle::rows::leader(&mut rows, copy, priced, cx, true);
    if !cx.party.characters.is_empty() {
        let named = join(priced.circle.helpers.iter().map(|helper| &helper.name));
        let row = rows.button(
            &capital(&format!("{}s", ritual.system().terms().helper)),
            Action::Cast,
        );
        row.help("Those with names are ticked on the {Circle} screen, and Enter goes there.");
        if priced.circle.crowd == 0 && !named.is_empty() {
            row.topic(Topic::Helpers);
        }
        row.shown(named);
    }
    circle::rows::crowd(&mut rows, priced, context);
    for part in parts {
        match part {
            Part::Adjustments => casting_rows::adjustments(&mut rows, ritual, context),
            Part::BacklashOnHelpers => word_rows::on_helpers(&mut rows),
            Part::BacklashAim => printed_rows::aim(&mut rows, ritual),
            Part::PrintedDc => casting_rows::printed_dc(&mut rows, ritual, context),
            Part::Backlash => {
                word_rows::backlash(&mut rows, ritual, &priced.assessment.price, context)
            }
            _ => {}
        }
    }
    word_rows::words(&mut rows, ritual, cx);
    word_rows::facts(&mut rows, ritual);
    pin_rule_notes(&mut rows, &priced.assessment.rule_notes);
    rows
}

fn top(rows: &mut DesignRows, ritual: &Ritual) {
    let (system, spell) = (ritual.system(), &ritual.spell);
    rows.required("Name", |s| &mut s.design.name)
        .help("A new name carries over to sheets and variants when it is saved.");
    rows.button("System", Action::PickSystem)
        .shown(system.terms().noun)
        .help("Switch it, keeping what carries over.");
    if system.has(Part::Spell) {
        let school = only_if(
            !spell.school.is_empty(),
            format!(", {}", spell.school.to_lowercase()),
        );
        let row = rows
            .button("Spell", Action::PickSpell)
            .shown(format!("{}{school}", ritual.spell_name()));
        row.help("Choose another spell. Its facts are at the end of this list.");
        row.topics = vec![Topic::Spell];
    } else {
        let level = ritual.level;
        let describe = move |s: &mut WorkingCopy, feat: &str| {
            (s.design.spell.name, s.design.spell.level) = (feat.to_owned(), Some(level));
        };
        rows.phrase("Feat", &spell.name, describe)
            .help("What is to be done, in a few words.");
    }

    rows.counter("Level", ritual.level, 0..=MAX_LEVEL, |s, level| {
        s.design.set_level(level)
    })
    .topic(Topic::Level)
    .help(system.profile().level_help);
    for tick in system.rules().ticks(ritual) {
        let (label, help) = (tick.label.clone(), tick.help);
        rows.toggle(&label, tick.on, move |s, _| tick.flip(&mut s.design))
            .help(help);
    }
}
