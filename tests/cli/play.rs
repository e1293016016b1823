//! `wuzi play` with scripted input, and on Unix through a pseudo-terminal.

use std::fs;
use std::process::Command;

use crate::bench::{Bench, Run};

fn play(bench: &Bench, args: &str) -> Command {
    bench.wuzi(&format!("play {args}"))
}

/// The stdout and stderr of a run that succeeds.
fn transcript(bench: &Bench, args: &str, input: &str) -> [String; 2] {
    play(bench, args).fed(input).text_and_notes().into()
}

/// The stderr of a run that fails, perhaps after it has printed a board.
fn failure(bench: &Bench, args: &str, input: &str) -> String {
    let output = play(bench, args).fed(input).output().unwrap();
    assert!(!output.status.success(), "{args} {input}");
    String::from_utf8(output.stderr).unwrap()
}

fn last_line(text: &str) -> &str {
    text.lines().last().unwrap().trim()
}

#[test]
fn a_piped_game_is_plain_text_and_goes_on_after_a_refused_line() {
    let moves = "a1\r\nb1\nb1\n\na2\nb2\n\u{1b}[2J\na3\nb3\na4\nb4\na5\n";
    let [out, errors] = transcript(&Bench::new(), "--two-players", moves);
    assert!(out.contains("winning row: a5 a4 a3 a2 a1\n"), "{out}");
    assert!(errors.starts_with("error: b1 is occupied\n") && errors.lines().count() == 2);
    assert!(!(out + &errors).contains('\u{1b}'));
}

#[test]
fn a_forbidden_point_is_listed_and_refused() {
    let [out, errors] = transcript(&Bench::new(), "--rule renju f8a1g8a15h6o1h7o15", "h8\n");
    assert!(out.contains("forbidden: h8 (double three)\n"), "{out}");
    assert_eq!(errors, "error: h8 is forbidden to black: it is a double three\n");
}

#[test]
fn the_engine_takes_the_other_colour_and_a_hint_finds_the_win() {
    let four = "a1h8a2h9a3h10a4m1";
    let [out, _] = transcript(&Bench::new(), &format!("--side white --strength 50 {four}"), "");
    assert!(out.contains("Black plays a5.") && out.contains("black wins"), "{out}");
    let [out, _] = transcript(&Bench::new(), four, "hint\n");
    assert!(out.contains("Hint: a5. It makes five") && last_line(&out).ends_with(four), "{out}");
}

#[test]
fn a_seed_repeats_a_game_whatever_hints_are_asked() {
    let game = |seed: u32, input: &str| {
        let args = format!("--difficulty random --time-ms 10 --seed {seed}");
        last_line(&transcript(&Bench::new(), &args, input)[0]).to_owned()
    };
    assert_eq!(game(1, "a1\na2\n"), game(1, "a1\nhint\na2\n"));
    assert_ne!(game(1, "a1\na2\n"), game(2, "a1\na2\n"));
}

#[test]
fn a_game_comes_back_from_each_format_and_from_the_parting_command() {
    let bench = Bench::new();
    let args = "--two-players --rule caro --size 20x17 --origin top";
    let [out, _] = transcript(&bench, args, "t17\nb2\nsave g.sgf\nsave g.psq\nsave g.pos\n");
    let parting = last_line(&out);
    let again = parting.strip_prefix("wuzi play").unwrap();
    for (args, input) in [
        (again, ""),
        ("--two-players g.sgf", ""),
        ("--two-players", "load g.psq\n"),
        (args, "load g.pos\n"),
    ] {
        assert_eq!(last_line(&transcript(&bench, args, input)[0]), parting, "{args} {input}");
    }
}

#[test]
fn a_save_without_a_name_keeps_to_one_new_file_for_each_game() {
    let bench = Bench::holding(&[("game-1.sgf", "notes")]);
    transcript(&bench, "--two-players", "a1\nsave\nb2\nsave\nnew\nc3\nresign\nsave\n");
    let read = |number| bench.read(&format!("game-{number}.sgf"));
    assert_eq!(read(1), "notes");
    assert!(read(2).contains(";B[ao];W[bn])"));
    assert!(read(3).contains("RE[B+") && read(3).contains(";B[cm])"));
    assert_eq!(fs::read_dir(bench.path(".")).unwrap().count(), 3);
}

#[test]
fn a_piped_save_that_does_not_happen_is_an_error() {
    let bench = Bench::holding(&[("g.sgf", "notes")]);
    for input in ["a1\nsave g.sgf\n", "a1\nsave g.sgf\nquit\n", "a1\nsave missing/g.sgf\n"] {
        let errors = failure(&bench, "--two-players", input);
        assert!(errors.contains("the game was not saved"), "{input}");
    }
    transcript(&bench, "--two-players", "a1\nsave g.sgf\nno\n");
    assert_eq!(bench.read("g.sgf"), "notes");
}

