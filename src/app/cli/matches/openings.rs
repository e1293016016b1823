//! The file of `--openings`. Every line of play in it is an opening, variations too.

use std::path::Path;

use anyhow::{Context, bail, ensure};

use crate::app::arena::{Opening, Openings};
use crate::app::cli::input::{name_of, read_file, with_advice};
use crate::app::cli::output::note;
use crate::game::{Origin, Rule, Size};
use crate::record::{Entry, GameTree, MAX_ITEMS, NodeId, ReadOptions};

pub struct OpeningsFile {
    name: String,
    size: Size,
    /// Each game, with the number of the line on which it starts.
    games: Vec<(usize, GameTree)>,
    /// The rule of the match.
    pub rule: Rule,
}

impl OpeningsFile {
    /// Without a `rule`, the match takes the one that the file names.
    pub fn read(path: &Path, size: Size, rule: Option<Rule>) -> anyhow::Result<Self> {
        let name = name_of(path);
        let options =
            ReadOptions::default().with_size(size).with_rule(rule).with_origin(Origin::Top);
        let readable = |Entry { line, game, .. }| anyhow::Ok((line, game.map_err(with_advice)?));
        let games = read_file(path, options)?.into_iter().map(readable);
        let games: Vec<_> = games.collect::<Result<_, _>>().context(name.clone())?;
        let mut named = games.iter().filter_map(|(_, tree)| tree.rule);
        let rule = named.next().unwrap_or_default();
        if let Some(other) = named.find(|&other| other != rule) {
            bail!("{name} has games of {rule} and of {other}; --rule sets the match's");
        }
        Ok(Self { name, size, games, rule })
    }

    /// The openings. If the `saved` match used only the file's main lines, it goes on with those.
    pub fn openings(&self, saved: Option<&Openings>) -> anyhow::Result<Openings> {
        let (name, lines) = (&self.name, self.lines()?);
        let count = lines.len();
        if let Some(saved) = saved.filter(|it| count > self.games.len() && self.is_main_lines(it)) {
            note(format!("{name} has {count} lines, but the saved match plays only main lines"));
            return Ok(saved.clone());
        }
        let (mut openings, mut first_fault) = (Vec::new(), None);
        for (number, (line, tree, leaf)) in (1..).zip(lines) {
            let opening = self
                .opening(tree, leaf)
                .and_then(|opening| opening.check(number, self.size, self.rule).map(|()| opening));
            match opening.with_context(|| format!("{name}: line {line}")) {
                Ok(opening) => openings.push(opening),
                // Skip a bad variation, since libraries follow some lines to the end of the game.
                Err(fault) if tree.leaves().nth(1).is_some() => {
                    _ = first_fault.get_or_insert(fault)
                }
                Err(fault) => return Err(fault),
            }
        }
        match first_fault {
            Some(fault) if openings.is_empty() => return Err(fault),
            Some(_) => note(format!(
                "{} of the {count} lines of {name} are openings; the others have a pass, or leave \
                 no game to play under {}",
                openings.len(),
                self.rule
            )),
            None if count > self.games.len() => {
                note(format!("each of the {count} lines of {name} is an opening"));
            }
            None => {}
        }
        Ok(Openings::Listed(openings))
    }

    fn is_main_lines(&self, openings: &Openings) -> bool {
        let main_lines = self.games.iter().map(|(_, tree)| self.opening(tree, tree.end()));
        main_lines.collect::<Result<_, _>>().is_ok_and(|list| Openings::Listed(list) == *openings)
    }

    /// The last node of every line of play, with its game.
    fn lines(&self) -> anyhow::Result<Vec<(usize, &GameTree, NodeId)>> {
        let (mut lines, mut moves) = (Vec::new(), 0);
        for (line, tree) in &self.games {
            for leaf in tree.leaves() {
                moves += tree.path(leaf).len();
                ensure!(moves <= MAX_ITEMS, "{}: its lines have over {MAX_ITEMS} moves", self.name);
                lines.push((*line, tree, leaf));
            }
        }
        Ok(lines)
    }

    fn opening(&self, tree: &GameTree, leaf: NodeId) -> anyhow::Result<Opening> {
        let (theirs, ours) = (tree.size(), self.size);
        ensure!(theirs == ours, "it is for a board of {theirs}, and --size gives {ours}");
        let moves: Option<_> = tree.line_as_turns(leaf)?.iter().map(|(_, it)| it.point).collect();
        moves.map(Opening).context("an opening cannot have a pass")
    }
}
