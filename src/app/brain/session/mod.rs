//! One conversation with a manager: wuzi's answer to each command.

mod book;
mod openings;
mod settings;
mod soosorv;
mod thinking;
mod yixin;

use std::sync::Arc;
use std::time::Instant;

pub use book::BookFile;
pub use settings::Settings;
use thinking::Turn;

use super::inbox::{Inbox, QueuedCommand};
use super::output::say;
use super::state::{State, Step};
use super::stones::Stones;
use super::stopwatch::Stopwatch;
use crate::VERSION;
use crate::app::protocol::{Command, Reply};
use crate::game::Point;
use crate::session::Player;
use crate::strategy::Difficulty;

/// The replies to a command, or the cause of its `ERROR`. A command that fails changes nothing.
type Answer = anyhow::Result<Vec<Reply>>;

pub struct Session {
    inbox: Arc<Inbox>,
    player: Player,
    state: State,
    settings: Settings,
    /// The points that `yxblock` has ruled out.
    blocked: Vec<Point>,
    /// The position after the brain's latest move: the only one it ponders on.
    own_move: Option<Stones>,
    stopwatch: Stopwatch,
}

impl Session {
    pub fn new(settings: Settings, player: Player, inbox: Arc<Inbox>, launched: Instant) -> Self {
        Self {
            inbox,
            player,
            state: State::default(),
            settings,
            blocked: Vec::new(),
            own_move: None,
            stopwatch: Stopwatch::new(launched),
        }
    }

    /// Answers commands up to `END`.
    pub fn run(&mut self) {
        loop {
            self.ponder();
            let QueuedCommand { command, arrived, control } = self.inbox.next();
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
        if matches!(command, Command::Start(_)) {
            self.stopwatch.acknowledged = Some(Instant::now());
        }
        match self.state.step(command)? {
            Step::Say(reply) => Ok(vec![reply]),
            Step::NewGame => {
                self.blocked.clear();
                self.player.new_game();
                Ok(vec![Reply::Ok])
            }
            Step::Move(stones) => self.make_move(stones, None, turn),
            Step::Other(Command::Swap2Board(points)) => self.swap2_board(&points, turn),
            Step::Other(Command::Opening(rule, actions)) => self.opening(rule, &actions, turn),
            Step::Other(Command::Info(info)) => Ok(Vec::from_iter(self.configure(&info))),
            Step::Other(Command::About) => Ok(vec![self.about()]),
            Step::Other(Command::Yixin(command)) => self.answer_yixin(command, turn),
            // `STOP`. The inbox has already stopped the search, and pondering must not start again.
            Step::Other(_) => {
                self.own_move = None;
                Ok(Vec::new())
            }
        }
    }

    fn about(&self) -> Reply {
        let name = match self.player.difficulty() {
            Difficulty::Hell => "wuzi".to_owned(),
            lower => format!("wuzi-{lower}"),
        };
        Reply::About { name, version: VERSION.to_owned() }
    }
}
