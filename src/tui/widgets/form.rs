//! Moves through rows, changes them, and draws them.

use std::cell::Cell;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::canvas::{ACCENT, Canvas, QUIET, beside, toned};
use super::editor::{Editor, Kind};
use super::list::Cursor;
use super::rows::{Look, Row, Rows};
use crate::report::layout::{Tone, cut, pad, wrap};
use crate::tui::keys::{Action, FIELD, Key, Keymap, LISTS, ROWS};
use crate::tui::pane::{Cue, Flow, Offer};

/// What came of a cue.
pub enum Formed<T> {
    /// The new value, and the name of the row that made it.
    Changed(T, String),
    Pressed(Action),
    Handled,
    Ignored,
}

impl<T> Formed<T> {
    /// What a dialog does about a cue that changed nothing.
    pub fn flow(&self, cue: Cue) -> Flow {
        match (self, cue) {
            (Self::Ignored, Cue::Do(Action::Back)) => Flow::Close,
            (Self::Ignored, _) => Flow::Pass,
            _ => Flow::Done,
        }
    }
}

#[derive(Default)]
pub struct Form {
    pub cursor: Cursor,
    editor: Option<Editor>,
    /// The row being edited, by its label and how many of that label are above it. A reload may move it.
    edited: (String, usize),
    /// The highlighted row as it was last drawn, for the footer: its look, and what can be typed into it.
    drawn: Cell<(Look, Option<Kind>)>,
}

/// The widths of a form's columns. The values take what is left.
#[derive(Clone, Copy)]
pub struct Columns {
    pub label: usize,
    pub extra: u16,
}

impl Form {
    pub fn is_editing(&self) -> bool {
        self.editor.is_some()
    }

    pub fn is_typing_number(&self) -> bool {
        self.editor.as_ref().is_some_and(|editor| editor.kind == Kind::Number)
    }