#[test]
fn loading_and_saving_keeps_the_names_the_result_and_the_notes() {
    let bench = Bench::new();
    let sgf = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]PB[Ann]PW[Bo]RE[W+R]ORIGIN[top]EV[Cup]\n;B[hh]C[hi];W[ii])\n";
    bench.write("in.sgf", sgf);
    transcript(&bench, "", "load in.sgf\nsave out.sgf\n");
    assert_eq!(bench.read("out.sgf"), sgf);
}

#[test]
fn a_new_game_counts_rows_from_the_bottom_and_a_loaded_one_as_its_source_does() {
    let bench = Bench::holding(&[("g.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n")]);
    for (args, input, stone) in [
        ("", "", "B[ao]"),
        ("--origin top", "", "B[aa]"),
        ("--opening swap2", "", "B[ao]"),
        ("g.psq", "", "W[aa]"),
        ("g.psq", "new\n", "B[ao]"),
        ("", "load g.psq\n", "W[aa]"),
        ("https://gomocalc.com/#/h8", "", "W[ao]"),
    ] {
        transcript(&bench, &format!("--two-players {args}"), &format!("{input}a1\nsave out.sgf\n"));
        let sgf = bench.read("out.sgf");
        assert!(sgf.contains(stone), "{args} {input}: {sgf}");
        let [out, _] = transcript(&bench, "--two-players out.sgf", "");
        assert!(out.contains(", a1: "), "{args} {input}: {out}");
        fs::remove_file(bench.path("out.sgf")).unwrap();
    }
}

#[test]
fn a_save_keeps_the_variations_and_says_what_a_format_cannot_hold() {
    let bench = Bench::holding(&[("in.sgf", "(;B[hh](;W[ii];B[jj]C[main])(;W[hi]C[other]))")]);
    let input = "a1\nsave in.sgf\nyes\nsave out.psq\n";
    let [out, notes] = transcript(&bench, "--two-players in.sgf --move 1", input);
    let saved = bench.read("in.sgf");
    assert!(
        ["W[aa]", "B[jj]C[main]", "W[hi]C[other]"].iter().all(|it| saved.contains(it)),
        "{saved}"
    );
    assert!(notes.contains("freestyle is assumed") && !saved.contains("RU["), "{notes}{saved}");
    assert!(out.contains("Saved to out.psq, but psq cannot hold the variations"), "{out}");
}

#[test]
fn a_save_into_a_file_of_several_games_keeps_the_others() {
    let games = "(;PB[Ann];B[hh])\n(;PB[Bo];B[gg])\n(;PB[Cy];B[ff])\n";
    let bench = Bench::holding(&[("club.sgf", games)]);
    let [out, _] = transcript(&bench, "--two-players", "a1\nsave club.sgf\nno\n");
    assert!(out.contains("club.sgf holds 3 games. Replace them all?"), "{out}");
    let input = "a1\nsave ./club.sgf\nyes\nb2\nsave\n";
    let [out, _] = transcript(&bench, "--two-players club.sgf --game 2", input);
    assert!(out.contains("holds 3 games. Replace game 2?"), "{out}");
    let saved = bench.read("club.sgf");
    let places =
        ["Ann", "B[hh]", "Bo", "B[gg];W[aa];B[bb]", "Cy", "B[ff]"].map(|it| saved.find(it));
    assert!(places[0].is_some() && places.is_sorted(), "{saved}");

    let damaged = games.replace("B[ff]", "B[ff];W[ff]");
    bench.write("club.sgf", &damaged);
    failure(&bench, "--two-players club.sgf", "a1\nsave club.sgf\nyes\n");
    assert_eq!(bench.read("club.sgf"), damaged);
}

#[test]
fn loading_says_when_a_file_has_more_games() {
    let bench = Bench::holding(&[("two.txt", "h8i9\nh8h9\n"), ("bad.txt", "h8h8\nh8h9\n")]);
    let [out, errors] = transcript(&bench, "--two-players", "load two.txt\nload bad.txt\n");
    assert!(out.contains("it has 2 games, and `wuzi play FILE --game N` opens another"), "{out}");
    assert!(errors.contains("the first of 2 games") && errors.contains("occupied"), "{errors}");
}

#[test]
fn the_parting_command_brings_back_a_puzzle_too() {
    let [out, _] =
        transcript(&Bench::new(), "--two-players (;RU[renju]AB[hh][hi]AW[aa]PL[B])", "c3\n");
    let again = last_line(&out).strip_prefix("wuzi play").unwrap().replace('"', "");
    assert!(again.contains("AB[hh][hi]") && again.contains(";B[cc]"), "{again}");
    assert_eq!(last_line(&transcript(&Bench::new(), &again, "")[0]), last_line(&out));
}

#[test]
fn a_review_says_why_and_names_points_from_the_chosen_origin() {
    let args = "--two-players --origin bottom --time-ms 100 h8h9i8g10j8a1k8l8g8";
    let [out, _] = transcript(&Bench::new(), args, "review\n");
    assert!(
        out.contains("row 1 at the bottom") && out.contains(", white was lost by force."),
        "{out}"
    );
    assert!(last_line(&out).ends_with("--origin bottom h8h9i8g10j8a1k8l8g8"), "{out}");
}

