//! Drawing. All text passes through here, where it is cut to fit and can't command the terminal.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::input::{Click, Hotspot, Key};
use super::wording::worded;
use crate::report::format::Page;
use crate::report::format::text::{Tone, TonedLine, cut};
use crate::rules::design::System;

// The terminal's own red, green and magenta are the three that read on both light and dark backgrounds.
pub const ACCENT: Style = Style::new().fg(Color::Magenta);
pub const GOOD: Style = Style::new().fg(Color::Green);
pub const BAD: Style = Style::new().fg(Color::Red);
pub const QUIET: Style = Style::new().add_modifier(Modifier::DIM);
pub const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);

pub fn toned(tone: Tone, text: String) -> Span<'static> {
    let style = match tone {
        Tone::Plain => Style::new(),
        Tone::Title => STRONG,
        Tone::Heading => ACCENT.bold(),
        Tone::Label | Tone::Quiet => QUIET,
        Tone::Problem => BAD.bold(),
        Tone::Warning => BAD,
    };
    Span::styled(text, style)
}

pub fn line_of(row: TonedLine) -> Line<'static> {
    row.into_iter()
        .map(|(tone, text)| toned(tone, text))
        .collect()
}

pub fn lines_of(page: &Page, width: u16) -> Vec<Line<'static>> {
    page.rows(width.into()).into_iter().map(line_of).collect()
}

pub fn padded(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

/// The first `width` columns, and the rest.
pub fn beside(area: Rect, width: u16) -> (Rect, Rect) {
    let width = width.min(area.width);
    (
        Rect { width, ..area },
        Rect {
            x: area.x + width,
            width: area.width - width,
            ..area
        },
    )
}

/// The first `height` rows, and the rest.
pub fn above(area: Rect, height: u16) -> (Rect, Rect) {
    let height = height.min(area.height);
    (
        Rect { height, ..area },
        Rect {
            y: area.y + height,
            height: area.height - height,
            ..area
        },
    )
}

/// ASCII and the app's own marks: one column each, joined to nothing. Finding graphemes and their widths is
/// most of the cost of drawing, and these have no need of it.
fn is_simple(c: char) -> bool {
    matches!(c, ' '..='~' | '─'..='▓' | '‹' | '›' | '·' | '×' | '…' | '•' | '←'..='↓')
}

/// One frame while it is being drawn.
pub struct Surface<'a> {
    buffer: &'a mut Buffer,
    pub cursor: Option<Position>,
    /// The line that explains whatever is highlighted.
    pub hint: Option<(Tone, String)>,
    pub hotspots: Vec<Hotspot>,
    pub ascii: bool,
    pub secret: bool,
    system: System,
}

impl<'a> Surface<'a> {
    pub fn new(buffer: &'a mut Buffer, ascii: bool, secret: bool, system: System) -> Self {
        Self {
            buffer,
            cursor: None,
            hint: None,
            hotspots: Vec::new(),
            ascii,
            secret,
            system,
        }
    }

    /// `text` is our own, and may hold a system's terms in braces.
    pub fn explain(&mut self, text: &str) {
        self.hint = Some((Tone::Quiet, worded(text, self.system)));
    }

