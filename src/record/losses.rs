//! What a format cannot hold of a game, in words for the user.

use std::collections::BTreeSet;

use super::encoding::Encoding;
use super::error::Remedy;
use super::format::Format;
use super::node::{NodeId, Notes};
use super::tree::GameTree;
use super::{renlib, results, ruled};
use crate::game::{Origin, Size};
use crate::text::printable;

/// The most properties that a warning names.
const MAX_NAMED: usize = 8;
/// Properties that describe the file, or only respell the rule and the result.
const REDUNDANT: [&str; 4] = ["AP", "RU", "RE", "ST"];
/// Properties that a warning describes in words.
const DESCRIBED: [&str; 3] = [ruled::DECLINED, ruled::PROPERTY, results::PROPERTY];

impl Format {
    /// A warning of what this format loses of `trees`, and the option that would avoid some of
    /// that.
    pub(super) fn warning(self, trees: &[GameTree]) -> (Option<String>, Option<Remedy>) {
        let mut sentences = Vec::new();
        // A picture is not meant to be read back.
        if !matches!(self, Self::Sgf | Self::Board | Self::Svg) {
            let parts = self.lost_parts(trees).into_iter().map(str::to_owned);
            if let Some(lost) = list(parts.chain(self.lost_properties(trees)).collect()) {
                sentences.push(format!("{self} cannot hold {lost}; SGF does"));
            }
        }
        let origin = match self {
            Self::Psq => Some(Origin::Top),
            Self::Lib => Some(Origin::Bottom),
            _ => None,
        };
        if let Some(origin) = origin.filter(|&it| trees.iter().any(|tree| tree.origin != it)) {
            sentences
                .push(format!("{self} has row 1 at the {origin}, so the points get other names"));
        }
        let text_fault = trees.iter().filter(|_| self == Self::Lib).find_map(text_fault);
        let remedy = text_fault.is_some().then_some(Remedy::Encoding);
        sentences.extend(text_fault);
        ((!sentences.is_empty()).then(|| sentences.join(". ")), remedy)
    }

    fn lost_parts(self, trees: &[GameTree]) -> Vec<&'static str> {
        let (is_psq, is_lib) = (self == Self::Psq, self == Self::Lib);
        let any = |has: &dyn Fn(&GameTree) -> bool| trees.iter().any(has);
        let noted = |has: fn(&Notes) -> bool| all_notes(trees).any(has);
        let loses_rule =
            |tree: &GameTree| tree.rule.is_some() && !(is_lib && tree.rule == tree.presumed_rule());
        let loses_result = |tree: &GameTree| {
            tree.recorded_result().is_some() && !(is_psq && tree.psq_states_result())
        };
        let has_reason = |tree: &GameTree| {
            !loses_result(tree) && tree.recorded_result().is_some_and(|it| !it.reason.is_empty())
        };
        let has_setup =
            |tree: &GameTree| tree.descendants(NodeId::ROOT).any(|node| tree.setup(node).is_some());
        let parts = [
            (
                "the variations",
                matches!(self, Self::Psq | Self::Pos) && any(&|it| it.leaves().count() > 1),
            ),
            ("the comments", !is_lib && noted(|it| !it.comment.is_empty())),
            ("the labels", !is_lib && noted(|it| !it.labels.is_empty())),
            ("the board's size", !is_psq && any(&|it| it.size != Size::default())),
            ("the rule", !is_psq && any(&loses_rule)),
            ("the players' names", !is_psq && any(&|it| !it.names.concat().is_empty())),
            (
                "the result",
                any(&loses_result) || noted(|it| it.property(results::PROPERTY).is_some()),
            ),
            ("the result's reason", any(&has_reason)),
            ("the times", !is_psq && noted(|it| it.time.is_some_and(|time| !time.is_zero()))),
            ("which moves were prescribed", !is_psq && noted(|it| it.is_opening)),
            ("the opening rule's swaps", noted(|it| it.property(ruled::PROPERTY).is_some())),
            ("the offered fifth moves", noted(|it| it.property(ruled::DECLINED).is_some())),
            ("the setup (its stones become moves)", any(&has_setup)),
        ];
        parts.into_iter().filter_map(|(name, is_lost)| is_lost.then_some(name)).collect()
    }

    fn lost_properties(self, trees: &[GameTree]) -> Option<String> {
        let is_kept = |name: &str| self == Self::Lib && renlib::MARKS.iter().any(|it| it.1 == name);
        let is_lost =
            |name: &&str| !REDUNDANT.contains(name) && !DESCRIBED.contains(name) && !is_kept(name);
        let filled =
            all_notes(trees).flat_map(Notes::properties).filter(|it| !it.1.trim().is_empty());
        let lost = BTreeSet::from_iter(filled.map(|(name, _)| name).filter(is_lost));
        let named =
            Vec::from_iter(lost.iter().take(MAX_NAMED).map(|name| printable(name))).join(" ");
        let more = if lost.len() > MAX_NAMED { " ..." } else { "" };
        (!lost.is_empty()).then(|| format!("other properties ({named}{more})"))
    }
}

fn all_notes(trees: &[GameTree]) -> impl Iterator<Item = &Notes> {
    trees.iter().flat_map(|tree| tree.descendants(NodeId::ROOT).map(|node| tree.notes(node)))
}

/// Why RenLib would not show the texts as they are.
fn text_fault(tree: &GameTree) -> Option<String> {
    let mut texts = all_notes(std::slice::from_ref(tree)).flat_map(|notes| {
        let labels = notes.labels.iter().map(|(point, text)| (Some(*point), text));
        let texts = labels.chain([(None, &notes.comment)]);
        texts.filter(|(point, text)| {
            renlib::kept_bytes(notes, *point, text, tree.encoding).is_none()
        })
    });
    if tree.encoding == Encoding::UTF_8 {
        let fault = "The texts are in utf-8, which RenLib shows garbled: it needs its system's encoding, such as gbk";
        return texts.any(|(_, text)| !text.is_ascii()).then(|| fault.to_owned());
    }
    let fault = || format!("The characters that {} lacks became question marks", tree.encoding);
    texts.any(|(_, text)| !tree.encoding.holds(text)).then(fault)
}

/// The items as in `a, b and c`.
fn list(mut items: Vec<String>) -> Option<String> {
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) })
}
