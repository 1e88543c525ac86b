//! The real binary in a pseudo-terminal: how soon it shows a frame, and what it does when left alone.

use std::fs;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::libraries::{BINARY, Libraries, Place};
use crate::table::{Table, medians, ms, timed};

const ROWS: NonZeroU16 = NonZeroU16::new(24).unwrap();
const COLUMNS: NonZeroU16 = NonZeroU16::new(80).unwrap();
const LAUNCHES: usize = 101;

struct Running {
    child: Box<dyn Child + Send + Sync>,
    terminal: Box<dyn MasterPty + Send>,
    first_frame: Duration,
}

impl Running {
    /// Returns once the footer has arrived, which is the last row to be drawn.
    fn start(place: &Place) -> Self {
        let size = PtySize {
            rows: ROWS.get(),
            cols: COLUMNS.get(),
            ..PtySize::default()
        };
        let pair = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::new(BINARY);
        place
            .variables()
            .into_iter()
            .for_each(|(name, path)| command.env(name, path));
        let mut output = pair.master.try_clone_reader().unwrap();
        let (mut parser, mut bytes) = (vt100::Parser::new(ROWS, COLUMNS, 0), [0; 1 << 14]);
        let start = Instant::now();
        let child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        loop {
            let length = output.read(&mut bytes).unwrap_or(0);
            let first_frame = start.elapsed();
            assert!(
                length > 0,
                "it ended with no frame:\n{}",
                parser.screen().contents()
            );
            parser.process(&bytes[..length]);
            if parser.screen().contents().contains("q quit") {
                return Self {
                    child,
                    terminal: pair.master,
                    first_frame,
                };
            }
        }
    }

    /// The time that all its threads have spent on a CPU. Linux only.
    fn cpu_time(&self) -> Option<Duration> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.process_id()?)).ok()?;
        let spent = |thread: std::io::Result<fs::DirEntry>| {
            let counts = fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
            counts
                .split(' ')
                .next()?
                .parse()
                .ok()
                .map(Duration::from_nanos)
        };
        threads.map(spent).sum()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Ctrl-C, since `kill` sleeps while it waits.
        self.terminal.take_writer().unwrap().write_all(b"\x03").ok();
        self.child.wait().ok();
    }
}

pub fn first_frame(libraries: &Libraries, table: &mut Table) {
    let place = libraries.get("plain", 100);
    // With no terminal, so the cost of setting one up counts against the launch alone.
    let version = || {
        assert!(
            place
                .ritual(&["--version"])
                .output()
                .unwrap()
                .status
                .success()
        )
    };
    let [bare, launch] = medians(LAUNCHES, || {
        [timed(version), Running::start(&place).first_frame]
    });
    table.ratio("Launch, 100 rituals, against --version", 10.0, launch, bare);
}

pub fn long_journal(libraries: &Libraries, table: &mut Table) {
    let places = [libraries.get("plain", 100), libraries.get("journal", 100)];
    places[1].fill_journal(5_000);
    let [none, long] = medians(LAUNCHES, || {
        places
            .each_ref()
            .map(|place| Running::start(place).first_frame)
    });
    table.ratio("Launch, 5,000 castings, against none", 2.0, long, none);
}

pub fn idle(libraries: &Libraries, table: &mut Table) {
    const WHAT: &str = "Idle for 10 s";
    let running = Running::start(&libraries.get("plain", 100));
    let (mut output, (sender, arrived)) = (
        running.terminal.try_clone_reader().unwrap(),
        std::sync::mpsc::channel(),
    );
    std::thread::spawn(move || {
        while let Ok(length @ 1..) = output.read(&mut [0; 1 << 14]) {
            sender.send(length).ok();
        }
    });
    // The first frame's last bytes, the watcher and the search index all come after the footer.
    std::thread::sleep(Duration::from_secs(1));
    arrived.try_iter().for_each(drop);
    let Some(before) = running.cpu_time() else {
        return table.skip(WHAT, "it needs Linux's /proc");
    };
    std::thread::sleep(Duration::from_secs(10));
    let (bytes, cpu) = (
        arrived.try_iter().sum::<usize>(),
        running.cpu_time().unwrap() - before,
    );
    let met = bytes == 0 && cpu < Duration::from_millis(1);
    table.row(
        WHAT,
        "no output, no CPU",
        met,
        format!("{bytes} bytes written, {} of CPU", ms(cpu)),
    );
}
