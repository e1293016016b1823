use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::*;
use crate::engine::Limits;
use crate::game::{Game, Rule, Size};
use crate::opening::tests::{opening_after, random_openings};
use crate::opening::{OpeningRule, StandardOpening};

fn engine(difficulty: Difficulty, seed: u64) -> Engine {
    let mut engine = Engine::new(difficulty);
    engine.set_seed(seed);
    engine
}

fn nodes(count: u64) -> Request {
    Request::play(Limits::default().with_nodes(count))
}

fn hell_decides(opening: &Opening, seed: u64) -> Vec<Action> {
    decide(&mut engine(Difficulty::Hell, seed), opening, &nodes(6_000)).unwrap().actions
}

/// How far from level a search finds `game`, as a win chance.
fn imbalance(game: &Game) -> f64 {
    let request = Request::analyze(Limits::default().with_nodes(5_000), 1);
    let report = engine(Difficulty::Hell, 0).search(game, &request, |_| {}).unwrap();
    (report.score().win_chance() - 0.5).abs()
}

/// Every state on the way through some random openings.
fn random_states(seeds: u64) -> impl Iterator<Item = Opening> {
    random_openings(seeds).flat_map(|opening| opening.history()).map(|(before, _)| before)
}

#[test]
fn every_difficulty_takes_a_whole_legal_turn_from_any_step() {
    let names = ["random", "easy", "normal", "hard", "hell", "strength0", "strength99"];
    let mut engines = names.map(|name| engine(name.parse().unwrap(), 1));
    for (index, opening) in random_states(3).enumerate() {
        let request = nodes([1, 900][index % 2]);
        let decision = decide(&mut engines[index % names.len()], &opening, &request).unwrap();
        let mut now = opening.clone();
        for action in decision.actions {
            assert_eq!(now.turn(), opening.turn());
            now.apply(action).unwrap();
        }
        assert!(now.step().is_none() || now.turn() != opening.turn());
    }
}

#[test]
fn a_turn_keeps_to_its_nodes_and_to_the_hosts_clock() {
    let (mut engine, mut rng) = (engine(Difficulty::Hell, 0), Generator::seed_from_u64(0));
    let readings = AtomicU64::new(0);
    engine.set_clock(move || Duration::from_millis(readings.fetch_add(1, Relaxed)));
    let turn = Duration::from_millis(150);
    for opening in random_states(1).step_by(2) {
        let request = nodes(8_000);
        let mut judge = Judge::new(&mut engine, &request, Skill::FULL, &mut rng);
        whole_turn(&opening, |now| judge.plan(now)).unwrap();
        assert!(judge.visited <= 9_000, "{} nodes at {:?}", judge.visited, opening.actions());

        let started = engine.now();
        decide(&mut engine, &opening, &Request::play(Limits::default().with_turn(turn))).unwrap();
        // Each reading moves this clock, so even answering takes time on it.
        assert!(engine.now() - started < turn * 3 / 2, "{:?}", opening.actions());
    }
}

#[test]
fn a_stopped_request_is_still_answered() {
    let (mut engine, request) = (engine(Difficulty::Hell, 0), Request::play(Limits::endless()));
    request.control().stop();
    for opening in random_states(1) {
        opening.after(&decide(&mut engine, &opening, &request).unwrap().actions).unwrap();
    }
}

#[test]
fn a_finished_opening_has_no_decision() {
    let answer =
        decide(&mut engine(Difficulty::Easy, 0), &opening_after("pro", "h8 h9 a1"), &nodes(1));
    assert_eq!(answer, Err(DecisionError::Refused(Refusal::Over)));
}

#[test]
fn it_takes_the_side_that_is_winning() {
    let cases = [
        ("swap", "h8 a1 i8", "swap"),
        ("swap2", "a1 h8 o15", "stay"),
        ("swap2", "h8 a1 i8 add-two a15 i9", "stay"),
        ("swap2", "a1 h8 o15 add-two i8 a15", "swap"),
        ("rif", "h8 h9 i9", "swap"),
        ("soosyrv", "h8 h9 i9 stay a1 count=3", "stay"),
        ("soosyrv", "h8 i9 f6 stay i8 count=8", "swap"),
        ("rif", "h8 h9 i9 stay g7 offer=j10 offer=a1", "keep=a1"),
        ("taraguchi", "h8 stay h9 stay i9 stay e5", "offer-ten"),
    ];
    for (rule, actions, expected) in cases {
        assert_eq!(
            hell_decides(&opening_after(rule, actions), 0)[0].to_string(),
            expected,
            "{actions}"
        );
    }
}

#[test]
fn the_stronger_black_is_the_more_fifth_moves_it_names() {
    let named = |stones| match hell_decides(&opening_after("soosyrv", stones), 0)[..] {
        [Action::Count(count)] => count,
        ref other => panic!("{other:?}"),
    };
    assert_eq!((named("h8 h9 i9 stay a1"), named("h8 i9 f6 stay i8")), (8, 1));
}

