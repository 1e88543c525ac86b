//! The designer: every line of a design as a row, with the DC and the odds beside it.

mod casting_rows;
mod effect_rows;
mod printed_rows;
mod rows;
mod word_rows;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::library::DesignSource;
use crate::library::drafts::WorkingCopy;
use crate::report::format::text::{Tone, cut};
use crate::report::format::{Page, Piece};
use crate::report::ritual::stat_block;
use crate::rules::core::words::{Word, a, capital, join, listing};
use crate::rules::design::System;
use crate::tui::dialogs::tuner;
use crate::tui::keys::{self, DESIGN, EVERYWHERE, Keymap};
use crate::tui::screens::design_form::{
    DesignForm, act_on_design, availability_on_design, nothing_open, switch_system,
};
use crate::tui::screens::odds_panel::{Emphasis, OddsPanel};
use crate::tui::screens::what_if::WhatIf;
use crate::tui::state::context::Context;
use crate::tui::state::effect::{AfterSave, DesignEffect, Dialog, Effect, Menu};
use crate::tui::state::model::Model;
use crate::tui::state::open_design::OpenDesign;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::form::FormEvent;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::Surface;

/// The designer's own state.
#[derive(Default)]
pub struct DesignScreen {
    pub form: DesignForm,
    shows_ledger: bool,
}

impl Pane for DesignScreen {
    fn keymaps(&self, cx: &Context) -> Vec<&'static Keymap> {
        if cx.design.is_none() {
            return vec![&EVERYWHERE];
        }
        keys::for_form(&self.form.rows, &[], &[&DESIGN, &EVERYWHERE])
    }

    fn refresh(&mut self, model: &Model) {
        self.form.follow(&model.designs);
    }

    fn availability(&self, cx: &Context, action: Action) -> Availability {
        let Some(open) = cx.design else {
            return Availability::Yes;
        };
        self.form
            .rows
            .availability(action)
            .unwrap_or_else(|| match action {
                Action::Save if !open.is_unsaved() => Availability::Quiet,
                Action::Tune | Action::Ledger if cx.is_secret() => Availability::No,
                Action::Ledger if self.shows_ledger => Availability::called("odds"),
                _ => availability_on_design(cx, open, action),
            })
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        // Undo has no use for the rows, which take a good part of a frame to make.
        if matches!(intent, Intent::Do(Action::Undo | Action::Redo)) {
            return Reply::Pass;
        }
        let Some(open) = cx.design else {
            return Reply::Pass;
        };
        let (form, copy) = (&mut self.form.rows, &open.draft.copy);
        let was_editing = form.is_editing();
        let rows = rows::all(copy, &open.priced(cx), cx);
        if intent == Intent::Do(Action::NextProblem) {
            let flagged = |at: &usize| {
                rows.list[*at]
                    .notes
                    .iter()
                    .any(|note| note.0 != Tone::Quiet)
            };
            let from = form.at(&rows);
            form.cursor.at = (from + 1..rows.list.len())
                .chain(0..from)
                .find(flagged)
                .unwrap_or(from);
        }
        let change = match (form.handle(intent, &rows, copy, cx.is_secret()), intent) {
            (FormEvent::Changed(next, what), _) => {
                // The cursor goes to a new adjustment's amount, ready for its number.
                let adjusted = next.design.adjustments.len() > copy.design.adjustments.len();
                form.cursor.at += usize::from(adjusted && was_editing);
                Effect::set_design(&what, next)
            }
            (FormEvent::Pressed(action), _) | (FormEvent::Ignored, Intent::Do(action)) => {
                return self.act(cx, open, action);
            }
            _ => Effect::None,
        };
        if intent == Intent::Do(Action::Save) && !form.is_editing() {
            return Reply::Stay(Effect::all([change, Effect::SaveAll]));
        }
        Reply::Stay(change)
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let Some(open) = cx.design else {
            return nothing_open(surface, area);
        };
        let form = &self.form.rows;
        let (copy, priced, rows) =
            self.form
                .as_typed(open, cx, rows::all, PricedDesign::for_designing);
        let priced = &priced;
        let [left, rest] = Layout::horizontal([
            Length(if area.width < 120 {
                area.width * 13 / 20
            } else {
                64
            }),
            Fill(1),
        ])
        .areas(area);
        let inside = surface.panel(left, &title(open));
        WhatIf::new(&copy, priced, cx)
            .designing()
            .view(surface, inside, form, &rows, 12);

        let [middle, right] = Layout::horizontal([
            Length(if rest.width < 70 { rest.width } else { 36 }),
            Fill(1),
        ])
        .areas(rest);
        let odds_panel = OddsPanel {
            priced,
            audience: cx.audience,
            context: cx.rules(),
            emphasis: Emphasis::Design,
        };
        let tall = middle.height > 36 && right.is_empty();
        let [middle, under] = Layout::vertical([
            Length(if tall {
                middle.height - 15
            } else {
                middle.height
            }),
            Fill(1),
        ])
        .areas(middle);
        let ledger = || {
            let mut page = stat_block::ledger(&priced.assessment.price, priced.ritual.system());
            page.0.retain(|block| !matches!(block, Piece::Heading(_)));
            page
        };
        if self.shows_ledger && !surface.secret {
            surface.page_panel(middle, &odds_panel.title(), &ledger());
        } else {
            odds_panel.view(surface, middle);
        }
        if tall {
            surface.page_panel(
                under,
                "Ledger",
                &if surface.secret {
                    Page::default()
                } else {
                    ledger()
                },
            );
        } else if !right.is_empty() {
            surface.page_panel(
                right,
                "Stat block",
                &priced.stat_block(cx.audience, cx.rules()),
            );
        }
        form.view_editor(surface, area, &rows);
    }
}

fn title(open: &OpenDesign) -> String {
    let state = match open.draft.source {
        _ if open.is_unsaved() => "unsaved",
        DesignSource::Starter => "starter",
        _ => "",
    };
    listing([&cut(open.ritual.name(), 34), state], " · ")
}

impl DesignScreen {
    fn act(&mut self, cx: &Context, open: &OpenDesign, action: Action) -> Reply {
        Reply::Stay(match action {
            Action::PickSpell => Effect::open(Dialog::AnotherSpell(open.ritual.system())),
            Action::PickSystem => Effect::open(other_systems(cx, open)),
            Action::EditSuccess => Effect::open(Dialog::Consequence(None)),
            Action::EditOutcome(at) => Effect::open(Dialog::Consequence(Some(at))),
            Action::Tune => tuner::open(cx),
            Action::Found => Effect::open(Dialog::Found),
            Action::Editor => Effect::Design(DesignEffect::Save(AfterSave::Editor)),
            Action::Ledger => {
                self.shows_ledger = !self.shows_ledger;
                Effect::None
            }
            _ => return act_on_design(cx, action),
        })
    }
}

fn other_systems(cx: &Context, open: &OpenDesign) -> Menu {
    let now = open.ritual.system();
    let mut menu = Menu::ask(
        "Switch system",
        format!("It is {} now.", a(now.terms().noun)),
    );
    for &system in System::ALL.iter().filter(|system| **system != now) {
        let lost = open.draft.copy.design.clone().switch_to(system);
        let lost = if lost.is_empty() {
            "keeps everything".into()
        } else {
            format!("loses {}", join(lost))
        };
        let key = system.word().chars().next().unwrap_or_default();
        let label = format!("{}: {lost}", capital(system.terms().noun));
        menu = menu.answer(key, &label, switch_system(cx, system));
    }
    menu
}

pub type DesignRows<'a> = Rows<'a, WorkingCopy>;
