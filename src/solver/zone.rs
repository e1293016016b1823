//! The relevance zone of a threatened VCF: the only points on which a defence can matter.
//!
//! One more stone of the defender leaves the VCF as it is, unless it takes a point that the VCF
//! needs, turns a block into a four, or changes which of black's moves are fouls.

use super::vcf::Vcf;
use crate::position::{Class, Square, SquareSet, Threat};

/// How far along a line a stone can change a row: four points for the five, and one for its end.
const REACH: isize = 5;

#[derive(Default)]
pub struct Zone {
    pub squares: SquareSet,
    /// Set in renju if the VCF depends on whether a three is real or false. A stone anywhere can
    /// change that through nested fouls, although one off the three's lines hardly ever does.
    pub may_be_incomplete: bool,
}

impl Vcf {
    /// The zone of the [known win](Self::known_win) of the side to move.
    /// With `is_thorough` the zone is complete, which can cost a node for every free point.
    pub fn zone(&mut self, is_thorough: bool) -> Zone {
        let mut zone = Zone::default();
        self.add_attack(&mut zone, is_thorough);
        zone
    }

    fn add_attack(&mut self, zone: &mut Zone, is_thorough: bool) {
        let (square, _) = self.known_win().expect("every position of a VCF is known");
        let (attacker, path) = (self.path.side(), &mut self.path);
        zone.squares = zone.squares | path.points_making(!attacker, Threat::Four);
        // Black may play two threes at once only while one of them is false.
        if path.rule().has_fouls(attacker) && path.count_lines(square, Class::is_open_three) > 1 {
            if is_thorough {
                zone.squares = zone.squares | *path.free();
            } else {
                zone.may_be_incomplete = true;
            }
        }
        zone.squares.insert(square);
        path.push(square);
        for five in path.points_making(attacker, Threat::Five).iter() {
            zone.squares.insert(five);
            if path.rule().fives_can_be_shut() {
                zone.squares = zone.squares | lines_through(five);
            }
        }
        for block in path.five_blocks().into_iter().flatten() {
            if self.path.is_legal(block) {
                self.path.push(block);
                self.add_attack(zone, is_thorough);
                self.path.pop();
            } else {
                self.add_ways_out_of_trap(block, zone, is_thorough);
            }
        }
        self.path.pop();
    }

    /// Adds the points on which one more black stone makes the foul on `trap` legal.
    fn add_ways_out_of_trap(&mut self, trap: Square, zone: &mut Zone, is_thorough: bool) {
        let (black, path) = (self.path.side(), &mut self.path);
        let is_double_three = !path.makes(trap, black, Threat::Foul);
        zone.may_be_incomplete |= is_double_three && !is_thorough;
        let reach = if is_double_three && is_thorough { *path.free() } else { lines_through(trap) };
        for square in (reach & *path.free()).without(&zone.squares).iter() {
            path.push(square);
            if !path.is_foul(trap, black) {
                zone.squares.insert(square);
            }
            path.pop();
        }
    }
}

/// The squares within reach of `square` along its lines, on the board or off it.
fn lines_through(square: Square) -> SquareSet {
    let line = |direction| (-REACH..=REACH).map(move |steps| square.step(direction, steps));
    (0..4).flat_map(line).collect()
}
