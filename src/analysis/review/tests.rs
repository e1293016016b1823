use super::*;
use crate::engine::{Control, Engine, Limits};
use crate::game::testing::{game_after, points};
use crate::game::{Game, Origin, Rule};
use crate::opening::tests::opening_after;
use crate::strategy::Difficulty;

fn reviewer(rule: Rule, moves: &str) -> Reviewer {
    let tree = GameTree::from(&game_after(rule, moves));
    Reviewer::new(&tree, Limits::default().with_nodes(3_000)).unwrap()
}

fn searched(reviewer: Reviewer) -> Review {
    reviewer.finish(&mut Engine::new(Difficulty::Hell)).unwrap()
}

fn by(mut reviewer: Reviewer, search: impl Fn(&Game, u32) -> Vec<Line>) -> Review {
    for _ in 0..reviewer.progress().1 {
        reviewer.judge_move(&mut |game, effort| Ok(search(game, effort))).unwrap();
    }
    reviewer.into_review()
}

/// Reviews `moves` with a search that knows only `script`: a move count, a move and its score.
fn scripted(moves: &str, script: &[(usize, &str, Score)]) -> Review {
    by(reviewer(Rule::Freestyle, moves), |game, _| {
        let known = script.iter().filter(|(count, ..)| *count == game.moves().len());
        known.map(|&(_, line, score)| Line::new(score, points(line))).collect()
    })
}

fn grades(review: &Review) -> Vec<Option<Grade>> {
    review.moves.iter().map(|reviewed| Some(reviewed.mistake.as_ref()?.grade)).collect()
}

fn lost_after(review: &Review) -> Option<(Side, usize)> {
    review.lost_after().map(|(loser, reviewed)| (loser, reviewed.number))
}

#[test]
fn the_win_chance_given_away_grades_a_move() {
    // Against a level alternative these cost 12, 18 and 32 points.
    for (reply, grade) in [(100, None), (150, Some(Grade::Mistake)), (300, Some(Grade::Blunder))] {
        assert_eq!(
            grades(&scripted("h8", &[(0, "a1", Score(0)), (1, "i9", Score(reply))])),
            [grade]
        );
    }
}

#[test]
fn a_bad_position_is_graded_by_odds() {
    // From 12%, these leave 7%, 4% and 1%. Below 1% nothing is told apart, and a lead is no bad position.
    let (mistake, blunder) = (Some(Grade::Mistake), Some(Grade::Blunder));
    for (best, played, grade) in [
        (-400, -520, None),
        (-400, -640, mistake),
        (-400, -900, blunder),
        (-1000, -3000, None),
        (900, 600, None),
    ] {
        assert_eq!(Grade::of(Score(played), Score(best)), grade, "{best} {played}");
    }
}

#[test]
fn the_move_that_lost_has_its_reason_and_the_best_resistance_however_bad_the_position() {
    for (other, advice) in [(-100, "better g8 (38%)"), (-2000, "best resistance g8 (1%)")] {
        let script = [(5, "a3", Score(0)), (5, "g8", Score(other)), (7, "l8", -Score::win_in(2))];
        let review = scripted("h8 a1 i8 a2 j8 a3 k8 a4 l8", &script);
        assert_eq!(review.moves[5].score, -Score::win_in(4));
        let remark = review.remark(&review.moves[5], Origin::Top).unwrap();
        assert!(remark.contains("a3 allows an open four") && remark.contains(advice), "{remark}");
        assert_eq!(
            review.conclusion(Origin::Top),
            "Result: black wins (five in a row). After move 6, a3, white was lost by force."
        );
    }
}

#[test]
fn no_move_is_blamed_for_a_position_that_was_set_up_lost() {
    let tree = "(;AB[hh][ih][jh][kh]AW[aa][ac][ae]PL[W];W[gh];B[lh])".parse().unwrap();
    let review = searched(Reviewer::new(&tree, Limits::default().with_nodes(999)).unwrap());
    assert_eq!(review.turning_point(Origin::Top), "Before move 1, g8, white was lost by force.");
}

#[test]
fn only_a_forced_result_is_shown_as_certain() {
    let shown = |score: Score| (score.in_words(), score.rounded_win_chance());
    assert_eq!(shown(Score(5000)), ("99%".into(), 0.999));
    assert_eq!(shown(Score(-5000)), ("1%".into(), 0.001));
    assert_eq!(shown(Score::win_in(3)), ("won".into(), 1.0));
}

#[test]
fn a_second_look_clears_a_move_that_only_seemed_to_lose_the_game_or_the_win() {
    // The best move's score and the reply's, at first sight and then at a second look.
    let (won, lost) = (Score::win_in(5), -Score::win_in(20));
    for scores in [[Score(0), won, lost, won], [won, Score(-900), won, lost]] {
        let review = by(reviewer(Rule::Freestyle, "h8"), |game, effort| {
            let score = scores[game.moves().len() + if effort == 1 { 0 } else { 2 }];
            vec![Line::new(score, points("a1"))]
        });
        assert_eq!(grades(&review), [None]);
    }
}

