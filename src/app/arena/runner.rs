//! Plays a match's games, several at a time.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, bail};

use super::driver::{Brain, BrainError, Settings};
use super::encounter::{Encounter, Finished, Seat};
use super::plan::{Openings, Plan, opening_seed};
use super::player::Launch;
use super::schedule::Fixture;
use crate::analysis::openings::{LevelOpeningError, LevelOpenings};
use crate::app::parallel;
use crate::game::{Game, Point, Size};

/// The longest turn that a brain is given in its trial.
const TRIAL_TURN: Duration = Duration::from_millis(200);
/// The longest that a trial waits for the move.
const TRIAL_PATIENCE: Duration = Duration::from_secs(10);

/// A round's opening, made by the first of its games to need it.
type SharedOpening = Arc<OnceLock<Result<Game, LevelOpeningError>>>;

/// The time that brains get off the clock.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// The time from START to OK.
    pub start_limit: Duration,
    /// With `None`, other brains get the driver's usual pauses, and wuzi's own levels get none.
    pub start_pause: Option<Duration>,
    pub move_pause: Option<Duration>,
}

pub struct Runner<'a> {
    pub plan: &'a Plan,
    pub pace: Pace,
    pub concurrency: usize,
    /// Keep the conversations of every game, and not only those of forfeits.
    pub keep_logs: bool,
    /// Once set, no game starts and those in progress are given up. A run that ends early sets it.
    pub stop: Arc<AtomicBool>,
}

