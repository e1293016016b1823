//! One launch of the brain, read as leniently or as strictly as a manager would.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::fault::{self, Fault, Manager};
use super::{Failure, Subject};
use crate::app::arena::command_line;
use crate::app::arena::driver::{MAX_CHATTER, MoveLine};
use crate::app::arena::process::{Channel, Heard, Process};
use crate::app::protocol::{Command, Info, Reply};
use crate::game::{Game, Point, Rule};

/// The turn of a case that is not about the clock.
pub const TURN: Duration = Duration::from_millis(300);
/// What Piskvork and the judge allow on top of a limit, unless they are set otherwise.
pub const TOLERANCE: Duration = Duration::from_secs(1);
/// How long an answer is waited for. A move or the answer to `START` gets `START_PATIENCE`, since
/// the brain may have to make its tables first.
pub const PATIENCE: Duration = Duration::from_secs(3);
const START_PATIENCE: Duration = Duration::from_secs(10);
/// A pause before each request, since some brains drop a command that follows their move at once.
const PAUSE: Duration = Duration::from_millis(30);
/// The most lines of a request, and of what came back, that a failure shows.
const SHOWN_LINES: usize = 12;

pub type Checked<T = ()> = Result<T, Box<Failure>>;

/// The requests that the brain has answered with a move so far. A later failure of such a request
/// is then due to what is new in that case.
#[derive(Clone, Copy, Default)]
pub struct Answered {
    pub begin: bool,
    pub board: bool,
}

pub struct Conversation<'a> {
    pub subject: &'a Subject,
    pub process: Process,
    /// The manager whose parsing is imitated. With `None`, any understandable answer passes.
    pub reader: Option<Manager>,
    /// How long the latest answer took.
    pub time: Duration,
    pub answered: Answered,
    /// The lines of the latest request, and when it was sent.
    request: Vec<String>,
    asked: Instant,
}

impl<'a> Conversation<'a> {
    pub fn launch(subject: &'a Subject, answered: Answered) -> anyhow::Result<Self> {
        let command = command_line::command(&subject.command, subject.folder.as_deref())?;
        let mut process = Process::spawn(command)
            .with_context(|| format!("cannot start {:?}", subject.command))?;
        process.newline = "\n";
        let (time, request, asked) = (Duration::ZERO, Vec::new(), Instant::now());
        Ok(Self { subject, process, reader: None, time, answered, request, asked })
    }

    pub fn send(&mut self, commands: &[Command]) {
        let text = Vec::from_iter(commands.iter().map(Command::to_string)).join("\n");
        self.send_text(&text);
    }

    pub fn send_text(&mut self, text: &str) {
        thread::sleep(PAUSE);
        (self.request, self.asked) = (text.lines().map(str::to_owned).collect(), Instant::now());
        self.process.send(text);
    }

    /// The settings that every manager sends.
    pub fn settings(rule: Rule, turn: Duration) -> Vec<Command> {
        let match_time = Duration::from_secs(180);
        let keys = [
            Info::TimeoutTurn(turn),
            Info::TimeoutMatch(match_time),
            Info::MaxMemory(350 << 20),
            Info::Other("game_type".into(), "1".into()),
            Info::Rule(rule.code()),
            Info::TimeLeft(match_time),
        ];
        keys.map(Command::Info).into()
    }

    /// Sends `START`, and waits for `OK`.
    pub fn start(&mut self) -> Checked {
        self.send(&[Command::Start(self.subject.size)]);
        self.expect_ok(START_PATIENCE)
    }

    /// Starts a game under `rule`, and leaves the brain a moment to make its tables.
    pub fn begin_game(&mut self, rule: Rule, turn: Duration) -> Checked<Game> {
        self.start()?;
        self.send(&Self::settings(rule, turn));
        thread::sleep(TURN);
        Ok(Game::new(self.subject.size, rule))
    }

    pub fn expect_ok(&mut self, patience: Duration) -> Checked {
        let is_answer = |reply: &Reply| matches!(reply, Reply::Ok | Reply::Error(_));
        let line = self.wait(patience, |line| is_answer(&Reply::parse(line)))?;
        match Reply::parse(&line) {
            Reply::Ok if self.reader == Some(Manager::Cli) && line != "OK" => {
                Err(self.failure(fault::LOWER_CASE, format!("expected OK, got {line}")))
            }
            Reply::Ok => Ok(()),
            _ => Err(self.failure(fault::REFUSAL, format!("expected OK, got {line}"))),
        }
    }

