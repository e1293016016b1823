//! The engine as a whole: tactics, limits, and what happens when things go wrong.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use super::*;
use crate::game::testing::{diagram, game_after, points, random_game};
use crate::game::{Cell, Outcome, Rule, Side, Size};
use crate::random::Generator;
use crate::record::parse_pos;
use crate::search::Score;

const QUIET: &str = "g6 f9 h6 f6 k8 k4 d8";

fn nodes(count: u64) -> Limits {
    Limits::default().with_nodes(count)
}

fn hell(game: &Game, request: &Request) -> Report {
    Engine::new(Difficulty::Hell).search(game, request, |_| {}).unwrap()
}

/// An engine whose clock moves on by `tick` each time it is read.
fn ticking(tick: Duration) -> Engine {
    let (mut engine, reads) = (Engine::new(Difficulty::Hell), AtomicU32::new(0));
    engine.set_clock(move || tick * reads.fetch_add(1, Relaxed));
    engine
}

fn think_ticking(tick: Duration, game: &Game, limits: Limits) -> Report {
    ticking(tick).search(game, &Request::play(limits), |_| {}).unwrap()
}

#[test]
fn every_setting_plays_whole_legal_games_under_every_rule() {
    let settings = ["random", "beginner", "easy", "normal", "hard", "strength20", "hell"];
    for (seed, (rule, name)) in
        Rule::ALL.into_iter().flat_map(|rule| settings.map(|name| (rule, name))).enumerate()
    {
        let mut engine = Engine::new(name.parse().unwrap());
        engine.set_seed(seed as u64);
        let mut game = Game::new(Size::new(5 + seed % 7, 26 - seed % 19).unwrap(), rule);
        while game.outcome().is_none() {
            let point = engine.choose_move(&game, nodes(500)).unwrap();
            assert!(game.foul(point).is_none() || game.legal_points().next().is_none());
            game.play(point).unwrap();
        }
    }
}

#[test]
fn from_easy_up_a_five_comes_first_and_a_block_second() {
    for name in ["easy", "normal", "hard", "strength0", "hell"] {
        let mut engine = Engine::new(name.parse().unwrap());
        for (moves, expected) in
            [("h8 g8 i8 a1 j8 a2 k8 a3 o1 a4", "l8"), ("h8 g8 i8 a1 j8 a3 k8", "l8")]
        {
            let report = engine
                .search(&game_after(Rule::Freestyle, moves), &Request::play(nodes(999)), |_| {})
                .unwrap();
            assert_eq!((report.best_move(), report.nodes), (points(expected)[0], 0));
        }
    }
}

#[test]
fn beginner_often_overlooks_a_three_and_sometimes_a_four_but_takes_its_five() {
    let mut engine = Engine::new(Difficulty::Beginner);
    engine.set_seed(1);
    let mut misses_in_200 = |moves, wanted| {
        let (game, wanted) = (game_after(Rule::Freestyle, moves), points(wanted));
        let chosen = (0..200).map(|_| engine.choose_move(&game, nodes(1)).unwrap());
        chosen.filter(|point| !wanted.contains(point)).count()
    };
    assert!((70..150).contains(&misses_in_200("h8 h9 i8 g10 j8", "f8 g8 k8 l8")));
    assert!((15..70).contains(&misses_in_200("h8 g8 i8 g9 j8 a3 k8", "l8")));
    assert_eq!(misses_in_200("h8 g8 i8 a1 j8 a2 k8 a3", "l8"), 0);
}

#[test]
fn no_level_below_hell_asks_the_network() {
    let game = game_after(Rule::Standard, QUIET);
    for name in ["hard", "strength45", "strength80"] {
        let lines = |model: Arc<Model>| {
            let mut engine = Engine::new(name.parse().unwrap());
            engine.set_model(model);
            engine.set_seed(3);
            engine.search(&game, &Request::play(Limits::default()), |_| {}).unwrap().lines
        };
        assert_eq!(lines(Model::shipped()), lines(Model::shipped().with_network(None).into()));
    }
}

