//! One open record, and all that the page does to it. Nothing here searches.

use serde::Deserialize;
use serde_json::{Value, json};
use wuzi::opening::{Action, Opening, OpeningRule};
use wuzi::record::{Ending, GameTree, MAX_BYTES, NodeId, ReadOptions};
use wuzi::{Game, Origin, Point, Rule, Side, Size};

use crate::refusal::Refusal;
use crate::shelf::{Shelf, first_shown};
use crate::text::{Text, inner, texts};
use crate::view::view;

/// The reason that SGF writes as `B+R`.
pub const RESIGNATION: &str = "resignation";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Query {
    Catalogue {},
    Read { size: Option<Text<Size>>, rule: Option<Text<Rule>>, origin: Text<Origin> },
    Games { filter: String },
    View { node: usize, origin: Text<Origin> },
    MainMoves {},
    Path { node: usize },
    Follow { path: Vec<usize> },
    Check { node: usize, point: Text<Point> },
    Sgf {},
    Psq { node: usize },
    Line { node: usize },
    Moves { node: usize, origin: Text<Origin> },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    NewGame { size: Text<Size>, rule: Text<Rule>, opening: Option<OpeningRule> },
    Take { index: usize },
    Act { action: Action },
    TakeBack { count: usize },
    Resign { side: Option<Text<Side>> },
    Seat { names: [String; 2], humans: [bool; 2] },
    Explore { node: usize, point: Option<Text<Point>> },
    SetUp { node: usize, stone: Option<(Text<Point>, Option<Text<Side>>)>, turn: Text<Side> },
    Comment { node: usize, text: String },
    Promote { node: usize },
    Remove { node: usize },
}

#[derive(Default)]
pub struct Desk {
    tree: GameTree,
    shelf: Shelf,
}

impl Desk {
    pub fn ask(&mut self, query: Query, attachment: &[u8]) -> Result<Value, Refusal> {
        let tree = &self.tree;
        Ok(match query {
            Query::Catalogue {} => catalogue(),
            Query::Read { size, rule, origin } => {
                let options = ReadOptions::default().with_size(inner(size)).with_rule(inner(rule));
                self.shelf = Shelf(GameTree::read(attachment, options.with_origin(origin.0))?);
                json!(self.shelf.0.len())
            }
            Query::Games { filter } => self.shelf.list(&filter),
            Query::View { node, origin } => view(tree, self.node(node)?, origin.0)?,
            Query::MainMoves {} => {
                let step = |(node, _)| json!([tree.parent(node).map(NodeId::index), node.index()]);
                tree.moves().map(step).collect()
            }
            Query::Path { node } => {
                let place = |pair: &[NodeId]| tree.children(pair[0]).position(|it| it == pair[1]);
                tree.path(self.node(node)?).windows(2).filter_map(place).collect()
            }
            Query::Follow { path } => {
                let child = |node, place| tree.children(node).nth(place);
                json!(path.into_iter().try_fold(NodeId::ROOT, child).map(NodeId::index))
            }
            Query::Check { node, point } => {
                check_move(tree.game_at(self.node(node)?)?, point.0)?;
                Value::Null
            }
            Query::Sgf {} => json!(tree.to_sgf()),
            Query::Psq { node } => json!(tree.line_to(tree.end_of(self.node(node)?)).to_psq()?),
            Query::Line { node } => json!(tree.line_to(self.node(node)?).to_sgf()),
            Query::Moves { node, origin } => json!(tree.pos_at(self.node(node)?, origin.0)?),
        })
    }

