//! A child process that is read a line at a time, and dies with all that it started.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod family;

use std::fmt::Display;
use std::io::{self, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use family::Family;

use crate::app::protocol;

/// The most bytes that a child may print.
pub const MAX_OUTPUT: u64 = 16 << 20;
/// With this many lines unread, the child's writes block.
const MAX_UNREAD_LINES: usize = 256;
/// How many of the last bytes on stderr are kept, to explain a crash.
const STDERR_TAIL: usize = 1024;
/// How long a child gets to exit by itself.
const EXIT_GRACE: Duration = Duration::from_millis(500);
const NEWLINE: &str = if cfg!(windows) { "\r\n" } else { "\n" };

/// What came of waiting for a line.
pub enum Heard {
    /// A line without its ending, and when it arrived.
    Line(String, Instant),
    /// It printed [`MAX_OUTPUT`] bytes, and is no longer read.
    TooMuch,
    Nothing,
    Closed,
}

/// A running program. Dropping it kills the program and its descendants.
pub struct Process {
    child: Child,
    stdin: Option<ChildStdin>,
    stdout: Receiver<Heard>,
    stderr_tail: Receiver<Vec<u8>>,
    _family: Family,
}

impl Process {
    /// Starts `command`. The process must be dropped before the calling thread ends.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, family) = Family::spawn(command)?;
        let pipes = child.stdout.take().zip(child.stderr.take());
        let (line_sender, stdout) = mpsc::sync_channel(MAX_UNREAD_LINES);
        let (tail_sender, stderr_tail) = mpsc::channel();
        let process =
            Self { stdin: child.stdin.take(), child, stdout, stderr_tail, _family: family };
        if let Some((stdout, stderr)) = pipes {
            thread::Builder::new().spawn(move || forward_lines(stdout, &line_sender))?;
            thread::Builder::new().spawn(move || tail_sender.send(tail(stderr)))?;
        }
        Ok(process)
    }

    /// Writes the lines of `text` at once. A child that has gone shows when it is next read.
    pub fn send(&mut self, text: impl Display) {
        let text: String = text.to_string().lines().flat_map(|line| [line, NEWLINE]).collect();
        if let Some(stdin) = &mut self.stdin {
            let _ = stdin.write_all(text.as_bytes());
        }
    }

    pub fn listen(&self, patience: Duration) -> Heard {
        self.stdout.recv_timeout(patience).unwrap_or_else(|error| match error {
            RecvTimeoutError::Timeout => Heard::Nothing,
            RecvTimeoutError::Disconnected => Heard::Closed,
        })
    }

    /// Closes the child's input, and gives it a moment to exit.
    pub fn hang_up(&mut self) {
        self.stdin = None;
        let deadline = Instant::now() + EXIT_GRACE;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && !matches!(self.listen(left), Heard::Closed)
        {}
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// For a child that is ending: how it exited, and its last line on stderr.
    pub fn post_mortem(&mut self) -> (Option<ExitStatus>, Option<String>) {
        let deadline = Instant::now() + EXIT_GRACE;
        let tail = self.stderr_tail.recv_timeout(EXIT_GRACE).unwrap_or_default();
        while self.exit_status().is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        let last_line = String::from_utf8_lossy(&tail).trim().lines().last().map(str::to_owned);
        (self.exit_status(), last_line)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only for a child that is already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Sends on each line until either side is gone.
fn forward_lines(output: impl Read, listener: &SyncSender<Heard>) -> Option<()> {
    let mut output = BufReader::new(output.take(MAX_OUTPUT));
    for line in protocol::lines(&mut output) {
        let text = String::from_utf8_lossy(&line).into_owned();
        listener.send(Heard::Line(text, Instant::now())).ok()?;
    }
    if output.get_ref().limit() == 0 {
        listener.send(Heard::TooMuch).ok()?;
    }
    Some(())
}

/// Drains `output` and returns its end.
fn tail(mut output: impl Read) -> Vec<u8> {
    let (mut tail, mut chunk) = (Vec::new(), [0; 4096]);
    while let Ok(length @ 1..) = output.read(&mut chunk) {
        tail.extend_from_slice(&chunk[..length]);
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL));
    }
    tail
}
