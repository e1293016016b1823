//! The commands that make the engine search.

use std::time::{Duration, Instant};

use rand::SeedableRng;

use super::{Answer, Session};
use crate::analysis::balance::balance;
use crate::app::brain::commentary::Commentary;
use crate::app::brain::output::say;
use crate::app::brain::state::Dialect;
use crate::app::brain::stones::Stones;
use crate::app::protocol::Reply;
use crate::engine::{Control, Limits, Request, SearchError};
use crate::game::Game;
use crate::random::Generator;
use crate::search::{Report, Score};
use crate::strategy::{Difficulty, reflex};

/// The time for an opening decision when Yixin-Board sets no limit, since it may never send a stop.
const UNLIMITED_DECISION: Duration = Duration::from_secs(10);

/// When the clock of one request started, and the handle that stops its search.
pub struct Turn {
    pub started: Instant,
    pub control: Control,
}

impl Session {
    /// Moves for the side to move in `stones`, after ranking `lines` moves if that is asked for.
    pub(super) fn make_move(
        &mut self,
        stones: Stones,
        lines: Option<usize>,
        turn: &Turn,
    ) -> Answer {
        let game = self.state.game_to_move_in(&stones)?;
        if lines.is_none() && !self.is_open_ended(&game) {
            let (point, message) = self.book_move(&game);
            message.iter().for_each(say);
            if let Some(point) = point {
                self.end_turn(stones.after(&[point])?, turn);
                return Ok(vec![Reply::Move(point)]);
            }
        }
        let commentary = self.commentary(&game, lines.is_some());
        let request = Request { lines, ..self.begin_search(&game, turn) };
        let observer = |report: &_| commentary.progress(report).iter().for_each(say);
        let searched = self.player.search(&game, &request, observer);
        let report = searched.or_else(|error| last_resort(&game, &request, error))?;
        self.save_search(&game, &request, &report).iter().for_each(say);
        if self.is_open_ended(&game) && report.depth > 0 {
            // A search that proves its result ends early, but the user says when to move.
            self.inbox.await_stop();
        }
        self.end_turn(stones.after(&[report.best_move()])?, turn);
        Ok([commentary.summary(&report), vec![Reply::Move(report.best_move())]].concat())
    }

    /// Plays the move, or one for each side, that `goal` asks [`balance`] for.
    pub(super) fn play_to_balance(&mut self, goal: (bool, i32), turn: &Turn) -> Answer {
        let stones = self.state.stones()?.clone();
        let game = self.state.game_to_move_in(&stones)?;
        let request = self.begin_decision(&game, turn);
        let (engine, mut rng) = self.player.for_decision(&game, request.limits);
        let line = balance(engine, &game, goal, &request, &mut rng)?;
        self.end_turn(stones.after(&line)?, turn);
        Ok(vec![Reply::Stones(line)])
    }

    /// Searches the opponent's position until a command comes. What it finds stays in the hash table.
    pub(super) fn ponder(&mut self) {
        let wanted = self.settings.pondering && self.player.difficulty() == Difficulty::Hell;
        let stones =
            self.own_move.as_ref().filter(|_| wanted && self.own_move == self.state.stones);
        let Some(Ok(game)) = stones.map(|stones| stones.game(self.state.rule())) else { return };
        let is_won = game.moves().last().is_some_and(|&last| game.wins(last, !game.side_to_move()));
        if !is_won && let Some(control) = self.inbox.begin_pondering() {
            // Start with a move's limits, which size the hash table, and then lift them.
            let request =
                Request::analyze(self.state.time_control.engine_limits(game.moves_until_draw()), 1);
            control.change_time_limits(Limits::endless());
            log::info!("pondering");
            let _ = self.player.search(&game, &Request { control, ..request }, |_| {});
        }
    }

    /// Whether this is Yixin-Board's analysis, whose only limit is a depth that no search reaches.
    fn is_open_ended(&self, game: &Game) -> bool {
        let Limits { nodes, depth, .. } = self.state.time_control.limits();
        self.state.time_control.is_unlimited()
            && self.player.difficulty() == Difficulty::Hell
            && nodes.is_none()
            && depth.is_none_or(|depth| depth as usize >= game.size().area())
    }

    /// The request for a decision that takes many searches.
    pub(super) fn begin_decision(&mut self, game: &Game, turn: &Turn) -> Request {
        let mut request = self.begin_search(game, turn);
        if self.state.time_control.is_unlimited() {
            request.limits.turn = Some(UNLIMITED_DECISION);
        }
        request
    }

    fn begin_search(&mut self, game: &Game, turn: &Turn) -> Request {
        self.inbox.begin_search(self.state.time_control, game.moves_until_draw());
        let limits = self.state.time_control.engine_limits(game.moves_until_draw());
        log::info!("{} to move under {} with {limits:?}", game.side_to_move(), game.rule());
        // If every move is blocked, the brain must still play one.
        let has_other_move = game.legal_points().any(|point| !self.blocked.contains(&point));
        Request {
            excluded: if has_other_move { self.blocked.clone() } else { Vec::new() },
            elapsed: turn.started.elapsed(),
            control: turn.control.clone(),
            ..Request::play(limits)
        }
    }

    pub(super) fn end_turn(&mut self, stones: Stones, turn: &Turn) {
        self.own_move = Some(stones.clone());
        self.state.stones = Some(stones);
        self.stopwatch.answered = Some(Instant::now());
        self.state.time_control.charge(turn.started.elapsed());
    }

    fn commentary(&self, game: &Game, ranked: bool) -> Commentary {
        let in_yixin_board = self.state.dialect == Dialect::YixinBoard;
        Commentary {
            quiet: self.settings.quiet,
            ranked,
            detail: self.settings.show_detail,
            yixin_rows: in_yixin_board.then_some(game.size().width() as u8),
        }
    }
}

/// A move for when the search has failed, since a brain that gives none loses the game.
fn last_resort(game: &Game, request: &Request, error: SearchError) -> Result<Report, SearchError> {
    log::info!("{error}");
    let point = reflex::fallback(game, &request.choices(game)?, &mut Generator::seed_from_u64(0));
    Ok(Report::unsearched(point.ok_or(error)?, Score::default()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::diagram;
    use crate::game::{Rule, Side};

    #[test]
    fn after_a_failed_search_the_brain_still_blocks_a_five() {
        let (game, blocks) = diagram(Rule::Caro, Side::White, "o x x x x * *");
        let report =
            last_resort(&game, &Request::play(Limits::default()), SearchError::OutOfMemory);
        assert!(blocks.contains(&report.unwrap().best_move()));
    }
}
