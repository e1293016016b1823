//! Seeded properties of a book. They run on a small board, where lines often transpose.

use std::collections::HashMap;

use rand::prelude::*;

use super::key::Hashes;
use super::*;
use crate::engine::Engine;
use crate::game::{Game, Point, Side, Symmetry};
use crate::random::Generator;
use crate::record::{Ending, GameTree, NodeId, ReadOptions, parse_pos};
use crate::search::{Line, Report, Score};
use crate::strategy::Difficulty;

/// Something to add to a book.
#[derive(Clone)]
pub enum Item {
    Tree(GameTree),
    Search(Game, Report),
}

impl Item {
    pub fn add_to(&self, book: &mut Book) {
        match self {
            Self::Tree(tree) => drop(book.import(|import| import.tree(tree)).unwrap()),
            Self::Search(game, report) => {
                book.save_search(&Search::by_model("test", game, &[], report)).unwrap();
            }
        }
    }

    fn game(&self) -> Game {
        match self {
            Self::Tree(tree) => tree.game().unwrap(),
            Self::Search(game, _) => game.clone(),
        }
    }
}

fn renju(moves: &str) -> Game {
    Game::from_moves(Size::default(), Rule::Renju, &parse_pos(moves).unwrap()).unwrap()
}

fn report(nodes: u64, lines: impl IntoIterator<Item = (Point, Score)>) -> Report {
    let lines = lines.into_iter().map(|(point, score)| Line::new(score, vec![point])).collect();
    Report { lines, depth: 1, nodes, ..Report::unsearched(Point::new(0, 0), Score(0)) }
}

fn save(book: &mut Book, moves: &str, nodes: u64, lines: &[(&str, Score)]) {
    let lines = lines.iter().map(|&(name, score)| (name.parse().unwrap(), score));
    Item::Search(renju(moves), report(nodes, lines)).add_to(book);
}

fn scores(book: &Book, moves: &str) -> String {
    let lines = book.best_lines(&renju(moves), usize::MAX).unwrap();
    Vec::from_iter(lines.iter().map(|line| format!("{} {}", line.moves[0], line.score))).join(", ")
}

fn near_centre(game: &Game) -> Vec<Point> {
    game.free_points().filter(|point| point.distance(game.size().centre()) <= 1).collect()
}

fn random_game(rng: &mut Generator, size: Size, most: usize) -> Game {
    let mut game = Game::new(size, Rule::Freestyle);
    for _ in 0..rng.random_range(0..=most) {
        game.play(*near_centre(&game).choose(rng).unwrap()).unwrap();
    }
    game
}

fn random_search(rng: &mut Generator, game: Game) -> Item {
    let mut points = near_centre(&game);
    points.shuffle(rng);
    let mut seen = std::collections::HashSet::new();
    points.retain(|&point| seen.insert(Hashes::of(&game).stored_point(point)));
    let mut values = [(); 3].map(|()| Score(rng.random_range(-300..300)));
    values.sort_by_key(|&score| -score);
    Item::Search(game, report(rng.random_range(1..4), points.into_iter().zip(values)))
}

pub fn random_items(seed: u64) -> Vec<Item> {
    let rng = &mut Generator::seed_from_u64(seed);
    let size = Size::new(7, if seed.is_multiple_of(3) { 5 } else { 7 }).unwrap();
    let item = |number: usize| {
        let game = random_game(rng, size, 4);
        let mut tree = GameTree::from(&game);
        let (end, point) = (tree.end(), *near_centre(&game).choose(rng).unwrap());
        match number % 3 {
            0 => return random_search(rng, game),
            1 => {
                tree.names = [format!("Ann {number}"), "Bo'); DROP TABLE games; --".into()];
                let winner = *[None, Some(Side::Black), Some(Side::White)].choose(rng).unwrap();
                tree.ending = Some(Ending { winner, reason: String::new() });
            }
            _ => {
                tree.notes_mut(end).comment = format!("note {} ]\\", number % 7);
                tree.notes_mut(end).labels.push((point, (number % 5).to_string()));
                tree.play(NodeId::ROOT, Point::new(0, 0)).unwrap();
                tree.play(NodeId::ROOT, Point::new(1, 0)).unwrap();
            }
        }
        Item::Tree(tree)
    };
    (0..60).map(item).collect()
}

fn book_of(items: &[Item]) -> Book {
    let mut book = Book::in_memory();
    items.iter().for_each(|item| item.add_to(&mut book));
    book
}

