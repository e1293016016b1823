//! How each searching difficulty differs from the full search.

/// The limits and blind spots of a search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub max_depth: u32,
    pub max_nodes: u64,
    /// How far each evaluation may be off, either way.
    pub noise: i32,
    pub sees_combinations: bool,
    pub weights: Weights,
}

/// What evaluates the positions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weights {
    /// The hand-set weights, which no training changes.
    HandSet,
    /// The model without its network, so that a better network leaves the dial as it is.
    Tables,
    WholeModel,
}

impl Style {
    /// The noise is too small to cost anything, yet enough to vary the games.
    pub const FULL: Self = Self {
        max_depth: u32::MAX,
        max_nodes: u64::MAX,
        noise: 2,
        sees_combinations: true,
        weights: Weights::WholeModel,
    };

    pub const HARD: Self = Self {
        max_depth: 5,
        max_nodes: 800,
        noise: 2,
        sees_combinations: true,
        weights: Weights::HandSet,
    };

    pub fn is_full(self) -> bool {
        self.max_nodes == Self::FULL.max_nodes
    }

    /// The style of a strength below 100. The nodes double every seven levels, and the noise falls.
    pub fn dial(level: u8) -> Self {
        let level = u32::from(level);
        Self {
            max_depth: 1 + level * level / 400,
            max_nodes: (12 + 12 * u64::from(level % 7) / 7) << (level / 7),
            noise: 2 + (100 - level as i32).pow(2) / 40,
            sees_combinations: level >= 40,
            weights: Weights::Tables,
        }
    }
}
