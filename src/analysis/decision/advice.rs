//! Advice under an opening rule: which fifth moves are playable, how many to ask for, and whether
//! to swap.

use std::cmp::Reverse;
use std::collections::HashSet;

use rand::prelude::*;
use serde_json::{Value, json};

use super::judge::{Judge, Skill, shape};
use super::plan::PLAYABLE;
use super::{Alternative, DecisionError, whole_turn};
use crate::book::{Book, BookError, Search};
use crate::engine::{Engine, Request};
use crate::game::{Game, Origin, Point, Side, Size};
use crate::opening::{Action, Opening, OpeningError, OpeningRule, Refusal, Step};
use crate::random::Generator;
use crate::search::{Line, Score};

/// The fewest fifth moves that are ranked.
const RANKED: usize = 8;

/// The choices in a position under an opening rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// With three stones on the board, white's best fourth move, after which the fifths are ranked.
    pub fourth: Option<Point>,
    /// Under a renju rule with three or four stones, black's best fifth moves, best first. No two
    /// make the same shape.
    pub fifths: Vec<Line>,
    /// If the rule has a player name the number of fifth moves: the number that makes the game most
    /// level.
    pub count: Option<u8>,
    /// The colour of the player who has the choices.
    pub side: Side,
    /// What that player can do, best first, each with its score for that player.
    pub choices: Vec<Alternative>,
}

