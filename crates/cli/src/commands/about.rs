//! What `kim1` can print about itself: shell completions, a man page and its licences.

use anyhow::Result;
use clap::{Arg, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::{console, options};

const EXIT_STATUS: &str = "\
.SH \"EXIT STATUS\"
0 for success, 1 for a failed \\fBexpect\\fR or \\fBcheck\\fR, and 2 for a bad argument, file, source
or script.
.SH \"SEE ALSO\"
\\fBkim1 \\-e help\\fR lists the commands of scripts and the debugger.
";

pub(super) fn completions(shell: Shell, mut command: Command) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "kim1", &mut script);
    console::print(&String::from_utf8(script)?)
}

/// One page for everything, so that there is one file to install.
pub(super) fn man(command: Command) -> Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let mut page = String::from_utf8(page)?;
    page += ".SH COMMANDS\n\\fBplay\\fR and \\fBcheck\\fR also take options from above.\n";
    for subcommand in command.get_subcommands() {
        page += &section(subcommand, &command)?;
    }
    let examples = options::EXAMPLES.replace('-', "\\-");
    console::print(&format!(
        "{page}.SH EXAMPLES\n.nf\n{examples}\n.fi\n{EXIT_STATUS}"
    ))
}

fn section(subcommand: &Command, plain: &Command) -> Result<String> {
    let shared: Vec<&str> = plain
        .get_arguments()
        .filter_map(Arg::get_help_heading)
        .collect();
    let own = subcommand.clone().mut_args(|arg| {
        let is_shared = arg
            .get_help_heading()
            .is_some_and(|heading| shared.contains(&heading));
        let is_help = arg.get_id() == "help";
        arg.hide(is_shared || is_help)
    });
    let (man, mut roff) = (Man::new(own), Vec::new());
    man.render_description_section(&mut roff)?;
    man.render_options_section(&mut roff)?;
    let roff = String::from_utf8(roff)?;
    let body = roff
        .split_inclusive('\n')
        .filter(|line| !line.starts_with(".SH"));
    Ok(format!(
        ".SS \"kim1 {}\"\n{}",
        subcommand.get_name(),
        body.collect::<String>()
    ))
}

/// `npm run notices`, in crates/web, gathers these.
pub(super) fn licences() -> Result<()> {
    console::print(include_str!("notices.txt"))
}
