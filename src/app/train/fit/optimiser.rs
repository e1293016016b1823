//! Adam over the shared factors, touching only the weights that a batch uses.

use std::slice;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::sharing::{Pace, Sharing};

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.999;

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

pub struct Optimiser<W> {
    sharing: Sharing,
    start: Vec<W>,
    factors: Vec<Factor<W>>,
    steps: Vec<u32>,
    /// The weights that the current batch has read, with their values and gradients.
    used: Marks,
    values: Vec<W>,
    gradients: Vec<W>,
    touched_factors: Marks,
}

impl<W: Weight> Optimiser<W> {
    pub fn new(start: Vec<W>, sharing: Sharing) -> Self {
        let (zero, factors) = (W::zeroed(), sharing.paces.len());
        Self {
            sharing,
            factors: vec![
                Factor { value: zero, gradient: zero, mean: zero, square: zero };
                factors
            ],
            steps: vec![0; factors],
            used: Marks::new(start.len()),
            values: vec![zero; start.len()],
            gradients: vec![zero; start.len()],
            touched_factors: Marks::new(factors),
            start,
        }
    }

    #[inline(always)]
    pub fn weight(&mut self, index: usize) -> &W {
        if !self.used.is_marked[index] {
            self.add_up(index);
        }
        &self.values[index]
    }

    #[inline(never)]
    fn add_up(&mut self, index: usize) {
        let mut sum = self.start[index];
        for &factor in &self.sharing.factors_of[index] {
            sum.add_scaled(&self.factors[factor as usize].value, 1.0);
        }
        self.values[index] = sum;
        self.used.mark(index);
    }

    /// Adds to the loss's slope for a weight that was read since the last step.
    #[inline(always)]
    pub fn push(&mut self, index: usize, gradient: &W, scale: f32) {
        self.gradients[index].add_scaled(gradient, scale);
    }

    #[cfg(test)]
    pub fn gradient(&self, index: usize) -> &W {
        &self.gradients[index]
    }

    /// Moves each factor by its own rate times `annealing`.
    pub fn step(&mut self, annealing: f32) {
        for index in self.used.drain() {
            let gradient = std::mem::replace(&mut self.gradients[index], W::zeroed());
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
        /// Keeps what fades clear of the subnormal numbers, which are slow.
        const FLOOR: f32 = 1e-15;
        let gradients = std::mem::replace(&mut self.gradient, W::zeroed());
        let forgetting = (1.0 - MEMORY).max(1.0 / steps as f32);
        let moments = self.mean.lanes_mut().iter_mut().zip(self.square.lanes_mut());
        let lanes = self.value.lanes_mut().iter_mut().zip(gradients.lanes()).zip(moments);
        for ((value, gradient), (mean, square)) in lanes {
            let gradient = gradient + decay * *value + FLOOR;
            *mean += (1.0 - MOMENTUM) * (gradient - *mean);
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

    fn mark(&mut self, number: usize) {
        if !std::mem::replace(&mut self.is_marked[number], true) {
            self.marked.push(number);
        }
    }

    fn drain(&mut self) -> impl Iterator<Item = usize> {
        self.marked.drain(..).inspect(|&number| self.is_marked[number] = false)
    }
}
