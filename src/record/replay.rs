//! From a line of a tree to its position.

use super::error::{IllegalMove, Illegality};
use super::node::{NodeId, Setup, Turn};
use super::tree::GameTree;
use crate::game::{Board, Cell, Game, GameError, Outcome, Rule, Side};

impl GameTree {
    /// The position at the end of the main line.
    pub fn game(&self) -> Result<Game, IllegalMove> {
        self.game_at(self.end())
    }

    /// The position after `node`, unless its line breaks the rule.
    pub fn game_at(&self, node: NodeId) -> Result<Game, IllegalMove> {
        Ok(Replay::up_to(self, node)?.game)
    }

    /// Each node from the root to `node`, with the position after it.
    pub fn positions(&self, node: NodeId) -> Result<Vec<(NodeId, Game)>, IllegalMove> {
        let mut replay = Replay::new(self);
        let position = |node| replay.enter(node).map(|()| (node, replay.game.clone()));
        self.path(node).into_iter().map(position).collect()
    }

    /// The rule for a RenLib or C5 file, which names none. It is renju, unless the main line or
    /// more than one line in twenty goes on after a forbidden move.
    pub(super) fn presumed_rule(&self) -> Option<Rule> {
        #[derive(Clone, Copy, PartialEq)]
        enum Step {
            Played,
            Empty,
            AfterFoul,
            Illegal,
        }
        let mut game = Game::new(self.size, Rule::Renju);
        let mut path: Vec<(NodeId, Step)> = Vec::new();
        let (mut lines, mut against) = (0, 0);
        for node in self.descendants(NodeId::ROOT) {
            while let Some((_, step)) = path.pop_if(|(top, _)| Some(*top) != self.parent(node)) {
                if step == Step::Played {
                    game.take_back();
                }
            }
            game.ignore_draw();
            let step = match (path.last().map(|it| it.1), self.turn(node)) {
                (Some(step @ (Step::AfterFoul | Step::Illegal)), _) => step,
                (_, None) => Step::Empty,
                _ if matches!(game.outcome(), Some(Outcome::Foul(_))) => Step::AfterFoul,
                (_, Some(Turn { point: Some(point), .. })) if game.play(point).is_ok() => {
                    Step::Played
                }
                (_, Some(Turn { point: None, .. })) if game.pass().is_ok() => Step::Played,
                _ => Step::Illegal,
            };
            path.push((node, step));
            if self.first_child(node).is_none() {
                (lines, against) = (lines + 1, against + usize::from(step == Step::AfterFoul));
                if (lines, against) == (1, 1) {
                    return None;
                }
            }
        }
        (20 * against <= lines).then_some(Rule::Renju)
    }
}

/// A position that follows a line down the tree.
pub(super) struct Replay<'a> {
    tree: &'a GameTree,
    pub game: Game,
    moves: usize,
    /// Whether either side may move. That is allowed after a setup, since real files contradict
    /// their own `PL`.
    is_turn_open: bool,
}

impl<'a> Replay<'a> {
    pub fn new(tree: &'a GameTree) -> Self {
        let game = Game::new(tree.size, tree.rule.unwrap_or_default()).with_origin(tree.origin);
        Self { tree, game, moves: 0, is_turn_open: false }
    }

    pub fn up_to(tree: &'a GameTree, node: NodeId) -> Result<Self, IllegalMove> {
        let mut replay = Self::new(tree);
        tree.path(node).into_iter().try_for_each(|node| replay.enter(node))?;
        Ok(replay)
    }

    /// Goes on to `node`, a child of the last one entered.
    pub fn enter(&mut self, node: NodeId) -> Result<(), IllegalMove> {
        if let Some(setup) = self.tree.setup(node) {
            self.set_up(node, setup);
        }
        self.tree.turn(node).map_or(Ok(()), |turn| self.play(turn))
    }

    pub fn play(&mut self, Turn { side, point }: Turn) -> Result<(), IllegalMove> {
        self.moves += 1;
        self.game.ignore_draw();
        if std::mem::take(&mut self.is_turn_open) {
            self.game.set_side_to_move(side);
        }
        let cause = if let Some(outcome) = self.game.outcome() {
            Illegality::AfterTheEnd(self.game.rule(), outcome)
        } else if side != self.game.side_to_move() {
            Illegality::OutOfTurn(side)
        } else {
            let played = match point {
                Some(point) => self.game.play(point),
                None => self.game.pass(),
            };
            match played {
                Err(GameError::Occupied(point)) => Illegality::Occupied(point),
                Err(GameError::OffBoard(point)) => Illegality::OffBoard(point),
                _ => return Ok(()),
            }
        };
        Err(IllegalMove::new(self.moves, cause, self.tree.size).with_origin(self.tree.origin))
    }

    fn set_up(&mut self, node: NodeId, setup: &Setup) {
        self.is_turn_open = true;
        let stated = setup.side_to_move.or_else(|| self.next_mover(node));
        if setup.stones.is_empty() {
            return self.game.set_side_to_move(stated.unwrap_or(self.game.side_to_move()));
        }
        let mut is_changed = Board::new(self.tree.size);
        setup.stones.iter().for_each(|&(point, _)| is_changed.set(point, Cell::Wall));
        let kept = self.game.stones().filter(|&(point, _)| is_changed.at(point) == Cell::Empty);
        let added = setup.stones.iter().filter_map(|&(point, side)| Some((point, side?)));
        let stones = Vec::from_iter(kept.chain(added));
        let black = stones.iter().filter(|&&(_, side)| side == Side::Black).count();
        let side = stated.unwrap_or(match self.moves {
            0 if 2 * black > stones.len() => Side::White,
            0 => Side::Black,
            _ => self.game.side_to_move(),
        });
        self.game = Game::from_setup(self.tree.size, self.game.rule(), stones, side)
            .expect("a setup holds each point once, and only points of the board")
            .without_stone_limit()
            .with_origin(self.tree.origin);
    }

    /// Who makes the first move after the setup at `node`, unless another setup comes first.
    fn next_mover(&self, node: NodeId) -> Option<Side> {
        let following = self.tree.continuation(node).skip(1);
        let mut before_setup = following.take_while(|&next| self.tree.setup(next).is_none());
        before_setup.find_map(|next| Some(self.tree.turn(next)?.side))
    }
}
