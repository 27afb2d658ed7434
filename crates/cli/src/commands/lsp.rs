//! `kim1 lsp`.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use kim1_desk::load::Wishes;
use kim1_editor::lsp::{Phase, Server};

use crate::console::wording;
use crate::options::SourceOptions;
use crate::outcome::Outcome;
use crate::system::{DISK, EditorPipe};

/// How often the files that are not open are looked at.
const POLL: Duration = Duration::from_secs(1);

#[derive(Args)]
pub(crate) struct Lsp {
    /// Changes nothing, but some editors pass it
    #[arg(long)]
    stdio: bool,

    #[command(flatten)]
    sources: SourceOptions,
}

impl Lsp {
    pub(super) fn run(self) -> Result<Outcome> {
        let mut wishes = Wishes::new(kim1_roms::MONITOR);
        (wishes.assembler, wishes.syntax) = (self.sources.assembler(), self.sources.syntax);
        let mut server = Server::new(DISK, wishes, wording::advice);
        let (mut pipe, mut patience) = (EditorPipe::open(), POLL);
        while pipe.is_open() && !matches!(server.phase(), Phase::Exited { .. }) {
            let messages = pipe.receive(patience)?;
            // Of edits that come faster than they can be assembled, only the last is.
            patience = match messages.is_empty() {
                true => {
                    server.catch_up();
                    POLL
                }
                false => Duration::ZERO,
            };
            messages.into_iter().for_each(|it| server.receive(it));
            pipe.send(server.take_messages())?;
        }
        // The protocol gives these statuses.
        Ok(match server.phase() {
            Phase::ShutDown | Phase::Exited { is_orderly: true } => Outcome::Success,
            _ => Outcome::Failed(1),
        })
    }
}
