//! Chooses among the answers of several threads.

use crate::search::Report;

/// A vote's weight is the sum of this and the thread's lead over the lowest score, times its depth.
const BASE_VOTE: i64 = 14;

/// The report to answer with. Among equals the earlier wins, so put the main thread's first.
pub fn elect(mut reports: Vec<Report>) -> Option<Report> {
    // `max_by_key` takes the last of equals.
    reports.reverse();
    let deepest = reports.iter().max_by_key(|report| (report.depth, report.score()))?;
    let best = reports.iter().max_by_key(|report| report.score())?;
    let elected = if reports.iter().any(|report| report.lines.len() > 1) {
        deepest
    } else if best.score().plies_to_win().is_some() {
        best
    } else {
        by_vote(&reports, deepest)?
    };
    Some(elected.clone())
}

/// Each thread votes for its move, the more strongly the deeper it searched and the better it scored.
fn by_vote<'a>(reports: &'a [Report], deepest: &Report) -> Option<&'a Report> {
    // Scores are capped at the deepest thread's: a shallower thread that scores higher has usually
    // not yet seen the refutation.
    let score = |report: &Report| i64::from(report.score().min(deepest.score()).0);
    let lowest = reports.iter().map(score).min()?;
    let vote = |report: &Report| (score(report) - lowest + BASE_VOTE) * i64::from(report.depth);
    let votes_for = |candidate: &Report| -> i64 {
        reports.iter().filter(|it| it.best_move() == candidate.best_move()).map(vote).sum()
    };
    reports.iter().max_by_key(|report| (votes_for(report), report.depth))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Score;

    fn elected(answers: &[(&str, Score, u32)]) -> (String, u32) {
        let report = |&(point, score, depth): &(&str, Score, u32)| Report {
            depth,
            ..Report::unsearched(point.parse().unwrap(), score)
        };
        let winner = elect(answers.iter().map(report).collect()).unwrap();
        (winner.best_move().to_string(), winner.depth)
    }

    #[test]
    fn two_threads_outvote_one_that_is_a_little_deeper() {
        let answers = [("a1", Score(10), 13), ("b2", Score(10), 11), ("b2", Score(10), 12)];
        assert_eq!(elected(&answers), ("b2".into(), 12));
    }

    #[test]
    fn at_one_depth_the_better_score_wins_and_then_the_main_thread() {
        assert_eq!(elected(&[("a1", Score(10), 12), ("b2", Score(10), 12)]).0, "a1");
        assert_eq!(elected(&[("a1", Score(10), 12), ("b2", Score(30), 12)]).0, "b2");
    }

    #[test]
    fn a_shallow_hope_does_not_outvote_a_deeper_search() {
        assert_eq!(elected(&[("a1", Score(300), 11), ("b2", Score(-50), 12)]).0, "b2");
    }

    #[test]
    fn the_quickest_win_beats_any_vote() {
        let answers =
            [("a1", Score(900), 20), ("b2", Score::win_in(15), 12), ("c3", Score::win_in(9), 8)];
        assert_eq!(elected(&answers).0, "c3");
    }
}