/// Why there is no [`Advice`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AdviceError {
    /// The rule does not fit the board.
    #[error(transparent)]
    Board(#[from] OpeningError),
    /// The stones cannot have been placed under the rule, as the text explains.
    #[error("{0}")]
    Position(String),
    /// A search failed.
    #[error(transparent)]
    Decision(#[from] DecisionError),
    /// The book failed.
    #[error(transparent)]
    Book(#[from] BookError),
}

/// Judges the choices that `rule` gives in the position of `game`, within the limits of `request`.
///
/// `named` is the number of fifth moves, if a player has named it. With a `book`, the ranking of
/// fifth moves is saved in it, and its deeper scores count.
///
/// ```
/// use wuzi::analysis::decision::advise;
/// use wuzi::opening::OpeningRule;
/// use wuzi::{Difficulty, Engine, Game, Limits, Request, Rule, Size};
///
/// let game = Game::from_moves(Size::default(), Rule::Renju, &wuzi::record::parse_pos("h8h9i9g7")?)?;
/// let request = Request::analyze(Limits::default().with_nodes(20_000), 1);
/// let mut engine = Engine::new(Difficulty::Hell);
/// let advice = advise(&mut engine, OpeningRule::Taraguchi10, &game, None, &request, None)?;
/// assert_eq!((advice.fifths.len(), advice.choices.len()), (10, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn advise(
    engine: &mut Engine,
    rule: OpeningRule,
    game: &Game,
    named: Option<u8>,
    request: &Request,
    book: Option<&mut Book>,
) -> Result<Advice, AdviceError> {
    let opening = replay(rule, game, named)?;
    let mut rng = Generator::seed_from_u64(0);
    let mut judge = Judge::new(engine, request, Skill::FULL, &mut rng);
    let has_fifths = rule.rule() == crate::Rule::Renju && matches!(game.moves().len(), 3 | 4);
    let mut advice = match has_fifths {
        true => judge.advise_on_fifths(&opening, game.clone(), named, book)?,
        false => judge.advise_on_step(&opening)?,
    };
    advice.choices.sort_by_key(|choice| Reverse(choice.score));
    Ok(advice)
}

/// The opening in which the stones of `game` have just been placed, and nobody has swapped.
fn replay(rule: OpeningRule, game: &Game, named: Option<u8>) -> Result<Opening, AdviceError> {
    let refuse = |cause: String| AdviceError::Position(format!("under {}, {cause}", rule.title()));
    let most = match rule {
        OpeningRule::Soosyrv8 => 8,
        OpeningRule::Yamaguchi => 16,
        _ if named.is_some() => return Err(refuse("nobody names a number of fifth moves".into())),
        _ => 0,
    };
    if named.is_some_and(|named| !(1..=most).contains(&named)) {
        return Err(refuse(format!("the number of fifth moves is 1 to {most}")));
    }
    let alternates = game.stones().enumerate().all(|(at, (_, side))| side == Side::after(at));
    if !alternates || game.side_to_move() != Side::after(game.moves().len()) {
        return Err(refuse("the stones must alternate from black".into()));
    }
    let mut opening = Opening::new(rule, game.size(), game.rule())?;
    let mut stones = game.moves().iter().peekable();
    while stones.peek().is_some() || opening.step().is_none() {
        let action = match opening.step() {
            Some(Step::Place { .. }) => stones.next().map_or(Action::Stay, |&it| Action::Place(it)),
            Some(Step::ChooseOrAddTwo) => Action::AddTwo,
            Some(Step::Choose | Step::ChooseOrOfferTen) => Action::Stay,
            Some(Step::Count { .. }) => Action::Count(1),
            _ => {
                let count = game.moves().len();
                return Err(refuse(format!("nothing is left to decide after {count} stones")));
            }
        };
        let name = |point| game.origin().name(point, game.size());
        opening.apply(action).map_err(|refusal| refuse(refusal.describe(name)))?;
    }
    Ok(opening)
}

impl Judge<'_> {
    fn advise_on_step(&mut self, opening: &Opening) -> Result<Advice, DecisionError> {
        let choice = |actions, score| Alternative { actions, score: Score(score) };
        let choices = if opening.step().ok_or(Refusal::Over)?.may_swap() {
            let stay = self.expected_score(&opening.after(&[Action::Stay])?, opening.turn())?;
            let score_of = |action| match action {
                Action::Stay => stay,
                Action::Swap => -stay,
                _ => 0,
            };
            opening.legal_actions().into_iter().map(|it| choice(vec![it], score_of(it))).collect()
        } else {
            let actions = self.with_share(2, |judge| whole_turn(opening, |now| judge.plan(now)))?;
            let score = self.expected_score(&opening.after(&actions)?, opening.turn())?;
            vec![choice(actions, score)]
        };
        let side = opening.side_of(opening.turn());
        Ok(Advice { fourth: None, fifths: Vec::new(), count: None, side, choices })
    }

    fn advise_on_fifths(
        &mut self,
        opening: &Opening,
        mut game: Game,
        named: Option<u8>,
        mut book: Option<&mut Book>,
    ) -> Result<Advice, AdviceError> {
        use OpeningRule::*;
        let (rule, side) = (opening.rule(), game.side_to_move());
        let mut fourth = None;
        if side == Side::White {
            let mut placing = opening.clone();
            while let Some(Step::Choose | Step::Count { .. }) = placing.step() {
                let last =
                    placing.legal_actions().pop().ok_or(DecisionError::Refused(Refusal::Over))?;
                placing.apply(last).map_err(DecisionError::Refused)?;
            }
            let (allowed, book) = (placing.allowed_points(), book.as_deref_mut());
            let point = self.with_share(3, |it| it.rank_with(book, &game, allowed, 1))?[0].moves[0];
            game.play(point).map_err(|error| AdviceError::Position(error.to_string()))?;
            fourth = Some(point);
        }
        let most = if rule == Taraguchi10 { 10 } else { RANKED };
        let wanted = most.max(named.unwrap_or(0).into()).max(self.request.lines.unwrap_or(0));
        let fifths = self.rank_with(book, &game, game.legal_moves(), wanted)?;
        let nth = |count: usize| fifths[count.min(fifths.len()) - 1].score.0;
        let level = (1..=most).min_by_key(|&count| nth(count).abs()).unwrap_or(1);
        let offered = match rule {
            Rif => 2,
            Taraguchi10 => 10,
            _ => named.map_or(level, usize::from),
        };
        let offer = |first: Option<Action>| {
            let offers = fifths.iter().take(offered).map(|line| Action::Offer(line.moves[0]));
            (Vec::from_iter(first.into_iter().chain(offers)), nth(offered))
        };
        let or_swap = |stay: (Vec<Action>, i32)| vec![(vec![Action::Swap], -stay.1), stay];
        let choices = match (rule, side) {
            (Rif | Yamaguchi, Side::White) => or_swap((vec![Action::Stay], -nth(offered))),
            // Black may swap after the fourth move, so staying is at best level for white.
            (_, Side::White) => or_swap((vec![Action::Stay], -nth(most).max(0))),
            (Rif | Yamaguchi, _) => vec![offer(None)],
            (Soosyrv8, _) => or_swap(offer(Some(Action::Stay))),
            _ => [or_swap(level_fifth(opening, &fifths)), vec![offer(Some(Action::OfferTen))]]
                .concat(),
        };
        let choice = |(actions, score)| Alternative { actions, score: Score(score) };
        let count = matches!(rule, Yamaguchi | Soosyrv8).then_some(level as u8);
        Ok(Advice {
            fourth,
            fifths,
            count,
            side,
            choices: choices.into_iter().map(choice).collect(),
        })
    }

    /// The best `count` of the `allowed` points that make different shapes.
    fn rank_with(
        &mut self,
        book: Option<&mut Book>,
        game: &Game,
        mut allowed: Vec<Point>,
        count: usize,
    ) -> Result<Vec<Line>, AdviceError> {
        let (size, symmetries, mut shapes) = (game.size(), game.symmetries(), HashSet::new());
        allowed.sort_by_key(|point| point.distance(size.centre()));
        allowed.retain(|&point| shapes.insert(shape(game, point)));
        // The engine merges mirror images itself, so they are not excluded.
        let is_allowed =
            |point| symmetries.iter().any(|it| allowed.contains(&it.apply(point, size)));
        let excluded = Vec::from_iter(game.free_points().filter(|&point| !is_allowed(point)));
        let request = Request::analyze(self.limits(), count).with_excluded(excluded.clone());
        let report =
            self.search(game, excluded, count, self.limits()).map_err(DecisionError::Search)?;
        let Some(book) = book else { return Ok(report.lines) };
        book.save_search(&Search::new(self.engine, game, &request, &report))?;
        let lines = book.best_lines(game, usize::MAX)?.into_iter();
        let lines = Vec::from_iter(lines.filter(|line| is_allowed(line.moves[0])).take(count));
        Ok(if lines.len() < report.lines.len() { report.lines } else { lines })
    }
}

