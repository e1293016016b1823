use std::collections::HashMap;
use std::mem::discriminant;

use rand::prelude::*;

use super::*;
use crate::game::Side;
use crate::game::testing::game_after;
use crate::random::Generator;

/// The 15x15 opening after actions such as `"h8 h9 i9 swap"`.
pub fn opening_after(rule: &str, actions: &str) -> Opening {
    let rule: OpeningRule = rule.parse().unwrap();
    let mut opening = Opening::new(rule, Size::default(), rule.rule()).unwrap();
    actions.split_whitespace().for_each(|word| opening.apply(word.parse().unwrap()).unwrap());
    opening
}

/// Openings played to their end at random, under every rule and on the smallest boards too.
pub fn random_openings(seeds: u64) -> impl Iterator<Item = Opening> {
    let play = |rule: OpeningRule, seed| {
        let mut rng = Generator::seed_from_u64(seed);
        let sizes = [(5, 5), (9, 9), (15, 15), (20, 7)].map(|(w, h)| Size::new(w, h).unwrap());
        let size = sizes.into_iter().filter(|&size| rule.fits(size)).choose(&mut rng).unwrap();
        let mut opening = Opening::new(rule, size, rule.rule()).unwrap();
        while opening.step().is_some() {
            opening.apply(*opening.legal_actions().choose(&mut rng).unwrap()).unwrap();
        }
        opening
    };
    OpeningRule::ALL.iter().flat_map(move |&rule| (0..seeds).map(move |seed| play(rule, seed)))
}

/// Every action that could be tried, some just off the board.
fn every_action(size: Size) -> Vec<Action> {
    let points = Size::new(size.width() + 1, size.height() + 1).unwrap().points();
    let pointed = points.flat_map(|p| [Action::Place(p), Action::Offer(p), Action::Keep(p)]);
    let choices = [Action::Swap, Action::Stay, Action::AddTwo, Action::OfferTen];
    choices.into_iter().chain((0..20).map(Action::Count)).chain(pointed).collect()
}

/// The slow twin of the symmetry check: it turns the two whole positions.
fn are_alike(game: &Game, fifths: [Point; 2]) -> bool {
    let last = game.size().width() as u8 - 1;
    let [mut first, second] = fifths.map(|fifth| {
        let stones = game.moves().iter().copied().chain([fifth]).zip([0, 1, 0, 1, 0]);
        stones.collect::<Vec<_>>()
    });
    (0..8).any(|turn| {
        for (point, _) in &mut first {
            let Point { x, y } = *point;
            *point = if turn % 2 == 0 { Point::new(y, x) } else { Point::new(last - x, y) };
        }
        first.iter().all(|stone| second.contains(stone))
    })
}

/// Whether the cause that `refusal` names is so.
fn is_true(refusal: Refusal, opening: &Opening, legal: &[Action], action: Action) -> bool {
    let (game, offers) = (opening.game(), opening.offers());
    let names = |point| action.point() == Some(point);
    match refusal {
        Refusal::Over => opening.step().is_none(),
        Refusal::NotDue(step) => {
            let is_akin = |legal: &Action| discriminant(legal) == discriminant(&action);
            opening.step() == Some(step) && !legal.iter().any(is_akin)
        }
        Refusal::OffBoard(point) => names(point) && !game.size().contains(point),
        Refusal::Occupied(point) => names(point) && game.moves().contains(&point),
        Refusal::OutsideArea { point, area } => names(point) && !area.contains(point, game.size()),
        Refusal::BadCount { count, most } => count == 0 || count > most,
        Refusal::AlreadyOffered(point) => names(point) && offers.contains(&point),
        Refusal::Symmetric { point, offered } => {
            names(point) && offers.contains(&offered) && are_alike(game, [point, offered])
        }
        Refusal::NotOffered(point) => names(point) && !offers.contains(&point),
    }
}

