//! Owns the terminal: reads it, draws on it, lends it out, and puts it back however the program ends.

use std::io::{self, BufWriter, Stdout};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui_crossterm::CrosstermBackend;

use super::session::{Session, Setup};
use crate::library::Folder;
use crate::library::fs::watch;
use crate::library::journal::ids::IdSource;
use crate::library::state_dir::StateDir;
use crate::tui::state::effect::TerminalEffect;
use crate::tui::widgets::input::Input;

type Terminal = ratatui_core::terminal::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Whether the terminal is ours, and not the shell's or an editor's.
static HELD: AtomicBool = AtomicBool::new(false);

enum Wake {
    /// An event, and whether another is already waiting.
    Terminal(io::Result<(Event, bool)>),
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

/// A new `Terminal` knows nothing of what is on screen, and so draws it all.
fn take_terminal() -> io::Result<Terminal> {
    HELD.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
    // Old Windows consoles refuse this, and work without it.
    execute!(io::stdout(), EnableBracketedPaste).ok();
    Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(
        1 << 16,
        io::stdout(),
    )))
}

fn give_back_terminal() {
    if HELD.swap(false, Ordering::SeqCst) {
        // After a hang-up there is no terminal left to fail on.
        execute!(io::stdout(), DisableBracketedPaste).ok();
        execute!(io::stdout(), LeaveAlternateScreen, cursor::Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

/// Exits from a thread of its own, since after a hang-up the reader never returns.
#[cfg(unix)]
fn exit_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        // Ctrl-C in an editor is for the editor.
        let is_ours =
            |signal: &i32| matches!(*signal, SIGHUP | SIGTERM) || HELD.load(Ordering::SeqCst);
        if let Some(signal) = signals.forever().find(is_ours) {
            let _no_more_frames = io::stdout().lock();
            give_back_terminal();
            std::process::exit(128 + signal);
        }
    });
    Ok(())
}

/// Reads one event each time that it is asked to, so it never takes a key meant for an editor.
fn read_on_request(requests: Receiver<()>, wake: Sender<Wake>) {
    std::thread::spawn(move || {
        for () in requests {
            let read = event::read().and_then(|event| Ok((event, event::poll(Duration::ZERO)?)));
            wake.send(Wake::Terminal(read)).ok();
        }
    });
}

pub fn run(folder: Folder, ascii: bool) -> io::Result<()> {
    let no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let mut session = Session::start(Setup {
        folder,
        state: StateDir::usual_place(),
        ids: IdSource::new(),
        ascii,
        no_colour,
    });
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        give_back_terminal();
        report_panic(panic);
    }));
    #[cfg(unix)]
    exit_on_signals()?;
    let ended = take_terminal().and_then(|terminal| serve(&mut session, terminal));
    session.tidy();
    give_back_terminal();
    // The process is about to end, and freeing thousands of rituals takes time.
    std::mem::forget(session);
    ended
}

fn draw(session: &Session, terminal: &mut Terminal) -> io::Result<()> {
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
    watch::watch(session.model.library.folder.root.clone(), move || {
        wake.send(Wake::Files).is_ok()
    });
    session.tidy();
    for woken in wakes {
        let mut more_waiting = false;
        match woken {
            Wake::Files => session.reload(),
            Wake::Terminal(read) => {
                let (event, more) = read?;
                more_waiting = more;
                let inputs = Input::from_event(event);
                for effect in inputs
                    .iter()
                    .flat_map(|input| session.feed(input))
                    .collect::<Vec<_>>()
                {
                    match effect {
                        TerminalEffect::Quit => return Ok(()),
                        TerminalEffect::Clipboard(text) => {
                            execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))?
                        }
                        TerminalEffect::Editor(path) => terminal = lend(session, || edit(&path))?,
                        TerminalEffect::Suspend => terminal = lend(session, suspend)?,
                    }
                }
                request.send(()).ok();
            }
        }
        if !more_waiting {
            draw(session, &mut terminal)?;
            session.tidy();
        }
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
        shell_words::split(&editor)
    };
    let words = words.map_err(|error| failed(&error))?;
    let (program, arguments) = words
        .split_first()
        .ok_or_else(|| failed(&"it names no program"))?;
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
    signal_hook::low_level::raise(signal_hook::consts::SIGTSTP).map_err(LendError::Suspend)
}

#[cfg(not(unix))]
fn suspend() -> Result<(), LendError> {
    Err(LendError::Suspend(io::ErrorKind::Unsupported.into()))
}
