//! The files that make up a brain, so that a changed brain does not inherit an old one's games.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, iter};

use serde::{Deserialize, Serialize};

use super::command_line;
use super::interpreters::{is_interpreter, script};
use crate::strategy::Difficulty;

/// Where an interpreter finds a script that is named as a module or a class.
const MODULE_ENDINGS: [&str; 5] = ["", ".py", "/__main__.py", ".class", ".js"];

/// The checksums of a brain's program, its scripts, and the other files that its command names.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BrainFiles {
    /// CRC-32s, by the paths as the command gives them, which are the same on every machine.
    checksums: BTreeMap<String, u32>,
    /// The program and the scripts on this machine, and when each was last written.
    #[serde(skip)]
    code: Vec<(String, PathBuf, Option<SystemTime>)>,
}

impl BrainFiles {
    /// wuzi itself for `hell`. The other levels keep their strength from one version to the next.
    pub fn of_level(name: &str) -> anyhow::Result<Self> {
        let mut files = Self::default();
        if name.parse() == Ok(Difficulty::Hell) {
            files.add_code("wuzi", env::current_exe()?);
        }
        Ok(files)
    }

    /// The files as they are now. One that cannot be read is left out.
    pub fn of_command(line: &str, directory: Option<&Path>) -> anyhow::Result<Self> {
        let (mut files, folder) = (Self::default(), directory.unwrap_or("".as_ref()));
        let words = command_line::split(line, directory)?;
        if !is_interpreter(&words[0]) {
            let program = find_program(&command_line::command(line, directory)?);
            program.into_iter().for_each(|path| files.add_code(&words[0], path));
        } else if let Some(script) = script(&words) {
            // The script may lie in a folder that another argument names, such as Java's class
            // path.
            let roots = iter::once("").chain(words[1..].iter().map(String::as_str));
            let names = roots.flat_map(|root| {
                MODULE_ENDINGS.map(|ending| Path::new(root).join(script.to_owned() + ending))
            });
            if let Some(name) = { names }.find(|name| folder.join(name).is_file()) {
                files.add_script(folder, &name);
            }
        }
        // Logs are left out, since the brain changes them itself.
        let names_log = |pair: &[String]| {
            let flag = Some(&*pair[0]).filter(|it| it.starts_with('-') && !it.contains('='));
            flag.is_some_and(|it| it.contains("log"))
                || pair[1].ends_with(".log")
                || pair[1].starts_with("--log")
        };
        for pair in words.windows(2).filter(|pair| !names_log(pair)) {
            for name in iter::once(&*pair[1]).chain(pair[1].split([' ', '='])) {
                files
                    .checksums
                    .extend(checksum(&folder.join(name)).map(|it| (name.to_owned(), it)));
            }
        }
        Ok(files)
    }

    pub fn is_empty(&self) -> bool {
        self.checksums.is_empty()
    }

    /// The first file that both have, and that differs.
    pub fn difference(&self, other: &Self) -> Option<&str> {
        let differs = |name: &&String| {
            other.checksums.get(*name).is_some_and(|it| *it != self.checksums[*name])
        };
        self.checksums.keys().find(differs).map(String::as_str)
    }

    /// Forgets the files that `saved` lacks, which the brain has probably written itself.
    pub fn limit_to(&mut self, saved: &Self) {
        self.checksums.retain(|name, _| saved.checksums.contains_key(name));
    }

    /// The program or script that has been edited since these checksums were taken, if any.
    pub fn edited_code(&self) -> Option<&str> {
        let is_edited = |(name, path, written): &&(String, PathBuf, _)| {
            modified(path) != *written
                && self.checksums.get(name).is_some_and(|&sum| checksum(path) != Some(sum))
        };
        self.code.iter().find(is_edited).map(|(name, ..)| name.as_str())
    }

    fn add_code(&mut self, name: &str, path: PathBuf) {
        let written = modified(&path);
        self.checksums.extend(checksum(&path).map(|sum| (name.to_owned(), sum)));
        self.code.push((name.to_owned(), path, written));
    }

    /// Adds a script, and the files of its language beside it that it mentions, as an import does.
    fn add_script(&mut self, folder: &Path, name: &Path) {
        let (key, path) = (name.to_string_lossy(), folder.join(name));
        if !path.is_file() || self.code.iter().any(|(known, ..)| *known == key) {
            return;
        }
        self.add_code(&key, path.clone());
        let (Ok(text), Some(language)) = (fs::read_to_string(path), name.extension()) else {
            return;
        };
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
        for word in BTreeSet::from_iter(words.filter(|word| !word.is_empty())) {
            self.add_script(folder, &name.with_file_name(word).with_extension(language));
        }
    }
}

/// The file that the system will start for `command`.
fn find_program(command: &Command) -> Option<PathBuf> {
    let program = command.get_program().to_string_lossy().into_owned();
    let mut folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    if cfg!(windows) || program.contains(path::is_separator) {
        folders.insert(0, PathBuf::new());
    }
    let names = [program.clone() + EXE_SUFFIX, program];
    let mut paths = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    paths.find(|path| path.is_file())
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// `None` for anything but a readable file: a device or a pipe might never end.
fn checksum(path: &Path) -> Option<u32> {
    let mut file = BufReader::new(path.is_file().then(|| File::open(path))?.ok()?);
    let mut hasher = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = file.fill_buf().ok()? {
        let length = bytes.len();
        hasher.update(bytes);
        file.consume(length);
    }
    Some(hasher.finalize())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_brain_is_its_program_its_scripts_and_the_files_that_it_is_given() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("classes")).unwrap();
        for (name, text) in [
            ("brain.py", "import search"),
            ("search.py", "from rules import five; import brain"),
            ("rules.py", ""),
            ("plot.py", "import brain"),
            ("classes/Ada.class", ""),
            ("pbrain", ""),
            ("net.bin", ""),
            ("out.txt", ""),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        for (line, expected) in [
            ("python3 -u brain.py", "brain.py rules.py search.py"),
            ("python3 -m rules", "rules.py"),
            ("java -cp classes Ada", "classes/Ada.class"),
            ("./pbrain --model=net.bin --log out.txt", "./pbrain net.bin"),
            ("sh -c 'exec ./pbrain'", "./pbrain"),
        ] {
            let files = BrainFiles::of_command(line, Some(folder.path())).unwrap();
            let names = Vec::from_iter(files.checksums.into_keys());
            assert_eq!(names.join(" ").replace('\\', "/"), expected, "{line}");
        }
    }
}