    /// `before` takes keys from the rows, and `after` gets those that they leave.
    pub fn keymaps(&self, before: &[&'static Keymap], after: &[&'static Keymap]) -> Vec<&'static Keymap> {
        if self.is_editing() { vec![&FIELD] } else { [before, &[&ROWS], after, &[&LISTS]].concat() }
    }

    /// `None` for an action that is not the form's.
    pub fn offer(&self, action: Action) -> Option<Offer> {
        if let Some(editor) = &self.editor {
            return Some(editor.offer(action));
        }
        let (look, kind) = self.drawn.get();
        let shown = match action {
            Action::Toggle => matches!(look, Look::Tick(_)),
            Action::Left => matches!(look, Look::Choice | Look::Stepper),
            Action::Digits => kind == Some(Kind::Number),
            Action::Accept if look == Look::Text && kind.is_none() => return Some(Offer::called("choose")),
            Action::Accept => kind.is_some_and(|kind| kind != Kind::Number) && look != Look::Tick(false),
            _ => return None,
        };
        Some(if shown { Offer::Yes } else { Offer::Quiet })
    }

    fn edited_row<T>(&self, rows: &Rows<T>) -> Option<usize> {
        self.editor.as_ref()?;
        (0..rows.list.len()).filter(|at| rows.list[*at].label == self.edited.0).nth(self.edited.1)
    }

    /// The highlighted row, which is never a heading.
    pub fn at<T>(&self, rows: &Rows<T>) -> usize {
        let from = self.edited_row(rows).unwrap_or(self.cursor.at).min(rows.list.len().saturating_sub(1));
        let mut near = (from..rows.list.len()).chain((0..from).rev());
        near.find(|at| rows.list[*at].look != Look::Heading).unwrap_or(0)
    }

    /// What the number being typed would make of it.
    pub fn preview<T: Clone>(&self, rows: &Rows<T>, now: &T) -> Option<T> {
        let editor = self.editor.as_ref().filter(|editor| editor.kind == Kind::Number)?;
        let mut next = now.clone();
        (rows.list.get(self.edited_row(rows)?)?.typed.as_ref()?.set)(&mut next, editor.answer())
            .ok()
            .map(|()| next)
    }

    fn travel<T>(&mut self, action: Action, rows: &Rows<T>) -> bool {
        let (from, len) = (self.at(rows), rows.list.len());
        let is_heading = |at: &usize| rows.list.get(*at).is_some_and(|row| row.look == Look::Heading);
        self.cursor.at = from;
        match action {
            Action::NextField => return self.travel(Action::Down, rows),
            Action::PreviousField => return self.travel(Action::Up, rows),
            Action::Up => self.cursor.at = (0..from).rfind(|at| !is_heading(at)).unwrap_or(from),
            Action::NextSection => self.cursor.at = (from..len).find(is_heading).unwrap_or(from),
            Action::PreviousSection => {
                self.cursor.at = (0..from.saturating_sub(1)).rfind(is_heading).unwrap_or(0)
            }
            _ => return self.cursor.act(action, len),
        }
        true
    }

    pub fn handle<T: Clone + PartialEq>(
        &mut self,
        cue: Cue,
        rows: &Rows<T>,
        now: &T,
        secret: bool,
    ) -> Formed<T> {
        let at = self.at(rows);
        let Some(row) = rows.list.get(at) else { return Formed::Ignored };
        let mut next = now.clone();
        if self.is_editing() && self.edited_row(rows).is_none() {
            self.editor = None;
        } else if self.is_editing() {
            self.cursor.at = at;
            self.edit(cue, rows, row, &mut next);
        } else if matches!(cue, Cue::Do(action) if self.travel(action, rows))
            || (secret && row.secret && is_edit(cue))
        {
            return Formed::Handled;
        } else if let (Cue::Do(Action::Accept | Action::Toggle), Some(action)) = (cue, row.press) {
            return Formed::Pressed(action);
        } else if is_edit(cue) {
            self.edited =
                (row.label.clone(), rows.list[..at].iter().filter(|above| above.label == row.label).count());
            self.change(cue, row, &mut next);
        } else {
            return Formed::Ignored;
        }
        let what = row.label.trim_start_matches([' ', '+', '•']).to_lowercase();
        let what = what.trim_start_matches("add a ").trim_start_matches("add an ");
        let what = if what.is_empty() { "entry" } else { what }.to_owned();
        if next == *now { Formed::Handled } else { Formed::Changed(next, what) }
    }

    fn change<T: Clone + PartialEq>(&mut self, cue: Cue, row: &Row<T>, next: &mut T) {
        let open = |text: &str, kind| {
            Some(Editor::new(
                text,
                kind,
                row.suggestions.as_ref().map(|suggest| suggest()).unwrap_or_default(),
            ))
        };
        match (cue, &row.typed, &row.step, &row.flip) {
            (Cue::Do(Action::Remove), ..) => row.clear.iter().for_each(|clear| clear(next)),
            (Cue::Do(Action::Left), _, Some(step), _) => step(next, -1),
            (Cue::Do(Action::Right), _, Some(step), _) => step(next, 1),
            (Cue::Do(Action::Left | Action::Right), None, _, Some(flip)) => flip(next),
            (Cue::Do(Action::Left | Action::Right), ..) => {}
            (Cue::Do(Action::Toggle), _, Some(step), _) | (Cue::Do(_), None, Some(step), _) => {
                let before = next.clone();
                step(next, 1);
                if *next == before && row.look == Look::Choice {
                    step(next, i32::MIN);
                }
            }
            (Cue::Do(Action::Toggle), _, _, Some(flip)) if row.look == Look::Tick(true) => flip(next),
            (Cue::Do(_), None, _, Some(flip)) => flip(next),
            (Cue::Do(_), Some(typed), ..) => self.editor = open(&typed.text, typed.kind),
            (_, Some(typed), ..) if typed.kind == Kind::Number || matches!(cue, Cue::Paste(_)) => {
                self.editor = open(if typed.kind == Kind::Number { "" } else { &typed.text }, typed.kind);
                self.editor.iter_mut().for_each(|editor| editor.handle(cue));
            }
            _ => {}
        }
    }

    fn edit<T: Clone>(&mut self, cue: Cue, rows: &Rows<T>, row: &Row<T>, next: &mut T) {
        let Some(mut editor) = self.editor.take() else { return };
        let keeps = |action| {
            matches!(action, Action::Accept | Action::Save | Action::NextField | Action::PreviousField)
                || (editor.kind == Kind::Number && matches!(action, Action::Up | Action::Down))
        };
        match (cue, &row.typed) {
            (Cue::Do(Action::Back), _) | (_, None) => return,
            (Cue::Do(action), Some(typed)) if keeps(action) => match (typed.set)(next, editor.answer()) {
                Ok(()) => {
                    self.travel(action, rows);
                    return;
                }
                Err(why) => editor.error = Some(why),
            },
            _ => editor.handle(cue),
        }
        self.editor = Some(editor);
    }

    /// `extra` fills the last column of each row that shows.
    pub fn view<T>(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        rows: &Rows<T>,
        columns: Columns,
        extra: impl Fn(&Row<T>) -> Line<'static>,
    ) {
        let at = self.at(rows);
        let mut lines: Vec<(usize, Option<Span>)> = Vec::new();
        for (i, row) in rows.list.iter().enumerate() {
            lines.push((i, None));
            for (tone, note) in &row.notes {
                let wrapped = wrap(note, usize::from(area.width).saturating_sub(5)).into_iter().take(4);
                lines.extend(wrapped.map(|line| (i, Some(toned(*tone, format!("    {line}"))))));
            }
        }
        let wanted = lines.partition_point(|line| line.0 < at)..lines.partition_point(|line| line.0 <= at);
        let window = self.cursor.window(wanted, lines.len(), area.height);
        if window.end < lines.len() {
            canvas.caption(area, "↓ more");
        }
        for (y, (i, note)) in lines.drain(window).enumerate() {
            if let Some(note) = note {
                canvas.put(area, y, note);
                continue;
            }
            let (row, extra) = (&rows.list[i], extra(&rows.list[i]));
            let room = area.width.saturating_sub(if extra.width() > 0 { columns.extra } else { 1 });
            let lead = lead(row, columns.label, room.into());
            let value = beside(beside(area, room).0, lead.width() as u16).1;
            canvas.put(area, y, lead);
            canvas.put_right(area, y, extra);
            match self.editor.as_ref().filter(|editor| i == at && editor.kind == Kind::Number) {
                Some(editor) => {
                    editor.field.view(canvas, Rect { y: area.y + y as u16, height: 1, ..beside(value, 2).1 })
                }
                None => canvas.put(value, y, value_of(row, value.width.into(), canvas.secret)),
            }
            if i == at {
                canvas.highlight(area, y);
            }
        }
        if let Some(row) = rows.list.get(at) {
            self.drawn.set((row.look, row.typed.as_ref().map(|typed| typed.kind)));
            canvas.explain(if canvas.secret && row.secret {
                "Hidden, and locked, in secret mode."
            } else {
                &row.help
            });
        }
    }

    /// Draws it alone in a dialog's box, with room for `width` by `height` inside.
    pub fn view_in_popup<T>(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        title: &str,
        rows: &Rows<T>,
        (width, height): (u16, usize),
        label: usize,
    ) {
        let inside = canvas.popup(area, width, height, title);
        self.view(canvas, inside, rows, Columns { label, extra: 0 }, |_| Line::default());
        self.view_editor(canvas, area, rows);
    }

    /// Draws a text that is being edited, over everything else.
    pub fn view_editor<T>(&self, canvas: &mut Canvas, area: Rect, rows: &Rows<T>) {
        match (&self.editor, rows.list.get(self.at(rows))) {
            (Some(editor), _) if editor.kind == Kind::Number => editor.show_error(canvas),
            (Some(editor), Some(row)) => {
                editor.view(canvas, area, row.label.trim_start_matches([' ', '+', '•']))
            }
            _ => {}
        }
    }
}

