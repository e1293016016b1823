//! Tells what a file holds, and adds it to a book.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use super::sqlite::MAGIC;
use crate::app::files::read_bounded;
use crate::book::{Added, Book, BookError, Import};
use crate::game::Rule;
use crate::record::{self, Database, Encoding, Entry, ReadError, ReadOptions};

/// How many of a file's unreadable games are named.
const MOST_FAULTS: usize = 10;

/// What [`Book::add_file`] did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AddedFile {
    /// What was new.
    pub added: Added,
    /// The games that cannot be read, each with its number in the file.
    pub unreadable: Vec<(usize, ReadError)>,
    /// The rule that was given to games that name none, if there were any.
    pub assumed_rule: Option<Rule>,
    /// The encoding of the file's text, if that had to be guessed.
    pub guessed_encoding: Option<Encoding>,
}

impl AddedFile {
    /// What to tell the user was guessed or left out. The arguments name the options that set a
    /// rule and an encoding.
    pub fn notes(&self, rule_option: &str, encoding_option: &str) -> Vec<String> {
        let named = self.unreadable.iter().take(MOST_FAULTS);
        let faults = named.map(|(number, error)| format!("game {number} is left out: {error}"));
        let (unreadable, broken) = (self.unreadable.len(), self.added.broken_lines);
        let others = [
            (unreadable > MOST_FAULTS).then(|| format!("{unreadable} games in all are left out")),
            (broken > 0).then(|| format!("lines that break the rule, and are added up to the fault: {broken}")),
            self.assumed_rule.map(|rule| format!("it names no rule, so {rule} is assumed; {rule_option} sets another")),
            self.guessed_encoding.map(|it| format!("its encoding is not certain, and it was read as {it}; {encoding_option} sets another")),
        ];
        faults.chain(others.into_iter().flatten()).collect()
    }
}

impl Book {
    /// Adds a library, games in any format, renju.net's database, another book, or Rapfi's or
    /// Yixin's `.db`. Games that name no rule get `default_rule`.
    pub fn add_file(
        &mut self,
        path: impl AsRef<Path>,
        options: ReadOptions,
        default_rule: Rule,
    ) -> Result<AddedFile, BookError> {
        let mut input = BufReader::new(File::open(&path).map_err(unreadable)?);
        let (head, mut file) =
            (input.fill_buf().map_err(unreadable)?.to_vec(), AddedFile::default());
        let is_library = record::is_library(&head);
        if head.starts_with(MAGIC) {
            // Closing a file drops all the process's locks on it, so this one is closed first.
            drop(input);
            let other = Self::open(&path).map_err(unreadable)?;
            if self.store.path() != other.store.path() {
                file.added = self.import(|import| import.book(&other))?;
            }
            return Ok(file);
        } else if Import::is_yixin_db(&head) {
            file.added = self.import(|import| import.yixin_db(input, options.encoding))?;
            return Ok(file);
        }
        let entries = read_entries(path.as_ref(), input, options)?;
        file.added = self.import(|import| {
            let mut count = 0;
            for entry in entries {
                count += 1;
                let mut tree = match entry.game {
                    Ok(tree) => tree,
                    Err(error) => {
                        file.unreadable.push((count, error));
                        continue;
                    }
                };
                if tree.rule.is_none() {
                    file.assumed_rule = Some(default_rule);
                    // A line that breaks the rule is counted by the import.
                    tree.set_rule(default_rule).ok();
                    tree.rule = Some(default_rule);
                }
                file.guessed_encoding = file.guessed_encoding.or(tree.guessed_encoding());
                if is_library { import.library(&tree)? } else { import.tree(&tree)? }
            }
            match file.unreadable.first() {
                _ if count > file.unreadable.len() => Ok(()),
                first => Err(unreadable(first.map_or(&ReadError::Empty, |(_, error)| error))),
            }
        })?;
        Ok(file)
    }
}

/// The games of the file at `path`, which `input` reads. Only renju.net's database is streamed.
fn read_entries(
    path: &Path,
    input: impl Read,
    options: ReadOptions,
) -> Result<Box<dyn Iterator<Item = Entry>>, BookError> {
    if let Some(database) = open_database(path, options) {
        return Ok(Box::new(database));
    }
    let bytes = read_bounded(input, record::MAX_BYTES).map_err(unreadable)?;
    Ok(Box::new(record::read(&bytes, options).map_err(BookError::Read)?.into_iter()))
}

/// The file as a stream of games, if it is renju.net's database. A pipe cannot be read twice.
pub fn open_database(path: &Path, options: ReadOptions) -> Option<Database<BufReader<File>>> {
    let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    Database::open(BufReader::new(file), options).ok()?
}

fn unreadable(cause: impl ToString) -> BookError {
    BookError::Input(cause.to_string())
}
