//! One conversation with a manager: what each command does.

mod openings;
mod settings;
mod soosorv;
mod thinking;
mod yixin;

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, ensure};
pub(super) use settings::rule_of;
use settings::{Dialect, Settings};
use thinking::Turn;

use super::inbox::{Inbox, Order};
use super::output::say;
use super::stones::Stones;
use super::stopwatch::Stopwatch;
use super::time_control::TimeControl;
use super::{Options, VERSION};
use crate::app::protocol::{Command, Reply};
use crate::engine::Engine;
use crate::game::{Point, Size};
use crate::strategy::Difficulty;

/// The replies to a command, or the cause of its `ERROR`. A command that fails changes nothing.
type Answer = anyhow::Result<Vec<Reply>>;

pub struct Session {
    inbox: Arc<Inbox>,
    engine: Engine,
    settings: Settings,
    time_control: TimeControl,
    /// `None` before the first `START`.
    stones: Option<Stones>,
    /// The points that `yxblock` has ruled out.
    blocked: Vec<Point>,
    /// The position after the brain's latest move: the only one it ponders on.
    own_move: Option<Stones>,
    stopwatch: Stopwatch,
}

impl Session {
    pub fn new(options: &Options, engine: Engine, inbox: Arc<Inbox>, launched: Instant) -> Self {
        Self {
            inbox,
            engine,
            settings: Settings { seed: options.seed, quiet: options.quiet, ..Settings::default() },
            time_control: TimeControl::default(),
            stones: None,
            blocked: Vec::new(),
            own_move: None,
            stopwatch: Stopwatch::new(launched),
        }
    }

    /// Answers commands up to `END`.
    pub fn run(&mut self) {
        loop {
            self.ponder();
            let Order { command, arrived, control } = self.inbox.next();
            let turn = Turn { started: self.stopwatch.start_of(arrived), control };
            let answer = match command {
                Ok(Command::End) => return,
                Ok(command) => self.answer(command, &turn),
                Err(error) => Ok(vec![error.into()]),
            };
            let replies = answer.unwrap_or_else(|error| vec![Reply::Error(error.to_string())]);
            replies.iter().for_each(say);
        }
    }

    fn answer(&mut self, command: Command, turn: &Turn) -> Answer {
        match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.new_game(self.stones()?.size()),
            Command::Begin => {
                ensure!(self.stones()?.count() == 0, "BEGIN needs an empty board: send RESTART");
                return self.make_move(self.stones()?.clone(), None, turn);
            }
            Command::Turn(point) => {
                return self.make_move(self.stones()?.after(&[point])?, None, turn);
            }
            Command::Board(board) => {
                let stones = Stones::from_board(self.stones()?.size(), &board)?;
                return self.make_move(stones, None, turn);
            }
            Command::Takeback(point) => self.stones.as_mut().context(NO_BOARD)?.remove(point)?,
            Command::Play(point) => {
                self.stones = Some(self.stones()?.after(&[point])?);
                return Ok(vec![Reply::Move(point)]);
            }
            Command::Swap2Board(points) => return self.swap2_board(&points, turn),
            Command::Opening(rule, actions) => {
                return Ok(vec![Reply::Actions(self.opening_turn(rule, &actions, turn)?)]);
            }
            Command::Info(info) => return Ok(Vec::from_iter(self.configure(&info))),
            Command::About => return Ok(vec![self.about()]),
            Command::Yixin(command) => return self.answer_yixin(command, turn),
            // The inbox has already stopped the search.
            Command::Stop | Command::End => {
                self.own_move = None;
                return Ok(Vec::new());
            }
        }
        Ok(vec![Reply::Ok])
    }

    fn start(&mut self, size: Size) {
        self.stopwatch.acknowledged = Some(Instant::now());
        let in_yixin_board = self.settings.dialect == Dialect::YixinBoard;
        // Yixin-Board gives the width first, but each point's row first.
        let transposed = Size::new(size.height(), size.width()).ok().filter(|_| in_yixin_board);
        let size = transposed.unwrap_or(size);
        let same_size = self.stones.as_ref().is_some_and(|stones| stones.size() == size);
        // It also sends `start` before nearly every position, and blocks points before that.
        if same_size && in_yixin_board {
            self.stones = Some(Stones::new(size));
        } else {
            self.new_game(size);
        }
    }

    fn new_game(&mut self, size: Size) {
        self.stones = Some(Stones::new(size));
        self.blocked.clear();
        self.time_control.reset_clock();
        self.engine.forget();
    }

    fn about(&self) -> Reply {
        let name = match self.engine.difficulty() {
            Difficulty::Hell => "wuzi".to_owned(),
            lower => format!("wuzi-{lower}"),
        };
        Reply::About { name, version: VERSION.to_owned() }
    }

    fn stones(&self) -> anyhow::Result<&Stones> {
        self.stones.as_ref().context(NO_BOARD)
    }
}

pub(super) const NO_BOARD: &str = "there is no board yet: send START first";
