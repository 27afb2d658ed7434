//! Changes to a bundled program while a front end is up.

use anyhow::Result;
use kim1_programs::Bundled;

use crate::args::{Machine, Start};
use crate::program::Program;
use crate::session::Session;

/// Switches on the machine that the program needs, with the user's ROM and processor, and runs it.
pub(crate) fn play(session: &mut Session, game: &'static Bundled, options: &Machine) -> Result<()> {
    let machine = Machine {
        ram: None,
        tty: false,
        baud: None,
        ..options.clone()
    };
    let programs = [Program::bundled(game)];
    let setup = super::setup(&programs, &Start::default(), &machine)?;
    session.watch = None;
    session.start_again(&setup, super::status(&programs, &setup, true));
    Ok(())
}
