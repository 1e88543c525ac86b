//! The real binary in an 80×24 pseudo-terminal.

use std::fs;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::libraries::{BINARY, Place};

const ROWS: NonZeroU16 = NonZeroU16::new(24).unwrap();
const COLUMNS: NonZeroU16 = NonZeroU16::new(80).unwrap();

pub struct Running {
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    /// What it has written, and when that arrived.
    output: Receiver<(Instant, Vec<u8>)>,
    screen: vt100::Parser,
    pub started: Instant,
    _terminal: Box<dyn MasterPty + Send>,
}

impl Running {
    pub fn start(place: &Place, arguments: &[&str]) -> Self {
        let size = PtySize {
            rows: ROWS.get(),
            cols: COLUMNS.get(),
            ..PtySize::default()
        };
        let pair = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::new(BINARY);
        command.args(arguments);
        for (name, path) in place.variables() {
            command.env(name, path);
        }
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                sender.send((Instant::now(), bytes[..length].to_vec())).ok();
            }
        });
        let started = Instant::now();
        Self {
            child: pair.slave.spawn_command(command).unwrap(),
            keys: pair.master.take_writer().unwrap(),
            output,
            screen: vt100::Parser::new(ROWS, COLUMNS, 0),
            started,
            _terminal: pair.master,
        }
    }

    pub fn press(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    /// When the output arrived that made the screen pass the test.
    pub fn wait_until(&mut self, test: impl Fn(&str) -> bool) -> Instant {
        loop {
            let Ok((arrived, bytes)) = self.output.recv_timeout(Duration::from_secs(10)) else {
                panic!("it stopped at:\n{}", self.screen.screen().contents());
            };
            self.screen.process(&bytes);
            if test(&self.screen.screen().contents()) {
                return arrived;
            }
        }
    }

    pub fn wait_for(&mut self, words: &str) -> Instant {
        self.wait_until(|screen| screen.contains(words))
    }

    pub fn first_line(&self) -> String {
        self.screen
            .screen()
            .contents()
            .lines()
            .next()
            .unwrap()
            .to_owned()
    }

    /// How many bytes it has written since it was last looked at.
    pub fn catch_up(&mut self) -> usize {
        let bytes: Vec<u8> = self
            .output
            .try_iter()
            .flat_map(|(_, bytes)| bytes)
            .collect();
        self.screen.process(&bytes);
        bytes.len()
    }

    /// The time that all its threads have spent on a CPU. Linux only.
    pub fn cpu_time(&self) -> Option<Duration> {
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
        self.keys.write_all(b"\x03").ok();
        self.child.wait().ok();
    }
}