#[test]
fn an_opening_is_guided_and_goes_on_from_a_file() {
    let bench = Bench::new();
    let input = "h8\nswap\na1\nh9\nsave g.sgf\n";
    let [out, errors] = transcript(&bench, "--two-players --opening Taraguchi10", input);
    assert!(
        out.contains("Place stone 2, a white one, within the central 3x3 (g9 to i7)."),
        "{out}"
    );
    assert_eq!(errors, "error: a1 is not within the central 3x3\n");
    let [out, _] = transcript(&bench, "--two-players g.sgf", "");
    assert!(out.starts_with("Choose a colour: type stay to remain black") && out.contains("renju"));
    let [out, _] = transcript(&bench, "--opening swap2 --side white --time-ms 20", "black\n");
    assert!(out.contains("wuzi places ") && out.contains("you play black.\nWhite plays "), "{out}");
}

#[test]
fn in_renju_the_engine_begins_on_the_centre() {
    let [out, _] = transcript(&Bench::new(), "--rule renju --side white --difficulty random", "");
    assert!(out.contains("Black plays h8."), "{out}");
}

#[test]
fn bad_flags_and_an_endless_line_are_refused_by_name() {
    for (args, input, cause) in [
        ("--strength 101", "", "0 to 100"),
        ("--side red", "", "black or white"),
        ("--two-players --side white", "", "cannot be used with"),
        ("--two-player", "", "unexpected argument"),
        ("h8h8", "", "h8 is occupied"),
        ("", &"x".repeat(5000), "4096 bytes"),
    ] {
        let errors = failure(&Bench::new(), args, input);
        assert!(errors.contains(cause), "{args}: {errors}");
    }
}

#[cfg(unix)]
mod full_screen {
    use std::fs::File;
    use std::io::{Read, Write};
    use std::os::fd::{AsRawFd, FromRawFd};
    use std::os::unix::process::CommandExt;
    use std::process::Child;
    use std::ptr::null_mut;

    /// The user's end of a new terminal, and the program's.
    fn open_terminal() -> (File, File) {
        let (mut user, mut program) = (0, 0);
        // SAFETY: the two descriptors are written to, the rest may be null, and each new
        // descriptor gets one owner.
        unsafe {
            assert_eq!(
                libc::openpty(&mut user, &mut program, null_mut(), null_mut(), null_mut()),
                0
            );
            (File::from_raw_fd(user), File::from_raw_fd(program))
        }
    }

    fn is_raw(terminal: &File) -> bool {
        // SAFETY: `termios` is plain integers, and `tcgetattr` only fills it in.
        unsafe {
            let mut modes: libc::termios = std::mem::zeroed();
            assert_eq!(libc::tcgetattr(terminal.as_raw_fd(), &mut modes), 0);
            modes.c_lflag & libc::ICANON == 0
        }
    }

    fn read_until(terminal: &mut File, wanted: &str) -> String {
        let mut seen = Vec::new();
        while !seen.ends_with(wanted.as_bytes()) {
            let mut byte = [0];
            terminal.read_exact(&mut byte).unwrap();
            seen.extend(byte);
        }
        String::from_utf8(seen).unwrap()
    }

    fn restores_the_terminal(end: impl FnOnce(&mut File, &Child)) {
        let (mut user, program) = open_terminal();
        let mut command = crate::bench::wuzi("play --two-players");
        command.env("TERM", "xterm").stdin(program.try_clone().unwrap()).stdout(program);
        // SAFETY: both calls are async-signal-safe.
        unsafe {
            command.pre_exec(|| {
                // It must not see the terminal that runs the tests, nor outlive a failed one.
                libc::setsid();
                libc::alarm(120);
                Ok(())
            });
        }
        let mut child = command.spawn().unwrap();
        drop(command);
        read_until(&mut user, "Black to move");
        assert!(is_raw(&user));
        user.write_all(b"c3\r").unwrap();
        read_until(&mut user, "White to move");
        end(&mut user, &child);
        let rest = read_until(&mut user, "--origin bottom c3");
        let (mouse_off, main_screen) = ("\u{1b}[?1000l", "\u{1b}[?1049l");
        assert!(rest.contains(mouse_off) && rest.contains(main_screen), "{rest:?}");
        assert!(!is_raw(&user));
        read_until(&mut user, "\n");
        assert!(child.wait().unwrap().success());
    }

    #[test]
    fn quit_and_control_c_restore_the_terminal() {
        for keys in ["q\r", "\u{3}"] {
            restores_the_terminal(|user, _| user.write_all(keys.as_bytes()).unwrap());
        }
    }

    #[test]
    fn sigterm_restores_the_terminal() {
        restores_the_terminal(|_, child| {
            // SAFETY: `kill` takes no pointers, and the id is our own child's, not yet waited for.
            assert_eq!(unsafe { libc::kill(child.id() as i32, libc::SIGTERM) }, 0)
        });
    }
}
