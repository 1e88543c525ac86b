//! A box of text that scrolls, and says so when there is more.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Block, Widget};

use crate::tui::widgets::lines::Lines;
use crate::tui::widgets::surface::{QUIET, padded};

/// Lines in a box, from `top` on.
pub struct PagePanel<'a> {
    pub block: Block<'a>,
    pub lines: Vec<Line<'a>>,
    pub top: usize,
}

impl Widget for PagePanel<'_> {
    fn render(mut self, area: Rect, buffer: &mut Buffer) {
        let inside = padded(self.block.inner(area));
        let last_top = self.lines.len().saturating_sub(inside.height.into());
        let top = self.top.min(last_top);
        let more = match (top > 0, top < last_top) {
            (false, false) => "",
            (false, true) => " ↓ more ",
            (true, false) => " ↑ more ",
            (true, true) => " ↑↓ more ",
        };
        self.block
            .title_bottom(Line::styled(more, QUIET).right_aligned())
            .render(area, buffer);
        Lines(self.lines.split_off(top)).render(inside, buffer);
    }
}
