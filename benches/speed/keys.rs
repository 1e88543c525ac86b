//! From a key to its finished frame: the update, the view, the diff and the escape codes.

use std::fs;
use std::io::{self, BufWriter, Sink};
use std::time::Duration;

use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};
use ritual_workbench::library::journal::ids::IdSource;
use ritual_workbench::library::state_dir::{Settings, StateDir};
use ritual_workbench::rules::party::lineup::{Lead, Lineup};
use ritual_workbench::tui::widgets::input::{Input, Key};
use ritual_workbench::tui::{Session, Setup};

use crate::libraries::{Libraries, Place};
use crate::table::{Table, median, ms, timed};

const SIZES: [Rect; 2] = [Rect::new(0, 0, 80, 24), Rect::new(0, 0, 160, 48)];
/// Each pass starts a new session, so what only a first key pays for is in every one.
const PASSES: usize = 9;

struct Desktop {
    session: Session,
    terminal: Terminal<CrosstermBackend<BufWriter<Sink>>>,
    size: Rect,
    /// What each timed key was, and what it took.
    times: Vec<(String, Duration)>,
}

impl Desktop {
    fn start(place: &Place, size: Rect) -> Self {
        let (folder, state) = (place.folder(), place.state.clone());
        let session = Session::start(Setup {
            folder,
            state,
            ids: IdSource::fixed(1),
            ascii: false,
            no_colour: false,
        });
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::sink()));
        let options = TerminalOptions {
            viewport: Viewport::Fixed(size),
        };
        let terminal = Terminal::with_options(backend, options).unwrap();
        let mut desktop = Self {
            session,
            terminal,
            size,
            times: Vec::new(),
        };
        desktop.draw();
        desktop.session.tidy();
        desktop
    }

    fn draw(&mut self) {
        let drawn = self.terminal.draw(|frame| {
            if let Some(cursor) = self.session.draw(frame.buffer_mut()) {
                frame.set_cursor_position(cursor);
            }
        });
        drawn.unwrap();
    }

    /// The same steps as the runner takes, which tidies once the frame is out.
    fn press(&mut self, key: Key) -> Duration {
        let time = timed(|| {
            self.session.feed(&Input::Key(key));
            self.draw();
        });
        self.session.tidy();
        time
    }

    fn time(&mut self, key: Key, context: &str) {
        let time = self.press(key);
        self.times.push((format!("{key} {context}"), time));
    }

    fn expect(&self, text: &str) {
        let mut buffer = Buffer::empty(self.size);
        self.session.draw(&mut buffer);
        let rows = buffer.content.chunks(self.size.width.into());
        let screen: String = rows
            .flat_map(|row| row.iter().map(|cell| cell.symbol()).chain(["\n"]))
            .collect();
        assert!(
            screen.contains(text),
            "no \"{text}\" on the screen:\n{screen}"
        );
    }
}

/// A key's time is its median over the passes, and the target is held against the slowest key.
fn report(table: &mut Table, what: &str, limit: Duration, pass: impl Fn(Rect) -> Desktop) {
    for size in SIZES {
        let passes: Vec<_> = (0..PASSES).map(|_| pass(size).times).collect();
        let key = |i: usize| (median(passes.iter().map(|pass| pass[i].1)), &passes[0][i].0);
        let keys: Vec<_> = (0..passes[0].len()).map(key).collect();
        let (usual, (worst, which)) = (
            median(keys.iter().map(|key| key.0)),
            *keys.iter().max().unwrap(),
        );
        table.row(
            &format!("{what}, {}x{}", size.width, size.height),
            &format!("under {limit:?}"),
            worst < limit,
            format!(
                "median {}, worst of {} keys {} ({which})",
                ms(usual),
                keys.len(),
                ms(worst)
            ),
        );
    }
}

const NINTH_LEVEL: &str = r#"
name = "Ninefold Door"
description = "Nine doors are chalked one inside another, and the smallest is knocked upon until it answers."
spell = { name = "Gate" }
limitations = { timing = "rare", when = "full moon" }
toll = { damage = "2d6", weariness = "exhausted" }
backlash = { outcomes = ["Something else answers.", "The door opens under the leader's feet."] }

[casting]
skills = [
  { name = "Knowledge (arcana)", successes = 3 },
  { name = "Spellcraft", successes = 2 },
  { name = "Perform (dance)", successes = 2 },
  { name = "Profession (herbalist)", successes = 2 },
]
materials = "chalk ground with diamond"
materials_gp = 5000
"#;

const SIXTH: &str = "\n[[characters]]\nname = 'Sixth'\nlevel = 9\nhp = 50\nskills = { 'Knowledge (the planes)' = 17, Spellcraft = 15 }\n";

