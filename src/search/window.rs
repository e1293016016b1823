//! The bounds and the depth with which a node is searched.

/// What a parent asks of a node.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub kind: Kind,
}

/// What is expected of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// An exact score and a line: a node of the principal variation.
    Pv,
    /// That one move reaches beta.
    Cut,
    /// That no move beats alpha.
    All,
}

impl Window {
    /// The negated window, for the position after a move.
    pub fn child(self, depth: i32) -> Self {
        let kind = match self.kind {
            Kind::Pv => Kind::Pv,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        };
        Self { alpha: -self.beta, beta: -self.alpha, depth, kind }
    }

    /// A null window at alpha, which tests only whether a move beats it.
    pub fn scout(self, depth: i32) -> Self {
        Self { alpha: -self.alpha - 1, beta: -self.alpha, depth, kind: Kind::Cut }
    }
}
