//! The position as a manager describes it: only the stones, without colours or a result.

use anyhow::ensure;

use crate::app::protocol::{Coordinates, Owner, Stone};
use crate::game::{Cell, Game, Point, Rule, Side, Size};

/// Black is to move when the number of stones, dead ones included, is even.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stones {
    size: Size,
    placed: Vec<(Point, Cell)>,
}

impl Stones {
    pub fn new(size: Size) -> Self {
        Self { size, placed: Vec::new() }
    }

    /// The position of a `BOARD`, in which the owner of the `Own` stones is to move.
    pub fn from_board(size: Size, board: &[Stone]) -> anyhow::Result<Self> {
        let own = Side::after(board.len());
        let mut stones = Self::new(size);
        for stone in board {
            let cell = match stone.owner {
                Owner::Own => Cell::Stone(own),
                Owner::Opponent => Cell::Stone(!own),
                Owner::Dead => Cell::Wall,
            };
            stones.put(stone.point, cell)?;
        }
        Ok(stones)
    }

    /// This position after `moves`, the side to move first.
    pub fn after(&self, moves: &[Point]) -> anyhow::Result<Self> {
        let mut stones = self.clone();
        for &point in moves {
            stones.put(point, Cell::Stone(Side::after(stones.count())))?;
        }
        Ok(stones)
    }

    pub fn cleared(&self) -> Self {
        Self::new(self.size)
    }

    pub fn without(&self, point: Point) -> anyhow::Result<Self> {
        self.check_on_board(point)?;
        ensure!(self.holds(point), "{} holds no stone", Coordinates(point));
        let placed = self.placed.iter().copied().filter(|&(placed, _)| placed != point).collect();
        Ok(Self { placed, ..*self })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn count(&self) -> usize {
        self.placed.len()
    }

    /// The game that goes on from here, even past a five.
    pub fn game(&self, rule: Rule) -> anyhow::Result<Game> {
        let stones = self.placed.iter().copied();
        Ok(Game::unjudged(self.size, rule, stones, Side::after(self.count()))?)
    }

    pub fn check_on_board(&self, point: Point) -> anyhow::Result<()> {
        ensure!(self.size.contains(point), "{} is off the {} board", Coordinates(point), self.size);
        Ok(())
    }

    fn put(&mut self, point: Point, cell: Cell) -> anyhow::Result<()> {
        self.check_on_board(point)?;
        ensure!(!self.holds(point), "{} is occupied", Coordinates(point));
        self.placed.push((point, cell));
        Ok(())
    }

    fn holds(&self, point: Point) -> bool {
        self.placed.iter().any(|&(placed, _)| placed == point)
    }
}
