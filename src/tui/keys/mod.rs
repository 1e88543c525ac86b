//! One table drives dispatch, the footer, the help and the manual.

mod casting;
mod common;
mod dialogs;
mod screens;

use crate::rules::design::System;
use crate::rules::systems::profile::Part;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::input::{Action, Key};
use crate::tui::widgets::wording::worded;

pub use casting::*;
pub use common::*;
pub use dialogs::*;
pub use screens::*;

impl Action {
    /// Whether it belongs to weaving or channeling, and so has no place in a mundane work's help.
    fn is_magic(self) -> bool {
        matches!(
            self,
            Self::NewWeaving | Self::MakeRitual | Self::Distract | Self::Disrupt | Self::Teacher
        )
    }
}

/// The keys for one action, and what is said of it.
pub struct Binding {
    pub keys: &'static [Key],
    pub action: Action,
    /// For the footer. Empty keeps it out.
    pub label: &'static str,
    /// For the help and the manual. Empty where the binding before it speaks for both.
    pub help: &'static str,
}

impl Binding {
    /// The keys as the footer shows them.
    pub fn caption(&self) -> String {
        match (self.action, self.keys.first()) {
            (Action::Up, _) => "↑↓".into(),
            (Action::Left, _) => "←→".into(),
            (Action::Raise, _) => "<>".into(),
            (_, Some(key)) => key.to_string(),
            (_, None) => "0-9".into(),
        }
    }
}

/// The keys of one screen, dialog or widget. The footer keeps the earlier ones when it runs out of room.
pub struct Keymap {
    pub name: &'static str,
    pub bindings: &'static [Binding],
}

impl Keymap {
    /// Each line of help, with every key that it speaks for.
    pub fn explained(&self, system: System) -> Vec<(Vec<String>, String)> {
        let line = |bindings: &[Binding]| {
            let mut keys: Vec<String> = bindings
                .iter()
                .flat_map(|b| b.keys)
                .map(Key::to_string)
                .collect();
            if keys.is_empty() {
                keys.push(bindings[0].caption());
            }
            (keys, worded(bindings[0].help, system))
        };
        let fits =
            |bindings: &&[Binding]| system.has(Part::Spell) || !bindings[0].action.is_magic();
        self.bindings
            .chunk_by(|_, next| next.help.is_empty())
            .filter(fits)
            .map(line)
            .collect()
    }
}

/// The tables of the manual's key page.
pub fn manual() -> String {
    let mut page = String::new();
    for keymap in KEYMAPS {
        page += &format!(
            "\n## {}\n\n| Keys | What they do |\n|---|---|\n",
            worded(keymap.name, System::default())
        );
        for (keys, help) in keymap.explained(System::default()) {
            page += &format!("| `{}` | {help} |\n", keys.join("` `"));
        }
    }
    page
}

/// Whether a pane with these maps takes letters as text.
pub fn are_for_typing(keymaps: &[&'static Keymap]) -> bool {
    let typing = [&FIELD, &SEARCH, &PICKER, &ORACLE, &OWN_DIE];
    keymaps
        .iter()
        .any(|keymap| typing.iter().any(|own| std::ptr::eq(*own, *keymap)))
}

/// Whether a pane with these maps has a field for a paste. A search takes only a short line.
pub fn take_paste(keymaps: &[&'static Keymap], text: &str) -> bool {
    let has = |own: &Keymap| keymaps.iter().any(|keymap| std::ptr::eq(own, *keymap));
    let is_a_line = text.len() < 1000 && !text.trim().contains(['\n', '\r']);
    has(&FIELD) || has(&PICKER) || has(&ORACLE) || (has(&SEARCH) && is_a_line)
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
    &PICKER,
    &DESIGN,
    &CIRCLE,
    &CAST,
    &OWN_DIE,
    &PARTY,
    &ROLLS,
    &REPERTOIRE,
    &STUDY,
    &PREVIEW,
    &JOURNAL,
    &SOLO,
    &ORACLE,
    &MENU,
    &PAGER,
    &CONFIRM,
    &DIALOG,
];
