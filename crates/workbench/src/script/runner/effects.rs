//! What is still to come of a script, apart from what it prints.

use std::path::Path;

use kim1_board::Cycles;

use super::{Command, Runner, Task};
use crate::debug::Goal;
use crate::script::command::Debug;
use crate::workbench::Workbench;

impl Runner {
    /// Its goal, if all that is left is to run there, with no limit and no trace.
    #[doc(hidden)]
    pub fn open_goal(&self, bench: &mut Workbench) -> Option<Goal> {
        let Some(Task::Run {
            goal,
            within,
            call: None,
            ..
        }) = &self.task
        else {
            return None;
        };
        let is_open = *within == Cycles::FOREVER && bench.trace().is_none();
        (is_open && self.statements.is_empty()).then(|| goal.clone())
    }

    /// The files that it has yet to write, each with the command that writes it.
    #[doc(hidden)]
    pub fn outputs(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        self.commands().filter_map(|command| match command {
            Command::Save(save) => Some(("`save`", &*save.path)),
            Command::Snapshot(path) => Some(("`snapshot`", &**path)),
            Command::Screenshot(path) => Some(("`screenshot`", &**path)),
            _ => None,
        })
    }

    /// Whether it has no more to write or to check.
    #[doc(hidden)]
    pub fn only_prints(&self) -> bool {
        let matters = |command: &Command| {
            matches!(
                command,
                Command::Expect(..)
                    | Command::Debug(Debug::Call(..) | Debug::Assert(_))
                    | Command::TapeRecord(_)
                    | Command::TapeStop
            )
        };
        !matches!(
            self.task,
            Some(Task::Expect { .. } | Task::Run { call: Some(_), .. })
        ) && self.outputs().next().is_none()
            && !self.commands().any(matters)
    }

    fn commands(&self) -> impl Iterator<Item = &Command> {
        self.statements.iter().map(|statement| &statement.command)
    }
}
