//! The Circle screen: who leads, who helps, and the go-ahead.

pub mod rows;
mod targets;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::rules::casting::series::Until;
use crate::rules::core::identity::Identified;
use crate::tui::keys::{self, CIRCLE, CONFIRM, EVERYWHERE, Keymap};
use crate::tui::screens::cast;
use crate::tui::screens::design_form::{
    DesignForm, act_on_design, availability_on_design, nothing_open,
};
use crate::tui::screens::odds_panel::{Emphasis, OddsPanel};
use crate::tui::screens::what_if::WhatIf;
use crate::tui::state::context::Context;
use crate::tui::state::effect::{CastEffect, Dialog, Effect};
use crate::tui::state::model::Model;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::question::{Question, Repeated};
use crate::tui::widgets::form::FormEvent;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::surface::Surface;
use crate::tui::widgets::wording::worded;

fn begin(series: Option<Until>) -> Effect {
    Effect::Cast(CastEffect::AskToBegin(series))
}

/// The Circle screen's own state.
#[derive(Default)]
pub struct CircleScreen {
    pub form: DesignForm,
}

impl CircleScreen {
    /// With a party there is more to choose, and a nameless leader is as likely to be an enemy.
    fn is_typing_lone_bonus(&self, cx: &Context) -> bool {
        self.form.rows.is_editing_row(rows::BONUS) && cx.party.characters.is_empty()
    }
}

impl Pane for CircleScreen {
    fn keymaps(&self, cx: &Context) -> Vec<&'static Keymap> {
        if cx.design.is_none() {
            return vec![&EVERYWHERE];
        }
        keys::for_form(&self.form.rows, &[&CONFIRM], &[&CIRCLE, &EVERYWHERE])
    }

    fn refresh(&mut self, model: &Model) {
        self.form.follow(&model.designs);
    }

    fn availability(&self, cx: &Context, action: Action) -> Availability {
        let Some(open) = cx.design else {
            return Availability::Yes;
        };
        match action {
            Action::Begin => Availability::called("begin"),
            Action::Accept if self.is_typing_lone_bonus(cx) => Availability::called("begin"),
            Action::Series => Availability::when(open.draft.copy.setup.on_clock.is_none()),
            Action::Sheet => Availability::when(!cx.party.characters.is_empty()),
            _ => self
                .form
                .rows
                .availability(action)
                .unwrap_or_else(|| availability_on_design(cx, open, action)),
        }
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let Some(open) = cx.design else {
            return Reply::Pass;
        };
        let was_typing = self.is_typing_lone_bonus(cx);
        let (form, priced) = (&mut self.form.rows, open.priced(cx));
        let rows = rows::all(&open.draft.copy, &priced, cx);
        let highlighted = rows
            .list
            .get(form.at(&rows))
            .and_then(|row| row.character.clone());
        let effect = match (
            form.handle(intent, &rows, &open.draft.copy, cx.is_secret()),
            intent,
        ) {
            (FormEvent::Changed(copy, what), _) => Effect::set_design(&what, copy),
            (FormEvent::Ignored, Intent::Do(Action::Begin)) => begin(None),
            (FormEvent::Ignored, Intent::Do(Action::Series)) => cast::ask_how_often(
                cx,
                &open.ritual,
                &open.draft.copy.setup.lineup,
                cx.clock(),
                Repeated::DesignAtHand,
            ),
            (FormEvent::Ignored, Intent::Do(Action::New)) => {
                Effect::ask(Question::CharacterName(Some(Box::new(priced.ritual))))
            }
            (FormEvent::Ignored, Intent::Do(Action::Sheet)) => {
                let leader = priced.circle.leader_sheet().map(|leader| leader.id());
                match highlighted.or(leader) {
                    Some(who) => Effect::open(Dialog::Sheet(who, Some(priced.ritual))),
                    None => {
                        Effect::say("Highlight a character first. A nameless leader has no sheet.")
                    }
                }
            }
            (FormEvent::Ignored, Intent::Do(action)) => return act_on_design(cx, action),
            _ => Effect::None,
        };
        // A bonus and Enter is all that it takes to begin.
        if was_typing && !form.is_editing() && intent == Intent::Do(Action::Accept) {
            return Reply::Stay(Effect::all([effect, begin(None)]));
        }
        Reply::Stay(effect)
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let Some(open) = cx.design else {
            return nothing_open(surface, area);
        };
        let form = &self.form.rows;
        let (copy, priced, rows) = self.form.as_typed(open, cx, rows::all, |priced, _| priced);
        let [left, rest] = Layout::horizontal([
            Length(if area.width < 120 {
                area.width * 5 / 8
            } else {
                62
            }),
            Fill(1),
        ])
        .areas(area);
        let inside = surface.panel(
            left,
            &format!(
                "{} {}",
                worded("{Circle} for", open.ritual.system()),
                open.ritual.name()
            ),
        );
        WhatIf::new(&copy, &priced, cx).view(surface, inside, form, &rows, 8);
        let [middle, right] = Layout::horizontal([
            Length(if rest.width < 80 { rest.width } else { 44 }),
            Fill(1),
        ])
        .areas(rest);
        let (audience, context) = (cx.audience, cx.rules());
        OddsPanel {
            priced: &priced,
            audience,
            context,
            emphasis: Emphasis::Circle,
        }
        .view(surface, middle);
        if !right.is_empty() {
            surface.page_panel(right, "Stat block", &priced.stat_block(audience, context));
        }
        form.view_editor(surface, area, &rows);
    }
}
