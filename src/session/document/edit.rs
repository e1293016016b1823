//! The changes that can be made to a document.

use super::Cursor;
use crate::game::{Foul, Game, GameError, Origin, Point, Rule, Side, Size};
use crate::opening::{Action, OpeningError, Refusal};
use crate::record::{Ending, GameTree, IllegalMove, NodeId, Turn};
use crate::solver::a_foul;

/// The [reason](Ending::reason) of a game that was resigned.
pub const RESIGNATION: &str = "resignation";

/// A change at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Plays on in the game: its line becomes the main line, and what followed stays as a
    /// variation. Under an opening rule, placing a point offers or keeps it when that is due.
    Act(Action),
    /// Tries a move, or with `None` a pass. It ignores any opening rule, and changes no other line.
    Try(Option<Point>),
    /// Ends the game with the resignation of this side.
    Resign(Side),
    /// Sets up a stone, or with `None` clears the point. The turn stays where it is.
    SetStone(Point, Option<Side>),
    /// Gives the turn to this side.
    SetSideToMove(Side),
    /// Replaces the node's comment.
    Comment(String),
    /// Makes the cursor's line the main line.
    Promote,
    /// Removes the node and all that follows it.
    Remove,
    /// Makes the cursor the end of an unfinished game: removes what follows, and any resignation.
    Truncate,
    /// Changes the rule, unless the main line would break it.
    SetRule(Rule),
    /// Names the players.
    SetPlayers {
        /// Black's, then white's.
        names: [String; 2],
        /// Whether each is a person.
        humans: [bool; 2],
    },
}

/// Why an edit was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
// From the top, a point's name does not depend on the size.
#[error("{}", self.describe(Origin::Top, Size::default()))]
#[non_exhaustive]
pub enum EditError {
    /// The move is a foul. It is allowed only when nothing else is left to play.
    Forbidden(Point, Foul),
    /// The point is taken or off the board, or the game is over.
    Game(#[from] GameError),
    /// The opening rule does not allow the action.
    Refused(#[from] Refusal),
    /// The record's opening rule is damaged.
    Opening(#[from] OpeningError),
    /// The line would break the rule.
    Illegal(#[from] IllegalMove),
}

impl EditError {
    /// The message, with its points named from `origin` on a board of `size`.
    pub fn describe(&self, origin: Origin, size: Size) -> String {
        match self {
            Self::Forbidden(point, foul) => {
                let name = origin.name(*point, size);
                format!("{name} is forbidden to black: it is {}", a_foul(*foul))
            }
            Self::Game(error) => origin.explain(error, size),
            Self::Refused(Refusal::Over) => {
                "that belongs to an opening rule, and play is free".into()
            }
            Self::Refused(refusal) => refusal.describe(|point| origin.name(point, size)),
            Self::Opening(error) => error.to_string(),
            Self::Illegal(illegal) => illegal.with_origin(origin).to_string(),
        }
    }
}

impl Edit {
    /// If the edit would add nothing to the tree at `node`, the node to move the cursor to.
    pub(super) fn existing_result(
        &self,
        tree: &GameTree,
        node: NodeId,
        game: &Game,
    ) -> Option<NodeId> {
        match *self {
            Self::Try(point) => {
                let turn = Turn { side: game.side_to_move(), point };
                tree.children(node).find(|&child| tree.turn(child) == Some(turn))
            }
            Self::SetSideToMove(side) => (side == game.side_to_move()).then_some(node),
            Self::SetRule(rule) => (tree.rule == Some(rule)).then_some(node),
            Self::SetPlayers { ref names, humans } => {
                (*names == tree.names && humans == tree.humans).then_some(node)
            }
            _ => None,
        }
    }

    /// Changes `tree` at `cursor` and returns the next cursor, or fails and changes nothing.
    pub(super) fn apply(&self, tree: &mut GameTree, cursor: Cursor) -> Result<Cursor, EditError> {
        let node = cursor.node;
        let game = tree.game_at(node)?;
        Ok(match *self {
            Self::Act(action) => act(tree, cursor, &game, action)?,
            Self::Try(Some(point)) => {
                check_move(&game, point)?;
                tree.play(node, point)?.into()
            }
            Self::Try(None) => tree.pass(node)?.into(),
            Self::Resign(_) if game.outcome().is_some() => return Err(GameError::Over.into()),
            Self::Resign(side) => {
                let ending = Ending { winner: Some(!side), reason: RESIGNATION.into() };
                Cursor { node: tree.end_with(node, ending), ..cursor }
            }
            Self::SetStone(point, stone) => {
                let node = tree.set_stone(node, point, stone)?;
                tree.set_side_to_move(node, game.side_to_move()).into()
            }
            Self::SetSideToMove(side) => tree.set_side_to_move(node, side).into(),
            Self::Comment(ref text) => {
                tree.notes_mut(node).comment.clone_from(text);
                cursor
            }
            Self::Promote => {
                tree.game_at(tree.end_of(node))?;
                tree.promote(node);
                cursor
            }
            Self::Remove => {
                let parent = tree.parent(node).unwrap_or(node);
                tree.remove(node);
                // An SGF whose main line breaks the rule could not be read again.
                promote_first_legal_line(tree);
                parent.into()
            }
            Self::Truncate => {
                if let Some(opening) = tree.opening_at(node, cursor.actions)? {
                    tree.set_course(&opening);
                }
                tree.end_at(node);
                tree.ending = board_result(tree);
                tree.end().into()
            }
            Self::SetRule(rule) => {
                tree.set_rule(rule)?;
                cursor
            }
            Self::SetPlayers { ref names, humans } => {
                (tree.names, tree.humans) = (names.clone(), humans);
                cursor
            }
        })
    }
}

fn act(
    tree: &mut GameTree,
    cursor: Cursor,
    game: &Game,
    action: Action,
) -> Result<Cursor, EditError> {
    let opening = tree.opening_at(cursor.node, cursor.actions)?;
    match (opening.filter(|opening| opening.step().is_some()), action) {
        (Some(opening), _) => {
            let action =
                if let Action::Place(it) = action { opening.action_at(it) } else { action };
            let actions = opening.actions().len() + 1;
            Ok(Cursor { node: tree.act_at(cursor.node, opening, action)?, actions })
        }
        (None, Action::Place(point)) => {
            check_move(game, point)?;
            let node = tree.play(cursor.node, point)?;
            // What the record has after this move may break the rule, and the main line must not.
            let node =
                if tree.game_at(tree.end_of(node)).is_ok() { node } else { tree.add_empty(node) };
            tree.promote(node);
            Ok(node.into())
        }
        (None, _) => Err(Refusal::Over.into()),
    }
}

/// Refuses what the rule does not allow, and a foul too, unless nothing else is left to play.
pub(super) fn check_move(game: &Game, point: Point) -> Result<(), EditError> {
    match game.foul(point).filter(|_| !game.legal_moves().is_empty()) {
        Some(foul) => Err(EditError::Forbidden(point, foul)),
        None => Ok(game.clone().play(point)?),
    }
}

pub(super) fn promote_first_legal_line(tree: &mut GameTree) {
    let legal = tree.leaves().find(|&leaf| tree.game_at(leaf).is_ok());
    legal.into_iter().for_each(|leaf| tree.promote(leaf));
}

/// The result that the board shows at the end of the main line.
fn board_result(tree: &GameTree) -> Option<Ending> {
    Ending::shown_by(&tree.game().ok()?)
}
