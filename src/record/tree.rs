//! The tree's storage, and the ways to walk it. Nothing here recurses.

use std::iter;
use std::num::NonZeroU32;

use super::encoding::Encoding;
use super::node::{Ending, NodeId, Notes, Setup, Turn};
use crate::game::{Origin, Point, Rule, Size};

/// A game with its variations, or a puzzle, or a library of openings.
///
/// Each node holds a move, a setup or neither, and [`Notes`]. The main line takes every first
/// child. A line is judged by the rule when its position is asked for, so one bad variation does
/// not spoil the rest. Two trees are equal if they hold the same, whatever their nodes' ids, their
/// origins and their encodings.
#[derive(Clone, Debug)]
pub struct GameTree {
    /// `None` if the source names none. The game is then judged as freestyle.
    pub rule: Option<Rule>,
    /// Black's, then white's; empty where unknown.
    pub names: [String; 2],
    /// Whether black and white are known to be people. psq keeps this, and SGF does not.
    pub humans: [bool; 2],
    /// The result of the main line. When an edit makes another line the main line, a result that
    /// the board does not show stays with its own line.
    pub ending: Option<Ending>,
    /// Where row 1 is in the names of its points. A game that is read keeps its source's names.
    pub origin: Origin,
    /// The encoding that a RenLib library is written in: the source's, unless the user chose one.
    pub encoding: Encoding,
    pub(super) guessed_encoding: Option<Encoding>,
    /// Whether the result was set before any move. New moves then extend the main line, and do not
    /// start a variation.
    pub(super) is_result_ahead: bool,
    pub(super) size: Size,
    nodes: Vec<Node>,
}

/// The index of a child or a sibling. It is never zero, which is the root.
type Link = Option<NonZeroU32>;

#[derive(Clone, Debug, Default)]
struct Node {
    parent: NodeId,
    first_child: Link,
    last_child: Link,
    next_sibling: Link,
    turn: Option<Turn>,
    is_removed: bool,
    /// Boxed, since most nodes of a large tree are bare moves.
    extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug, Default)]
struct Extras {
    setup: Setup,
    notes: Notes,
}

fn follow(link: Link) -> Option<NodeId> {
    link.map(|index| NodeId(index.get()))
}

impl GameTree {
    /// An empty board.
    pub fn new(size: Size, rule: Option<Rule>) -> Self {
        Self {
            rule,
            names: Default::default(),
            humans: [false; 2],
            ending: None,
            origin: Origin::Top,
            encoding: Encoding::UTF_8,
            guessed_encoding: None,
            is_result_ahead: false,
            size,
            nodes: vec![Node::default()],
        }
    }

    /// The encoding that the game's text was read in, if that had to be guessed. Tell the user,
    /// who can choose another with [`ReadOptions`](super::ReadOptions).
    pub fn guessed_encoding(&self) -> Option<Encoding> {
        self.guessed_encoding
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The node with this [`index`](NodeId::index), unless there is none or it was removed.
    pub fn node_at(&self, index: usize) -> Option<NodeId> {
        self.nodes.get(index).filter(|node| !node.is_removed).map(|_| NodeId(index as u32))
    }

    /// The node's move.
    pub fn turn(&self, node: NodeId) -> Option<Turn> {
        self.nodes[node.index()].turn
    }

    /// The node's setup. A node with a move has none.
    pub fn setup(&self, node: NodeId) -> Option<&Setup> {
        let setup = &self.nodes[node.index()].extras.as_ref()?.setup;
        (!setup.stones.is_empty() || setup.side_to_move.is_some()).then_some(setup)
    }

    /// The node's comment, labels and other properties.
    pub fn notes(&self, node: NodeId) -> &Notes {
        self.nodes[node.index()].extras.as_ref().map_or(Notes::NONE, |extras| &extras.notes)
    }

    /// The node's notes, to change them.
    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        &mut self.nodes[node.index()].extras.get_or_insert_default().notes
    }

