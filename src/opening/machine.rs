//! The state machine that referees every opening rule.

use std::fmt;
use std::ops::Not;

use serde::Serialize;

use super::rule::{ADD_TWO, OFFER_TEN, Stage};
use super::{Action, Area, OpeningError, OpeningRule, Step};
use crate::game::{Cell, Game, Point, Rule, Side, Size};

/// One of the two players, whatever colour they hold. `!role` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Places the first stone, and starts as black.
    Opener,
    /// Starts as white.
    Responder,
}

impl Not for Role {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Opener => Self::Responder,
            Self::Responder => Self::Opener,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Why an action is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.describe(|point| point.to_string()))]
#[non_exhaustive]
pub enum Refusal {
    /// The opening is already over.
    Over,
    /// The action is of another kind than this step takes.
    NotDue(Step),
    /// The point lies outside the board.
    OffBoard(Point),
    /// The point already holds a stone.
    Occupied(Point),
    /// The stone is not where the rule wants it.
    OutsideArea {
        /// Where it was put.
        point: Point,
        /// Where it must go.
        area: Area,
    },
    /// The number of fifth moves is 0, or too large.
    BadCount {
        /// The number that was named.
        count: u8,
        /// The largest allowed.
        most: u8,
    },
    /// The point is on offer already.
    AlreadyOffered(Point),
    /// A rotation or reflection turns this offer into an earlier one.
    Symmetric {
        /// The new offer.
        point: Point,
        /// The earlier one.
        offered: Point,
    },
    /// The point to be kept is not among the offers.
    NotOffered(Point),
}

impl Refusal {
    /// The cause in English, with each point called by `name`.
    pub fn describe(self, name: impl Fn(Point) -> String) -> String {
        match self {
            Self::Over => "the opening is over".to_owned(),
            Self::NotDue(step) => format!("the next step is to {step}"),
            Self::OffBoard(point) => format!("{} is off the board", name(point)),
            Self::Occupied(point) => format!("{} is occupied", name(point)),
            Self::OutsideArea { point, area } => format!("{} is not {area}", name(point)),
            Self::BadCount { count, most } => {
                format!("the number of fifth moves is from 1 to {most}, not {count}")
            }
            Self::AlreadyOffered(point) => format!("{} is offered already", name(point)),
            Self::Symmetric { point, offered } => {
                format!("{} is the same as {} by symmetry", name(point), name(offered))
            }
            Self::NotOffered(point) => format!("{} was not offered", name(point)),
        }
    }
}

/// A game's opening under an [`OpeningRule`], from the empty board to the start of free play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    game: Game,
    actions: Vec<Action>,
    /// The stages still to come, the one that is due first.
    stages: &'static [Stage],
    holder_of_black: Role,
    count: Option<u8>,
    offers: Vec<Point>,
}

impl Opening {
    /// An empty board, on which `rule` will judge the game. Fails unless the opening rule
    /// [fits](OpeningRule::fits) the board.
    pub fn new(opening_rule: OpeningRule, size: Size, rule: Rule) -> Result<Self, OpeningError> {
        if !opening_rule.fits(size) {
            return Err(OpeningError::BadBoard(opening_rule, size));
        }
        Ok(Self::start(opening_rule, size, rule))
    }

    fn start(opening_rule: OpeningRule, size: Size, rule: Rule) -> Self {
        Self {
            rule: opening_rule,
            game: Game::new(size, rule),
            actions: Vec::new(),
            stages: opening_rule.stages(),
            holder_of_black: Role::Opener,
            count: None,
            offers: Vec::new(),
        }
    }

    /// The opening rule.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones so far, without any that are only offered. Free play goes on from a clone of it.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Everything that was done, oldest first.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// What is due, or `None` once play is free.
    pub fn step(&self) -> Option<Step> {
        self.stages.first().map(|&(_, step)| match step {
            Step::Offer { count } => Step::Offer { count: self.count.unwrap_or(count) },
            step => step,
        })
    }

    /// Who acts next. Once the opening is over, who makes the first free move.
    pub fn turn(&self) -> Role {
        self.role_of(self.stages.first().map_or(self.game.side_to_move(), |&(holder, _)| holder))
    }

    /// The colour that `role` holds now.
    pub fn side_of(&self, role: Role) -> Side {
        if role == self.holder_of_black { Side::Black } else { Side::White }
    }

    /// Who holds the colour `side` now.
    pub fn role_of(&self, side: Side) -> Role {
        if side == Side::Black { self.holder_of_black } else { !self.holder_of_black }
    }

    /// The number of fifth moves, once a player has named it.
    pub fn count(&self) -> Option<u8> {
        self.count
    }

    /// The fifth moves that are on offer: none once one has been kept.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// What pointing at `point` means now: to offer it, to keep it, or else to place a stone.
    pub fn action_at(&self, point: Point) -> Action {
        match self.step() {
            Some(Step::Offer { .. }) => Action::Offer(point),
            Some(Step::Keep) => Action::Keep(point),
            _ => Action::Place(point),
        }
    }

