//! The Swap2 opening: propose a level position, or choose the better side of one.

use std::time::{Duration, Instant};

use super::openings::scatter;
use crate::engine::{Engine, Limits, Request};
use crate::game::{Game, Point};
use crate::random::Generator;
use crate::search::Report;
use crate::strategy::Difficulty;

/// An opening within this score is too level to choose a side in, so two stones are added.
const LEVEL: i32 = 15;
/// A decision's share of the match clock is one in this many.
const MATCH_SHARES: u32 = 12;
/// The time when nothing limits the decision.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The nodes of a decision below full strength, and of a proposal that only a depth limits.
const QUICK_NODES: u64 = 200_000;

/// Openings meet in groups of this size. The most level goes up a round, to a search this much longer.
const GROUP: usize = 4;
const FIRST_ROUND_NODES: u64 = 200;
/// The first opening to come through all the rounds is taken, whatever time is left.
const ROUNDS: usize = 8;
/// How far each round's score is likely to be from the truth.
const DOUBT: [i32; ROUNDS] = [160, 110, 75, 50, 35, 25, 15, 0];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    TakeBlack,
    /// Takes white, and plays this move.
    TakeWhite(Point),
    /// Places these stones, and lets the opponent choose.
    Offer(Vec<Point>),
}

impl Decision {
    pub fn stones(&self) -> &[Point] {
        match self {
            Self::TakeBlack => &[],
            Self::TakeWhite(point) => std::slice::from_ref(point),
            Self::Offer(points) => points,
        }
    }
}

/// The decision that is due with the 0, 3 or 5 stones of `game`, within the limits of `request`.
/// `None` if no point is free.
pub fn decide(
    engine: &mut Engine,
    game: &Game,
    request: &Request,
    rng: &mut Generator,
) -> Option<Decision> {
    let mut judge = Judge::new(engine, request);
    match game.moves().len() {
        0 => judge.offer(game, 3, rng),
        3 => {
            let (choice, score) = judge.choose(game, 2)?;
            let offer = (score.abs() <= LEVEL).then(|| judge.offer(game, 2, rng)).flatten();
            offer.or(Some(choice))
        }
        _ => judge.choose(game, 1).map(|(choice, _)| choice),
    }
}

/// Runs many searches on the time and nodes of one request.
struct Judge<'a> {
    engine: &'a mut Engine,
    request: &'a Request,
    started: Instant,
    time: Option<Duration>,
    nodes_left: Option<u64>,
}

/// An opening, and how far from level it may be.
struct Candidate {
    opening: Game,
    tilt: i32,
}

impl<'a> Judge<'a> {
    fn new(engine: &'a mut Engine, request: &'a Request) -> Self {
        let Limits { turn, time_left, nodes, .. } = request.limits;
        let time = turn.into_iter().chain(time_left.map(|left| left / MATCH_SHARES)).min();
        let is_quick = engine.difficulty() != Difficulty::Hell;
        Self {
            engine,
            request,
            started: request.started.unwrap_or_else(Instant::now),
            time: time.or((!request.limits.is_counted()).then_some(DEFAULT_TIME)),
            nodes_left: nodes.into_iter().chain(is_quick.then_some(QUICK_NODES)).min(),
        }
    }

    /// The better side of `game`, and white's score, found with one in `shares` of the limits.
    fn choose(&mut self, game: &Game, shares: u32) -> Option<(Decision, i32)> {
        let turn = self.time_left().map(|time| time / shares);
        let nodes = self.nodes_left.map(|nodes| (nodes / u64::from(shares)).max(1));
        let report = self.search(game, turn, nodes)?;
        let score = report.score().0;
        let decision = match self.engine.difficulty() {
            _ if score < 0 => Decision::TakeBlack,
            Difficulty::Hell => Decision::TakeWhite(report.best_move()),
            _ => {
                let limits = Limits { turn: self.time_left(), ..self.request.limits };
                Decision::TakeWhite(self.engine.best_move(game, limits)?)
            }
        };
        Some((decision, score))
    }

    /// Draws `count` stones again and again, and knocks the tilted out until the limits are spent.
    fn offer(&mut self, game: &Game, count: usize, rng: &mut Generator) -> Option<Decision> {
        if self.time.is_none() {
            self.nodes_left.get_or_insert(QUICK_NODES);
        }
        let mut rounds: [Vec<Candidate>; ROUNDS] = Default::default();
        // One group is judged however short the clock.
        for _ in 0..GROUP {
            let opening = scatter(game, count, rng);
            let report = self.search(&opening, None, Some(FIRST_ROUND_NODES))?;
            rounds[0].push(Candidate { opening, tilt: report.score().0.abs() + DOUBT[0] });
        }
        while rounds[ROUNDS - 1].is_empty() {
            let full = rounds.iter().position(|group| group.len() == GROUP);
            let (opening, round) = match full {
                Some(round) => (most_level(&rounds[round])?.clone(), round + 1),
                None => (scatter(game, count, rng), 0),
            };
            let Some(tilt) = self.tilt(&opening, round) else { break };
            if let Some(played) = full {
                rounds[played].clear();
            }
            rounds[round].push(Candidate { opening, tilt });
        }
        let opening = most_level(rounds.iter().flatten())?;
        Some(Decision::Offer(opening.moves()[game.moves().len()..].to_vec()))
    }