fn is_edit(cue: Cue) -> bool {
    use Action::{Accept, Left, Remove, Right, Toggle};
    matches!(cue, Cue::Do(Accept | Left | Remove | Right | Toggle) | Cue::Paste(_))
        || matches!(cue, Cue::Key(Key::Char('0'..='9' | '+' | '-')))
}

/// The mark of a problem or a warning, the tick, and the label.
fn lead<T>(row: &Row<T>, label_width: usize, room: usize) -> Line<'static> {
    let has = |tone| row.notes.iter().any(|note| note.0 == tone);
    let mark = match () {
        () if has(Tone::Problem) => toned(Tone::Problem, " ✗".into()),
        () if has(Tone::Warning) => toned(Tone::Warning, " !".into()),
        () => "  ".into(),
    };
    let (label, style) = match row.look {
        Look::Heading => return Span::styled(format!(" {} ", row.label), ACCENT.bold()).into(),
        Look::Tick(on) => (format!("[{}] {}", if on { 'x' } else { ' ' }, row.label), Style::new()),
        _ if row.label.starts_with('+') => (row.label.clone(), QUIET),
        _ => (row.label.clone(), Style::new()),
    };
    let value_needs = if row.value.is_empty() { 2 } else { (row.value.width() + 7).min(14) };
    let width =
        if label == "•" { 1 } else { label.width().max(label_width).min(room.saturating_sub(value_needs)) };
    vec![mark, Span::styled(pad(&label, width) + " ", style)].into()
}

fn value_of<T>(row: &Row<T>, width: usize, secret: bool) -> Line<'static> {
    match row.look {
        _ if secret && row.secret => Span::styled("  hidden", QUIET).into(),
        Look::Choice | Look::Stepper => {
            let value = cut(&row.value, width.saturating_sub(4));
            vec![Span::styled("‹ ", QUIET), value.into(), Span::styled(" ›", QUIET)].into()
        }
        Look::Heading => Span::styled(cut(&row.value, width), QUIET).into(),
        Look::Tick(_) => cut(&row.value, width).into(),
        Look::Text if row.label == "•" => cut(&row.value, width).into(),
        Look::Text => format!("  {}", cut(&row.value, width.saturating_sub(2))).into(),
    }
}