#[test]
fn it_offers_no_two_points_that_mirror_each_other_off_the_centre() {
    // The stones are symmetric about row 9, though the board is not.
    let opening = opening_after("yamaguchi", "h8 i9 h10 count=8 stay g9");
    let offers = opening.after(&hell_decides(&opening, 0)).unwrap().offers().to_vec();
    let shapes: HashSet<_> = offers.iter().map(|it| (it.x.abs_diff(7), it.y.abs_diff(8))).collect();
    assert_eq!(shapes.len(), 8, "{offers:?}");
}

#[test]
fn its_openings_vary_with_the_seed_alone() {
    let empty = opening_after("soosyrv", "");
    assert_eq!(hell_decides(&empty, 1), hell_decides(&empty, 1));
    let name = |seed| StandardOpening::of(empty.after(&hell_decides(&empty, seed)).unwrap().game());
    assert!((0..12).map(name).collect::<HashSet<_>>().len() >= 5);
}

#[test]
fn the_higher_the_difficulty_the_more_level_its_stones() {
    let empty = opening_after("swap2", "");
    let [random, easy, hell] =
        [Difficulty::Random, Difficulty::Easy, Difficulty::Hell].map(|level| {
            let mut engine = engine(level, 0);
            let mut propose = || decide(&mut engine, &empty, &nodes(10_000)).unwrap().actions;
            (0..16).map(|_| imbalance(empty.after(&propose()).unwrap().game())).sum::<f64>()
        });
    assert!(hell < 0.5 * easy.min(random), "{hell} against {easy} and {random}");
}

#[test]
fn decisions_are_split_by_player_and_kind() {
    let opening = opening_after("soosyrv", "h8 h9 i9 stay g7 count=2 stay offer=j10 offer=a1");
    let lengths = |opening| Vec::from_iter(decisions(opening).iter().map(|(_, it)| it.len()));
    assert_eq!(lengths(&opening), [3, 1, 2, 1, 2]);
    assert_eq!(lengths(&opening_after("swap2", "h8 h9 i9 add-two g7")), [3, 1]);
}

#[test]
fn a_bad_decision_is_blamed_and_a_good_one_is_not() {
    let loss = |rule, actions| {
        let (before, actions) = decisions(&opening_after(rule, actions)).pop().unwrap();
        let mut engine = engine(Difficulty::Easy, 0);
        let verdict = assess(&mut engine, &before, &actions, &nodes(15_000)).unwrap();
        verdict.better.map_or(0.0, |it| it.score.win_chance() - verdict.score.win_chance())
    };
    let bad = [
        ("swap2", "h8 a1 i8"),
        ("swap2", "h8 a1 i8 stay"),
        ("swap2", "h8 a1 i8 add-two"),
        ("soosyrv", "h8 h9 i9 stay a1 count=1"),
        ("rif", "h8 h9 i9 stay g7 offer=j10 offer=a1"),
        ("rif", "h8 h9 i9 stay g7 offer=j10 offer=a1 keep=j10"),
        ("taraguchi", "h8 stay i9 stay f6 stay i8 offer-ten"),
    ];
    for (rule, actions) in bad {
        assert!(loss(rule, actions) > 0.15, "{actions}");
    }
    let good = [
        ("swap2", "h8 a1 i8 swap"),
        ("rif", "h8 h9 i9 stay g7 offer=j10 offer=a1 keep=a1"),
        ("taraguchi", "h8 swap"),
    ];
    for (rule, actions) in good {
        assert_eq!(loss(rule, actions), 0.0, "{actions}");
    }
}

#[test]
fn any_decision_can_be_assessed() {
    let mut engine = engine(Difficulty::Hell, 0);
    for (before, actions) in random_openings(2).flat_map(|opening| decisions(&opening)) {
        let verdict = assess(&mut engine, &before, &actions, &nodes(300)).unwrap();
        if let Some(better) = verdict.better {
            assert!(better.score > verdict.score && before.after(&better.actions).is_ok());
        }
    }
}

#[test]
fn a_level_swap2_opening_gets_two_more_stones() {
    let empty = opening_after("swap2", "");
    let response = |seed| hell_decides(&empty.after(&hell_decides(&empty, seed)).unwrap(), seed);
    assert!((0..50).any(|seed| response(seed)[0] == Action::AddTwo));
}

#[test]
fn swap2_is_legal_on_the_smallest_board_with_one_node() {
    for (rule, seed) in Rule::ALL.into_iter().zip(0..) {
        let size = Size::square(Size::MIN).unwrap();
        let mut opening = Opening::new(OpeningRule::Swap2, size, rule).unwrap();
        while opening.step().is_some() {
            let decision = decide(&mut engine(Difficulty::Hell, seed), &opening, &nodes(1));
            opening = opening.after(&decision.unwrap().actions).unwrap();
        }
        assert!(matches!(opening.game().moves().len(), 3 | 5));
    }
}
