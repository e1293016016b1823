//! Proves wins by threats. Unlike the alpha-beta search it prunes no defence: a win that it
//! claims has been tried against every free point.

use std::collections::HashMap;
use std::sync::Arc;

use crate::eval::{Model, Tables};
use crate::game::{Game, Point};
use crate::position::{MAX_PLY, Position, Square, Threat};

/// What each kind of attack takes from the budget, on top of its rank in the policy.
const FOUR_COST: u32 = 1;
const THREE_COST: u32 = 2;
/// Failures are forgotten once this many positions are known, which bounds memory at about 200 MB.
const MAX_KNOWN: usize = 3 << 20;

/// What the attacker may threaten with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapons {
    Fours,
    /// Also any move that threatens an open four or a winning four-three.
    FoursAndThrees,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// Both sides' moves, from the first threat to the five, against the most stubborn defence.
    Win(Vec<Point>),
    /// Every attack with these weapons was tried.
    NoWin,
    Stopped,
}

#[derive(Clone, Copy)]
enum Known {
    Won {
        square: Square,
        plies: usize,
    },
    /// `u32::MAX` if no budget would help.
    Failed {
        budget: u32,
    },
}

pub struct Prover<'a> {
    position: Box<Position>,
    tables: Tables,
    weapons: Weapons,
    /// By the hash of positions with the attacker to move.
    known: HashMap<u64, Known>,
    should_stop: &'a dyn Fn(u64) -> bool,
    stopped: bool,
    /// How many attacks have been left untried for want of budget.
    cuts: u64,
    pub nodes: u64,
}

impl<'a> Prover<'a> {
    /// `should_stop` is given the number of positions visited.
    pub fn new(game: &Game, model: Arc<Model>, should_stop: &'a dyn Fn(u64) -> bool) -> Self {
        Self {
            position: Box::new(Position::new(game)),
            tables: Tables::new(model, game.rule()),
            weapons: Weapons::Fours,
            known: HashMap::new(),
            should_stop,
            stopped: false,
            cuts: 0,
            nodes: 0,
        }
    }

    /// Looks for a win of the side to move, with a growing budget so that simple wins come first.
    pub fn prove(&mut self, weapons: Weapons) -> Finding {
        self.weapons = weapons;
        self.forget_failures();
        for budget in (1..).map(|round| round * THREE_COST) {
            let cuts = self.cuts;
            if self.attack(budget).is_some() {
                return Finding::Win(self.line());
            } else if self.stopped || cuts == self.cuts {
                break;
            }
        }
        if self.stopped { Finding::Stopped } else { Finding::NoWin }
    }

    fn forget_failures(&mut self) {
        self.known.retain(|_, known| matches!(known, Known::Won { .. }));
    }

    /// The move of a proven win, and its plies to five.
    fn proven(&self) -> Option<(Square, usize)> {
        if let Some(plies) = self.position.plain_win() {
            let square = self.position.plain_winning_move()?;
            let is_four = self.position.makes_at_least(square, self.position.side(), Threat::Four);
            if is_four || self.weapons == Weapons::FoursAndThrees {
                return Some((square, plies));
            }
        }
        match *self.known.get(&self.position.hash())? {
            Known::Won { square, plies } => Some((square, plies)),
            Known::Failed { .. } => None,
        }
    }

    /// The plies to five, if the side to move wins within `budget`.
    fn attack(&mut self, budget: u32) -> Option<usize> {
        if let Some((_, plies)) = self.proven() {
            return Some(plies);
        }
        let (hash, cuts) = (self.position.hash(), self.cuts);
        if let Some(&Known::Failed { budget: tried }) = self.known.get(&hash)
            && tried >= budget
        {
            self.cuts += u64::from(tried != u32::MAX);
            return None;
        }
        for (square, cost) in self.attacks() {
            let Some(rest) = budget.checked_sub(cost) else {
                self.cuts += 1;
                continue;
            };
            if let Some(plies) = self.after(square, |prover| prover.defend(rest)) {
                self.known.insert(hash, Known::Won { square, plies });
                return Some(plies);
            }
        }
        if self.known.len() >= MAX_KNOWN {
            self.forget_failures();
            self.stopped |= self.known.len() >= MAX_KNOWN / 2;
        }
        let budget = if cuts == self.cuts { u32::MAX } else { budget };
        self.known.insert(hash, Known::Failed { budget });
        None
    }

