//! Sends a brain a request, and waits for the answer among whatever else it prints.

use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use super::reading::is_objection;
use super::{BrainError, Cause, Evaluation, Forfeit, Settings};
use crate::app::arena::process::{Heard, MAX_OUTPUT, Process, was_interrupted};
use crate::app::protocol::{Command, Reply};
use crate::game::Size;
use crate::text::{printable, quote};

/// The most lines that may come before an answer.
pub const MAX_CHATTER: usize = 50_000;
const MAX_OBJECTIONS: usize = 4;
/// How often a wait checks whether it was stopped.
const STOP_CHECK: Duration = Duration::from_millis(50);
/// How long `OK` is still waited for after an `ERROR`, which may have been about something else.
const REFUSAL_GRACE: Duration = Duration::from_millis(250);
/// How long to wait for a signal that has ended a brain to reach this process too.
const SIGNAL_GRACE: Duration = Duration::from_secs(1);

/// Times a brain, and leaves out the time for which this process was suspended, as by Ctrl-Z.
struct Stopwatch {
    start: Instant,
    last_look: Instant,
}

impl Stopwatch {
    fn start() -> Self {
        let now = Instant::now();
        Self { start: now, last_look: now }
    }

    /// A running wait calls this every [`STOP_CHECK`], so a much longer gap is a suspension.
    fn look(&mut self, now: Instant) {
        let gap = now.duration_since(self.last_look);
        if gap > 3 * STOP_CHECK {
            self.start += gap;
        }
        self.last_look = now;
    }

    fn at(&self, moment: Instant) -> Duration {
        moment.duration_since(self.start)
    }
}

/// The line that answered a request.
pub struct Said {
    pub line: String,
    pub time: Duration,
    /// From the messages before it.
    pub evaluation: Evaluation,
}

pub struct Exchange {
    pub process: Process,
    pub settings: Settings,
    pub objections: Vec<String>,
    /// The latest request's first line.
    request: String,
    is_out_of_play: bool,
}

impl Exchange {
    pub fn new(process: Process, settings: Settings) -> Self {
        let (objections, request) = Default::default();
        Self { process, settings, objections, request, is_out_of_play: false }
    }

    /// Sends `START`, and waits for `OK`.
    pub fn start(&mut self, size: Size) -> Result<(), BrainError> {
        let (request, limit) = (Command::Start(size), self.settings.start_limit);
        let is_ok = |line: &str| Reply::parse(line) == Reply::Ok;
        self.wait(&request, request.to_string(), limit, is_ok).map(drop)
    }

    /// Sends `info` and `request` at once, and waits up to `limit` for a line that `is_answer`.
    pub fn ask(
        &mut self,
        info: &Command,
        request: &Command,
        limit: Duration,
        is_answer: impl Fn(&str) -> bool,
    ) -> Result<Said, BrainError> {
        self.wait(request, format!("{info}\n{request}"), limit, is_answer)
    }

    pub fn end(&mut self) {
        self.is_out_of_play = true;
        self.process.send(Command::End);
        self.process.hang_up();
    }

    pub fn pause(&mut self, length: Duration) -> Result<(), BrainError> {
        let start = Instant::now();
        loop {
            self.check_stop()?;
            match length.checked_sub(start.elapsed()) {
                Some(left) => thread::sleep(left.min(STOP_CHECK)),
                None => return Ok(()),
            }
        }
    }

    pub fn forfeit(&mut self, cause: Cause, conduct: String) -> BrainError {
        self.is_out_of_play = true;
        let forfeit = Forfeit { cause, request: self.request.clone(), conduct };
        self.process.remark(&format!("forfeit: {forfeit}"));
        forfeit.into()
    }

    /// Waits for the answer. Other lines lose the game only if no answer follows, since working
    /// brains print banners, an ERROR for an unknown INFO key, and messages broken over two lines.
    fn wait(
        &mut self,
        request: &Command,
        text: String,
        mut limit: Duration,
        is_answer: impl Fn(&str) -> bool,
    ) -> Result<Said, BrainError> {
        if self.is_out_of_play {
            return Err(BrainError::OutOfPlay);
        }
        let is_start = matches!(request, Command::Start(_));
        self.request = request.to_string().lines().take(1).collect();
        let mut stopwatch = Stopwatch::start();
        self.process.send(text);
        let (mut chatter, mut stray, mut refusal) = (0, None, None);
        let mut evaluation = Evaluation::default();
        while chatter <= MAX_CHATTER {
            self.check_stop()?;
            let left = limit.saturating_sub(stopwatch.at(stopwatch.last_look));
            let heard = self.process.listen(left.min(STOP_CHECK));
            stopwatch.look(Instant::now());
            let (line, time) = match heard {
                Heard::Line(line, arrived) if stopwatch.at(arrived) <= limit => {
                    (line, stopwatch.at(arrived))
                }
                Heard::Nothing if !left.is_zero() => continue,
                Heard::Line(..) | Heard::Nothing => return Err(self.overdue(limit, stray, refusal)),
                Heard::Closed => return Err(self.gone()),
                Heard::TooMuch => return Err(self.flood(format!("{} MiB", MAX_OUTPUT >> 20))),
            };
            if is_answer(&line) {
                return Ok(Said { line, time, evaluation });
            }
            chatter += 1;
            let reply = Reply::parse(&line);
            if !is_start && is_objection(&reply) && self.objections.len() < MAX_OBJECTIONS {
                self.objections.push(printable(&line));
            }
            match reply {
                Reply::Message(text) | Reply::Debug(text) => evaluation.read(&text),
                Reply::Error(_) | Reply::Unknown(_) if is_start => {
                    limit = limit.min(time + REFUSAL_GRACE);
                    refusal = Some(line);
                }
                _ if line.trim().is_empty() => {}
                _ => stray = Some(line),
            }
        }
        Err(self.flood(format!("{MAX_CHATTER} lines without an answer")))
    }

    fn overdue(
        &mut self,
        limit: Duration,
        stray: Option<String>,
        refusal: Option<String>,
    ) -> BrainError {
        // A descendant may hold the output open after the brain has died.
        if self.process.exit_status().is_some() {
            return self.gone();
        }
        let late = format!("gave no answer within {} ms", limit.as_millis());
        let (cause, conduct) = match (refusal, stray) {
            (Some(line), _) => (Cause::Nonsense, format!("said \"{}\"", printable(&line))),
            (_, Some(line)) => (Cause::Nonsense, format!("said {} and {late}", quote(&line))),
            _ => (Cause::Time, late),
        };
        self.forfeit(cause, conduct)
    }

    /// A signal such as Ctrl-C can end a brain just before it reaches us, so wait before blaming it.
    fn gone(&mut self) -> BrainError {
        let conduct = self.process.describe_exit();
        let by_signal = self.process.exit_status().is_some_and(was_interrupted);
        match self.pause(if by_signal { SIGNAL_GRACE } else { STOP_CHECK }) {
            Ok(()) => self.forfeit(Cause::Exit, conduct),
            Err(stopped) => stopped,
        }
    }

    fn flood(&mut self, limit: String) -> BrainError {
        self.forfeit(Cause::Flood, format!("printed over {limit}"))
    }

    fn check_stop(&mut self) -> Result<(), BrainError> {
        let is_stopped = self.settings.stop.load(Ordering::Relaxed);
        self.is_out_of_play |= is_stopped;
        if is_stopped { Err(BrainError::Stopped) } else { Ok(()) }
    }
}
