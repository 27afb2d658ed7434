//! The short help of `-h`, which fits on a screen. `--help` has everything.

use clap::{Arg, Command};

const COMMANDS: [&str; 7] = ["learn", "play", "list", "check", "asm", "web", "send"];

/// Of the options that several commands share, and that have a heading in the whole help.
const OPTIONS: [&str; 7] = ["at", "go", "tty", "watch", "debug", "inline", "port"];

/// The command line with only what a beginner needs in view.
pub(crate) fn of(whole: Command) -> Command {
    let command = |command: Command| {
        let is_rare = !COMMANDS.contains(&command.get_name());
        let example = command.get_after_help().map(|text| format!("{text}\n"));
        let more = format!("`kim1 {} --help` has more.", command.get_name());
        (command.mut_args(option).hide(is_rare)).after_help(example.unwrap_or_default() + &more)
    };
    (whole.mut_args(option).mut_subcommands(command))
        .disable_help_subcommand(true)
        .help_template(
            "{about}\n\n{usage-heading} {usage}\n\n{subcommands}\n\n{options}{after-help}",
        )
        .after_help("Try `kim1 play kimdle`. `kim1 --help` lists every command and option.")
}

fn option(arg: Arg) -> Arg {
    let is_rare = arg.get_help_heading().is_some() && !OPTIONS.contains(&arg.get_id().as_str());
    let is_hidden = is_rare || arg.is_hide_set();
    arg.hide(is_hidden).help_heading(None)
}
