//! What a front end shows of a document, as seen from its cursor.

use std::collections::HashMap;

use super::edit::check_move;
use super::{Document, EditError};
use crate::game::{Point, Side};
use crate::opening::{Action, Opening, Role};
use crate::record::{Ending, NodeId};

/// A way to step from the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the root.
    Start,
    /// To the parent.
    Back,
    /// To the first child.
    Forward,
    /// To the end of the line.
    End,
    /// To the sibling before.
    PreviousVariation,
    /// To the sibling after.
    NextVariation,
}

/// Something that a player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedAction {
    /// Who did it. With no opening rule, the opener is black.
    pub role: Role,
    /// `None` for a pass.
    pub action: Option<Action>,
    /// Whether it is a step of the opening rule.
    pub is_opening: bool,
}

impl Document {
    /// The result at the cursor: what the board shows, or else what is recorded for a game that ends here.
    pub fn result(&self) -> Option<Ending> {
        self.tree.ending_at(self.node())
    }

    /// The player who must act.
    pub fn turn(&self) -> Role {
        self.opening().map_or(self.role_of(self.game.side_to_move()), Opening::turn)
    }

    /// The player who holds `side` at the cursor. With no opening rule, the opener is black.
    pub fn role_of(&self, side: Side) -> Role {
        if self.side_of(Role::Opener) == side { Role::Opener } else { Role::Responder }
    }

    /// The colour that `role` holds at the cursor.
    pub fn side_of(&self, role: Role) -> Side {
        let unswapped = if role == Role::Opener { Side::Black } else { Side::White };
        self.opening.as_ref().map_or(unswapped, |opening| opening.side_of(role))
    }

    /// All that the players did up to the cursor, oldest first.
    pub fn played(&self) -> Vec<PlayedAction> {
        let ruled = self.opening.iter().flat_map(Opening::history).map(|(before, action)| {
            PlayedAction { role: before.turn(), action: Some(action), is_opening: true }
        });
        let ruled_stones = self.opening.as_ref().map_or(0, |it| it.game().moves().len());
        let turns = self.tree.path(self.node()).into_iter().filter_map(|it| self.tree.turn(it));
        let free = turns.skip(ruled_stones).map(|turn| PlayedAction {
            role: self.role_of(turn.side),
            action: turn.point.map(Action::Place),
            is_opening: false,
        });
        ruled.chain(free).collect()
    }

    /// Whether [`Edit::Try`](super::Edit::Try) would take `point` as a new move, and if not, why.
    pub fn check_move(&self, point: Point) -> Result<(), EditError> {
        check_move(&self.game, point)
    }

    /// The number of the move that placed each stone. A stone that was set up has none.
    pub fn move_numbers(&self) -> HashMap<Point, usize> {
        let (mut numbers, mut number) = (HashMap::new(), 0);
        for node in self.tree.path(self.node()) {
            for (point, _) in self.tree.setup(node).map_or(&[][..], |setup| &setup.stones) {
                numbers.remove(point);
            }
            if let Some(turn) = self.tree.turn(node) {
                number += 1;
                numbers.extend(turn.point.map(|point| (point, number)));
            }
        }
        numbers
    }

    /// The node that a step in `direction` leads to, unless that is nowhere or the cursor's own.
    pub fn neighbour(&self, direction: Direction) -> Option<NodeId> {
        let (tree, node) = (self.tree(), self.node());
        let found = match direction {
            Direction::Start => NodeId::ROOT,
            Direction::Back => tree.parent(node)?,
            Direction::Forward => tree.first_child(node)?,
            Direction::End => tree.end_of(node),
            Direction::PreviousVariation => {
                tree.children(tree.parent(node)?).take_while(|&child| child != node).last()?
            }
            Direction::NextVariation => tree.next_sibling(node)?,
        };
        (found != node).then_some(found)
    }

    /// Which child leads to the cursor at each step from the root. Unlike a node's id, this stays
    /// valid when the tree is saved and read again.
    pub fn path(&self) -> Vec<usize> {
        let place = |pair: &[NodeId]| self.tree.children(pair[0]).position(|it| it == pair[1]);
        self.tree.path(self.node()).windows(2).filter_map(place).collect()
    }

    /// The node that a [`path`](Self::path) leads to.
    pub fn node_at_path(&self, path: &[usize]) -> Option<NodeId> {
        path.iter().try_fold(NodeId::ROOT, |node, &place| self.tree.children(node).nth(place))
    }
}
