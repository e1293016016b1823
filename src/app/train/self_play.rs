//! The engine against itself, keeping what each search thought.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rand::prelude::*;

use super::data::{self, Move, TrainingGame, Writer};
use super::playout::{Draws, play_out};
use super::{League, Progress, forks};
use crate::app::arena::Shard;
use crate::app::parallel;
use crate::engine::{Engine, Limits, Request};
use crate::eval::Model;
use crate::game::{Game, Point};
use crate::position::scramble;
use crate::random::Generator;
use crate::strategy::Difficulty;

/// The detours that branch off each game.
const DETOURS: usize = 2;
/// One game in this many goes on though it looks drawn, so that the model knows late positions too.
const PLAYED_ON_EVERY: u32 = 8;

pub struct SelfPlay<'a> {
    pub model: Arc<Model>,
    /// Taken in turn.
    pub leagues: &'a [League],
    pub games: u32,
    pub nodes: u64,
    pub seed: u64,
    pub shard: Shard,
}

impl SelfPlay<'_> {
    /// Plays the games that its file in `folder` still lacks, and returns how many positions they hold.
    pub fn run(&self, folder: &Path, threads: usize, progress: Progress) -> anyhow::Result<usize> {
        fs::create_dir_all(folder)?;
        let (mut writer, earlier) = Writer::open(&self.file(folder))?;
        let missing = self.missing(&earlier);
        let (total, mut played, mut positions) = (missing.len(), 0, 0);
        parallel::for_each(
            threads,
            missing.into_iter(),
            |number| self.play(number),
            |games| {
                let games = games?;
                played += 1;
                positions += games.iter().map(TrainingGame::positions).sum::<usize>();
                progress(played, total);
                writer.append(&games)
            },
        )?;
        Ok(positions)
    }

    /// Whether its file in `folder` holds all its games.
    pub fn is_played(&self, folder: &Path) -> anyhow::Result<bool> {
        let file = self.file(folder);
        Ok(file.exists() && self.missing(&data::read_all(&[file])?).is_empty())
    }

    fn file(&self, folder: &Path) -> PathBuf {
        let shard = self.shard.to_string().replace('/', "of");
        folder.join(format!("seed{}-{shard}.{}", self.seed, data::EXTENSION))
    }

    fn missing(&self, played: &[TrainingGame]) -> Vec<u32> {
        let played: HashSet<u32> = played.iter().map(|game| game.number).collect();
        let is_missing =
            |number: &u32| self.shard.holds((*number).into()) && !played.contains(number);
        (0..self.games).filter(is_missing).collect()
    }

    /// A game, and then its forks. They share its number, so that all are held out together or none.
    pub fn play(&self, number: u32) -> anyhow::Result<Vec<TrainingGame>> {
        let (trunk, mut engine, mut rng) = self.trunk(number)?;
        let (engine, league, moves) = (&mut engine, trunk.league, &trunk.moves);
        let before = |index: usize| {
            let played = Vec::from_iter(moves[..index].iter().map(|step| step.played));
            Game::from_moves(league.size, league.rule, &played)
        };
        let mut branches = Vec::new();
        if let Some(index) = forks::swing(moves) {
            let mut game = before(index)?;
            if forks::try_another(&mut game, moves[index].played, engine, self.limits()) {
                branches.push(self.play_on(game, engine, Draws::Stop)?);
            }
        }
        let is_open = |index: &usize| moves[*index].score.is_some_and(|score| !score.is_forced());
        for index in (0..moves.len()).filter(is_open).sample(&mut rng, DETOURS) {
            let mut game = before(index)?;
            forks::detour(&mut game, engine, &mut rng)?;
            branches.push(self.play_on(game, engine, Draws::Stop)?);
        }
        let forks = branches.into_iter().map(|moves| TrainingGame { number, league, moves });
        Ok([trunk].into_iter().chain(forks).collect())
    }

    /// The game alone, with the engine and the random numbers that its forks go on with.
    pub fn trunk(&self, number: u32) -> anyhow::Result<(TrainingGame, Engine, Generator)> {
        let mut rng = Generator::seed_from_u64(scramble(self.seed) ^ u64::from(number));
        let league = self.leagues[number as usize % self.leagues.len()];
        let mut engine = Engine::new(Difficulty::Hell);
        engine.set_model(self.model.clone());
        engine.set_seed(rng.random());
        let opening = league.random_opening(&mut engine, &mut rng)?;
        let draws = if rng.random_ratio(1, PLAYED_ON_EVERY) { Draws::PlayOn } else { Draws::Stop };
        let moves = self.play_on(opening, &mut engine, draws)?;
        Ok((TrainingGame { number, league, moves }, engine, rng))
    }

    /// All the moves of the finished game. Those that it already had get no score.
    fn play_on(&self, game: Game, engine: &mut Engine, draws: Draws) -> anyhow::Result<Vec<Move>> {
        let unscored = |&played: &Point| Move { played, best: played, score: None };
        let mut moves = Vec::from_iter(game.moves().iter().map(unscored));
        play_out(game, draws, |game| {
            let report = engine.search(game, &Request::play(self.limits()), |_| {})?;
            let score = Some(report.score()).filter(|score| report.depth > 1 || score.is_forced());
            moves.push(Move { score, ..unscored(&report.best_move()) });
            Ok((report.best_move(), score))
        })?;
        Ok(moves)
    }

    fn limits(&self) -> Limits {
        Limits::default().with_nodes(self.nodes)
    }
}
