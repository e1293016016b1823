//! Who sits at the board.

use crate::{Difficulty, Side};

#[derive(Clone, Copy)]
pub enum Players {
    TwoPeople,
    AgainstEngine { person: Side, difficulty: Difficulty },
}

impl Players {
    pub fn is_person(self, side: Side) -> bool {
        self.only_person().is_none_or(|person| person == side)
    }

    /// The side of the person who plays the engine.
    pub fn only_person(self) -> Option<Side> {
        match self {
            Self::TwoPeople => None,
            Self::AgainstEngine { person, .. } => Some(person),
        }
    }

    pub fn difficulty(self) -> Option<Difficulty> {
        match self {
            Self::TwoPeople => None,
            Self::AgainstEngine { difficulty, .. } => Some(difficulty),
        }
    }

    /// The same seats, with the engine at `difficulty`.
    pub fn at(self, difficulty: Difficulty) -> Self {
        self.only_person().map_or(self, |person| Self::AgainstEngine { person, difficulty })
    }

    /// The same players, with the colours exchanged.
    pub fn swapped(self) -> Self {
        match self {
            Self::TwoPeople => self,
            Self::AgainstEngine { person, difficulty } => {
                Self::AgainstEngine { person: !person, difficulty }
            }
        }
    }

    pub fn name(self, side: Side) -> String {
        match self {
            Self::TwoPeople => side.to_string(),
            Self::AgainstEngine { person, .. } if person == side => "human".into(),
            Self::AgainstEngine { difficulty, .. } => format!("wuzi {difficulty}"),
        }
    }
}
