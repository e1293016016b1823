//! The protocol's state machine: the board, the rule and the clock, and the commands that every brain has.

use anyhow::{Context, ensure};

use super::stones::Stones;
use super::time_control::TimeControl;
use crate::app::protocol::{Command, Info, Reply};
use crate::game::{Game, Point, Rule, Size};

/// The bit of a rule's code that means the continuous game, which the brain plays like any other.
const CONTINUOUS: u8 = 2;

/// What the manager has told a brain. `START` clears the stones and keeps the rest.
#[derive(Debug, Default)]
pub struct State {
    /// `None` before the first `START`.
    pub stones: Option<Stones>,
    pub time_control: TimeControl,
    pub dialect: Dialect,
    rule_code: u8,
}

/// Which kind of manager it is, as far as its commands have shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dialect {
    #[default]
    Gomocup,
    /// It has sent one of Yixin-Board's commands.
    Extended,
    /// It has sent `yxshowinfo`, as Yixin-Board does at launch.
    YixinBoard,
}

/// What the brain must still do to answer a command.
pub enum Step {
    Say(Reply),
    /// Forget the last game, and say `OK`.
    NewGame,
    /// Move in this position. It is stored only once the move is made, so a failure changes nothing.
    Move(Stones),
    /// Answer a command that not every brain has, or take note of an `INFO` key of its own.
    Other(Command),
}

impl State {
    /// Takes one command. If it fails, nothing has changed.
    pub fn step(&mut self, command: Command) -> anyhow::Result<Step> {
        Ok(match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.new_game(self.stones()?.size()),
            Command::Begin => {
                ensure!(self.stones()?.count() == 0, "BEGIN needs an empty board: send RESTART");
                Step::Move(self.stones()?.clone())
            }
            Command::Turn(point) => Step::Move(self.stones()?.after(&[point])?),
            Command::Board(board) => Step::Move(Stones::from_board(self.stones()?.size(), &board)?),
            Command::Takeback(point) => {
                self.stones = Some(self.stones()?.without(point)?);
                Step::Say(Reply::Ok)
            }
            Command::Play(point) => Step::Say(self.play(&self.stones()?.clone(), point)?),
            Command::Info(Info::Rule(code)) if rule_of(code).is_none() => {
                let cause =
                    format!("rule {code} is not supported: use 0, or a sum of 1, 2, 4 and 8");
                Step::Say(Reply::info_ignored(&cause))
            }
            Command::Info(info) => {
                match info {
                    Info::Rule(code) => self.rule_code = code,
                    _ => self.time_control.apply(&info),
                }
                Step::Other(Command::Info(info))
            }
            other => Step::Other(other),
        })
    }

    /// Makes `point` the brain's move in `stones`.
    pub fn play(&mut self, stones: &Stones, point: Point) -> anyhow::Result<Reply> {
        self.stones = Some(stones.after(&[point])?);
        Ok(Reply::Move(point))
    }

    pub fn stones(&self) -> anyhow::Result<&Stones> {
        self.stones.as_ref().context("there is no board yet: send START first")
    }

    pub fn rule(&self) -> Rule {
        if self.rule_code == 2 && self.dialect >= Dialect::Extended {
            return Rule::Renju;
        }
        rule_of(self.rule_code).unwrap_or_default()
    }

    /// The game in which a move is wanted.
    pub fn game_to_move_in(&self, stones: &Stones) -> anyhow::Result<Game> {
        let game = stones.game(self.rule())?;
        ensure!(game.outcome().is_none(), "the board is full");
        Ok(game)
    }

    fn start(&mut self, size: Size) -> Step {
        if self.dialect != Dialect::YixinBoard {
            return self.new_game(size);
        }
        // Yixin-Board gives the width first, but each point's row first.
        let size = Size::new(size.height(), size.width()).unwrap_or(size);
        if self.stones.as_ref().is_none_or(|stones| stones.size() != size) {
            return self.new_game(size);
        }
        // Yixin-Board sends `start` before nearly every position, so this is not a new game.
        self.stones = Some(Stones::new(size));
        Step::Say(Reply::Ok)
    }

    fn new_game(&mut self, size: Size) -> Step {
        self.stones = Some(Stones::new(size));
        self.time_control.reset_clock();
        Step::NewGame
    }
}

/// The rule for a sum of rule bits. Any sum with renju's bit is renju, since a foul then loses.
fn rule_of(code: u8) -> Option<Rule> {
    match code {
        0..16 if code & Rule::Renju.code() != 0 => Some(Rule::Renju),
        _ => Rule::from_code(code & !CONTINUOUS),
    }
}
