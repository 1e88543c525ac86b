//! Runs the players' window, which sleeps until a file changes and never writes one.

use std::io;
use std::sync::mpsc;

use crossterm::event;

use super::keyboard::Keyboard;
use super::terminal::{give_back_terminal, guard_terminal, take_terminal, wants_no_colour};
use crate::library::Folder;
use crate::library::fs::watch as changes;
use crate::library::fs::watch::Watcher;
use crate::library::state_dir::StateDir;
use crate::library::table::Table;
use crate::report::players::view::PlayersView;
use crate::tui::chrome::{Palette, players};
use crate::tui::widgets::input::{Input, Key};

pub fn watch(folder: Folder, ascii: bool) -> io::Result<()> {
    guard_terminal()?;
    let ended = follow(&folder, ascii);
    give_back_terminal();
    ended
}

fn follow(folder: &Folder, ascii: bool) -> io::Result<()> {
    let mut terminal = take_terminal()?;
    // `None` is a change to the files.
    let (wake, wakes) = mpsc::channel();
    let keys = wake.clone();
    std::thread::spawn(move || while keys.send(Some(event::read())).is_ok() {});
    changes::watch(folder.root.clone(), Watcher::Onlooker, move || {
        wake.send(None).is_ok()
    });
    let mut view = PlayersView::default();
    let state = StateDir::new(&StateDir::usual_place(), &folder.root);
    loop {
        // While a file doesn't read, the last view stays: its error is for the GM.
        if let Ok(table) = Table::read(&state.campaign_in_play(folder)) {
            view = PlayersView::of(&table);
        }
        let ascii = ascii || state.settings().ascii;
        terminal.draw(|frame| {
            players::draw(
                &view,
                frame.buffer_mut(),
                Palette {
                    force_ascii: ascii,
                    no_colour: wants_no_colour(),
                },
            )
        })?;
        let Ok(woken) = wakes.recv() else {
            return Ok(());
        };
        if let Some(event) = woken
            && matches!(
                Keyboard::default().decode(vec![event?]).inputs().as_slice(),
                [Input::Key(Key::Char('q') | Key::Ctrl('c'))]
            )
        {
            return Ok(());
        }
    }
}