    /// The attacker's legal tries, likeliest first, with their costs. A forced block is free.
    fn attacks(&self) -> Vec<(Square, u32)> {
        let (position, side) = (&*self.position, self.position.side());
        let is_legal = |&square: &Square| !position.is_foul(square, side);
        if position.faces_five() {
            return position
                .five_blocks()
                .into_iter()
                .flatten()
                .filter(is_legal)
                .map(|block| (block, 0))
                .collect();
        }
        // A closed three can threaten a four-three.
        let weakest =
            if self.weapons == Weapons::Fours { Threat::Four } else { Threat::ClosedThree };
        let mut squares: Vec<Square> =
            position.points_making(side, weakest).iter().filter(is_legal).collect();
        let policy = self.tables.policy(position);
        squares.sort_by_key(|&square| -policy(square));
        let cost = |square| {
            if position.makes_at_least(square, side, Threat::Four) { FOUR_COST } else { THREE_COST }
        };
        (0..)
            .zip(squares)
            .map(|(rank, square): (u32, _)| (square, cost(square) + (rank + 1).ilog2()))
            .collect()
    }

    /// The plies to the attacker's five against the best defence, if every defence fails.
    fn defend(&mut self, budget: u32) -> Option<usize> {
        let mut longest = 2;
        for reply in self.replies()? {
            longest = longest.max(self.after(reply, |prover| prover.attack(budget))?);
        }
        Some(longest)
    }

    /// Every legal reply that does not lose to a five at once, the real defences first.
    /// `None` if the defender is under no threat, or wins or draws first.
    fn replies(&self) -> Option<Vec<Square>> {
        let position = &*self.position;
        if position.plain_win().is_some() || position.moves_left() < 2 {
            return None;
        }
        let mut replies: Vec<Square> = if position.faces_five() {
            position.five_blocks().into_iter().flatten().collect()
        } else {
            let (_, defences) =
                position.defences().filter(|_| self.weapons == Weapons::FoursAndThrees)?;
            defences.iter().chain(position.free().without(&defences).iter()).collect()
        };
        replies.retain(|&reply| !position.is_foul(reply, position.side()));
        Some(replies)
    }

    /// The plies to five from here, if `search` finds a win after `square`.
    fn after(
        &mut self,
        square: Square,
        search: impl FnOnce(&mut Self) -> Option<usize>,
    ) -> Option<usize> {
        self.nodes += 1;
        // A line's last plies are a plain win, which must still fit on the stack to be shown.
        self.stopped |= self.position.ply() + 8 >= MAX_PLY
            || (self.nodes % 256 == 1 && (self.should_stop)(self.nodes));
        if self.stopped {
            return None;
        }
        self.position.play(square);
        let plies = search(self);
        self.position.undo();
        Some(plies? + 1)
    }

    fn line(&mut self) -> Vec<Point> {
        let mut line = Vec::new();
        while let Some((square, plies)) = self.proven() {
            line.push(square.point());
            if plies == 1 || self.position.ply() + 3 >= MAX_PLY {
                break;
            }
            self.position.play(square);
            let Some(reply) = self.most_stubborn_reply() else { break };
            line.push(reply.point());
            self.position.play(reply);
        }
        (0..self.position.ply()).for_each(|_| self.position.undo());
        line
    }

