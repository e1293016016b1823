//! Files that commands write. None replaces a file of another kind unless told to.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::text::printable;

/// How much of a file is searched for the mark of its kind.
const HEAD_BYTES: u64 = 4096;

/// One command's kind of output.
pub struct Kind {
    /// As an error calls it, such as `a review page`.
    pub name: &'static str,
    /// Texts of which each such file has one near its start, and other files have none.
    pub marks: &'static [&'static str],
}

/// Leave to replace any file. Use with `#[command(flatten)]`.
#[derive(clap::Args, Default)]
pub struct Overwrite {
    /// Replace an output file even if it holds something else
    #[arg(long)]
    force: bool,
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
        if path.is_file() && !self.force {
            let mut head = Vec::new();
            File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
            let head = String::from_utf8_lossy(&head);
            let is_own = head.is_empty() || kind.marks.iter().any(|mark| head.contains(mark));
            ensure!(is_own, "it holds something else; --force replaces it");
        }
        if !is_device(path) {
            Replacement::start(path)?;
        }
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

/// Writes `path` whatever it holds. The old file stays until the new one is whole.
pub fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    if is_device(path) {
        return File::options().append(true).open(path)?.write_all(bytes.as_ref());
    }
    Replacement::start(path)?.finish(bytes.as_ref())
}

/// Whether `path` is a pipe or a device, such as `/dev/null`, which is written and not replaced.
fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// A new file beside its target, which is removed unless it is finished.
struct Replacement {
    target: PathBuf,
    draft: PathBuf,
}

impl Replacement {
    fn start(path: &Path) -> io::Result<Self> {
        // A link stays, and the file that it leads to is replaced.
        let target = if path.exists() { path.canonicalize()? } else { path.to_owned() };
        if target.metadata().is_ok_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let draft = target.with_added_extension(format!("{}.tmp", std::process::id()));
        File::create_new(&draft)?;
        Ok(Self { target, draft })
    }

    fn finish(self, bytes: &[u8]) -> io::Result<()> {
        let mut file = File::create(&self.draft)?;
        if let Ok(old) = self.target.metadata() {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&self.draft, &self.target)
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        fs::remove_file(&self.draft).ok();
    }
}

/// Tells the user something on stderr. A note that cannot be written is no failure.
pub fn note(text: impl Display) {
    writeln!(io::stderr(), "note: {text}").ok();
}

/// JSON to stand inside an HTML script element, which a name such as `</script>` must not end.
pub fn script_data(data: &serde_json::Value) -> String {
    data.to_string().replace('<', r"\u003c")
}

/// A path as an error names it.
pub fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: Kind = Kind { name: "a page", marks: &["<wuzi>"] };

    #[test]
    fn only_a_file_of_the_same_kind_is_replaced_unless_forced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        let write = |force, text: &str| Overwrite { force }.claim(&path, &PAGE)?.write(text);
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
    fn a_claim_fails_where_the_write_would_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let claim = |name: &str| Overwrite::default().claim(&folder.path().join(name), &PAGE);
        assert!(claim("missing/out").is_err() && claim(".").is_err() && claim("out").is_ok());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}
