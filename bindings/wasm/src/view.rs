//! All that the page draws of a record, as seen from its cursor.

use serde::Serialize;
use tsify::Tsify;
use wuzi::opening::{Action, OpeningRule, Role, StandardOpening, Step};
use wuzi::record::NodeId;
use wuzi::session::Document;
use wuzi::session::document::{Direction, OutlineMove, RESIGNATION};
use wuzi::{Foul, Origin, Outcome, Point, Rule, Side};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct View {
    size: Size,
    /// Null if the record names none. It is then judged as freestyle.
    rule: Option<Rule>,
    /// Where row 1 is in the names that people know its points by.
    origin: Origin,
    names: [String; 2],
    opening_rule: Option<OpeningRule>,
    standard_opening: Option<StandardOpening>,
    /// Changes with every edit.
    revision: u64,
    can_undo: bool,
    can_redo: bool,
    node: usize,
    neighbours: Neighbours,
    is_main_line: bool,
    has_setup: bool,
    stones: Vec<Stone>,
    last: Option<Point>,
    to_move: Side,
    /// Whether the board itself shows the game to be over, which a resignation does not.
    is_over: bool,
    ending: Option<Ending>,
    winning_row: Vec<Point>,
    /// A row of five or more that the last move made, and that did not win.
    void_row: Option<VoidRow>,
    forbidden: Vec<(Point, Foul)>,
    /// The moves that the record has from here.
    continuations: Vec<Point>,
    labels: Vec<(Point, String)>,
    comment: String,
    /// The move tree, as each row's depth and moves. A large tree lists only the cursor's line.
    outline: Vec<(usize, Vec<ListedMove>)>,
    is_outline_whole: bool,
    /// Who holds black, and who acts next.
    black: Role,
    turn: Role,
    played: Vec<PlayedAction>,
    /// The opening rule's state, until play is free.
    opening: Option<Opening>,
}

#[derive(Serialize, Tsify)]
pub struct Size {
    width: usize,
    height: usize,
}

impl From<wuzi::Size> for Size {
    fn from(size: wuzi::Size) -> Self {
        Self { width: size.width(), height: size.height() }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct VoidRow {
    stones: Vec<Point>,
    /// Otherwise it is shut at both ends.
    is_overline: bool,
}

/// The nodes that the arrows lead to.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Neighbours {
    start: Option<usize>,
    back: Option<usize>,
    forward: Option<usize>,
    end: Option<usize>,
    previous_variation: Option<usize>,
    next_variation: Option<usize>,
}

#[derive(Serialize, Tsify)]
struct Stone {
    point: Point,
    side: Side,
    /// Null for a stone that was set up.
    number: Option<usize>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Ending {
    Five { winner: Side },
    Foul { winner: Side, foul: Foul },
    Resigned { winner: Side },
    Declared { winner: Option<Side> },
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct ListedMove {
    node: usize,
    number: usize,
    /// Null for a node that makes no move.
    side: Option<Side>,
    /// Null for a pass.
    point: Option<Point>,
    has_comment: bool,
    has_alternatives: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct PlayedAction {
    role: Role,
    /// Null for a pass.
    action: Option<Action>,
    is_opening: bool,
}

#[derive(Serialize, Tsify)]
struct Opening {
    step: Step,
    allowed: Vec<Point>,
    offers: Vec<Point>,
    /// How many fifth moves were named.
    count: Option<u8>,
}

impl View {
    pub fn of(document: &Document) -> Self {
        let (tree, node, game) = (document.tree(), document.node(), document.game());
        let (path, notes, outline) = (tree.path(node), tree.notes(node), document.outline());
        let numbers = document.move_numbers();
        let stone = |(point, side)| Stone { point, side, number: numbers.get(&point).copied() };
        let listed = |it: &OutlineMove| ListedMove {
            node: it.node.index(),
            number: it.number,
            side: it.turn.map(|turn| turn.side),
            point: it.turn.and_then(|turn| turn.point),
            has_comment: !tree.notes(it.node).comment.is_empty(),
            has_alternatives: it.has_alternatives,
        };
        let neighbour = |direction| document.neighbour(direction).map(NodeId::index);
        let labels = notes.labels.iter().filter(|(point, _)| game.size().contains(*point));
        let is_renju = game.rule() == Rule::Renju && game.setup().count() == 0;
        Self {
            size: game.size().into(),
            rule: tree.rule,
            origin: tree.origin,
            names: tree.names.clone(),
            opening_rule: tree.opening_rule(),
            standard_opening: StandardOpening::of(game).filter(|_| is_renju),
            revision: document.revision(),
            can_undo: document.last_edit().is_some(),
            can_redo: document.can_redo(),
            node: node.index(),
            neighbours: Neighbours {
                start: neighbour(Direction::Start),
                back: neighbour(Direction::Back),
                forward: neighbour(Direction::Forward),
                end: neighbour(Direction::End),
                previous_variation: neighbour(Direction::PreviousVariation),
                next_variation: neighbour(Direction::NextVariation),
            },
            is_main_line: path.iter().copied().eq(tree.main_line().take(path.len())),
            has_setup: path.iter().any(|&node| tree.setup(node).is_some()),
            stones: game.stones().map(stone).collect(),
            last: tree.turn(node).and_then(|turn| turn.point),
            to_move: game.side_to_move(),
            is_over: game.outcome().is_some(),
            ending: document.result().map(|result| Ending::of(game.outcome(), &result)),
            winning_row: game.winning_row(),
            void_row: (game.void_row())
                .map(|row| VoidRow { stones: row.stones, is_overline: row.is_overline }),
            forbidden: game.forbidden_points(),
            continuations: tree.next_stones(node).into_iter().map(|(_, point)| point).collect(),
            labels: labels.map(|(point, text)| (*point, text.clone())).collect(),
            comment: notes.comment.clone(),
            outline: (outline.rows.iter())
                .map(|row| (row.depth, row.moves.iter().map(listed).collect()))
                .collect(),
            is_outline_whole: outline.is_whole,
            black: document.role_of(Side::Black),
            turn: document.turn(),
            played: (document.played().into_iter())
                .map(|it| PlayedAction {
                    role: it.role,
                    action: it.action,
                    is_opening: it.is_opening,
                })
                .collect(),
            opening: document.opening().and_then(|it| {
                let (allowed, offers) = (it.allowed_points(), it.offers().to_vec());
                Some(Opening { step: it.step()?, allowed, offers, count: it.count() })
            }),
        }
    }
}

impl Ending {
    pub fn of(outcome: Option<Outcome>, result: &wuzi::record::Ending) -> Self {
        match (outcome, result.winner) {
            (Some(Outcome::Five(_)), Some(winner)) => Self::Five { winner },
            (Some(Outcome::Foul(foul)), Some(winner)) => Self::Foul { winner, foul },
            (_, Some(winner)) if result.reason == RESIGNATION => Self::Resigned { winner },
            (_, winner) => Self::Declared { winner },
        }
    }
}
