//! Removes an earlier review from a game, and nothing that the user wrote.
//!
//! A review's comments are known by their wording, so a line that the user has changed stays.
//! Its variations are known by a property of our own.

use super::words::NO_FORCED_WIN;
use crate::game::Side;
use crate::record::{GameTree, NodeId, Notes};

/// The `AP` of a reviewed game.
pub const APPLICATION: &str = "wuzi review";
/// Our property, which has one of the two values below.
pub const OWNER: &str = "REVIEW";
/// The review added this move.
pub const SUGGESTED: &str = "suggested";
/// The mark on this mistake, such as `BM`, is the user's.
pub const KEPT_MARK: &str = "kept-mark";

/// `opening_title` is the line in which a review names this game's opening.
pub fn remove_review(tree: &mut GameTree, opening_title: Option<&str>) {
    let root = tree.notes_mut(NodeId::ROOT);
    // Other editors replace `AP` when they save, so a review is also recognised by its conclusion.
    let has_conclusion = take_last_line(root, is_turning_point).is_some();
    if !has_conclusion && root.property("AP") != Some(APPLICATION) {
        return;
    }
    take_last_line(root, |line| Some(line) == opening_title);
    while take_last_line(root, is_decision_remark).is_some() {}

    let main_line = Vec::from_iter(tree.main_line());
    // Children are visited before their parents, so that a variation is removed from its end.
    for node in Vec::from_iter(tree.descendants(NodeId::ROOT)).into_iter().rev() {
        let Some(turn) = tree.turn(node).filter(|_| *tree.notes(node) != Notes::default()) else {
            continue;
        };
        let is_suggested = tree.notes(node).property(OWNER) == Some(SUGGESTED);
        remove_remarks(tree.notes_mut(node), turn.side);
        let is_unused = *tree.notes(node) == Notes::default() && tree.first_child(node).is_none();
        if is_suggested && is_unused && !main_line.contains(&node) {
            tree.remove(node);
        }
    }
}

fn remove_remarks(notes: &mut Notes, side: Side) {
    let label = format!("{side}: ");
    let is_score = |line: &str| line.strip_prefix(&label).is_some_and(is_win_chance);
    // A remark on a mistake follows the line with the win chance.
    let lines = notes.comment.lines().map(str::trim_end);
    let remark = lines.clone().zip(lines.skip(1).chain([""])).filter(|(it, _)| is_score(it)).last();
    let remark = remark.map(|(_, next)| next.to_owned()).filter(|it| is_mistake_remark(it));
    take_last_line(notes, is_score);
    if let Some(remark) = take_last_line(notes, |line| Some(line) == remark.as_deref()) {
        let mark = if remark.starts_with("Blunder") { "2" } else { "1" };
        if notes.property("BM") == Some(mark) && notes.property(OWNER) != Some(KEPT_MARK) {
            notes.remove_property("BM");
        }
    }
    notes.remove_property(OWNER);
}

/// Removes the comment's last line that passes `test`. A review writes after what is there.
fn take_last_line(notes: &mut Notes, test: impl Fn(&str) -> bool) -> Option<String> {
    let mut lines = Vec::from_iter(notes.comment.split('\n'));
    let index = lines.iter().rposition(|line| test(line.trim_end()))?;
    let line = lines.remove(index).to_owned();
    notes.comment = lines.join("\n");
    Some(line)
}

fn is_turning_point(line: &str) -> bool {
    let names_move = line.starts_with("After move ") || line.starts_with("Before move ");
    line == NO_FORCED_WIN || names_move && line.ends_with(" was lost by force.")
}

fn is_decision_remark(line: &str) -> bool {
    (line.starts_with("The opener ") || line.starts_with("The responder ")) && ends_in_chance(line)
}

fn is_mistake_remark(line: &str) -> bool {
    (line.starts_with("Mistake: ") || line.starts_with("Blunder: ")) && ends_in_chance(line)
}

/// Whether the sentence ends as "... (41%)." does.
fn ends_in_chance(line: &str) -> bool {
    let brackets = line.strip_suffix(").").and_then(|rest| rest.rsplit_once(" ("));
    brackets.is_some_and(|(_, inside)| is_win_chance(inside))
}

fn is_win_chance(text: &str) -> bool {
    let is_percentage = text.strip_suffix('%').is_some_and(|number| number.parse::<u8>().is_ok());
    is_percentage || text == "won" || text == "lost"
}
