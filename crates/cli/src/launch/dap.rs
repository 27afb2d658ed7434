//! `kim1 dap`: a run that an editor asks for, and debugs.

use std::ffi::OsString;
use std::path::{self, Path};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use kim1_desk::{Error, Front, load};
use kim1_editor::dap::Launch;
use kim1_workbench::Notice;

use super::Run;
use crate::options::Ui;
use crate::outcome::Outcome;
use crate::session::{Editor, Session};
use crate::ui::window::NoWindow;
use crate::{console, ui};

/// How long an editor has to disconnect, once it has been told that the machine has gone.
const FAREWELL: Duration = Duration::from_secs(2);

/// Reads the arguments of a run.
pub(crate) type Parser = fn(Vec<OsString>) -> Result<Run>;

pub(crate) fn serve(parse: Parser) -> Result<Outcome> {
    let served = serve_editor(Editor::connect(), parse);
    console::end_diversion();
    served
}

fn serve_editor(mut editor: Editor, parse: Parser) -> Result<Outcome> {
    let (run, front, session) = loop {
        while editor.step(None)? {}
        match editor.adapter.wanted().map(|launch| open(launch, parse)) {
            Some(Ok(opened)) => break opened,
            Some(Err(error)) => refuse(&mut editor, error),
            None if editor.adapter.is_over() => return Ok(Outcome::Success),
            None => editor.listen(Duration::MAX)?,
        }
    };
    editor.adapter.launched(Ok(()));
    let (result, mut editor) = session.run_for(editor, |session| show(&run, session, front));
    let outcome = result.unwrap_or_else(|error| {
        console::error(&error);
        Outcome::of_error(&error)
    });
    editor.pass_on_output();
    editor.adapter.finish(outcome.status());
    let deadline = Instant::now() + FAREWELL;
    loop {
        while editor.step(None)? {}
        let time = deadline.saturating_duration_since(Instant::now());
        if editor.adapter.is_over() || time.is_zero() || matches!(outcome, Outcome::Interrupted(_))
        {
            return Ok(outcome);
        }
        editor.listen(time)?;
    }
}

/// The console gets the whole of the error, and the response its first line.
fn refuse(editor: &mut Editor, error: anyhow::Error) {
    console::error(&error);
    editor.pass_on_output();
    let error = (error.downcast::<Error>())
        .or_else(|error| error.downcast::<Notice>().map(Into::into))
        .unwrap_or_else(|error| Notice::error(format!("{error:#}")).into());
    editor.adapter.launched(Err(error));
}

fn open(launch: &Launch, parse: Parser) -> Result<(Run, Front, Session)> {
    if let Some(folder) = &launch.cwd {
        std::env::set_current_dir(folder).with_context(|| format!("cwd: {folder}"))?;
    }
    // By its whole path, a source's lines are known by the names that the editor has for its files.
    let program = match Path::new(&launch.program) {
        _ if launch.program.is_empty() => bail!("`program` must name the file to run"),
        name if !name.is_file() && load::bundled(&launch.program).is_some() => name.into(),
        file => path::absolute(file)?,
    };
    let args = launch.args.iter().map(Into::into);
    let mut run = parse([program.into()].into_iter().chain(args).collect())?;
    let front = match (run.options.ui, launch.window) {
        (Some(Ui::Terminal | Ui::Stdio), _) => {
            bail!("the editor has standard input and output; use --ui window or --ui none")
        }
        (Some(Ui::None), _) | (_, Some(false)) => Front::None,
        _ => Front::Window,
    };
    run.is_for_editor = true;
    run.options.debug = false;
    run.options.go |= run.options.restore.is_none();
    let (desk, loaded) = run.load(front)?;
    let mut session = Session::new(desk, false)?;
    run.start(&mut session, front, loaded)?;
    Ok((run, front, session))
}

fn show(run: &Run, session: &mut Session, front: Front) -> Result<Outcome> {
    if front == Front::Window {
        match ui::window::run(session, run.options.scale.unwrap_or(1.0)) {
            Ok(outcome) => return Ok(outcome),
            Err(error) => console::notice(format_args!(
                "{}, so the board is not shown; `display` and `keys` stand in for it",
                error.downcast::<NoWindow>()?
            )),
        }
        session.desk.set_front(Front::None);
    }
    ui::headless(session)
}
