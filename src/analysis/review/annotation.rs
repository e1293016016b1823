//! A review in words, and written into its game.

use super::{Grade, JudgedDecision, Review, ReviewedMove};
use crate::game::Origin;
use crate::opening::Action;
use crate::record::{GameTree, NodeId};
use crate::search::Score;

/// How much of a line is shown.
const LINE_MOVES: usize = 15;

impl Score {
    /// The win chance as a player says it: `won`, `lost`, or from `1%` to `99%`.
    pub fn in_words(self) -> String {
        match (self.plies_to_win(), self.plies_to_loss()) {
            (Some(_), _) => "won".to_owned(),
            (_, Some(_)) => "lost".to_owned(),
            _ => format!("{:.0}%", (self.win_chance() * 100.0).clamp(1.0, 99.0)),
        }
    }
}

impl Review {
    /// The game with a comment on each move. A mistake has SGF's mark `BM`, and its refutation and
    /// the better line as variations. Comments name points by `origin`.
    pub fn to_tree(&self, origin: Origin) -> GameTree {
        let mut tree = self.tree.clone();
        let root = tree.notes_mut(NodeId::ROOT);
        root.set_property("AP", ["wuzi review"]);
        self.opening_remarks(origin).iter().for_each(|line| root.add_comment(line));
        root.add_comment(&self.conclusion(origin));
        let end = tree.end();
        for reviewed in &self.moves {
            let notes = tree.notes_mut(reviewed.node);
            notes.add_comment(&format!("{}: {}", reviewed.side, reviewed.score.in_words()));
            let Some(mistake) = &reviewed.mistake else { continue };
            notes.add_comment(&self.remark(reviewed, origin).unwrap_or_default());
            notes.set_property("BM", [if mistake.grade == Grade::Blunder { "2" } else { "1" }]);
            let parent = tree.parent(reviewed.node).unwrap_or(NodeId::ROOT);
            // After the last move, a variation would become the game's own line.
            let refutation = (reviewed.node != end).then_some((reviewed.node, &mistake.refutation));
            for (node, line) in refutation.into_iter().chain([(parent, &mistake.better.moves)]) {
                // The line's last moves may come after a draw that the search does not know of.
                let mut moves = line.iter().take(LINE_MOVES);
                moves.try_fold(node, |node, &point| tree.play(node, point).ok());
            }
        }
        tree
    }

    /// A mistake in one sentence, such as "Blunder: a1 allows an open four at g8; better k8 (41%)."
    pub fn remark(&self, reviewed: &ReviewedMove, origin: Origin) -> Option<String> {
        let (mistake, reason) = (reviewed.mistake.as_ref()?, self.explain(reviewed, origin)?);
        let grade = if mistake.grade == Grade::Blunder { "Blunder" } else { "Mistake" };
        let better = origin.name(mistake.better.moves[0], self.tree.size());
        let (played, worth) = (self.name(reviewed, origin), mistake.better.score.in_words());
        Some(format!("{grade}: {played} {reason}; better {better} ({worth})."))
    }

    /// The opening's name, and a line on each decision in it.
    pub fn opening_remarks(&self, origin: Origin) -> Vec<String> {
        let names = self.opening_rule.map(|rule| rule.title().to_owned()).into_iter();
        let names = Vec::from_iter(names.chain(self.standard_opening.map(|it| it.to_string())));
        let title = (!names.is_empty()).then(|| format!("Opening: {}", names.join(", ")));
        let remarks = self.decisions.iter().map(|decision| self.decision_remark(decision, origin));
        title.into_iter().chain(remarks).collect()
    }

    /// Such as "The responder stays (12%): a blunder; a better player swaps (88%)."
    pub fn decision_remark(&self, decision: &JudgedDecision, origin: Origin) -> String {
        let words = |actions: &[Action], score: Score| {
            let name = |point| origin.name(point, self.tree.size());
            format!("{} ({})", Action::describe(actions, name), score.in_words())
        };
        let JudgedDecision { role, actions, assessment, .. } = decision;
        let advice = decision.grade.zip(assessment.better.as_ref()).map(|(grade, better)| {
            format!(": a {grade}; a better player {}", words(&better.actions, better.score))
        });
        format!("The {role} {}{}.", words(actions, assessment.score), advice.unwrap_or_default())
    }
}
