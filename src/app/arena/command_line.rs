//! A player's command line, split into a program and its arguments without a shell.

use std::env::consts::EXE_SUFFIX;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};

/// The command that runs `line` in `folder`, or else in the current directory.
pub fn command(line: &str, folder: Option<&Path>) -> anyhow::Result<Command> {
    let mut words = split(line, folder)?;
    let program = words.remove(0);
    let mut command = match folder {
        None => Command::new(program),
        Some(folder) => {
            ensure!(folder.is_dir(), "{folder:?} is not a folder");
            // Systems differ in the directory from which they follow a relative path.
            let inside = path::absolute(folder)?.join(&program);
            let is_inside = program.contains(path::is_separator) || is_program(&inside);
            let mut command = Command::new(if is_inside { inside } else { PathBuf::from(program) });
            command.current_dir(folder);
            command
        }
    };
    command.args(words);
    Ok(command)
}

/// The program and then its arguments. The path of an existing file needs no quotes.
pub fn split(line: &str, folder: Option<&Path>) -> anyhow::Result<Vec<String>> {
    let (program, rest) = leading_file(line.trim(), folder.unwrap_or("".as_ref())).unzip();
    let rest = rest.unwrap_or(line);
    let words = if cfg!(windows) { windows_words(rest) } else { shlex::split(rest) };
    let words = words.with_context(|| format!("the command {line:?} has an unclosed quote"))?;
    let words: Vec<String> = program.into_iter().chain(words).collect();
    ensure!(!words.is_empty(), "a brain's command is empty");
    Ok(words)
}

/// The longest run of leading words that is the path of a file, and the rest of the line.
fn leading_file<'a>(line: &'a str, folder: &Path) -> Option<(String, &'a str)> {
    let ends = line.rmatch_indices(' ').map(|(end, _)| end);
    [line.len()].into_iter().chain(ends).find_map(|end| {
        // Windows finds a file even by its name with spaces after it.
        let (start, rest) = (line[..end].trim_end_matches(' '), &line[end..]);
        let path = match start {
            _ if start.contains(path::is_separator) => start.to_owned(),
            _ if start.contains(' ') => format!(".{}{start}", path::MAIN_SEPARATOR),
            // A bare name is looked up on the PATH, as in a shell.
            _ => return None,
        };
        is_program(&folder.join(&path)).then_some((path, rest))
    })
}

fn is_program(path: &Path) -> bool {
    let mut with_suffix = path.as_os_str().to_owned();
    with_suffix.push(EXE_SUFFIX);
    path.is_file() || Path::new(&with_suffix).is_file()
}

/// Splits at spaces outside double quotes. Backslashes and apostrophes are part of paths.
fn windows_words(line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quoted = false;
    for c in line.chars() {
        if c == '"' {
            quoted = !quoted;
            word.get_or_insert_default();
        } else if c.is_whitespace() && !quoted {
            words.extend(word.take());
        } else {
            word.get_or_insert_default().push(c);
        }
    }
    words.extend(word);
    (!quoted).then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_existing_path_needs_no_quotes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pbrain-o'neil 2.exe").display().to_string();
        std::fs::write(&path, "").unwrap();
        assert_eq!(split(&path, None).unwrap(), [path.as_str()]);
        assert_eq!(split(&format!("{path}  -x \"a b\""), None).unwrap(), [&path, "-x", "a b"]);
        let inside = split("pbrain-o'neil 2.exe -x", Some(folder.path())).unwrap();
        assert!(inside[0].ends_with("o'neil 2.exe") && inside[1] == "-x");
    }

    #[test]
    fn windows_keeps_backslashes_and_apostrophes() {
        let words = windows_words(r#""C:\My Brains\a.exe"  \\host\o'neil\ --x="a b" """#);
        assert_eq!(words.unwrap(), [r"C:\My Brains\a.exe", r"\\host\o'neil\", "--x=a b", ""]);
        assert_eq!(windows_words(r#""C:\a"#), None);
    }

    #[test]
    fn a_broken_command_is_refused() {
        assert!(split(" ", None).unwrap_err().to_string().contains("empty"));
        assert!(split("brain \"x", None).unwrap_err().to_string().contains("unclosed quote"));
    }
}
