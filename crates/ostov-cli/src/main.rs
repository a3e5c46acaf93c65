use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(ostov_cli::run(std::env::args_os()))
}
