use std::collections::HashSet;

use rand::prelude::*;

use super::*;
use crate::game::testing::{game_after, points, random_game};
use crate::game::{Origin, Outcome, Rule, Side, Size};
use crate::random::Generator;
use crate::record::GameTree;

const DOUBLE_THREE: &str = "f8 a1 g8 a15 h6 o1 h7 o15";

fn nodes(count: u64) -> Options {
    Options::default().with_nodes(count)
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

/// The slow twin: the plain referee plays every legal reply, and the proof must make five in time.
struct BruteForce<'a> {
    proof: &'a Proof,
    game: Game,
    defences: Vec<Point>,
    checked: HashSet<(Vec<(Point, usize)>, Point)>,
}

impl BruteForce<'_> {
    fn check(proof: &Proof) -> bool {
        let (game, checked) = (proof.game().clone(), HashSet::new());
        BruteForce { proof, game, defences: Vec::new(), checked }.wins(proof.plies())
    }

    fn wins(&mut self, plies: usize) -> bool {
        let (attacker, step) = (self.proof.attacker(), self.proof.answer(&self.defences).unwrap());
        let mut stones = Vec::from_iter(self.game.stones().map(|(at, side)| (at, side as usize)));
        stones.sort_unstable();
        if !self.checked.insert((stones, step.point)) {
            return true;
        }
        self.game.play(step.point).unwrap();
        let fives =
            Vec::from_iter(self.game.free_points().filter(|&at| self.game.wins(at, attacker)));
        let is_won = match self.game.outcome() {
            Some(outcome) => outcome == Outcome::Five(attacker),
            None => {
                let replies = self.game.legal_moves();
                plies >= 3
                    && replies.into_iter().all(|reply| self.survives(reply, &fives, plies - 2))
            }
        };
        self.game.undo();
        is_won
    }

    fn survives(&mut self, reply: Point, fives: &[Point], plies: usize) -> bool {
        self.game.play(reply).unwrap();
        self.defences.push(reply);
        let is_five = |&five: &Point| five != reply && self.game.wins(five, self.proof.attacker());
        let is_won =
            self.game.outcome().is_none() && (fives.iter().any(is_five) || self.wins(plies));
        self.defences.pop();
        self.game.undo();
        is_won
    }
}

fn small_games(rule: Rule) -> impl Iterator<Item = Game> {
    let mut rng = Generator::seed_from_u64(5);
    std::iter::repeat_with(move || {
        random_game(Size::square(9).unwrap(), rule, rng.random_range(8..30), &mut rng)
    })
}

#[test]
fn every_proof_holds_against_brute_force_under_every_rule() {
    for rule in Rule::ALL {
        let mut long_proofs = [0; 2];
        for game in small_games(rule) {
            let solution = solve(&game, nodes(5_000)).unwrap();
            let Some(proof) = solution.proof() else { continue };
            let count = &mut long_proofs[proof.method() as usize];
            assert!(*count >= 4 || BruteForce::check(proof), "{rule} {:?}", game.moves());
            *count += usize::from(proof.plies() > 5);
            if long_proofs.iter().all(|&count| count >= 4) {
                break;
            }
        }
    }
}

/// The plies of the quickest VCF within `plies`, by trying every four on the plain referee.
fn quickest_vcf(game: &mut Game, plies: usize) -> bool {
    let side = game.side_to_move();
    game.legal_moves().into_iter().any(|four| {
        game.play(four).unwrap();
        let fives = Vec::from_iter(game.free_points().filter(|&at| game.wins(at, side)));
        let is_won = game.outcome() == Some(Outcome::Five(side))
            || plies >= 3
                && !fives.is_empty()
                && game.free_points().all(|at| !game.wins(at, !side))
                && (fives.len() > 1 || game.foul(fives[0]).is_some() || {
                    game.play(fives[0]).unwrap();
                    let goes_on = quickest_vcf(game, plies - 2);
                    game.undo();
                    goes_on
                });
        game.undo();
        is_won
    })
}

#[test]
fn the_shortest_win_by_fours_is_the_one_that_brute_force_finds() {
    let options = nodes(1 << 30).with_method(Method::Vcf).with_shortest(true);
    for rule in [Rule::Standard, Rule::Renju] {
        for mut game in small_games(rule).take(60) {
            let solution = solve(&game, options).unwrap();
            let plies = solution.proof().map(Proof::plies).filter(|&plies| plies <= 7);
            let expected = [1, 3, 5, 7].into_iter().find(|&plies| quickest_vcf(&mut game, plies));
            assert_eq!(plies, expected, "{rule} {:?}", game.moves());
        }
    }
}

