//! The line of play from a puzzle's position: a [`Position`] that can pass, and go to any depth.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Deref;

use crate::game::{Cell, Game};
use crate::position::{Class, MAX_PLY, Position, Square, Threat};

pub struct Path {
    root: Game,
    /// `None` is a pass.
    moves: Vec<Option<Square>>,
    position: Box<Position>,
    /// A `Position` holds at most `MAX_PLY` moves, so a longer line continues in a new one. These
    /// are the full ones, oldest first.
    earlier: Vec<Box<Position>>,
    spare: Option<Box<Position>>,
    /// The last ply from the root on which a five counts.
    pub horizon: usize,
    /// The stones placed so far.
    pub nodes: u64,
}

impl Path {
    pub fn new(game: &Game) -> Self {
        Self {
            root: game.clone(),
            moves: Vec::new(),
            position: Box::new(Position::new(game)),
            earlier: Vec::new(),
            spare: None,
            horizon: game.moves_until_draw(),
            nodes: 0,
        }
    }

    /// The plies within which the side to move has to make its five.
    pub fn plies_left(&self) -> usize {
        self.horizon.saturating_sub(self.moves.len())
    }

    /// Plays `square`, or passes.
    pub fn push(&mut self, square: impl Into<Option<Square>>) {
        if self.position.ply() + 1 == MAX_PLY {
            self.start_new_position();
        }
        let square = square.into();
        match square {
            Some(square) => self.position.play(square),
            None => self.position.pass(),
        }
        self.nodes += u64::from(square.is_some());
        self.moves.push(square);
    }

    /// Takes back the last [`push`](Self::push).
    pub fn pop(&mut self) {
        if self.position.ply() == 0
            && let Some(earlier) = self.earlier.pop()
        {
            self.spare = Some(std::mem::replace(&mut self.position, earlier));
        }
        match self.moves.pop().expect("a move was pushed") {
            Some(_) => self.position.undo(),
            None => self.position.undo_pass(),
        }
    }

    #[cold]
    fn start_new_position(&mut self) {
        let game = self.game();
        let mut next = self.spare.take().unwrap_or_else(|| Box::new(Position::new(&game)));
        next.load(&game);
        self.earlier.push(std::mem::replace(&mut self.position, next));
    }

    /// The present position, for the referee.
    pub fn game(&self) -> Game {
        self.game_after(self.moves.len())
    }

    /// The current [`Position`] as it was before any move was played on it.
    pub fn base(&self) -> Position {
        Position::new(&self.game_after(self.moves.len() - self.position.ply()))
    }

    fn game_after(&self, plies: usize) -> Game {
        let root = &self.root;
        let sides = [root.side_to_move(), !root.side_to_move()];
        let added = self.moves[..plies].iter().zip(sides.into_iter().cycle());
        let added = added.filter_map(|(&square, side)| Some((square?.point(), Cell::Stone(side))));
        let stones = root.size().points().map(|point| (point, root.at(point)));
        let stones = stones.filter(|&(_, cell)| cell != Cell::Empty).chain(added);
        Game::unjudged(root.size(), root.rule(), stones, sides[plies % 2])
            .expect("only free points were played")
    }

    /// Whether the side to move may play `square`.
    pub fn is_legal(&self, square: Square) -> bool {
        self.free().contains(square) && !self.is_foul(square, self.side())
    }

    /// Whether the side to move makes a four, or more, on `square`.
    pub fn is_four(&self, square: Square) -> bool {
        self.makes_at_least(square, self.side(), Threat::Four)
    }

    /// Whether a five is threatened after `square`: by a new four, or by one that already stood.
    pub fn threatens_five_after(&mut self, square: Square) -> bool {
        if self.five().is_none() {
            return self.is_four(square);
        }
        self.push(square);
        let is_threat = self.faces_five();
        self.pop();
        is_threat
    }

    /// A point on which the side to move makes five.
    pub fn five(&self) -> Option<Square> {
        let has_five = self.threats(self.side()).has(Threat::Five);
        has_five.then(|| self.points_making(self.side(), Threat::Five).iter().next())?
    }

    /// The legal moves that stop the opponent's five.
    pub fn legal_blocks(&self) -> impl Iterator<Item = Square> + use<> {
        let blocks = self.five_blocks().map(|block| block.filter(|&block| self.is_legal(block)));
        blocks.into_iter().flatten()
    }

    /// In how many directions a stone of the side to move on `square` makes a class that passes
    /// `test`.
    pub fn count_lines(&self, square: Square, test: fn(Class) -> bool) -> usize {
        (0..4).filter(|&direction| test(self.class(square, self.side(), direction))).count()
    }
}

impl Deref for Path {
    type Target = Position;

    fn deref(&self) -> &Position {
        &self.position
    }
}

/// A table whose keys are positions' hashes.
pub type ByHash<T> = HashMap<u64, T, BuildHasherDefault<Unhashed>>;

/// The identity hasher, since a position's hash is already random.
#[derive(Default)]
pub struct Unhashed(u64);

impl Hasher for Unhashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("the keys are u64");
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}
