//! Keeps the outputs' dot products, which do not saturate, within 32 bits.

use super::{LEAK, Network, Row, head, one, rows};

const MOST_UNIT: i64 = i16::MAX as i64;
/// The lowest value of a unit, which the leaky ReLU makes far smaller in size than the highest.
const LEAST_UNIT: i64 = (i16::MIN as f32 * LEAK) as i64 * (one::INPUT / one::OUTPUT) as i64;

const LIMIT: i64 = i32::MAX as i64;

/// The rows of a head that are weights of an output.
pub fn output_rows() -> impl Iterator<Item = usize> {
    head::OUTPUTS.into_iter().flat_map(|first| [first, first + 1])
}

/// Whether an output's row has no room left to grow.
#[cfg(feature = "train")]
pub fn is_full(weights: &Row) -> bool {
    largest_sum(weights) > LIMIT / 100 * 98
}

/// Scales down each of the outputs' rows with which some position could overflow a sum.
pub fn bound_outputs(network: &mut Network) {
    for head in network[rows::HEADS..].chunks_mut(head::END) {
        for row in output_rows() {
            let largest = largest_sum(&head[row]).max(LIMIT);
            head[row].0 = head[row].0.map(|weight| (i64::from(weight) * LIMIT / largest) as i16);
        }
    }
}

/// The largest magnitude that the dot product of these weights with any units can have.
fn largest_sum(weights: &Row) -> i64 {
    let towards = |sign: i64| -> i64 {
        let weights = weights.0.iter().map(|&weight| sign * i64::from(weight));
        weights.map(|weight| (weight * MOST_UNIT).max(weight * LEAST_UNIT)).sum()
    };
    towards(1).max(towards(-1))
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::eval::Model;
    use crate::eval::network::WIDTH;
    use crate::eval::network::grid::TILE;
    use crate::random::Generator;

    fn shipped_network() -> Box<Network> {
        Model::shipped().network().unwrap().to_vec().try_into().unwrap()
    }

    #[test]
    fn no_position_can_overflow_a_sum_of_the_shipped_network() {
        // A tile's sum must be exact, and a move's logit is a dot product too.
        assert!((TILE * TILE + 1) as i32 * one::CHANNEL <= i16::MAX.into());
        assert!(2 * WIDTH as i64 * i64::from(one::CHANNEL) * MOST_UNIT <= i32::MAX.into());
        let mut bounded = shipped_network();
        bound_outputs(&mut bounded);
        assert!(bounded == shipped_network());
    }

    #[test]
    fn large_weights_are_scaled_to_just_within_the_limit() {
        let (mut network, mut rng) = (shipped_network(), Generator::seed_from_u64(1));
        let outputs = Vec::from_iter(
            (rows::HEADS..rows::END)
                .step_by(head::END)
                .flat_map(|start| output_rows().map(move |row| start + row)),
        );
        for &row in &outputs {
            network[row] = Row(std::array::from_fn(|_| rng.random()));
        }
        bound_outputs(&mut network);
        for row in outputs {
            let worst_sum = |sign: i16| -> i64 {
                let unit = |weight: i16| if weight.signum() == sign { 32_767 } else { -8_192 };
                network[row].0.iter().map(|&weight| i64::from(weight) * unit(weight)).sum()
            };
            let share = worst_sum(1).max(-worst_sum(-1)) as f64 / f64::from(i32::MAX);
            assert!((0.99..=1.0).contains(&share), "row {row}: {share}");
        }
    }
}
