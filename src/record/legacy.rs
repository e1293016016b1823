//! A game's main line as a list, for callers that do not take a [`GameTree`] yet.
#![allow(missing_docs)]

use std::time::Duration;

use super::{Ending, GameTree, NodeId, ReadError, ReadOptions, Turn, format_pos};
use crate::game::{Game, GameError, Point, Rule, Side, Size};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub size: Size,
    pub rule: Option<Rule>,
    pub moves: Vec<Move>,
    pub opening: usize,
    pub names: [String; 2],
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub point: Point,
    pub time: Option<Duration>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    pub size: Option<Size>,
    pub rule: Option<Rule>,
}

pub fn read(bytes: &[u8], Hints { size, rule }: Hints) -> Result<Vec<Record>, ReadError> {
    let trees = GameTree::read(bytes, ReadOptions { size, rule, ..ReadOptions::default() })?;
    Ok(trees.iter().map(Record::from).collect())
}

pub fn parse_size(text: &str) -> Result<Size, GameError> {
    text.parse()
}

impl Record {
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.moves.iter().map(|played| played.point)
    }

    pub fn game(&self) -> Result<Game, super::IllegalMove> {
        self.tree().game()
    }

    pub fn positions(&self) -> Result<Vec<Game>, super::IllegalMove> {
        let tree = self.tree();
        Ok(tree.positions(tree.end())?.into_iter().map(|(_, game)| game).collect())
    }

    pub fn to_pos(&self) -> String {
        format_pos(self.points())
    }

    pub fn to_psq(&self) -> String {
        self.tree().to_psq().unwrap_or_default()
    }

    pub fn to_sgf(&self) -> String {
        self.tree().to_sgf()
    }

    pub fn tree(&self) -> GameTree {
        let mut tree = GameTree::new(self.size, self.rule);
        let mut node = NodeId::ROOT;
        for (index, played) in self.moves.iter().enumerate() {
            node = tree.add(node, Turn::stone(Side::after(index), played.point));
            tree.notes_mut(node).time = played.time;
        }
        tree.set_opening(self.opening);
        (tree.names, tree.ending) = (self.names.clone(), self.ending.clone());
        tree
    }
}

impl From<&GameTree> for Record {
    fn from(tree: &GameTree) -> Self {
        let timed = |(node, turn): (NodeId, Turn)| {
            Some(Move { point: turn.point?, time: tree.notes(node).time })
        };
        Self {
            size: tree.size(),
            rule: tree.rule,
            moves: tree.moves().filter_map(timed).collect(),
            opening: tree.opening(),
            names: tree.names.clone(),
            ending: tree.ending.clone(),
        }
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        Self::from(&GameTree::from(game))
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self { point, time: None }
    }
}
