//! Sets the designer's rows in two columns of boxes, one box for each heading.

use std::ops::Range;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect, Spacing};
use ratatui::symbols::merge::MergeStrategy;

use crate::library::drafts::WorkingCopy;
use crate::rules::core::rule_note::Topic;
use crate::tui::screens::alternatives::{PricedForm, ShownDesign};
use crate::tui::widgets::form::Form;
use crate::tui::widgets::row::{Look, Row};
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::{QUIET, Surface, block};

/// Each box's rows by their places, the heading first, for the left column and the right.
pub struct Groups([Vec<Range<usize>>; 2]);

impl Groups {
    /// The right column begins at the heading of the casting.
    pub fn of(rows: &Rows<WorkingCopy>) -> Self {
        let mut columns = [Vec::<Range<usize>>::new(), Vec::new()];
        let mut column = 0;
        for (at, row) in rows.list.iter().enumerate() {
            if row.look == Look::Heading {
                if row.topics.contains(&Topic::Leader) {
                    column = 1;
                }
                columns[column].push(at..at);
            }
            if let Some(group) = columns[column].last_mut() {
                group.end = at + 1;
            }
        }
        Self(columns)
    }

    /// Boxes that touch share a border.
    pub fn height(&self) -> u16 {
        self.0
            .iter()
            .map(|column| column.iter().map(Range::len).sum::<usize>() + 1)
            .max()
            .unwrap_or(0) as u16
    }

    pub fn view<'a>(
        &self,
        surface: &mut Surface,
        area: Rect,
        form: &Form,
        priced_form: &PricedForm<'a>,
        shown: &ShownDesign<'a>,
    ) {
        let columns: [Rect; 2] = Layout::horizontal([Fill(9), Fill(10)]).areas(area);
        for (groups, column) in self.0.iter().zip(columns) {
            let heights = groups.iter().map(|group| Length(group.len() as u16 + 1));
            let places = Layout::vertical(heights)
                .flex(Flex::Legacy)
                .spacing(Spacing::Overlap(1))
                .split(column);
            for (group, place) in groups.iter().zip(places.iter()) {
                let block = block(&shown.rows.list[group.start].label, QUIET, place.width)
                    .merge_borders(MergeStrategy::Fuzzy);
                let inside = block.inner(*place);
                surface.render(block, *place);
                let has_value = |row: &&Row<WorkingCopy>| {
                    matches!(row.look, Look::Choice | Look::Stepper | Look::Text)
                };
                let label_width = shown.rows.list[group.clone()]
                    .iter()
                    .filter(has_value)
                    .map(|row| row.label.len())
                    .max()
                    .unwrap_or(0);
                for (at, line) in group.clone().skip(1).zip(inside.rows()) {
                    form.view_row(
                        surface,
                        line,
                        &shown.rows,
                        at,
                        label_width.max(9),
                        priced_form.price_of(shown, &shown.rows.list[at]),
                    );
                }
            }
        }
    }
}
