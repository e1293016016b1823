//! The program for people: play, analyse, run matches.

fn main() -> std::process::ExitCode {
    wuzi::cli_main()
}
