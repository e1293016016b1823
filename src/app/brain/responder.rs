//! The protocol's basic commands, answered for a player that is not wuzi's engine.

use std::time::Instant;

use anyhow::{Context, ensure};

use super::session::{NO_BOARD, rule_of};
use super::stones::Stones;
use super::time_control::TimeControl;
use crate::app::protocol::{Command, Info, Parser, Reply};
use crate::engine::Limits;
use crate::game::{Game, Point, Rule, Size};

/// Makes a brain of a function from a game to a move. The caller reads and prints the lines.
///
/// It knows `START`, `RECTSTART`, `RESTART`, `BEGIN`, `TURN`, `BOARD`, `TAKEBACK`, `PLAY`, `INFO`,
/// `ABOUT` and `END`.
///
/// ```
/// use std::convert::Infallible;
/// use wuzi::driver::{Responder, Response};
///
/// let mut brain = Responder::new("first-free", "1");
/// let mut respond = |line: &str| {
///     brain.respond(line.as_bytes(), |game, _| Ok::<_, Infallible>(game.legal_moves()[0]))
/// };
/// assert_eq!(respond("START 15")?, Response::Line("OK".into()));
/// assert_eq!(respond("INFO rule 4")?, Response::Nothing);
/// assert_eq!(respond("TURN 0,0")?, Response::Line("1,0".into()));
/// assert_eq!(respond("TURN 1,0")?, Response::Line("ERROR 1,0 is occupied".into()));
/// assert_eq!(respond("END")?, Response::End);
/// # Ok::<(), Infallible>(())
/// ```
#[derive(Debug)]
pub struct Responder {
    about: Reply,
    parser: Parser,
    rule: Rule,
    time_control: TimeControl,
    /// `None` before the first `START`.
    stones: Option<Stones>,
}

/// What a brain does about a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    /// It prints this, and a line ending.
    Line(String),
    /// It reads on.
    Nothing,
    /// It exits.
    End,
}

/// What a command comes to.
enum Step {
    Say(Option<Reply>),
    MoveIn(Stones, Game),
}

impl Responder {
    /// A brain that gives this name and version to `ABOUT`.
    pub fn new(name: &str, version: &str) -> Self {
        let [name, version] = [name, version].map(|text| text.replace('"', "'"));
        Self {
            about: Reply::About { name, version },
            parser: Parser::default(),
            rule: Rule::default(),
            time_control: TimeControl::default(),
            stones: None,
        }
    }

    /// Takes one line from the manager. If a move is due, `choose` is given the game, and limits
    /// that leave time for the pipes. Its error is passed on, and changes nothing.
    pub fn respond<E>(
        &mut self,
        line: &[u8],
        choose: impl FnOnce(&Game, Limits) -> Result<Point, E>,
    ) -> Result<Response, E> {
        let step = match self.parser.feed(line.trim_ascii_end()) {
            None => Ok(Step::Say(None)),
            Some(Ok(Command::End)) => return Ok(Response::End),
            Some(Ok(command)) => self.step(command),
            Some(Err(error)) => Ok(Step::Say(Some(error.into()))),
        };
        let reply = match step {
            Ok(Step::Say(reply)) => Ok(reply),
            Ok(Step::MoveIn(stones, game)) => {
                let started = Instant::now();
                let point =
                    choose(&game, self.time_control.engine_limits(game.moves_until_draw()))?;
                self.time_control.charge(started.elapsed());
                self.play(&stones, point).map(Some)
            }
            Err(error) => Err(error),
        };
        let reply = reply.unwrap_or_else(|error| Some(Reply::Error(error.to_string())));
        Ok(reply.map_or(Response::Nothing, |reply| Response::Line(reply.to_string())))
    }

    fn step(&mut self, command: Command) -> anyhow::Result<Step> {
        let stones = self.stones.clone().context(NO_BOARD);
        let reply = match command {
            Command::Start(size) => self.new_game(size),
            Command::Restart => self.new_game(stones?.size()),
            Command::Begin => return self.move_in(stones?),
            Command::Turn(point) => return self.move_in(stones?.after(&[point])?),
            Command::Board(board) => {
                return self.move_in(Stones::from_board(stones?.size(), &board)?);
            }
            Command::Takeback(point) => {
                self.stones.as_mut().context(NO_BOARD)?.remove(point)?;
                Reply::Ok
            }
            Command::Play(point) => self.play(&stones?, point)?,
            Command::About => self.about.clone(),
            Command::Info(info) => return Ok(Step::Say(self.configure(&info))),
            Command::Stop => return Ok(Step::Say(None)),
            _ => Reply::Unknown("this brain has only the protocol's basic commands".to_owned()),
        };
        Ok(Step::Say(Some(reply)))
    }

    fn new_game(&mut self, size: Size) -> Reply {
        self.stones = Some(Stones::new(size));
        self.time_control.reset_clock();
        Reply::Ok
    }

    fn move_in(&self, stones: Stones) -> anyhow::Result<Step> {
        let game = stones.game(self.rule)?;
        ensure!(game.outcome().is_none(), "the board is full");
        Ok(Step::MoveIn(stones, game))
    }

    fn play(&mut self, stones: &Stones, point: Point) -> anyhow::Result<Reply> {
        self.stones = Some(stones.after(&[point])?);
        Ok(Reply::Move(point))
    }

    fn configure(&mut self, info: &Info) -> Option<Reply> {
        match *info {
            Info::Rule(code) => match rule_of(code) {
                Some(rule) => self.rule = rule,
                None => return Some(Reply::info_ignored(&format!("rule {code} is not supported"))),
            },
            _ => self.time_control.apply(info),
        }
        None
    }
}