#[test]
fn an_announced_win_is_converted_in_time_under_every_rule() {
    let mut rng = Generator::seed_from_u64(4);
    let mut wins = 0;
    for round in 0..100 {
        let mut game = random_game(Size::default(), Rule::ALL[round % 5], 7 + round % 12, &mut rng);
        let (attacker, mut engines) =
            (game.side_to_move(), [(); 2].map(|()| Engine::new(Difficulty::Hell)));
        let report = engines[0].search(&game, &Request::play(nodes(5_000)), |_| {}).unwrap();
        let Some(plies) = report.score().plies_to_win() else { continue };
        wins += 1;
        for ply in 0..plies as usize + 4 {
            if game.outcome().is_none() {
                game.play(engines[ply % 2].choose_move(&game, nodes(20_000)).unwrap()).unwrap();
            }
        }
        assert_eq!(game.outcome().and_then(Outcome::winner), Some(attacker), "{:?}", game.moves());
    }
    assert!(wins >= 20);
}

#[test]
fn white_forces_black_onto_a_foul_in_renju() {
    let rows = ". . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . x . . .
                . . . . . x . . .
                x o o o * . . . .
                . . . . . . x . .
                . . . . . . . x .";
    let (game, marks) = diagram(Rule::Renju, Side::White, rows);
    let report = hell(&game, &Request::play(nodes(5_000)));
    assert_eq!((report.best_move(), report.score()), (marks[0], Score::win_in(3)));
}

#[test]
fn a_foul_trap_whose_fours_lie_far_apart_is_seen_by_white_and_seen_coming_by_black() {
    let moves = parse_pos("j7h8m7i7h6k7i6l5m6j4j5m4m5n4n5k3h4l3l4m3o4l2j3").unwrap();
    let mut game = Game::from_moves(Size::default(), Rule::Renju, &moves).unwrap();
    let report = hell(&game, &Request::play(nodes(20_000)));
    assert!(report.score().plies_to_win().is_some(), "{report:?}");
    let fatal = game.undo().unwrap();
    let others = game.free_points().filter(|&point| point != fatal);
    let report = hell(&game, &Request::analyze(nodes(50_000), 1).with_excluded(others));
    assert!(report.score().plies_to_loss().is_some(), "{report:?}");
}

#[test]
fn scattered_stones_on_the_largest_board_get_the_same_score_for_either_side() {
    let size = Size::square(Size::MAX).unwrap();
    let is_stone = |point: &Point| point.x.is_multiple_of(3) && point.y.is_multiple_of(3);
    let score = |owner: Side| {
        let stones = size.points().filter(is_stone).map(|point| (point, owner));
        let game = Game::from_setup(size, Rule::Freestyle, stones, owner).unwrap();
        hell(&game, &Request::analyze(Limits::default().with_depth(1), 1)).score()
    };
    assert!(score(Side::Black) == score(Side::White) && score(Side::Black).win_chance() > 0.9);
}

#[test]
fn a_lopsided_value_is_damped_only_if_the_model_has_a_network() {
    // These tables give whoever is to move 5,000 points, and a network of zeros adds nothing.
    let tables = Model::from_tables(std::iter::repeat(5_000));
    let scores = [Some(bytemuck::zeroed_box()), None].map(|network| {
        let mut engine = Engine::new(Difficulty::Hell);
        engine.set_model(Arc::new(tables.with_network(network)));
        let request = Request::analyze(Limits::default().with_depth(1), 1);
        engine.search(&game_after(Rule::Freestyle, "h8"), &request, |_| {}).unwrap().score()
    });
    assert_eq!(scores, [Score(-1_500), Score(-5_000)]);
}

#[test]
fn a_search_in_slices_ends_as_the_whole_one_does() {
    let game = game_after(Rule::Standard, "h8 i9 j9");
    let (request, mut engine) = (Request::analyze(nodes(20_000), 2), Engine::new(Difficulty::Hell));
    engine.start(&game, &request).unwrap();
    let mut depths = Vec::new();
    let sliced = loop {
        match engine.advance(Duration::ZERO, |_| {}).unwrap() {
            Slice::Paused(so_far) => depths.push(so_far.depth),
            Slice::Finished(report) => break report,
        }
    };
    assert!(depths.len() > 3 && depths.is_sorted_by(|a, b| a < b), "{depths:?}");
    let whole = hell(&game, &request);
    assert_eq!((sliced.lines, sliced.nodes), (whole.lines, whole.nodes));
}

