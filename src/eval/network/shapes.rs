//! A line's shape at a free point: the four cells on either side of it, mirror images as one.

use std::sync::OnceLock;

use crate::memory::boxed_array;

/// What a cell holds, as one side sees it. For black these are the bits of a position's lines.
pub const FREE: u8 = 0;
pub const OWN: u8 = 1;
pub const ENEMY: u8 = 2;
pub const WALL: u8 = 3;

/// The cells on one side of the point, nearest first. Whatever lies beyond a wall is a wall.
pub type Arm = [u8; 4];

/// The number of distinct arms: 0 to 4 cells before a wall, each in one of three states.
const ARMS: usize = 1 + 3 + 9 + 27 + 81;
pub const COUNT: usize = ARMS * (ARMS + 1) / 2;

/// Black's shape and white's, by [`Position::neighbours`](crate::position::Position::neighbours).
pub type ShapeTable = [[u16; 2]; 1 << 16];

/// The table, made on first use.
pub fn table() -> &'static ShapeTable {
    static TABLE: OnceLock<Box<ShapeTable>> = OnceLock::new();
    TABLE.get_or_init(|| {
        let numbers = |arm: Arm| [arm_number(arm), arm_number(arm.map(swap_colour))];
        let back: [_; 256] = std::array::from_fn(|bits| numbers([6, 4, 2, 0].map(cell_at(bits))));
        let mut table: Box<ShapeTable> = boxed_array([0; 2]);
        for (bits, shapes) in table.as_chunks_mut::<256>().0.iter_mut().enumerate() {
            let ahead = numbers([0, 2, 4, 6].map(cell_at(bits)));
            *shapes = back.map(|back| [0, 1].map(|side| shape_number(back[side], ahead[side])));
        }
        table
    })
}

/// The two arms of every shape, in the order of the shapes' numbers.
#[cfg(any(test, feature = "train"))]
pub fn all() -> Vec<[Arm; 2]> {
    let mut arms = [[WALL; 4]; ARMS];
    // Of the arms that differ only beyond a wall, the one with walls there comes last.
    for arm in (0..256).map(|bits| [0, 2, 4, 6].map(cell_at(bits))) {
        arms[usize::from(arm_number(arm))] = arm;
    }
    (0..ARMS).flat_map(|high| (0..=high).map(move |low| [arms[high], arms[low]])).collect()
}

fn cell_at(bits: usize) -> impl Fn(usize) -> u8 {
    move |shift| (bits >> shift & 3) as u8
}

fn swap_colour(cell: u8) -> u8 {
    [FREE, ENEMY, OWN, WALL][usize::from(cell)]
}

/// The cells before the first wall, as a number in bijective base three.
fn arm_number(arm: Arm) -> u16 {
    arm.into_iter().take_while(|&cell| cell != WALL).fold(0, |n, cell| 3 * n + u16::from(cell) + 1)
}

fn shape_number(a: u16, b: u16) -> u16 {
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_is_its_two_arms_up_to_their_walls_in_either_order() {
        let all = all();
        assert_eq!(all.len(), COUNT);
        for (bits, shapes) in table().iter().enumerate() {
            let arms = [[6, 4, 2, 0], [8, 10, 12, 14]].map(|shifts| {
                let mut arm = shifts.map(cell_at(bits));
                let wall = arm.iter().position(|&cell| cell == WALL).unwrap_or(4);
                arm[wall..].fill(WALL);
                arm
            });
            for (shape, [a, b]) in shapes.iter().zip([arms, arms.map(|arm| arm.map(swap_colour))]) {
                assert!([[a, b], [b, a]].contains(&all[usize::from(*shape)]));
            }
        }
    }
}
