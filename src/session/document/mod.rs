//! An open record: a tree with a cursor, and the edits made to it.
//!
//! ```
//! use wuzi::opening::Action;
//! use wuzi::session::Document;
//!
//! let mut document = Document::new("(;B[hh];W[ii]C[a book move])".parse()?);
//! document.take_back();
//! document.act(Action::Place("h9".parse()?))?;
//! assert!(document.tree().to_sgf().contains("(;W[hi])\n(;W[ii]C[a book move])"));
//! document.undo();
//! assert_eq!(document.tree().leaves().count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod edit;
mod outline;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

pub use self::edit::{Edit, EditError, RESIGNATION};
pub use self::outline::{Outline, OutlineMove, OutlineRow};
pub use self::view::{Direction, PlayedAction};
use crate::game::{Game, Origin, Rule, Size};
use crate::opening::{Action, Opening, OpeningError, OpeningRule};
use crate::record::{GameTree, IllegalMove, NodeId};

/// A game tree with a cursor, which can be edited with undo and redo.
///
/// The cursor is always at a legal position, and a refused edit changes nothing. Undoing replays
/// the remaining edits on the tree as it was loaded, so it cannot delete anything that was loaded.
#[derive(Clone, Debug)]
pub struct Document {
    /// Shared with `tree` until the first edit.
    loaded: Arc<GameTree>,
    tree: Arc<GameTree>,
    cursor: Cursor,
    /// The position and the opening rule's state at the cursor.
    game: Game,
    opening: Option<Opening>,
    undo_stack: Vec<Change>,
    redo_stack: Vec<Change>,
    revision: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cursor {
    node: NodeId,
    /// How many of the opening rule's actions lead to the cursor, or `usize::MAX` for all. The node
    /// alone cannot tell, since a swap or an offer has no node.
    actions: usize,
}

impl From<NodeId> for Cursor {
    fn from(node: NodeId) -> Self {
        Self { node, actions: usize::MAX }
    }
}

#[derive(Clone, Debug)]
struct Change {
    from: Cursor,
    /// `None` for a loaded move that was taken back, which only moves the cursor.
    edit: Option<Edit>,
    to: Cursor,
}

impl Document {
    /// Opens `tree` at the end of its main line. If that line breaks the rule, as one of a library
    /// may, the first legal line takes its place; with none, the cursor stops before the fault.
    pub fn new(mut tree: GameTree) -> Self {
        edit::promote_first_legal_line(&mut tree);
        let tree = Arc::new(tree);
        let mut document = Self {
            loaded: Arc::clone(&tree),
            cursor: NodeId::ROOT.into(),
            game: Game::new(tree.size(), Rule::default()),
            tree,
            opening: None,
            undo_stack: Vec::new(),
            redo_stack: Vec::new(),
            revision: 0,
        };
        document.settle(document.tree.end().into());
        document
    }

    /// An empty board. Fails if the opening rule does not fit its size.
    pub fn new_game(
        size: Size,
        rule: Rule,
        opening_rule: Option<OpeningRule>,
    ) -> Result<Self, OpeningError> {
        Ok(Self::new(match opening_rule {
            Some(opening_rule) => GameTree::from(&Opening::new(opening_rule, size, rule)?),
            None => GameTree::new(size, Some(rule)),
        }))
    }

    /// The whole record, to be saved.
    pub fn tree(&self) -> &GameTree {
        &self.tree
    }

    /// The node at the cursor.
    pub fn node(&self) -> NodeId {
        self.cursor.node
    }

    /// The position at the cursor.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The opening rule's state at the cursor, until play is free.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref().filter(|opening| opening.step().is_some())
    }

    /// A number that grows whenever the tree changes. Moving the cursor leaves it as it is.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Names the points from `origin`. No stone moves, so this is no edit and is never undone.
    pub fn set_origin(&mut self, origin: Origin) {
        if origin != self.tree.origin {
            Arc::make_mut(&mut self.loaded).origin = origin;
            Arc::make_mut(&mut self.tree).origin = origin;
            self.settle(self.cursor);
        }
    }

