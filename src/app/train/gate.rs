//! The gate: quick matches between two settings of the engine, inside this process.

use std::sync::Arc;

use rand::prelude::*;

use super::League;
use super::playout::{Draws, play_out};
use crate::app::arena::stats::Pairs;
use crate::app::parallel;
use crate::engine::{Engine, Limits, Request};
use crate::eval::Model;
use crate::game::{Game, Side};
use crate::position::scramble;
use crate::random::Generator;
use crate::search::Params;
use crate::strategy::Difficulty;

#[derive(Clone)]
pub struct Contender {
    pub model: Arc<Model>,
    pub params: Params,
}

impl Contender {
    pub fn new(model: Arc<Model>) -> Self {
        Self { params: Params::default(), model }
    }

    fn engine(&self) -> Engine {
        let mut engine = Engine::new(Difficulty::Hell);
        engine.set_model(self.model.clone());
        engine.set_params(self.params);
        engine
    }
}

/// The conditions of a match.
pub struct Gate<'a> {
    /// Taken in turn.
    pub leagues: &'a [League],
    pub pairs: u64,
    /// For each move.
    pub limits: Limits,
    pub seed: u64,
    pub threads: usize,
}

impl Gate<'_> {
    /// How the first contender fared.
    pub fn run(
        &self,
        contenders: [&Contender; 2],
        mut after_pair: impl FnMut(Pairs),
    ) -> anyhow::Result<Pairs> {
        let mut pairs = Pairs::default();
        parallel::for_each(
            self.threads,
            0..self.pairs,
            |number| self.play_pair(contenders, number),
            |half_points| {
                pairs.add(half_points?);
                after_pair(pairs);
                Ok(())
            },
        )?;
        Ok(pairs)
    }

    /// The first contender's half points, from 0 to 4, over one opening with both colours.
    pub fn play_pair(
        &self,
        [first, second]: [&Contender; 2],
        number: u64,
    ) -> anyhow::Result<usize> {
        let leagues = self.leagues.len() as u64;
        let mut rng = Generator::seed_from_u64(!scramble(self.seed) ^ number);
        let league = self.leagues[(number % leagues) as usize];
        let opening = match league.level_opening((scramble(self.seed) >> 1) + number / leagues)? {
            Some(opening) => opening,
            None => league.random_opening(&mut second.engine(), &mut rng)?,
        };
        // The seed varies the games when an opening comes round again.
        let seed = rng.random();
        let blacks_half_points = |players| {
            anyhow::Ok(match self.winner(opening.clone(), players, seed)? {
                Some(Side::Black) => 2,
                Some(Side::White) => 0,
                None => 1,
            })
        };
        Ok(blacks_half_points([first, second])? + 2 - blacks_half_points([second, first])?)
    }

    fn winner(
        &self,
        game: Game,
        players: [&Contender; 2],
        seed: u64,
    ) -> anyhow::Result<Option<Side>> {
        let mut engines = players.map(Contender::engine);
        engines.iter_mut().for_each(|engine| engine.set_seed(seed));
        play_out(game, Draws::Stop, |game| {
            let engine = &mut engines[game.side_to_move() as usize];
            let report = engine.search(game, &Request::play(self.limits), |_| {})?;
            Ok((report.best_move(), report.known_score()))
        })
    }
}
