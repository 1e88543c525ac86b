//! The designer's rows that have no price: backlash, words, and the spell's own facts.

use super::rows::DesignRows;
use crate::library::Library;
use crate::library::drafts::WorkingCopy;
use crate::rules::casting::drawing;
use crate::rules::core::finding::Topic;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::spell::SCHOOLS;
use crate::rules::systems::profile::Part;
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::rows::{Lens, split_words};

pub fn backlash<'a>(rows: &mut DesignRows<'a>, ritual: &Ritual, context: RulesContext<'a>) {
    let failure = ritual.system().terms().failure;
    rows.heading(failure);
    rows.tick("Falls on the helpers too", |s| {
        &mut s.design.backlash.hits_helpers
    })
    .help("Unticked, the leader bears it alone.");
    let outcomes = rows.entries("Add an outcome", |s| &mut s.design.backlash.outcomes);
    for row in outcomes.iter_mut() {
        let whole = row.value.clone();
        row.secret().help(whole);
    }
    if let Some(adder) = outcomes.last_mut() {
        let ritual = ritual.clone();
        adder
            .help("One is drawn at a {backlash}. With none, the workbench's own tables are used.")
            .suggest(move || {
                let table = context.table(ritual.system().profile().tables.failures);
                drawing::suggestions(table, &ritual)
            });
    }
}

pub fn words<'a>(rows: &mut DesignRows<'a>, ritual: &Ritual, library: &'a Library) {
    let (design, system) = (&ritual.design, ritual.system());
    rows.heading("Words");
    rows.text("Description", |s| &mut s.design.description)
        .prose()
        .help("For the players, and worth reading aloud.");
    rows.text("GM notes", |s| &mut s.design.gm_notes)
        .prose()
        .secret()
        .help("Never shown to players.");
    rows.words("Tags", |s| &mut s.design.tags)
        .help(system.profile().tags_help);
    if !system.has(Part::Customs) {
        rows.text("Culture", |s| &mut s.design.culture)
            .help("Whose tradition it comes from.");
    }
    let dice = design
        .effect_roll
        .as_ref()
        .map(ToString::to_string)
        .unwrap_or_default();
    rows.phrase("Effect roll", &dice, |s, _| s.design.effect_roll = None)
        .on_text(&dice, Kind::Words, |s, text| {
            s.design.effect_roll = if text.is_empty() {
                None
            } else {
                Some(text.parse()?)
            };
            Ok(())
        })
        .help("Rolled on success, such as 1d8+5.");
    let names = || {
        library
            .shelf
            .items()
            .iter()
            .map(|item| item.ritual.name().to_owned())
            .collect()
    };
    let variant = rows
        .text("Variant of", |s| &mut s.design.variant_of)
        .suggest(names);
    variant
        .help("A variant keeps its parent's {spell} and limited target, and shares its slot.")
        .topic(Topic::Variant);
    if system.has(Part::Skills) {
        for row in rows.entries("Another skill to learn it with", |s| {
            &mut s.design.casting.learn_with
        }) {
            row.suggest(|| library.party.skill_suggestions())
                .help("Beyond the three usual Knowledge skills.");
        }
    }
}

pub fn facts<'a>(rows: &mut DesignRows<'a>, ritual: &Ritual) {
    fn fact<'a>(
        rows: &mut DesignRows<'a>,
        label: &str,
        now: &str,
        lens: impl Lens<'a, WorkingCopy, Option<String>>,
    ) {
        let was_empty = now.is_empty();
        // Emptying a fact has to be written down, or the catalogue's would come back.
        let set = move |s: &mut WorkingCopy, text: &str| {
            if !(was_empty && text.is_empty()) {
                *lens(s) = Some(text.to_owned());
            }
        };
        rows.phrase(label, now, set)
            .help("As the plain {spell} has it, before any effect above.");
    }
    let (spell, magic) = (&ritual.spell, ritual.system().has(Part::Spell));
    rows.heading(&format!("The {} itself", ritual.system().terms().spell));
    if magic {
        let level = ritual.level;
        let rename = move |s: &mut WorkingCopy, name: &str| {
            (s.design.spell.name, s.design.spell.level) = (name.to_owned(), Some(level));
        };
        rows.phrase("Called", &spell.name, rename)
            .help("A catalogue name, or any name for an effect of your own.");
        fact(rows, "School", &spell.school, |s| {
            &mut s.design.spell.school
        });
        if let Some(row) = rows.list.last_mut() {
            row.suggest(|| SCHOOLS.map(String::from).into());
        }
        fact(rows, "Subschool", &spell.subschool, |s| {
            &mut s.design.spell.subschool
        });
        let descriptors =
            |s: &mut WorkingCopy, text: &str| s.design.spell.descriptors = Some(split_words(text));
        rows.phrase("Descriptors", &spell.descriptors.join(", "), descriptors)
            .help("With commas between.");
    }
    fact(rows, "Range", &spell.range, |s| &mut s.design.spell.range);
    fact(rows, "Duration", &spell.duration, |s| {
        &mut s.design.spell.duration
    });
    fact(rows, "Target", &spell.target, |s| {
        &mut s.design.spell.target
    });
    fact(rows, "Area", &spell.area, |s| &mut s.design.spell.area);
    fact(rows, "Effect", &spell.effect, |s| {
        &mut s.design.spell.effect
    });
    if magic {
        fact(rows, "Save", &spell.save, |s| &mut s.design.spell.save);
    }
}
