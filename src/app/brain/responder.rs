//! The protocol's basic commands, answered for a player that is not wuzi's engine.

use std::time::Instant;

use super::state::{State, Step};
use crate::app::protocol::{Command, Parser, Reply};
use crate::engine::Limits;
use crate::game::{Game, Point};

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
    state: State,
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

impl Responder {
    /// A brain that gives this name and version to `ABOUT`.
    pub fn new(name: &str, version: &str) -> Self {
        let [name, version] = [name, version].map(|text| text.replace('"', "'"));
        let about = Reply::About { name, version };
        Self { about, parser: Parser::default(), state: State::default() }
    }

    /// Takes one line from the manager. If a move is due, `choose` is given the game, and limits
    /// that leave time for the pipes. Its error is passed on, and changes nothing.
    pub fn respond<E>(
        &mut self,
        line: &[u8],
        choose: impl FnOnce(&Game, Limits) -> Result<Point, E>,
    ) -> Result<Response, E> {
        let step = match self.parser.feed(line.trim_ascii_end()) {
            None => return Ok(Response::Nothing),
            Some(Ok(command)) => self.state.step(command),
            Some(Err(error)) => Ok(Step::Say(error.into())),
        };
        let reply = match step {
            Ok(Step::Say(reply)) => Ok(reply),
            Ok(Step::NewGame) => Ok(Reply::Ok),
            Ok(Step::Move(stones)) => match self.state.game_to_move_in(&stones) {
                Ok(game) => {
                    let (started, clock) = (Instant::now(), &mut self.state.time_control);
                    let point = choose(&game, clock.engine_limits(game.moves_until_draw()))?;
                    clock.charge(started.elapsed());
                    self.state.play(&stones, point)
                }
                Err(error) => Err(error),
            },
            Ok(Step::Other(Command::About)) => Ok(self.about.clone()),
            Ok(Step::Other(Command::Info(_) | Command::Stop)) => return Ok(Response::Nothing),
            Ok(Step::Other(Command::End)) => return Ok(Response::End),
            Ok(Step::Other(_)) => {
                Ok(Reply::Unknown("this brain has only the protocol's basic commands".to_owned()))
            }
            Err(error) => Err(error),
        };
        let reply = reply.unwrap_or_else(|error| Reply::Error(error.to_string()));
        Ok(Response::Line(reply.to_string()))
    }
}
