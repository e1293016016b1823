//! Adam over the shared factors, touching only the weights that a batch uses.

use std::slice;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::sharing::{Pace, Sharing};

/// How slowly Adam forgets the gradient's mean, and its square.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;

/// An `f32`, or a row of them that is read and fitted together.
pub trait Weight: Pod {
    #[inline(always)]
    fn lanes(&self) -> &[f32] {
        cast_slice(slice::from_ref(self))
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [f32] {
        cast_slice_mut(slice::from_mut(self))
    }

    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, scale: f32) {
        self.lanes_mut().iter_mut().zip(other.lanes()).for_each(|(sum, x)| *sum += scale * x);
    }
}

impl Weight for f32 {}

#[derive(Clone, Copy)]
struct Factor<W> {
    value: W,
    gradient: W,
    mean: W,
    square: W,
}

/// The loss's gradient for the weights that a batch has used.
pub struct Gradients<W> {
    sums: Vec<W>,
    used: Marks,
}

impl<W: Weight> Gradients<W> {
    pub fn new(weights: usize) -> Self {
        Self { sums: vec![W::zeroed(); weights], used: Marks::new(weights) }
    }

    #[inline(always)]
    pub fn push(&mut self, index: usize, gradient: &W, scale: f32) {
        self.used.mark(index);
        self.sums[index].add_scaled(gradient, scale);
    }

    pub fn drain(&mut self) -> impl Iterator<Item = (usize, W)> {
        self.used
            .drain()
            .map(|index| (index, std::mem::replace(&mut self.sums[index], W::zeroed())))
    }
}

pub struct Optimiser<W> {
    sharing: Sharing,
    start: Vec<W>,
    /// The integer that stands for 1.0 in each weight of a model.
    scale: fn(usize) -> f32,
    factors: Vec<Factor<W>>,
    steps: Vec<u32>,
    values: Vec<W>,
    /// The weights whose values have been added up since the last step.
    current: Marks,
    gradients: Gradients<W>,
    touched_factors: Marks,
}

impl<W: Weight> Optimiser<W> {
    pub fn new(start: Vec<W>, scale: fn(usize) -> f32, sharing: Sharing) -> Self {
        let (zero, factors) = (W::zeroed(), sharing.paces.len());
        Self {
            sharing,
            factors: vec![
                Factor { value: zero, gradient: zero, mean: zero, square: zero };
                factors
            ],
            steps: vec![0; factors],
            current: Marks::new(start.len()),
            values: vec![zero; start.len()],
            gradients: Gradients::new(start.len()),
            touched_factors: Marks::new(factors),
            start,
            scale,
        }
    }

    #[inline(always)]
    pub fn weight(&mut self, index: usize) -> &W {
        if !self.current.is_marked[index] {
            self.add_up(index);
        }
        &self.values[index]
    }

    /// All the weights, for many threads to read.
    pub fn weights(&mut self) -> &[W] {
        (0..self.values.len()).for_each(|index| _ = self.weight(index));
        &self.values
    }

    #[inline(never)]
    fn add_up(&mut self, index: usize) {
        let mut sum = self.start[index];
        for &factor in &self.sharing.factors_of[index] {
            sum.add_scaled(&self.factors[factor as usize].value, 1.0);
        }
        // A model's weights have 16 bits. If they were clipped only at the end, the others would
        // have been fitted to a model that is never written.
        let most = f32::from(i16::MAX) / (self.scale)(index);
        sum.lanes_mut().iter_mut().for_each(|lane| *lane = lane.clamp(-most, most));
        self.values[index] = sum;
        self.current.mark(index);
    }

    #[inline(always)]
    pub fn push(&mut self, index: usize, gradient: &W, scale: f32) {
        self.gradients.push(index, gradient, scale);
    }

    /// Takes over what a thread has gathered.
    pub fn absorb(&mut self, gathered: &mut Gradients<W>) {
        gathered.drain().for_each(|(index, gradient)| self.push(index, &gradient, 1.0));
    }

    /// Moves each factor by its own rate times `annealing`.
    pub fn step(&mut self, annealing: f32) {
        self.current.drain().for_each(drop);
        for (index, gradient) in self.gradients.drain() {
            for &number in &self.sharing.factors_of[index] {
                self.touched_factors.mark(number as usize);
                self.factors[number as usize].gradient.add_scaled(&gradient, 1.0);
            }
        }
        for number in self.touched_factors.drain() {
            self.steps[number] += 1;
            self.factors[number].step(self.sharing.paces[number], annealing, self.steps[number]);
        }
    }
}

impl<W: Weight> Factor<W> {
    #[inline(always)]
    fn step(&mut self, Pace { rate, decay, epsilon }: Pace, annealing: f32, steps: u32) {
        /// Keeps the decaying averages from becoming subnormal numbers, which are slow.
        const FLOOR: f32 = 1e-15;
        let gradients = std::mem::replace(&mut self.gradient, W::zeroed());
        let forgetting = (1.0 - BETA_2).max(1.0 / steps as f32);
        let moments = self.mean.lanes_mut().iter_mut().zip(self.square.lanes_mut());
        let lanes = self.value.lanes_mut().iter_mut().zip(gradients.lanes()).zip(moments);
        for ((value, gradient), (mean, square)) in lanes {
            let gradient = gradient + decay * *value + FLOOR;
            *mean += (1.0 - BETA_1) * (gradient - *mean);
            *square += forgetting * (gradient * gradient - *square);
            *value -= rate * annealing * *mean / (square.sqrt() + epsilon);
        }
    }
}

/// A set of small numbers that is quick to empty.
struct Marks {
    is_marked: Vec<bool>,
    marked: Vec<usize>,
}

impl Marks {
    fn new(limit: usize) -> Self {
        Self { is_marked: vec![false; limit], marked: Vec::new() }
    }

    #[inline(always)]
    fn mark(&mut self, number: usize) {
        if !std::mem::replace(&mut self.is_marked[number], true) {
            self.marked.push(number);
        }
    }

    fn drain(&mut self) -> impl Iterator<Item = usize> {
        self.marked.drain(..).inspect(|&number| self.is_marked[number] = false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_weights_make_up_for_one_that_a_model_cannot_hold() {
        // The first weight learns faster, but a model can hold no more than 2 of it.
        let pace = |rate| Pace { rate, decay: 0.0, epsilon: 0.001 };
        let sharing = Sharing::new([vec![(0, pace(0.5))], vec![(1, pace(0.05))]].into_iter());
        let scale = |index| f32::from(i16::MAX) / [2.0, 100.0][index];
        let mut optimiser = Optimiser::new(vec![0.0; 2], scale, sharing);
        for step in 0..1000 {
            let error = optimiser.weights().iter().sum::<f32>() - 7.0;
            (0..2).for_each(|index| optimiser.push(index, &error, 1.0));
            optimiser.step(1.0 - step as f32 / 1000.0);
        }
        let weights = optimiser.weights();
        assert!(weights[0] == 2.0 && (weights[1] - 5.0).abs() < 0.05, "{weights:?}");
    }
}