    /// Sends `request`, and plays the answer in `game`.
    pub fn ask_move(&mut self, request: &[Command], game: &mut Game) -> Checked<Point> {
        self.send(request);
        let is_move = |line: &str| {
            MoveLine::parse(line).is_some_and(|it| !it.has_more || it.point_in(game).is_ok())
        };
        let line = self.wait(START_PATIENCE, is_move)?;
        self.answered.begin |= request.contains(&Command::Begin);
        self.answered.board |= matches!(request.last(), Some(Command::Board(_)));
        let played = MoveLine::parse(&line).ok_or_else(|| self.failure(fault::SILENCE, ""))?;
        let point = played
            .point_in(game)
            .map_err(|why| self.failure(fault::ILLEGAL, format!("it {why}")))?;
        let is_strict = matches!(self.reader, Some(Manager::Judge | Manager::Cli));
        let flaws = [
            (is_strict && played.is_suggestion, fault::SUGGESTION),
            (is_strict && played.has_more, fault::WORDS),
            (is_strict && !self.ends_lines_with_feeds(), fault::BARE_CR),
            (self.reader == Some(Manager::Cli) && line.ends_with(' '), fault::SPACE),
        ];
        if let Some((_, fault)) = flaws.into_iter().find(|&(holds, _)| holds) {
            return Err(self.failure(fault, format!("the manager cannot read {line:?} as a move")));
        } else if let Some(foul) = game.foul(point) {
            return Err(self.failure(fault::FOUL, format!("it played black's {foul}")));
        } else if played.is_suggestion {
            self.send(&[Command::Play(point)]);
            // Some brains repeat the point, as the protocol says, and some do not.
            self.process.listen(TURN);
        }
        game.play(point).map_err(|error| self.failure(fault::ILLEGAL, error.to_string()))?;
        Ok(point)
    }

    /// The LF of a CR LF may come a moment after the line has been read.
    fn ends_lines_with_feeds(&self) -> bool {
        self.process.prints_line_feeds() || {
            thread::sleep(PAUSE);
            self.process.prints_line_feeds()
        }
    }

    /// The first line that `is_answer`.
    pub fn wait(
        &mut self,
        patience: Duration,
        is_answer: impl Fn(&str) -> bool,
    ) -> Checked<String> {
        let (mut first_stray, mut last_stray) = (None, None);
        for _ in 0..MAX_CHATTER {
            let line = match self.process.listen(patience.saturating_sub(self.asked.elapsed())) {
                Heard::Line(line, arrived) => {
                    self.time = arrived.saturating_duration_since(self.asked);
                    line
                }
                Heard::Nothing => {
                    let detail = format!("no answer came within {} ms", patience.as_millis());
                    return Err(self.failure(fault_of_silence(last_stray.as_deref()), detail));
                }
                Heard::Closed => {
                    let detail = format!("it {}", self.process.describe_exit());
                    return Err(self.failure(fault::CRASH, detail));
                }
                Heard::TooMuch => break,
            };
            // A line counts as stray only once an answer follows. Until then it may be a bad
            // answer.
            if is_answer(&line) {
                let Some(stray) = first_stray.filter(|_| self.reader == Some(Manager::Piskvork))
                else {
                    return Ok(line);
                };
                let detail = format!("Piskvork takes {stray:?} for its answer");
                return Err(self.failure(fault::STRAY_LINE, detail));
            } else if !is_skipped(&line) {
                first_stray.get_or_insert_with(|| line.clone());
                last_stray = Some(line);
            }
        }
        Err(self.failure(fault::FLOOD, "it printed without end, and gave no answer"))
    }

    /// Fails if the brain has written anything to stderr that Piskvork would not skip.
    pub fn check_stderr(&self) -> Checked {
        let mut lines = self.process.transcript().into_iter();
        match lines.find(|line| line.channel == Channel::Stderr && !is_skipped(&line.text)) {
            Some(line) => {
                Err(self.failure(fault::STDERR, format!("it wrote {:?} to stderr", line.text)))
            }
            None => Ok(()),
        }
    }

    pub fn failure(&self, fault: Fault, detail: impl AsRef<str>) -> Box<Failure> {
        let transcript = self.process.transcript();
        let since = transcript.iter().filter(|line| line.at >= self.asked);
        let received = since.filter_map(|line| match line.channel {
            Channel::Stdout => Some(line.text.clone()),
            Channel::Stderr => Some(format!("(stderr) {}", line.text)),
            _ => None,
        });
        let (sent, received) = (abridged(self.request.clone()), abridged(received.collect()));
        Box::new(Failure { fault, sent, received, detail: crate::text::printable(detail.as_ref()) })
    }
}

/// What is wrong with a brain that gave no answer, by the last line that it printed instead.
fn fault_of_silence(last_line: Option<&str>) -> Fault {
    match last_line.map(Reply::parse) {
        // Under the judge, START's OK may come after the request for a move.
        None | Some(Reply::Ok) => fault::SILENCE,
        Some(Reply::Unknown(_)) => fault::UNKNOWN_COMMAND,
        Some(Reply::Error(_)) => fault::REFUSAL,
        Some(_) => fault::UNREADABLE,
    }
}

/// Whether Piskvork passes over the line.
fn is_skipped(line: &str) -> bool {
    let starts =
        |word: &str| line.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    line.is_empty() || starts("MESSAGE ") || starts("DEBUG ")
}

fn abridged(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > SHOWN_LINES {
        let middle = SHOWN_LINES / 2..lines.len() - SHOWN_LINES / 2 + 1;
        lines.splice(middle.clone(), [format!("... {} more lines", middle.len())]);
    }
    lines.iter().map(|line| crate::text::printable(line)).collect()
}
