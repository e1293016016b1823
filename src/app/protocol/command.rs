//! What a manager says to a brain.

use std::fmt;

use derive_more::Display;

use super::{Coordinates, Database, Info};
use crate::game::{Point, Size};
use crate::opening::{Action, OpeningRule};

/// One command. As text it has no final line ending, and a list spans several lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// `START`, or `RECTSTART` for a board that is not square.
    Start(Size),
    Restart,
    Begin,
    Turn(Point),
    Board(Vec<Stone>),
    Takeback(Point),
    Play(Point),
    /// The opening so far, black first.
    Swap2Board(Vec<Point>),
    /// wuzi's own: the actions so far under any opening rule.
    Opening(OpeningRule, Vec<Action>),
    Info(Info),
    About,
    /// `YXSTOP` or `STOP`: move now.
    Stop,
    End,
    Yixin(Yixin),
}

/// The commands that Yixin-Board adds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Yixin {
    /// Sets the position without asking for a move.
    Board(Vec<Stone>),
    ShowInfo,
    ShowForbid,
    NBest(usize),
    /// Ranks every move.
    SearchDefend,
    /// Asks for one move, or one for each side, that brings the score nearest to a target.
    Balance {
        is_pair: bool,
        target: i32,
    },
    Block(Vec<Point>),
    BlockUndo(Vec<Point>),
    BlockReset,
    HashClear,
    Swap2(Swap2Step),
    /// A step, with the stones so far and then any offers.
    Soosorv(SoosorvStep, Vec<Point>),
    /// With the moves of the position that it is about.
    Database(Database, Vec<Point>),
    /// Any other, by its name in capitals.
    Other(String),
}

/// The three decisions of Swap2, made with 0, 3 and 5 stones on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap2Step {
    Propose = 1,
    Respond = 2,
    Choose = 3,
}

/// The six decisions of Soosyrv-8. The `u8` is the number of fifth moves to be offered.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[display("YXSOOSORVSTEP{_variant}")]
pub enum SoosorvStep {
    #[display("1")]
    Propose,
    #[display("2")]
    FirstSwap,
    #[display("3")]
    FourthMove,
    #[display("4 {_0}")]
    SecondSwap(u8),
    #[display("5 {_0}")]
    Offer(u8),
    #[display("6")]
    Keep,
}

/// One line of a `BOARD`.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[display("{},{}", Coordinates(*point), *owner as u8)]
pub struct Stone {
    pub point: Point,
    pub owner: Owner,
}

/// Whose stone it is, seen from the brain that is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Own = 1,
    Opponent = 2,
    /// Part of a finished row in the continuous game.
    Dead = 3,
}

impl Command {
    /// The `BOARD` for the side to move after `moves`.
    pub fn board(moves: &[Point]) -> Self {
        let stone = |(index, &point): (usize, &Point)| {
            let owner = if index % 2 == moves.len() % 2 { Owner::Own } else { Owner::Opponent };
            Stone { point, owner }
        };
        Self::Board(moves.iter().enumerate().map(stone).collect())
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(size) if size.width() == size.height() => {
                write!(f, "START {}", size.width())
            }
            Self::Start(size) => write!(f, "RECTSTART {},{}", size.width(), size.height()),
            Self::Restart => f.write_str("RESTART"),
            Self::Begin => f.write_str("BEGIN"),
            Self::Turn(point) => write!(f, "TURN {}", Coordinates(*point)),
            Self::Board(stones) => write_list(f, "BOARD", stones),
            Self::Takeback(point) => write!(f, "TAKEBACK {}", Coordinates(*point)),
            Self::Play(point) => write!(f, "PLAY {}", Coordinates(*point)),
            Self::Swap2Board(points) => write_points(f, "SWAP2BOARD", points),
            Self::Opening(rule, actions) => {
                write!(f, "OPENING {rule}")?;
                actions.iter().try_for_each(|action| write!(f, " {action}"))
            }
            Self::Info(info) => write!(f, "INFO {info}"),
            Self::About => f.write_str("ABOUT"),
            Self::Stop => f.write_str("YXSTOP"),
            Self::End => f.write_str("END"),
            Self::Yixin(command) => command.fmt(f),
        }
    }
}

impl fmt::Display for Yixin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(stones) => write_list(f, "YXBOARD", stones),
            Self::ShowInfo => f.write_str("YXSHOWINFO"),
            Self::ShowForbid => f.write_str("YXSHOWFORBID"),
            Self::NBest(count) => write!(f, "YXNBEST {count}"),
            Self::SearchDefend => f.write_str("YXSEARCHDEFEND"),
            Self::Balance { is_pair: false, target } => write!(f, "YXBALANCEONE {target}"),
            Self::Balance { is_pair: true, target } => write!(f, "YXBALANCETWO {target}"),
            Self::Block(points) => write_points(f, "YXBLOCK", points),
            Self::BlockUndo(points) => write_points(f, "YXBLOCKUNDO", points),
            Self::BlockReset => f.write_str("YXBLOCKRESET"),
            Self::HashClear => f.write_str("YXHASHCLEAR"),
            Self::Swap2(step) => write!(f, "YXSWAP2STEP{}", *step as u8),
            Self::Soosorv(step @ SoosorvStep::Propose, _) => step.fmt(f),
            Self::Soosorv(step, points) => write_points(f, &step.to_string(), points),
            Self::Database(command, _) if !command.has_moves() => command.fmt(f),
            Self::Database(command, moves) => write_points(f, &command.to_string(), moves),
            Self::Other(name) => f.write_str(name),
        }
    }
}

fn write_points(f: &mut fmt::Formatter<'_>, name: &str, points: &[Point]) -> fmt::Result {
    write_list(f, name, points.iter().copied().map(Coordinates))
}

fn write_list(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    items: impl IntoIterator<Item: fmt::Display>,
) -> fmt::Result {
    writeln!(f, "{name}")?;
    items.into_iter().try_for_each(|item| writeln!(f, "{item}"))?;
    f.write_str("DONE")
}