#[test]
fn no_win_is_claimed_beyond_the_200th_stone_in_renju() {
    for (moves_left, expected) in [(2, Score::default()), (3, Score::win_in(3))] {
        let three =
            points("f15 g15 h15").into_iter().map(|point| (point, Cell::Stone(Side::White)));
        let walls =
            Size::default().points().take(197 - moves_left).map(|point| (point, Cell::Wall));
        let game =
            Game::unjudged(Size::default(), Rule::Renju, three.chain(walls), Side::White).unwrap();
        assert_eq!(hell(&game, &Request::analyze(nodes(5_000), 1)).score(), expected);
    }
}

#[test]
fn a_node_limit_is_kept_and_repeatable_without_a_seed() {
    let search = || Report {
        elapsed: Duration::ZERO,
        ..hell(&game_after(Rule::Standard, QUIET), &Request::play(nodes(20_000)))
    };
    assert_eq!(search(), search());
    assert!((20_000..20_010).contains(&search().nodes));
}

#[test]
fn a_seed_fixes_the_game_and_seeds_differ() {
    for name in ["easy", "normal", "hard", "hell"] {
        let opening = |seed| {
            let (mut engine, mut game) =
                (Engine::new(name.parse().unwrap()), game_after(Rule::Freestyle, "h8"));
            engine.set_seed(seed);
            (0..4)
                .for_each(|_| game.play(engine.choose_move(&game, nodes(2_000)).unwrap()).unwrap());
            game.moves().to_vec()
        };
        assert_eq!(opening(1), opening(1));
        assert!((0..6).map(opening).collect::<BTreeSet<_>>().len() > 2, "{name}");
    }
}

#[test]
fn analysis_ranks_distinct_moves_and_honours_exclusions() {
    let game = game_after(Rule::Freestyle, "h8 a1 i8 a3 j8 a5 k8 a7");
    let report = hell(&game, &Request::analyze(nodes(20_000), 3));
    let firsts: BTreeSet<Point> = report.lines[..2].iter().map(|line| line.moves[0]).collect();
    assert_eq!(Vec::from_iter(firsts), points("g8 l8"));
    assert_eq!(
        report.lines.iter().map(|line| line.score).collect::<Vec<_>>(),
        [1, 1, 3].map(Score::win_in)
    );
    let blocked = Request { excluded: points("g8 l8"), ..Request::play(nodes(20_000)) };
    assert_eq!(hell(&game, &blocked).score(), Score::win_in(3));
}

#[test]
fn mirror_images_are_ranked_once_and_every_move_is_still_listed() {
    for (moves, most_twins) in [("h8", 7), ("h8 i9", 1), ("g8 h8 i8", 3), (QUIET, 0)] {
        let game = game_after(Rule::Standard, moves);
        let excluded = points("g7");
        let request = Request::analyze(Limits::default().with_depth(2), 225);
        let lines = hell(&game, &request.with_excluded(excluded.clone())).lines;
        assert_eq!(lines.iter().map(|line| line.twins.len()).max(), Some(most_twins));
        for point in game.free_points() {
            let covering = Vec::from_iter(lines.iter().filter(|line| line.covers(point)));
            assert_eq!(covering.len(), usize::from(!excluded.contains(&point)), "{point}");
            let mut images = game.symmetries().into_iter().map(|it| it.apply(point, game.size()));
            assert!(covering.iter().all(|it| images.all(|p| it.covers(p) || p == excluded[0])));
        }
    }
}

#[test]
fn an_analysis_keeps_its_node_limit_inside_the_first_depth_and_then_reports_depth_0() {
    let game = game_after(Rule::Renju, QUIET);
    for lines in [1, 3, 225] {
        let report = hell(&game, &Request::analyze(nodes(20), lines));
        assert!(report.depth == 0 && report.nodes <= 25, "{report:?}");
        assert!(report.lines.is_sorted_by(|a, b| a.score >= b.score));
    }
    let whole = Request { finishes_first_depth: true, ..Request::analyze(nodes(20), 225) };
    let report = hell(&game, &whole);
    assert_eq!((report.depth, report.lines.len()), (1, game.legal_points().count()));
}

