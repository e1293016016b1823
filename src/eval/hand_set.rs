//! Weights that need no training: a point is worth its lines, and more where two of them cross.

use super::features::table;
use super::sets::Weights;
use crate::memory::boxed_array;
use crate::position::{Class, Code};

fn line_worth(class: Class) -> i16 {
    use Class::*;
    match class {
        Dead | ClosedOne | OpenOne | WideOne | Foul => 0,
        ClosedTwo => 1,
        NarrowTwo => 2,
        OpenTwo | WideTwo | SplitThree => 3,
        ClosedThree => 4,
        OpenThree | Four => 8,
        WideThree => 10,
        OpenFour | Five => 14,
    }
}

pub fn weights() -> Box<Weights> {
    let mut weights: Box<Weights> = boxed_array(0);
    for (index, classes) in Code::all().enumerate() {
        let [a, b, c, d] = classes.map(line_worth);
        let worth = (a + b + c + d) + (a * (b + c + d) + b * (c + d) + c * d) / 2;
        weights[table::OWN_VALUE + index] = worth * 5 / 4;
        weights[table::ENEMY_VALUE + index] = -worth;
        let appeal = (worth.min(100) * 75).isqrt() * 4;
        weights[table::ATTACK + index] = appeal * 5 / 4;
        weights[table::DEFENCE + index] = appeal;
    }
    weights
}
