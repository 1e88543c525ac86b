//! The frame that is being drawn: its widgets, its cursor, and what can be clicked or scrolled.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, StatefulWidget, Widget};
use unicode_width::UnicodeWidthStr;

use super::input::{Click, Hotspot, Key};
use super::wording::worded;
use crate::report::format::Page;
use crate::report::format::text::{Tone, TonedLine, cut};
use crate::rules::design::System;
use crate::tui::widgets::input::Scrolled;
use crate::tui::widgets::lines::Lines;

// The terminal's own red, green and magenta are the three that read on both light and dark backgrounds.
pub const ACCENT: Style = Style::new().fg(Color::Magenta);
pub const GOOD: Style = Style::new().fg(Color::Green);
pub const BAD: Style = Style::new().fg(Color::Red);
pub const QUIET: Style = Style::new().add_modifier(Modifier::DIM);
pub const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);

pub const HIGHLIGHTED: Style = Style::new().fg(Color::Reset).not_dim().reversed();

/// A rounded box with a title.
pub fn block(title: &str, border: Style, width: u16) -> Block<'static> {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(border);
    if title.is_empty() {
        return block;
    }
    let title = format!(" {} ", cut(title, width.saturating_sub(4).into()));
    block.title(Span::styled(title, STRONG.not_dim().fg(Color::Reset)))
}

pub fn toned(tone: Tone, text: String) -> Span<'static> {
    let style = match tone {
        Tone::Plain => Style::new(),
        Tone::Title | Tone::Bold => STRONG,
        Tone::Italic => Style::new().italic(),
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

/// One frame while it is being drawn.
pub struct Surface<'a> {
    buffer: &'a mut Buffer,
    pub cursor: Option<Position>,
    /// The line that explains whatever is highlighted.
    pub hint: Option<(Tone, String)>,
    pub hotspots: Vec<Hotspot>,
    /// How far the wheel has scrolled the pages of the last frame, and the pages of this one.
    pub scrolled: Vec<Scrolled>,
    pub scrollable: Vec<Scrolled>,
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
            scrolled: Vec::new(),
            scrollable: Vec::new(),
            ascii,
            secret,
            system,
        }
    }

    /// `text` is our own, and may hold a system's terms in braces.
    pub fn explain(&mut self, text: &str) {
        self.hint = Some((Tone::Quiet, worded(text, self.system)));
    }

    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, self.buffer);
    }

    pub fn render_with<W: StatefulWidget>(&mut self, widget: W, area: Rect, state: &mut W::State) {
        widget.render(area, self.buffer, state);
    }

    /// One line, on a row of `area`.
    pub fn put<'l>(&mut self, area: Rect, row: usize, line: impl Into<Line<'l>>) {
        if let Some(place) = area.rows().nth(row) {
            self.render(Lines(vec![line.into()]), place);
        }
    }

    pub fn put_right<'l>(&mut self, area: Rect, row: usize, line: impl Into<Line<'l>>) {
        self.put(area, row, line.into().right_aligned());
    }

    pub fn lines<'l>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'l>>) {
        self.render(
            Lines(lines.into_iter().take(area.height.into()).collect()),
            area,
        );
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
        self.buffer.set_style(place, HIGHLIGHTED);
    }

    pub fn clear(&mut self, area: Rect) {
        self.render(Clear, area);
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
        let block = block(title, border, area.width);
        let inside = block.inner(area);
        self.render(block, area);
        inside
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
        let [_, place, _] = Layout::vertical([Fill(1), Length(height), Fill(2)]).areas(area);
        let place = place.centered_horizontally(Length(width));
        self.clear(place);
        self.boxed(place, title, ACCENT)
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

    /// A page in a box, which the wheel scrolls.
    pub fn page_panel(&mut self, area: Rect, title: &str, page: &Page) {
        let mut lines = lines_of(page, area.width.saturating_sub(4));
        let last_top = lines
            .len()
            .saturating_sub(area.height.saturating_sub(2).into());
        let top = self
            .scrolled
            .iter()
            .find(|own| own.place == area)
            .map_or(0, |own| own.top.min(last_top));
        self.scrollable.push(Scrolled { place: area, top });
        let more = match (top > 0, top < last_top) {
            (false, false) => "",
            (false, true) => " ↓ more ",
            (true, false) => " ↑ more ",
            (true, true) => " ↑↓ more ",
        };
        let block =
            block(title, QUIET, area.width).title_bottom(Line::styled(more, QUIET).right_aligned());
        let inside = padded(block.inner(area));
        self.render(block, area);
        self.render(Lines(lines.split_off(top)), inside);
    }
}
