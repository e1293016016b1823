//! "Find a better move": checks the moves that a learner tries in one position.

use std::cmp::Reverse;

use super::grading::MISTAKE;
use super::reviewer::{SECOND_LOOK, Searched, request};
use super::{Grade, Reason, ReviewError};
use crate::analysis::purpose::win;
use crate::engine::{Control, Engine, Limits};
use crate::game::{Game, GameError, Point};
use crate::search::{Line, Score};

/// How many of the search's best moves are checked, to find the one that a tried move is compared
/// with.
const CANDIDATES: usize = 3;
/// The search does not always find the quickest win, so a defence counts as the longest if it is at
/// most an eighth shorter.
const LENGTH_SLACK: u32 = 8;

/// One position, and what is known of its moves.
///
/// The best moves and the tried ones all get the same check: a search eight times as long as a
/// review's, and then the solver. Each is checked once, so it keeps its score.
///
/// ```
/// use wuzi::analysis::review::{Lesson, Merit};
/// use wuzi::record::GameTree;
/// use wuzi::{Difficulty, Engine, Limits};
///
/// // Black must stop an open three.
/// let game = "h8h9i7i9g7g9".parse::<GameTree>()?.game()?;
/// let mut lesson = Lesson::new(&game, Limits::default().with_nodes(1_000));
/// let tried = lesson.check(&mut Engine::new(Difficulty::Hell), "a1".parse()?)?;
/// assert_eq!(tried.merit, Merit::Fails);
/// println!("{:?}; better is {}", tried.reason, tried.best.moves[0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Lesson {
    game: Game,
    limits: Limits,
    control: Control,
    /// The moves that were checked, the best first.
    checked: Vec<Line>,
    has_candidates: bool,
}

/// How a tried move compares with the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Merit {
    /// It wins by force.
    Wins,
    /// It is about as good as the best move, and keeps a win chance of 15% or more.
    Holds,
    /// No move holds, and this one resists about as well as the best.
    BestResistance,
    /// No move holds, and another resists better.
    WeakResistance,
    /// Another move holds or wins, and this one is a mistake.
    Fails,
}

/// A move that a [`Lesson`] has checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TriedMove {
    /// How it compares with the best move.
    pub merit: Merit,
    /// Its worth to the side that made it.
    pub score: Score,
    /// Why it is bad. `None` if it wins or holds, or if it is the best move and does not lose by
    /// force.
    pub reason: Option<Reason>,
    /// The play that is expected after it, starting with the reply. If the move loses, this is the
    /// winning line.
    pub refutation: Vec<Point>,
    /// The best move that is known, which may be this one. If it loses by force, all that were
    /// checked do.
    pub best: Line,
}

impl Lesson {
    /// A lesson on the next move of `game`. `limits` are those of the review, for one move.
    pub fn new(game: &Game, limits: Limits) -> Self {
        let (checked, control) = Default::default();
        Self { game: game.clone(), limits, control, checked, has_candidates: false }
    }

    /// Lets `control` stop the searches, from any thread.
    pub fn with_control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// The best move or, where none holds, the best resistance. The first call takes four long searches.
    pub fn best(&mut self, engine: &mut Engine) -> Result<Line, ReviewError> {
        if self.game.outcome().is_some() {
            return Err(GameError::Over.into());
        }
        if !self.has_candidates {
            for candidate in self.search(engine, &self.game, CANDIDATES)? {
                self.line_of(engine, candidate.moves[0], Some(&candidate))?;
            }
            self.has_candidates = true;
        }
        Ok(self.checked[0].clone())
    }

    /// Checks `point`, which takes one long search more than [`best`](Self::best).
    ///
    /// # Errors
    /// If the point is not free, the game is over, or the lesson was stopped.
    pub fn check(&mut self, engine: &mut Engine, point: Point) -> Result<TriedMove, ReviewError> {
        let after = self.after(point)?;
        self.best(engine)?;
        let Line { score, moves, .. } = self.line_of(engine, point, None)?;
        let best = self.checked[0].clone();
        let (merit, reply) = (Merit::of(score, best.score), moves[1..].to_vec());
        let has_fault = matches!(merit, Merit::Fails | Merit::WeakResistance)
            || score.plies_to_loss().is_some();
        let (reason, refutation) = if has_fault {
            let (reason, refutation) = Reason::find([&self.game, &after], score, &best, reply);
            (Some(reason), refutation)
        } else {
            (None, reply)
        };
        Ok(TriedMove { merit, score, reason, refutation, best })
    }

    /// Checks `point`, and returns its line. If `seen` has a forced result for it, that result is
    /// kept.
    fn line_of(
        &mut self,
        engine: &mut Engine,
        point: Point,
        seen: Option<&Line>,
    ) -> Result<Line, ReviewError> {
        if let Some(line) = self.checked.iter().find(|line| line.moves[0] == point) {
            return Ok(line.clone());
        }
        let after = self.after(point)?;
        let mut next = Searched::of(&after, &mut |game, _| self.search(engine, game, 1), 1)?;
        if let Some(proof) = next.score.plies_to_loss().is_none().then(|| win(&after)).flatten() {
            let score = Score::win_in(proof.plies() as u32).max(next.score);
            (next.score, next.line) = (score, proof.main_line());
        }
        let line = match seen {
            Some(seen) if seen.score.is_forced() && !next.score.is_forced() => seen.clone(),
            _ => Line::new(next.score.one_ply_earlier(), [vec![point], next.line].concat()),
        };
        self.checked.push(line.clone());
        self.checked.sort_by_key(|line| Reverse(line.score));
        Ok(line)
    }

    fn after(&self, point: Point) -> Result<Game, GameError> {
        let mut game = self.game.clone();
        game.play(point).map(|()| game)
    }

    fn search(
        &self,
        engine: &mut Engine,
        game: &Game,
        lines: usize,
    ) -> Result<Vec<Line>, ReviewError> {
        let request = request(self.limits, SECOND_LOOK, lines, &self.control);
        let report = engine.search(game, &request, |_| {});
        if self.control.is_stopped() { Err(ReviewError::Stopped) } else { Ok(report?.lines) }
    }
}

/// Whether a move with this score keeps a win chance of 15% or more.
pub fn holds(score: Score) -> bool {
    score.win_chance() >= MISTAKE
}

impl Merit {
    pub(super) fn of(score: Score, best: Score) -> Self {
        let is_near_best = match score.plies_to_loss().zip(best.plies_to_loss()) {
            Some((plies, longest)) => plies + longest / LENGTH_SLACK >= longest,
            None => Grade::of(score, best).is_none(),
        };
        match (holds(best), is_near_best) {
            _ if score.plies_to_win().is_some() => Self::Wins,
            (true, true) if holds(score) => Self::Holds,
            (true, _) => Self::Fails,
            (false, true) => Self::BestResistance,
            (false, false) => Self::WeakResistance,
        }
    }
}
