//! Victory by continuous fours (VCF): a depth-first search in which every reply is forced.
//!
//! Fours in different parts of the board can be played in any order, and trying every subset of
//! them is what makes a search slow. So a four that does not build on the one before it is a
//! *detour*, and a search is allowed only so many: a limited discrepancy search.

use super::path::{ByHash, Path};
use crate::position::{Square, SquareSet, Threat};

/// No limit on detours, which makes the search exhaustive.
pub const ANY_DETOURS: u8 = u8::MAX;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The plies to five.
    Won(usize),
    Failed,
    /// It reached its node limit. Called again, it resumes, since the table keeps what it found.
    Interrupted,
}

#[derive(Clone, Copy)]
enum Known {
    Won {
        square: Square,
        plies: u16,
    },
    Failed {
        detours: u8,
        /// The base-2 logarithm of the nodes that the failed search took.
        work: u8,
    },
}

pub struct Vcf {
    pub path: Path,
    /// The count of nodes at which a search is interrupted.
    pub node_limit: u64,
    /// How many fours have been skipped because no detours were left.
    pub refusals: u64,
    known: ByHash<Known>,
}

impl Vcf {
    pub fn new(path: Path) -> Self {
        Self { path, node_limit: 0, refusals: 0, known: ByHash::default() }
    }

    pub fn is_interrupted(&self) -> bool {
        self.path.nodes >= self.node_limit
    }

    /// Looks for a VCF of the side to move.
    pub fn search(&mut self, detours: u8) -> Finding {
        let plies = self.attack(detours, None);
        self.finding(plies)
    }

    /// Looks for a VCF that starts with the four on `square`.
    pub fn search_move(&mut self, square: Square, detours: u8) -> Finding {
        let plies = if self.path.makes(square, self.path.side(), Threat::Five) {
            (self.path.plies_left() > 0).then_some(1)
        } else {
            self.path
                .threatens_five_after(square)
                .then(|| self.try_forcing(square, detours))
                .flatten()
        };
        self.finding(plies)
    }

    fn finding(&self, plies: Option<usize>) -> Finding {
        match plies {
            Some(plies) => Finding::Won(plies),
            None if self.is_interrupted() => Finding::Interrupted,
            None => Finding::Failed,
        }
    }

    /// The first move and the plies of a VCF that has been found, or that needs no search.
    pub fn known_win(&self) -> Option<(Square, usize)> {
        let path = &self.path;
        let open_four = || {
            let is_there = path.threats(path.side()).has(Threat::OpenFour) && !path.faces_five();
            let points = is_there.then(|| path.points_making(path.side(), Threat::OpenFour))?;
            points.iter().find(|&square| path.is_legal(square)).map(|square| (square, 3))
        };
        let found = || match *self.known.get(&path.hash())? {
            Known::Won { square, plies } => Some((square, plies.into())),
            Known::Failed { .. } => None,
        };
        let win = path.five().map(|square| (square, 1)).or_else(open_four).or_else(found);
        win.filter(|&(_, plies)| plies <= path.plies_left())
    }

    fn attack(&mut self, detours: u8, previous: Option<Square>) -> Option<usize> {
        if !self.path.threats(self.path.side()).has_at_least(Threat::Four) {
            return None;
        } else if let Some((_, plies)) = self.known_win() {
            return Some(plies);
        } else if self.path.plies_left() < 3 {
            return None;
        }
        let (hash, nodes, refusals) = (self.path.hash(), self.path.nodes, self.refusals);
        if let Some(&Known::Failed { detours: tried, .. }) = self.known.get(&hash)
            && tried >= detours
        {
            self.refusals += u64::from(tried != ANY_DETOURS);
            return None;
        }
        for (square, is_detour) in self.fours(previous) {
            let Some(detours) = detours.checked_sub(u8::from(is_detour && detours != ANY_DETOURS))
            else {
                self.refusals += 1;
                break;
            };
            if let Some(plies) = self.try_four(square, detours) {
                self.known.insert(hash, Known::Won { square, plies: plies as u16 });
                return Some(plies);
            }
        }
        if !self.is_interrupted() && self.path.nodes > nodes {
            let detours = if self.refusals == refusals { ANY_DETOURS } else { detours };
            let work = (self.path.nodes - nodes).ilog2() as u8;
            self.known.insert(hash, Known::Failed { detours, work });
        }
        None
    }

    /// The fours of the side to move, likeliest first, and whether each is a detour.
    fn fours(&self, previous: Option<Square>) -> Vec<(Square, bool)> {
        let (path, side) = (&self.path, self.path.side());
        if path.faces_five() {
            let blocks = path.five_blocks().into_iter().flatten();
            return blocks.map(|block| (block, false)).collect();
        }
        let fours = path.points_making(side, Threat::Four);
        let mut related = if previous.is_none() { fours } else { SquareSet::default() };
        // If a four's point is a foul for black, a nearby four may force black onto it. So such
        // fours do not count as detours.
        let traps = fours.iter().filter(|&square| path.is_foul(square, !side));
        traps.chain(previous).for_each(|square| related.insert_star(square));
        let is_detour = |square| {
            !related.contains(square) && !path.makes_at_least(square, side, Threat::FourThree)
        };
        let mut fours: Vec<_> = fours.iter().map(|square| (square, is_detour(square))).collect();
        fours.sort_by_key(|&(square, is_detour)| (is_detour, !path.code(square, side).rank()));
        fours
    }

    /// The plies to five, if `square` is a four that wins against every block.
    fn try_four(&mut self, square: Square, detours: u8) -> Option<usize> {
        self.path.is_four(square).then(|| self.try_forcing(square, detours))?
    }

    /// As [`Self::try_four`], for any move after which a five is threatened.
    fn try_forcing(&mut self, square: Square, detours: u8) -> Option<usize> {
        if self.path.plies_left() < 3 || !self.path.is_legal(square) || self.is_interrupted() {
            return None;
        }
        self.path.push(square);
        let plies = self.path.five().is_none().then(|| self.try_blocks(square, detours));
        self.path.pop();
        plies?
    }

    fn try_blocks(&mut self, four: Square, detours: u8) -> Option<usize> {
        self.path.legal_blocks().try_fold(3, |longest, block| {
            self.path.push(block);
            let plies = self.attack(detours, Some(four));
            self.path.pop();
            Some(longest.max(plies? + 2))
        })
    }

    pub fn bytes(&self) -> usize {
        self.known.capacity() * size_of::<(u64, Known)>()
    }

    /// Forgets the failures that took fewer than `2^least_work` nodes.
    pub fn forget(&mut self, least_work: u8) {
        self.known
            .retain(|_, known| !matches!(*known, Known::Failed { work, .. } if work < least_work));
        self.known.shrink_to_fit();
    }
}