    /// The choice that leaves the player whose turn it is with `side`: to stay, or to swap.
    pub fn action_taking(&self, side: Side) -> Action {
        if self.role_of(side) == self.turn() { Action::Stay } else { Action::Swap }
    }

    /// The points that may be placed on, offered or kept now, row by row.
    pub fn allowed_points(&self) -> Vec<Point> {
        self.game.free_points().filter(|&point| self.check(self.action_at(point)).is_ok()).collect()
    }

    /// Every action that [`apply`](Self::apply) would take. Empty only once the opening is over.
    pub fn legal_actions(&self) -> Vec<Action> {
        match self.step() {
            Some(Step::Choose) => vec![Action::Swap, Action::Stay],
            Some(Step::ChooseOrAddTwo) => vec![Action::Swap, Action::Stay, Action::AddTwo],
            Some(Step::ChooseOrOfferTen) => vec![Action::Swap, Action::Stay, Action::OfferTen],
            Some(Step::Count { most }) => (1..=most).map(Action::Count).collect(),
            _ => self.allowed_points().into_iter().map(|point| self.action_at(point)).collect(),
        }
    }

    /// Whether `action` is allowed now, and if not, why.
    pub fn check(&self, action: Action) -> Result<(), Refusal> {
        let require = |holds: bool, refusal| if holds { Ok(()) } else { Err(refusal) };
        match (self.step().ok_or(Refusal::Over)?, action) {
            (Step::Place { area, .. }, Action::Place(point)) => {
                self.check_free(point)?;
                let refusal = Refusal::OutsideArea { point, area };
                require(area.contains(point, self.game.size()), refusal)
            }
            (step, Action::Swap | Action::Stay) if step.may_swap() => Ok(()),
            (Step::ChooseOrAddTwo, Action::AddTwo) => Ok(()),
            (Step::ChooseOrOfferTen, Action::OfferTen) => Ok(()),
            (Step::Count { most }, Action::Count(count)) => {
                require((1..=most).contains(&count), Refusal::BadCount { count, most })
            }
            (Step::Offer { .. }, Action::Offer(point)) => self.check_offer(point),
            (Step::Keep, Action::Keep(point)) => {
                require(self.offers.contains(&point), Refusal::NotOffered(point))
            }
            (step, _) => Err(Refusal::NotDue(step)),
        }
    }

    /// Does `action` for the player whose turn it is. A refused action changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), Refusal> {
        self.check(action)?;
        self.advance(action);
        Ok(())
    }

    /// A copy in which all of `actions` have been done, or the first refusal.
    pub fn after(&self, actions: &[Action]) -> Result<Self, Refusal> {
        let mut opening = self.clone();
        actions.iter().try_for_each(|&action| opening.apply(action))?;
        Ok(opening)
    }

    /// Takes the latest action back and returns it.
    pub fn undo(&mut self) -> Option<Action> {
        let (before, action) = self.history().pop()?;
        *self = before;
        Some(action)
    }

    /// Each action so far, with the opening as it stood before it.
    pub fn history(&self) -> Vec<(Self, Action)> {
        let mut replay = Self::start(self.rule, self.game.size(), self.game.rule());
        let replayed = |&action: &Action| {
            let before = replay.clone();
            replay.advance(action);
            (before, action)
        };
        self.actions.iter().map(replayed).collect()
    }

    /// Does an action that has been checked.
    fn advance(&mut self, action: Action) {
        self.actions.push(action);
        let rest = &self.stages[1..];
        match action {
            Action::Place(point) | Action::Keep(point) => {
                self.offers.clear();
                self.game.play(point).expect("five stones make neither a row nor a foul");
            }
            Action::Swap => self.holder_of_black = !self.holder_of_black,
            Action::Count(count) => self.count = Some(count),
            Action::Offer(point) => self.offers.push(point),
            Action::Stay | Action::AddTwo | Action::OfferTen => {}
        }
        self.stages = match (action, self.step()) {
            (Action::AddTwo, _) => ADD_TWO,
            (Action::OfferTen, _) => OFFER_TEN,
            (_, Some(Step::Offer { count })) if self.offers.len() < count.into() => self.stages,
            _ => rest,
        };
    }

    fn check_free(&self, point: Point) -> Result<(), Refusal> {
        match self.game.at(point) {
            Cell::Empty => Ok(()),
            Cell::Stone(_) => Err(Refusal::Occupied(point)),
            Cell::Wall => Err(Refusal::OffBoard(point)),
        }
    }

    fn check_offer(&self, point: Point) -> Result<(), Refusal> {
        self.check_free(point)?;
        if self.offers.contains(&point) {
            return Err(Refusal::AlreadyOffered(point));
        }
        let symmetries = self.game.symmetries().into_iter();
        let mut images = symmetries.map(|symmetry| symmetry.apply(point, self.game.size()));
        let twin = images.find(|image| self.offers.contains(image));
        twin.map_or(Ok(()), |offered| Err(Refusal::Symmetric { point, offered }))
    }
}
