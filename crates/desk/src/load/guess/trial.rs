//! A short run of a copy of the machine, with no key pressed and no tape in.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use kim1_board::monitor::{GOEXEC, IRQV, ROM, SAVE};
use kim1_board::{Access, Cycles, Device, Interest, Kim1, Probe, Purpose, Use, Whereabouts};
use kim1_workbench::Setup;

use super::code::{BRK, Code, RTI, RTS};
use crate::load::ram::is_ram;

/// Nearly every wrong start that fails has failed by now.
pub(super) const GLANCE: Cycles = Cycles::millis(300);

/// Where the monitor takes over: SAVE, SAVE1, 1C14, RST, START, CLEAR, READ, TTYKB, 1DAC and SHOW1.
const EXITS: [u16; 10] = [
    SAVE, 0x1C05, 0x1C14, 0x1C22, 0x1C4F, 0x1C64, 0x1C6A, 0x1C77, 0x1DAC, 0x1DAF,
];
/// PRTPNT, CRLF, PRTST, PRTBYT, HEXTA, OUTSP and OUTCH.
const PRINTING: [u16; 7] = [0x1E1E, 0x1E2F, 0x1E31, 0x1E3B, 0x1E4C, 0x1E9E, 0x1EA0];
/// GETCH and GETBYT.
const READING: [u16; 2] = [0x1E5A, 0x1F9D];
/// AK, KEYIN and GETKEY.
const KEYPAD: [u16; 3] = [0x1EFE, 0x1F40, 0x1F6A];

/// The port whose bits 1 to 4 select a digit.
const SBD: u16 = 0x1742;

/// Whether this is one of the monitor's routines for the teletype.
pub(super) fn is_for_teletype(entry: u16) -> bool {
    PRINTING.contains(&entry) || READING.contains(&entry)
}

/// What became of a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Fate {
    /// It was still busy when time was up.
    #[default]
    Busy,
    /// It waits: for the teletype, or for ever.
    Waiting,
    /// It jumped back to the monitor.
    Left,
    /// It came to a BRK or ran off its end, having begun as a program does.
    Ended,
    /// It halted, ran what nobody had put there, or returned with nowhere to return to.
    Crashed,
}

/// What a trial run showed.
#[derive(Default)]
pub(super) struct Trial {
    pub fate: Fate,
    /// How long it ran.
    pub time: Cycles,
    pub used_teletype: bool,
    /// Whether it lit a digit or read the keypad.
    pub used_panel: bool,
    pub ran_undocumented: bool,
    /// The pages that it stored to, other than by pushing.
    pub pages: BTreeSet<u8>,
    /// The stores that had no RAM of their own to go to, by address.
    strays: BTreeMap<u16, Stray>,
}

#[derive(Default)]
struct Stray {
    /// Whether it landed on a mirror of some RAM, and not on nothing.
    is_mirrored: bool,
    /// Whether that was a loaded byte.
    is_harmful: bool,
    /// Whether it was lost through a pointer or an index, on the first page past the RAM.
    is_past_the_end: bool,
    is_read_back: bool,
}

impl Trial {
    /// Presses GO, and watches for a glance, or for as long as `patience` if nothing shows. With the
    /// jumper open, it ends at the first use of the teletype.
    pub(super) fn run(setup: &Setup, code: &Code, patience: Cycles) -> Trial {
        let mut kim = setup.switch_on();
        let mut registers = kim.registers();
        registers.pc = GOEXEC;
        kim.set_registers(registers);
        let (began, start) = (kim.now(), setup.start.unwrap_or_default());
        let mut observer = Observer {
            trial: Trial::default(),
            before: kim.clone(),
            code,
            opens_well: code.opens_well(start),
            written: vec![false; 0x1_0000],
            instruction: (GOEXEC, 0),
            is_in_program: false,
        };
        let flow = kim.run_probed(began + GLANCE, &mut observer);
        if flow.is_continue() && !observer.trial.used_panel && !kim.is_jammed() {
            _ = kim.run_probed(began + patience, &mut observer);
        }
        if kim.is_jammed() {
            observer.trial.fate = Fate::Crashed;
        }
        observer.trial.time = kim.now() - began;
        observer.trial
    }

    /// Whether it behaved so well that it may take the place of a start that crashed.
    pub(super) fn is_convincing(&self) -> bool {
        self.fate != Fate::Crashed && !self.ran_undocumented && self.did_something()
    }

    pub(super) fn did_something(&self) -> bool {
        self.used_teletype || self.used_panel || !self.pages.is_empty()
    }

    /// The addresses at which it wants RAM that it lacks.
    pub(super) fn lacking(&self) -> Vec<u16> {
        let is_meant = |stray: &Stray| match stray.is_mirrored {
            true => self.strays.len() == 1 && !stray.is_harmful && !stray.is_read_back,
            // A program that sizes memory stores and reads back until that fails.
            false => self.strays.len() <= 2 && stray.is_past_the_end && stray.is_read_back,
        };
        let unmeant = self.strays.iter().filter(|(_, stray)| !is_meant(stray));
        unmeant.map(|(&address, _)| address).collect()
    }

    /// Where a K-1008 would be, if it showed nothing else and swept 8K and no more.
    pub(super) fn swept_card(&self) -> Option<u16> {
        let pages = |base: &u8| self.pages.range(*base..=base + 0x1F).count();
        let mut swept = (0x20..=0xE0).step_by(0x20).filter(|base| pages(base) >= 24);
        let base = swept.next().filter(|&base| base <= 0xC0)?;
        let is_alone = swept.next().is_none() && !self.used_panel && !self.used_teletype;
        is_alone.then_some(u16::from(base) << 8)
    }
}

