//! wuzi as a player: its moves, its decisions under an opening rule, and its hints.

use std::time::Duration;

use rand::SeedableRng;

use crate::analysis::Purpose;
use crate::analysis::decision::{DecisionError, decide_at};
use crate::engine::{Control, Engine, Limits, Request, SearchError, Slice};
use crate::game::Game;
use crate::opening::{Action, Opening};
use crate::random::{Generator, fresh_seed, seed_for_move};
use crate::search::{Report, Score};
use crate::strategy::Difficulty;

/// An [`Engine`] with a difficulty, a seed and limits. It always answers, even with no time or
/// after a stop.
///
/// With one seed, a node limit and one thread, it plays the same game in every front end.
///
/// ```
/// use wuzi::opening::{Opening, OpeningRule};
/// use wuzi::session::Player;
/// use wuzi::{Control, Difficulty, Limits, Rule, Size};
///
/// let mut player = Player::new(Difficulty::Hard);
/// player.set_seed(7);
/// player.set_limits(Limits::default().with_nodes(2_000));
/// let mut opening = Opening::new(OpeningRule::Swap2, Size::default(), Rule::Standard)?;
/// while opening.step().is_some() {
///     for action in player.take_turn(opening.game(), Some(&opening), &Control::default())? {
///         opening.apply(action)?;
///     }
/// }
/// let hint = player.hint(opening.game(), None, &Control::default())?;
/// assert!(hint.actions[0].point().is_some() && hint.reason.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Player {
    engine: Engine,
    seed: Option<u64>,
    limits: Limits,
    /// The difficulty for decisions under an opening rule. `None` uses the one for moves.
    pub(crate) opening_difficulty: Option<Difficulty>,
    /// Makes unseeded decisions vary even at `hell` under a node or depth limit, where they would repeat.
    pub(crate) varies_openings: bool,
}

/// What `hell` would do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// One move, or a whole turn of an opening. Never empty.
    pub actions: Vec<Action>,
    /// What the move is for, and its score. `None` in an opening, and for the first stone.
    pub reason: Option<(Purpose, Score)>,
}

impl From<Engine> for Player {
    fn from(engine: Engine) -> Self {
        let limits = Limits::default();
        Self { engine, seed: None, limits, opening_difficulty: None, varies_openings: false }
    }
}

impl Player {
    /// A player whose games vary, and who thinks for up to a second.
    pub fn new(difficulty: Difficulty) -> Self {
        Engine::new(difficulty).into()
    }

    /// How well it plays.
    pub fn difficulty(&self) -> Difficulty {
        self.engine.difficulty()
    }

