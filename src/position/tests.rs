//! The incremental position against its slow twins: a fresh load, and the referee.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::prelude::*;

use super::*;
use crate::game::Point;
use crate::game::testing::{clustered_move, diagram, random_game};
use crate::random::Generator;

fn assert_same(played: &Position, loaded: &Position) {
    assert_eq!(
        (played.hash(), played.side, played.moves_left()),
        (loaded.hash(), loaded.side, loaded.moves_left())
    );
    assert_eq!((played.free, played.stones), (loaded.free, loaded.stones));
    assert_eq!(
        (played.frame().counts, played.frame().threats),
        (loaded.frame().counts, loaded.frame().threats)
    );
    assert_eq!(played.recent_moves(), loaded.recent_moves());
    assert!(played.lines == loaded.lines && played.spots == loaded.spots);
}

fn assert_agrees_with_referee(position: &Position, game: &Game) {
    let mover = game.side_to_move();
    for point in game.free_points() {
        for side in Side::BOTH {
            assert_eq!(
                position.makes(point.into(), side, Threat::Five),
                game.wins(point, side),
                "{point}"
            );
        }
        assert_eq!(position.is_foul(point.into(), mover), game.foul(point).is_some(), "{point}");
    }
    if position.faces_five() {
        let stops_all = |&point: &Point| {
            let stones = game
                .size()
                .points()
                .map(|p| (p, if p == point { Cell::Stone(mover) } else { game.at(p) }));
            let after = Game::unjudged(game.size(), game.rule(), stones, !mover).unwrap();
            !after.free_points().any(|five| after.wins(five, !mover))
        };
        let near_five = |point: &Point| {
            position
                .points_making(!mover, Threat::Five)
                .iter()
                .all(|five| five.point().distance(*point) <= 5)
        };
        let blocks: Vec<Point> =
            position.five_blocks().into_iter().flatten().map(Square::point).collect();
        assert_eq!(
            blocks,
            game.free_points().filter(near_five).filter(stops_all).collect::<Vec<_>>()
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_games_agree_after_every_move_and_undo(
        rule in prop::sample::select(&Rule::ALL[..]),
        (width, height) in prop_oneof![(5..=26usize, 5..=26usize), (9..=11usize, 9..=11usize)],
        dead_stones in 0..4usize,
        seed: u64,
    ) {
        let mut rng = Generator::seed_from_u64(seed);
        let size = Size::new(width, height).unwrap();
        let dead = size.points().sample(&mut rng, dead_stones).into_iter().map(|point| (point, Cell::Wall));
        let mut game = Game::unjudged(size, rule, dead, Side::Black).unwrap();
        let (mut played, mut loaded) = (Position::new(&game), Position::new(&game));
        for _ in 0..100 {
            let Some(point) = clustered_move(&game, &mut rng) else { break };
            game.play(point).unwrap();
            played.play(point.into());
            if game.outcome().is_some() || rng.random_ratio(1, 8) {
                game.undo();
                played.undo();
            }
            loaded.load(&game);
            assert_same(&played, &loaded);
            assert_agrees_with_referee(&played, &game);
        }
    }
}

#[test]
fn every_move_but_a_defence_allows_the_plain_win() {
    let mut rng = Generator::seed_from_u64(2);
    let mut threats_seen = 0;
    for round in 0..1500 {
        let game =
            random_game(Size::square(11).unwrap(), Rule::ALL[round % 5], 8 + round % 23, &mut rng);
        let mut position = Position::new(&game);
        if Side::BOTH.iter().any(|&side| position.threats(side).has(Threat::Five)) {
            continue;
        }
        let Some((plies, defences)) = position.defences() else { continue };
        threats_seen += 1;
        for point in game.legal_points().filter(|&point| !defences.contains(point.into())) {
            position.play(point.into());
            assert!(
                position.plain_win().is_some_and(|win| win <= plies),
                "{point} after {:?}",
                game.moves()
            );
            position.undo();
        }
    }
    assert!(threats_seen > 200);
}

fn assert_defences(rule: Rule, rows: &str) {
    let (game, marks) = diagram(rule, Side::White, rows);
    let (_, defences) = Position::new(&game).defences().unwrap();
    assert_eq!(defences.iter().map(Square::point).collect::<Vec<_>>(), marks);
}

#[test]
fn an_open_three_is_met_at_its_ends_or_by_a_four() {
    assert_defences(Rule::Freestyle, ". . . * x x x * . .");
    assert_defences(Rule::Freestyle, ". o * x x x * * .");
    assert_defences(Rule::Freestyle, ". . * x x * x * . \n . \n o o o * * .");
}

#[test]
fn a_four_three_wins_unless_the_block_makes_a_four() {
    let rows = ". . . . . . .
                . . . . . . .
                . . . . x . .
                . . . . x . .
                o x x x . . .
                . . . . . o .
                . . . . . o .";
    let plain_win =
        |rows: &str| Position::new(&diagram(Rule::Freestyle, Side::Black, rows).0).plain_win();
    assert_eq!(plain_win(rows), Some(5));
    assert_eq!(plain_win(&format!("{rows} \n . . . . . o .")), None);
}

#[test]
fn a_four_has_a_follow_up_if_it_strengthens_another_threat_or_may_force_a_foul() {
    let has_follow_up = |rule, side, rows: &str| {
        let (game, marks) = diagram(rule, side, &format!(". \n . \n . \n {rows}"));
        Position::new(&game).four_has_follow_up(marks[0].into())
    };
    let four_and_two = "o x x x * . \n . . . . x .";
    assert!(!has_follow_up(Rule::Freestyle, Side::Black, four_and_two));
    let with_another_four = format!("{four_and_two} \n . \n o x x x . .");
    assert!(has_follow_up(Rule::Freestyle, Side::Black, &with_another_four));

    let block_makes_two_threes = "x o o o * . . . \n . . . . . x x . \n . . . . . x . x";
    assert!(has_follow_up(Rule::Renju, Side::White, block_makes_two_threes));
    assert!(!has_follow_up(Rule::Freestyle, Side::White, block_makes_two_threes));
}

#[test]
fn the_hash_tells_rules_sizes_and_sides_apart() {
    let hash = |size, rule, side| {
        Position::new(&Game::unjudged(Size::square(size).unwrap(), rule, [], side).unwrap()).hash()
    };
    let base = hash(15, Rule::Freestyle, Side::Black);
    assert_ne!(base, hash(20, Rule::Freestyle, Side::Black));
    assert_ne!(base, hash(15, Rule::Standard, Side::Black));
    assert_ne!(base, hash(15, Rule::Freestyle, Side::White));
}
