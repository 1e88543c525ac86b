//! The last column of a row: what it adds, and what changing it would bring.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use ratatui_core::text::{Line, Span};

use crate::library::Library;
use crate::library::drafts::WorkingCopy;
use crate::report::layout::Tone;
use crate::report::percent;
use crate::rules::core::finding::{Findings, Topic};
use crate::rules::core::words::{only_if, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::pricing::Price;
use crate::tui::state::context::Context;
use crate::tui::state::open_design::PricedDesign;
use crate::tui::widgets::canvas::{BAD, Canvas, GOOD, QUIET, STRONG};
use crate::tui::widgets::form::Form;
use crate::tui::widgets::form_view::Columns;
use crate::tui::widgets::row::{Look, Row};
use crate::tui::widgets::rows::Rows;

const WIDTH: u16 = 17;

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
    library: &'a Library,
    secret: bool,
}

impl<'a> WhatIf<'a> {
    pub fn new(copy: &'a WorkingCopy, priced: &'a PricedDesign, cx: &Context<'a>) -> Self {
        let price = &priced.assessment.price;
        Self {
            copy,
            price,
            now: Measure::of(price),
            library: cx.library,
            secret: cx.settings.secret,
        }
    }

    /// Draws a form with this as its last column. `label` is the width of the first.
    pub fn view(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        form: &Form,
        rows: &Rows<WorkingCopy>,
        label: usize,
    ) {
        form.view(
            canvas,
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
        let ritual = Ritual::resolve(copy.design, &self.library.spells).ok()?;
        let circle = copy
            .setup
            .lineup
            .gather_present(&ritual, &self.library.party);
        Some(Measure::of(&Price::of(
            &ritual,
            &circle,
            self.library.context(),
        )))
        .filter(|then| *then != self.now)
    }

    fn figure(&self, measure: Option<Measure>) -> (String, Style) {
        let Some(measure) = measure else {
            return (String::new(), QUIET);
        };
        let (text, gain) = match (measure.success, self.now.success) {
            (Some(then), Some(now)) => (percent(then), then - now),
            (Some(then), None) => (percent(then), 0.0),
            (None, _) => (
                measure.total.to_string(),
                f64::from(self.now.total - measure.total),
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
            let total = if self.price.checks().is_some() {
                "DC"
            } else {
                "cost"
            };
            let then = if self.now.success.is_some() {
                "odds"
            } else {
                total
            };
            return Span::styled(format!("{total:>5} {:>10} ", format!("{then} if")), QUIET).into();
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

            (None, Some(change)) if *topic != Topic::Printed => {
                (format!("({})", signed(change)), QUIET)
            }
            _ => (String::new(), QUIET),
        };
        if amount.0.is_empty() && down.is_none() && up.is_none() {
            return Line::default();
        }
        let arrows = match (row.flip.is_some(), down.is_some(), up.is_some()) {
            (false, true, true) => "‹›",
            (false, true, false) => "‹ ",
            (false, false, true) => " ›",
            _ => "  ",
        };
        let (down, up) = (self.figure(down), self.figure(up));
        Line::from(vec![
            Span::styled(format!("{:>5} ", amount.0), amount.1),
            Span::styled(format!("{:>4}", down.0), down.1),
            Span::styled(arrows, QUIET),
            Span::styled(format!("{:>4} ", up.0), up.1),
        ])
    }
}

/// Puts each problem and warning under the row that causes it.
pub fn pin_findings(rows: &mut Rows<WorkingCopy>, findings: &Findings) {
    let problems = findings
        .problems
        .iter()
        .map(|found| (Tone::Problem, &found.message, &found.topics));
    let warnings = findings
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
