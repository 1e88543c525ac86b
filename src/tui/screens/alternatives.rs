//! What each row adds to the DC, and what the highlighted row's other values would bring.

use std::collections::VecDeque;

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::headline;
use crate::library::drafts::WorkingCopy;
use crate::report::format::text::{Tone, cut};
use crate::rules::core::rule_note::{RuleNotes, Topic};
use crate::rules::core::words::{only_if, signed};
use crate::rules::pricing::ledger::LedgerLine;
use crate::tui::state::context::Context;
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::row::{Look, Row};
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::{QUIET, STRONG};

/// How many of a row's values are tried on each side of its own.
const REACH: usize = 3;

/// A form's rows over a design, with how that design is priced. Each alternative runs a row's own change on a
/// copy and prices the result, so a new row gets its alternatives with no more code.
pub struct PricedForm<'a> {
    pub cx: &'a Context<'a>,
    pub rows_of: RowsOf<'a>,
    pub finish: fn(PricedDesign<'a>, &Context) -> PricedDesign<'a>,
}

/// Makes a form's rows for a design.
pub type RowsOf<'a> = fn(&WorkingCopy, &PricedDesign, &'a Context<'a>) -> Rows<'a, WorkingCopy>;

/// A design, priced, with its rows.
pub struct ShownDesign<'a> {
    pub copy: WorkingCopy,
    pub priced: PricedDesign<'a>,
    pub rows: Rows<'a, WorkingCopy>,
}

impl<'a> PricedForm<'a> {
    /// `None` if the design can't be resolved.
    pub fn show(&self, copy: WorkingCopy) -> Option<ShownDesign<'a>> {
        let priced = (self.finish)(PricedDesign::of_copy(&copy, self.cx)?, self.cx);
        Some(ShownDesign {
            rows: (self.rows_of)(&copy, &priced, self.cx),
            copy,
            priced,
        })
    }

    /// The design at hand, as the number that is being typed would leave it.
    pub fn as_typed(&self, form: &Form) -> Option<ShownDesign<'a>> {
        let shown = self.show(self.cx.design?.draft.copy.clone())?;
        form.preview(&shown.rows, &shown.copy)
            .and_then(|typed| self.show(typed))
            .or(Some(shown))
    }

    /// The design after one step of a row, or its tick. `None` where that changes nothing.
    fn stepped(&self, from: &ShownDesign<'a>, at: usize, by: i32) -> Option<ShownDesign<'a>> {
        let (row, mut copy) = (from.rows.list.get(at)?, from.copy.clone());
        match (&row.flip, &row.step) {
            (_, Some(step)) if row.look == Look::Stepper => step(&mut copy, by),
            (Some(flip), _) if (row.look == Look::Tick(true)) == (by < 0) => flip(&mut copy),
            (None, Some(step)) => step(&mut copy, by),
            _ => {}
        }
        if copy == from.copy {
            return None;
        }
        self.show(copy).filter(|next| {
            next.rows
                .list
                .get(at)
                .is_some_and(|own| own.topics == row.topics)
        })
    }

    /// What a row adds to the total. A tick that is off shows in brackets what it would add.
    pub fn price_of(&self, shown: &ShownDesign<'a>, row: &Row<WorkingCopy>) -> Line<'static> {
        if self.cx.is_secret() || row.is_idle || row.look == Look::Heading {
            return Line::default();
        }
        if row.has_no_price {
            return Span::styled(" no price ", QUIET).into();
        }
        let ledger = shown.priced.assessment.price.ledger();
        let lines: Vec<&LedgerLine> = ledger
            .0
            .iter()
            .filter(|line| row.topics.contains(&line.topic))
            .collect();
        let (amount, mark) = (
            lines.iter().map(|line| line.amount).sum(),
            only_if(lines.iter().any(|line| line.house), "*"),
        );
        let text = match (lines.first().map(|line| line.topic), &row.flip) {
            (Some(Topic::Level | Topic::Printed), _) => format!("{mark}{amount}"),
            (Some(_), _) => format!("{mark}{}", signed(amount)),
            (None, Some(flip)) if row.look == Look::Tick(false) && !row.topics.is_empty() => {
                let mut copy = shown.copy.clone();
                flip(&mut copy);
                let then = PricedDesign::of_copy(&copy, self.cx)
                    .map(|priced| (self.finish)(priced, self.cx));
                let change = then.map_or(0, |then| {
                    then.assessment.price.ledger().total() - ledger.total()
                });
                return Span::styled(
                    only_if(change != 0, format!(" ({}) ", signed(change))),
                    QUIET,
                )
                .into();
            }
            (None, _) => return Line::default(),
        };
        Span::styled(format!(" {text} "), STRONG).into()
    }

    /// "any time: DC 23, 62%   full moon: DC 19, 95%", for as many of a row's nearest values as fit.
    pub fn alternatives(&self, shown: &ShownDesign<'a>, at: usize, width: u16) -> Line<'static> {
        let Some(row) = shown
            .rows
            .list
            .get(at)
            .filter(|row| !self.cx.is_secret() && !row.topics.is_empty())
        else {
            return Line::default();
        };
        // Words that the row had no room for matter more than its other values.
        if row.value.width() > 24 || (row.value.width() > 12 && row.step.is_none()) {
            return format!("{}: {}", row.label, row.value).into();
        }
        let words = |own: &ShownDesign| {
            let value = match &own.rows.list[at] {
                Row {
                    look: Look::Tick(on),
                    ..
                } => {
                    if *on {
                        "yes"
                    } else {
                        "no"
                    }
                }
                row => &row.value,
            };
            let value = if row.topics.contains(&Topic::Level) {
                &format!("level {value}")
            } else {
                value
            };
            format!("{}: {}", cut(value, 18), headline::figures(&own.priced))
        };
        let mut spans = VecDeque::from([Span::styled(words(shown), STRONG)]);
        let mut sides = [1, -1].map(|by| (by, self.stepped(shown, at, by)));
        for _ in 0..REACH {
            for (by, side) in &mut sides {
                let Some(next) = side.take() else {
                    continue;
                };
                let span = Span::raw(words(&next));
                // A step may only spell out the value that was there by default.
                if spans.iter().any(|own| own.content == span.content) {
                    *side = self.stepped(&next, at, *by);
                    continue;
                }
                if spans.iter().map(|own| own.width() + 3).sum::<usize>() + span.width()
                    > width.into()
                {
                    continue;
                }
                if *by > 0 {
                    spans.push_back(span)
                } else {
                    spans.push_front(span)
                }
                *side = self.stepped(&next, at, *by);
            }
        }
        if spans.len() == 1 {
            return Line::default();
        }
        spans
            .into_iter()
            .flat_map(|span| ["   ".into(), span])
            .skip(1)
            .collect()
    }
}

/// Puts each problem and warning on the row that causes it.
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
