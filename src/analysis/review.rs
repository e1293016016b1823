//! Where a game was won and lost.

use crate::engine::{Engine, Limits, Request};
use crate::game::{Game, Point, Side};
use crate::search::{Line, Score};
use crate::strategy::Difficulty;

/// The win chance that a move must give away to be a mistake, and to be a blunder.
const MISTAKE: f64 = 0.15;
const BLUNDER: f64 = 0.30;
/// How many times longer the search looks again at a way out of a forced loss. That is the
/// review's main answer, and at first sight it often only puts the loss beyond the horizon.
const SECOND_LOOK: u32 = 8;

/// What the engine makes of one move.
pub struct Verdict {
    pub side: Side,
    pub point: Point,
    /// The position after the move, for the side that made it.
    pub score: Score,
    pub mistake: Option<Mistake>,
}

pub struct Mistake {
    pub is_blunder: bool,
    pub better: Line,
}

/// Judges the moves between `positions`, and calls `on_search` once for each position.
///
/// It works from the end backwards, so that what the game went on to show is known at each move.
pub fn review(positions: &[Game], limits: Limits, mut on_search: impl FnMut()) -> Vec<Verdict> {
    let mut engine = Engine::new(Difficulty::Hell);
    engine.set_seed(0);
    review_with(positions, |game, effort| {
        let turn = limits.turn.map(|turn| turn.saturating_mul(effort));
        let nodes = limits.nodes.map(|nodes| nodes.saturating_mul(effort.into()));
        // Of two lines, at least one differs from the move that was played.
        let request = Request::analyze(Limits { turn, nodes, ..limits }, 2);
        let report = game.outcome().is_none().then(|| engine.think(game, &request, |_| {}));
        if effort == 1 {
            on_search();
        }
        report.flatten().map_or_else(Vec::new, |report| report.lines)
    })
}

/// `search` takes a position, and how many times the usual effort to spend on it.
fn review_with(
    positions: &[Game],
    mut search: impl FnMut(&Game, u32) -> Vec<Line>,
) -> Vec<Verdict> {
    let Some(last) = positions.last() else { return Vec::new() };
    let mut worth = search(last, 1).first().map_or_else(|| final_score(last), |line| line.score);
    let mut verdicts = Vec::new();
    for (index, &point) in last.moves().iter().enumerate().rev() {
        let mut look = |effort| weigh(point, worth, search(&positions[index], effort));
        let (score, better) = match look(1) {
            (score, Some(better)) if is_way_out(score, &better) => look(SECOND_LOOK),
            first_sight => first_sight,
        };
        worth = better.as_ref().map_or(score, |line| line.score);
        let mistake = better.and_then(|better| mistake(score, better));
        verdicts.push(Verdict { side: Side::after(index), point, score, mistake });
    }
    verdicts.reverse();
    verdicts
}

/// The score of `played`, which led to a position worth `next`, and any better one of `lines`.
fn weigh(played: Point, next: Score, lines: Vec<Line>) -> (Score, Option<Line>) {
    let (own, others): (Vec<_>, Vec<_>) =
        lines.into_iter().partition(|line| line.moves[0] == played);
    let proof = own.first().map(|line| line.score).filter(|score| score.is_forced());
    let score = proof.filter(|_| !next.is_forced()).unwrap_or(one_ply_earlier(next));
    (score, others.into_iter().next().filter(|line| line.score > score))
}

fn is_way_out(played: Score, better: &Line) -> bool {
    played.plies_to_loss().is_some() && better.score.plies_to_loss().is_none()
}

/// The worth of a finished game to the side that would move next.
fn final_score(game: &Game) -> Score {
    match game.outcome().and_then(|outcome| outcome.winner()) {
        Some(side) if side == game.side_to_move() => Score::win_in(0),
        Some(_) => -Score::win_in(0),
        None => Score::default(),
    }
}

/// A position's score as the worth of the move that led to it.
fn one_ply_earlier(score: Score) -> Score {
    match (score.plies_to_win(), score.plies_to_loss()) {
        (Some(plies), _) => -Score::win_in(plies + 1),
        (_, Some(plies)) => Score::win_in(plies + 1),
        _ => -score,
    }
}

fn mistake(played: Score, better: Line) -> Option<Mistake> {
    let cost = better.score.win_chance() - played.win_chance();
    let matters = cost >= MISTAKE || is_way_out(played, &better);
    matters.then_some(Mistake { is_blunder: cost >= BLUNDER, better })
}