/// All that `book` says about the positions of `items`.
pub fn answers(book: &Book, items: &[Item]) -> Vec<(Lookup, Vec<String>)> {
    let answer = |game: Game| {
        let games = book.games(Some(&game), &GameFilter::default()).unwrap();
        let games = games.iter().map(|summary| book.game(summary).unwrap().to_sgf());
        (book.look_up(&game).unwrap(), games.collect())
    };
    items.iter().map(Item::game).map(answer).collect()
}

#[test]
fn the_order_of_adding_makes_no_difference_and_neither_do_repeats_or_merges() {
    for seed in 0..8 {
        let items = random_items(seed);
        let expected = answers(&book_of(&items), &items);
        let mut shuffled = [&items[..], &items[..20]].concat();
        shuffled.shuffle(&mut Generator::seed_from_u64(seed));
        assert!(answers(&book_of(&shuffled), &items) == expected, "seed {seed}");

        let (mut merged, other) = (book_of(&shuffled[..40]), book_of(&shuffled[40..]));
        merged.import(|import| import.book(&other)).unwrap();
        assert!(answers(&merged, &items) == expected, "seed {seed}");
        let again = merged.import(|import| import.book(&other)).unwrap();
        assert_eq!((again.positions, again.games), (0, 0));
    }
}

#[test]
fn every_symmetry_and_order_of_moves_gets_the_same_answer_turned_to_match() {
    for seed in 0..6 {
        let items = random_items(seed);
        let book = book_of(&items);
        let by_point = |game: &Game, back: Symmetry| {
            let Lookup { score, comment, games, moves, .. } = book.look_up(game).unwrap();
            let facts = moves.iter().flat_map(|it| {
                let facts = (it.score, it.games, it.label.clone(), it.comment.clone());
                it.points().map(move |point| (back.apply(point, game.size()), facts.clone()))
            });
            (score, comment, games, facts.collect::<HashMap<_, _>>())
        };
        for game in items.iter().map(Item::game) {
            for symmetry in game.size().symmetries() {
                let turned = game.moves().iter().map(|&point| symmetry.apply(point, game.size()));
                let mut moves = Vec::from_iter(turned);
                if moves.len() > 2 {
                    moves.swap(0, 2);
                }
                let other = Game::from_moves(game.size(), game.rule(), &moves).unwrap();
                assert_eq!(
                    by_point(&other, symmetry.inverse()),
                    by_point(&game, Symmetry::Identity)
                );
            }
        }
    }
}

/// The stones as the least of their images, with no hashing.
fn plain_key(game: &Game) -> Vec<(Point, usize)> {
    let image = |symmetry: Symmetry| {
        let turned = |(point, side)| (symmetry.apply(point, game.size()), side as usize);
        let mut stones = Vec::from_iter(game.stones().map(turned));
        stones.sort_unstable();
        stones
    };
    game.size().symmetries().map(image).min().unwrap()
}

type Searched = HashMap<Vec<(Point, usize)>, (Game, Report)>;

fn minimax(searched: &Searched, game: &Game) -> Option<Score> {
    let (game, report) = searched.get(&plain_key(game))?;
    let value = |point| {
        let mut after = game.clone();
        after.play(point).unwrap();
        let ranked = report.lines.iter().find(|line| line.moves[0] == point);
        minimax(searched, &after).map(|score| -score).or(ranked.map(|line| line.score))
    };
    near_centre(game).into_iter().filter_map(value).max()
}

#[test]
fn backed_up_scores_equal_a_plain_minimax() {
    for seed in 0..6 {
        let (rng, mut searched) = (&mut Generator::seed_from_u64(seed), Searched::new());
        let mut book = Book::in_memory();
        for _ in 0..120 {
            let game = random_game(rng, Size::square(7).unwrap(), 4);
            let item = random_search(rng, game);
            if let Item::Search(game, report) = &item
                && !searched.contains_key(&plain_key(game))
            {
                searched.insert(plain_key(game), (game.clone(), report.clone()));
                item.add_to(&mut book);
            }
        }
        for (game, _) in searched.values() {
            assert_eq!(book.look_up(game).unwrap().score, minimax(&searched, game), "{game}");
        }
    }
}

