//! The teletype line, which a front end may have to share with `--pty`.

use super::Session;

#[derive(Default)]
pub(super) struct Line {
    #[cfg(unix)]
    pty: Option<crate::pty::Pty>,
    /// What the pty has been sent in this frame, and the front end has yet to see.
    printed: Vec<u8>,
}

impl Session {
    /// What has been printed since the last call. Call it after every frame.
    pub(crate) fn take_printed(&mut self) -> Vec<u8> {
        self.gather_printed();
        std::mem::take(&mut self.line.printed)
    }

    /// Whether time has jumped, so that a screen must be cleared and printed again.
    pub(crate) fn take_paper_change(&mut self) -> bool {
        let changed = self.bench.take_paper_change();
        if changed {
            self.line.printed.clear();
            #[cfg(unix)]
            self.line
                .pty
                .iter_mut()
                .for_each(crate::pty::Pty::clear_screen);
        }
        changed
    }

    fn gather_printed(&mut self) {
        let printed = self.bench.take_printed();
        self.line.printed.extend(printed);
        #[cfg(unix)]
        self.line.pty.iter_mut().for_each(|pty| pty.print(printed));
    }

    #[cfg(unix)]
    pub(crate) fn offer_pty(&mut self) -> anyhow::Result<()> {
        use anyhow::Context;
        let pty = crate::pty::Pty::open().context("--pty: can't open a pseudo-terminal")?;
        self.tell(format!(
            "the teletype is on {0}; try `screen {0}`",
            pty.name()
        ));
        self.line.pty = Some(pty);
        Ok(())
    }

    #[cfg(not(unix))]
    pub(crate) fn offer_pty(&mut self) -> anyhow::Result<()> {
        anyhow::bail!("--pty needs Unix; use --ui stdio or --ui terminal")
    }

    /// Call this at the end of each frame.
    pub(super) fn tend_pty(&mut self) {
        #[cfg(unix)]
        if let Some(mut pty) = self.line.pty.take() {
            // With no front end, nobody has taken the last frame's.
            self.line.printed = self.bench.take_printed().to_vec();
            pty.print(&self.line.printed);
            // What is sent waits for the G that starts the program.
            let starting = self.scripts.front().is_some_and(|(name, _)| name == "--go");
            match pty.flush().and_then(|()| {
                if starting {
                    Ok(())
                } else {
                    pty.feed(&mut self.bench)
                }
            }) {
                Ok(()) => self.line.pty = Some(pty),
                Err(error) => self.tell(format!("error: lost {}: {error}", pty.name())),
            }
        }
    }
}
