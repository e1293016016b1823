//! What tests of the search have in common.

use super::{Params, Task};
use crate::eval::Model;
use crate::game::Game;

/// Calls `run` with the task of finding the best move at full strength, with no limits.
pub fn with_task<T>(game: &Game, run: impl FnOnce(Task) -> T) -> T {
    run(Task {
        game,
        allowed: &Vec::from_iter(game.free_points()),
        lines: 1,
        max_depth: u32::MAX,
        max_nodes: u64::MAX,
        finishes_first_depth: true,
        rates_draws: false,
        model: &Model::shipped(),
        params: &Params::default(),
        noise: 0,
        seed: 0,
        sees_combinations: true,
        team: None,
    })
}