#[test]
fn the_keys_of_saved_books_stay() {
    let keys = ["", "h8", "h8i9i7"].map(|moves| Hashes::of(&renju(moves)).key());
    assert_eq!(keys, [8586036010926805864, -2721764371848402974, -8768737303590757874]);
}

#[test]
fn a_deeper_search_replaces_and_caps_a_shallower_one_and_a_proof_beats_both() {
    let mut book = Book::in_memory();
    save(&mut book, "h8i9i7", 900, &[("g9", Score(-50))]);
    save(&mut book, "h8i9i7", 100, &[("a1", Score(80)), ("g9", Score(70)), ("b1", Score(-90))]);
    assert_eq!(scores(&book, "h8i9i7"), "g9 -50, a1 -50, b1 -90");
    save(&mut book, "h8i9i7", 5, &[("b1", Score::win_in(9))]);
    save(&mut book, "h8i9i7b1", 5_000, &[("c1", Score(20))]);
    assert_eq!(scores(&book, "h8i9i7"), "b1 +M9, g9 -50, a1 -50");
}

#[test]
fn a_position_is_lost_only_if_its_other_moves_are_proven_to_lose_too() {
    let mut book = Book::in_memory();
    save(&mut book, "h8i9", 10, &[("i7", Score(30))]);
    save(&mut book, "h8i9i7", 10, &[("g9", Score(-50))]);
    save(&mut book, "h8i9i7g9", 10, &[("h9", Score::win_in(5))]);
    assert_eq!([scores(&book, "h8i9i7"), scores(&book, "h8i9")], ["g9 -M6", "i7 30"]);
    assert_eq!(book.choose_move(&renju("h8i9i7"), &[], 0).unwrap(), None);
    let others = report(10, [("a1".parse().unwrap(), -Score::win_in(4))]);
    let search = Search::by_model("test", &renju("h8i9i7"), &["g9".parse().unwrap()], &others);
    book.save_search(&search).unwrap();
    assert_eq!(scores(&book, "h8i9"), "i7 +M7");
}

#[test]
fn a_foul_gets_no_score_from_another_order_of_its_stones() {
    let mut book = Book::in_memory();
    save(&mut book, "f8a1g8a15h6o1h7o14", 10, &[("c3", Score(5))]);
    save(&mut book, "h8a1g8a15h6o1h7o14f8", 10, &[("c3", Score(-900))]);
    let found = book.look_up(&renju("f8a1g8a15h6o1h7o14")).unwrap();
    assert_eq!((found.score, found.moves[1].is_forbidden), (Some(Score(5)), true));
}

#[test]
fn play_varies_among_equal_moves_only() {
    let mut book = Book::in_memory();
    save(&mut book, "h8i9i7", 10, &[("g9", Score(9)), ("g7", Score(0)), ("a1", Score(-40))]);
    let choose = |excluded: &str, seed| {
        let line = book.choose_move(&renju("h8i9i7"), &parse_pos(excluded).unwrap(), seed).unwrap();
        line.map(|line| line.moves[0].to_string())
    };
    let chosen = std::collections::BTreeSet::from_iter((0..30).flat_map(|seed| choose("", seed)));
    assert_eq!(Vec::from_iter(chosen), ["g7", "g9"]);
    assert_eq!(choose("g7g9", 0), None);
}

#[test]
fn an_export_that_is_added_again_brings_no_new_notes_or_games() {
    let items = random_items(1);
    let mut book = book_of(&items);
    let empty = Game::new(items[0].game().size(), Rule::Freestyle);
    let sgf = book.export(&empty, ExportOptions::default()).unwrap().to_sgf();
    assert!(sgf.contains("%]") && sgf.contains("note 2") && sgf.contains("games "), "{sgf}");
    let notes = |book: &Book| {
        let moves = answers(book, &items).into_iter().flat_map(|(found, _)| found.moves);
        Vec::from_iter(moves.map(|it| (it.point, it.score, it.label, it.comment, it.games)))
    };
    let before = notes(&book);
    let added = book.import(|import| import.tree(&sgf.parse().unwrap())).unwrap();
    let has_facts = |it: &(_, Option<_>, String, String, Tally)| {
        it.1.is_some() || it.2.len() + it.3.len() > 0 || it.4.total() > 0
    };
    let [before, after] =
        [before, notes(&book)].map(|it| Vec::from_iter(it.into_iter().filter(has_facts)));
    assert_eq!((added.games, after), (0, before));
}

