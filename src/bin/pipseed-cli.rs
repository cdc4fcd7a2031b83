fn main() -> std::process::ExitCode {
    pipseed::run_cli()
}
