//! Moves through rows, and changes them.

use std::cell::Cell;

use super::editor::{Editor, Kind};
use super::input::{Action, Availability, Intent, Key};
use super::list::Cursor;
use super::row::{Look, Row, Typed};
use super::rows::Rows;

/// What came of an intent.
pub enum FormEvent<T> {
    /// The new value, and the name of the row that made it.
    Changed(T, String),
    Pressed(Action),
    Handled,
    Ignored,
}

/// The place in a list of rows, and the one that is being typed into.
#[derive(Default)]
pub struct Form {
    pub cursor: Cursor,
    pub(super) editor: Option<Editor>,
    /// The row being edited, by its label and how many of that label are above it. A reload may move it.
    edited: (String, usize),
    /// The highlighted row as it was last drawn, for the footer: its look, and what can be typed into it.
    pub(super) drawn: Cell<(Look, Option<Kind>)>,
}

impl Form {
    pub fn is_editing(&self) -> bool {
        self.editor.is_some()
    }

    pub fn is_typing_number(&self) -> bool {
        self.editor
            .as_ref()
            .is_some_and(|editor| editor.kind == Kind::Number)
    }

    /// `None` for an action that is not the form's.
    pub fn availability(&self, action: Action) -> Option<Availability> {
        if let Some(editor) = &self.editor {
            return Some(editor.availability(action));
        }
        let (look, kind) = self.drawn.get();
        let shown = match action {
            Action::Toggle => matches!(look, Look::Tick(_)),
            Action::Left => matches!(look, Look::Choice | Look::Stepper),
            Action::Digits => kind == Some(Kind::Number) && look == Look::Text,
            Action::Accept if matches!(look, Look::Button | Look::Entry) && kind.is_none() => {
                return Some(Availability::called("open"));
            }
            Action::Accept => {
                kind.is_some_and(|kind| kind != Kind::Number) && look != Look::Tick(false)
            }
            _ => return None,
        };
        Some(if shown {
            Availability::Yes
        } else {
            Availability::Quiet
        })
    }

    fn note_edited<T>(&mut self, rows: &Rows<T>, at: usize) {
        let label = &rows.list[at].label;
        let above = rows.list[..at].iter().filter(|row| row.label == *label);
        self.edited = (label.clone(), above.count());
    }

    fn edited_row<T>(&self, rows: &Rows<T>) -> Option<usize> {
        self.editor.as_ref()?;
        (0..rows.list.len())
            .filter(|at| rows.list[*at].label == self.edited.0)
            .nth(self.edited.1)
    }

    /// The highlighted row, which is never a heading.
    pub fn at<T>(&self, rows: &Rows<T>) -> usize {
        let from = self
            .edited_row(rows)
            .unwrap_or(self.cursor.at)
            .min(rows.list.len().saturating_sub(1));
        let mut near = (from..rows.list.len()).chain((0..from).rev());
        near.find(|at| rows.list[*at].look != Look::Heading)
            .unwrap_or(0)
    }

    /// What the number being typed would make of it.
    pub fn preview<T: Clone>(&self, rows: &Rows<T>, now: &T) -> Option<T> {
        let editor = self
            .editor
            .as_ref()
            .filter(|editor| editor.kind == Kind::Number)?;
        let mut next = now.clone();
        (rows
            .list
            .get(self.edited_row(rows)?)?
            .typed_as(editor.kind)?
            .set)(&mut next, editor.answer())
        .ok()
        .map(|()| next)
    }

    fn travel<T>(&mut self, action: Action, rows: &Rows<T>) -> bool {
        let (from, len) = (self.at(rows), rows.list.len());
        let is_heading = |at: &usize| {
            rows.list
                .get(*at)
                .is_some_and(|row| row.look == Look::Heading)
        };
        self.cursor.at = from;
        match action {
            Action::NextField => return self.travel(Action::Down, rows),
            Action::PreviousField => return self.travel(Action::Up, rows),
            Action::Up => self.cursor.at = (0..from).rfind(|at| !is_heading(at)).unwrap_or(from),
            Action::NextSection => self.cursor.at = (from..len).find(is_heading).unwrap_or(0),
            Action::PreviousSection => {
                self.cursor.at = (0..from.saturating_sub(1))
                    .rfind(is_heading)
                    .or((0..len).rfind(is_heading))
                    .unwrap_or(0)
            }
            _ => return self.cursor.act(action, len),
        }
        true
    }

