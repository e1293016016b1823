//! A review written into its game.

use super::earlier::{self, APPLICATION, KEPT_MARK, OWNER, SUGGESTED};
use super::{Grade, Review};
use crate::game::{Origin, Point};
use crate::record::{GameTree, NodeId};

/// How much of a line is shown.
const LINE_MOVES: usize = 15;
/// SGF's marks for a bad, doubtful, interesting and good move. A node may have only one.
const MOVE_MARKS: [&str; 4] = ["BM", "DO", "IT", "TE"];

impl Review {
    /// The game with a comment on each move. A mistake has SGF's mark `BM`, and its refutation and
    /// the better line as variations. Comments name points by `origin`.
    ///
    /// These replace what an earlier review wrote. The user's comments, marks and variations stay.
    pub fn to_tree(&self, origin: Origin) -> GameTree {
        let mut tree = self.tree.clone();
        tree.origin = origin;
        earlier::remove_review(&mut tree, self.opening_title().as_deref());
        let root = tree.notes_mut(NodeId::ROOT);
        root.set_property("AP", [APPLICATION]);
        self.opening_remarks(origin).iter().for_each(|line| root.add_comment(line));
        root.add_comment(&self.turning_point(origin));
        let end = tree.end();
        for reviewed in &self.moves {
            let notes = tree.notes_mut(reviewed.node);
            notes.add_comment(&format!("{}: {}", reviewed.side, reviewed.score.in_words()));
            let Some(mistake) = &reviewed.mistake else { continue };
            notes.add_comment(&self.remark(reviewed, origin).unwrap_or_default());
            if MOVE_MARKS.iter().any(|mark| notes.property(mark).is_some()) {
                notes.set_property(OWNER, [KEPT_MARK]);
            } else {
                notes.set_property("BM", [if mistake.grade == Grade::Blunder { "2" } else { "1" }]);
            }
            // The last move gets no refutation, since that would become part of the main line.
            if reviewed.node != end {
                suggest(&mut tree, reviewed.node, &mistake.refutation);
            }
            let parent = tree.parent(reviewed.node).unwrap_or(NodeId::ROOT);
            suggest(&mut tree, parent, &mistake.better.moves);
        }
        tree
    }
}

/// Plays `line` from `node`, and tags the moves that were not in the tree yet as the review's.
fn suggest(tree: &mut GameTree, mut node: NodeId, line: &[Point]) {
    for &point in line.iter().take(LINE_MOVES) {
        let children = tree.children(node).count();
        // The line's last moves may come after a draw that the search does not know of.
        let Ok(next) = tree.play(node, point) else { return };
        if tree.children(node).count() > children {
            tree.notes_mut(next).set_property(OWNER, [SUGGESTED]);
        }
        node = next;
    }
}
