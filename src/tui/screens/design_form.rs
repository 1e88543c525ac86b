//! What the Design and Circle screens share: a form over the design at hand, and the keys beside it.

use std::collections::BTreeMap;

use ratatui::layout::Rect;

use super::circle::rows::standings;
use crate::library::drafts::WorkingCopy;
use crate::report::format::Page;
use crate::rules::core::time::Moment;
use crate::rules::core::words::{a, capital, join};
use crate::rules::design::System;
use crate::tui::state::context::Context;
use crate::tui::state::designs::OpenDesigns;
use crate::tui::state::effect::{Effect, TerminalEffect};
use crate::tui::state::open_design::{DesignId, OpenDesign};
use crate::tui::state::pane::Reply;
use crate::tui::state::priced::PricedDesign;
use crate::tui::state::screen::Screen;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::input::{Action, Availability};
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::{Surface, padded};

/// A form that keeps its place in each design that is open.
#[derive(Default)]
pub struct DesignForm {
    pub rows: Form,
    design: Option<DesignId>,
    parked: BTreeMap<DesignId, Form>,
}

/// Makes a screen's rows for a design.
type RowsOf<'a> = fn(&WorkingCopy, &PricedDesign, &'a Context<'a>) -> Rows<'a, WorkingCopy>;

impl DesignForm {
    pub fn follow(&mut self, designs: &OpenDesigns) {
        let at_hand = designs.at_hand().map(|open| open.id);
        if at_hand == self.design {
            return;
        }
        let next = at_hand
            .and_then(|id| self.parked.remove(&id))
            .unwrap_or_default();
        let last = std::mem::replace(&mut self.rows, next);
        if let Some(id) = std::mem::replace(&mut self.design, at_hand) {
            self.parked.insert(id, last);
        }
        self.parked.retain(|id, _| designs.get(*id).is_some());
    }

    /// The design as the number that is being typed would leave it. The rows are made anew for that,
    /// since a row fits only the copy that it was made from.
    pub fn as_typed<'a>(
        &self,
        open: &OpenDesign,
        cx: &'a Context,
        rows_of: RowsOf<'a>,
        finish: fn(PricedDesign<'a>, &Context) -> PricedDesign<'a>,
    ) -> (WorkingCopy, PricedDesign<'a>, Rows<'a, WorkingCopy>) {
        let (copy, priced) = (&open.draft.copy, finish(open.priced(cx), cx));
        let rows = rows_of(copy, &priced, cx);
        if let Some(typed) = self.rows.preview(&rows, copy)
            && let Some(priced) = PricedDesign::of_copy(&typed, cx)
        {
            let priced = finish(priced, cx);
            let rows = rows_of(&typed, &priced, cx);
            return (typed, priced, rows);
        }
        (copy.clone(), priced, rows)
    }
}

pub fn copy_stat_block(page: &Page) -> Effect {
    Effect::all([
        Effect::Terminal(TerminalEffect::Clipboard(page.to_text(78))),
        Effect::say("The stat block is on the clipboard, if this terminal allows that."),
    ])
}

pub fn availability_on_design(cx: &Context, open: &OpenDesign, action: Action) -> Availability {
    match (action, open.ritual.system().profile().fallback) {
        (Action::WaitForSky, _) => match next_window(cx, open) {
            Some(opens) => Availability::As(format!("wait for day {}", opens.day())),
            None => Availability::No,
        },
        (Action::MakeRitual, None) => Availability::No,
        (Action::MakeRitual, Some((_, bars))) => {
            let rule_notes = open.priced(cx).assessment.rule_notes;
            if bars.iter().any(|bar| rule_notes.has(*bar)) {
                Availability::Yes
            } else {
                Availability::Quiet
            }
        }
        _ => Availability::Yes,
    }
}

pub fn act_on_design(cx: &Context, action: Action) -> Reply {
    let Some(open) = cx.design else {
        return Reply::Pass;
    };
    let (priced, system) = (open.priced(cx), open.ritual.system());
    let stat_block = || priced.stat_block(cx.audience, cx.rules());
    Reply::Stay(match action {
        Action::Read => Effect::read("Stat block", stat_block()),
        Action::Copy => copy_stat_block(&stat_block()),
        Action::MakeRitual if let Some((other, _)) = system.profile().fallback => {
            switch_system(cx, other)
        }
        Action::WaitForSky => next_window(cx, open).map_or(Effect::None, Effect::SetClock),
        Action::Standing => {
            let now = priced.assessment.price.standing.label(system);
            let standings = standings(&open.draft.copy, &priced, cx);
            let at = standings
                .iter()
                .position(|standing| standing.1 == now)
                .unwrap_or(0);
            let (ruling, label) = standings[(at + 1) % standings.len()];
            let why = if ruling.is_some() {
                "by your ruling"
            } else {
                "with no ruling"
            };
            Effect::all([
                cx.edit_design("standing", |copy| copy.setup.lineup.standing = ruling),
                Effect::say(format!("{}, {why}.", capital(label))),
            ])
        }
        Action::Cast => Effect::Go(Screen::Circle),
        _ => return Reply::Pass,
    })
}

pub fn switch_system(cx: &Context, system: System) -> Effect {
    let mut lost = Vec::new();
    let switch = cx.edit_design("system", |copy| {
        lost = copy.design.switch_to(system);
        copy.setup.lineup = copy.setup.lineup.lasting();
    });
    let lost = if lost.is_empty() {
        "Everything carried over.".into()
    } else {
        format!("It lost {}.", join(lost))
    };
    Effect::all([
        Effect::say(format!("It is now {}. {lost}", a(system.terms().noun))),
        switch,
    ])
}

pub fn nothing_open(surface: &mut Surface, area: Rect) {
    let inside = surface.panel(area, "Nothing is open");
    let lines = [
        "",
        "Press n to design something new,",
        "or / to find something in the library.",
    ];
    surface.lines(padded(inside), lines.map(Into::into));
}

/// When the sky will next be right for it, if it isn't now.
fn next_window(cx: &Context, open: &OpenDesign) -> Option<Moment> {
    let when = &open.ritual.design.limitations.when;
    cx.house.calendar.next_window(when, cx.party.clock)?.opens
}
