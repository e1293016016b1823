//! Adam over the shared factors, touching only the weights that a batch uses.

use super::sharing::Sharing;

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.999;
/// Keeps a factor with faint, rare gradients from taking full steps.
const EPSILON: f32 = 0.3;
/// The pull towards the starting model, for each batch that uses a factor.
const NARROW_DECAY: f32 = 4.0;
const BROAD_DECAY: f32 = 0.5;

#[derive(Clone, Copy, Default)]
struct Factor {
    value: f32,
    gradient: f32,
    mean: f32,
    square: f32,
    steps: i32,
}

/// All weights of all sets, in nats.
pub struct Optimiser {
    sharing: Sharing,
    start: Vec<f32>,
    factors: Vec<Factor>,
    /// The weights that the current batch has read, with their values and gradients.
    used: Vec<usize>,
    values: Vec<f32>,
    gradients: Vec<f32>,
}

impl Optimiser {
    pub fn new(start: Vec<f32>) -> Self {
        let sharing = Sharing::new();
        Self {
            factors: vec![Factor::default(); sharing.is_narrow.len()],
            sharing,
            used: Vec::new(),
            values: vec![f32::NAN; start.len()],
            gradients: vec![0.0; start.len()],
            start,
        }
    }

    #[inline]
    pub fn weight(&mut self, index: usize) -> f32 {
        if self.values[index].is_nan() {
            self.add_up(index);
        }
        self.values[index]
    }

    #[cold]
    fn add_up(&mut self, index: usize) {
        let factors = self.sharing.factors_of[index]
            .iter()
            .map(|&factor| self.factors[factor as usize].value);
        self.values[index] = self.start[index] + factors.sum::<f32>();
        self.used.push(index);
    }

    /// Adds to the loss's slope for a weight that was read since the last step.
    pub fn push(&mut self, index: usize, gradient: f32) {
        self.gradients[index] += gradient;
    }

    /// Forgets the gradients pushed since the last step.
    pub fn discard(&mut self) {
        self.gradients.fill(0.0);
    }

    pub fn step(&mut self, rate: f32) {
        let mut touched = Vec::new();
        for index in self.used.drain(..) {
            self.values[index] = f32::NAN;
            let gradient = std::mem::take(&mut self.gradients[index]);
            for &number in self.sharing.factors_of[index].iter().filter(|_| gradient != 0.0) {
                let factor = &mut self.factors[number as usize];
                touched.extend((factor.gradient == 0.0).then_some(number as usize));
                factor.gradient += gradient;
            }
        }
        for number in touched {
            let decay = if self.sharing.is_narrow[number] { NARROW_DECAY } else { BROAD_DECAY };
            self.factors[number].step(rate, decay);
        }
    }
}

impl Factor {
    fn step(&mut self, rate: f32, decay: f32) {
        let gradient = std::mem::take(&mut self.gradient) + decay * self.value;
        self.steps += 1;
        self.mean += (1.0 - MOMENTUM) * (gradient - self.mean);
        self.square +=
            (1.0 - MEMORY).max(1.0 / self.steps as f32) * (gradient * gradient - self.square);
        self.value -= rate * self.mean / (self.square.sqrt() + EPSILON);
    }
}
