//! Plays a match's games, several at a time.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::Context;

use super::duel::Duel;
use super::plan::{Fixture, Openings, Plan, opening_seed};
use super::played::Played;
use super::process::Process;
use super::seat::{Pace, Seat};
use crate::app::parallel;
use crate::game::{Game, Point, Rule, Size};

/// A round's opening, made by the first of its games to need it.
type SharedOpening = Arc<OnceLock<Vec<Point>>>;

pub struct Runner<'a> {
    pub plan: &'a Plan,
    pub pace: Pace,
    pub concurrency: usize,
    /// Makes an opening from a seed, for [`Openings::Generated`].
    pub generate: fn(Size, Rule, u64) -> Vec<Point>,
    /// Once set, no game starts and those in progress are given up. A run that ends early sets it.
    pub stop: &'a AtomicBool,
}

impl Runner<'_> {
    /// Fails unless the system can start every player.
    pub fn check_players(&self) -> anyhow::Result<()> {
        (0..self.plan.players.len()).try_for_each(|player| self.launch(player).map(drop))
    }

    /// Plays the numbered `games`, and hands each to `on_game` on this thread as it ends.
    pub fn run(
        &self,
        games: impl Iterator<Item = u64> + Send,
        mut on_game: impl FnMut(Played) -> anyhow::Result<ControlFlow<()>>,
    ) -> anyhow::Result<()> {
        let jobs = self.schedule(games).take_while(|_| !self.stop.load(Ordering::Relaxed));
        let play = |(fixture, opening): (Fixture, SharedOpening)| self.play(fixture, &opening);
        parallel::for_each_until(self.concurrency, jobs, play, |played| {
            let flow =
                played.and_then(|game| game.map_or(Ok(ControlFlow::Continue(())), &mut on_game));
            if !matches!(flow, Ok(ControlFlow::Continue(()))) {
                self.stop.store(true, Ordering::Relaxed);
            }
            flow
        })
    }

    fn schedule(
        &self,
        games: impl Iterator<Item = u64>,
    ) -> impl Iterator<Item = (Fixture, SharedOpening)> {
        let mut latest = (0, SharedOpening::default());
        games.map(move |game| {
            let fixture = self.plan.fixture(game);
            if fixture.round != latest.0 {
                latest = (fixture.round, SharedOpening::default());
            }
            (fixture, Arc::clone(&latest.1))
        })
    }

    /// Every game gets new processes, so that none depends on the games before it.
    fn play(&self, fixture: Fixture, shared: &SharedOpening) -> anyhow::Result<Option<Played>> {
        let Plan { rule, seed, ref openings, .. } = *self.plan;
        let size = Size::square(self.plan.size)?;
        let opening: &[Point] = match openings {
            Openings::Generated { first } if fixture.round == 0 => first,
            Openings::Generated { .. } => shared
                .get_or_init(|| (self.generate)(size, rule, opening_seed(seed, fixture.round))),
            Openings::Listed(list) => &list[fixture.round as usize % list.len()].0,
            Openings::Swap2 => &[],
        };
        let game = Game::from_moves(size, rule, opening)?;
        let [black, white] = fixture.players.map(|player| {
            let process = self.launch(player)?;
            anyhow::Ok(Seat::new(process, self.plan, fixture.game, player, self.pace, self.stop))
        });
        Ok(Duel::new(game, [black?, white?]).play(fixture, *openings == Openings::Swap2))
    }

    fn launch(&self, player: usize) -> anyhow::Result<Process> {
        let command = self.plan.players[player].command()?;
        let program = command.get_program().to_owned();
        Process::spawn(command)
            .with_context(|| format!("cannot start player {}, {program:?}", player + 1))
    }
}
