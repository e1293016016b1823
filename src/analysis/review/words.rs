//! A review in English. `earlier.rs` recognises these sentences, so a change here needs one there.

use super::grading::MISTAKE;
use super::{Grade, JudgedDecision, Mistake, Review, ReviewedMove};
use crate::game::Origin;
use crate::opening::Action;
use crate::search::Score;

pub(super) const NO_FORCED_WIN: &str = "The search found no forced win at the end of the game.";

impl Score {
    /// The win chance as a player says it: `won`, `lost`, or from `1%` to `99%`.
    pub fn in_words(self) -> String {
        match (self.plies_to_win(), self.plies_to_loss()) {
            (Some(_), _) => "won".to_owned(),
            (_, Some(_)) => "lost".to_owned(),
            _ => format!("{}%", self.win_percent()),
        }
    }
}

impl Mistake {
    /// Whether even the better move leaves a bad position, so that it is only the best resistance.
    pub fn was_nearly_lost(&self) -> bool {
        self.better.score.win_chance() < MISTAKE
    }
}

impl Review {
    /// The move's point, or `pass`.
    pub fn name(&self, reviewed: &ReviewedMove, origin: Origin) -> String {
        reviewed.point.map_or("pass".to_owned(), |point| origin.name(point, self.tree.size()))
    }

    /// Why the move was a mistake, such as "allows a four-three at i10".
    pub fn explain(&self, reviewed: &ReviewedMove, origin: Origin) -> Option<String> {
        Some(reviewed.mistake.as_ref()?.reason.describe(reviewed.side, origin, self.tree.size()))
    }

    /// What to play instead of a mistake, such as "better k8 (41%)" or "best resistance k8 (3%)".
    pub fn advice(&self, mistake: &Mistake, origin: Origin) -> String {
        let kind = if mistake.was_nearly_lost() { "best resistance" } else { "better" };
        let point = origin.name(mistake.better.moves[0], self.tree.size());
        format!("{kind} {point} ({})", mistake.better.score.in_words())
    }

    /// A mistake in one sentence, such as "Blunder: a1 allows an open four at g8; better k8 (41%)."
    pub fn remark(&self, reviewed: &ReviewedMove, origin: Origin) -> Option<String> {
        let (mistake, reason) = (reviewed.mistake.as_ref()?, self.explain(reviewed, origin)?);
        let grade = if mistake.grade == Grade::Blunder { "Blunder" } else { "Mistake" };
        let (played, advice) = (self.name(reviewed, origin), self.advice(mistake, origin));
        Some(format!("{grade}: {played} {reason}; {advice}."))
    }

    /// The result, and then the [turning point](Self::turning_point).
    pub fn conclusion(&self, origin: Origin) -> String {
        let result = self.result.as_ref().map_or("unfinished".to_owned(), ToString::to_string);
        format!("Result: {result}. {}", self.turning_point(origin))
    }

    /// A sentence that names the move after which the game was lost.
    pub fn turning_point(&self, origin: Origin) -> String {
        let Some((loser, reviewed)) = self.lost_after() else { return NO_FORCED_WIN.to_owned() };
        let (number, point) = (reviewed.number, self.name(reviewed, origin));
        // A position that was set up may have been lost from the start.
        let was_lost = reviewed.side != loser || reviewed.best_score.plies_to_loss().is_some();
        let when = if was_lost { "Before" } else { "After" };
        let unjudged = if reviewed.is_opening { " which is not judged," } else { "" };
        format!("{when} move {number}, {point},{unjudged} {loser} was lost by force.")
    }

    /// The opening's name, and a line on each decision in it.
    pub fn opening_remarks(&self, origin: Origin) -> Vec<String> {
        let remarks = self.decisions.iter().map(|decision| self.decision_remark(decision, origin));
        self.opening_title().into_iter().chain(remarks).collect()
    }

    pub(super) fn opening_title(&self) -> Option<String> {
        let names = self.opening_rule.map(|rule| rule.title().to_owned()).into_iter();
        let names = Vec::from_iter(names.chain(self.standard_opening.map(|it| it.to_string())));
        (!names.is_empty()).then(|| format!("Opening: {}", names.join(", ")))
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