    /// How far from level `opening` may be, or `None` if the limits leave no room for `round`.
    fn tilt(&mut self, opening: &Game, round: usize) -> Option<i32> {
        let nodes = FIRST_ROUND_NODES * (GROUP as u64).pow(round as u32);
        let time_left = self.time_left();
        // A short search may overrun its limit, so none begins in the second half of the time.
        let is_late = time_left.zip(self.time).is_some_and(|(left, time)| left <= time / 2);
        if is_late || self.nodes_left.is_some_and(|left| left < nodes) {
            return None;
        }
        let report = self.search(opening, time_left, Some(nodes))?;
        let tilt = report.score().0.abs();
        let is_deep_enough = self.request.limits.depth.is_some_and(|depth| report.depth >= depth);
        // Otherwise the clock or a stop has cut the search short.
        let is_complete = report.nodes >= nodes / 2 || is_deep_enough || report.score().is_forced();
        is_complete.then_some(tilt + DOUBT[round])
    }

    fn search(
        &mut self,
        game: &Game,
        turn: Option<Duration>,
        nodes: Option<u64>,
    ) -> Option<Report> {
        let limits = Limits { turn, nodes, depth: self.request.limits.depth, ..Limits::default() };
        let request = Request { control: self.request.control(), ..Request::analyze(limits, 1) };
        self.nodes_left = self.nodes_left.map(|left| left.saturating_sub(nodes.unwrap_or(0)));
        self.engine.think(game, &request, |_| {})
    }

    fn time_left(&self) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(self.started.elapsed()))
    }
}

fn most_level<'a>(candidates: impl IntoIterator<Item = &'a Candidate>) -> Option<&'a Game> {
    candidates.into_iter().min_by_key(|candidate| candidate.tilt).map(|best| &best.opening)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::game::testing::game_after;
    use crate::game::{Rule, Size};

    fn decision(game: &Game, nodes: u64, seed: u64) -> Decision {
        let request = Request::play(Limits::default().with_nodes(nodes));
        let mut engine = Engine::new(Difficulty::Hell);
        decide(&mut engine, game, &request, &mut Generator::seed_from_u64(seed)).unwrap()
    }

    #[test]
    fn offered_stones_level_a_tilted_opening_better_than_chance() {
        let tilted = game_after(Rule::Standard, "h8 k10 i8");
        let tilt = |stones: &[Point]| {
            let moves = [tilted.moves(), stones].concat();
            let game = Game::from_moves(tilted.size(), tilted.rule(), &moves).unwrap();
            let request = Request::analyze(Limits::default().with_nodes(5_000), 1);
            let report = Engine::new(Difficulty::Hell).think(&game, &request, |_| {}).unwrap();
            (report.score().win_chance() - 0.5).abs()
        };
        let request = Request::play(Limits::default().with_nodes(30_000));
        let (mut engine, mut rng) = (Engine::new(Difficulty::Hell), Generator::seed_from_u64(0));
        let (mut drawn, mut offered) = (0.0, 0.0);
        for _ in 0..10 {
            drawn += tilt(&scatter(&tilted, 2, &mut rng).moves()[3..]);
            let offer = Judge::new(&mut engine, &request).offer(&tilted, 2, &mut rng).unwrap();
            offered += tilt(offer.stones());
        }
        assert!(offered < 0.75 * drawn, "{offered} against {drawn}");
    }

    #[test]
    fn only_a_level_opening_gets_two_more_stones() {
        let empty = game_after(Rule::Standard, "");
        let response = |seed| {
            let proposal = decision(&empty, 4_000, seed);
            let game = Game::from_moves(empty.size(), empty.rule(), proposal.stones()).unwrap();
            decision(&game, 4_000, seed).stones().len()
        };
        assert!((0..50).any(|seed| response(seed) == 2));
        assert_eq!(
            decision(&game_after(Rule::Standard, "h8 a1 i8"), 4_000, 0),
            Decision::TakeBlack
        );
    }

    #[test]
    fn every_decision_is_legal_on_the_smallest_board_with_one_node() {
        for (rule, seed) in Rule::ALL.into_iter().zip(0..) {
            let mut rng = Generator::seed_from_u64(seed);
            let empty = Game::new(Size::square(Size::MIN).unwrap(), rule);
            for (count, placed) in [(0, 3..=3), (3, 0..=2), (5, 0..=1)] {
                let mut game = scatter(&empty, count, &mut rng);
                let decision = decision(&game, 1, seed);
                assert!(placed.contains(&decision.stones().len()), "{decision:?}");
                decision.stones().iter().for_each(|&point| game.play(point).unwrap());
            }
        }
    }
}