#[test]
fn random_legal_actions_reach_normal_play_and_undo_leads_back() {
    for mut opening in random_openings(60) {
        let game = opening.game();
        assert!(matches!(game.moves().len(), 3 | 5) && game.outcome().is_none());
        assert_eq!(opening.side_of(opening.turn()), Side::White);
        let swaps = opening.actions().iter().filter(|&&action| action == Action::Swap).count();
        assert_eq!(opening.side_of(Role::Opener), Side::after(swaps));

        let mut replay = Opening::new(opening.rule(), game.size(), game.rule()).unwrap();
        let mut trail = Vec::new();
        for &action in opening.actions() {
            trail.push((replay.clone(), action));
            replay.apply(action.to_string().parse().unwrap()).unwrap();
        }
        for (before, action) in trail.into_iter().rev() {
            assert_eq!((opening.undo(), &opening), (Some(action), &before));
        }
        assert_eq!(opening.undo(), None);
    }
}

#[test]
fn every_illegal_action_is_refused_with_its_cause_and_changes_nothing() {
    let symmetric = opening_after("taraguchi", "h8 stay h9 stay h6 stay h10 offer-ten offer=g7");
    for last in random_openings(1).chain([symmetric]) {
        for before in last.history().into_iter().map(|(before, _)| before).chain([last]) {
            let (legal, mut opening) = (before.legal_actions(), before.clone());
            for action in every_action(before.game().size()) {
                if legal.contains(&action) {
                    assert_eq!(before.clone().apply(action), Ok(()));
                } else {
                    let refusal = opening.apply(action).unwrap_err();
                    assert!(is_true(refusal, &before, &legal, action), "{action}: {refusal}");
                    assert_eq!(opening, before);
                }
            }
        }
    }
}

#[test]
fn each_rule_gives_each_action_to_the_right_player() {
    let ten = (1..=10).map(|row| format!("offer=a{row} ")).collect::<String>();
    let ten = format!("h8 swap h9 stay i9 stay k11 offer-ten {ten} keep=a3");
    let cases = [
        ("pro", "h8 a1 k8", "ABA", Side::Black),
        ("long-pro", "h8 h9 l8", "ABA", Side::Black),
        ("swap", "a1 b2 c3 swap", "AAAB", Side::White),
        ("swap2", "a1 b2 c3 stay", "AAAB", Side::Black),
        ("swap2", "a1 b2 c3 add-two d4 e5 swap", "AAABBBA", Side::White),
        ("rif", "h8 i9 j10 swap a1 offer=b1 offer=c1 keep=b1", "AAABABBA", Side::White),
        ("yamaguchi", "h8 i9 j10 count=1 stay a1 offer=b1 keep=b1", "AAAABBAB", Side::Black),
        ("soosyrv", "h8 i9 j6 swap a1 count=1 swap offer=b1 keep=b1", "AAABAABAB", Side::Black),
        ("taraguchi", "h8 swap h9 swap i9 stay k11 swap l12 stay", "ABABABBABA", Side::White),
        ("taraguchi", &ten, "ABABBAABBBBBBBBBBBA", Side::White),
    ];
    for (rule, actions, expected, openers_side) in cases {
        let opening = opening_after(rule, actions);
        let letter = |before: &Opening| if before.turn() == Role::Opener { 'A' } else { 'B' };
        let turns: String = opening.history().iter().map(|(before, _)| letter(before)).collect();
        assert_eq!((turns.as_str(), opening.step()), (expected, None), "{rule}");
        assert_eq!(opening.side_of(Role::Opener), openers_side, "{rule}");
    }
}

