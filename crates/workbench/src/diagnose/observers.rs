//! What watches the run, and remembers something of it.

use std::ops::RangeInclusive;

use kim1_board::{Device, Kim1, Probe};

use super::strict::Strict;
use super::{Basis, Finding, Usage};
use crate::addresses::occupied;
use crate::setup::Setup;

/// These are part of each moment of history, so rewinding needs nothing of them but a cheap
/// `clone`: see [`Pages`](super::pages::Pages). They must depend only on what they are shown.
#[derive(Clone, Default)]
pub(crate) struct Observers {
    usage: Option<Usage>,
    strict: Option<Strict>,
}

impl Observers {
    /// For a machine that has just been switched on.
    pub(crate) fn new(kim: &Kim1, setup: &Setup) -> Observers {
        let usage = setup.note_usage.then(|| {
            let image = setup.image.iter().map(|(address, _)| address);
            let mut usage = Usage::new(kim, image, setup.start);
            (setup.pokes.iter()).for_each(|(address, _)| usage.poke(address));
            usage
        });
        let strict = (setup.diagnoses && setup.strict).then(|| Strict::new(kim, setup));
        Observers { usage, strict }
    }

    /// For a machine from a snapshot, which takes the place of the `old` one. The caller may know
    /// which bytes are its `program`.
    pub(crate) fn restored(
        &self,
        old: &Kim1,
        new: &Kim1,
        program: Option<&[RangeInclusive<u16>]>,
    ) -> Observers {
        let unknown = || Usage::joined(new, std::iter::empty(), Basis::Unknown);
        Observers {
            usage: self.usage.as_ref().map(|usage| match program {
                Some(ranges) => Usage::joined(new, ranges.iter().cloned().flatten(), Basis::Seen),
                None => usage.carried_over(old, new).unwrap_or_else(unknown),
            }),
            // A snapshot doesn't say which bytes were ever written.
            strict: None,
        }
    }

    /// For a machine that has been given the memory of this one's, and reset.
    pub(crate) fn inherited(&self, new: &Kim1) -> Observers {
        let inherit = |old: &Usage| match old.basis {
            Basis::Seen => {
                let program = old.program().map(|(address, _)| address);
                let program = program.filter(|&at| new.decode(at) == (Device::Ram, at));
                let mut usage = Usage::joined(new, program, Basis::Seen);
                usage.forget_run();
                usage
            }
            _ => Usage::joined(new, std::iter::empty(), Basis::Unknown),
        };
        Observers {
            usage: self.usage.as_ref().map(inherit),
            strict: None,
        }
    }

    /// Forgets the run so far. If the program's bytes are not known, it takes those that memory
    /// has something in, with the zeros that an operand may leave between them. That program's run
    /// is still one whose start was not seen.
    pub(crate) fn count_afresh(&mut self, kim: &Kim1) {
        let Some(usage) = &mut self.usage else { return };
        let (basis, epoch) = (usage.basis, usage.epoch);
        if basis != Basis::Seen {
            let (own, outside): (Vec<u16>, _) = occupied(kim).partition(|&at| Usage::is_own(at));
            let stretches = own.chunk_by(|before, after| after - before <= 3);
            let program = stretches.flat_map(|bytes| bytes[0]..=bytes[bytes.len() - 1]);
            let first_outside = outside.first().copied();
            *usage = Usage::joined(kim, program, Basis::Contents { first_outside });
            usage.epoch = epoch + 1;
        }
        if basis != Basis::Unknown {
            usage.forget_run();
        }
    }

    pub(crate) fn probes(&mut self) -> impl Iterator<Item = &mut dyn Probe> {
        let Observers { usage, strict } = self;
        let usage = usage.iter_mut().map(|usage| usage as &mut dyn Probe);
        usage.chain(strict.iter_mut().map(|strict| strict as &mut dyn Probe))
    }

    /// These bytes have been written from outside the machine.
    pub(crate) fn note_pokes(&mut self, addresses: impl Iterator<Item = u16> + Clone) {
        if let Some(usage) = &mut self.usage {
            addresses.clone().for_each(|address| usage.poke(address));
        }
        if let Some(strict) = &mut self.strict {
            strict.note_stores(addresses);
        }
    }

    /// These bytes have been pushed from outside the machine.
    pub(crate) fn note_pushes(&mut self, addresses: impl Iterator<Item = u16>) {
        for address in addresses {
            self.usage.iter_mut().for_each(|usage| usage.push(address));
            (self.strict.iter_mut()).for_each(|strict| strict.push(address));
        }
    }

    /// What the board and the observers have found since the last call.
    pub(crate) fn take_findings(&mut self, kim: &mut Kim1) -> Vec<Finding> {
        let symptoms = kim.take_symptoms().into_iter().map(Finding::Board);
        let strict = self.strict.iter_mut().flat_map(Strict::take_findings);
        symptoms.chain(strict).collect()
    }

    pub(crate) fn usage(&self) -> Option<&Usage> {
        self.usage.as_ref()
    }
}
