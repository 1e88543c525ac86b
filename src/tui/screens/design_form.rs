//! What the Design and Circle screens share: a form over the design at hand, and the keys beside it.

use std::collections::BTreeMap;

use ratatui::layout::Rect;

use crate::report::format::Page;
use crate::rules::core::time::Moment;
use crate::rules::core::words::signed;
use crate::rules::design::ritual::Ritual;
use crate::rules::systems::published;
use crate::tui::dialogs::{convert, standing, suggestions, tuner};
use crate::tui::state::context::Context;
use crate::tui::state::designs::OpenDesigns;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::{AfterSave, DesignEffect, Effect, TerminalEffect};
use crate::tui::state::open_design::{DesignId, OpenDesign};
use crate::tui::state::pane::Reply;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::input::{Action, Availability};
use crate::tui::widgets::surface::{Surface, padded};

/// A form that keeps its place in each design that is open.
#[derive(Default)]
pub struct DesignForm {
    pub rows: Form,
    design: Option<DesignId>,
    parked: BTreeMap<DesignId, Form>,
}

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
}

pub fn copy_stat_block(page: &Page) -> Effect {
    Effect::all([
        Effect::Terminal(TerminalEffect::Clipboard(page.to_text(78))),
        Effect::say("The stat block is on the clipboard, if this terminal allows that."),
    ])
}

pub fn availability_on_design(cx: &Context, open: &OpenDesign, action: Action) -> Availability {
    let profile = open.ritual.system().profile();
    match action {
        Action::Wait => match next_window(cx, open) {
            Some(opens) => Availability::As(format!("wait for day {}", opens.day())),
            None => Availability::No,
        },
        Action::MakeRitual => Availability::when(profile.fallback.is_some()),
        Action::Standing => Availability::when(profile.has_standing),
        Action::MoveDcs => dcs_to_move(cx, open).map_or(Availability::No, |by| {
            Availability::As(format!("move the DCs by {}", signed(by)))
        }),
        Action::Suggest | Action::Tune => Availability::when(!cx.is_secret()),
        _ => Availability::Yes,
    }
}

pub fn act_on_design(cx: &Context, action: Action) -> Reply {
    let Some(open) = cx.design else {
        return Reply::Pass;
    };
    let system = open.ritual.system();
    let stat_block = || {
        open.priced(cx)
            .for_designing(cx)
            .stat_block(cx.audience, cx.rules())
    };
    Reply::Stay(match action {
        Action::Read => Effect::read("Stat block", stat_block()),
        Action::Copy => copy_stat_block(&stat_block()),
        Action::MakeRitual if let Some((other, _)) = system.profile().fallback => {
            convert::preview(cx, open, other)
        }
        Action::Wait => next_window(cx, open).map_or(Effect::None, Effect::SetClock),
        Action::Standing => Effect::open(standing::menu(cx, open)),
        Action::Suggest => suggestions::open(open),
        Action::Tune => tuner::open(cx),
        Action::Open(section) => Effect::open(Dialog::Section(section)),
        Action::PickSpell => Effect::open(Dialog::AnotherSpell(system)),
        Action::PickSystem => convert::ask_which(cx, open),
        Action::MoveDcs if let Some(by) = dcs_to_move(cx, open) => {
            cx.edit_design("DCs", |copy| copy.design.move_printed_dcs(by))
        }
        Action::EditSuccess => Effect::open(Dialog::Consequence(None)),
        Action::EditOutcome(at) => Effect::open(Dialog::Consequence(Some(at))),
        Action::Found => Effect::open(Dialog::Found),
        Action::Editor => Effect::Design(DesignEffect::Save(AfterSave::Editor)),
        _ => return Reply::Pass,
    })
}

/// How far the book's tables would move a printed ritual's DCs, for the changes that are not saved yet.
pub fn dcs_to_move(cx: &Context, open: &OpenDesign) -> Option<i32> {
    if cx.is_secret() || !open.ritual.has_printed_skills() {
        return None;
    }
    let old = Ritual::resolve(open.draft.base.clone(), cx.spells).ok()?;
    published::dcs_to_move(&old, &open.ritual, cx.house)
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