/// A library with the ninth-level ritual, and the whole party as its circle.
fn ninth_level(libraries: &Libraries) -> Place {
    let place = libraries.get("designer", 100);
    fs::write(
        place.folder().rituals().join("ninefold-door.toml"),
        NINTH_LEVEL,
    )
    .unwrap();
    let party = fs::read_to_string(place.folder().party()).unwrap();
    // The leader has mastered it, in place of another.
    fs::write(
        place.folder().party(),
        party
            .replace("Jackdaw's Errand", "Ninefold Door")
            .replace(SIXTH, "")
            + SIXTH,
    )
    .unwrap();
    let helpers = ["Kestrin Dray", "Maud Fennick", "Ilo Tarn", "Berrit Cobb"]
        .map(Into::into)
        .into();
    let lineup = Lineup {
        helpers,
        ..Lineup::led_by(Lead::Named("Odile Varrow".into()))
    };
    let settings = Settings {
        circles: [("/ninefolddoor".into(), lineup)].into(),
        ..Settings::default()
    };
    StateDir::new(&place.state, &place.library)
        .store_settings(&Settings::default(), &settings)
        .unwrap();
    place
}

fn in_designer(place: &Place, size: Rect) -> Desktop {
    let mut desktop = Desktop::start(place, size);
    for key in "/ninefold door"
        .chars()
        .map(Key::Char)
        .chain([Key::Enter, Key::Char('c')])
    {
        desktop.press(key);
    }
    desktop.expect("Berrit Cobb");
    desktop.press(Key::Esc);
    ["[Design]", "Ninefold Door", "%"]
        .into_iter()
        .for_each(|text| desktop.expect(text));
    desktop
}

pub fn tuner(libraries: &Libraries, table: &mut Table) {
    let place = ninth_level(libraries);
    report(
        table,
        "Suggestions, level 9, party of six",
        Duration::from_millis(50),
        |size| {
            let mut desktop = in_designer(&place, size);
            desktop.time(Key::Char('t'), "for suggestions");
            desktop.expect("With what we know");
            desktop
        },
    );
    report(table, "Tuner, level 9", Duration::from_millis(16), |size| {
        let mut desktop = in_designer(&place, size);
        // Every cap is lifted, which leaves the most to search, and then the ways are gone through.
        desktop.press(Key::Char('t'));
        "ojxjxjxjll"
            .chars()
            .for_each(|key| desktop.time(Key::Char(key), "setting the caps"));
        desktop.expect("cheapest");
        (1..=20).for_each(|way| desktop.time(Key::Down, &format!("to way {way}")));
        desktop
    });
}

pub fn designer(libraries: &Libraries, table: &mut Table) {
    let place = ninth_level(libraries);
    report(
        table,
        "Designer key, level 9, 4 skills",
        Duration::from_millis(4),
        |size| {
            let mut desktop = in_designer(&place, size);
            // Each row is stepped each way and put back, so the ritual stays of level 9.
            for row in 1..=24 {
                for key in [
                    Key::Right,
                    Key::Char('u'),
                    Key::Left,
                    Key::Char('u'),
                    Key::Down,
                ] {
                    desktop.time(key, &format!("on row {row}"));
                }
            }
            desktop.expect("[Design]");
            desktop
        },
    );
}

/// Plain words, one to three typos, a space left out, skipped letters, what matches nothing, purposes and filters.
const QUERIES: [&str; 15] = [
    "e",
    "the",
    "ritual",
    "cure light wounds",
    "fierball",
    "sumon monstr",
    "protcetoin form enrgy",
    "teh riet of teh",
    "wallofire",
    "mgc msl",
    "aeiou",
    "xylophone quartz",
    "bring back the dead",
    "brethe underwater",
    "level:3-5 school:necro known-by:odile sort:dc",
];

pub fn search(libraries: &Libraries, table: &mut Table) {
    let place = libraries.get("plain", 10_000);
    report(
        table,
        "Search key, 10,000 rituals",
        Duration::from_millis(8),
        |size| {
            let mut desktop = Desktop::start(&place, size);
            desktop.time(Key::Char('/'), "to begin");
            for query in QUERIES {
                for (at, letter) in query.char_indices() {
                    desktop.time(Key::Char(letter), &format!("after \"{}\"", &query[..at]));
                }
                desktop.expect(" of 10,0");
                for length in (1..=query.len()).rev() {
                    desktop.time(Key::Backspace, &format!("after \"{}\"", &query[..length]));
                }
            }
            // Any change to the library makes the index anew.
            desktop.session.reload();
            desktop.draw();
            desktop.session.tidy();
            desktop.time(Key::Char('e'), "after a reload");
            desktop
        },
    );
}
