//! The real program in a pseudo-terminal. It waits for text, and never sleeps.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

use crate::sandbox::{BINARY, Sandbox};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Pty {
    pub terminal: vt100::Parser,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    child: Box<dyn Child + Send + Sync>,
    first_modes: String,
}

pub fn command(program: &str, sandbox: &Sandbox) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.env("RITUAL_LIBRARY", sandbox.library());
    command.env("RITUAL_STATE", sandbox.state());
    command.env("TERM", "xterm-256color");
    command.env("RUST_BACKTRACE", "0");
    for name in ["NO_COLOR", "VISUAL", "EDITOR", "ENV"] {
        command.env_remove(name);
    }
    command
}

fn cells(count: u16) -> std::num::NonZeroU16 {
    count.try_into().unwrap()
}

fn modes(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap())
}

impl Pty {
    pub fn start(sandbox: &Sandbox) -> Self {
        let mut pty = Self::spawn(command(BINARY, sandbox));
        pty.sees("Library");
        pty
    }

    pub fn spawn(command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let first_modes = modes(&*pair.master);
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(read @ 1..) = reader.read(&mut bytes) {
                sender.send(bytes[..read].to_vec()).ok();
            }
        });
        let (terminal, keyboard) = (
            vt100::Parser::new(cells(24), cells(80), 0),
            pair.master.take_writer().unwrap(),
        );
        Self {
            terminal,
            master: pair.master,
            keyboard,
            output,
            child,
            first_modes,
        }
    }

    /// A long text goes a key at a time, or it would be a paste.
    pub fn send(&mut self, text: &str) -> &mut Self {
        if text.len() < 8 || text.contains('\x1b') {
            return self.burst(text);
        }
        for (at, key) in text.char_indices() {
            if at > 0 {
                self.read();
            }
            self.burst(key.encode_utf8(&mut [0; 4]));
        }
        self
    }

    pub fn burst(&mut self, bytes: &str) -> &mut Self {
        self.keyboard.write_all(bytes.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.terminal
            .screen_mut()
            .set_size(cells(rows), cells(cols));
        self.master
            .resize(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -s {name} {}", self.child.process_id().unwrap());
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        self
    }

    /// False once the program has ended.
    #[track_caller]
    fn read(&mut self) -> bool {
        match self.output.recv_timeout(PATIENCE) {
            Ok(bytes) => self.terminal.process(&bytes),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => {
                panic!("stuck at\n{}", self.terminal.screen().contents())
            }
        }
        true
    }

    /// Takes in whatever comes soon, if anything does.
    pub fn glance(&mut self) {
        self.output
            .recv_timeout(PATIENCE / 200)
            .into_iter()
            .for_each(|bytes| self.terminal.process(&bytes));
    }

    /// Whether the words show before the program ends.
    #[track_caller]
    pub fn reaches(&mut self, words: &str) -> bool {
        while !self.terminal.screen().contents().contains(words) {
            if !self.read() {
                return false;
            }
        }
        true
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        assert!(
            self.reaches(words),
            "no {words:?} in\n{}",
            self.terminal.screen().contents()
        );
        self
    }

    #[track_caller]
    pub fn ends(&mut self) -> ExitStatus {
        while self.read() {}
        self.child.wait().unwrap()
    }

    pub fn is_raw(&self) -> bool {
        modes(&*self.master) != self.first_modes
    }

    /// Whether any of the screen modes that the app sets is on.
    pub fn is_taken(&self) -> bool {
        let screen = self.terminal.screen();
        screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}
