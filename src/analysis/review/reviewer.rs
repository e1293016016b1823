//! Makes a review, a move at a time.

use std::ops::ControlFlow;

use super::grading::{compare, final_score, loses_game, loses_win, lost_after};
use super::{Grade, JudgedDecision, Mistake, Reason, Review, ReviewedMove};
use crate::analysis::decision::{DecisionError, assess, decisions};
use crate::engine::{Control, Engine, Limits, Request, SearchError};
use crate::game::{Game, GameError, Point, Rule};
use crate::opening::{Action, Opening, OpeningError, StandardOpening};
use crate::record::{GameTree, IllegalMove, NodeId, Turn};
use crate::search::{Line, Score};

/// Before a move is blamed for losing the game or a forced win, a search this many times longer
/// checks it. Often the result was already forced, and the first search was too short to see that.
pub(super) const SECOND_LOOK: u32 = 8;
/// A decision under an opening rule gets this many times the effort, as it compares several positions.
const DECISION_EFFORT: u32 = 4;

/// Why a game has no review.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The main line breaks the rule.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The move that a [`Lesson`](super::Lesson) was to check cannot be played.
    #[error(transparent)]
    Move(#[from] GameError),
    /// The record's opening rule cannot be followed.
    #[error(transparent)]
    Opening(#[from] OpeningError),
    /// A search failed.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// A decision in the opening could not be judged.
    #[error(transparent)]
    Decision(#[from] DecisionError),
    /// The caller stopped it.
    #[error("the review was stopped")]
    Stopped,
}

/// Reviews a game from its end backwards, so that each move is judged knowing what followed it.
pub struct Reviewer {
    review: Review,
    limits: Limits,
    control: Control,
    /// The moves and decisions that are still to be judged.
    moves: Vec<PendingMove>,
    decisions: Vec<(Opening, Vec<Action>)>,
    opening: Option<Opening>,
    /// How many of the first moves are not judged.
    unjudged: usize,
    /// The position before the move that was judged last.
    later: Option<Searched>,
}

struct PendingMove {
    node: NodeId,
    turn: Turn,
    before: Game,
    after: Game,
}

/// A position's worth to the side to move, and that side's best line.
pub(super) struct Searched {
    game: Game,
    pub score: Score,
    pub line: Vec<Point>,
}

/// Gives a position's best lines. Its second argument multiplies the limits.
pub(super) type Search<'a> = &'a mut dyn FnMut(&Game, u32) -> Result<Vec<Line>, ReviewError>;

impl Reviewer {
    /// Prepares to review the main line of `tree`, within `limits` for each move.
    pub fn new(tree: &GameTree, limits: Limits) -> Result<Self, ReviewError> {
        let positions = tree.positions(tree.end())?;
        let pending = |pair: &[(NodeId, Game)]| {
            let [(_, before), (node, after)] = pair else { return None };
            let (turn, mut before) = (tree.turn(*node)?, before.clone());
            before.set_side_to_move(turn.side);
            Some(PendingMove { node: *node, turn, before, after: after.clone() })
        };
        let (opening, opening_rule) = (tree.ruled_opening()?, tree.opening_rule());
        let ruled_stones = match &opening {
            Some(opening) => opening.game().moves().len(),
            None if tree.opening() == 0 => opening_rule.map_or(0, |rule| rule.most_stones()),
            None => 0,
        };
        let game = tree.game()?;
        let is_renju = game.rule() == Rule::Renju && game.setup().count() == 0;
        Ok(Self {
            review: Review {
                tree: tree.clone(),
                result: tree.ending_on(&game),
                moves: Vec::new(),
                opening_rule,
                standard_opening: StandardOpening::of(&game).filter(|_| is_renju),
                decisions: Vec::new(),
            },
            limits,
            control: Control::default(),
            moves: positions.windows(2).filter_map(pending).collect(),
            decisions: opening.as_ref().map(decisions).unwrap_or_default(),
            opening,
            unjudged: tree.opening().max(ruled_stones),
            later: None,
        })
    }

    /// Judges from this move on, whatever the record says of its opening. The first is 1.
    pub fn starting_at(self, number: usize) -> Self {
        Self { unjudged: number.saturating_sub(1), ..self }
    }

    /// Lets `control` stop the review, from any thread.
    pub fn with_control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// How many steps are done, and how many there are in all.
    pub fn progress(&self) -> (usize, usize) {
        let done = self.review.moves.len() + self.review.decisions.len();
        (done, done + self.moves.len() + self.decisions.len())
    }

    /// Judges one move or decision, at full strength. Returns whether any is left.
    pub fn step(&mut self, engine: &mut Engine) -> Result<bool, ReviewError> {
        let (limits, control) = (self.limits, self.control.clone());
        // Two lines are searched, so that at least one differs from the move that was played.
        let request = |effort| request(limits, effort, 2, &control);
        let stepped = match self.decisions.last() {
            Some((before, actions)) if self.moves.is_empty() => {
                let assessment = assess(engine, before, actions, &request(DECISION_EFFORT));
                assessment.map(|it| self.keep_decision(it)).map_err(Into::into)
            }
            _ => self.judge_move(&mut |game, effort| {
                Ok(engine.search(game, &request(effort), |_| {})?.lines)
            }),
        };
        if self.control.is_stopped() {
            return Err(ReviewError::Stopped);
        }
        stepped.map(|()| !self.moves.is_empty() || !self.decisions.is_empty())
    }

    /// Does the remaining steps, and after each calls `progress` with the counts of
    /// [`progress`](Self::progress). If that returns `Break`, the review is
    /// [stopped](ReviewError::Stopped).
    pub fn run(
        mut self,
        engine: &mut Engine,
        mut progress: impl FnMut((usize, usize)) -> ControlFlow<()>,
    ) -> Result<Review, ReviewError> {
        while self.step(engine)? {
            if progress(self.progress()).is_break() {
                return Err(ReviewError::Stopped);
            }
        }
        Ok(self.into_review())
    }

    /// Does the steps that are left.
    pub fn finish(self, engine: &mut Engine) -> Result<Review, ReviewError> {
        self.run(engine, |_| ControlFlow::Continue(()))
    }

    pub(super) fn into_review(self) -> Review {
        let mut review = self.review;
        review.moves.reverse();
        review.decisions.reverse();
        // The game was lost by force, so a later move that seems to save it is an error of the
        // search.
        if let Some((_, index)) = lost_after(&review.moves) {
            for reviewed in &mut review.moves[index + 1..] {
                (reviewed.mistake, reviewed.best_score) = (None, reviewed.score);
            }
        }
        review
    }

    fn keep_decision(&mut self, assessment: crate::analysis::decision::Assessment) {
        let (Some((before, actions)), Some(opening)) = (self.decisions.pop(), &self.opening) else {
            return;
        };
        let grade = assessment.better.as_ref().and_then(|it| Grade::of(assessment.score, it.score));
        let (role, side) = (before.turn(), opening.side_of(before.turn()));
        self.review.decisions.push(JudgedDecision { role, side, actions, assessment, grade });
    }

    pub(super) fn judge_move(&mut self, search: Search) -> Result<(), ReviewError> {
        let Some(PendingMove { node, turn, before, after }) = self.moves.last() else {
            return Ok(());
        };
        let number = self.moves.len();
        let is_opening = number <= self.unjudged;
        // A setup may stand between this move and the next.
        let mut next = match self.later.take().filter(|later| later.game == *after) {
            Some(later) => later,
            None => Searched::of(after, search, 1)?,
        };
        let mut lines = if before.outcome().is_none() { search(before, 1)? } else { Vec::new() };
        match compare(turn.point, next.score, &lines) {
            (score, Some(better)) if !is_opening && loses_win(score, better.score) => {
                let deeper = Searched::of(after, search, SECOND_LOOK)?;
                next =
                    if deeper.score.is_forced() && !next.score.is_forced() { deeper } else { next };
            }
            (score, Some(better)) if !is_opening && loses_game(score, better.score) => {
                lines = search(before, SECOND_LOOK)?;
            }
            _ => {}
        }
        let (score, better) = compare(turn.point, next.score, &lines);
        let played = Vec::from_iter(turn.point.into_iter().chain(next.line.iter().copied()));
        let best = better.clone().unwrap_or(Line::new(score, played));
        let mistake = better.filter(|_| !is_opening).and_then(|better| {
            let grade = Grade::of(score, better.score)?;
            let (reason, refutation) = Reason::find([before, after], score, &better, next.line);
            Some(Mistake { grade, reason, refutation, better })
        });
        let (node, Turn { side, point }, best_score) = (*node, *turn, best.score);
        let outcome = after.outcome();
        let reviewed = ReviewedMove {
            node,
            number,
            side,
            point,
            score,
            outcome,
            best_score,
            is_opening,
            mistake,
        };
        self.review.moves.push(reviewed);
        // A line cannot hold a pass.
        let line = if point.is_none() && best_score == score { Vec::new() } else { best.moves };
        self.later =
            self.moves.pop().map(|it| Searched { game: it.before, score: best_score, line });
        Ok(())
    }
}

/// Asks for the best `lines`, within `limits` multiplied by `effort`.
pub(super) fn request(limits: Limits, effort: u32, lines: usize, control: &Control) -> Request {
    let turn = limits.effective_turn().map(|turn| turn.saturating_mul(effort));
    let nodes = limits.nodes.map(|nodes| nodes.saturating_mul(effort.into()));
    let request = Request::analyze(Limits { turn, nodes, ..limits }, lines);
    // A grade compares moves, so each of them needs a score, however low the limits are.
    Request { finishes_first_depth: true, ..request.with_control(control.clone()) }
}

impl Searched {
    pub fn of(game: &Game, search: Search, effort: u32) -> Result<Self, ReviewError> {
        let lines = if game.outcome().is_none() { search(game, effort)? } else { Vec::new() };
        let best = lines.into_iter().next();
        let (score, line) = best.map_or((final_score(game), Vec::new()), |it| (it.score, it.moves));
        Ok(Self { game: game.clone(), score, line })
    }
}
