//! How much of the clock one move may take.

use std::time::Duration;

use super::Limits;

/// Longer limits are cut to this, so that no sum of them overflows.
const LONGEST: Duration = Duration::from_secs(1 << 30);
/// Reserved from every turn, plus 1% of the turn, for stopping the search and answering.
const WIND_DOWN: Duration = Duration::from_millis(2);
/// Reserved from the match clock for each move that may still come: enough for a first iteration.
const MOVE_RESERVE: Duration = Duration::from_millis(2);
/// The match clock is divided as if this many moves were always left, because a long game between
/// strong players is no nearer its end than a short one.
const HORIZON: u32 = 16;
/// When the search is unstable, a move may take this many times its share of the match clock.
const STRETCH: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// What an ordinary move should take; `None` if time saved cannot be used later.
    pub share: Option<Duration>,
    /// When the search is cut off.
    pub deadline: Duration,
}

impl Budget {
    /// `moves_left` counts both sides' moves until the game is drawn.
    pub fn new(limits: &Limits, moves_left: usize) -> Self {
        let turn = limits.effective_turn().unwrap_or(LONGEST).min(LONGEST);
        let deadline = turn - (WIND_DOWN + turn / 100).min(turn / 4);
        let Some(time_left) = limits.time_left else {
            return Self { share: None, deadline };
        };
        let own_moves_left = moves_left.div_ceil(2) as u32;
        let spendable = time_left.min(LONGEST).saturating_sub(MOVE_RESERVE * own_moves_left);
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

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn a_turn_keeps_a_margin_and_no_limit_means_one_second() {
        let deadline = |limits: Limits| Budget::new(&limits, 224).deadline;
        assert_eq!(deadline(Limits::default()), ms(988));
        assert_eq!(deadline(Limits::default().with_turn(ms(100))), ms(97));
        assert_eq!(deadline(Limits::default().with_turn(ms(4))), ms(3));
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
            for moves_left in (1..=side * side).rev().step_by(2) {
                let limits = Limits::default().with_turn(turn).with_time_left(time_left);
                let budget = Budget::new(&limits, moves_left);
                assert!(budget.deadline < turn);
                time_left =
                    time_left.checked_sub(budget.deadline + ms(1)).expect("the clock ran out");
            }
        }
    }
}