    /// Returns the node to show next.
    pub fn edit(&mut self, edit: Edit) -> Result<NodeId, Refusal> {
        match edit {
            Edit::NewGame { size: Text(size), rule: Text(rule), opening } => {
                self.tree = match opening {
                    Some(opening) => GameTree::from(&Opening::new(opening, size, rule)?),
                    None => GameTree::new(size, Some(rule)),
                };
            }
            Edit::Take { index } => {
                self.tree = self.shelf.take(index).ok_or(Refusal::plain("no such game"))?;
                self.mend_main_line();
                return Ok(first_shown(&self.tree));
            }
            Edit::Act { action } => self.act(action)?,
            Edit::TakeBack { count } => {
                for _ in 0..count {
                    self.tree.take_back();
                }
                self.judge_ending();
            }
            Edit::Resign { side: None } => self.judge_ending(),
            Edit::Resign { side: Some(Text(side)) } => {
                self.tree.ending = Some(Ending { winner: Some(!side), reason: RESIGNATION.into() });
            }
            Edit::Seat { names, humans } => (self.tree.names, self.tree.humans) = (names, humans),
            Edit::Explore { node, point } => return self.explore(self.node(node)?, inner(point)),
            Edit::SetUp { node, stone, turn } => {
                let mut node = self.node(node)?;
                if let Some((Text(point), side)) = stone {
                    node = self.tree.set_stone(node, point, inner(side))?;
                }
                node = self.tree.set_side_to_move(node, turn.0);
                if node == self.tree.end() {
                    self.judge_ending();
                }
                return Ok(node);
            }
            Edit::Comment { node, text } => {
                let node = self.node(node)?;
                self.tree.notes_mut(node).comment = text;
                return Ok(node);
            }
            Edit::Promote { node } => {
                let node = self.node(node)?;
                self.tree.game_at(self.tree.end_of(node))?;
                self.rearrange(|tree| tree.promote(node));
                return Ok(node);
            }
            Edit::Remove { node } => {
                let node = self.node(node)?;
                let parent = self.tree.parent(node).unwrap_or(node);
                self.rearrange(|tree| tree.remove(node));
                return Ok(parent);
            }
        }
        Ok(self.tree.end())
    }

    /// Plays `point`, or with `None` passes. A resignation stands until the board says otherwise.
    fn explore(&mut self, node: NodeId, point: Option<Point>) -> Result<NodeId, Refusal> {
        let Some(point) = point else { return Ok(self.tree.pass(node)?) };
        check_move(self.tree.game_at(node)?, point)?;
        let extends_game = node == self.tree.end();
        let child = self.tree.play(node, point)?;
        if extends_game && self.tree.game()?.outcome().is_some() {
            self.judge_ending();
        }
        Ok(child)
    }

    /// Makes a change after which another line may be the main one.
    fn rearrange(&mut self, change: impl FnOnce(&mut GameTree)) {
        let end = self.tree.end();
        change(&mut self.tree);
        self.mend_main_line();
        if end != self.tree.end() {
            self.judge_ending();
        }
    }

    /// Does what a player does at the end of the game. Under an opening rule, a point may be an offer.
    fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let opening = self.tree.ruled_opening()?.filter(|opening| opening.step().is_some());
        match (opening, action) {
            (Some(opening), Action::Place(point)) => self.tree.act(opening.action_at(point))?,
            (None, Action::Place(point)) => {
                check_move(self.tree.game()?, point)?;
                self.tree.play(self.tree.end(), point)?;
            }
            _ => self.tree.act(action)?,
        }
        self.judge_ending();
        Ok(())
    }

    fn node(&self, index: usize) -> Result<NodeId, Refusal> {
        self.tree.node_at(index).ok_or_else(|| Refusal::plain("no such move"))
    }

    /// Makes the result what the board shows.
    fn judge_ending(&mut self) {
        self.tree.ending = self.tree.game().ok().and_then(|game| game.outcome()).map(Ending::from);
    }

    /// An SGF whose main line breaks the rule could not be read again, so another line takes its place.
    fn mend_main_line(&mut self) {
        let legal = self.tree.leaves().find(|&leaf| self.tree.game_at(leaf).is_ok());
        legal.into_iter().for_each(|leaf| self.tree.promote(leaf));
    }
}

/// A foul is refused as well, unless nothing else is left to play.
fn check_move(mut game: Game, point: Point) -> Result<(), Refusal> {
    match game.foul(point).filter(|_| !game.legal_moves().is_empty()) {
        Some(foul) => Err(Refusal::forbidden(point, foul)),
        None => Ok(game.play(point)?),
    }
}

fn catalogue() -> Value {
    let opening =
        |it: &OpeningRule| json!({ "name": it, "title": it.title(), "rule": Text(it.rule()) });
    json!({
        "rules": texts(Rule::all()),
        "openingRules": Value::from_iter(OpeningRule::ALL.iter().map(opening)),
        "sides": [Size::MIN, Size::MAX],
        "longestInput": MAX_BYTES,
    })
}
