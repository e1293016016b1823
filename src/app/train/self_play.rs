//! The engine against itself, keeping what each search thought.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use indicatif::ProgressBar;
use rand::prelude::*;

use super::League;
use super::data::{self, Move, TrainingGame, Writer};
use crate::app::arena::Shard;
use crate::app::parallel;
use crate::engine::{Engine, Limits, Request};
use crate::eval::Model;
use crate::game::{Game, Point};
use crate::position::scramble;
use crate::random::Generator;
use crate::strategy::Difficulty;

/// A longer game is heading for a draw, and its positions are all alike.
const LONGEST_GAME: usize = 130;
/// One move in this many is a careless one: a search meets far worse positions than good play does.
const STRAY_EVERY: u32 = 25;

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
    pub fn run(
        &self,
        folder: &Path,
        threads: usize,
        progress: &ProgressBar,
    ) -> anyhow::Result<usize> {
        fs::create_dir_all(folder)?;
        let name = format!(
            "seed{}-{}.{}",
            self.seed,
            self.shard.to_string().replace('/', "of"),
            data::EXTENSION
        );
        let (mut writer, earlier) = Writer::open(&folder.join(name))?;
        let done: HashSet<u32> = earlier.iter().map(|game| game.number).collect();
        let missing = (0..self.games)
            .filter(|&number| self.shard.holds(number.into()) && !done.contains(&number));
        progress.set_length(missing.clone().count() as u64);
        let mut positions = 0;
        parallel::for_each(
            threads,
            missing,
            |number| self.play(number),
            |game| {
                positions += game.positions();
                progress.inc(1);
                writer.append(&game)
            },
        )?;
        Ok(positions)
    }

    pub fn play(&self, number: u32) -> TrainingGame {
        let mut rng = Generator::seed_from_u64(scramble(self.seed) ^ u64::from(number));
        let league = self.leagues[number as usize % self.leagues.len()];
        let mut engine = Engine::new(Difficulty::Hell);
        engine.set_model(self.model.clone());
        engine.set_seed(rng.random());
        let mut game = league.opening(&mut engine, &mut rng);
        let mut moves: Vec<Move> =
            game.moves().iter().map(|&played| Move { played, best: played, score: None }).collect();

        let request = Request::play(Limits::default().with_nodes(self.nodes));
        while let Some(report) = engine.think(&game, &request, |_| {}) {
            let (best, searched) =
                (report.best_move(), report.depth > 1 || report.score().is_forced());
            let strays =
                searched && !report.score().is_forced() && rng.random_ratio(1, STRAY_EVERY);
            let played = strays.then(|| careless_move(&game, &mut rng)).flatten().unwrap_or(best);
            moves.push(Move { played, best, score: searched.then(|| report.score()) });
            let is_decided = report.score().plies_to_win().is_some_and(|plies| plies <= 5);
            if game.play(played).is_err()
                || game.outcome().is_some()
                || is_decided
                || moves.len() >= LONGEST_GAME
            {
                break;
            }
        }
        TrainingGame { number, league, moves }
    }
}

fn careless_move(game: &Game, rng: &mut Generator) -> Option<Point> {
    let mut engine = Engine::new(Difficulty::Easy);
    engine.set_seed(rng.random());
    engine.best_move(game, Limits::default())
}
