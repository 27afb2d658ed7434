//! Puts a file in the machine, as the command line would have.

use std::path::Path;

use anyhow::Result;

use crate::args::{Machine, Start};
use crate::launch;
use crate::program::{Named, Origin, Program};
use crate::session::Session;

/// Loads a file, ready for GO, with the jumper as it is; or restores a snapshot.
pub(super) fn open(session: &mut Session, options: &Machine, path: &Path) -> Result<()> {
    if path
        .extension()
        .is_some_and(|extension| extension == "snap")
    {
        return session.restore(path);
    }
    let program = Program::open(&Named {
        path: path.into(),
        ..Named::default()
    })?;
    let remark = match &program.origin {
        Origin::File(loaded) => loaded.warnings.iter().chain(&loaded.notices).next(),
        _ => None,
    };
    let remark = remark.map(|remark| format!(" Note: {remark}."));
    let mut machine = options.clone();
    machine.tty = session.bench.machine().jumper();
    machine.baud = machine.baud.filter(|_| machine.tty);
    let programs = [program];
    let setup = launch::setup(&programs, &Start::default(), &machine)?;
    session
        .bench
        .restart(&setup)
        .map_err(|error| anyhow::anyhow!(error))?;
    session.watch = None;
    session.status = launch::status(&programs, &setup, false);
    session.status.extend(remark);
    Ok(())
}
