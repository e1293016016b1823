//! Random games, trees and damage.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::testing::random_game;
use crate::game::{Point, Side};
use crate::random::Generator;

fn any_game() -> impl Strategy<Value = GameTree> {
    (5..=26usize, 5..=26usize, 0..5usize, 1..30usize, any::<u64>()).prop_map(
        |(width, height, rule, length, seed)| {
            let (size, mut rng) = (Size::new(width, height), Generator::seed_from_u64(seed));
            GameTree::from(&random_game(size.unwrap(), Rule::ALL[rule], length, &mut rng))
        },
    )
}

/// Moves, passes, comments and labels on 15x15, which is what RenLib holds.
fn any_library() -> impl Strategy<Value = GameTree> {
    let comments = prop::collection::vec(
        r"|[a-z五\]\[\\():;]{1,6}(\n[a-z]{1,3}){0,2}|120ms|opening move",
        0..40,
    );
    (comments, any::<u64>()).prop_map(|(comments, seed)| {
        let (mut tree, mut rng) = (GameTree::default(), Generator::seed_from_u64(seed));
        let mut nodes = vec![NodeId::ROOT];
        for comment in comments {
            let parent = nodes[rng.random_range(0..nodes.len())];
            let point = Point::new(rng.random_range(0..15), rng.random_range(0..15));
            let is_pass = rng.random_ratio(1, 9);
            let Ok(node) = (if is_pass { tree.pass(parent) } else { tree.play(parent, point) })
            else {
                continue;
            };
            tree.notes_mut(node).comment = comment;
            if tree.notes(parent).labels.is_empty() && rng.random_ratio(1, 3) {
                tree.notes_mut(parent).labels.push((point, "胜".into()));
            }
            nodes.push(node);
        }
        tree
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_game_is_read_back_from_every_format(tree in any_game(), is_top: bool) {
        prop_assert_eq!(&first(tree.to_sgf()), &tree);
        prop_assert_eq!(first(tree.to_psq().unwrap()).game(), tree.game());
        let origin = if is_top { Origin::Top } else { Origin::Bottom };
        let options = ReadOptions::default().with_size(tree.size()).with_rule(tree.rule).with_origin(origin);
        let pos = tree.to_pos(origin).unwrap();
        prop_assert_eq!(&GameTree::read(pos.as_bytes(), options).unwrap()[0], &tree);
    }

    #[test]
    fn a_tree_is_read_back_from_sgf_and_renlib(tree in any_library()) {
        prop_assert_eq!(&first(tree.to_sgf()), &tree);
        let mut copy = first(tree.to_lib().unwrap());
        (copy.rule, copy.ending) = (None, None);
        prop_assert_eq!(copy, tree);
    }

    #[test]
    fn a_point_keeps_the_name_that_the_input_gave_it(tree in any_game()) {
        let names = Vec::from_iter(tree.points().map(|point| point.to_string()));
        let bare = names.concat();
        let numbered = (1..).zip(&names).map(|(number, name)| format!("{number}. {name} "));
        let c5 = names.iter().zip(["B", "W"].iter().cycle());
        let c5 = c5.map(|(name, side)| format!(";{side}({},{})", &name[..1], &name[1..]));
        let inputs = [
            bare.clone(),
            names.join(", "),
            numbered.collect(),
            format!("https://gomocalc.com/#/{bare}"),
            format!("<database><game><move>{}</move></game></database>", names.join(" ")),
            format!("{{[C5]{}}}", String::from_iter(c5)),
        ];
        let options = ReadOptions::default().with_size(tree.size()).with_rule(tree.rule);
        let open = |bytes: &[u8]| GameTree::read(bytes, options).unwrap().remove(0);
        for input in inputs {
            let read = open(input.as_bytes());
            let through_game = GameTree::from(&read.game().unwrap());
            for copy in [open(read.to_sgf().as_bytes()), through_game, read] {
                prop_assert_eq!(Format::Pos.write(&copy).unwrap().bytes, format!("{bare}\n").into_bytes());
                let status = copy.diagram(copy.end()).unwrap().status();
                prop_assert!(status.contains(&format!(", {}:", names[names.len() - 1])), "{status}");
            }
        }
    }

    #[test]
    fn a_recorded_result_stays_on_its_line_through_any_edits_and_saves(
        mut tree in any_library(),
        edits in prop::collection::vec((0..5u8, any::<usize>(), 0..15u8), 0..12),
    ) {
        let resigned = Some(Ending::new(Some(Side::White), "resignation"));
        let last = tree.play(tree.end(), tree.game().unwrap().legal_moves()[0]).unwrap();
        let game = tree.game_at(last).unwrap();
        tree.ending = resigned.clone();
        for (kind, index, place) in edits {
            let nodes = Vec::from_iter(tree.descendants(NodeId::ROOT));
            let (node, point) = (nodes[index % nodes.len()], Point::new(place, place));
            match kind {
                0 => drop(tree.play(node, point)),
                1 => drop(tree.play(tree.end(), point)),
                2 => drop(tree.set_stone(tree.end(), point, Some(Side::Black))),
                3 => tree.promote(node),
                _ => tree = first(tree.to_sgf()),
            }
            let ended = tree.leaves().filter(|&leaf| tree.ending_at(leaf) == resigned);
            prop_assert_eq!(Vec::from_iter(ended.map(|leaf| tree.game_at(leaf))), [Ok(game.clone())]);
        }
    }

    #[test]
    fn no_name_changes_the_game(names in ["(?s).{0,9}|[-0-9,; ]{0,5}", r"[\]\[\\;()B]{0,9}|[-0-9,; ]{0,5}"]) {
        let mut tree = first(PSQ);
        tree.names = names;
        for text in [tree.to_sgf(), tree.to_psq().unwrap()] {
            let copy = first(text);
            prop_assert_eq!((copy.game(), copy.ending), (tree.game(), tree.ending.clone()));
        }
    }

    #[test]
    fn damage_gives_a_game_or_a_printable_error(
        edits in prop::collection::vec((any::<usize>(), any::<u8>()), 1..4),
    ) {
        let texts = SAMPLES.iter().chain([&XML]).map(|text| text.as_bytes().to_vec());
        for (index, mut bytes) in texts.chain(first(SGF).to_lib()).enumerate() {
            let length = bytes.len();
            edits.iter().for_each(|&(place, byte)| bytes[place % length] = byte);
            match read(&bytes) {
                Ok(trees) if index < SAMPLES.len() => prop_assert!(trees[0].game().is_ok()),
                Ok(trees) => prop_assert!(trees[0].to_sgf().starts_with('(')),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}
