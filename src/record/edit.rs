//! Changes to a tree that are checked against the rule.

use super::error::IllegalMove;
use super::node::{Ending, NodeId, Setup, Turn};
use super::replay::Replay;
use super::tree::GameTree;
use crate::game::{Game, GameError, Point, Side};

impl GameTree {
    /// The child of `node` in which the side to move plays `point`, added unless it is there.
    /// A renju foul is accepted, and ends the line. After a recorded result, such as a
    /// resignation, the move starts a variation.
    pub fn play(&mut self, node: NodeId, point: Point) -> Result<NodeId, IllegalMove> {
        self.play_line(node, [point])
    }

    /// Plays the points in turn from `node`, and returns the last node. An error adds nothing.
    pub fn play_line(
        &mut self,
        node: NodeId,
        points: impl IntoIterator<Item = Point>,
    ) -> Result<NodeId, IllegalMove> {
        self.take_turns(node, points.into_iter().map(Some))
    }

    /// The child of `node` in which the side to move passes, added unless it is there.
    pub fn pass(&mut self, node: NodeId) -> Result<NodeId, IllegalMove> {
        self.take_turns(node, [None])
    }

    fn take_turns(
        &mut self,
        node: NodeId,
        points: impl IntoIterator<Item = Option<Point>>,
    ) -> Result<NodeId, IllegalMove> {
        let mut replay = Replay::up_to(self, node)?;
        let checked = |point| {
            let turn = Turn { side: replay.game.side_to_move(), point };
            replay.play(turn).map(|()| turn)
        };
        let turns: Vec<Turn> = points.into_iter().map(checked).collect::<Result<_, _>>()?;
        let add = |tree: &mut Self, parent, turn| {
            let known = tree.children(parent).find(|&child| tree.turn(child) == Some(turn));
            known.unwrap_or_else(|| {
                tree.keep_result_at(parent);
                tree.add(parent, turn)
            })
        };
        Ok(self.keeping_results(|tree| {
            // Keep only a recorded result, since one that the board shows is outdated by a new
            // move.
            tree.ending = tree.recorded_result();
            turns.into_iter().fold(node, |parent, turn| add(tree, parent, turn))
        }))
    }

    /// Puts a stone on `point` in the position at `node`, or with `None` clears the point.
    ///
    /// Returns the node that holds the setup: `node` itself if it has neither a move nor children,
    /// and else a new child, so that no line already there changes.
    ///
    /// ```
    /// use wuzi::Side;
    /// use wuzi::record::{GameTree, NodeId};
    ///
    /// let mut puzzle = GameTree::default();
    /// let node = puzzle.set_stone(NodeId::ROOT, "h8".parse()?, Some(Side::Black))?;
    /// let node = puzzle.set_side_to_move(node, Side::Black);
    /// assert!(puzzle.to_sgf().contains("AB[hh]PL[B]"));
    /// assert_eq!(puzzle.game_at(node)?.side_to_move(), Side::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_stone(
        &mut self,
        node: NodeId,
        point: Point,
        stone: Option<Side>,
    ) -> Result<NodeId, GameError> {
        if !self.size.contains(point) {
            return Err(GameError::OffBoard(point));
        }
        Ok(self.change_setup(node, |setup, is_root| {
            setup.stones.retain(|&(other, _)| other != point);
            if stone.is_some() || !is_root {
                setup.stones.push((point, stone));
            }
        }))
    }

    /// Gives the turn to `side` in the position at `node`. Returns the node that says so, as
    /// [`set_stone`](Self::set_stone) does.
    pub fn set_side_to_move(&mut self, node: NodeId, side: Side) -> NodeId {
        self.change_setup(node, |setup, _| setup.side_to_move = Some(side))
    }

    fn change_setup(&mut self, node: NodeId, change: impl FnOnce(&mut Setup, bool)) -> NodeId {
        self.keeping_results(|tree| {
            tree.keep_result_at(node);
            let is_open = tree.turn(node).is_none() && tree.first_child(node).is_none();
            let node = if is_open { node } else { tree.add_empty(node) };
            change(tree.setup_mut(node), node == NodeId::ROOT);
            node
        })
    }

    /// Marks the main line's first `count` moves as prescribed, and the rest as chosen.
    pub fn set_opening(&mut self, count: usize) {
        for (index, (node, _)) in Vec::from_iter(self.moves()).into_iter().enumerate() {
            if self.notes(node).is_opening != (index < count) {
                self.notes_mut(node).is_opening = index < count;
            }
        }
    }

    /// Makes `node` the end of the main line, and removes all below it. Unless a line ended
    /// there already, the result becomes what the board shows.
    pub fn end_at(&mut self, node: NodeId) {
        if node == self.end() {
            return;
        }
        let game = self.game_at(node).ok();
        self.promote(node);
        self.remove_children(node);
        // After a setup, the side to move may have been known only from the moves that were
        // removed.
        if let Some(side) = game.map(|game| game.side_to_move())
            && self.game_at(node).is_ok_and(|game| game.side_to_move() != side)
        {
            self.set_side_to_move(node, side);
        }
    }

    /// A copy that holds only the line from the root to `node`.
    pub fn line_to(&self, node: NodeId) -> Self {
        let mut copy = self.clone();
        copy.end_at(node);
        for node in Vec::from_iter(copy.main_line()) {
            let main = copy.first_child(node);
            copy.retain_children(node, |child| Some(child) == main);
        }
        copy
    }

    /// A tree that starts from `setup`, goes on by `turns`, and ends with `game`'s side to move.
    fn from_turns(game: &Game, setup: impl Iterator<Item = (Point, Side)>, turns: &[Turn]) -> Self {
        let mut tree = Self::new(game.size(), Some(game.rule()));
        tree.origin = game.origin();
        let stones = Vec::from_iter(setup.map(|(point, side)| (point, Some(side))));
        let (mut node, mut to_move) = (NodeId::ROOT, stones.is_empty().then_some(Side::Black));
        tree.setup_mut(node).stones = stones;
        for turn in turns.iter().map(Some).chain([None]) {
            let side = turn.map_or(game.side_to_move(), |turn| turn.side);
            if to_move != Some(side) {
                node = tree.set_side_to_move(node, side);
            }
            (node, to_move) = (turn.map_or(node, |&turn| tree.add(node, turn)), Some(!side));
        }
        tree.ending = Ending::shown_by(game);
        tree
    }
}

/// The game's setup and moves. Stones whose order would break the rule become a setup, and the
/// dead stones of a continuous game are left out.
impl From<&Game> for GameTree {
    fn from(game: &Game) -> Self {
        let tree = Self::from_turns(game, game.setup(), game.turns());
        match tree.game() {
            Ok(copy) if copy.outcome() == game.outcome() => tree,
            _ => Self::from_turns(game, game.stones(), &[]),
        }
    }
}