    /// Changes the difficulty, also in the middle of a game.
    pub fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.engine.set_difficulty(difficulty);
    }

    /// Makes its games repeatable. Each random choice then depends only on the seed and the number
    /// of stones, and not on earlier games or on moves that were taken back.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = Some(seed);
    }

    /// Sets what each [turn](Self::take_turn) or [hint](Self::hint) may spend.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Its engine: to set the threads, memory, model or clock, or to run a review on.
    pub fn engine_mut(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// Forgets what earlier searches learned, and frees the hash table.
    pub fn new_game(&mut self) {
        self.engine.forget();
    }

    /// Its decision if `opening` has a step left, and otherwise its move in `game`.
    ///
    /// A decision may end the opening with the same player to move, who then takes another turn.
    pub fn take_turn(
        &mut self,
        game: &Game,
        opening: Option<&Opening>,
        control: &Control,
    ) -> Result<Vec<Action>, DecisionError> {
        let request = Request::play(self.limits).with_control(control.clone());
        match opening.filter(|opening| opening.step().is_some()) {
            Some(opening) => self.decide(opening, &request),
            None => Ok(vec![Action::Place(self.search(game, &request, |_| {})?.best_move())]),
        }
    }

    /// As [`take_turn`](Self::take_turn), but at full strength and with a reason.
    ///
    /// A hint fills the hash table. To leave a seeded game as it is, ask a second player.
    pub fn hint(
        &mut self,
        game: &Game,
        opening: Option<&Opening>,
        control: &Control,
    ) -> Result<Hint, DecisionError> {
        let request = Request::analyze(self.limits, 1).with_control(control.clone());
        if let Some(opening) = opening.filter(|opening| opening.step().is_some()) {
            let actions = self.decide_at(Difficulty::Hell, opening, &request)?;
            return Ok(Hint { actions, reason: None });
        } else if game.moves().is_empty() && game.legal_moves().contains(&game.size().centre()) {
            return Ok(Hint { actions: vec![Action::Place(game.size().centre())], reason: None });
        }
        let report =
            self.search(game, &Request { finishes_first_depth: true, ..request }, |_| {})?;
        let best = &report.lines[0];
        let reason = Some((Purpose::of(game, best), best.score));
        Ok(Hint { actions: vec![Action::Place(report.best_move())], reason })
    }

    /// The whole turn that is due in `opening`, within the limits of `request`.
    pub fn decide(
        &mut self,
        opening: &Opening,
        request: &Request,
    ) -> Result<Vec<Action>, DecisionError> {
        self.decide_at(self.opening_difficulty.unwrap_or(self.difficulty()), opening, request)
    }

    /// As [`Engine::search`], with the player's seed.
    ///
    /// With a seed and a limit of nodes or depth, an analysis starts from an empty hash table, so
    /// that its result does not depend on what was searched before.
    pub fn search(
        &mut self,
        game: &Game,
        request: &Request,
        observer: impl FnMut(&Report),
    ) -> Result<Report, SearchError> {
        self.engine_for(game, request).search(game, request, observer)
    }

    /// As [`Engine::start`], with the player's seed.
    pub fn start(&mut self, game: &Game, request: &Request) -> Result<(), SearchError> {
        self.engine_for(game, request).start(game, request)
    }

    /// Goes on with the search of [`start`](Self::start) for about `slice`.
    pub fn advance(&mut self, slice: Duration) -> Result<Slice, SearchError> {
        self.engine.advance(slice, |_| {})
    }

    /// The engine and the random numbers for a decision in `game` that takes many searches.
    pub(crate) fn for_decision(&mut self, game: &Game, limits: Limits) -> (&mut Engine, Generator) {
        let repeats =
            limits.is_counted() && self.difficulty() == Difficulty::Hell && !self.varies_openings;
        let seed = self.seed_for(game).or(repeats.then_some(0)).unwrap_or_else(fresh_seed);
        (self.seeded_engine(game), Generator::seed_from_u64(seed))
    }

    fn decide_at(
        &mut self,
        difficulty: Difficulty,
        opening: &Opening,
        request: &Request,
    ) -> Result<Vec<Action>, DecisionError> {
        let (engine, mut rng) = self.for_decision(opening.game(), request.limits());
        decide_at(difficulty, engine, opening, request, &mut rng)
    }

    fn engine_for(&mut self, game: &Game, request: &Request) -> &mut Engine {
        if self.seed.is_some() && request.lines.is_some() && request.limits.is_counted() {
            self.engine.forget();
        }
        self.seeded_engine(game)
    }

    fn seeded_engine(&mut self, game: &Game) -> &mut Engine {
        if let Some(seed) = self.seed_for(game) {
            self.engine.set_seed(seed);
        }
        &mut self.engine
    }

    fn seed_for(&self, game: &Game) -> Option<u64> {
        self.seed.map(|seed| seed_for_move(seed, game.moves().len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::game_after;
    use crate::opening::tests::opening_after;

    const LEVELS: [&str; 6] = ["random", "easy", "normal", "hard", "strength60", "hell"];

    fn player(level: &str, seed: u64) -> Player {
        let mut player = Player::new(level.parse().unwrap());
        player.set_seed(seed);
        player.set_limits(Limits::default().with_nodes(1_000));
        player
    }

    #[test]
    fn renju_opens_on_the_centre_at_every_level() {
        let (game, centre) = (game_after(Rule::Renju, ""), ["h8".parse().unwrap()]);
        for (level, seed) in LEVELS.into_iter().flat_map(|it| [(it, 1), (it, 2), (it, 3)]) {
            let mut player = player(level, seed);
            assert_eq!(player.take_turn(&game, None, &Control::default()).unwrap(), centre);
            assert_eq!(player.hint(&game, None, &Control::default()).unwrap().actions, centre);
        }
    }

    #[test]
    fn a_stopped_player_still_has_a_move_a_decision_and_a_hint() {
        let (game, stopped) = (game_after(Rule::Renju, "h8 a1 i8 a15 j8"), Control::default());
        let opening = opening_after("soosyrv", "h8 h9 i9 stay g7 count=8 stay");
        stopped.stop();
        for mut player in LEVELS.map(|level| player(level, 0)) {
            player.set_limits(Limits::endless());
            assert_eq!(player.take_turn(&game, None, &stopped).unwrap().len(), 1);
            assert_eq!(player.take_turn(&game, Some(&opening), &stopped).unwrap().len(), 8);
            let block = player.hint(&game, None, &stopped).unwrap().actions[0].to_string();
            assert!(block == "g8" || block == "k8", "{block}");
        }
    }

    #[test]
    fn a_seeded_move_does_not_depend_on_earlier_random_choices() {
        let (mut player, game) = (player("random", 5), game_after(Rule::Freestyle, "h8"));
        let mut turn = || player.take_turn(&game, None, &Control::default()).unwrap();
        assert_eq!(turn(), turn());
    }
}