#[test]
fn the_line_meets_a_double_three_with_a_block() {
    let solution = solve(&game_after(Rule::Freestyle, DOUBLE_THREE), nodes(50_000)).unwrap();
    let proof = solution.proof().unwrap();
    assert_eq!((proof.plies(), proof.tactic()), (5, Tactic::DoubleThree(point("h8"))));
    assert!(points("e8 i8 h5 h9").contains(&proof.main_line()[1]), "{solution}");
    let tree: GameTree = proof.to_sgf(Origin::Top).parse().unwrap();
    assert!(tree.leaves().count() > 1);
    for leaf in tree.leaves() {
        assert_eq!(tree.game_at(leaf).unwrap().outcome(), Some(Outcome::Five(Side::Black)));
    }
}

#[test]
fn it_tells_no_win_from_running_out() {
    let game = game_after(Rule::Freestyle, "h8 a1 i9 o1 j8 a15");
    let verdict = |options| solve(&game, options).unwrap().verdict;
    assert_eq!(verdict(nodes(1_000).with_method(Method::Vcf)), Verdict::NoWin);
    assert_eq!(verdict(nodes(1)), Verdict::Undecided);
    assert!(matches!(verdict(nodes(5_000_000)), Verdict::Win(_)));
}

#[test]
fn a_foul_trap_is_named() {
    let game = game_after(Rule::Renju, "f8 e5 g8 f6 h6 d4 h7 c3 b2");
    let solution = solve(&game_after(Rule::Renju, "f8 d4 g8 e5 h6 f6 h7 a15 c3"), nodes(999));
    let solution = solution.unwrap();
    assert_eq!(solution.proof().unwrap().trap(), Some((point("h8"), Foul::DoubleThree)));
    assert!(solution.to_string().ends_with(": g7, and h8 is a double three"), "{solution}");
    assert_eq!(solve(&game, nodes(9)).unwrap().proof().map(Proof::plies), Some(1));
}

#[test]
fn a_move_that_does_not_win_is_refuted() {
    let tried = |rule, moves, name| {
        let solver = Solver::for_move(&game_after(rule, moves), point(name), nodes(20_000));
        solver.unwrap().finish()
    };
    assert!(tried(Rule::Freestyle, DOUBLE_THREE, "h8").proof().is_some());
    let foul = tried(Rule::Renju, DOUBLE_THREE, "h8");
    assert_eq!(foul.refutation, Some(Refutation::Foul(Foul::DoubleThree)));
    let too_slow = tried(Rule::Freestyle, "a1 h8 a15 i8 o1 j8", "o15");
    assert!(matches!(too_slow.refutation, Some(Refutation::CounterWin(_))));
    let blocked = tried(Rule::Freestyle, "a1 o15 a2 o1 a3 h15", "a4");
    assert_eq!(blocked.refutation, Some(Refutation::Defence(point("a5"))));
}

#[test]
fn a_four_that_already_stands_counts_for_a_tried_move() {
    let tried = |rule, moves, name| {
        let options = nodes(20_000).with_method(Method::Vcf);
        Solver::for_move(&game_after(rule, moves), point(name), options).unwrap().finish()
    };
    let (open, closed) = ("c2 o1 d2 o3 e2 o5 f2 o7", "c2 b2 d2 o3 e2 o5 f2 o7");
    assert_eq!(tried(Rule::Freestyle, open, "a15").proof().map(Proof::plies), Some(3));
    for name in ["a15", "h2"] {
        let refutation = tried(Rule::Freestyle, closed, name).refutation;
        assert_eq!(refutation, Some(Refutation::Defence(point("g2"))), "{name}");
    }
    // Here g2 would now make six, so nothing is threatened.
    assert_eq!(tried(Rule::Standard, closed, "h2").refutation, Some(Refutation::NotAFour));
}

#[test]
fn a_threats_defences_are_exactly_the_moves_after_which_it_fails() {
    let options = nodes(1 << 30).with_method(Method::Vcf);
    let threats = small_games(Rule::Renju).filter_map(|game| {
        Some((Solver::for_threat(&game, options).unwrap().finish().defences?, game))
    });
    for (defences, game) in threats.take(12) {
        for reply in game.legal_moves() {
            let mut after = game.clone();
            after.play(reply).unwrap();
            let is_four = after.free_points().any(|at| after.wins(at, game.side_to_move()));
            let fails = solve(&after, options).is_ok_and(|it| it.proof().is_some());
            assert!(is_four || defences.stops.contains(&reply) != fails, "{:?}", after.moves());
        }
    }
}