#[test]
fn refusals_read_as_sentences() {
    let offering = "h8 h9 h6 stay h10 offer=g7";
    let cases = [
        ("pro", "", "h9", "h9 is not on the centre"),
        ("pro", "h8 h9", "j10", "j10 is not outside the central 5x5"),
        ("long-pro", "h8 h9", "k8", "k8 is not outside the central 7x7"),
        ("rif", "h8", "h10", "h10 is not within the central 3x3"),
        ("rif", "h8 h9", "h11", "h11 is not within the central 5x5"),
        ("taraguchi", "h8 stay h9 stay h7 stay", "l8", "l8 is not within the central 7x7"),
        ("taraguchi", "h8 stay h9 stay h7 stay g7 stay", "m8", "m8 is not within the central 9x9"),
        ("swap", "h8 h9 h7", "add-two", "the next step is to choose a colour"),
        (
            "soosyrv",
            "h8 h9 h7 stay g7",
            "count=9",
            "the number of fifth moves is from 1 to 8, not 9",
        ),
        ("rif", offering, "offer=i7", "i7 is the same as g7 by symmetry"),
        ("rif", offering, "offer=g7", "g7 is offered already"),
    ];
    for (rule, actions, action, cause) in cases {
        let refusal = opening_after(rule, actions).check(action.parse().unwrap()).unwrap_err();
        assert_eq!(refusal.to_string(), cause);
    }
}

#[test]
fn an_offer_is_refused_whenever_it_is_alike_an_earlier_one() {
    for stones in ["h8 h9 h6 stay h10", "h8 i9 g7 stay j10", "h8 i9 h9 stay g9", "h8 h9 i9 stay g7"]
    {
        let opening = opening_after("rif", &format!("{stones} offer=e6"));
        let (game, offered) = (opening.game(), opening.offers()[0]);
        let unlike = game.free_points().filter(|&point| !are_alike(game, [point, offered]));
        assert_eq!(opening.allowed_points(), unlike.collect::<Vec<_>>());
    }
}

#[test]
fn there_are_exactly_26_standard_openings() {
    let mut seen: HashMap<StandardOpening, usize> = HashMap::new();
    for second in opening_after("rif", "h8").allowed_points() {
        for third in opening_after("rif", &format!("h8 {second}")).allowed_points() {
            let game = game_after(Rule::Renju, &format!("h8 {second} {third}"));
            *seen.entry(StandardOpening::of(&game).unwrap()).or_default() += 1;
        }
    }
    // Each in all its 8 orientations, or in 4 if it is its own mirror image: so no two are alike.
    assert_eq!((seen.len(), StandardOpening::all().len()), (26, 26));
    assert_eq!(seen.values().filter(|&&count| count == 4).count(), 6);
    assert_eq!(seen.values().filter(|&&count| count == 8).count(), 20);
}

#[test]
fn only_a_standard_opening_has_a_name() {
    let name = |moves| StandardOpening::of(&game_after(Rule::Renju, moves)).map(|it| it.name());
    assert_eq!(name("h8 i9 i7 g9"), Some("Hogetsu"));
    assert_eq!(name("h8 g8 j8"), Some("Zuisei"));
    assert_eq!([name("h8 i9"), name("h8 j10 i7"), name("g8 h9 h7")], [None; 3]);
}

#[test]
fn a_rule_is_read_in_any_usual_spelling() {
    for &rule in OpeningRule::ALL {
        assert_eq!((rule.to_string().parse(), rule.title().parse()), (Ok(rule), Ok(rule)));
    }
    for text in ["Soosõrv-8", "SOOSORV 8", "soosyrv", "Sooso\u{303}rv_8", "索索夫8"] {
        assert_eq!(text.parse(), Ok(OpeningRule::Soosyrv8));
    }
    for text in ["", "swap3", "soosyrv-5", "renju"] {
        assert_eq!(text.parse::<OpeningRule>(), Err(OpeningError::UnknownRule(text.into())));
    }
}

#[test]
fn a_rule_that_counts_from_the_centre_needs_one() {
    for (width, height) in [(20, 20), (7, 7), (15, 13)] {
        let size = Size::new(width, height).unwrap();
        let refused = Opening::new(OpeningRule::Pro, size, Rule::Standard);
        assert_eq!(refused, Err(OpeningError::BadBoard(OpeningRule::Pro, size)));
        assert!(OpeningRule::Swap2.fits(size));
    }
}

#[test]
fn only_renju_begins_on_the_centre() {
    assert_eq!(first_stone(&game_after(Rule::Renju, "")), Some(Point::new(7, 7)));
    assert_eq!(first_stone(&game_after(Rule::Renju, "a1")), None);
    assert_eq!(first_stone(&game_after(Rule::Standard, "")), None);
}
