//! The keys that mean the same on every screen.

use crate::library::builtin;
use crate::report::format::{Page, Piece};
use crate::report::manual;
use crate::rules::core::words::listing;
use crate::rules::design::System;
use crate::tui::chrome::{Window, footer};
use crate::tui::dialogs::options::Options;
use crate::tui::dialogs::pager::Pager;
use crate::tui::dialogs::picker::Picker;
use crate::tui::dialogs::solo::oracle::OracleDialog;
use crate::tui::dialogs::{campaigns, clock, quit};
use crate::tui::keys::ALWAYS;
use crate::tui::state::context::Context;
use crate::tui::state::effect::{Effect, TerminalEffect};
use crate::tui::state::history::Direction;
use crate::tui::state::screen::Screen;
use crate::tui::widgets::input::Action;
use crate::tui::widgets::wording::worded;

/// Whether an action is one that no pane may take for itself.
pub fn is_reserved(action: Action) -> bool {
    matches!(
        action,
        Action::QuitNow | Action::Suspend | Action::Help | Action::Secret
    )
}

pub fn act(window: &mut Window, cx: &Context, action: Action, has_refused_writes: bool) -> Effect {
    let in_dialog = !window.dialogs.is_empty();
    match action {
        Action::QuitNow => Effect::Terminal(TerminalEffect::Quit),
        Action::Suspend => Effect::Terminal(TerminalEffect::Suspend),
        Action::Help => Effect::open(help(window, cx)),
        Action::Undo => Effect::Retrace(Direction::Undo),
        Action::Redo => Effect::Retrace(Direction::Redo),
        Action::Back if in_dialog => {
            window.dialogs.pop();
            Effect::None
        }
        Action::Secret => {
            // A dialog may hold a page that was made for the other audience.
            window.dialogs.clear();
            let said = if cx.settings.secret {
                "Secret mode is off."
            } else {
                "Secret mode is on."
            };
            Effect::all([
                cx.edit_settings(|settings| settings.secret = !settings.secret),
                Effect::say(said),
            ])
        }
        _ if in_dialog => Effect::None,
        Action::Back if window.screen == Screen::Circle => Effect::Go(Screen::Design),
        Action::Back if window.screen == Screen::Cast && cx.design().is_some() => {
            Effect::Go(Screen::Circle)
        }
        Action::Back => Effect::Go(Screen::Library),
        Action::NextScreen => Effect::Go(window.screen.along(1)),
        Action::PreviousScreen => Effect::Go(window.screen.along(-1)),
        Action::Search => Effect::Search,
        Action::New => Effect::open(Picker::for_new(System::default(), cx)),
        Action::NewWeaving => Effect::open(Picker::for_new(System::FOR_IMPROVISING, cx)),
        Action::Cast => Effect::Go(Screen::Circle),
        Action::Save => Effect::SaveAll,
        Action::Clock => Effect::open(clock::menu(cx)),
        Action::Campaigns if has_refused_writes => {
            Effect::complain("Some of this campaign's play is not saved yet. ^S tries again.")
        }
        Action::Campaigns => Effect::open(campaigns::menu(cx)),
        Action::Rules => Effect::open(Pager::new("The rules", manual::page(builtin::RULES_PAGE))),
        Action::Knock => Effect::Knock,
        Action::Oracle => Effect::open(OracleDialog::default()),
        Action::Options => Effect::open(Options::default()),
        Action::Quit => quit::ask(cx, has_refused_writes),
        _ => Effect::None,
    }
}

fn help(window: &Window, cx: &Context) -> Pager {
    let (mut page, system) = (Page::default(), window.system(cx));
    let mut keymaps = window.pane().keymaps(cx);
    keymaps.sort_by_key(|keymap| !std::ptr::eq(*keymap, window.screen.keymap()));
    page.heading("Right now");
    let tips = footer::all(window, cx);
    page.text(listing(tips, ", "));
    for keymap in keymaps.into_iter().chain([&ALWAYS]) {
        page.heading(&worded(keymap.name, system));
        for (keys, help) in keymap.explained(system) {
            page.add(Piece::Fact(keys.join(" "), help));
        }
    }
    Pager::new("Keys", page)
}