    /// Moves the cursor to `node`, unless its line breaks the rule.
    pub fn go_to(&mut self, node: NodeId) -> Result<(), IllegalMove> {
        self.tree.game_at(node)?;
        self.settle(node.into());
        Ok(())
    }

    /// Does `action` for the player whose turn it is: see [`Edit::Act`].
    pub fn act(&mut self, action: Action) -> Result<(), EditError> {
        self.edit(Edit::Act(action))
    }

    /// Makes `edit` at the cursor, and moves the cursor to its result.
    pub fn edit(&mut self, edit: Edit) -> Result<(), EditError> {
        if let Some(node) = edit.existing_result(&self.tree, self.cursor.node, &self.game) {
            return Ok(self.go_to(node)?);
        }
        let from = self.cursor;
        let to = edit.apply(Arc::make_mut(&mut self.tree), from)?;
        // Typing a comment is one edit, however many keys it takes.
        let is_comment = |edit: Option<&Edit>| matches!(edit, Some(Edit::Comment(_)));
        self.undo_stack.pop_if(|last| {
            last.from == from && is_comment(last.edit.as_ref()) && is_comment(Some(&edit))
        });
        self.undo_stack.push(Change { from, edit: Some(edit), to });
        self.redo_stack.clear();
        self.revision += 1;
        self.settle(to);
        Ok(())
    }

    /// The edit that [`undo`](Self::undo) would revert.
    pub fn last_edit(&self) -> Option<&Edit> {
        self.undo_stack.last()?.edit.as_ref()
    }

    /// Whether there is anything to [`redo`](Self::redo).
    pub fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    /// Reverts the latest edit, and puts the cursor where it was made. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(change) = self.undo_stack.pop() else { return false };
        self.tree = Arc::clone(&self.loaded);
        self.undo_stack.iter().for_each(|earlier| earlier.repeat(&mut self.tree));
        self.revision += 1;
        self.settle(change.from);
        self.redo_stack.push(change);
        true
    }

    /// Reverses the latest [`undo`](Self::undo) or [`take_back`](Self::take_back). Returns whether
    /// there was one since the last edit.
    pub fn redo(&mut self) -> bool {
        let Some(change) = self.redo_stack.pop() else { return false };
        change.repeat(&mut self.tree);
        self.settle(change.to);
        if change.edit.is_some() {
            self.revision += 1;
            self.undo_stack.push(change);
        }
        true
    }

    /// Takes back the last move or opening action before the cursor, and returns it.
    ///
    /// If it was the latest edit, it is undone. Any other stays in the tree, and only the cursor
    /// goes back.
    pub fn take_back(&mut self) -> Option<PlayedAction> {
        let played = self.played();
        let last = *played.last()?;
        let is_latest =
            |change: &Change| change.to == self.cursor && matches!(change.edit, Some(Edit::Act(_)));
        if self.undo_stack.last().is_some_and(is_latest) {
            self.undo();
            return Some(last);
        }
        let mut back = Cursor { node: self.cursor.node, actions: played.len() - 1 };
        if last.action.is_none_or(|action| action.stone().is_some()) {
            let path = self.tree.path(back.node);
            back.node = path[path.iter().rposition(|&node| self.tree.turn(node).is_some())? - 1];
        }
        self.redo_stack.push(Change { from: back, edit: None, to: self.cursor });
        self.settle(back);
        Some(last)
    }

    /// Puts the cursor at the last legal position on the way to `cursor`.
    fn settle(&mut self, cursor: Cursor) {
        let mut path = self.tree.path(cursor.node).into_iter().rev();
        let legal = path.find_map(|node| Some((node, self.tree.game_at(node).ok()?)));
        let (node, game) = legal.expect("the root holds no move, so it is legal");
        (self.cursor, self.game) = (Cursor { node, ..cursor }, game);
        // A damaged opening rule is reported on the next action, so that the game can still be
        // viewed.
        self.opening = self.tree.opening_at(node, cursor.actions).ok().flatten();
    }
}

impl Change {
    /// Makes the edit again, in the tree as it was the first time. The nodes get the same ids.
    fn repeat(&self, tree: &mut Arc<GameTree>) {
        if let Some(edit) = &self.edit {
            edit.apply(Arc::make_mut(tree), self.from).expect("the edit was allowed before");
        }
    }
}
