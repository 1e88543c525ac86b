//! The last column of a row: what it adds, and what changing it would bring.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::library::Library;
use crate::report::layout::Tone;
use crate::report::{only_if, percent};
use crate::rules::finding::Findings;
use crate::rules::ledger::Topic;
use crate::rules::price::Price;
use crate::rules::ritual::Ritual;
use crate::rules::signed;
use crate::tui::app::App;
use crate::tui::widgets::canvas::{BAD, Canvas, GOOD, QUIET, STRONG};
use crate::tui::widgets::form::{Columns, Form};
use crate::tui::widgets::rows::{Look, Row, Rows};
use crate::tui::work::{Appraisal, Sketch};

const WIDTH: u16 = 17;

/// The DC or energy, and the odds where there are any to speak of.
#[derive(Clone, Copy, PartialEq)]
struct Measure {
    total: i32,
    success: Option<f64>,
}

impl Measure {
    fn of(price: &Price) -> Self {
        let at_risk = price.channel().is_none_or(|channel| channel.distraction > 0);
        Self {
            total: price.ledger().total(),
            success: price.odds().filter(|_| at_risk).map(|odds| odds.success),
        }
    }
}

pub struct WhatIf<'a> {
    sketch: &'a Sketch,
    price: &'a Price,
    now: Measure,
    library: &'a Library,
    secret: bool,
}

impl<'a> WhatIf<'a> {
    pub fn new(sketch: &'a Sketch, appraisal: &'a Appraisal, app: &'a App) -> Self {
        let price = &appraisal.assessment.price;
        Self { sketch, price, now: Measure::of(price), library: &app.library, secret: app.settings.secret }
    }

    /// Draws a form with this as its last column. `label` is the width of the first.
    pub fn view(&self, canvas: &mut Canvas, area: Rect, form: &Form, rows: &Rows<Sketch>, label: usize) {
        form.view(canvas, area, rows, Columns { label, extra: WIDTH }, |row| self.column(row));
    }

    /// `None` if the change leaves the figures as they are, or can't be made.
    fn after(&self, change: impl FnOnce(&mut Sketch)) -> Option<Measure> {
        let mut sketch = self.sketch.clone();
        change(&mut sketch);
        let ritual = Ritual::resolve(sketch.design, &self.library.spells).ok()?;
        let circle = sketch.muster.lineup.gather_present(&ritual, &self.library.party);
        Some(Measure::of(&Price::of(&ritual, &circle, self.library.lore()))).filter(|then| *then != self.now)
    }

    fn figure(&self, measure: Option<Measure>) -> (String, Style) {
        let Some(measure) = measure else { return (String::new(), QUIET) };
        let (text, gain) = match (measure.success, self.now.success) {
            (Some(then), Some(now)) => (percent(then), then - now),
            (Some(then), None) => (percent(then), 0.0),
            (None, _) => (measure.total.to_string(), f64::from(self.now.total - measure.total)),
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

    fn column(&self, row: &Row<Sketch>) -> Line<'static> {
        let Some(topic) = row.topics.first().filter(|_| !self.secret) else { return Line::default() };
        if row.look == Look::Heading {
            let total = if self.price.checks().is_some() { "DC" } else { "cost" };
            let then = if self.now.success.is_some() { "odds" } else { total };
            return Span::styled(format!("{total:>5} {:>10} ", format!("{then} if")), QUIET).into();
        }
        let (down, up) = match (&row.flip, &row.step) {
            (Some(flip), _) => (None, self.after(flip)),
            (_, Some(step)) => (self.after(|s| step(s, -1)), self.after(|s| step(s, 1))),
            _ => (None, None),
        };
        let change = up.map(|up| up.total - self.now.total).filter(|change| *change != 0);
        let amount = match (self.price.ledger().on(*topic), change) {
            (Some(line), _) if matches!(topic, Topic::Level | Topic::Printed) => {
                (line.amount.to_string(), STRONG)
            }
            (Some(line), _) => (format!("{}{}", only_if(line.house, "*"), signed(line.amount)), STRONG),
            // What is ticked shows what it is worth, which is the opposite of losing it.
            (None, Some(change)) if row.look == Look::Tick(true) => (signed(-change), STRONG),

            (None, Some(change)) if *topic != Topic::Printed => (format!("({})", signed(change)), QUIET),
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
pub fn pin_findings(rows: &mut Rows<Sketch>, findings: &Findings) {
    let problems = findings.problems.iter().map(|found| (Tone::Problem, &found.message, &found.topics));
    let warnings = findings.warnings.iter().map(|found| (Tone::Warning, &found.message, &found.topics));
    for (tone, message, topics) in problems.chain(warnings) {
        let about = |topics: &[Topic]| {
            let is_about = |row: &Row<Sketch>| {
                row.look != Look::Heading && topics.iter().any(|t| row.topics.contains(t))
            };
            rows.list.iter().position(is_about)
        };
        if let Some(at) = about(topics).or_else(|| about(&[Topic::Level])) {
            rows.list[at].note(tone, message);
        }
    }
}