    pub fn handle<T: Clone + PartialEq>(
        &mut self,
        intent: Intent,
        rows: &Rows<T>,
        now: &T,
        secret: bool,
    ) -> FormEvent<T> {
        let at = self.at(rows);
        let Some(row) = rows.list.get(at) else {
            return FormEvent::Ignored;
        };
        let mut next = now.clone();
        if self.is_editing() && self.edited_row(rows).is_none() {
            self.editor = None;
        } else if self.is_editing() {
            self.cursor.at = at;
            self.edit(intent, rows, row, &mut next);
        } else if matches!(intent, Intent::Do(action) if self.travel(action, rows))
            || (secret && row.secret && is_edit(intent))
        {
            return FormEvent::Handled;
        } else if let (Intent::Do(Action::Accept | Action::Toggle), Some(action)) =
            (intent, row.press)
        {
            self.cursor.at = at;
            return FormEvent::Pressed(action);
        } else if is_edit(intent) {
            self.note_edited(rows, at);
            self.change(intent, row, &mut next);
        } else {
            return FormEvent::Ignored;
        }
        let what = row.label.trim_start().to_lowercase();
        let what = what
            .trim_start_matches("add a ")
            .trim_start_matches("add an ");
        let what = if what.is_empty() { "entry" } else { what }.to_owned();
        if next == *now {
            FormEvent::Handled
        } else {
            FormEvent::Changed(next, what)
        }
    }

    fn change<T: Clone + PartialEq>(&mut self, intent: Intent, row: &Row<T>, next: &mut T) {
        let open = |text: &str, typed: &Typed<T>| {
            let suggestions = match &row.suggestions {
                Some(suggest) if typed.kind != Kind::Number => suggest(),
                _ => Vec::new(),
            };
            let mut editor = Editor::new(text, typed.kind, suggestions);
            (editor.picks, editor.is_whole) = (row.picks, typed.is_whole);
            Some(editor)
        };
        let typed = if matches!(intent, Intent::Key(_)) {
            row.typed_as(Kind::Number)
        } else {
            row.typed.as_ref()
        };
        match (intent, typed, &row.step, &row.flip) {
            (Intent::Do(Action::Clear), ..) => {
                if let Some(clear) = &row.clear {
                    clear(next);
                }
            }
            (Intent::Do(Action::Left), _, Some(step), _) => step(next, -1),
            (Intent::Do(Action::Right), _, Some(step), _) => step(next, 1),
            (Intent::Do(Action::Left | Action::Right), None, _, Some(flip)) => flip(next),
            (Intent::Do(Action::Left | Action::Right), ..) => {}
            (Intent::Do(Action::Toggle), _, _, Some(flip)) if row.look == Look::Stepper => {
                flip(next)
            }
            (Intent::Do(Action::Toggle), _, Some(step), _)
            | (Intent::Do(_), None, Some(step), _) => {
                let before = next.clone();
                step(next, 1);
                if *next == before && row.look == Look::Choice {
                    step(next, i32::MIN);
                }
            }
            (Intent::Do(Action::Toggle), _, _, Some(flip)) if row.look == Look::Tick(true) => {
                flip(next)
            }
            (Intent::Do(_), None, _, Some(flip)) => flip(next),
            (Intent::Do(_), Some(typed), ..) => self.editor = open(&typed.text, typed),
            (_, Some(typed), ..) if typed.kind == Kind::Number => {
                self.editor = open("", typed);
                if let Some(editor) = &mut self.editor {
                    editor.handle(intent);
                }
            }
            _ => {}
        }
    }

    fn edit<T: Clone + PartialEq>(
        &mut self,
        intent: Intent,
        rows: &Rows<T>,
        row: &Row<T>,
        next: &mut T,
    ) {
        let Some(mut editor) = self.editor.take() else {
            return;
        };
        let keeps = |action| {
            matches!(
                action,
                Action::Accept | Action::Save | Action::NextField | Action::PreviousField
            ) || (editor.kind == Kind::Number && matches!(action, Action::Up | Action::Down))
        };
        match (intent, row.typed_as(editor.kind)) {
            (Intent::Do(Action::Back), _) | (_, None) => return,
            (Intent::Do(action), Some(typed)) if keeps(action) => {
                match (typed.set)(next, editor.answer()) {
                    Ok(()) => {
                        self.travel(action, rows);
                        // Letters after Tab are for the next row, and must not run as commands.
                        if let Some(row) = rows.list.get(self.at(rows)).filter(|own| {
                            action == Action::NextField
                                && own.look == Look::Text
                                && own.typed.is_some()
                                && !own.secret
                                && own.label != row.label
                        }) {
                            self.note_edited(rows, self.at(rows));
                            self.change(Intent::Do(Action::Accept), row, next);
                        }
                        return;
                    }
                    Err(why) => editor.error = Some(why),
                }
            }
            _ => editor.handle(intent),
        }
        self.editor = Some(editor);
    }
}

fn is_edit(intent: Intent) -> bool {
    use Action::{Accept, Clear, Left, Right, Toggle};
    matches!(intent, Intent::Do(Accept | Clear | Left | Right | Toggle))
        || matches!(intent, Intent::Key(Key::Char('0'..='9' | '+' | '-')))
}
