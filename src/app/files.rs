//! Reading a file of bounded size, and writing one whole or not at all.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Reads one byte past `limit` at most, which is enough to refuse an input.
pub fn read_bounded(stream: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes `path`, whatever it holds. The old file stays until the new one is whole.
pub fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    fill_whole(path, |file| file.write_all(bytes.as_ref()))
}

/// As [`write_whole`], for contents that `fill` writes a part at a time.
pub fn fill_whole(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    if is_device(path) {
        return fill(&mut File::options().append(true).open(path)?);
    }
    let (mut draft, target) = start_draft(path)?;
    fill(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}

/// Fails where [`write_whole`] would fail to start, and changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if is_device(path) { Ok(()) } else { start_draft(path).map(drop) }
}

/// Whether `path` is a pipe or a device, such as `/dev/null`, which is written and not replaced.
pub fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// The one spelling of `path`, with its links followed. The file need not exist, but its folder must.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.canonicalize(), path.parent(), path.file_name()) {
        (Err(_), Some(folder), Some(name)) => Ok(folder.canonicalize()?.join(name)),
        (real, ..) => real,
    }
}

/// A temporary file beside the file that `path` leads to, and that file's path.
fn start_draft(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let target = real_path(path)?;
    let permissions = target.metadata().ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(|old| old.readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    // Made by `create_new`, it gets a new file's usual permissions instead of private ones.
    let folder = target.parent().unwrap_or(&target);
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    permissions.map_or(Ok(()), |old| draft.as_file().set_permissions(old))?;
    Ok((draft, target))
}