/// The side that lost by force, and the number of the move after which it never had a way out.
pub fn lost_after(verdicts: &[Verdict]) -> Option<(Side, usize)> {
    let loser = verdicts.last()?.loser()?;
    let hopeless = verdicts.iter().rev().take_while(|verdict| verdict.loser() == Some(loser));
    Some((loser, verdicts.len() + 1 - hopeless.count()))
}

impl Verdict {
    /// The side that is lost by force after this move.
    fn loser(&self) -> Option<Side> {
        let by_win = self.score.plies_to_win().map(|_| !self.side);
        by_win.or(self.score.plies_to_loss().map(|_| self.side))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{game_after, points};
    use crate::game::{Rule, Size};

    /// Reviews `moves` with a search that knows only `script`: a move count, a move and its score.
    fn scripted(rule: Rule, moves: &str, script: &[(usize, &str, Score)]) -> Vec<Verdict> {
        let moves = points(moves);
        let after = |count| Game::from_moves(Size::default(), rule, &moves[..count]).unwrap();
        let positions: Vec<Game> = (0..=moves.len()).map(after).collect();
        review_with(&positions, |game, _| {
            let known = script.iter().filter(|(count, ..)| *count == game.moves().len());
            known.map(|&(_, line, score)| Line { score, moves: points(line) }).collect()
        })
    }

    fn blunders(verdicts: &[Verdict]) -> Vec<Option<bool>> {
        verdicts.iter().map(|verdict| verdict.mistake.as_ref().map(|m| m.is_blunder)).collect()
    }

    #[test]
    fn the_win_chance_given_away_grades_a_move() {
        // Against a level alternative these cost 12, 18 and 32 points.
        for (reply, grade) in [(100, None), (150, Some(false)), (300, Some(true))] {
            let script = [(0, "a1", Score(0)), (1, "i9", Score(reply))];
            assert_eq!(blunders(&scripted(Rule::Freestyle, "h8", &script)), [grade]);
        }
    }

    #[test]
    fn the_game_overrules_a_search_that_liked_the_losing_move() {
        let script = [(5, "a3", Score(0)), (5, "g8", Score(-900)), (7, "l8", -Score::win_in(2))];
        let verdicts = scripted(Rule::Freestyle, "h8 a1 i8 a2 j8 a3 k8 a4 l8", &script);
        assert_eq!(lost_after(&verdicts), Some((Side::White, 6)));
        assert_eq!(verdicts[5].score, -Score::win_in(4));
        assert_eq!(verdicts[5].mistake.as_ref().unwrap().better.moves, points("g8"));
        assert_eq!(blunders(&verdicts).iter().flatten().count(), 1);
    }

    #[test]
    fn a_way_out_that_fails_a_second_look_is_not_offered() {
        let after = |moves| game_after(Rule::Freestyle, moves);
        let verdicts = review_with(&[after(""), after("h8")], |game, effort| {
            let score = match (game.moves().len(), effort) {
                (1, _) => Score::win_in(5),
                (_, 1) => Score(0),
                _ => -Score::win_in(20),
            };
            vec![Line { score, moves: points("a1") }]
        });
        assert_eq!(blunders(&verdicts), [None]);
    }

    #[test]
    fn a_proof_outlives_a_later_search_that_missed_it() {
        let script = [(0, "h8", Score::win_in(9)), (1, "i9", Score(-50))];
        assert_eq!(scripted(Rule::Freestyle, "h8", &script)[0].score, Score::win_in(9));
    }

    #[test]
    fn a_win_that_was_let_slip_decides_nothing() {
        let script = [(1, "a1", Score(0)), (2, "g7", Score::win_in(9)), (3, "a1", Score(0))];
        let verdicts = scripted(Rule::Freestyle, "h8 i9 j10", &script);
        assert_eq!(blunders(&verdicts), [None, Some(true), Some(true)]);
        assert_eq!(lost_after(&verdicts), None);
    }

    #[test]
    fn a_foul_is_the_losing_move() {
        let script = [(8, "g7", Score(0))];
        let verdicts = scripted(Rule::Renju, "f8 a1 g8 a15 h6 o1 h7 o15 h8", &script);
        assert_eq!(lost_after(&verdicts), Some((Side::Black, 9)));
    }
}
