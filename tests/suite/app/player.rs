//! Presses keys on the app in this process, and reads its screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ritual_workbench::library::journal::ids::IdSource;
use ritual_workbench::library::{Folder, Library};
use ritual_workbench::rules::party::character::Character;
use ritual_workbench::tui::state::effect::TerminalEffect;
use ritual_workbench::tui::widgets::input::{Input, Key};
use ritual_workbench::tui::{Session, Setup};
use unicode_width::UnicodeWidthStr;

use crate::sandbox::Sandbox;

pub struct Player {
    pub session: Session,
    pub sandbox: Sandbox,
    pub size: (u16, u16),
    /// What the app has asked of the terminal so far.
    pub outward: Vec<TerminalEffect>,
    starts: u64,
}

/// Characters stand for themselves, and `<enter>` or `<^S>` for the key that the footer calls so.
pub fn keys(text: &str) -> Vec<Key> {
    let (mut keys, mut rest) = (Vec::new(), text);
    while let Some(c) = rest.chars().next() {
        let (key, after) = match rest.strip_prefix('<').and_then(|rest| rest.split_once('>')) {
            Some((name, after)) => (named(name), after),
            None => (Key::Char(c), &rest[c.len_utf8()..]),
        };
        keys.push(key);
        rest = after;
    }
    keys
}

fn named(name: &str) -> Key {
    match name {
        "enter" => Key::Enter,
        "esc" => Key::Esc,
        "tab" => Key::Tab,
        "shift-tab" => Key::BackTab,
        "backspace" => Key::Backspace,
        "up" => Key::Up,
        "down" => Key::Down,
        "left" => Key::Left,
        "right" => Key::Right,
        _ => Key::Ctrl(
            name.strip_prefix('^')
                .unwrap()
                .to_lowercase()
                .parse()
                .unwrap(),
        ),
    }
}

pub fn setup(sandbox: &Sandbox, seed: u64) -> Setup {
    let folder = Folder::new(Some(sandbox.library())).unwrap();
    Setup {
        folder,
        state: sandbox.state(),
        ids: IdSource::fixed(seed),
        ascii: false,
        no_colour: false,
    }
}

fn session(sandbox: &Sandbox, seed: u64) -> Session {
    Session::start(setup(sandbox, seed))
}

impl Player {
    pub fn new() -> Self {
        Self::in_sandbox(Sandbox::new())
    }

    pub fn in_sandbox(sandbox: Sandbox) -> Self {
        Self {
            session: session(&sandbox, 1),
            sandbox,
            size: (80, 24),
            outward: Vec::new(),
            starts: 1,
        }
    }

    /// On the Library screen, with the sample party.
    pub fn with_party() -> Self {
        let mut player = Self::new();
        player.go("Party").press("<enter><esc>");
        player
    }

    /// Ends the app with no warning, and starts it again.
    pub fn restart(self) -> Self {
        let Self {
            session: old,
            sandbox,
            size,
            starts,
            ..
        } = self;
        drop(old);
        Self {
            session: session(&sandbox, starts + 1),
            sandbox,
            size,
            outward: Vec::new(),
            starts: starts + 1,
        }
    }

    /// As the runner does it: the input, a frame, and then the drafts.
    pub fn feed(&mut self, input: &Input) -> &mut Self {
        self.outward.extend(self.session.feed(input));
        self.buffer();
        self.session.tidy();
        self
    }

    pub fn press(&mut self, text: &str) -> &mut Self {
        for key in keys(text) {
            self.feed(&Input::Key(key));
        }
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.feed(&Input::Paste(text.into()))
    }

    #[track_caller]
    pub fn until(&mut self, key: &str, found: impl Fn(&str) -> bool) -> &mut Self {
        for _ in 0..150 {
            if self.screen().lines().any(&found) {
                return self;
            }
            self.press(key);
        }
        panic!("{key} never got there:\n{}", self.screen())
    }

    #[track_caller]
    pub fn go(&mut self, screen: &str) -> &mut Self {
        self.until("<tab>", |line| {
            line.contains("Library") && line.contains(&format!("[{screen}"))
        })
    }

    /// Highlights the first row that has these words.
    #[track_caller]
    pub fn row(&mut self, words: &str) -> &mut Self {
        let highlighted =
            |line: &str| Some(line.rsplit_once('▸')?.1.split('│').next()?.contains(words));
        self.press("g")
            .until("<down>", |line| highlighted(line) == Some(true))
    }

    /// Opens the first row that has these words.
    #[track_caller]
    pub fn enter(&mut self, words: &str) -> &mut Self {
        self.row(words).press("<enter>")
    }

    /// On the Circle screen, puts the casting on the clock.
    #[track_caller]
    pub fn on_the_clock(&mut self) -> &mut Self {
        self.enter("More").row("On the clock").press(" <esc>")
    }

    /// Opens a ritual in the designer.
    pub fn open(&mut self, name: &str) -> &mut Self {
        self.go("Library").press(&format!("/{name}<enter>"))
    }

    pub fn buffer(&self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        self.session.draw(&mut buffer);
        buffer
    }

    pub fn screen(&self) -> String {
        let buffer = self.buffer();
        let line = |cells: &[ratatui::buffer::Cell]| {
            let (mut line, mut x) = (String::new(), 0);
            while let Some(cell) = cells.get(x) {
                line += cell.symbol();
                x += cell.symbol().width().max(1);
            }
            line.trim_end().to_owned() + "\n"
        };
        buffer
            .content
            .chunks(self.size.0.into())
            .map(line)
            .collect()
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        assert!(
            self.screen().contains(words),
            "no {words:?} in\n{}",
            self.screen()
        );
        self
    }

    #[track_caller]
    pub fn sees_no(&mut self, words: &str) -> &mut Self {
        assert!(
            !self.screen().contains(words),
            "{words:?} in\n{}",
            self.screen()
        );
        self
    }

    /// The library as it is on disk, with its journal.
    pub fn on_disk(&self) -> Library {
        let mut library = Library::open(self.session.model.library.folder.clone());
        library.load_journal();
        library
    }

    /// A sheet as it is on disk.
    #[track_caller]
    pub fn sheet(&self, name: &str) -> Character {
        self.on_disk().party.named(name).unwrap().clone()
    }
}
