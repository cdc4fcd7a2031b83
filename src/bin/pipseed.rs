#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    pipseed::run_app()
}
