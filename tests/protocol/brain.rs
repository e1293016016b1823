//! The brain as a child process.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use wuzi::Point;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_pbrain-wuzi");
/// Level, and with no threat, so that a search takes its time.
pub const QUIET: &str = "g6 f9 h6 f6 k8 k4 d8";
/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// A command that the tester's own environment does not reach.
pub fn command(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    let is_setting = |name: &OsString| name.to_string_lossy().starts_with("WUZI_");
    for name in env::vars_os().map(|(name, _)| name).filter(is_setting) {
        command.env_remove(name);
    }
    command.env_remove("RUST_LOG");
    command
}

pub fn points(text: &str) -> Vec<Point> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

pub fn parse_point(text: &str) -> Point {
    let (x, y) = text.split_once(',').unwrap_or_else(|| panic!("{text:?} is no point"));
    Point::new(x.parse().unwrap(), y.parse().unwrap())
}

/// The `BOARD` for the side to move after `moves`.
pub fn board(moves: &[Point]) -> String {
    let line = |(index, point): (usize, &Point)| {
        format!("{},{},{}\n", point.x, point.y, 1 + (moves.len() - index) % 2)
    };
    format!("BOARD\n{}DONE", moves.iter().enumerate().map(line).collect::<String>())
}

/// Whether a manager would not skip `line`.
fn is_reply(line: &str) -> bool {
    !line.starts_with("MESSAGE ") && !line.starts_with("DEBUG ")
}

pub struct Brain {
    process: Child,
    lines: Receiver<String>,
}

impl Brain {
    pub fn launch(arguments: &[&str]) -> Self {
        let mut command = command(PROGRAM);
        command.args(arguments);
        Self::spawn(command)
    }

    /// A brain on an empty 15x15 board that has been sent `settings`.
    pub fn started(settings: &str) -> Self {
        let mut brain = Self::launch(&[]);
        brain.send(settings);
        assert_eq!(brain.ask("START 15"), "OK");
        brain
    }

    /// Joins stderr to stdout, as Piskvork does.
    pub fn spawn(mut command: Command) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer);
        let process = command.spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { process, lines }
    }

    /// A figure of the process in bytes, by its name in Linux's `/proc`, such as `VmHWM`.
    #[cfg(target_os = "linux")]
    pub fn memory(&self, name: &str) -> u64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let kib = status.split_once(name).unwrap().1.split_whitespace().nth(1).unwrap();
        kib.parse::<u64>().unwrap() << 10
    }

    pub fn send(&mut self, lines: &str) {
        let stdin = self.process.stdin.as_mut().unwrap();
        stdin.write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    /// The next line, or `None` once the brain has exited.
    fn next(&self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the brain hangs");
        line.ok()
    }

    pub fn line(&self) -> String {
        self.line_where(|_| true)
    }

    pub fn line_where(&self, wanted: impl Fn(&str) -> bool) -> String {
        std::iter::from_fn(|| self.next()).find(|line| wanted(line)).expect("the brain has exited")
    }

    pub fn reply(&self) -> String {
        self.line_where(is_reply)
    }

    /// The next reply, unless the brain falls silent for `pause` first.
    pub fn reply_within(&self, pause: Duration) -> Option<String> {
        std::iter::from_fn(|| self.lines.recv_timeout(pause).ok()).find(|line| is_reply(line))
    }

    pub fn ask(&mut self, lines: &str) -> String {
        self.send(lines);
        self.reply()
    }

    pub fn ask_move(&mut self, lines: &str) -> Point {
        parse_point(&self.ask(lines))
    }

    /// Closes the input, and returns the remaining lines and whether the exit was clean.
    pub fn close(mut self) -> (Vec<String>, bool) {
        self.process.stdin = None;
        let lines = std::iter::from_fn(|| self.next()).collect();
        (lines, self.process.wait().unwrap().success())
    }

    /// Closes the input, and returns the remaining lines.
    pub fn finish(self) -> Vec<String> {
        let (lines, is_clean) = self.close();
        assert!(is_clean, "{lines:?}");
        lines
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        // It has exited already, unless a test failed or left it thinking.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
