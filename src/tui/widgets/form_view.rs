//! Draws a form.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Block;
use unicode_width::UnicodeWidthStr;

use super::editor::Kind;
use super::form::Form;
use super::input::Key;
use super::row::{Look, Row};
use super::rows::Rows;
use super::surface::{ACCENT, QUIET, Surface, toned};
use crate::report::format::text::{Tone, cut, pad, wrap};
use crate::rules::core::words::listing;
use crate::tui::widgets::surface::padded;

/// The mark of a problem or a warning, the tick, and the label.
fn lead<T>(row: &Row<T>, label_width: usize, room: usize) -> Line<'static> {
    let has = |tone| row.notes.iter().any(|note| note.0 == tone);
    let mark = if has(Tone::Problem) {
        toned(Tone::Problem, " ✗".into())
    } else if has(Tone::Warning) {
        toned(Tone::Warning, " !".into())
    } else {
        "  ".into()
    };
    let (label, style) = match row.look {
        Look::Heading => return Span::styled(format!(" {} ", row.label), ACCENT.bold()).into(),
        Look::Tick(on) => (
            format!("[{}] {}", if on { 'x' } else { ' ' }, row.label),
            Style::new(),
        ),
        Look::Entry => return vec![mark, "• ".into()].into(),
        Look::Adder => (format!("+ {}", row.label), QUIET),
        _ => (row.label.clone(), Style::new()),
    };
    let value_needs = if row.value.is_empty() {
        2
    } else {
        (row.value.width() + 7).min(14)
    };
    let width = label
        .width()
        .max(label_width)
        .min(room.saturating_sub(value_needs));
    vec![mark, Span::styled(pad(&label, width) + " ", style)].into()
}

/// Only the highlighted row shows the arrows that change it.
fn value_of<T>(row: &Row<T>, width: usize, secret: bool, is_highlighted: bool) -> Line<'static> {
    match row.look {
        _ if secret && row.secret => Span::styled("  hidden", QUIET).into(),
        Look::Choice | Look::Stepper if is_highlighted && !row.is_idle => {
            let value = cut(&row.value, width.saturating_sub(4));
            vec![
                Span::styled("‹ ", QUIET),
                value.into(),
                Span::styled(" ›", QUIET),
            ]
            .into()
        }
        Look::Heading => Span::styled(cut(&row.value, width), QUIET).into(),
        Look::Tick(_) | Look::Entry => cut(&row.value, width).into(),
        _ => format!("  {}", cut(&row.value, width.saturating_sub(2))).into(),
    }
}

/// A click goes to a row. On a tick box, an arrow or the words of the highlighted row, it also acts.
fn clickable<T>(
    surface: &mut Surface,
    row: &Row<T>,
    (area, value, y): (Rect, Rect, usize),
    rows: isize,
) {
    surface.clickable(area, y, rows, None);
    match row.look {
        Look::Tick(_) => surface.clickable(
            Rect {
                width: value.x - area.x,
                ..area
            },
            y,
            rows,
            Some(Key::Char(' ')),
        ),
        Look::Choice | Look::Stepper if rows == 0 => {
            let shown = (row.value.width() as u16).min(value.width.saturating_sub(4));
            surface.clickable(
                Rect {
                    x: value.x.saturating_sub(1),
                    width: 3,
                    ..value
                },
                y,
                rows,
                Some(Key::Left),
            );
            surface.clickable(
                Rect {
                    x: value.x + shown + 2,
                    width: 3,
                    ..value
                },
                y,
                rows,
                Some(Key::Right),
            );
        }
        _ if rows == 0 || row.look == Look::Button => {
            surface.clickable(area, y, rows, Some(Key::Enter))
        }
        _ => {}
    }
}

