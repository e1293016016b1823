//! From the scores of moves to which of them were mistakes.

use std::fmt;

use super::{Grade, ReviewedMove};
use crate::game::{Game, Point, Side};
use crate::search::{Line, Score};

/// The win chance that a move must give away to be a mistake, and to be a blunder.
pub const MISTAKE: f64 = 0.15;
const BLUNDER: f64 = 0.30;
/// A side that stands worse has few points left to give away. Its move is also a mistake, or a
/// blunder, if it divides the odds of winning by this much.
const MISTAKE_ODDS: f64 = 3.0;
const BLUNDER_ODDS: f64 = 10.0;
/// Smaller chances count as this one, since the search cannot tell them apart.
const LEAST_CHANCE: f64 = 0.01;

impl Grade {
    /// The grade of a move that scores `played`, where the best move scores `best`.
    pub fn of(played: Score, best: Score) -> Option<Self> {
        let cost = best.win_chance() - played.win_chance();
        let odds_ratio = if best.win_chance() < 0.5 { odds(best) / odds(played) } else { 1.0 };
        if cost >= BLUNDER || odds_ratio >= BLUNDER_ODDS {
            return Some(Self::Blunder);
        }
        let is_decisive = loses_game(played, best) || loses_win(played, best);
        (cost >= MISTAKE || odds_ratio >= MISTAKE_ODDS || is_decisive).then_some(Self::Mistake)
    }
}

fn odds(score: Score) -> f64 {
    let chance = score.win_chance().max(LEAST_CHANCE);
    chance / (1.0 - chance)
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        serde::Serialize::serialize(self, f)
    }
}

/// Whether the move loses by force, and the best one does not, however bad the position was.
pub fn loses_game(played: Score, best: Score) -> bool {
    played.plies_to_loss().is_some() && best.plies_to_loss().is_none()
}

/// Whether the move throws a forced win away.
pub fn loses_win(played: Score, best: Score) -> bool {
    best.plies_to_win().is_some() && played.plies_to_win().is_none()
}

/// The score of the move `played`, which led to a position worth `next` to the opponent. Also
/// returns a better one of `lines`, if there is one.
pub fn compare(played: Option<Point>, next: Score, lines: &[Line]) -> (Score, Option<Line>) {
    let is_played = |line: &&Line| Some(line.moves[0]) == played;
    let proof = lines.iter().find(is_played).map(|line| line.score).filter(|it| it.is_forced());
    let score = proof.filter(|_| !next.is_forced()).unwrap_or(next.one_ply_earlier());
    (score, lines.iter().find(|line| !is_played(line)).filter(|line| line.score > score).cloned())
}

/// The worth of a finished game to the side that would move next.
pub fn final_score(game: &Game) -> Score {
    match game.outcome().and_then(|outcome| outcome.winner()) {
        Some(side) if side == game.side_to_move() => Score::win_in(0),
        Some(_) => -Score::win_in(0),
        None => Score::default(),
    }
}

/// The side that lost by force, and the index of the move after which it never had a way out.
pub fn lost_after(moves: &[ReviewedMove]) -> Option<(Side, usize)> {
    let loser_after = |reviewed: &ReviewedMove| {
        let by_win = reviewed.score.plies_to_win().map(|_| !reviewed.side);
        by_win.or(reviewed.score.plies_to_loss().map(|_| reviewed.side))
    };
    let loser = loser_after(moves.last()?)?;
    let hopeless = moves.iter().rev().take_while(|&reviewed| loser_after(reviewed) == Some(loser));
    Some((loser, moves.len() - hopeless.count()))
}