#[test]
fn a_forced_win_that_is_thrown_away_is_marked_however_good_the_rest() {
    let review = scripted("h8", &[(0, "a1", Score::win_in(9)), (1, "i9", Score(-900))]);
    assert_eq!((grades(&review), lost_after(&review)), (vec![Some(Grade::Mistake)], None));
}

#[test]
fn no_move_after_the_loss_had_a_better_one() {
    let (won, lost) = (Score::win_in(9), -Score::win_in(4));
    let script = [(0, "h8", won), (1, "a1", Score(0)), (2, "j10", won), (3, "a1", lost)];
    let review = scripted("h8 i9 j10", &script);
    assert_eq!((grades(&review), lost_after(&review)), (vec![None; 3], Some((Side::White, 1))));
}

#[test]
fn each_mistake_has_its_reason() {
    let cases = [
        (Rule::Renju, "f8 a1 g8 a15 h6 o1 h7 o15 h8", "is a double three, which is forbidden"),
        (Rule::Freestyle, "h8 a1 i8 o1 j8 a15 b2", "misses an open four at "),
        (Rule::Freestyle, "h8 g8 i8 i9 j8 g9 k9 g10 k10 a1", "allows a four-three at k8"),
        (Rule::Renju, "f8 d4 g8 e5 h6 a15 c3 f6 h7", "lets white force a foul at h8"),
    ];
    for (rule, moves, reason) in cases {
        let count = points(moves).len();
        let review = by(reviewer(rule, moves).starting_at(count), |game, _| {
            let request = crate::engine::Request::analyze(Limits::default().with_nodes(3_000), 2);
            let mut lines =
                Engine::new(Difficulty::Hell).search(game, &request, |_| {}).unwrap().lines;
            // However bad the position, the move before is to be judged.
            if game.moves().len() + 1 == count {
                lines.iter_mut().for_each(|line| line.score = line.score.max(Score(0)));
            }
            lines
        });
        let said = review.explain(&review.moves[count - 1], Origin::Top).unwrap_or_default();
        assert!(said.contains(reason), "{moves}: {said}");
        assert_eq!(grades(&review).iter().flatten().count(), 1);
    }
}

#[test]
fn the_annotated_game_keeps_its_line_and_gains_the_better_one() {
    let review = searched(reviewer(Rule::Freestyle, "h8 h9 i7 i9 g7 g9 a1 j9 f9 k9"));
    let tree: GameTree = review.to_tree(Origin::Bottom).to_sgf().parse().unwrap();
    assert_eq!(tree.game(), review.tree.game());
    let (seventh, _) = tree.moves().nth(6).unwrap();
    assert!(tree.notes(seventh).comment.contains("a15 allows an open four"), "{}", tree.to_sgf());
    assert!(tree.next_sibling(seventh).is_some() && tree.notes(seventh).property("BM").is_some());
    let [black, white] = &PlayerRecord::of(&[review])[..] else { panic!() };
    assert!(black.blunders > 0 && black.mean_loss > 0.0 && (white.moves, white.games) == (5, 1));
}

