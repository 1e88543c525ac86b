//! Owns the terminal: reads it, draws on it, lends it out, and puts it back however the program ends.

use std::io;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::Event;
use crossterm::execute;

use super::keyboard::Keyboard;
use super::session::{Session, Setup};
use super::terminal::{
    Terminal, capture_mouse, give_back_terminal, guard_terminal, take_terminal, wants_no_colour,
};
use super::{files, keyboard};
use crate::library::Folder;
use crate::library::fs::watch::{self, Watcher};
use crate::library::journal::ids::IdSource;
use crate::library::state_dir::StateDir;
use crate::tui::state::effect::TerminalEffect;
use crate::tui::widgets::input::Input;

enum Wake {
    /// The events that came together.
    Terminal(io::Result<Vec<Event>>),
    Files,
}

/// Why the terminal came back early from an editor or the shell.
#[derive(Debug, thiserror::Error)]
enum LendError {
    #[error("The editor, {editor}, failed: {why}. Set VISUAL or EDITOR.")]
    Editor { editor: String, why: String },
    #[error("It can't be suspended: {0}.")]
    Suspend(io::Error),
}

/// Reads one burst each time that it is asked to, so it never takes a key meant for an editor.
fn read_on_request(requests: Receiver<()>, wake: Sender<Wake>) {
    std::thread::spawn(move || {
        for () in requests {
            wake.send(Wake::Terminal(keyboard::read_burst())).ok();
        }
    });
}

pub fn run(folder: Folder, ascii: bool) -> io::Result<()> {
    let no_colour = wants_no_colour();
    let mut session = Session::start(Setup {
        folder,
        state: StateDir::usual_place(),
        ids: IdSource::new(),
        ascii,
        no_colour,
    });
    guard_terminal()?;
    let ended = take_terminal().and_then(|terminal| serve(&mut session, terminal));
    session.tidy();
    give_back_terminal();
    // The process is about to end, and freeing thousands of rituals takes time.
    std::mem::forget(session);
    ended
}

fn draw(session: &Session, terminal: &mut Terminal) -> io::Result<()> {
    capture_mouse(!session.model.settings.no_mouse);
    let drawn = terminal.draw(|frame| {
        if let Some(cursor) = session.draw(frame.buffer_mut()) {
            frame.set_cursor_position(cursor);
        }
    });
    drawn.map(drop)
}

fn serve(session: &mut Session, mut terminal: Terminal) -> io::Result<()> {
    let ((request, requests), (wake, wakes)) = (mpsc::channel(), mpsc::channel());
    read_on_request(requests, wake.clone());
    request.send(()).ok();
    draw(session, &mut terminal)?;
    // Reading the journal must not delay the first frame.
    if session.greet() {
        draw(session, &mut terminal)?;
    }
    watch::watch(
        session.model.library.folder.root.clone(),
        Watcher::Workbench,
        move || wake.send(Wake::Files).is_ok(),
    );
    session.tidy();
    let mut keyboard = Keyboard::default();
    for woken in wakes {
        match woken {
            Wake::Files => session.reload(),
            Wake::Terminal(events) => {
                let events = events?;
                let is_only_mouse = events.iter().all(|event| matches!(event, Event::Mouse(_)));
                let inputs = keyboard.decode(events).inputs();
                for (at, input) in inputs.iter().enumerate() {
                    // A click must meet a frame that is up to date.
                    if at > 0 && matches!(input, Input::Click(_)) {
                        draw(session, &mut terminal)?;
                    }
                    for effect in session.feed(input) {
                        match effect {
                            TerminalEffect::Quit => return Ok(()),
                            TerminalEffect::Clipboard(text) => {
                                // A Windows console with no ANSI refuses this, which is no reason to end.
                                if execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
                                    .is_err()
                                {
                                    session.complain("This console can't copy to the clipboard. Windows Terminal can.");
                                }
                            }
                            TerminalEffect::Editor(path) => {
                                terminal = lend(session, || edit(&path))?
                            }
                            TerminalEffect::Suspend => terminal = lend(session, suspend)?,
                        }
                    }
                }
                request.send(()).ok();
                // A mouse that only moves changes nothing.
                if is_only_mouse && inputs.is_empty() {
                    continue;
                }
            }
        }
        draw(session, &mut terminal)?;
        session.tidy();
    }
    Ok(())
}

fn lend(
    session: &mut Session,
    borrower: impl FnOnce() -> Result<(), LendError>,
) -> io::Result<Terminal> {
    session.tidy();
    give_back_terminal();
    if let Err(why) = borrower() {
        session.complain(why);
    }
    session.reload();
    take_terminal()
}

/// The path is an argument of its own, and no shell ever sees it.
fn edit(path: &Path) -> Result<(), LendError> {
    let mut chosen = ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok());
    let usual = if cfg!(windows) { "notepad" } else { "vi" };
    let editor = chosen
        .find(|editor| !editor.trim().is_empty())
        .unwrap_or(usual.into());
    let failed = |why: &dyn std::fmt::Display| LendError::Editor {
        editor: editor.clone(),
        why: why.to_string(),
    };
    let words = if Path::new(&editor).is_file() {
        Ok(vec![editor.clone()])
    } else {
        files::shell_split(&editor, cfg!(windows))
    };
    let words = words.map_err(|error| failed(&error))?;
    let (program, arguments) = words
        .split_first()
        .ok_or_else(|| failed(&"it names no program"))?;
    // On Windows `code` is code.cmd, which only a search by PATHEXT finds.
    let program = which::which(program).unwrap_or_else(|_| program.into());
    let status = std::process::Command::new(program)
        .args(arguments)
        .arg(path)
        .status()
        .map_err(|e| failed(&e))?;
    if status.success() {
        Ok(())
    } else {
        Err(failed(&status))
    }
}

#[cfg(unix)]
fn suspend() -> Result<(), LendError> {
    // The whole job, as Ctrl-Z would. A launcher script that went on waiting would keep the shell from its prompt.
    let stopped = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
    stopped.map_err(|error| LendError::Suspend(error.into()))
}

#[cfg(not(unix))]
fn suspend() -> Result<(), LendError> {
    Err(LendError::Suspend(io::ErrorKind::Unsupported.into()))
}