    fn set(&mut self, x: u16, y: u16, c: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(c).set_style(style);
        }
    }

    pub fn put<'l>(&mut self, area: Rect, row: usize, line: impl Into<Line<'l>>) {
        if row >= area.height.into() {
            return;
        }
        let (line, mut x, y) = (line.into(), area.x, area.y + row as u16);
        for span in &line.spans {
            let room = usize::from(area.right().saturating_sub(x));
            // Text on a border must not take on the border's dimness.
            let (text, style) = (
                &*span.content,
                Style::new().not_dim().patch(line.style).patch(span.style),
            );
            if !text.chars().all(is_simple) || text.chars().count() > room {
                x = self
                    .buffer
                    .set_stringn(x, y, cut(text, room), room, style)
                    .0;
                continue;
            }
            for c in text.chars() {
                self.set(x, y, c, style);
                x += 1;
            }
        }
    }

    pub fn put_right<'l>(&mut self, area: Rect, row: usize, line: impl Into<Line<'l>>) {
        let line = line.into();
        let spare = usize::from(area.width).saturating_sub(line.width());
        self.put(beside(area, spare as u16).1, row, line);
    }

    pub fn lines<'l>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'l>>) {
        for (row, line) in lines.into_iter().take(area.height.into()).enumerate() {
            self.put(area, row, line);
        }
    }

    /// Lets a click on one row of `area` move the cursor by so many rows, and then press a key.
    pub fn clickable(&mut self, area: Rect, row: usize, rows: isize, then: Option<Key>) {
        let place = Rect {
            y: area.y + row as u16,
            height: 1,
            ..area
        };
        self.hotspots.push(Hotspot {
            place,
            click: Click::Keys { rows, then },
        });
    }

    /// Marks the row that the cursor is on, with more than colour.
    pub fn highlight(&mut self, area: Rect, row: usize) {
        let Some(place) = area.rows().nth(row) else {
            return;
        };
        self.put(place, 0, "▸");
        self.buffer
            .set_style(place, Style::new().fg(Color::Reset).not_dim().reversed());
    }

    pub fn clear(&mut self, area: Rect) {
        for place in area.positions() {
            if let Some(cell) = self.buffer.cell_mut(place) {
                cell.reset();
            }
        }
        // Half of a wide character can't stay showing.
        for y in area.top()..area.bottom() {
            let left = area
                .x
                .checked_sub(1)
                .and_then(|x| self.buffer.cell_mut((x, y)));
            if let Some(cell) = left
                && cell.symbol().width() > 1
            {
                cell.set_symbol(" ");
            }
        }
    }

    /// Sets back whatever is behind a dialog.
    pub fn fade(&mut self, area: Rect) {
        self.buffer
            .set_style(area, QUIET.fg(Color::Reset).not_bold().not_reversed());
    }

    fn boxed(&mut self, area: Rect, title: &str, border: Style) -> Rect {
        // Not ratatui's `Piece`, which visits every cell inside as well.
        if !area.is_empty() {
            let (left, top, right, bottom) = (area.x, area.y, area.right() - 1, area.bottom() - 1);
            for (y, first, last) in [(bottom, '╰', '╯'), (top, '╭', '╮')] {
                (left..right).for_each(|x| self.set(x, y, '─', border));
                self.set(right, y, last, border);
                self.set(left, y, first, border);
            }
            for y in top + 1..bottom {
                self.set(left, y, '│', border);
                self.set(right, y, '│', border);
            }
        }
        if !title.is_empty() {
            let title = format!(" {} ", cut(title, area.width.saturating_sub(4).into()));
            self.put(
                padded(area),
                0,
                Span::styled(title, STRONG.fg(Color::Reset)),
            );
        }
        area.inner(Margin::new(1, 1))
    }

    /// Draws a titled box, and gives its inside.
    pub fn panel(&mut self, area: Rect, title: &str) -> Rect {
        self.boxed(area, title, QUIET)
    }

    /// A box in the middle of `area`, with room for `width` by `height` inside if it can.
    pub fn popup(&mut self, area: Rect, width: u16, height: usize, title: &str) -> Rect {
        let (width, height) = (
            area.width.min(width + 2),
            usize::from(area.height).min(height + 2) as u16,
        );
        // A sliver of what is behind would only look like clutter.
        if area.height - height < 4 && area.width - width < 24 {
            self.clear(area);
        }
        let (x, y) = (
            area.x + (area.width - width) / 2,
            area.y + (area.height - height) / 3,
        );
        self.clear(Rect {
            x,
            y,
            width,
            height,
        });
        self.boxed(
            Rect {
                x,
                y,
                width,
                height,
            },
            title,
            ACCENT,
        )
    }

    /// Words on the lower border of the box whose inside is `inside`.
    pub fn caption(&mut self, inside: Rect, text: &str) {
        let border = Rect {
            y: inside.bottom(),
            height: 1,
            ..inside
        };
        self.put_right(
            border,
            0,
            Span::styled(format!(" {text} "), QUIET.fg(Color::Reset)),
        );
    }

    /// A page in a box, which says so if there is more than fits.
    pub fn page_panel(&mut self, area: Rect, title: &str, page: &Page) {
        let inside = self.panel(area, title);
        let lines = lines_of(page, padded(inside).width);
        if lines.len() > inside.height.into() {
            self.caption(inside, "b reads it all");
        }
        self.lines(padded(inside), lines);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn simple_characters_are_drawn_as_ratatui_draws_them() {
        let text: String = ('\0'..='\u{ffff}').filter(|c| is_simple(*c)).collect();
        let area = Rect::new(0, 0, text.chars().count() as u16, 1);
        let (mut ours, mut theirs) = (Buffer::empty(area), Buffer::empty(area));
        Surface::new(&mut ours, false, false, System::Ritual).put(
            area,
            0,
            Span::styled(&text, ACCENT),
        );
        theirs.set_string(0, 0, &text, ACCENT);
        assert_eq!(ours, theirs);
    }

    #[test]
    fn text_on_a_border_is_dim_only_if_it_asks_to_be() {
        let area = Rect::new(0, 0, 6, 3);
        let mut buffer = Buffer::empty(area);
        let mut surface = Surface::new(&mut buffer, false, false, System::Ritual);
        surface.panel(area, "");
        surface.put(
            padded(area),
            0,
            vec![Span::styled("a", QUIET), Span::styled("b", GOOD)],
        );
        assert_eq!(
            [1, 2, 3].map(|x| buffer[(x, 0)].modifier.contains(Modifier::DIM)),
            [true, false, true]
        );
    }
}
