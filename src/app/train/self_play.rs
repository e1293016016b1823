//! The engine against itself, keeping what each search thought.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use rand::prelude::*;

use super::data::{self, Move, TrainingGame, Writer};
use super::playout::play_out;
use super::{League, Progress};
use crate::app::arena::Shard;
use crate::app::parallel;
use crate::engine::{Engine, Limits, Request};
use crate::eval::Model;
use crate::game::{Game, Point};
use crate::position::scramble;
use crate::random::Generator;
use crate::strategy::Difficulty;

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
    pub fn run(&self, folder: &Path, threads: usize, progress: Progress) -> anyhow::Result<usize> {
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
        let (total, mut played, mut positions) = (missing.clone().count(), 0, 0);
        parallel::for_each(
            threads,
            missing,
            |number| self.play(number),
            |game| {
                let game = game?;
                (played, positions) = (played + 1, positions + game.positions());
                progress(played, total);
                writer.append(&game)
            },
        )?;
        Ok(positions)
    }

    pub fn play(&self, number: u32) -> anyhow::Result<TrainingGame> {
        let mut rng = Generator::seed_from_u64(scramble(self.seed) ^ u64::from(number));
        let league = self.leagues[number as usize % self.leagues.len()];
        let mut engine = Engine::new(Difficulty::Hell);
        engine.set_model(self.model.clone());
        engine.set_seed(rng.random());
        let game = league.random_opening(&mut engine, &mut rng)?;
        let mut moves: Vec<Move> =
            game.moves().iter().map(|&played| Move { played, best: played, score: None }).collect();

        play_out(game, |game| {
            let report = engine.search(
                game,
                &Request::play(Limits::default().with_nodes(self.nodes)),
                |_| {},
            )?;
            let (best, is_forced) = (report.best_move(), report.score().is_forced());
            let score = (report.depth > 1 || is_forced).then(|| report.score());
            let strays = score.is_some() && !is_forced && rng.random_ratio(1, STRAY_EVERY);
            let played = if strays { careless_move(game, &mut rng)? } else { best };
            moves.push(Move { played, best, score });
            Ok((played, score))
        })?;
        Ok(TrainingGame { number, league, moves })
    }
}

fn careless_move(game: &Game, rng: &mut Generator) -> anyhow::Result<Point> {
    let mut engine = Engine::new(Difficulty::Easy);
    engine.set_seed(rng.random());
    Ok(engine.choose_move(game, Limits::default())?)
}