    fn most_stubborn_reply(&mut self) -> Option<Square> {
        let (side, fives) = (
            self.position.side(),
            self.position.points_making(!self.position.side(), Threat::Five),
        );
        let mut replies = self.replies()?;
        // With nothing to stop the five, the defender still has to move: on one of its points if he may.
        let mut hopeless = fives.iter().chain(self.position.free().iter());
        replies.extend(hopeless.find(|&square| !self.position.is_foul(square, side)));
        replies.into_iter().rev().max_by_key(|&reply| {
            self.position.play(reply);
            let plies = self.proven().map(|(_, plies)| plies);
            self.position.undo();
            // Among replies that lose equally fast, show one that at least stops something.
            (plies, self.position.makes_at_least(reply, !side, Threat::OpenFour))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::prelude::*;

    use super::*;
    use crate::game::testing::{game_after, points, random_game};
    use crate::game::{Outcome, Rule, Size};
    use crate::random::Generator;

    /// Whether the prover's moves beat every legal reply, as the plain referee judges them.
    fn holds(prover: &mut Prover, game: &mut Game, checked: &mut HashSet<u64>) -> bool {
        let attacker = game.side_to_move();
        prover.position.load(game);
        let Some((square, _)) = prover.proven() else { return false };
        if !checked.insert(prover.position.hash()) {
            return true;
        }
        game.play(square.point()).unwrap();
        let fives: Vec<Point> =
            game.free_points().filter(|&point| game.wins(point, attacker)).collect();
        let mut survives = |game: &mut Game, reply| {
            game.play(reply).unwrap();
            let has_five = || fives.iter().any(|&five| five != reply && game.wins(five, attacker));
            let is_won = game.outcome().is_none() && (has_five() || holds(prover, game, checked));
            game.undo();
            is_won
        };
        let is_won = match game.outcome() {
            Some(outcome) => outcome == Outcome::Five(attacker),
            None => game
                .legal_points()
                .collect::<Vec<_>>()
                .into_iter()
                .all(|reply| survives(game, reply)),
        };
        game.undo();
        is_won
    }

    #[test]
    fn every_proof_holds_against_brute_force_under_every_rule() {
        let mut rng = Generator::seed_from_u64(5);
        for rule in Rule::ALL {
            let mut long_proofs = [0; 2];
            while long_proofs.iter().any(|&count| count < 3) {
                let mut game =
                    random_game(Size::square(9).unwrap(), rule, rng.random_range(8..30), &mut rng);
                let mut prover = Prover::new(&game, Model::shipped(), &|nodes| nodes > 20_000);
                let mut findings = [Weapons::Fours, Weapons::FoursAndThrees]
                    .into_iter()
                    .map(|weapons| prover.prove(weapons))
                    .enumerate();
                let Some((kind, Finding::Win(line))) =
                    findings.find(|(_, finding)| matches!(finding, Finding::Win(_)))
                else {
                    continue;
                };
                if long_proofs[kind] < 3 {
                    assert!(
                        holds(&mut prover, &mut game, &mut HashSet::new()),
                        "{rule} {:?}",
                        game.moves()
                    );
                }
                long_proofs[kind] += usize::from(line.len() > 5);
                let attacker = game.side_to_move();
                line.iter().for_each(|&point| game.play(point).unwrap());
                assert_eq!(game.outcome(), Some(Outcome::Five(attacker)));
            }
        }
    }

    #[test]
    fn the_line_meets_a_double_three_with_a_block() {
        let game = game_after(Rule::Freestyle, "f8 a1 g8 a15 h6 o1 h7 o15");
        let finding =
            Prover::new(&game, Model::shipped(), &|_| false).prove(Weapons::FoursAndThrees);
        let Finding::Win(line) = finding else { panic!("{finding:?}") };
        assert_eq!((line.len(), line[0]), (5, points("h8")[0]));
        assert!(points("e8 i8 h5 h9").contains(&line[1]), "{line:?}");
    }

    #[test]
    fn it_tells_no_win_from_running_out() {
        let game = game_after(Rule::Freestyle, "h8 a1 i9 o1 j8 a15");
        let prove = |weapons, limit| {
            Prover::new(&game, Model::shipped(), &|nodes| nodes > limit).prove(weapons)
        };
        assert_eq!(prove(Weapons::Fours, 1_000), Finding::NoWin);
        assert_eq!(prove(Weapons::FoursAndThrees, 0), Finding::Stopped);
        assert!(matches!(prove(Weapons::FoursAndThrees, 5_000_000), Finding::Win(_)));
    }
}