    /// The node before; `None` for the root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        (node != NodeId::ROOT).then(|| self.nodes[node.index()].parent)
    }

    /// The nodes that follow, the main continuation first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    /// The main continuation.
    pub fn first_child(&self, node: NodeId) -> Option<NodeId> {
        follow(self.nodes[node.index()].first_child)
    }

    /// The next alternative to the node.
    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        follow(self.nodes[node.index()].next_sibling)
    }

    /// The nodes from the root to `node`, both included.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path = Vec::from_iter(iter::successors(Some(node), |&node| self.parent(node)));
        path.reverse();
        path
    }

    /// `node`, and then every first child.
    pub fn continuation(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(node), |&node| self.first_child(node))
    }

    /// The nodes of the main line, from the root.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.continuation(NodeId::ROOT)
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.end_of(NodeId::ROOT)
    }

    /// The last node of the main continuation from `node`.
    pub fn end_of(&self, node: NodeId) -> NodeId {
        self.continuation(node).last().unwrap_or(node)
    }

    /// `top` and all the nodes below it, depth first.
    pub fn descendants(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(top), move |&node| {
            let upwards = iter::successors(Some(node), |&node| self.parent(node));
            let mut below_top = upwards.take_while(|&node| node != top);
            self.first_child(node).or_else(|| below_top.find_map(|node| self.next_sibling(node)))
        })
    }

    /// The last node of every line, the main line's first.
    pub fn leaves(&self) -> impl Iterator<Item = NodeId> {
        self.descendants(NodeId::ROOT).filter(|&node| self.first_child(node).is_none())
    }

    /// The main line's moves, passes included.
    pub fn moves(&self) -> impl Iterator<Item = (NodeId, Turn)> {
        self.main_line().filter_map(|node| Some((node, self.turn(node)?)))
    }

    /// The points of the main line's moves, without passes and stones that were set up.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.moves().filter_map(|(_, turn)| turn.point)
    }

    /// The stones that may be played next after `node`, in any variation, past setups and passes.
    pub fn next_stones(&self, node: NodeId) -> Vec<(NodeId, Point)> {
        let (mut stones, mut to_visit) = (Vec::new(), vec![node]);
        while let Some(next) = to_visit.pop() {
            match self.turn(next).and_then(|turn| turn.point) {
                Some(point) if next != node => stones.push((next, point)),
                _ => to_visit.extend(Vec::from_iter(self.children(next)).into_iter().rev()),
            }
        }
        stones
    }

    /// How many moves, passes included, lead from the root to `node`.
    pub fn move_number(&self, node: NodeId) -> usize {
        self.path(node).into_iter().filter_map(|node| self.turn(node)).count()
    }

    /// How many of the main line's moves were prescribed.
    pub fn opening(&self) -> usize {
        let prescribed =
            (1..).zip(self.moves()).filter(|(_, (node, _))| self.notes(*node).is_opening);
        prescribed.last().map_or(0, |(number, _)| number)
    }

    /// Adds a move as the last child of `parent`, in constant time and with no check.
    /// [`play`](Self::play) checks.
    pub fn add(&mut self, parent: NodeId, turn: Turn) -> NodeId {
        let node = self.add_empty(parent);
        self.set_turn(node, turn);
        node
    }

    /// Adds a node with no move as the last child of `parent`, to hold notes of its own.
    pub fn add_empty(&mut self, parent: NodeId) -> NodeId {
        let node = NodeId(u32::try_from(self.nodes.len()).expect("fewer than 2^32 nodes"));
        let is_removed = self.nodes[parent.index()].is_removed;
        self.nodes.push(Node { parent, is_removed, ..Node::default() });
        self.link(parent, node);
        node
    }

    /// Removes `node` and all below it. The root itself stays.
    pub fn remove(&mut self, node: NodeId) {
        match self.parent(node) {
            Some(parent) => {
                self.keeping_results(|tree| tree.retain_children(parent, |it| it != node))
            }
            None => self.remove_children(node),
        }
    }

    /// Removes all below `node`.
    pub fn remove_children(&mut self, node: NodeId) {
        self.keeping_results(|tree| tree.retain_children(node, |_| false));
    }

    pub(super) fn retain_children(&mut self, node: NodeId, keep: impl Fn(NodeId) -> bool) {
        let (kept, removed): (Vec<_>, Vec<_>) = self.children(node).partition(|&child| keep(child));
        for gone in Vec::from_iter(removed.into_iter().flat_map(|child| self.descendants(child))) {
            self.nodes[gone.index()].is_removed = true;
        }
        self.set_children(node, kept);
    }

    /// Makes the line through `node` the main line. The others keep their order.
    pub fn promote(&mut self, node: NodeId) {
        self.keeping_results(|tree| {
            for pair in tree.path(node).windows(2) {
                let mut children = Vec::from_iter(tree.children(pair[0]));
                children.sort_by_key(|&child| child != pair[1]);
                tree.set_children(pair[0], children);
            }
        });
    }

    pub(super) fn set_turn(&mut self, node: NodeId, turn: Turn) {
        self.nodes[node.index()].turn = Some(turn);
    }

    pub(super) fn setup_mut(&mut self, node: NodeId) -> &mut Setup {
        &mut self.nodes[node.index()].extras.get_or_insert_default().setup
    }

    fn set_children(&mut self, parent: NodeId, children: Vec<NodeId>) {
        let node = &mut self.nodes[parent.index()];
        (node.first_child, node.last_child) = (None, None);
        children.into_iter().for_each(|child| self.link(parent, child));
    }

    fn link(&mut self, parent: NodeId, child: NodeId) {
        let link = NonZeroU32::new(child.0);
        self.nodes[child.index()].next_sibling = None;
        match follow(std::mem::replace(&mut self.nodes[parent.index()].last_child, link)) {
            Some(elder) => self.nodes[elder.index()].next_sibling = link,
            None => self.nodes[parent.index()].first_child = link,
        }
    }

    /// Each node's content and number of children, depth first. Equal trees have equal outlines.
    fn outline(&self) -> impl Iterator<Item = (Option<Turn>, Option<&Setup>, &Notes, usize)> {
        self.descendants(NodeId::ROOT).map(|node| {
            (self.turn(node), self.setup(node), self.notes(node), self.children(node).count())
        })
    }
}

impl Default for GameTree {
    fn default() -> Self {
        Self::new(Size::default(), None)
    }
}

impl PartialEq for GameTree {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.rule, self.humans) == (other.size, other.rule, other.humans)
            && (&self.names, &self.ending) == (&other.names, &other.ending)
            && self.outline().eq(other.outline())
    }
}

impl Eq for GameTree {}
