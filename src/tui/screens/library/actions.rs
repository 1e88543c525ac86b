//! What each key does to the highlighted or marked rituals, and when it is offered.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::{LibraryRow, LibraryScreen, several, view};
use crate::library::diff::Diff;
use crate::library::{Change, DesignSource, Item, Marked, OnClash};
use crate::report;
use crate::rules::core::name;
use crate::rules::design::{Design, SpellFacts, System};
use crate::tui::dialogs::study::StudyDialog;
use crate::tui::dialogs::{chosen_spell, several as bulk};
use crate::tui::screens::design_form::copy_stat_block;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::{
    AfterSave, BookEffect, DesignEffect, Effect, FollowUp, TerminalEffect,
};
use crate::tui::state::open_design::DesignId;
use crate::tui::state::pane::Reply;
use crate::tui::state::question::Question;
use crate::tui::state::screen::Screen;
use crate::tui::widgets::input::{Action, Availability};
use crate::tui::widgets::wording::worded;

impl LibraryScreen {
    pub(super) fn offers(&self, cx: &Context, action: Action) -> Availability {
        use Action::*;
        let has_marks = !self.marked.is_empty();
        let is_narrowed = has_marks || !self.finder.query().is_empty();
        match (action, self.highlighted()) {
            (Retag | MoveTo, _) if has_marks => Availability::Yes,
            (Enemy, _) if !cx.party.is_solo() => Availability::called("enemy"),
            (Suggest, Some(LibraryRow::Broken { .. }) | None)
            | (Suggest | Editor, Some(LibraryRow::Spell(_))) => Availability::No,
            (Accept, Some(LibraryRow::Spell(_))) => Availability::called("design it"),
            (Remove, _) if has_marks => Availability::As(format!("delete {}", self.marked.len())),
            (Found | Study | Duplicate | Rename | Variant | Import | Editor | New, _)
                if has_marks =>
            {
                Availability::Quiet
            }
            (MarkAll, _) if is_narrowed => Availability::Yes,
            (Compare | Suggest, _) if cx.is_secret() => Availability::No,
            (Compare, Some(LibraryRow::Ritual(_))) if (1..=2).contains(&self.marked.len()) => {
                Availability::Yes
            }
            (Compare, Some(LibraryRow::Ritual(item)))
                if cx
                    .shelf
                    .original_of(&item.ritual)
                    .is_some_and(|own| *own != item.ritual) =>
            {
                Availability::Yes
            }
            (MarkAll, _) | (Retag | MoveTo | Compare, Some(LibraryRow::Ritual(_))) => {
                Availability::Quiet
            }
            (Retag | MoveTo | Compare, _) => Availability::No,
            (Cast, Some(LibraryRow::Ritual(item))) => {
                Availability::As(worded("{cast}", item.ritual.system()))
            }
            (Accept, Some(LibraryRow::Broken { .. })) => {
                Availability::called("mend it in your editor")
            }
            (Remove, Some(LibraryRow::Broken { is_ritual, .. })) => Availability::when(*is_ritual),
            (Accept | Read, Some(_)) | (Cast | Remove | Copy, Some(LibraryRow::Unsaved(_))) => {
                Availability::Yes
            }
            (Editor, Some(_)) => Availability::Yes,
            (
                Duplicate | Rename | Variant | Study | Toggle | Remove | Copy,
                Some(LibraryRow::Ritual(_)),
            ) => Availability::Yes,
            (
                Accept | Read | Cast | Editor | Duplicate | Rename | Variant | Study | Toggle
                | Remove | Copy,
                _,
            ) => Availability::No,
            (Back, _) if !self.finder.typing && !self.finder.query().is_empty() => {
                Availability::called("show all")
            }
            (Back, _) if has_marks && !self.finder.typing => Availability::called("unmark"),
            _ => Availability::Yes,
        }
    }

    fn marked_items(&self, cx: &Context) -> Vec<Arc<Item>> {
        if self.marked.is_empty() {
            return Vec::new();
        }
        let items = cx.shelf.items().iter();
        items
            .filter(|item| self.marked.contains(&item.as_marked()))
            .cloned()
            .collect()
    }

    fn marked_names(&self, cx: &Context) -> Vec<String> {
        self.marked_items(cx)
            .iter()
            .map(|item| item.ritual.name().to_owned())
            .collect()
    }

    fn listed_names(&self) -> Vec<String> {
        self.shown
            .iter()
            .filter_map(|listed| {
                if let LibraryRow::Ritual(item) = listed {
                    Some(item.ritual.name().to_owned())
                } else {
                    None
                }
            })
            .collect()
    }

    /// Those that are marked, or else the one that is highlighted.
    fn chosen(&self, cx: &Context) -> Vec<Arc<Item>> {
        match (self.marked_items(cx), self.highlighted()) {
            (marked, Some(LibraryRow::Ritual(item))) if marked.is_empty() => vec![item.clone()],
            (marked, _) => marked,
        }
    }

    pub(super) fn changes_to(&self, item: &Item) -> Option<DesignId> {
        self.changed
            .iter()
            .find(|open| open.is_of(item))
            .map(|open| open.id)
    }

    fn mark_all(&mut self) {
        let listed = self.shown.iter().filter_map(|listed| match listed {
            LibraryRow::Ritual(item) => Some(item.as_marked()),
            _ => None,
        });
        let listed: BTreeSet<Marked> = listed.collect();
        self.marked = if self.marked == listed {
            BTreeSet::new()
        } else {
            listed
        };
    }

