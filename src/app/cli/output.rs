//! Files that commands write, and what they tell and ask the user.

use std::cell::RefCell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::app::files::{self, write_whole};
use crate::text::printable;

/// How much of an existing file is searched for [`Kind::marks`].
const HEAD_BYTES: u64 = 4096;

/// One command's kind of output.
pub struct Kind {
    /// As an error calls it, such as `a review page`.
    pub name: &'static str,
    /// Texts that identify such a file. One that has any of them near its start is replaced without
    /// asking.
    pub marks: &'static [&'static str],
}

impl Kind {
    /// A game file. The user may have added to it, so it is never replaced unasked.
    pub const fn game(name: &'static str) -> Self {
        Self { name, marks: &[] }
    }
}

/// Decides which files a command may write. Use with `#[command(flatten)]`.
#[derive(clap::Args, Default)]
pub struct Overwrite {
    /// Replace an existing output file without asking
    #[arg(long)]
    force: bool,
    /// The command's outputs so far.
    #[arg(skip)]
    claimed: RefCell<Vec<PathBuf>>,
}

impl Overwrite {
    /// Checks that `path` may and can be written, so that a command fails before its long work.
    pub fn claim(&self, path: &Path, kind: &Kind) -> anyhow::Result<Output> {
        let output = Output { path: path.to_owned(), name: kind.name };
        self.check(path, kind).with_context(|| output.failure())?;
        Ok(output)
    }

    fn check(&self, path: &Path, kind: &Kind) -> anyhow::Result<()> {
        ensure!(!path.is_dir(), "it is a folder");
        if files::is_device(path) {
            return Ok(());
        }
        files::check_writable(path)?;
        let real_path = files::real_path(path)?;
        ensure!(!self.claimed.borrow().contains(&real_path), "another output has the same name");
        self.claimed.borrow_mut().push(real_path);
        if !path.is_file() || self.force {
            return Ok(());
        }
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        let head = String::from_utf8_lossy(&head);
        if head.is_empty() || kind.marks.iter().any(|mark| head.contains(mark)) {
            return Ok(());
        }
        let answer = ask(format!("{} exists. Replace it? [y/N]", name_of(path)))?;
        let is_yes = answer.is_some_and(|it| matches!(it.to_lowercase().as_str(), "y" | "yes"));
        let cause = if kind.marks.is_empty() { "it exists" } else { "it holds something else" };
        ensure!(is_yes, "{cause}; --force replaces it");
        Ok(())
    }
}

/// A file that a command may write.
pub struct Output {
    pub path: PathBuf,
    name: &'static str,
}

impl Output {
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        write_whole(&self.path, bytes).with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("cannot write {} to {}", self.name, name_of(&self.path))
    }
}

/// The user's answer, trimmed, or `None` if the command does not run in a terminal.
pub fn ask(question: impl Display) -> anyhow::Result<Option<String>> {
    if cfg!(test) || !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Ok(None);
    }
    write!(io::stderr(), "{question} ")?;
    let mut answer = String::new();
    ensure!(io::stdin().read_line(&mut answer)? > 0, "the question got no answer");
    Ok(Some(answer.trim().to_owned()))
}

/// Tells the user something on stderr. A note that cannot be written is no failure.
pub fn note(text: impl Display) {
    writeln!(io::stderr(), "note: {text}").ok();
}

/// JSON for an HTML script element, with `<` escaped so that a name cannot end the element.
pub fn script_data(data: &serde_json::Value) -> String {
    data.to_string().replace('<', r"\u003c")
}

/// A path as an error names it.
pub fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const PAGE: Kind = Kind { name: "a page", marks: &["<wuzi>"] };

    #[test]
    fn only_a_file_of_the_same_kind_is_replaced_unless_forced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        let write = |force, text: &str| {
            Overwrite { force, ..Overwrite::default() }.claim(&path, &PAGE)?.write(text)
        };
        write(false, "<wuzi> first").unwrap();
        write(false, "a game").unwrap();
        let refusal = format!("{:#}", write(false, "<wuzi>").unwrap_err());
        assert!(refusal.ends_with("it holds something else; --force replaces it"), "{refusal}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "a game");
        write(true, "<wuzi>").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "<wuzi>");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn a_game_file_is_never_replaced_unasked_and_no_file_is_written_twice() {
        let folder = tempfile::tempdir().unwrap();
        let (path, game) = (folder.path().join("r.sgf"), Kind::game("a game"));
        let overwrite = Overwrite { force: true, ..Overwrite::default() };
        let output = overwrite.claim(&path, &game).unwrap();
        let twice = overwrite.claim(&folder.path().join("./r.sgf"), &PAGE).err().unwrap();
        assert!(format!("{twice:#}").ends_with("another output has the same name"));
        output.write("(;AP[wuzi review])").unwrap();
        let again = Overwrite::default().claim(&path, &game).err().unwrap();
        assert!(format!("{again:#}").ends_with("it exists; --force replaces it"));
    }

    #[test]
    fn a_claim_fails_where_the_write_would_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let claim = |name: &str| Overwrite::default().claim(&folder.path().join(name), &PAGE);
        assert!(claim("missing/out").is_err() && claim(".").is_err() && claim("out").is_ok());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}
