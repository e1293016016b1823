//! Turns setups into moves and passes, for the formats that hold only moves.

use super::error::WriteError;
use super::node::{NodeId, Setup, Turn};
use super::replay::Replay;
use super::tree::GameTree;
use crate::game::{Point, Side};

/// The stones as moves from `to_move`'s turn, with a pass wherever colours do not alternate, and
/// one at the end if that is needed to make it `next`'s turn.
fn with_passes(mut to_move: Side, stones: &[(Point, Side)], next: Option<Side>) -> Vec<Turn> {
    let mut turns = Vec::new();
    for &(point, side) in stones {
        turns.extend((side != to_move).then_some(Turn::pass(to_move)));
        turns.push(Turn::stone(side, point));
        to_move = !side;
    }
    turns.extend((next == Some(!to_move)).then_some(Turn::pass(to_move)));
    turns
}

/// The setup's stones in the order that needs the fewest passes.
fn alternating(setup: &Setup, first: Side) -> Result<Vec<(Point, Side)>, WriteError> {
    let mut counts = [0; 2];
    let mut ranked = Vec::new();
    for &(point, stone) in &setup.stones {
        let side = stone.ok_or(WriteError::Setup)?;
        counts[side as usize] += 1;
        ranked.push(((counts[side as usize], side != first), (point, side)));
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    Ok(ranked.into_iter().map(|(_, stone)| stone).collect())
}

impl GameTree {
    /// The moves that stand for `node` when it is `to_move`'s turn, and `next`'s after it.
    pub(super) fn node_as_turns(
        &self,
        node: NodeId,
        to_move: Side,
        next: Option<Side>,
    ) -> Result<Vec<Turn>, WriteError> {
        Ok(match (self.turn(node), self.setup(node)) {
            (Some(turn), _) if turn.side == to_move => vec![turn],
            (Some(turn), _) => vec![Turn::pass(to_move), turn],
            (_, Some(setup)) => with_passes(to_move, &alternating(setup, to_move)?, next),
            _ => Vec::new(),
        })
    }

    /// The line to `end` as alternating moves from the empty board, each with the node that gave it.
    pub(crate) fn line_as_turns(&self, end: NodeId) -> Result<Vec<(NodeId, Turn)>, WriteError> {
        let path = self.path(end);
        let has_setup = path.iter().any(|&node| self.setup(node).is_some());
        let goal = has_setup.then(|| self.game_at(end)).transpose()?;
        let mut line = Vec::new();
        for node in path {
            let turns = self.node_as_turns(node, Side::after(line.len()), None)?;
            line.extend(turns.into_iter().map(|turn| (node, turn)));
        }
        let Some(goal) = goal else { return Ok(line) };
        if goal.outcome().is_none() && goal.side_to_move() != Side::after(line.len()) {
            line.push((end, Turn::pass(!goal.side_to_move())));
        }
        // In this order the stones may make a foul or a five that the position does not have.
        let mut replay = Replay::new(self);
        let is_playable = line.iter().all(|&(_, turn)| replay.play(turn).is_ok());
        let is_same = is_playable && replay.game.outcome() == goal.outcome();
        if is_same { Ok(line) } else { Err(WriteError::Setup) }
    }
}
