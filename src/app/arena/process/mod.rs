//! A child process that is read a line at a time, and dies with all that it started.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod group;
mod transcript;

use std::fmt::Display;
use std::io::{self, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use group::ProcessGroup;
pub use group::was_interrupted;
use transcript::Transcript;
pub use transcript::{Channel, Entry};

use crate::app::protocol;
use crate::text::printable;

/// The most bytes that a child may print.
pub const MAX_OUTPUT: u64 = 16 << 20;
/// With this many lines unread, the child's writes block.
const MAX_UNREAD_LINES: usize = 256;
/// How long a child gets to exit by itself.
const EXIT_GRACE: Duration = Duration::from_millis(500);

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
    /// What ends each line that is sent: at first the system's own.
    pub newline: &'static str,
    child: Child,
    stdin: Option<ChildStdin>,
    stdout: Receiver<Heard>,
    last_on_stderr: Receiver<Option<String>>,
    record: Arc<Record>,
    _group: ProcessGroup,
    _parent_thread: Sender<()>,
}

/// What the threads that read the child's pipes have seen.
#[derive(Default)]
struct Record {
    transcript: Mutex<Transcript>,
    line_feed: AtomicBool,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, _group, _parent_thread) = spawn_from_own_thread(command)?;
        let pipes = child.stdout.take().zip(child.stderr.take());
        let (line_sender, stdout) = mpsc::sync_channel(MAX_UNREAD_LINES);
        let (last_sender, last_on_stderr) = mpsc::channel();
        let process = Self {
            newline: if cfg!(windows) { "\r\n" } else { "\n" },
            stdin: child.stdin.take(),
            child,
            stdout,
            last_on_stderr,
            record: Arc::default(),
            _group,
            _parent_thread,
        };
        if let Some((stdout, stderr)) = pipes {
            let record = Arc::clone(&process.record);
            thread::Builder::new().spawn(move || record.forward(stdout, &line_sender))?;
            let record = Arc::clone(&process.record);
            thread::Builder::new().spawn(move || last_sender.send(record.drain(stderr)))?;
        }
        Ok(process)
    }

    /// Writes the lines of `text` at once. If the child has gone, the next read reports that.
    pub fn send(&mut self, text: impl Display) {
        let text = text.to_string();
        text.lines().for_each(|line| self.record.transcript().push(Channel::Stdin, line));
        let text: String = text.lines().flat_map(|line| [line, self.newline]).collect();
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

    /// Closes the child's input, gives it a moment to exit, and returns what it still printed.
    pub fn hang_up(&mut self) -> Vec<String> {
        self.stdin = None;
        let (deadline, mut lines) = (Instant::now() + EXIT_GRACE, Vec::new());
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.listen(left) {
                Heard::Line(line, _) => lines.push(line),
                Heard::Closed => break,
                Heard::Nothing | Heard::TooMuch => {}
            }
        }
        lines
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// How the child ended, with its last line on stderr, as a phrase that completes "it ...".
    pub fn describe_exit(&mut self) -> String {
        let deadline = Instant::now() + EXIT_GRACE;
        let last_words = self.last_on_stderr.recv_timeout(EXIT_GRACE).ok().flatten();
        while self.exit_status().is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        let how = self.exit_status().map(|status| format!("ended ({status})"));
        let why = last_words.map(|line| format!(", saying \"{}\"", printable(&line)));
        how.unwrap_or_else(|| "closed its output".into()) + &why.unwrap_or_default()
    }

    /// The conversation so far.
    pub fn transcript(&self) -> Vec<Entry> {
        self.record.transcript().entries()
    }

    /// Adds a line of our own to the transcript.
    pub fn remark(&self, text: &str) {
        self.record.transcript().push(Channel::Remark, text);
    }

    /// Whether the child has ended any line with LF, and not with CR alone.
    pub fn prints_line_feeds(&self) -> bool {
        self.record.line_feed.load(Ordering::Relaxed)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only for a child that is already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// On Linux the child is killed when the thread that started it ends. So it is started from a
/// thread of its own, which lives until the returned sender is dropped.
fn spawn_from_own_thread(command: Command) -> io::Result<(Child, ProcessGroup, Sender<()>)> {
    let (report, spawned) = mpsc::channel();
    let (keep_alive, released) = mpsc::channel::<()>();
    thread::Builder::new().spawn(move || {
        let _ = report.send(ProcessGroup::spawn(command));
        let _ = released.recv();
    })?;
    let (child, group) = spawned.recv().map_err(io::Error::other)??;
    Ok((child, group, keep_alive))
}

impl Record {
    fn transcript(&self) -> MutexGuard<'_, Transcript> {
        self.transcript.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sends on each line of stdout until either side is gone.
    fn forward(&self, stdout: impl Read, listener: &SyncSender<Heard>) -> Option<()> {
        let watched = LineFeedWatch { pipe: stdout, seen: &self.line_feed };
        let mut output = BufReader::new(watched.take(MAX_OUTPUT));
        for line in protocol::lines(&mut output) {
            let (text, arrived) = (String::from_utf8_lossy(&line).into_owned(), Instant::now());
            self.transcript().push(Channel::Stdout, &text);
            listener.send(Heard::Line(text, arrived)).ok()?;
        }
        if output.get_ref().limit() == 0 {
            listener.send(Heard::TooMuch).ok()?;
        }
        Some(())
    }

    /// Reads all of stderr, and returns its last line.
    fn drain(&self, stderr: impl Read) -> Option<String> {
        protocol::lines(BufReader::new(stderr))
            .map(|line| String::from_utf8_lossy(&line).into_owned())
            .inspect(|line| self.transcript().push(Channel::Stderr, line))
            .filter(|line| !line.trim().is_empty())
            .last()
    }
}

struct LineFeedWatch<'a, Pipe> {
    pipe: Pipe,
    seen: &'a AtomicBool,
}

impl<Pipe: Read> Read for LineFeedWatch<'_, Pipe> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.pipe.read(buffer)?;
        self.seen.fetch_or(buffer[..length].contains(&b'\n'), Ordering::Relaxed);
        Ok(length)
    }
}
