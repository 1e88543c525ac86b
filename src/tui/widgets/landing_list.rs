//! The lines of a consequence, each to roll, type over or skip.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, QUIET, STRONG};
use super::input::{Action, Offer};
use super::list::Cursor;
use super::own_die::OwnDie;
use crate::report::Audience;
use crate::report::landing::{SlotWords, slot_words};
use crate::report::layout::pad;
use crate::rules::consequence::landing::{Answer, Landing, Slot};
use crate::rules::core::words::only_if;

/// The line that the user has moved to. Until they do, it is the next one to roll.
#[derive(Default)]
pub struct LandingList {
    pub chosen: Option<Slot>,
    cursor: Cursor,
}

impl LandingList {
    pub fn slot(&self, landing: &Landing) -> Option<Slot> {
        let slots = landing.slots();
        let chosen = self.chosen.filter(|chosen| slots.contains(chosen));
        chosen
            .or_else(|| landing.next_unrolled())
            .or(slots.first().copied())
    }

    pub fn step(&mut self, landing: &Landing, action: Action) {
        let (slots, now) = (landing.slots(), self.slot(landing));
        self.cursor.at = slots
            .iter()
            .position(|slot| Some(*slot) == now)
            .unwrap_or(0);
        self.cursor.act(action, slots.len());
        self.chosen = slots.get(self.cursor.at).copied();
    }

    /// `None` for an action that is not the list's.
    pub fn offer(&self, landing: &Landing, action: Action) -> Option<Offer> {
        let slot = self.slot(landing)?;
        Some(match action {
            Action::Roll if landing.needs_roll(slot) => Offer::Yes,
            Action::Roll => Offer::Quiet,
            Action::Digits if landing.needs_roll(slot) => Offer::Yes,
            Action::Digits if landing.takes_number(slot) => Offer::called("change"),
            Action::Pass | Action::Miss if landing.stakes(slot).is_some() => Offer::Quiet,
            Action::Digits | Action::Pass | Action::Miss => Offer::No,
            Action::Skip if landing.answer(slot) == Answer::Skipped => Offer::called("unskip"),
            Action::Skip => Offer::Yes,
            Action::Up => Offer::called("line"),
            Action::ToEnd if landing.next_unrolled().is_some() => Offer::called("roll all"),
            Action::ToEnd => Offer::No,
            _ => return None,
        })
    }

    pub fn view(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        landing: &Landing,
        own_die: &OwnDie,
        audience: Audience,
    ) {
        let (slots, now) = (landing.slots(), self.slot(landing));
        let at = slots
            .iter()
            .position(|slot| Some(*slot) == now)
            .unwrap_or(0);
        let window = self.cursor.window(at..at + 1, slots.len(), area.height);
        if window.end < slots.len() {
            canvas.caption(area, "↓ more");
        }
        let room = usize::from(area.width).saturating_sub(44).min(50);
        for (row, index) in window.clone().enumerate() {
            let slot = slots[index];
            let SlotWords { who, what, result } = slot_words(landing, slot, audience);
            let is_same_person = row > 0 && slots[index - 1].person == slot.person;
            let what = if result.is_empty() && !landing.needs_roll(slot) {
                what
            } else {
                pad(&what, room)
            };
            let mut line = Line::from(vec![
                Span::styled(
                    format!("  {} ", pad(&only_if(!is_same_person, who), 15)),
                    STRONG,
                ),
                format!("{what} ").into(),
            ]);
            if index == at && own_die.is_typing() {
                line.spans.extend(own_die.line(None, audience).spans);
            } else if landing.needs_roll(slot) {
                line.push_span(Span::styled("to roll", QUIET));
            } else {
                line.push_span(Span::styled(result, STRONG));
            }
            canvas.put(area, row, line);
        }
        canvas.highlight(area, at - window.start.min(at));
    }
}
