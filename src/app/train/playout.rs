//! Plays a game until it ends or can be adjudicated, which saves time for more games.

use anyhow::Context;

use crate::game::{Game, Point, Side};
use crate::search::Score;

/// A game is won once `WON_PLIES` scores in a row give one side this much, which is 97%.
pub const WON_SCORE: i32 = 700;
const WON_PLIES: usize = 4;
/// From this many stones on, a game is drawn once `DRAWN_PLIES` scores in a row are within
/// `DRAWN_SCORE` of zero.
const DRAWN_STONES: usize = 60;
const DRAWN_PLIES: usize = 16;
const DRAWN_SCORE: i32 = 25;
/// A longer game is heading for a draw, and its positions are all alike.
const LONGEST_GAME: usize = 130;

/// What becomes of a game that has long been level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Draws {
    Stop,
    PlayOn,
}

/// The winner, if any. `choose` gives each move, with its score if it has one.
pub fn play_out(
    mut game: Game,
    draws: Draws,
    mut choose: impl FnMut(&Game) -> anyhow::Result<(Point, Option<Score>)>,
) -> anyhow::Result<Option<Side>> {
    let mut blacks_scores = Vec::new();
    while game.outcome().is_none() && game.moves().len() < LONGEST_GAME {
        let (side, (point, score)) = (game.side_to_move(), choose(&game)?);
        game.play(point).with_context(|| format!("{side} chose an illegal move"))?;
        blacks_scores
            .extend(score.map(|score| if side == Side::Black { score.0 } else { -score.0 }));
        if let Some(winner) = adjudicate(&blacks_scores, game.moves().len())
            && (winner.is_some() || draws == Draws::Stop)
        {
            return Ok(winner);
        }
    }
    Ok(game.outcome().and_then(|outcome| outcome.winner()))
}

/// The winner or a draw; `None` while the game is open.
fn adjudicate(blacks_scores: &[i32], stones: usize) -> Option<Option<Side>> {
    let lately = |plies, holds: fn(i32) -> bool| {
        blacks_scores.iter().rev().take_while(|&&score| holds(score)).nth(plies - 1).is_some()
    };
    if lately(WON_PLIES, |score| score >= WON_SCORE) {
        Some(Some(Side::Black))
    } else if lately(WON_PLIES, |score| score <= -WON_SCORE) {
        Some(Some(Side::White))
    } else {
        let is_dead = lately(DRAWN_PLIES, |score| score.abs() <= DRAWN_SCORE);
        (is_dead && stones >= DRAWN_STONES).then_some(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::game_after;

    #[test]
    fn both_sides_must_agree_for_some_plies() {
        assert_eq!(adjudicate(&[0, 900, 900, 900], 20), None);
        assert_eq!(adjudicate(&[900, 900, -900, 900, 900], 20), None);
        assert_eq!(adjudicate(&[0, -900, -900, -900, -900], 20), Some(Some(Side::White)));
        assert_eq!(adjudicate(&[5; 16], 20), None);
        assert_eq!(adjudicate(&[5; 16], 60), Some(None));
    }

    #[test]
    fn an_illegal_move_is_an_error_and_no_draw() {
        let result = play_out(game_after(Rule::Freestyle, "h8"), Draws::Stop, |game| {
            Ok((game.moves()[0], None))
        });
        assert_eq!(
            format!("{:#}", result.unwrap_err()),
            "white chose an illegal move: h8 is occupied"
        );
    }
}
