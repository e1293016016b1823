//! How weights share what they learn. Each weight is a sum of factors, most of which also serve
//! similar weights and other rules: that is what lets a rare pattern be fitted from few games.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::LazyLock;

use crate::position::{Class, Code};

/// What a factor stands for within its table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    /// One weight alone.
    Whole(usize),
    /// One thing that weights have in common, such as a class of their codes.
    Single(usize),
    /// Two of those together.
    Pair(usize, usize),
}

impl Part {
    /// The parts of a weight that stands for several things at once.
    pub fn of(whole: usize, members: &[usize]) -> Vec<Self> {
        let mut parts = vec![Self::Whole(whole)];
        for (position, &member) in members.iter().enumerate() {
            parts.push(Self::Single(member));
            parts.extend(members[..position].iter().map(|&other| Self::Pair(other, member)));
        }
        parts
    }

    /// No parts if the code's best class is below a two. Such points must stay worth zero, or a
    /// bigger board would change the score.
    pub fn of_valued_code(index: usize) -> Vec<Self> {
        match CODES.get(index) {
            Some(classes) if classes[0] >= Class::ClosedTwo => Self::of_code(index),
            _ => Vec::new(),
        }
    }

    pub fn of_code(index: usize) -> Vec<Self> {
        CODES
            .get(index)
            .map_or(Vec::new(), |code| Self::of(index, &code.map(|class| class as usize)))
    }
}

static CODES: LazyLock<Vec<[Class; 4]>> = LazyLock::new(|| Code::all().collect());

/// How a factor learns.
#[derive(Clone, Copy)]
pub struct Pace {
    pub rate: f32,
    /// The weight decay towards the starting model, for each batch that uses the factor.
    pub decay: f32,
    /// Keeps a factor with faint, rare gradients from taking full steps.
    pub epsilon: f32,
}

pub struct Sharing {
    /// The factors of each weight.
    pub factors_of: Vec<Box<[u32]>>,
    pub paces: Vec<Pace>,
}

impl Sharing {
    /// Takes each weight's factors. Factors with equal keys are shared.
    pub fn new<Key: Eq + Hash>(weights: impl Iterator<Item = Vec<(Key, Pace)>>) -> Self {
        let (mut numbers, mut paces) = (HashMap::new(), Vec::new());
        let mut number = |(key, pace)| {
            *numbers.entry(key).or_insert_with(|| {
                paces.push(pace);
                paces.len() as u32 - 1
            })
        };
        let factors_of = weights.map(|keys| keys.into_iter().map(&mut number).collect()).collect();
        Self { factors_of, paces }
    }
}
