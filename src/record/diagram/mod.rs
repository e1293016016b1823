//! A position as a numbered board, in text or as a picture.

mod ascii;
mod svg;

use std::fmt;

use super::error::IllegalMove;
use super::node::{Ending, NodeId};
use super::tree::GameTree;
use crate::game::{Cell, Foul, Game, Origin, Point, Side};
use crate::text::printable;

/// A position to draw: numbered stones, labels, and renju's forbidden points.
///
/// ```
/// use wuzi::Origin;
/// use wuzi::record::GameTree;
///
/// let tree: GameTree = "(;SZ[5]RU[freestyle];B[cc];W[db])".parse()?;
/// let diagram = tree.diagram(tree.end())?.with_origin(Origin::Bottom);
/// assert_eq!(diagram.to_text(), "\
/// freestyle 5x5; row 1 at the bottom
///     a  b  c  d  e
///  5  .  .  .  .  .
///  4  .  .  . O2  .
///  3  .  . X1  .  .
///  2  .  .  .  .  .
///  1  .  .  .  .  .
/// after move 2, d4: black to move
/// ");
/// assert!(diagram.to_svg().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    game: Game,
    origin: Origin,
    is_rule_assumed: bool,
    names: [String; 2],
    ending: Option<Ending>,
    /// The points of the line's moves, with `None` for a pass.
    moves: Vec<Option<Point>>,
    /// The moves whose stones still stand, with their numbers.
    numbered: Vec<(Point, usize)>,
    labels: Vec<(Point, String)>,
    forbidden: Vec<(Point, Foul)>,
    /// The last move and the winning row.
    highlighted: Vec<Point>,
}

/// What a [`Diagram`] shows on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// Nothing.
    Empty,
    /// A stone.
    Stone(Side),
    /// The last move, or a stone of the winning row.
    Highlighted(Side),
    /// A dead stone of the continuous game.
    Dead,
    /// A point that is forbidden to the side to move.
    Forbidden,
    /// A label on a free point.
    Label,
}

impl Diagram {
    /// The game as it stands, with row 1 at its origin.
    pub fn new(game: &Game) -> Self {
        Self::after(game.clone(), game.turns().iter().map(|turn| turn.point).collect())
    }

    fn after(game: Game, moves: Vec<Option<Point>>) -> Self {
        // Only the stones that were played after the last setup have numbers.
        let numbers = moves.iter().zip(1..).filter_map(|(&point, number)| Some((point?, number)));
        let mut numbered = Vec::from_iter(numbers);
        numbered.drain(..numbered.len() - (game.moves().len() - game.setup().count()));
        let mut highlighted = game.winning_row();
        highlighted.extend(numbered.last().map(|&(point, _)| point));
        Self {
            origin: game.origin(),
            is_rule_assumed: false,
            names: Default::default(),
            ending: Ending::shown_by(&game),
            labels: Vec::new(),
            forbidden: game.forbidden_points(),
            game,
            moves,
            numbered,
            highlighted,
        }
    }

    /// Numbers the rows, and names the points, from `origin`. The stones stay where they are.
    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// The rule, the board and the players, as in `renju 15x15: Ann (black) vs Bo (white)`.
    pub fn title(&self) -> String {
        let assumed = if self.is_rule_assumed { " (assumed)" } else { "" };
        let setting = format!("{}{assumed} {}", self.game.rule(), self.game.size());
        if self.names.iter().all(String::is_empty) {
            return setting;
        }
        let [black, white] = Side::BOTH.map(|side| match printable(&self.names[side as usize]) {
            name if name.is_empty() => side.to_string(),
            name => format!("{name} ({side})"),
        });
        format!("{setting}: {black} vs {white}")
    }

    /// The last move, and the result or whose turn it is.
    pub fn status(&self) -> String {
        let state = match &self.ending {
            Some(ending) => ending.to_string(),
            None => format!("{} to move", self.game.side_to_move()),
        };
        let count = self.moves.len();
        match self.moves.last() {
            Some(&Some(point)) => format!("after move {count}, {}: {state}", self.name(point)),
            Some(None) => format!("after move {count}, a pass: {state}"),
            None if self.game.moves().is_empty() => format!("empty board: {state}"),
            None => format!("as set up: {state}"),
        }
    }

    /// The [`title`](Self::title), and where row 1 is.
    pub fn heading(&self) -> String {
        format!("{}; row 1 at the {}", self.title(), self.origin)
    }

    fn name(&self, point: Point) -> String {
        self.origin.name(point, self.game.size())
    }

    fn mark(&self, point: Point) -> Mark {
        match self.game.at(point) {
            Cell::Stone(side) if self.highlighted.contains(&point) => Mark::Highlighted(side),
            Cell::Stone(side) => Mark::Stone(side),
            Cell::Wall => Mark::Dead,
            Cell::Empty if self.forbidden.iter().any(|foul| foul.0 == point) => Mark::Forbidden,
            Cell::Empty if self.label(point).is_some() => Mark::Label,
            Cell::Empty => Mark::Empty,
        }
    }

    fn number(&self, point: Point) -> Option<usize> {
        self.numbered.iter().find(|stone| stone.0 == point).map(|&(_, number)| number)
    }

    fn label(&self, point: Point) -> Option<&str> {
        self.labels.iter().find(|label| label.0 == point).map(|(_, text)| text.as_str())
    }

    fn column_letters(&self) -> impl Iterator<Item = char> {
        ('a'..='z').take(self.game.size().width())
    }
}

impl GameTree {
    /// The position after `node`, with the players' names, and the result if a line ends there.
    pub fn diagram(&self, node: NodeId) -> Result<Diagram, IllegalMove> {
        let turns = self.path(node).into_iter().filter_map(|node| self.turn(node));
        let mut diagram =
            Diagram::after(self.game_at(node)?, turns.map(|turn| turn.point).collect());
        diagram.ending = self.ending_at(node);
        diagram.is_rule_assumed = self.rule.is_none();
        diagram.names = self.names.clone();
        let labels = self.notes(node).labels.iter().map(|(point, text)| (*point, printable(text)));
        diagram.labels =
            labels.filter(|(point, text)| self.size.contains(*point) && !text.is_empty()).collect();
        Ok(diagram)
    }
}

/// The board as [`Diagram::to_text`] draws it.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Diagram::new(self).to_text().trim_end())
    }
}
