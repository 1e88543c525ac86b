//! Draws a form.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::editor::Kind;
use super::form::Form;
use super::input::Key;
use super::row::{Look, Row};
use super::rows::Rows;
use super::surface::{ACCENT, QUIET, Surface, beside, toned};
use crate::report::format::text::{Tone, cut, pad, wrap};
use crate::rules::core::words::listing;

/// The widths of a form's columns. The values take what is left.
#[derive(Clone, Copy)]
pub struct Columns {
    pub label: usize,
    pub extra: u16,
}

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

fn value_of<T>(row: &Row<T>, width: usize, secret: bool) -> Line<'static> {
    match row.look {
        _ if secret && row.secret => Span::styled("  hidden", QUIET).into(),
        Look::Choice | Look::Stepper => {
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
        Look::Text | Look::Adder => {
            format!("  {}", cut(&row.value, width.saturating_sub(2))).into()
        }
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
        Look::Choice | Look::Stepper => {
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
        _ if rows == 0 => surface.clickable(area, y, rows, Some(Key::Enter)),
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
        columns: Columns,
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
            let (row, extra) = (&rows.list[i], extra(&rows.list[i]));
            let room = area
                .width
                .saturating_sub((extra.width() as u16).min(columns.extra).max(1));
            let lead = lead(row, columns.label, room.into());
            let value = beside(beside(area, room).0, lead.width() as u16).1;
            surface.put(area, y, lead);
            surface.put_right(area, y, extra);
            match self
                .editor
                .as_ref()
                .filter(|editor| i == at && editor.kind == Kind::Number)
            {
                Some(editor) => editor.view_field(
                    surface,
                    Rect {
                        y: area.y + y as u16,
                        height: 1,
                        ..beside(value, 2).1
                    },
                ),
                None => surface.put(value, y, value_of(row, value.width.into(), surface.secret)),
            }
            if !self.is_editing() && row.look != Look::Heading {
                let between = rows.list[i.min(at)..i.max(at)]
                    .iter()
                    .filter(|row| row.look != Look::Heading)
                    .count() as isize;
                clickable(
                    surface,
                    row,
                    (area, value, y),
                    if i < at { -between } else { between },
                );
            }
            if i == at {
                surface.highlight(area, y);
            }
        }
        if let Some(row) = rows.list.get(at) {
            self.drawn
                .set((row.look, row.typed.as_ref().map(|typed| typed.kind)));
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
        self.view(surface, inside, rows, Columns { label, extra: 0 }, |_| {
            Line::default()
        });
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