struct Observer<'a> {
    trial: Trial,
    /// The machine as it was at GO.
    before: Kim1,
    code: &'a Code,
    opens_well: bool,
    /// By decoded address.
    written: Vec<bool>,
    /// The latest one's address and opcode.
    instruction: (u16, u8),
    /// Whether it was the program's, and not the monitor's.
    is_in_program: bool,
}

impl Observer<'_> {
    fn is_set(&self, decoded: u16) -> bool {
        self.code.has(decoded) || self.written[usize::from(decoded)]
    }

    fn store(&mut self, Access { address, data, .. }: Access) {
        /// STA with a pointer or an index.
        const ROVING: [u8; 5] = [0x81, 0x91, 0x92, 0x99, 0x9D];
        let (device, decoded) = self.before.decode(address);
        let was_written = std::mem::replace(&mut self.written[usize::from(decoded)], true);
        self.trial.used_panel |= decoded == SBD && (4..=9).contains(&(data >> 1 & 0x0F));
        if !self.is_in_program || was_written && decoded == address {
            return;
        }
        self.trial.pages.insert((address >> 8) as u8);
        // A mirror of the vectors at 17FA is no wish for RAM.
        let is_mirrored = device == Device::Ram && decoded != address && decoded < 0x1700;
        if device == Device::Nothing || is_mirrored {
            let below = address.wrapping_sub(0x100);
            let stray = Stray {
                is_mirrored,
                is_harmful: self.code.has(decoded),
                is_past_the_end: is_ram(&self.before, below)
                    && ROVING.contains(&self.instruction.1),
                is_read_back: false,
            };
            self.trial.strays.entry(address).or_insert(stray);
        }
    }

    /// What it means that the next instruction is at `pc`.
    fn foresee(&mut self, pc: u16) -> Option<Fate> {
        let (device, decoded) = self.before.decode(pc);
        let (last, opcode) = self.instruction;
        let was_in_program = std::mem::replace(&mut self.is_in_program, device != Device::Rom);
        if device == Device::Rom {
            let has_handler = || self.written[usize::from(IRQV + 1)] || self.code.has(IRQV + 1);
            return match was_in_program {
                // Data has many a 00, and so has the end of a small program.
                true if opcode == BRK && !has_handler() => Some(self.ending()),
                true => self.enter_monitor(decoded),
                false => (decoded == SAVE).then(|| self.ending()),
            };
        }
        if !self.is_set(decoded) {
            let has_run_off = was_in_program && matches!(pc.wrapping_sub(last), 1..=3);
            return Some(if has_run_off {
                self.ending()
            } else {
                Fate::Crashed
            });
        }
        (pc == last).then_some(Fate::Waiting)
    }

    fn ending(&self) -> Fate {
        match self.opens_well {
            true => Fate::Ended,
            false => Fate::Crashed,
        }
    }

    fn enter_monitor(&mut self, entry: u16) -> Option<Fate> {
        self.trial.used_panel |= KEYPAD.contains(&entry);
        self.trial.used_teletype |= is_for_teletype(entry);
        let is_stuck = READING.contains(&entry) || is_for_teletype(entry) && !self.before.jumper();
        (EXITS.contains(&entry).then_some(Fate::Left)).or(is_stuck.then_some(Fate::Waiting))
    }
}

impl Probe for Observer<'_> {
    fn access(&mut self, access: Access) {
        let Access { address, data, .. } = access;
        match (access.purpose, access.is_write) {
            (Purpose::Opcode, _) => {
                self.instruction = (address, data);
                self.trial.ran_undocumented |= self.is_in_program && !self.code.is_documented(data);
            }
            (Purpose::Stack, true) => self.written[usize::from(address)] = true,
            (Purpose::Stack, false)
                if matches!(self.instruction.1, RTS | RTI)
                    && !self.written[usize::from(address)] =>
            {
                self.trial.fate = Fate::Crashed
            }
            (Purpose::Data, true) => self.store(access),
            (Purpose::Data, false) if address >= 0x0400 && !ROM.contains(&address) => {
                if let Some(stray) = self.trial.strays.get_mut(&address) {
                    stray.is_read_back = true;
                }
            }
            _ => {}
        }
    }

    fn proceed(&mut self, pc: u16) -> ControlFlow<()> {
        if self.trial.fate == Fate::Busy {
            self.trial.fate = self.foresee(pc).unwrap_or(Fate::Busy);
        }
        match self.trial.fate {
            Fate::Busy => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }

    fn selection(&self) -> Option<u64> {
        Some(1)
    }

    fn interest(&self, address: u16, how: Use) -> Interest {
        const JMP_INDIRECT: u8 = 0x6C;
        /// The operand of a branch to itself.
        const BACK_TWO: u8 = 0xFE;
        if self.trial.fate != Fate::Busy {
            return Interest::Stop;
        }
        Interest::see_if(match how {
            Use::Run if ROM.contains(&address) => {
                EXITS.contains(&address) || KEYPAD.contains(&address) || is_for_teletype(address)
            }
            Use::Run => {
                matches!(self.instruction.1, BRK | JMP_INDIRECT)
                    || self.before.peek(address.wrapping_add(1)) == BACK_TWO
            }
            // A return may yet pull it.
            Use::Read => address >> 8 == 1 && !self.written[usize::from(address)],
            Use::Write => false,
        })
    }

    fn skip_to(&mut self, Whereabouts { instruction, bytes }: Whereabouts) {
        self.instruction = (instruction, bytes[0]);
        self.is_in_program = !ROM.contains(&instruction);
    }
}
