//! Where the machine is shown while the debugger has the terminal.

use std::io::IsTerminal;

use anyhow::{Result, bail};
use kim1_workbench::Audience;

use crate::args::{Options, Ui};

/// Whom the prompt is for, if there is to be one. Without a person at it, no window opens unasked.
pub(super) fn prepare(options: &mut Options, has_scripts: bool) -> Result<Option<Audience>> {
    if !options.debug {
        return Ok(None);
    }
    options.machine.strict = true;
    if has_scripts || !std::io::stdin().is_terminal() {
        options.ui.get_or_insert(Ui::None);
    }
    Ok(Some(match options.ui {
        None | Some(Ui::Window) => Audience::PromptBesideView,
        Some(Ui::None) => Audience::PromptAlone,
        Some(_) => bail!("--debug needs the terminal for its prompt; use --ui window or --ui none"),
    }))
}
