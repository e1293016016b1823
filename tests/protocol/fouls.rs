//! The brain's forbidden points, held against renju's rules as they are worded.

use std::collections::{BTreeSet, HashMap};

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use crate::brain::Brain;

const SIDE: i32 = 11;
const LINES: [Spot; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

type Spot = (i32, i32);

/// Each stone, and whether it is black. It shares no code with the crate's referee.
#[derive(Clone)]
struct Board(HashMap<Spot, bool>);

impl Board {
    fn is_free(&self, (x, y): Spot) -> bool {
        (0..SIDE).contains(&x) && (0..SIDE).contains(&y) && !self.0.contains_key(&(x, y))
    }

    fn with_black(&self, spot: Spot) -> Self {
        Self(self.0.clone().into_iter().chain([(spot, true)]).collect())
    }

    /// The unbroken black row that a stone on `spot` would be part of, without that stone.
    fn row(&self, (x, y): Spot, (dx, dy): Spot) -> BTreeSet<Spot> {
        let side = |sign: i32| {
            let spots = (1..).map(move |n| (x + sign * n * dx, y + sign * n * dy));
            spots.take_while(|spot| self.0.get(spot) == Some(&true))
        };
        side(1).chain(side(-1)).collect()
    }

    fn makes_five(&self, spot: Spot) -> bool {
        LINES.iter().any(|&line| self.row(spot, line).len() == 4)
    }

    fn free_near(&self, (x, y): Spot, (dx, dy): Spot) -> impl Iterator<Item = Spot> {
        (-4..=4).map(move |n| (x + n * dx, y + n * dy)).filter(|&spot| self.is_free(spot))
    }

    /// Each four that holds the stone on `spot`, once for every point that makes it a five.
    fn fours(&self, spot: Spot, line: Spot) -> Vec<BTreeSet<Spot>> {
        let rows = self.free_near(spot, line).map(|end| self.row(end, line));
        rows.filter(|row| row.len() == 4 && row.contains(&spot)).collect()
    }

    /// Whether `spot` is forbidden. Beyond `depth` steps, every straight four counts as allowed.
    fn is_foul(&self, spot: Spot, depth: u32) -> bool {
        if self.makes_five(spot) {
            return false;
        }
        let after = self.with_black(spot);
        let is_three = |&&line: &&Spot| {
            after.free_near(spot, line).filter(|&next| after.row(next, line).len() == 3).any(
                |next| {
                    let fours = after.with_black(next).fours(spot, line);
                    let is_straight =
                        fours.len() == 2 && fours[0] == fours[1] && fours[0].contains(&next);
                    is_straight
                        && !after.makes_five(next)
                        && !(depth > 0 && after.is_foul(next, depth - 1))
                },
            )
        };
        LINES.iter().any(|&line| self.row(spot, line).len() > 4)
            || BTreeSet::from_iter(LINES.iter().flat_map(|&line| after.fours(spot, line))).len() > 1
            || LINES.iter().filter(is_three).count() > 1
    }

    fn fouls(&self, depth: u32) -> BTreeSet<Spot> {
        spots().filter(|&spot| self.is_free(spot) && self.is_foul(spot, depth)).collect()
    }
}

fn spots() -> impl Iterator<Item = Spot> {
    (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y)))
}

/// Mostly black stones, so that fouls are common. Their number is even, so black is to move.
fn random_board(rng: &mut impl Rng) -> Board {
    let mut board = Board(HashMap::new());
    while board.0.len() < 30 {
        let spot = (rng.random_range(0..SIDE - 1), rng.random_range(1..SIDE));
        if !board.makes_five(spot) {
            board.0.insert(spot, rng.random_bool(0.85));
        }
    }
    board
}

#[test]
fn the_forbidden_points_are_those_of_the_written_rules() {
    let mut brain = Brain::launch(&[]);
    assert_eq!(brain.ask(&format!("INFO rule 4\nINFO max_node 200\nSTART {SIDE}")), "OK");
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut with_false_three, mut with_nested) = (0, 0);
    for _ in 0..400 {
        let board = random_board(&mut rng);
        let line =
            |(&(x, y), &is_black): (&Spot, &bool)| format!("{x},{y},{}\n", 2 - u8::from(is_black));
        let list = format!("BOARD\n{}DONE", String::from_iter(board.0.iter().map(line)));
        let reply = brain.ask(&format!("YX{list}\nYXSHOWFORBID"));
        let digits = reply.strip_prefix("FORBID ").unwrap().strip_suffix('.').unwrap();
        let number = |at: usize| digits[at..at + 2].parse().unwrap();
        let said = (0..digits.len()).step_by(4).map(|at| (number(at), number(at + 2)));
        let fouls = board.fouls(u32::MAX);
        assert_eq!(BTreeSet::from_iter(said), fouls, "{list}");
        let played = brain.ask_move(&list);
        assert!(!fouls.contains(&(played.x.into(), played.y.into())), "{list}");
        with_false_three += usize::from(board.fouls(0) != fouls);
        with_nested += usize::from(board.fouls(1) != fouls);
    }
    assert!(with_false_three > 20 && with_nested > 2, "{with_false_three}, {with_nested}");
}
