//! The brain: speaks the Gomocup protocol on stdin and stdout.

fn main() -> std::process::ExitCode {
    wuzi::brain_main()
}
