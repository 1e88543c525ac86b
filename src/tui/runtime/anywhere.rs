//! The keys that mean the same on every screen.

use crate::library::builtin;
use crate::report::manual;
use crate::rules::design::System;
use crate::tui::chrome::{Window, footer};
use crate::tui::dialogs::{campaigns, clock, quit};
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::{Effect, MachineOptions, PageEffect, TerminalEffect};
use crate::tui::state::history::Direction;
use crate::tui::state::model::Model;
use crate::tui::state::screen::Screen;
use crate::tui::widgets::input::Action;

/// Whether an action is one that no pane may take for itself.
pub fn is_reserved(action: Action) -> bool {
    matches!(
        action,
        Action::QuitNow | Action::Suspend | Action::Help | Action::Secret
    )
}

pub fn act(window: &mut Window, model: &Model, action: Action, has_refused_writes: bool) -> Effect {
    let cx = &model.context();
    let in_dialog = !window.dialogs.is_empty();
    match action {
        Action::QuitNow => Effect::Terminal(TerminalEffect::Quit),
        Action::Suspend => Effect::Terminal(TerminalEffect::Suspend),
        Action::Help => Effect::open(Dialog::Commands(footer::commands(window, cx))),
        Action::Undo => Effect::Retrace(Direction::Undo),
        Action::Redo => Effect::Retrace(Direction::Redo),
        Action::Back if in_dialog => {
            window.dialogs.pop();
            Effect::None
        }
        Action::Secret => {
            // A dialog may hold a page that was made for the other audience.
            window.dialogs.clear();
            let said = if cx.is_secret() {
                "Secret mode is off."
            } else {
                "Secret mode is on."
            };
            Effect::all([
                Effect::SetOptions(MachineOptions {
                    secret: !cx.is_secret(),
                    ..MachineOptions::of(&model.settings)
                }),
                Effect::say(said),
            ])
        }
        _ if in_dialog => Effect::None,
        Action::Back if window.screen == Screen::Circle => Effect::Go(Screen::Design),
        Action::Back if window.screen == Screen::Cast && cx.design.is_some() => {
            Effect::Go(Screen::Circle)
        }
        Action::Back => Effect::Go(Screen::Library),
        Action::NextScreen => Effect::Go(window.screen.along(1)),
        Action::PreviousScreen => Effect::Go(window.screen.along(-1)),
        Action::Search => Effect::Search,
        Action::New => Effect::open(Dialog::NewDesign(System::default())),
        Action::NewWeaving => Effect::open(Dialog::NewDesign(System::FOR_IMPROVISING)),
        Action::Cast => Effect::Go(Screen::Circle),
        Action::Solo => Effect::Go(Screen::Solo),
        Action::Save => Effect::SaveAll,
        Action::Clock => Effect::open(clock::menu(cx)),
        Action::Campaigns if has_refused_writes => {
            Effect::complain("Some of this campaign's play is not saved yet. ^S tries again.")
        }
        Action::Campaigns => Effect::open(campaigns::menu(&model.library)),
        Action::Rules => Effect::read("The rules", manual::page(builtin::RULES_PAGE)),

        Action::PlayersPage => Effect::Page(PageEffect::Show),
        Action::Enemy => match cx.design.map(|open| &open.ritual).or(cx
            .shelf
            .items()
            .first()
            .map(|item| &item.ritual))
        {
            Some(ritual) => Effect::open(Dialog::Enemy(ritual.clone())),
            None => Effect::say("The library has no ritual for them. Press n to design one."),
        },
        Action::Oracle => Effect::open(Dialog::Oracle),
        Action::Options => Effect::open(Dialog::Options),
        Action::Quit => quit::ask(&model.designs, has_refused_writes),
        _ => Effect::None,
    }
}
