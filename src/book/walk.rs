//! Every position of a game tree, with its hashes.

use std::mem;

use super::Result;
use super::key::Hashes;
use crate::game::Game;
use crate::record::{GameTree, NodeId};

/// How to return from a node's position to its parent's.
enum Undo {
    Nothing,
    TakeBack,
    Restore(Box<Game>),
    /// The node's line is illegal, so the position did not change.
    Broken,
}

/// Calls `visit` with each node that is legal, its position, and whether it is on the main line.
/// Returns the number of lines that break the rule.
pub fn walk(
    tree: &GameTree,
    mut visit: impl FnMut(NodeId, &Game, Hashes, bool) -> Result<()>,
) -> Result<u64> {
    let mut game = Game::new(tree.size(), tree.rule.unwrap_or_default());
    let mut path: Vec<(NodeId, Undo, Hashes)> = Vec::new();
    let (empty, mut is_main, mut broken) = (Hashes::of(&game), true, 0);
    for node in tree.descendants(NodeId::ROOT) {
        while let Some((_, undo, _)) = path.pop_if(|top| Some(top.0) != tree.parent(node)) {
            is_main = false;
            match undo {
                Undo::TakeBack => drop(game.take_back()),
                Undo::Restore(before) => game = *before,
                Undo::Nothing | Undo::Broken => {}
            }
        }
        let hashes = path.last().map_or(empty, |parent| parent.2);
        let stone = tree.turn(node).and_then(|turn| Some((turn.point?, turn.side)));
        let (undo, hashes) = match stone {
            _ if matches!(path.last(), Some((_, Undo::Broken, _))) => (Undo::Broken, hashes),
            Some((point, side)) if side == game.side_to_move() && game.play(point).is_ok() => {
                (Undo::TakeBack, hashes.after(point, side))
            }
            None if tree.turn(node).is_none() && tree.setup(node).is_none() => {
                (Undo::Nothing, hashes)
            }
            // Setups, passes and faults are rare, so the tree replays their lines from the start.
            _ => match tree.game_at(node) {
                Ok(next) => {
                    let hashes = Hashes::of(&next);
                    (Undo::Restore(Box::new(mem::replace(&mut game, next))), hashes)
                }
                Err(_) => {
                    broken += 1;
                    (Undo::Broken, hashes)
                }
            },
        };
        if !matches!(undo, Undo::Broken) {
            visit(node, &game, hashes, is_main)?;
        }
        path.push((node, undo, hashes));
    }
    Ok(broken)
}
