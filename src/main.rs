//! The `ritual` command.

fn main() -> std::process::ExitCode {
    ritual_workbench::run()
}
