//! The `sim` command.

fn main() -> std::process::ExitCode {
    balance_sim::main()
}