#[test]
fn a_game_that_goes_on_after_a_foul_keeps_its_result_and_can_be_read_back() {
    let xml = r#"<database><rule id="1" category="1"/><game id="5" rule="1" bresult="1">
        <move>f8 a1 g8 a15 h6 o1 h7 o14 h8 b2 e8</move></game></database>"#;
    let tree = GameTree::read(xml.as_bytes(), ReadOptions::default()).unwrap().remove(0);
    let (mut book, mut copy) = (Book::in_memory(), Book::in_memory());
    assert_eq!(book.import(|import| import.tree(&tree)).unwrap().broken_lines, 1);
    copy.import(|import| import.book(&book).and_then(|()| import.tree(&tree))).unwrap();
    assert_eq!(copy.look_up(&renju("")).unwrap().games.text_for(Side::Black), "+1 =0 -0");
    let game = copy.game(&copy.games(None, &GameFilter::default()).unwrap()[0]).unwrap();
    assert!(game.notes(NodeId::ROOT).comment.ends_with("h8 b2 e8"));
}

#[test]
fn growing_carries_on_and_ends_with_a_proof() {
    let (mut book, engines) = (Book::in_memory(), &mut [Engine::new(Difficulty::Hell)]);
    let options = GrowOptions { nodes: Some(3_000), nodes_each: Some(300), ..Default::default() };
    let game = renju("h8i9i7");
    let mut size = 0;
    for _ in 0..2 {
        let growth = book.grow(&game, engines, &options, |_| {}).unwrap();
        assert!(growth.searches > 2 && growth.nodes < 4_500, "{growth:?}");
        assert_eq!(growth.score, book.look_up(&game).unwrap().moves[0].score);
        let nodes = book.export(&game, ExportOptions::default()).unwrap().leaves().count();
        assert!(nodes > std::mem::replace(&mut size, nodes));
    }
    let lost =
        Game::from_moves(Size::default(), Rule::Freestyle, &parse_pos("h8a1i9o1j8a15i7").unwrap());
    let unlimited = GrowOptions { nodes: None, ..options };
    let growth = book.grow(&lost.unwrap(), engines, &unlimited, |_| {}).unwrap();
    assert!(growth.score.unwrap().plies_to_loss().is_some());
}

/// A `.db` with these keys and records.
fn database(records: &[(&[u8], &[u8])]) -> Vec<u8> {
    let fields = records.iter().flat_map(|&(key, record)| [key, record]);
    let fields = fields.flat_map(|field| [&(field.len() as u16).to_le_bytes(), field].concat());
    (records.len() as u32).to_le_bytes().into_iter().chain(fields).collect()
}

#[test]
fn another_engines_results_are_shown_and_never_become_ours() {
    let bytes = database(&[
        (&[0, 0, 0], b"\0\0\0\0\0charset=\"UTF-8\""),
        (&[2, 15, 15, 7, 7, 8, 8], b"\xff\0\0\0\0@BTXT@86A\n\x08one\x08two"),
        (&[2, 15, 15, 7, 7, 8, 6, 8, 8], b"w\xd8\x8a\x53\0"),
    ]);
    let mut packed = lz4_flex::frame::FrameEncoder::new(Vec::new());
    std::io::Write::write_all(&mut packed, &bytes).unwrap();
    for bytes in [packed.finish().unwrap(), bytes] {
        let mut book = Book::in_memory();
        assert!(Import::is_yixin_db(&bytes));
        book.import(|import| import.yixin_db(&bytes[..], None)).unwrap();
        let Lookup { score, comment, moves, .. } = book.look_up(&renju("h8i9")).unwrap();
        assert_eq!((score, comment.as_str(), moves[0].score), (None, "one\ntwo", None));
        let foreign = moves[0].foreign.unwrap();
        assert_eq!(
            (moves[0].label.as_str(), foreign.text().as_str(), foreign.depth),
            ("A", "w9", 20)
        );
        for value in [-30_002, -30_001, -29_500, i16::MIN, i16::MAX] {
            assert_eq!(Foreign { value, ..foreign }.text(), "w*");
        }
        let rng = &mut Generator::seed_from_u64(0);
        for length in 0..bytes.len() - 4 {
            assert!(book.import(|import| import.yixin_db(&bytes[..length], None)).is_err());
            let mut damaged = bytes.clone();
            damaged[length] = rng.random();
            book.import(|import| import.yixin_db(&damaged[..], None)).ok();
        }
    }
}
