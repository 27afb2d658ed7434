//! The diagnoses that have to follow the use of each byte, and so are not on by default.

use std::collections::BTreeSet;

use kim1_board::{Access, Device, Interest, Kim1, Probe, Purpose, Use, Whereabouts, monitor};

use super::Finding;
use super::pages::{Map, Pages, map_of};
use crate::addresses::STACK;
use crate::opcodes::SKIPS;
use crate::setup::Setup;

/// After this many, further reads of unwritten RAM would only be noise.
const MOST_READS: usize = 8;

/// An image that reaches this far into the monitor's stack is a dump of the whole page.
const MONITOR_STACK: u16 = 0x01FB;

/// Whose a byte of RAM is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Owner {
    /// It has never been written.
    #[default]
    Nobody,
    /// Loaded, or run as code: a push must not land here.
    Program,
    /// Stored by the program, or part of a dump: a push does harm only if it is wanted again.
    Perhaps,
    Stack,
    /// It was `Perhaps` until this instruction pushed.
    Overrun {
        at: u16,
    },
}

#[derive(Clone)]
pub(super) struct Strict {
    map: Map,
    owners: Pages<Owner>,
    /// Which bytes of the stack page have been pushed and not pulled.
    on_stack: [bool; 256],
    instruction: u16,
    opcode: u8,
    /// The instructions that have been caught reading unwritten RAM.
    readers: BTreeSet<u16>,
    has_run_unwritten: bool,
    has_overrun: bool,
    findings: Vec<Finding>,
}

impl Strict {
    pub(super) fn new(kim: &Kim1, setup: &Setup) -> Strict {
        let mut strict = Strict {
            map: map_of(kim),
            owners: Pages::new(),
            on_stack: [false; 256],
            instruction: 0,
            opcode: 0,
            readers: BTreeSet::new(),
            has_run_unwritten: false,
            has_overrun: false,
            findings: Vec::new(),
        };
        let is_dump = setup.image.get(MONITOR_STACK).is_some();
        let loaded = if is_dump {
            Owner::Perhaps
        } else {
            Owner::Program
        };
        for (address, _) in setup.image.iter() {
            strict.owners.set(address, loaded);
        }
        let poked = setup.pokes.iter().map(|(address, _)| address);
        // The card shows its RAM, so a program may well draw over what is there.
        let screen = setup
            .k1008
            .into_iter()
            .flat_map(|first| (first..=0xFFFF).take(0x2000));
        strict.note_stores(
            poked
                .chain(screen)
                .chain(monitor::CELLS.into_iter().flatten()),
        );
        strict
    }

    /// These bytes have been written from outside the machine.
    pub(super) fn note_stores(&mut self, addresses: impl Iterator<Item = u16>) {
        for address in addresses {
            let (_, address) = self.map[usize::from(address)];
            self.owners.set(address, Owner::Perhaps);
        }
    }

    pub(super) fn take_findings(&mut self) -> Vec<Finding> {
        std::mem::take(&mut self.findings)
    }

    fn run(&mut self, address: u16, from: u16) {
        let owner = self.owners.get(address);
        self.owners.set(address, Owner::Program);
        match owner {
            Owner::Nobody if !std::mem::replace(&mut self.has_run_unwritten, true) => {
                self.findings
                    .push(Finding::RanUnwritten { address, at: from });
            }
            Owner::Overrun { at } => self.overrun(address, at),
            _ => {}
        }
    }

    fn read(&mut self, address: u16) {
        let at = self.instruction;
        // The monitor reads whatever it shows or saves.
        if self.map[usize::from(at)].0 == Device::Rom || SKIPS.contains(&self.opcode) {
            return;
        }
        match self.owners.get(address) {
            // After TSX, a program may look at what the monitor pushed before we were watching.
            Owner::Nobody if (MONITOR_STACK..=*STACK.end()).contains(&address) => {}
            Owner::Nobody
                if self.readers.len() < MOST_READS
                    && !self.has_run_unwritten
                    && self.readers.insert(at) =>
            {
                self.findings.push(Finding::ReadUnwritten { address, at });
            }
            Owner::Overrun { at } if !self.on_stack[usize::from(address as u8)] => {
                self.overrun(address, at);
            }
            _ => {}
        }
    }

    pub(super) fn push(&mut self, address: u16) {
        self.on_stack[usize::from(address as u8)] = true;
        let at = self.instruction;
        let owner = match self.owners.get(address) {
            Owner::Program => {
                self.overrun(address, at);
                Owner::Stack
            }
            Owner::Perhaps => Owner::Overrun { at },
            Owner::Nobody | Owner::Stack => Owner::Stack,
            overrun @ Owner::Overrun { .. } => overrun,
        };
        self.owners.set(address, owner);
    }

    fn overrun(&mut self, address: u16, at: u16) {
        if !std::mem::replace(&mut self.has_overrun, true) {
            self.findings.push(Finding::StackOverrun { address, at });
        }
    }
}

impl Probe for Strict {
    fn access(&mut self, access: Access) {
        let from = self.instruction;
        if access.purpose == Purpose::Opcode {
            (self.instruction, self.opcode) = (access.address, access.data);
        }
        let (Device::Ram, address) = self.map[usize::from(access.address)] else {
            return;
        };
        match access.purpose {
            Purpose::Opcode | Purpose::Operand => self.run(address, from),
            Purpose::Data if access.is_write => self.owners.set(address, Owner::Perhaps),
            Purpose::Data => self.read(address),
            Purpose::Stack if access.is_write => self.push(address),
            Purpose::Stack => self.on_stack[usize::from(address as u8)] = false,
            Purpose::Preempted | Purpose::Vector | Purpose::Dummy => {}
        }
    }

    fn selection(&self) -> Option<u64> {
        Some(1 << 63)
    }

    /// Outside the stack page, all that matters is whether a byte is anybody's.
    fn interest(&self, address: u16, how: Use) -> Interest {
        Interest::see_if(match how {
            Use::Run => (STACK.start() - 2..=*STACK.end()).contains(&address),
            _ if STACK.contains(&address) => true,
            Use::Read => {
                self.map[usize::from(address)].0 == Device::Ram
                    && self.owners.get(address) == Owner::Nobody
            }
            Use::Write => false,
        })
    }

    fn skip_to(&mut self, whereabouts: Whereabouts) {
        (self.instruction, self.opcode) = (whereabouts.instruction, whereabouts.bytes[0]);
    }
}
