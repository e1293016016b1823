//! Drives any Gomocup brain as a process, with its clock, as `wuzi match` does. A [`Responder`]
//! is the other end of the pipe.
//!
//! ```no_run
//! use std::time::Duration;
//! use wuzi::driver::{Brain, Settings};
//! use wuzi::{Game, Rule, Size};
//!
//! let mut settings = Settings::default();
//! settings.turn = Duration::from_millis(300);
//! let black = Brain::launch_line("pbrain-wuzi --difficulty hard", None, settings.clone())?;
//! let white = Brain::launch_line("python3 brain.py", Some("entries/ada".as_ref()), settings)?;
//! let mut brains = [black, white];
//!
//! let mut game = Game::new(Size::square(15)?, Rule::Freestyle);
//! while game.outcome().is_none() {
//!     let answer = brains[game.moves().len() % 2].ask_move(&game)?;
//!     game.play(answer.point)?;
//! }
//! brains.iter_mut().for_each(Brain::end);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod error;
mod evaluation;
mod openings;
mod reading;
mod settings;
mod waiting;

use std::path::Path;
use std::process;
use std::time::{Duration, Instant};

pub(crate) use clock::Thinking;
pub use error::{BrainError, Cause, Forfeit};
pub use evaluation::Evaluation;
pub(crate) use reading::MoveLine;
pub use settings::Settings;
pub(crate) use settings::is_sendable;
pub(crate) use waiting::MAX_CHATTER;
use waiting::{Exchange, Said};

use super::command_line;
use super::process::{Entry, Process};
pub use crate::app::brain::responder::{Responder, Response};
use crate::app::protocol::{Command, Info, Owner, Reply, Stone};
use crate::game::{Cell, Game, Point, Rule, Size};
use crate::text::quote;

/// The match clock of a brain that has none: some overrun their turn unless they get one.
const ENDLESS: Duration = Duration::from_millis(100_000_000);

/// A running brain. Dropping it kills the process and all that it started.
pub struct Brain {
    exchange: Exchange,
    /// The board and the rule of the latest `START`.
    started: Option<(Size, Rule)>,
    /// When the brain answered that `START`.
    start_time: Instant,
    /// The stones that the brain knows of, once it has been asked for a move.
    known: Option<Vec<Stone>>,
    /// The point of the latest `PLAY`, which the protocol has the brain repeat.
    echo: Option<Point>,
    thinking: Thinking,
}

/// A brain's move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// A free point. In renju it may be a foul, which loses by the rules.
    pub point: Point,
    /// From the request to the answer.
    pub time: Duration,
    /// What the brain said of its search.
    pub evaluation: Evaluation,
}

impl Brain {
    /// Starts a program, whose three pipes the driver takes over.
    pub fn launch(command: process::Command, settings: Settings) -> Result<Self, BrainError> {
        let settings = settings.checked()?;
        let program = command.get_program().to_string_lossy().into_owned();
        let process =
            Process::spawn(command).map_err(|cause| BrainError::Launch { program, cause })?;
        let (exchange, thinking) = (Exchange::new(process, settings), Thinking::default());
        let start_time = Instant::now();
        Ok(Self { exchange, started: None, start_time, known: None, echo: None, thinking })
    }

    /// Starts a command line without a shell, in `folder` or else the current directory.
    ///
    /// The path of an existing file may hold spaces without quotes.
    pub fn launch_line(
        line: &str,
        folder: Option<&Path>,
        settings: Settings,
    ) -> Result<Self, BrainError> {
        let command = command_line::command(line, folder)
            .map_err(|error| BrainError::BadCommand(error.to_string()))?;
        Self::launch(command, settings)
    }

    /// Begins a new game with a full clock: sends `START`, and after its `OK` the settings.
    ///
    /// `ABOUT` is never sent, as some brains do not answer it.
    pub fn start(&mut self, size: Size, rule: Rule) -> Result<(), BrainError> {
        self.exchange.start(size)?;
        (self.started, self.known, self.echo) = (Some((size, rule)), None, None);
        (self.thinking, self.start_time) = (Thinking::default(), Instant::now());

        let Settings { turn, match_time, increment, ref info, .. } = self.exchange.settings;
        let limits = [
            Info::Rule(rule.code()),
            Info::TimeoutTurn(turn),
            Info::TimeoutMatch(match_time.unwrap_or(ENDLESS)),
        ];
        let increment = (!increment.is_zero()).then_some(Info::TimeIncrement(increment));
        let keys = info.clone().into_iter().map(|(key, value)| Info::Other(key, value));
        for info in limits.into_iter().chain(increment).chain(keys) {
            self.exchange.process.send(Command::Info(info));
        }
        Ok(())
    }

