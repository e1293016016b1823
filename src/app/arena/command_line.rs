//! A player's command line, split into a program and its arguments without a shell.

use std::env::consts::EXE_SUFFIX;
use std::path::{self, Path};

use anyhow::Context;

use crate::text::printable;

/// The program and then its arguments. The path of an existing file needs no quotes.
pub fn split(line: &str) -> anyhow::Result<Vec<String>> {
    let (program, rest) = leading_file(line.trim()).unzip();
    let rest = rest.unwrap_or(line);
    let words = if cfg!(windows) { windows_words(rest) } else { shlex::split(rest) };
    let words = words.with_context(|| format!("the command {line:?} has an unclosed quote"))?;
    let words: Vec<String> = program.into_iter().chain(words).collect();
    anyhow::ensure!(!words.is_empty(), "a player's command is empty");
    Ok(words)
}

/// What to call the brain that `line` starts: `engines/pbrain-rapfi.exe` is `rapfi`.
pub fn program_name(line: &str) -> anyhow::Result<String> {
    let program = split(line)?.swap_remove(0);
    let file = program.rsplit(path::is_separator).next().unwrap_or_default();
    let stem = file.strip_suffix(".exe").unwrap_or(file);
    Ok(printable(stem.strip_prefix("pbrain-").unwrap_or(stem)))
}

/// The longest run of leading words that is the path of a file, and the rest of the line.
fn leading_file(line: &str) -> Option<(String, &str)> {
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
        let exists = |suffix| Path::new(&format!("{path}{suffix}")).is_file();
        (exists("") || exists(EXE_SUFFIX)).then_some((path, rest))
    })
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
        assert_eq!(split(&path).unwrap(), [path.as_str()]);
        assert_eq!(split(&format!("{path}  -x \"a b\"")).unwrap(), [&path, "-x", "a b"]);
        assert_eq!(program_name(&path).unwrap(), "o'neil 2");
    }

    #[test]
    fn windows_keeps_backslashes_and_apostrophes() {
        let words = windows_words(r#""C:\My Brains\a.exe"  \\host\o'neil\ --x="a b" """#);
        assert_eq!(words.unwrap(), [r"C:\My Brains\a.exe", r"\\host\o'neil\", "--x=a b", ""]);
        assert_eq!(windows_words(r#""C:\a"#), None);
    }

    #[test]
    fn a_broken_command_is_refused() {
        assert!(split(" ").unwrap_err().to_string().contains("empty"));
        assert!(split("brain \"x").unwrap_err().to_string().contains("unclosed quote"));
    }
}
