//! Lines of text that are cut to fit, and can't command the terminal.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::report::format::text::{cut, is_plain};

/// A `Paragraph` whose lines end in an ellipsis where they are too long. All users' text is drawn with it.
pub struct Lines<'a>(pub Vec<Line<'a>>);

/// A line within so many columns, with its control characters replaced.
pub fn fitted(mut line: Line, width: u16) -> Line {
    let mut room = usize::from(width);
    for span in &mut line.spans {
        if span.content.len() > room || !is_plain(&span.content) {
            span.content = cut(&span.content, room).into();
        }
        room = room.saturating_sub(span.width());
    }
    line
}

impl Widget for Lines<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for (line, row) in self.0.into_iter().zip(area.rows()) {
            fitted(line, area.width).render(row, buffer);
        }
    }
}