/// Reviews a game's first move, h8. It is a blunder if there is a `better` line.
fn annotated(sgf: &str, better: Option<&str>) -> String {
    let reviewer = Reviewer::new(&sgf.parse().unwrap(), Limits::default()).unwrap();
    let review = by(reviewer, |game, _| {
        let line = |moves, score| Line::new(Score(score), points(moves));
        match game.moves().len() {
            0 => Vec::from_iter(better.map(|moves| line(moves, 400))),
            _ => vec![line("o15", 0)],
        }
    });
    review.to_tree(Origin::Top).to_sgf()
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_what_the_user_wrote() {
    let games = [
        "(;B[hh])",
        "(;C[Opening: mine]\n(;B[hh]C[black: 60%\nMistake: I knew (5%).]BM[2])(;B[aa];W[cc]))",
    ];
    let opinions = [None, Some("a1 b2"), Some("d4 e5 f6")];
    for (game, first) in games.iter().flat_map(|game| opinions.map(|first| (game, first))) {
        for second in opinions {
            let twice = annotated(&annotated(game, first), second);
            assert_eq!(twice, annotated(game, second), "{first:?}, then {second:?}");
        }
    }
}

#[test]
fn what_the_user_added_to_a_review_outlives_it() {
    let edited = annotated("(;B[hh])", Some("a1 b2 c3"))
        .replace("AP[wuzi review]", "AP[an editor]")
        .replace("BM[2]", "BM[1]")
        .replace("black: 50%", "Too bold?\nblack: 50%")
        .replace(";W[bb]", ";W[bb]C[Why here?]");
    let again = annotated(&edited, None);
    assert!(again.contains(";B[hh]C[Too bold?\nblack: 50%]BM[1])"), "{again}");
    assert!(again.contains("(;B[aa];W[bb]C[Why here?])"), "{again}");
}

#[test]
fn json_names_every_point_by_its_origin() {
    let review = searched(reviewer(Rule::Freestyle, "h8 h9 i7 i9 g7 g9 a1 j9 f9 k9"));
    let json = serde_json::to_value(review.to_json(Origin::Bottom)).unwrap();
    let (entry, mistake) = (&json["moves"][6], &json["moves"][6]["mistake"]);
    assert_eq!([&json["origin"], &entry["move"]], ["bottom", "a15"]);
    let four = &mistake["reason"]["allowed"]["point"];
    for point in [four, &mistake["refutation"][0], &mistake["better"]["move"], &mistake["line"][0]]
    {
        assert!(point == "f7" || point == "j7", "{mistake}");
    }
}

#[test]
fn setups_and_passes_are_reviewed() {
    let tree = "(;AB[hh][ih][jh]AW[hi][ii][hj][ij]PL[W];W[];B[aa];AE[hh];W[bb])".parse().unwrap();
    let review = searched(Reviewer::new(&tree, Limits::default().with_nodes(999)).unwrap());
    assert_eq!(review.name(&review.moves[0], Origin::Top), "pass");
    assert!(review.explain(&review.moves[1], Origin::Top).unwrap().starts_with("misses an open"));
}

#[test]
fn a_swap_is_judged_as_a_decision_and_no_opening_stone_as_a_move() {
    let tree = GameTree::from(&opening_after("rif", "h8 h9 i9 stay a1"));
    let review = searched(Reviewer::new(&tree, Limits::default().with_nodes(3_000)).unwrap());
    assert_eq!(grades(&review), [None; 4]);
    let remarks = review.opening_remarks(Origin::Bottom);
    assert_eq!(remarks[0], "Opening: RIF, Kagetsu (D4)");
    assert!(remarks[2].contains("stays") && remarks[2].contains("player swaps"), "{remarks:?}");
}

#[test]
fn a_stopped_review_is_no_result() {
    let control = Control::default();
    control.stop();
    let stopped = reviewer(Rule::Freestyle, "h8 a1").with_control(control);
    assert_eq!(stopped.finish(&mut Engine::new(Difficulty::Hell)), Err(ReviewError::Stopped));
}

fn tried(rule: Rule, moves: &str, tries: &str) -> Vec<TriedMove> {
    let mut lesson = Lesson::new(&game_after(rule, moves), Limits::default().with_nodes(500));
    let mut engine = Engine::new(Difficulty::Hell);
    points(tries).into_iter().map(|point| lesson.check(&mut engine, point).unwrap()).collect()
}

#[test]
fn a_try_is_praised_only_if_it_holds() {
    let (won, lost) = (Score::win_in, |plies| -Score::win_in(plies));
    for (score, best, merit) in [
        (won(9), won(3), Merit::Wins),
        (Score(900), won(9), Merit::Fails),
        (Score(-50), Score(0), Merit::Holds),
        (Score(-400), Score(-300), Merit::Fails),
        (Score(-900), Score(-900), Merit::BestResistance),
        (lost(30), Score(-900), Merit::WeakResistance),
        (lost(28), lost(30), Merit::BestResistance),
        (lost(26), lost(30), Merit::WeakResistance),
    ] {
        assert_eq!(Merit::of(score, best), merit, "{score} {best}");
    }
}

#[test]
fn a_try_has_its_own_reason_and_the_same_answer_twice() {
    let tries = tried(Rule::Freestyle, "h8 g8 i8 h9 j8 i10 k8", "a1 l8 a1");
    let [idle, block, again] = &tries[..] else { panic!() };
    let five = Reason::Allows(crate::solver::Tactic::Five(points("l8")[0]));
    assert_eq!((idle.merit, idle.reason), (Merit::Fails, Some(five)));
    assert_eq!((&idle.refutation, idle), (&points("l8"), again));
    assert!(matches!(block.merit, Merit::Wins | Merit::Holds) && block.reason.is_none());
}

#[test]
fn where_every_move_loses_the_longest_defence_is_asked_for() {
    // Black has a four and an open three.
    let tries = tried(Rule::Freestyle, "h8 g8 i8 a1 j8 o1 k9 a15 k10 o15 k8", "l8 b2");
    assert_eq!([tries[0].score, tries[1].score], [4, 2].map(|plies| -Score::win_in(plies)));
    assert!(tries.iter().all(|it| it.reason.is_some() && it.best.moves[0] == points("l8")[0]));
    assert_eq!([tries[0].merit, tries[1].merit], [Merit::BestResistance, Merit::WeakResistance]);
}

#[test]
fn a_lesson_refuses_a_taken_point() {
    let mut lesson = Lesson::new(&game_after(Rule::Freestyle, "h8"), Limits::default());
    let refusal = lesson.check(&mut Engine::new(Difficulty::Hell), points("h8")[0]);
    assert!(matches!(refusal, Err(ReviewError::Move(_))));
}