    /// The brain's move in any position, asked for on the clock.
    ///
    /// It calls [`start`](Self::start) itself for a first game, or another board or rule. Banners,
    /// messages and `ERROR` lines are passed over, as long as the move follows in time.
    pub fn ask_move(&mut self, game: &Game) -> Result<Answer, BrainError> {
        if game.outcome().is_some() {
            return Err(BrainError::GameOver);
        }
        if self.started != Some((game.size(), game.rule())) {
            self.start(game.size(), game.rule())?;
        }
        let mut stones = stones_of(game);
        let request = match (stones.split_last(), &self.known) {
            (None, None) => Command::Begin,
            (Some((last, earlier)), Some(known))
                if earlier == known && last.owner == Owner::Opponent =>
            {
                Command::Turn(last.point)
            }
            _ => Command::Board(stones.clone()),
        };
        let Said { line, time, evaluation } = self.think(&request, game)?;
        let played = MoveLine::parse(&line).ok_or_else(|| self.wrong_answer(&line, "a move"))?;
        let point = played.point_in(game).map_err(|conduct| self.illegal(conduct))?;
        if played.is_suggestion {
            self.exchange.process.send(Command::Play(point));
            self.echo = Some(point);
        }
        stones.push(Stone { point, owner: Owner::Own });
        self.known = Some(stones);
        Ok(Answer { point, time, evaluation })
    }

    /// What is left of [`Settings::match_time`] in this game.
    pub fn time_left(&self) -> Option<Duration> {
        self.thinking.time_left(&self.exchange.settings)
    }

    /// The conversation so far, a line each: the second, then `>` for what was sent, `<` for stdout
    /// or `!` for stderr. Beyond 1 MiB its middle is left out.
    pub fn conversation(&self) -> String {
        let entries = self.transcript();
        entries.iter().map(|entry| entry.log_line(entries[0].at, "")).collect()
    }

    /// Sends `END`, and gives the brain half a second to exit.
    pub fn end(&mut self) {
        self.exchange.end();
    }

    /// Forfeits the brain for its latest answer.
    pub(crate) fn illegal(&mut self, conduct: String) -> BrainError {
        self.exchange.forfeit(Cause::Illegal, conduct)
    }

    pub(crate) fn thinking(&self) -> Thinking {
        self.thinking
    }

    pub(crate) fn transcript(&self) -> Vec<Entry> {
        self.exchange.process.transcript()
    }

    /// The first few lines in which the brain seemed to reject an INFO key or value.
    pub(crate) fn objections(&self) -> &[String] {
        &self.exchange.objections
    }

    /// Asks on the clock.
    fn think(&mut self, request: &Command, game: &Game) -> Result<Said, BrainError> {
        let Settings { start_pause, move_pause, .. } = self.exchange.settings;
        self.exchange
            .pause(move_pause.max(start_pause.saturating_sub(self.start_time.elapsed())))?;
        let time_left = Command::Info(Info::TimeLeft(self.time_left().unwrap_or(ENDLESS)));
        let echo = self.echo.take().map(Reply::Move);
        let is_answer = |line: &str| match Reply::parse(line) {
            reply if Some(&reply) == echo.as_ref() => false,
            Reply::Swap | Reply::Stones(_) | Reply::Actions(_) => true,
            Reply::Unknown(_) if matches!(request, Command::Opening(..)) => true,
            // If words follow the numbers, they count as a move only on a free point. So `12,345
            // nodes` is not taken for one.
            _ => MoveLine::parse(line)
                .is_some_and(|played| !played.has_more || played.point_in(game).is_ok()),
        };
        let limit = self.thinking.limit(&self.exchange.settings);
        let said = self.exchange.ask(&time_left, request, limit, is_answer)?;
        self.thinking.add_move(said.time);
        Ok(said)
    }

    fn wrong_answer(&mut self, line: &str, due: &str) -> BrainError {
        let conduct = format!("said {} where {due} was due", quote(line.trim()));
        self.exchange.forfeit(Cause::Nonsense, conduct)
    }
}

/// Every stone as the side to move sees it: any dead ones, and then the moves in order.
fn stones_of(game: &Game) -> Vec<Stone> {
    let dead = game.size().points().filter(|&point| game.at(point) == Cell::Wall);
    let stone = |point| {
        let owner = match game.at(point) {
            Cell::Stone(side) if side == game.side_to_move() => Owner::Own,
            Cell::Stone(_) => Owner::Opponent,
            _ => Owner::Dead,
        };
        Stone { point, owner }
    };
    dead.chain(game.moves().iter().copied()).map(stone).collect()
}
