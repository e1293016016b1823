//! Finds the script in a command line such as `python3 -u brain.py`.

use std::path::Path;

/// Programs that only run the real one, named without any version number.
const INTERPRETERS: [&str; 29] = [
    "bash",
    "bun",
    "cmd",
    "dash",
    "deno",
    "dotnet",
    "env",
    "java",
    "julia",
    "lua",
    "luajit",
    "mono",
    "nice",
    "node",
    "nodejs",
    "perl",
    "php",
    "powershell",
    "pwsh",
    "py",
    "pypy",
    "python",
    "pythonw",
    "racket",
    "rscript",
    "ruby",
    "sh",
    "uv",
    "wine",
];
/// Their flags whose value is not the script.
const FLAGS_WITH_VALUES: [&str; 7] = ["-cp", "-classpath", "--class-path", "-n", "-W", "-X", "-r"];
/// Their flags whose value is the code itself, so that there is no script.
const INLINE_CODE: [&str; 2] = ["-c", "-e"];

/// What an interpreter is asked to run, if the program is one.
pub fn script(words: &[String]) -> Option<&str> {
    let mut words = words.iter().map(String::as_str);
    words.next().filter(|program| is_interpreter(program))?;
    loop {
        match words.next()? {
            flag if INLINE_CODE.contains(&flag) => return None,
            flag if FLAGS_WITH_VALUES.contains(&flag) => drop(words.next()),
            "run" | "/c" => {}
            word if word.starts_with('-') || word.contains('=') || is_interpreter(word) => {}
            script => return Some(script),
        }
    }
}

pub fn is_interpreter(program: &str) -> bool {
    let file = Path::new(program).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_version = |c: char| c.is_ascii_digit() || c == '.';
    INTERPRETERS.contains(&file.trim_end_matches(".exe").trim_end_matches(is_version))
}
