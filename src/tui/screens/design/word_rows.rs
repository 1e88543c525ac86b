//! The designer's rows that have no price: backlash, words, and the spell's own facts.

use crate::library::drafts::WorkingCopy;
use crate::report::players::Audience;
use crate::report::ritual::method::Detail;
use crate::report::ritual::stat_block;
use crate::rules::casting::drawing;
use crate::rules::consequence::Consequence;
use crate::rules::core::rule_note::Topic;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::pricing::Price;
use crate::rules::spell::SCHOOLS;
use crate::rules::systems::profile::Part;
use crate::tui::screens::design::DesignRows;
use crate::tui::state::context::Context;
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::input::Action;
use crate::tui::widgets::row::{Lens, Look};
use crate::tui::widgets::rows::split_words;

/// Its name, its system and its spell.
pub fn identity(rows: &mut DesignRows, ritual: &Ritual) {
    let (system, spell) = (ritual.system(), &ritual.spell);
    rows.required("Name", |s| &mut s.design.name)
        .help("A new name carries over to sheets and variants when it is saved.");
    rows.button("System", Action::PickSystem)
        .shown(system.terms().noun)
        .help("Enter converts it to another system.");
    if system.has(Part::Spell) {
        rows.button("Spell", Action::PickSpell)
            .shown(ritual.spell_name())
            .help("Enter chooses another spell.");
    } else {
        let level = ritual.level;
        let describe = move |s: &mut WorkingCopy, feat: &str| {
            (s.design.spell.name, s.design.spell.level) = (feat.to_owned(), Some(level));
        };
        rows.phrase("Feat", &spell.name, describe)
            .help("What is to be done, in a few words.");
    }
    for tick in system.rules().ticks(ritual) {
        let (label, help) = (tick.label.clone(), tick.help);
        rows.toggle(&label, tick.on, move |s, _| tick.flip(&mut s.design))
            .help(help);
    }
}

pub fn success(rows: &mut DesignRows, priced: &PricedDesign, audience: Audience) {
    let ritual = &priced.ritual;
    let does = audience.told(&stat_block::does(
        ritual,
        &priced.assessment,
        audience.dcs(),
    ));
    rows.button("On success", Action::EditSuccess)
        .shown(if does.is_empty() {
            ritual.spell.summary()
        } else {
            &does
        })
        .on_clear(|s| s.design.success = None)
        .help("Enter changes what it puts on a target's sheet. x restores the {spell}'s own.");
}

pub fn on_helpers(rows: &mut DesignRows) {
    rows.tick("Falls on the helpers too", |s| {
        &mut s.design.backlash.hits_helpers
    })
    .help("Unticked, the leader bears it alone.");
}

pub fn backlash<'a>(
    rows: &mut DesignRows<'a>,
    ritual: &Ritual,
    price: &Price,
    context: RulesContext<'a>,
) {
    rows.heading(ritual.system().terms().failure);

    for (at, outcome) in ritual.design.backlash.outcomes.iter().enumerate() {
        let words = stat_block::outcome_words(outcome, ritual, price, Detail::Screen);
        let row = rows.button("", Action::EditOutcome(at));
        row.look = Look::Entry;
        row.shown(&words)
            .secret()
            .help(words)
            .on_clear(move |s| drop(s.design.backlash.outcomes.remove(at)));
    }
    let ritual = ritual.clone();
    let tabled = std::rc::Rc::new(move || {
        let table = context.table(ritual.system().profile().tables.failures);
        let entries = drawing::closest_first(table, &ritual).into_iter();
        entries
            .map(|entry| drawing::as_outcome(entry, &ritual, None))
            .collect::<Vec<_>>()
    });
    let suggested = tabled.clone();
    rows.adder("Add an outcome", move |s, text| {
        let known = tabled().into_iter().find(|outcome| outcome.text == text);
        s.design
            .backlash
            .outcomes
            .push(known.unwrap_or_else(|| Consequence::of_words(text)));
    })
    .suggest(move || {
        suggested()
            .into_iter()
            .map(|outcome| outcome.text)
            .collect()
    })
    .secret()
    .help("One is drawn at a {backlash}. With none, the workbench's own tables are used.");
}

pub fn words<'a>(rows: &mut DesignRows<'a>, ritual: &Ritual, cx: &'a Context) {
    let system = ritual.system();
    rows.heading("Words");
    rows.text("Description", |s| &mut s.design.description)
        .prose()
        .help("For the players, and worth reading aloud.");
    rows.text("GM notes", |s| &mut s.design.gm_notes)
        .prose()
        .secret()
        .help("Never shown to players.");
    if system.has(Part::Limitations) {
        rows.text("Place", |s| &mut s.design.limitations.place)
            .help("Where it must be done. This has no price.");
        rows.text("Option", |s| &mut s.design.limitations.option)
            .help("The one option of the {spell} that this does. This has no price.");
    }
    rows.words("Tags", |s| &mut s.design.tags)
        .help(system.profile().tags_help);
    if !system.has(Part::Customs) {
        rows.text("Culture", |s| &mut s.design.culture)
            .help("Whose tradition it comes from.");
    }
    rows.text("Source", |s| &mut s.design.source)
        .help("The book and page that it is from.");
    rows.parsed("Effect roll", |s| &mut s.design.effect_roll)
        .help("Dice to roll and read out on success, which land on nobody.");
    let names = || {
        cx.shelf
            .items()
            .iter()
            .map(|item| item.ritual.name().to_owned())
            .collect()
    };
    let variant = rows
        .text("Variant of", |s| &mut s.design.variant_of)
        .choose_from(names);
    variant
        .help("A variant keeps its parent's {spell} and limited target, and shares its slot.")
        .topic(Topic::Variant);
    if system.has(Part::Skills) {
        for row in rows.entries("Another skill to learn it with", |s| {
            &mut s.design.casting.learn_with
        }) {
            row.choose_from(|| cx.party.skill_suggestions())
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
            row.choose_from(|| SCHOOLS.map(String::from).into());
        }
        if ritual.system().has(Part::FurtherSchools) {
            for row in rows.entries("Another school", |s| &mut s.design.spell.also_schools) {
                row.choose_from(|| SCHOOLS.map(String::from).into())
                    .help("By the tables, each further school adds a third of its own DC.");
            }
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