/// In Taraguchi-10, the plan to stay and place the most level fifth stone, and its score once the
/// opponent has taken the better side. If every ranked move favours black, it assumes that some
/// other move is level.
fn level_fifth(opening: &Opening, fifths: &[Line]) -> (Vec<Action>, i32) {
    let stay_with =
        |line: &Line| (vec![Action::Stay, Action::Place(line.moves[0])], -line.score.0.abs());
    let plans = fifths.iter().map(stay_with).filter(|plan| opening.after(&plan.0).is_ok());
    let has_weak_move = fifths.iter().any(|line| line.score.0 <= 0);
    plans.filter(|_| has_weak_move).max_by_key(|plan| plan.1).unwrap_or((vec![Action::Stay], 0))
}

impl Alternative {
    pub(crate) fn to_json(&self, origin: Origin, size: Size) -> Value {
        json!({
            "actions": Vec::from_iter(self.actions.iter().map(|it| it.turned(origin, size))),
            "win_chance": self.score.rounded_win_chance(),
            "score": self.score.to_string(),
        })
    }
}

impl Advice {
    /// Whether black can be content with this fifth move: it is at most slightly worse than level.
    pub fn is_playable(fifth: &Line) -> bool {
        fifth.score.0 >= -PLAYABLE
    }

    /// The fields of `wuzi analyze --opening --json`. `game` is the one that the advice is for.
    pub fn to_json(&self, game: &Game) -> Value {
        let (origin, size) = (game.origin(), game.size());
        let names =
            |points: &[Point]| Vec::from_iter(points.iter().map(|&it| origin.name(it, size)));
        let fifth = |line: &Line| {
            json!({
                "move": origin.name(line.moves[0], size),
                "score": line.score.to_string(),
                "win_chance": line.score.rounded_win_chance(),
                "playable": Self::is_playable(line),
                "line": names(&line.moves),
                "twins": names(&line.twins),
            })
        };
        json!({
            "version": 1,
            "rule": game.rule(),
            "origin": origin,
            "side": self.side,
            "fourth": self.fourth.map(|point| origin.name(point, size)),
            "moves": Vec::from_iter(self.fifths.iter().map(fifth)),
            "count": self.count,
            "choices": Vec::from_iter(self.choices.iter().map(|it| it.to_json(origin, size))),
        })
    }
}