    pub(super) fn act(&mut self, cx: &Context, action: Action) -> Reply {
        use Action::{Accept, Cast, Editor, Remove, Suggest};
        Reply::Stay(match (action, self.highlighted().cloned()) {
            (Action::Found, _) => Effect::open(Dialog::Found),
            (Accept, Some(LibraryRow::Spell(spell))) => chosen_spell::take(
                cx,
                SpellFacts::of(&spell, spell.usual_level()),
                System::default(),
                false,
                None,
            ),
            (Action::MarkAll, _) => {
                self.mark_all();
                Effect::None
            }
            (Action::Back, _) if !self.marked.is_empty() => {
                self.marked.clear();
                Effect::None
            }
            (Action::Retag, _) => Effect::ask(Question::Tags(self.chosen(cx))),
            (Action::MoveTo, _) => Effect::ask(Question::Folder(self.chosen(cx))),
            (Remove, _) if !self.marked.is_empty() => bulk::delete(&self.chosen(cx)),
            (Action::Sort, _) => Effect::open(several::ask_for_order(self.finder.query())),
            (Action::Compare, Some(LibraryRow::Ritual(item))) => {
                match several::pair(cx, &self.marked_items(cx), &item) {
                    Some((from, to)) => Effect::read(
                        "Compared",
                        report::ritual::diff::page(&Diff::between(from, to, cx.rules())),
                    ),
                    None => Effect::say(
                        "It has no parent or starter. Mark another with space, and compare it with that.",
                    ),
                }
            }
            (Action::Enemy, Some(LibraryRow::Ritual(item))) => {
                Effect::open(Dialog::Enemy(item.ritual.clone()))
            }
            (Action::Book, _) => {
                let marked = self.marked_names(cx);
                Effect::Book(BookEffect::Choose(if marked.is_empty() {
                    self.listed_names()
                } else {
                    marked
                }))
            }
            (Action::Import, _) => Effect::ask(Question::ImportPath(String::new())),
            (Action::Handout, listed) => {
                let name = match listed {
                    Some(LibraryRow::Ritual(item)) => Some(item.ritual.name().to_owned()),
                    _ => None,
                };
                Effect::open(Dialog::Handout {
                    highlighted: name,
                    marked: self.marked_names(cx),
                    listed: self.listed_names(),
                })
            }
            (Action::Read, Some(listed)) => Effect::read("Stat block", view::page(cx, &listed)),
            (Action::Copy, Some(listed)) => copy_stat_block(&view::page(cx, &listed)),
            (Accept | Editor, Some(LibraryRow::Broken { error, .. })) => {
                Effect::Terminal(TerminalEffect::Editor(error.path))
            }
            (Remove, Some(LibraryRow::Broken { error, .. })) => {
                trash(&error.file_name(), error.path)
            }
            (Remove, Some(LibraryRow::Unsaved(open))) => {
                Effect::Design(DesignEffect::Discard(open.id))
            }
            (Remove, Some(LibraryRow::Ritual(item))) => remove(cx, &item, self.changes_to(&item)),
            (Accept | Cast | Suggest | Editor, Some(LibraryRow::Unsaved(open))) => {
                open_then(DesignEffect::Resume(open.id), action)
            }
            (Accept | Cast | Suggest | Editor, Some(LibraryRow::Ritual(item))) => {
                open_then(DesignEffect::OpenItem(item), action)
            }
            (Action::Toggle, Some(LibraryRow::Ritual(item))) => {
                if !self.marked.remove(&item.as_marked()) {
                    self.marked.insert(item.as_marked());
                }
                self.finder.cursor.act(Action::Down, self.shown.len());
                Effect::None
            }
            (Action::Study, Some(LibraryRow::Ritual(item))) => {
                StudyDialog::open(cx, &item.ritual, None)
            }
            (Action::Variant, Some(LibraryRow::Ritual(item))) => {
                Effect::open_new(item.ritual.variant(), Design::default())
            }
            (Action::Duplicate, Some(LibraryRow::Ritual(item))) => {
                let copy = Design {
                    formerly: Vec::new(),
                    ..item.ritual.design.clone()
                };
                let change =
                    Change::to_ritual(DesignSource::New, Design::default(), copy, OnClash::Ask);
                Effect::write("duplicate", change, FollowUp::Show)
            }
            (Action::Rename, Some(LibraryRow::Ritual(item))) => {
                Effect::ask(Question::RitualName(item))
            }
            _ => return Reply::Pass,
        })
    }
}

fn trash(name: &str, path: PathBuf) -> Effect {
    let said = FollowUp::Say(format!("{name} is in the library's trash folder."));
    Effect::write("delete", Change::trashing(path), said)
}

fn remove(cx: &Context, item: &Item, changes: Option<DesignId>) -> Effect {
    let name = item.ritual.name();
    match (changes, &item.path) {
        (Some(id), _) => Effect::Design(DesignEffect::Discard(id)),
        (None, Some(path)) => trash(name, path.clone()),
        (None, None) => {
            let said = format!("{name} is hidden. It is a starter, so there is no file to delete.");
            cx.edit_house_rules("delete", FollowUp::Say(said), |rules| {
                name::add(&mut rules.hidden_starters, name)
            })
        }
    }
}

/// What Enter, `c` and `e` do once the design is at hand.
fn open_then(open: DesignEffect, action: Action) -> Effect {
    let next = match action {
        Action::Accept => Effect::Go(Screen::Design),
        Action::Cast => Effect::Go(Screen::Circle),
        Action::Suggest => Effect::all([Effect::Go(Screen::Design), Effect::Run(Action::Suggest)]),
        _ => Effect::Design(DesignEffect::Save(AfterSave::Editor)),
    };
    Effect::all([Effect::Design(open), next])
}