impl Runner<'_> {
    /// Fails unless the system can start every player.
    pub fn check_players(&self) -> anyhow::Result<()> {
        let launch = |&player: &usize| self.launch(player, self.settings(0, player)?).map(drop);
        self.plan.schedule.entrants.iter().try_for_each(launch)
    }

    /// Asks each of the `players` for one quick move, and reports each problem at once.
    pub fn try_players(
        &self,
        players: &[usize],
        mut warn: impl FnMut(String),
    ) -> anyhow::Result<()> {
        let players = players.iter().copied().take_while(|_| !self.is_stopped());
        let opening = SharedOpening::default();
        let try_player = |player| self.try_player(player, &opening);
        parallel::for_each(self.concurrency, players, try_player, |warning| {
            warning?.into_iter().for_each(&mut warn);
            Ok(())
        })
    }

    /// Plays the `fixtures`, and hands each game to `on_game` on this thread as it ends.
    ///
    /// A round that is in `saved_openings` is played from that opening.
    pub fn run(
        &self,
        fixtures: impl Iterator<Item = Fixture> + Send,
        saved_openings: &HashMap<u64, Vec<Point>>,
        mut on_game: impl FnMut(Finished) -> anyhow::Result<ControlFlow<()>>,
    ) -> anyhow::Result<()> {
        let mut latest = (0, SharedOpening::default());
        let jobs = fixtures.take_while(|_| !self.is_stopped()).map(move |fixture| {
            if fixture.round != latest.0 {
                latest = (fixture.round, SharedOpening::default());
            }
            (fixture, Arc::clone(&latest.1))
        });
        let play = |(fixture, shared): (Fixture, SharedOpening)| {
            let opening = match saved_openings.get(&fixture.round) {
                Some(moves) => {
                    Game::from_moves(Size::square(self.plan.size)?, self.plan.rule, moves)?
                }
                None => self.opening(fixture.round, &shared)?,
            };
            self.play(fixture, opening)
        };
        parallel::for_each_until(self.concurrency, jobs, play, |game| {
            let flow =
                game.and_then(|game| game.map_or(Ok(ControlFlow::Continue(())), &mut on_game));
            if !matches!(flow, Ok(ControlFlow::Continue(()))) {
                self.stop.store(true, Ordering::Relaxed);
            }
            flow
        })
    }

    /// Every game gets new processes, so that none depends on the games before it.
    fn play(&self, fixture: Fixture, opening: Game) -> anyhow::Result<Option<Finished>> {
        let [black, white] = fixture.players.map(|player| {
            let brain = self.launch(player, self.settings(fixture.game, player)?)?;
            anyhow::Ok(Seat { player, brain })
        });
        Encounter::new(opening, self.plan.empty_opening()?, [black?, white?])
            .play(fixture, self.keep_logs)
    }

    fn try_player(&self, player: usize, opening: &SharedOpening) -> anyhow::Result<Option<String>> {
        let mut settings = self.settings(0, player)?;
        let patience = settings.turn.saturating_add(settings.tolerance).min(TRIAL_PATIENCE);
        settings.turn = settings.turn.min(TRIAL_TURN);
        settings.tolerance = patience.saturating_sub(settings.turn);
        for (_, value) in settings.info.iter_mut().filter(|(key, _)| key == "timeout") {
            *value = settings.turn.as_millis().to_string();
        }
        let game = self.opening(0, opening)?;
        let (mut brain, ruled) = (self.launch(player, settings)?, self.plan.empty_opening()?);
        let trial = brain.start(game.size(), game.rule()).and_then(|()| match &ruled {
            Some(opening) => brain.ask_opening(opening).map(drop),
            None => brain.ask_move(&game).map(drop),
        });
        let name = self.plan.name(player);
        Ok(match trial {
            Ok(()) => {
                brain.end();
                let said = brain.objections().join("\", \"");
                (!said.is_empty())
                    .then(|| format!("{name} rejects an INFO key or value: \"{said}\""))
            }
            Err(BrainError::Stopped) => None,
            Err(error) if let Openings::Ruled(rule) = self.plan.openings => bail!(
                "{name} cannot play {}: the Gomocup protocol has no way to ask for its steps, and \
                 the brain does not know wuzi's own command for them ({error})",
                rule.title()
            ),
            Err(error) => Some(format!("{name} failed a trial move, and may forfeit: {error}")),
        })
    }

    fn opening(&self, round: u64, shared: &SharedOpening) -> anyhow::Result<Game> {
        let Plan { rule, seed, ref openings, .. } = *self.plan;
        let size = Size::square(self.plan.size)?;
        let moves: &[Point] = match openings {
            Openings::Generated {} => {
                let draw = || LevelOpenings::new(size, rule).draw(opening_seed(seed, round));
                return Ok(shared.get_or_init(draw).clone()?);
            }
            Openings::Listed(list) => &list[round as usize % list.len()].0,
            Openings::Swap2 | Openings::Ruled(_) => &[],
        };
        Ok(Game::from_moves(size, rule, moves)?)
    }

    fn settings(&self, game: u64, player: usize) -> anyhow::Result<Settings> {
        let entrant = &self.plan.players[player];
        let usual = entrant.settings(self.plan.brain_seed(game, player))?;
        let pause = |given: Option<Duration>, usual| match entrant.launch {
            Launch::Difficulty(_) => given.unwrap_or_default(),
            Launch::Command(_) => given.unwrap_or(usual),
        };
        Ok(Settings {
            tolerance: Duration::from_millis(self.plan.tolerance_ms),
            start_limit: self.pace.start_limit,
            start_pause: pause(self.pace.start_pause, usual.start_pause),
            move_pause: pause(self.pace.move_pause, usual.move_pause),
            stop: Arc::clone(&self.stop),
            ..usual
        })
    }

    fn launch(&self, player: usize, settings: Settings) -> anyhow::Result<Brain> {
        if let Some(file) = self.plan.players[player].files.edited_code() {
            let name = self.plan.name(player);
            bail!(
                "{file:?} changed during the match. Restore it to go on, or play {name:?}'s games \
                 again: in a saved match, with --replay {name:?}"
            );
        }
        let number = self.plan.schedule.place(player).map_or(0, |place| place + 1);
        let launch = || anyhow::Ok(Brain::launch(self.plan.players[player].command()?, settings)?);
        launch()
            .with_context(|| format!("cannot start player {number}, {}", self.plan.name(player)))
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}
