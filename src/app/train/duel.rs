//! Quick matches between two settings of the engine, inside this process.

use std::sync::Arc;

use indicatif::ProgressBar;
use rand::prelude::*;

use super::League;
use crate::app::arena::stats::Pairs;
use crate::app::parallel;
use crate::engine::{Engine, Limits, Request};
use crate::eval::Model;
use crate::game::{Game, Side};
use crate::position::scramble;
use crate::random::Generator;
use crate::search::Params;
use crate::strategy::Difficulty;

/// A game still open at this length is called a draw.
const LONGEST_GAME: usize = 150;

#[derive(Clone)]
pub struct Contender {
    pub model: Arc<Model>,
    pub params: Params,
}

impl Contender {
    pub fn new(model: Arc<Model>) -> Self {
        Self { params: Params::suiting(&model), model }
    }

    fn engine(&self) -> Engine {
        let mut engine = Engine::new(Difficulty::Hell);
        engine.set_model(self.model.clone());
        engine.set_params(self.params);
        engine
    }
}

/// The conditions of a match.
pub struct Duel<'a> {
    /// Taken in turn.
    pub leagues: &'a [League],
    pub pairs: u64,
    /// For each move.
    pub limits: Limits,
    pub seed: u64,
    pub threads: usize,
}

impl Duel<'_> {
    /// How the first contender fared.
    pub fn run(
        &self,
        contenders: [&Contender; 2],
        progress: &ProgressBar,
    ) -> anyhow::Result<Pairs> {
        let mut pairs = Pairs::default();
        progress.set_length(self.pairs);
        parallel::for_each(
            self.threads,
            0..self.pairs,
            |number| self.play_pair(contenders, number),
            |half_points| {
                pairs.add(half_points);
                progress.inc(1);
                Ok(())
            },
        )?;
        Ok(pairs)
    }

    /// The first contender's half points, from 0 to 4, over one opening with both colours.
    pub fn play_pair(&self, [first, second]: [&Contender; 2], number: u64) -> usize {
        let league = self.leagues[number as usize % self.leagues.len()];
        let mut rng = Generator::seed_from_u64(!scramble(self.seed) ^ number);
        let opening = league.opening(&mut second.engine(), &mut rng);
        let blacks_half_points = |players| match self.winner(opening.clone(), players) {
            Some(Side::Black) => 2,
            Some(Side::White) => 0,
            None => 1,
        };
        blacks_half_points([first, second]) + 2 - blacks_half_points([second, first])
    }

    /// A game ends early once one side announces a win and the other the loss.
    fn winner(&self, mut game: Game, players: [&Contender; 2]) -> Option<Side> {
        let (mut engines, mut resigned) = (players.map(Contender::engine), None);
        let request = Request::play(self.limits);
        while game.outcome().is_none() && game.moves().len() < LONGEST_GAME {
            let side = game.side_to_move();
            let report = engines[side as usize].think(&game, &request, |_| {})?;
            if resigned == Some(!side) && report.score().plies_to_win().is_some() {
                return Some(side);
            }
            resigned = report.score().plies_to_loss().map(|_| side);
            game.play(report.best_move()).ok()?;
        }
        game.outcome()?.winner()
    }
}
