//! Takes the terminal, and puts it back however the program ends.

use std::io::{self, BufWriter, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;

pub type Terminal = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Whether the terminal is ours, and not the shell's or an editor's.
static HELD: AtomicBool = AtomicBool::new(false);

/// A new `Terminal` knows nothing of what is on screen, and so draws it all.
pub fn take_terminal() -> io::Result<Terminal> {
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

pub fn give_back_terminal() {
    if HELD.swap(false, Ordering::SeqCst) {
        // After a hang-up there is no terminal left to fail on.
        capture_mouse(false);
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

static HAS_MOUSE: AtomicBool = AtomicBool::new(false);

/// A terminal with no mouse ignores this.
pub fn capture_mouse(wanted: bool) {
    match (HAS_MOUSE.swap(wanted, Ordering::SeqCst), wanted) {
        (false, true) => execute!(io::stdout(), EnableMouseCapture).ok(),
        (true, false) => execute!(io::stdout(), DisableMouseCapture).ok(),
        _ => None,
    };
}

/// Sees that a panic or a signal gives the terminal back.
pub fn guard_terminal() -> io::Result<()> {
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        give_back_terminal();
        report_panic(panic);
    }));
    #[cfg(unix)]
    exit_on_signals()?;
    Ok(())
}

pub fn wants_no_colour() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}
