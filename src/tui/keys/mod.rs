//! One table drives dispatch, the footer, the help and the manual.

mod casting;
mod common;
mod dialogs;
mod screens;

pub use casting::*;
pub use common::*;
pub use dialogs::*;
pub use screens::*;

use crate::rules::core::words::listing;
use crate::rules::design::System;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::input::{Action, Key};
use crate::tui::widgets::wording::worded;

impl Action {
    /// Whether it belongs to weaving or channeling, and so has no place in a mundane work's help.
    pub fn is_magic(self) -> bool {
        matches!(
            self,
            Self::Found
                | Self::Enemy
                | Self::NewWeaving
                | Self::MakeRitual
                | Self::Distract
                | Self::Disrupt
        )
    }
}

/// The keys for one action, and what is said of it.
pub struct Binding {
    /// A rare command has none, and is run from the list that `?` opens.
    pub keys: &'static [Key],
    pub action: Action,
    /// For the footer. Empty keeps it out.
    pub label: &'static str,
    /// For the list of commands and the manual. Empty where the binding before it speaks for both.
    pub help: &'static str,
}

impl Binding {
    /// The keys as the footer shows them.
    pub fn caption(&self) -> String {
        match (self.action, self.keys.first()) {
            (Action::Up, _) => "↑↓".into(),
            (Action::Left, _) => "←→".into(),
            (Action::NextSection, _) => "]".into(),
            (_, Some(key)) => key.to_string(),
            (Action::Digits, None) => "0-9".into(),
            (_, None) => String::new(),
        }
    }
}

/// The keys of one screen, dialog or widget. The footer keeps the earlier ones when it runs out of room.
pub struct Keymap {
    pub name: &'static str,
    pub bindings: &'static [Binding],
}

/// The tables of the manual's key page.
pub fn manual() -> String {
    let mut page = String::new();
    for keymap in KEYMAPS {
        page += &format!(
            "\n## {}\n\n| Keys | What they do |\n|---|---|\n",
            worded(keymap.name, System::default())
        );
        for bindings in keymap.bindings.chunk_by(|_, next| next.help.is_empty()) {
            let keys = match listing(
                bindings.iter().flat_map(|own| own.keys).map(Key::to_string),
                "` `",
            ) {
                keys if keys.is_empty() => bindings[0].caption(),
                keys => keys,
            };
            let keys = if keys.is_empty() {
                "from `?`".into()
            } else {
                format!("`{keys}`")
            };
            page += &format!(
                "| {keys} | {} |\n",
                worded(bindings[0].help, System::default())
            );
        }
    }
    page
}

/// Whether a pane with these maps takes letters as text.
pub fn are_for_typing(keymaps: &[&'static Keymap]) -> bool {
    let typing = [&FIELD, &SEARCH, &PICKER, &ORACLE, &OWN_DIE, &COMMANDS];
    keymaps
        .iter()
        .any(|keymap| typing.iter().any(|own| std::ptr::eq(*own, *keymap)))
}

/// Whether a pane with these maps has a field for a paste. A search takes only a short line.
pub fn take_paste(keymaps: &[&'static Keymap], text: &str) -> bool {
    let has = |own: &Keymap| keymaps.iter().any(|keymap| std::ptr::eq(own, *keymap));
    let is_a_line = text.len() < 1000 && !text.trim().contains(['\n', '\r']);
    has(&FIELD) || has(&PICKER) || has(&ORACLE) || ((has(&SEARCH) || has(&ENEMY_FORM)) && is_a_line)
}

/// The maps for a pane with a form. `before` takes keys from the rows, and `after` gets those that they leave.
pub fn for_form(
    form: &Form,
    before: &[&'static Keymap],
    after: &[&'static Keymap],
) -> Vec<&'static Keymap> {
    if form.is_editing() {
        vec![&FIELD]
    } else {
        [before, &[&ROWS], after, &[&LISTS]].concat()
    }
}

/// A command with no key of its own.
const fn rare(action: Action, help: &'static str) -> Binding {
    key(&[], action, "", help)
}

const fn key(
    keys: &'static [Key],
    action: Action,
    label: &'static str,
    help: &'static str,
) -> Binding {
    Binding {
        keys,
        action,
        label,
        help,
    }
}

pub static KEYMAPS: &[&Keymap] = &[
    &EVERYWHERE,
    &ALWAYS,
    &LISTS,
    &ROWS,
    &FIELD,
    &LIBRARY,
    &SEARCH,
    &COMMANDS,
    &PICKER,
    &DESIGN,
    &SUGGESTIONS,
    &CIRCLE,
    &CAST,
    &ENEMY_FORM,
    &AGAINST_AN_ENEMY,
    &OWN_DIE,
    &PARTY,
    &ROLLS,
    &REPERTOIRE,
    &STUDY,
    &PREVIEW,
    &PASTED_SHEET,
    &JOURNAL,
    &SOLO,
    &ORACLE,
    &PLAYERS_PAGE,
    &SET,
    &MENU,
    &PAGER,
    &CONFIRM,
    &SECTION,
    &DIALOG,
];
