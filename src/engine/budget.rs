//! How much of the clock one move may take.

use std::time::Duration;

use super::Limits;
use crate::game::Game;

/// What a move gets when nothing limits it.
const DEFAULT_TURN: Duration = Duration::from_secs(1);
/// Longer limits are cut to this, so that no sum of them overflows.
const LONGEST: Duration = Duration::from_secs(1 << 30);
/// Kept back from every turn for the pipes, a 16 ms timer tick, and being descheduled.
const TURN_MARGIN: Duration = Duration::from_millis(30);
/// Kept back from the match clock for each move that the game may still need, and for a stall.
const MOVE_RESERVE: Duration = Duration::from_millis(6);
const MATCH_MARGIN: Duration = Duration::from_millis(250);
/// The match clock is spent as if this many thoughtful moves were always left.
const HORIZON: u32 = 16;
/// A troubled move may take this many times its share of the match clock.
const STRETCH: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// What an ordinary move should take; `None` if time saved cannot be used later.
    pub share: Option<Duration>,
    /// When the search is cut off.
    pub deadline: Duration,
}

impl Budget {
    pub fn new(limits: &Limits, game: &Game) -> Self {
        let unlimited = limits.time_left.is_none() && !limits.is_counted();
        let turn =
            limits.turn.unwrap_or(if unlimited { DEFAULT_TURN } else { LONGEST }).min(LONGEST);
        let margin = (TURN_MARGIN + turn / 100).min(turn / 2);
        let deadline = turn - margin;
        let Some(time_left) = limits.time_left else {
            return Self { share: None, deadline };
        };
        let own_moves_left = game.moves_until_draw().div_ceil(2) as u32;
        let spendable =
            time_left.min(LONGEST).saturating_sub(MATCH_MARGIN + MOVE_RESERVE * own_moves_left);
        let share =
            spendable / HORIZON.min(own_moves_left + 1) + limits.increment.min(LONGEST) * 3 / 4;
        Self {
            share: Some(share).filter(|&share| share < deadline),
            deadline: deadline.min(share * STRETCH).min(spendable / 2),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::game_after;
    use crate::game::{Cell, Rule, Side, Size};

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn a_turn_keeps_a_margin_and_no_limit_means_one_second() {
        let deadline =
            |limits: Limits| Budget::new(&limits, &game_after(Rule::Freestyle, "h8")).deadline;
        assert_eq!(deadline(Limits::default()), ms(960));
        assert_eq!(deadline(Limits::default().with_turn(ms(100))), ms(69));
        assert_eq!(deadline(Limits::default().with_turn(ms(20))), ms(10));
        assert!(deadline(Limits::default().with_nodes(5)) > ms(1 << 30));
        assert!(
            deadline(Limits::default().with_turn(Duration::MAX).with_time_left(Duration::MAX))
                > ms(1 << 30)
        );
    }

    #[test]
    fn the_match_clock_lasts_until_the_board_is_full_even_if_every_move_runs_to_its_deadline() {
        let leagues = [
            (15, 30_000, 2_000),
            (20, 5_000, 120_000),
            (20, 30_000, 180_000),
            (15, 300_000, 1_000_000),
        ];
        for (side, turn, mut time_left) in
            leagues.map(|(side, turn, game)| (side, ms(turn), ms(game)))
        {
            let size = Size::square(side).unwrap();
            for stones in (0..size.area()).step_by(2) {
                let walls = size.points().take(stones).map(|point| (point, Cell::Wall));
                let game = Game::from_stones(size, Rule::Freestyle, walls, Side::Black).unwrap();
                let budget = Budget::new(
                    &Limits::default().with_turn(turn).with_time_left(time_left),
                    &game,
                );
                assert!(budget.deadline < turn);
                time_left =
                    time_left.checked_sub(budget.deadline + ms(5)).expect("the clock ran out");
            }
        }
    }
}
