//! What an editor needs: the assembler's opinion of a source, and running it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use kim1_asm::Syntax;
use kim1_workbench::{Location, Point, Trigger};

use super::Desk;
use crate::load::{Order, Source};
use crate::review::{Review, main_source};

/// A source that is being edited.
#[derive(Clone, Copy)]
pub struct Draft<'a> {
    /// Where it is.
    pub path: &'a Path,
    /// Its dialect, if that has been chosen.
    pub syntax: Option<Syntax>,
}

impl Desk {
    /// The source to assemble for the sake of this file: one near it that includes it, or else
    /// itself.
    pub fn main_source(&self, path: &Path) -> PathBuf {
        main_source(&*self.files, path, |path| {
            self.review(Draft { path, syntax: None })
        })
    }

    /// Assembles a source, and leaves the machine alone.
    pub fn review(&self, source: Draft) -> Review {
        let Order { sources, wishes } = self.order_to_run(source);
        let named = match sources.into_iter().find(|it| is_file(it, source.path)) {
            Some(Source::File(named)) => named,
            _ => source.path.into(),
        };
        Review::new(&*self.files, named, wishes)
    }

    /// Assembles a source and runs it, and returns whether it could. If not, the old program runs on.
    pub fn run_source(&mut self, source: Draft) -> bool {
        let order = self.order_to_run(source);
        let planned = self.plan(&order);
        let runs = if self.is_loaded(source.path) || planned.0.is_err() {
            self.reload(planned)
        } else {
            self.load(order).then(|| self.go_and_say_so()).is_some()
        };
        // Running what one has written is work to keep, as a key is.
        if runs {
            (self.work.label.keys, self.status.keys) = (1, 1);
        }
        self.look_at_machine();
        runs
    }

    /// The lines of a file that have a breakpoint, if the program that is loaded came from it.
    pub fn line_breakpoints(&mut self, file: &Path) -> Option<Vec<usize>> {
        let file = file.to_string_lossy();
        Location::of_statement(&file, 1, self.bench.symbols())?;
        let debugger = self.bench.debugger();
        let lines = debugger.points().filter_map(|(_, it)| line_in(&file, it));
        Some(lines.collect())
    }

    /// Gives a file these breakpoints and no others. A line with no code has the next line's.
    pub fn set_line_breakpoints(&mut self, file: &Path, lines: &[usize]) {
        let file = file.to_string_lossy();
        self.remove_points(|point| line_in(&file, point).is_some());
        for &line in lines {
            if let Some(at) = Location::of_statement(&file, line, self.bench.symbols()) {
                (self.bench.debugger()).set_point(Point::new(Trigger::Run, at));
            }
        }
        self.debugging.due = Duration::ZERO;
    }

    /// A source that is loaded already keeps the machine that it has been given.
    pub(super) fn order_to_run(&self, Draft { path, syntax }: Draft) -> Order {
        let mut order = match self.is_loaded(path) {
            true => self.present_order(),
            false => self.order_for(&[path.into()]),
        };
        order.wishes.syntax = syntax;
        order
    }

    fn is_loaded(&self, source: &Path) -> bool {
        let mut sources = self.work.loaded.iter().flat_map(|it| &it.order.sources);
        sources.any(|it| is_file(it, source))
    }
}

fn line_in(file: &str, point: &Point) -> Option<usize> {
    let (own, line) = point.at.line().filter(|_| point.trigger == Trigger::Run)?;
    (own == file).then_some(line)
}

fn is_file(source: &Source, path: &Path) -> bool {
    matches!(source, Source::File(named) if named.path == path)
}
