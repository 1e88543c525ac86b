//! Saving the design at hand, whose file may have been changed or broken from outside.

use std::path::PathBuf;

use crate::library::drafts::Draft;
use crate::library::toml::document::json;
use crate::library::{Change, DesignSource, Edit, OnClash};
use crate::report::errors::error_page;
use crate::report::format::text::cut;
use crate::report::format::{Page, Piece};
use crate::rules::core::name;
use crate::rules::core::words::{capital, join, only_if};
use crate::rules::design::Design;
use crate::rules::design::ritual::Ritual;
use crate::rules::modifiers::Likeness;
use crate::rules::party::character::Character;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::{AfterSave, DesignEffect, Effect, FollowUp, TerminalEffect};
use crate::tui::state::model::Model;
use crate::tui::state::open_design::{Conflict, OpenDesign};

/// "Timing: yours is rare, and the file's is very-rare."
fn both_values(key: &str, mine: &Design, theirs: &Design) -> Piece {
    let value = |design| match json(design).pointer(&format!("/{}", key.replace('.', "/"))) {
        Some(value) => cut(&value.to_string(), 60),
        None => "not set".into(),
    };
    let name = capital(&key.rsplit('.').next().unwrap_or(key).replace('_', " "));
    Piece::Bullet(format!(
        "{name}: yours is {}, and the file's is {}.",
        value(mine),
        value(theirs)
    ))
}

pub fn save(model: &Model, after: AfterSave) -> Effect {
    let Some(open) = model.designs.at_hand() else {
        return Effect::None;
    };
    let edit = |path: &PathBuf| Effect::Terminal(TerminalEffect::Editor(path.clone()));
    match (open.conflict(&model.library), &open.draft.source, after) {
        (Some(Conflict::Broken(error)), _, AfterSave::Editor) => edit(&error.path),
        (Some(_), ..) => ask(model, after),
        _ if let Some(menu) = ask_those_who_know(model, open, after) => Effect::open(menu),
        _ if open.is_unsaved() => write(open, OnClash::Ask, after),
        (_, DesignSource::File(path), AfterSave::Editor) => edit(path),
        (.., AfterSave::Editor) => write(open, OnClash::Ask, after),
        _ => Effect::say("Nothing has changed since it was saved."),
    }
}

/// Saving over a ritual changes it for everyone who knows it, so the GM is asked. A season has no GM.
fn ask_those_who_know(model: &Model, open: &OpenDesign, after: AfterSave) -> Option<Menu> {
    let (cx, saved) = (model.context(), &open.on_shelf(&model.library)?.ritual);
    let likeness = open.ritual.likeness_to(saved);
    let knowers: Vec<_> = cx
        .party
        .characters
        .iter()
        .filter(|own| own.knows(saved, cx.rules()))
        .collect();
    if likeness == Likeness::Same || knowers.is_empty() {
        return None;
    }
    let (names, know) = (
        join(knowers.iter().map(|own| &own.name)),
        if knowers.len() == 1 { "knows" } else { "know" },
    );
    let design = set_apart(&cx, &open.ritual, likeness, saved.name());
    let label = format!("Save it as {}, which takes study", design.name);
    let menu = Menu::ask(
        "Change the ritual itself?",
        format!("{names} {know} {} as it was saved.", saved.name()),
    );
    let menu = menu.answer('v', &label, save_as(design, after));
    Some(match cx.party.season() {
        Some(_) => menu,
        None => menu.answer(
            'o',
            "Save over it. They will know it as it is now",
            write(open, OnClash::Ask, after),
        ),
    })
}

/// A changed design as a variant of the ritual that it was, or as a new one where it can't be that.
pub fn set_apart(cx: &Context, ritual: &Ritual, likeness: Likeness, was: &str) -> Design {
    let (design, is_a_change) = (&ritual.design, likeness == Likeness::Variant);
    // A variant is mastered only through its parent, and a season has no GM to get round that.
    let has_mastered = |own: &Character| own.has_mastered(was, cx.rules());
    let is_a_variant = is_a_change
        && (cx.party.season().is_none() || cx.party.characters.iter().any(has_mastered));
    let wanted = if is_a_variant && design.name == was {
        format!("{was} (variant)")
    } else {
        design.name.clone()
    };
    Design {
        name: name::numbered(&wanted, |name| !cx.shelf.called(name).is_empty()),
        variant_of: only_if(is_a_variant, was),
        formerly: Vec::new(),
        ..design.clone()
    }
}

/// Saves a design in a file of its own, which becomes the one at hand.
pub fn save_as(design: Design, after: AfterSave) -> Effect {
    let change = Change::to_ritual(DesignSource::New, Design::default(), design, OnClash::Ask);
    Effect::write_for_good(change, FollowUp::Adopt(after))
}

fn write(open: &OpenDesign, on_clash: OnClash, after: AfterSave) -> Effect {
    let Draft { source, base, copy } = open.draft.clone();
    Effect::write_for_good(
        Change::to_ritual(source, base, copy.design, on_clash),
        FollowUp::Adopt(after),
    )
}

pub fn save_as_copy(model: &Model, after: AfterSave) -> Effect {
    let Some(open) = model.designs.at_hand() else {
        return Effect::None;
    };
    let mut design = Design {
        formerly: Vec::new(),
        ..open.draft.copy.design.clone()
    };
    if design.name == open.draft.base.name {
        // A file that can't be read holds no name for now, but will want it back.
        design.name += " (mine)";
    }
    save_as(design, after)
}

/// No answer loses the file's version, and the only one that drops the user's can be undone.
pub fn ask(model: &Model, after: AfterSave) -> Effect {
    let Some(open) = model.designs.at_hand() else {
        return Effect::None;
    };
    let menu = match open.conflict(&model.library) {
        None => return Effect::None,
        Some(Conflict::Broken(error)) => {
            let mend = Effect::Terminal(TerminalEffect::Editor(error.path.clone()));
            Menu::showing(
                "Its file can't be read",
                error_page(error, model.context().audience),
            )
            .answer('e', "Mend it in your editor", mend)
        }
        Some(Conflict::Rival(theirs)) => {
            let edit = Edit {
                base: open.draft.base.clone(),
                edited: open.draft.copy.design.clone(),
            };
            let clashes = edit.over(theirs).1;
            let mut page = Page::default();
            page.text(format!(
                "{} was changed outside, under your unsaved edits.",
                edit.base.name
            ));
            if !model.settings.secret {
                page.0.extend(
                    clashes
                        .iter()
                        .map(|key| both_values(key, &edit.edited, theirs)),
                );
            }
            let combine = if clashes.is_empty() {
                "Save both sets of changes in the one file: they don't overlap"
            } else {
                "Save mine over it. The file's version goes to the trash folder"
            };
            let take_theirs = Effect::Design(DesignEffect::YieldTo(Box::new(theirs.clone())));
            Menu::showing("Two versions", page)
                .answer('m', combine, write(open, OnClash::KeepOurs, after))
                .answer(
                    't',
                    "Take the file's version. Undo brings mine back",
                    take_theirs,
                )
        }
    };
    Effect::open(menu.answer(
        'b',
        "Leave the file as it is, and save mine as a copy",
        save_as_copy(model, after),
    ))
}
