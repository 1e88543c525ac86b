//! The lines of a consequence, each to roll, type over or skip.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::input::{Action, Availability};
use super::list::Cursor;
use super::own_die::OwnDie;
use super::surface::{QUIET, STRONG, Surface};
use crate::report::format::text::pad;
use crate::report::play::rolls::{RollLineWords, line_words};
use crate::report::players::Audience;
use crate::rules::consequence::line::{LineResult, RollLine};
use crate::rules::consequence::rolls::ConsequenceRolls;

/// The line that the user has moved to. Until they do, it is the next one to roll.
#[derive(Default)]
pub struct RollList {
    pub chosen: Option<RollLine>,
    cursor: Cursor,
}

impl RollList {
    pub fn slot(&self, rolls: &ConsequenceRolls) -> Option<RollLine> {
        let slots = rolls.slots();
        let chosen = self.chosen.filter(|chosen| slots.contains(chosen));
        chosen
            .or_else(|| rolls.next_unrolled())
            .or(slots.first().copied())
    }

    pub fn step(&mut self, rolls: &ConsequenceRolls, action: Action) {
        let (slots, now) = (rolls.slots(), self.slot(rolls));
        self.cursor.at = slots
            .iter()
            .position(|slot| Some(*slot) == now)
            .unwrap_or(0);
        self.cursor.act(action, slots.len());
        self.chosen = slots.get(self.cursor.at).copied();
    }

    /// `None` for an action that is not the list's.
    pub fn availability(&self, rolls: &ConsequenceRolls, action: Action) -> Option<Availability> {
        let slot = self.slot(rolls)?;
        Some(match action {
            Action::Roll if rolls.needs_roll(slot) => Availability::Yes,
            Action::Roll => Availability::Quiet,
            Action::Digits if rolls.needs_roll(slot) => Availability::Yes,
            Action::Digits if rolls.takes_number(slot) => Availability::called("change"),
            Action::Pass | Action::Miss if rolls.stakes(slot).is_some() => Availability::Quiet,
            Action::Digits | Action::Pass | Action::Miss => Availability::No,
            Action::Skip if rolls.answer(slot) == LineResult::Skipped => {
                Availability::called("unskip")
            }
            Action::Skip => Availability::Yes,
            Action::Up => Availability::called("line"),
            Action::ToEnd if rolls.next_unrolled().is_some() => Availability::called("roll all"),
            Action::ToEnd => Availability::No,
            _ => return None,
        })
    }

    pub fn view(
        &self,
        surface: &mut Surface,
        area: Rect,
        rolls: &ConsequenceRolls,
        own_die: &OwnDie,
        audience: Audience,
    ) {
        let (slots, now) = (rolls.slots(), self.slot(rolls));
        let at = slots
            .iter()
            .position(|slot| Some(*slot) == now)
            .unwrap_or(0);
        let window = self.cursor.window(at..at + 1, slots.len(), area.height);
        if window.end < slots.len() {
            surface.caption(area, "↓ more");
        }
        for (row, index) in window.clone().enumerate() {
            surface.put(
                area,
                row,
                line(
                    rolls,
                    slots[index],
                    (index == at).then_some(own_die),
                    audience,
                    area.width,
                ),
            );
        }
        surface.highlight(area, at - window.start.min(at));
    }
}

/// One line: whose it is, what is rolled, and what it came to. The highlighted one has the die that is being typed.
pub fn line(
    rolls: &ConsequenceRolls,
    slot: RollLine,
    own_die: Option<&OwnDie>,
    audience: Audience,
    width: u16,
) -> Line<'static> {
    let RollLineWords { who, what, result } = line_words(rolls, slot);
    let what = audience.told(&what);
    let what = if result.is_empty() && !rolls.needs_roll(slot) {
        what
    } else {
        pad(&what, usize::from(width).saturating_sub(44).min(50))
    };
    let mut line = Line::from(vec![
        Span::styled(format!("  {} ", pad(&who, 15)), STRONG),
        format!("{what} ").into(),
    ]);
    match own_die {
        Some(own_die) if own_die.is_typing() => {
            line.spans.extend(own_die.line(None, audience).spans)
        }
        _ if rolls.needs_roll(slot) => line.push_span(Span::styled("to roll", QUIET)),
        _ => line.push_span(Span::styled(result, STRONG)),
    }
    line
}
