//! The commands that make the engine search.

use std::time::{Duration, Instant};

use anyhow::Context;
use rand::prelude::*;

use super::settings::Dialect;
use super::{Answer, Session};
use crate::analysis::balance::balance;
use crate::app::brain::commentary::Commentary;
use crate::app::brain::output::say;
use crate::app::brain::stones::Stones;
use crate::app::protocol::Reply;
use crate::engine::{Control, Limits, Request};
use crate::game::Game;
use crate::random::{Generator, fresh_seed, seed_for_move};
use crate::strategy::Difficulty;

/// The time for an opening's decision at Yixin-Board's levels, where no stop may ever come.
const UNLIMITED_DECISION: Duration = Duration::from_secs(10);

/// The clock and the steering of one request.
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
        let game = stones.game(self.settings.rule())?;
        let commentary = self.commentary(&game, lines.is_some());
        let request = Request { lines, ..self.begin_search(&game, turn) };
        let observer = |report: &_| commentary.progress(report).iter().for_each(say);
        let report = self.engine.think(&game, &request, observer).context("the board is full")?;
        if self.is_open_ended(&game) && report.depth > 0 {
            // A search that proves its result ends early, but the user says when to move.
            self.inbox.await_stop();
        }
        self.end_search(stones.after(&[report.best_move()])?, turn);
        Ok([commentary.summary(&report), vec![Reply::Move(report.best_move())]].concat())
    }

    /// Plays the move, or one for each side, that `goal` asks [`balance`] for.
    pub(super) fn play_to_balance(&mut self, goal: (bool, i32), turn: &Turn) -> Answer {
        let stones = self.stones()?.clone();
        let game = stones.game(self.settings.rule())?;
        let request = self.begin_decision(&game, turn);
        let mut rng = self.decision_rng(&game, request.limits);
        let line = balance(&mut self.engine, &game, goal, &request, &mut rng)?;
        self.end_search(stones.after(&line)?, turn);
        Ok(vec![Reply::Stones(line)])
    }

    /// Searches the opponent's position until a command comes. What it finds stays in the hash table.
    pub(super) fn ponder(&mut self) {
        let wanted = self.settings.pondering && self.engine.difficulty() == Difficulty::Hell;
        let stones = self.own_move.as_ref().filter(|_| wanted && self.own_move == self.stones);
        let Some(Ok(game)) = stones.map(|stones| stones.game(self.settings.rule())) else { return };
        let is_won = game.moves().last().is_some_and(|&last| game.wins(last, !game.side_to_move()));
        if !is_won && let Some(control) = self.inbox.begin_pondering() {
            // The hash table is sized by the limits that a search starts with, so these are a move's.
            let request =
                Request::analyze(self.time_control.engine_limits(game.moves_until_draw()), 1);
            control.change_time_limits(Limits::endless());
            log::info!("pondering");
            self.engine.think(&game, &Request { control, ..request }, |_| {});
        }
    }

    /// Whether this is Yixin-Board's analysis, which has no limit but a depth beyond the game's end.
    fn is_open_ended(&self, game: &Game) -> bool {
        let Limits { nodes, depth, .. } = self.time_control.limits();
        self.time_control.is_unlimited()
            && self.engine.difficulty() == Difficulty::Hell
            && nodes.is_none()
            && depth.is_none_or(|depth| depth as usize >= game.size().area())
    }

    /// The request for a decision that takes many searches.
    pub(super) fn begin_decision(&mut self, game: &Game, turn: &Turn) -> Request {
        let mut request = self.begin_search(game, turn);
        if self.time_control.is_unlimited() {
            request.limits.turn = Some(UNLIMITED_DECISION);
        }
        request
    }

    fn begin_search(&mut self, game: &Game, turn: &Turn) -> Request {
        self.inbox.begin_search(self.time_control, game.moves_until_draw());
        if let Some(seed) = self.settings.seed {
            self.engine.set_seed_for(game, seed);
        }
        let limits = self.time_control.engine_limits(game.moves_until_draw());
        log::info!("{} to move under {} with {limits:?}", game.side_to_move(), game.rule());
        Request {
            excluded: self.blocked.clone(),
            elapsed: turn.started.elapsed(),
            control: turn.control.clone(),
            ..Request::play(limits)
        }
    }

    pub(super) fn end_search(&mut self, stones: Stones, turn: &Turn) {
        self.own_move = Some(stones.clone());
        self.stones = Some(stones);
        self.stopwatch.answered = Some(Instant::now());
        self.time_control.charge(turn.started.elapsed());
    }

    pub(super) fn decision_rng(&self, game: &Game, limits: Limits) -> Generator {
        // Yixin-Board always sends a depth, and its players do not want one opening for ever.
        let repeatable = limits.is_counted()
            && self.engine.difficulty() == Difficulty::Hell
            && self.settings.dialect != Dialect::YixinBoard;
        let seed = self.settings.seed.map(|seed| seed_for_move(seed, game.moves().len()));
        let seed = seed.or(repeatable.then_some(0));
        Generator::seed_from_u64(seed.unwrap_or_else(fresh_seed))
    }

    fn commentary(&self, game: &Game, ranked: bool) -> Commentary {
        let in_yixin_board = self.settings.dialect == Dialect::YixinBoard;
        Commentary {
            quiet: self.settings.quiet,
            ranked,
            detail: self.settings.show_detail,
            yixin_rows: in_yixin_board.then_some(game.size().width() as u8),
        }
    }
}
