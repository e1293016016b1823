//! What to call a player that was given no name.

use std::path::Path;

use super::command_line;
use super::interpreters::script;
use super::player::{Launch, Player};
use crate::text::printable;

/// Names each player whose name is empty, and tells namesakes apart.
pub fn name_players(players: &mut [Player]) -> anyhow::Result<()> {
    let mut folders = vec![None; players.len()];
    for (player, folder) in players.iter_mut().zip(&mut folders) {
        if player.name.is_empty() {
            (player.name, *folder) = default_names(player)?;
        }
    }
    // Namesakes such as `ada/main.py` and `bob/main.py` take the names of their folders.
    for index in namesakes(players) {
        let is_unique = folders.iter().filter(|&folder| *folder == folders[index]).count() == 1;
        if let Some(folder) = folders[index].clone().filter(|_| is_unique) {
            players[index].name = folder;
        }
    }
    for index in namesakes(players) {
        players[index].name = numbered(&players[index].name, index + 1);
    }
    Ok(())
}

/// `hard#2`.
pub(super) fn numbered(name: &str, number: usize) -> String {
    format!("{name}#{number}")
}

fn namesakes(players: &[Player]) -> Vec<usize> {
    let count = |name: &str| players.iter().filter(|player| player.name == name).count();
    (0..players.len()).filter(|&index| count(&players[index].name) > 1).collect()
}

/// The name of its program or script, and its folder's name as a second choice.
fn default_names(player: &Player) -> anyhow::Result<(String, Option<String>)> {
    let line = match &player.launch {
        Launch::Difficulty(name) => return Ok((name.clone(), None)),
        Launch::Command(line) => line,
    };
    let words = command_line::split(line, player.directory.as_deref())?;
    let script = script(&words).map(Path::new);
    let file = script.map_or(Path::new(&words[0]).file_name(), Path::file_stem);
    let file = file.map_or(words[0].as_str().into(), |file| file.to_string_lossy());
    let stem = file.strip_suffix(".exe").unwrap_or(&file);
    let folders = [player.folder.as_deref().map(Path::new), script.and_then(Path::parent)];
    let folder = folders.into_iter().flatten().find_map(Path::file_name);
    let name = printable(stem.strip_prefix("pbrain-").unwrap_or(stem));
    Ok((name, folder.map(|folder| printable(&folder.to_string_lossy()))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(lines: &[&str]) -> Vec<String> {
        let mut players: Vec<Player> = lines.iter().copied().map(Player::running).collect();
        name_players(&mut players).unwrap();
        players.into_iter().map(|player| player.name).collect()
    }

    #[test]
    fn a_name_comes_from_the_script_and_not_its_interpreter() {
        for line in [
            "engines/pbrain-ada.exe --fast",
            "python3 ada.py",
            "/usr/bin/python3.12 -u -X utf8 class/ada.py --depth 3",
            "python -m ada",
            "java -Xmx1g -jar ada.jar",
            "java -cp classes ada",
            "env DEPTH=3 nice -n 5 node ada.js",
            "uv run ada.py",
            "wine64 pbrain-ada.exe",
        ] {
            assert_eq!(names(&[line]), ["ada"], "{line}");
        }
        assert_eq!(names(&["sh -c 'exec ./ada'", "python3"]), ["sh", "python3"]);
    }

    #[test]
    fn namesakes_are_told_apart_by_their_scripts_folders_or_else_by_number() {
        assert_eq!(names(&["python3 ada/main.py", "python3 bob/main.py"]), ["ada", "bob"]);
        assert_eq!(names(&["node a/x.js 1", "node a/x.js 2"]), ["x#1", "x#2"]);
        assert_eq!(names(&["new/wuzi brain", "y", "old/wuzi brain"]), ["wuzi#1", "y", "wuzi#3"]);
    }
}