impl Form {
    /// `extra` fills the last column of each row that shows.
    pub fn view<T>(
        &self,
        surface: &mut Surface,
        area: Rect,
        rows: &Rows<T>,
        label_width: usize,
        extra: impl Fn(&Row<T>) -> Line<'static>,
    ) {
        let at = self.at(rows);
        let mut lines: Vec<(usize, Option<Span>)> = Vec::new();
        for (i, row) in rows.list.iter().enumerate() {
            lines.push((i, None));
            for (tone, note) in &row.notes {
                let wrapped = wrap(note, usize::from(area.width).saturating_sub(5))
                    .into_iter()
                    .take(4);
                lines.extend(wrapped.map(|line| (i, Some(toned(*tone, format!("    {line}"))))));
            }
        }
        let wanted =
            lines.partition_point(|line| line.0 < at)..lines.partition_point(|line| line.0 <= at);
        let window = self.cursor.window(wanted, lines.len(), area.height);
        if window.end < lines.len() {
            let below = rows.list[lines[window.end].0..]
                .iter()
                .filter(|row| row.look == Look::Heading);
            let sections = listing(below.map(|row| row.label.to_lowercase()).take(3), ", ");
            surface.caption(
                area,
                &cut(
                    &format!(
                        "↓ {}",
                        if sections.is_empty() {
                            "more"
                        } else {
                            &sections
                        }
                    ),
                    usize::from(area.width).saturating_sub(4),
                ),
            );
        }
        for (y, (i, note)) in lines.drain(window).enumerate() {
            if let Some(note) = note {
                surface.put(area, y, note);
                continue;
            }
            self.view_row(
                surface,
                area.rows().nth(y).unwrap_or_default(),
                rows,
                i,
                label_width,
                extra(&rows.list[i]),
            );
        }
        self.explain(surface, rows);
    }

    /// One row on one line, with `extra` at its right.
    pub fn view_row<T>(
        &self,
        surface: &mut Surface,
        line: Rect,
        rows: &Rows<T>,
        index: usize,
        label_width: usize,
        extra: Line<'static>,
    ) {
        let (row, at) = (&rows.list[index], self.at(rows));
        let room = line.width.saturating_sub((extra.width() as u16).max(1));
        let lead = lead(row, label_width, room.into());
        let [_, value, _] = Layout::horizontal([
            Length(lead.width() as u16),
            Fill(1),
            Length(line.width - room),
        ])
        .areas(line);
        surface.put(line, 0, lead);
        surface.put_right(line, 0, extra);
        match &self.editor {
            Some(editor) if index == at && editor.kind == Kind::Number => {
                editor.view_field(surface, padded(value))
            }
            _ => surface.put(
                value,
                0,
                value_of(row, value.width.into(), surface.secret, index == at),
            ),
        }
        if row.is_idle {
            surface.render(Block::new().style(QUIET), line);
        }
        if !self.is_editing() && row.look != Look::Heading {
            let between = rows.list[index.min(at)..index.max(at)]
                .iter()
                .filter(|row| row.look != Look::Heading)
                .count() as isize;
            clickable(
                surface,
                row,
                (line, value, 0),
                if index < at { -between } else { between },
            );
        }
        if index == at {
            surface.highlight(line, 0);
        }
    }

    /// Says what the highlighted row is for, and notes its kind for the footer.
    pub fn explain<T>(&self, surface: &mut Surface, rows: &Rows<T>) {
        if let Some(row) = rows.list.get(self.at(rows)) {
            self.drawn.set((
                if row.is_idle { Look::Text } else { row.look },
                row.typed.as_ref().map(|typed| typed.kind),
            ));
            surface.explain(if surface.secret && row.secret {
                "Hidden, and locked, in secret mode."
            } else {
                &row.help
            });
        }
    }

    /// Draws it alone in a dialog's box, with room for `width` by `height` inside.
    pub fn view_in_popup<T>(
        &self,
        surface: &mut Surface,
        area: Rect,
        title: &str,
        rows: &Rows<T>,
        (width, height): (u16, usize),
        label: usize,
    ) {
        let inside = surface.popup(area, width, height, title);
        self.view(surface, inside, rows, label, |_| Line::default());
        self.view_editor(surface, area, rows);
    }

    /// Draws a text that is being edited, over everything else.
    pub fn view_editor<T>(&self, surface: &mut Surface, area: Rect, rows: &Rows<T>) {
        match (&self.editor, rows.list.get(self.at(rows))) {
            (Some(editor), _) if editor.kind == Kind::Number => editor.show_error(surface),
            (Some(editor), Some(row)) => editor.view(surface, area, row.label.trim_start()),
            _ => {}
        }
    }
}
