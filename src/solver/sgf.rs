//! A proof as a game tree, for SGF.

use super::Proof;
use super::proof::Attack;
use super::solution::trap_words;
use crate::game::Origin;
use crate::record::{GameTree, NodeId, Turn};

/// The most moves for which lines that transpose are written out each time.
const MOST_REPEATED: usize = 100_000;

impl Proof {
    /// The position and then the proof, with each defence as a variation. Comments give the threats
    /// and the traps, and name points by `origin`.
    ///
    /// If that would take over 100,000 moves, a line ends where it transposes into an earlier one.
    pub fn to_tree(&self, origin: Origin) -> GameTree {
        let (mut tree, attacker) = (GameTree::from(self.game()), self.attacker());
        let start = tree.end();
        tree.origin = origin;
        tree.notes_mut(start).comment = format!("{attacker} wins {}", self.describe(origin));
        tree.notes_mut(NodeId::ROOT).set_property("AP", ["wuzi solve"]);
        let may_repeat = self.moves_in_full() <= MOST_REPEATED;
        let mut is_written = vec![false; self.attacks.len()];
        let mut pending: Vec<(NodeId, usize)> = vec![(start, self.attacks.len() - 1)];
        while let Some((parent, index)) = pending.pop() {
            let attack = &self.attacks[index];
            let node = tree.add(parent, Turn::stone(attacker, attack.point));
            let is_repeat = std::mem::replace(&mut is_written[index], true);
            if is_repeat && !may_repeat && !attack.defences.is_empty() {
                tree.notes_mut(node).comment = "transposes into an earlier line".to_owned();
                continue;
            }
            if let Some(comment) = self.comment(attack, origin) {
                tree.notes_mut(node).comment = comment;
            }
            let defences = attack.defences.iter();
            let added: Vec<_> = defences
                .map(|&(point, next)| (tree.add(node, Turn::stone(!attacker, point)), next))
                .collect();
            pending.extend(added.into_iter().rev());
        }
        tree
    }

    /// The [tree](Self::to_tree) as SGF.
    pub fn to_sgf(&self, origin: Origin) -> String {
        self.to_tree(origin).to_sgf()
    }

    fn comment(&self, attack: &Attack, origin: Origin) -> Option<String> {
        let size = self.game().size();
        let threat = attack.threat.map(|vcf| {
            let line = origin.names(self.line_from(&self.attacks[vcf]), size);
            format!("threatens {line}, which answers any move that is not shown")
        });
        let trap = attack.trap.map(|trap| trap_words(trap, origin, size));
        threat.into_iter().chain(trap).reduce(|threat, trap| format!("{threat}; {trap}"))
    }

    fn moves_in_full(&self) -> usize {
        let mut counts: Vec<usize> = Vec::with_capacity(self.attacks.len());
        for attack in &self.attacks {
            let after = attack.defences.iter().map(|&(_, next)| counts[next].saturating_add(1));
            counts.push(after.fold(1, usize::saturating_add));
        }
        counts.pop().unwrap_or(0)
    }
}
