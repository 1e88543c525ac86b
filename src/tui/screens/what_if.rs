//! The last column of a row: what it adds, and what changing it would bring.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::library::drafts::WorkingCopy;
use crate::report::format::text::Tone;
use crate::report::percent;
use crate::rules::core::rule_note::{RuleNotes, Topic};
use crate::rules::core::words::{listing, only_if, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::party::circle::Assignments;
use crate::rules::pricing::Price;
use crate::tui::state::context::Context;
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::form_view::Columns;
use crate::tui::widgets::row::{Look, Row};
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::{BAD, GOOD, QUIET, STRONG, Surface};

const WIDTH: u16 = 23;

/// The DC or energy, and the odds where there are any to speak of.
#[derive(Clone, Copy, PartialEq)]
struct Measure {
    total: i32,
    success: Option<f64>,
}

impl Measure {
    fn of(price: &Price) -> Self {
        Self {
            total: price.ledger().total(),
            success: price.chance_at_risk(),
        }
    }
}

/// Prices each row's next step on a copy of the design.
pub struct WhatIf<'a> {
    copy: &'a WorkingCopy,
    price: &'a Price,
    now: Measure,
    cx: &'a Context<'a>,
    secret: bool,
    assumes_mastery: bool,
    assigned: Assignments,
}

impl<'a> WhatIf<'a> {
    pub fn new(copy: &'a WorkingCopy, priced: &'a PricedDesign, cx: &'a Context<'a>) -> Self {
        let price = &priced.assessment.price;
        Self {
            copy,
            price,
            now: Measure::of(price),
            cx,
            secret: cx.is_secret(),
            assumes_mastery: false,
            assigned: Assignments::default(),
        }
    }

    /// Prices as the designer does.
    pub fn designing(self) -> Self {
        Self {
            assumes_mastery: true,
            ..self
        }
    }

    /// Draws a form with this as its last column. `label` is the width of the first.
    pub fn view(
        &self,
        surface: &mut Surface,
        area: Rect,
        form: &Form,
        rows: &Rows<WorkingCopy>,
        label: usize,
    ) {
        let [heads, area] =
            Layout::vertical([Length(u16::from(!self.secret)), Fill(1)]).areas(area);
        let total = if self.price.checks().is_some() {
            "DC"
        } else {
            "cost"
        };
        surface.put_right(
            heads,
            0,
            Span::styled(
                format!("{total:>4}{:>9}{:>9} ", "if less", "if more"),
                QUIET,
            ),
        );
        form.view(
            surface,
            area,
            rows,
            Columns {
                label,
                extra: WIDTH,
            },
            |row| self.column(row),
        );
    }

    /// `None` if the change leaves the figures as they are, or can't be made.
    fn after(&self, change: impl FnOnce(&mut WorkingCopy)) -> Option<Measure> {
        let mut copy = self.copy.clone();
        change(&mut copy);
        if copy == *self.copy {
            return None;
        }
        let ritual = Ritual::resolve(copy.design, self.cx.spells).ok()?;
        let mut circle = copy.setup.lineup.gather_present(&ritual, self.cx.party);
        if copy.setup.lineup == self.copy.setup.lineup {
            circle.assigned = Some(&self.assigned);
        }
        if self.assumes_mastery {
            PricedDesign::assume_mastery(&ritual, &mut circle, self.cx.rules());
        }
        Some(Measure::of(&Price::of(&ritual, &circle, self.cx.rules())))
            .filter(|then| *then != self.now)
    }

    /// "+4 41%": what the change adds, and the odds then. Without odds, "DC 25".
    fn figure(&self, measure: Option<Measure>) -> (String, Style) {
        let Some(measure) = measure else {
            return (String::new(), QUIET);
        };
        let change = measure.total - self.now.total;
        let odds = |then| listing([only_if(change != 0, signed(change)), percent(then)], " ");
        let (text, gain) = match (measure.success, self.now.success) {
            (Some(then), Some(now)) => (odds(then), then - now),
            (Some(then), None) => (odds(then), 0.0),
            (None, _) => (
                format!(
                    "{} {}",
                    if self.price.checks().is_some() {
                        "DC"
                    } else {
                        "cost"
                    },
                    measure.total
                ),
                f64::from(-change),
            ),
        };
        (
            text,
            if gain > 1e-9 {
                GOOD
            } else if gain < -1e-9 {
                BAD
            } else {
                QUIET
            },
        )
    }

    fn column(&self, row: &Row<WorkingCopy>) -> Line<'static> {
        let (Some(topic), false) = (row.topics.first(), self.secret) else {
            return Line::default();
        };
        if row.look == Look::Heading {
            return Line::default();
        }
        let (down, up) = match (&row.flip, &row.step) {
            (Some(flip), _) => (None, self.after(flip)),
            (_, Some(step)) => (self.after(|s| step(s, -1)), self.after(|s| step(s, 1))),
            _ => (None, None),
        };
        let change = up
            .map(|up| up.total - self.now.total)
            .filter(|change| *change != 0);
        let amount = match (self.price.ledger().on(*topic), change) {
            (Some(line), _) if matches!(topic, Topic::Level | Topic::Printed) => {
                (line.amount.to_string(), STRONG)
            }
            (Some(line), _) => (
                format!("{}{}", only_if(line.house, "*"), signed(line.amount)),
                STRONG,
            ),
            // What is ticked shows what it is worth, which is the opposite of losing it.
            (None, Some(change)) if row.look == Look::Tick(true) => (signed(-change), STRONG),
            _ => (String::new(), QUIET),
        };
        if amount.0.is_empty() && down.is_none() && up.is_none() {
            return Line::default();
        }
        let (down, up) = (self.figure(down), self.figure(up));
        let less = match row.look {
            _ if up.0.is_empty() || row.flip.is_none() => down,
            Look::Tick(true) => ("untick".into(), QUIET),
            Look::Tick(false) => ("tick".into(), QUIET),
            _ => ("add".into(), QUIET),
        };
        // Blank columns on the left are room for a long label.
        let widths = match (amount.0.is_empty(), less.0.is_empty()) {
            (false, _) => (4, 9),
            (true, false) => (0, less.0.len() + 1),
            (true, true) => (0, 0),
        };
        Line::from(vec![
            Span::styled(format!("{:>1$}", amount.0, widths.0), amount.1),
            Span::styled(format!("{:>1$}", less.0, widths.1), less.1),
            Span::styled(format!("{:>9} ", up.0), up.1),
        ])
    }
}

/// Puts each problem and warning under the row that causes it.
pub fn pin_rule_notes(rows: &mut Rows<WorkingCopy>, rule_notes: &RuleNotes) {
    let problems = rule_notes
        .problems
        .iter()
        .map(|found| (Tone::Problem, &found.message, &found.topics));
    let warnings = rule_notes
        .warnings
        .iter()
        .map(|found| (Tone::Warning, &found.message, &found.topics));
    for (tone, message, topics) in problems.chain(warnings) {
        let about = |topics: &[Topic]| {
            let is_about = |row: &Row<WorkingCopy>| {
                row.look != Look::Heading && topics.iter().any(|t| row.topics.contains(t))
            };
            rows.list.iter().position(is_about)
        };
        if let Some(at) = about(topics).or_else(|| about(&[Topic::Level])) {
            rows.list[at].note(tone, message);
        }
    }
}