#[test]
fn a_search_that_is_cut_short_calls_a_position_lost_only_if_every_move_loses() {
    let mut rng = Generator::seed_from_u64(9);
    let mut losses = 0;
    for round in 0..300 {
        let game = random_game(Size::default(), Rule::Freestyle, 8 + round % 8, &mut rng);
        let request = Request::analyze(nodes(200 + 5 * round as u64), 1);
        let report = hell(&game, &request);
        if report.score().plies_to_loss().is_some() {
            losses += 1;
            let deeper = hell(&game, &Request::analyze(nodes(20_000), 1));
            assert!(deeper.score().plies_to_loss().is_some(), "{:?}", game.moves());
        }
    }
    assert!(losses >= 10, "{losses}");
}

#[test]
fn the_search_stops_at_its_deadline_with_the_best_move_so_far() {
    let limits = Limits::default().with_turn(Duration::from_millis(100));
    let report =
        think_ticking(Duration::from_millis(1), &game_after(Rule::Freestyle, QUIET), limits);
    assert!(report.depth > 1);
    assert!((97..=99).contains(&report.elapsed.as_millis()), "{:?}", report.elapsed);
}

#[test]
fn a_long_win_gets_a_second_look_and_a_short_one_does_not() {
    let limits = Limits::default().with_turn(Duration::from_secs(10));
    let think = |moves| {
        think_ticking(Duration::from_millis(1), &game_after(Rule::Freestyle, moves), limits)
    };
    let long = think("g10 h7 e9 e6 h8 d7 i9");
    assert!(long.score().plies_to_win().is_some_and(|plies| plies > 9));
    assert!((250..2_000).contains(&long.elapsed.as_millis()), "{long:?}");
    assert!(think("h8 a1 i8 a3 j8 a5").elapsed.as_millis() < 50);
}

#[test]
fn the_first_iteration_runs_even_with_no_time_left() {
    let limits = Limits::default().with_time_left(Duration::ZERO);
    let report = think_ticking(
        Duration::from_micros(100),
        &game_after(Rule::Freestyle, "h8 a1 i8 a15 j8"),
        limits,
    );
    assert_eq!(report.depth, 1);
    assert!(points("g8 k8").contains(&report.best_move()));
}

#[test]
fn a_stall_in_the_first_iteration_does_not_leave_the_search_without_a_score() {
    let request = Request::play(Limits::default().with_turn(Duration::from_millis(20)));
    for rule in Rule::ALL {
        let report =
            ticking(Duration::from_secs(1)).search(&game_after(rule, QUIET), &request, |_| {});
        assert!(report.unwrap().known_score().is_some());
    }
}

#[test]
fn a_search_that_has_no_answer_says_why() {
    let (mut engine, game) = (Engine::new(Difficulty::Hell), game_after(Rule::Renju, QUIET));
    let request = Request::play(nodes(5_000));
    engine.set_threads(2);
    let panicked = engine.search(&game, &request, |_| panic!("injected"));
    assert_eq!(panicked, Err(SearchError::Panicked("injected".into())));
    let nowhere = request.clone().with_excluded(game.size().points());
    assert_eq!(engine.search(&game, &nowhere, |_| {}), Err(SearchError::AllExcluded));
    let won = game_after(Rule::Renju, "h8 a1 i8 a2 j8 a3 k8 a4 l8");
    assert_eq!(engine.search(&won, &request, |_| {}), Err(SearchError::GameOver));
    assert_eq!(engine.advance(Duration::ZERO, |_| {}), Err(SearchError::NotStarted));
    assert!(engine.search(&game, &request, |_| {}).unwrap().depth > 0);
}

#[test]
fn an_engine_can_cross_threads_and_panics() {
    fn is_sound<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>(_: T) {}
    is_sound((Engine::new(Difficulty::Hell), Request::play(nodes(1))));
}
