//! Hardware that a program asks for in words, as with `; Needs: a loudspeaker.`

use kim1_board::Interrupt;
use kim1_workbench::{Choice, Setup};

use super::program::Program;
use super::ram::K1008_PLACES;

const LOUDSPEAKER: &str = "a loudspeaker";

/// What a card, or the comment that a source opens with, has after `Needs:`.
pub(super) struct Needs(Vec<String>);

impl Needs {
    /// Those of the programs that are bundled, which are not guesses.
    pub(super) fn of_bundled(programs: &[Program]) -> Needs {
        let bundled = programs.iter().filter_map(Program::as_bundled);
        Needs::in_lines(bundled.flat_map(|it| it.manual.lines()))
    }

    /// Those of the sources, and of the bundled programs even if they have come as files.
    pub(super) fn of_files(programs: &[Program]) -> Needs {
        let mut lines = Vec::new();
        for program in programs {
            match program.assembly() {
                Some(_) => lines.extend(program.opening_comment()),
                None => lines.extend(program.copy_of().map(|it| it.manual.into())),
            }
        }
        Needs::in_lines(lines.iter().flat_map(|text| text.lines()))
    }

    pub(super) fn in_lines<'a>(lines: impl Iterator<Item = &'a str>) -> Needs {
        let needs = lines.filter_map(|line| line.trim().strip_prefix("Needs:"));
        Needs(Vec::from_iter(needs.map(str::to_ascii_lowercase)))
    }

    fn name(&self, thing: &str) -> bool {
        let thing = thing.to_ascii_lowercase();
        self.0.iter().any(|line| line.contains(&thing))
    }

    /// Whether this is asked for, in the words that it is shown in.
    pub(super) fn has(&self, choice: &Choice) -> bool {
        self.name(&choice.to_string())
    }

    pub(super) fn has_loudspeaker(&self) -> bool {
        self.name(LOUDSPEAKER)
    }

    /// Where a K-1008 is asked for, if one is.
    pub(super) fn k1008(&self) -> Option<u16> {
        (K1008_PLACES.into_iter()).find(|&base| self.has(&Choice::K1008(base)))
    }

    /// Adds them to a machine, but leaves what the user has chosen.
    pub(super) fn fit(&self, setup: &mut Setup) {
        let wires = [
            (Choice::TimerToIrq, Interrupt::Irq),
            (Choice::TimerToNmi, Interrupt::Nmi),
        ];
        let wire = wires.into_iter().find(|(choice, _)| self.has(choice));

        setup.timer_to = setup.timer_to.or(wire.map(|(_, line)| line));
        setup.k1008 = setup.k1008.or(self.k1008());
        setup.switches |= self.has(&Choice::Switches);
    }
}
