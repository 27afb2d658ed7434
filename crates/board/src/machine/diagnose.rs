//! Notices the mistakes that a real KIM-1 suffers in silence.
//!
//! The diagnoser runs between instructions, and only after something that has left the fast path
//! anyway: a fetch from empty memory or a marked address, an odd write, or an instruction's first run.
//! It knows the monitor by its documented entry points alone, and changes nothing that a program sees.

mod lookahead;

use std::collections::BTreeSet;
use std::mem::{Discriminant, discriminant};

use crate::monitor::{
    CHKL, CNTH30, DUMPT, GETBYT, GETCH, GOEXEC, ID, IRQT, IRQV, LOADSYNC, LOADT, NMIT, NMIV, OUTCH,
    POINTL, PREG, START,
};
use crate::observe::symptom::{Checks, Decimal, JSR, Suspect};
use crate::{Cycles, Device, Interrupt, Key, Kim1, Symptom, Tape};

const DECIMAL: u8 = 0x08;
const BREAK: u8 = 0x10;

/// How many odd returns, and how many vain writes of segments, are looked into after each GO.
/// Each costs a run ahead or a replay.
const MOST_LOOKS: usize = 16;

/// A timer that has run out for this long is not being polled.
const NEGLECT: Cycles = Cycles::millis(20);

/// Time enough to start a tape after GO.
const TAPE_PATIENCE: Cycles = Cycles::seconds(10);

#[derive(Clone, Debug, Default)]
pub(crate) struct Diagnoser {
    pub symptoms: Vec<Symptom>,
    /// Each kind is reported once for each GO.
    reported: Vec<Discriminant<Symptom>>,
    /// The program has crashed, and whatever it does now is a consequence.
    crashed: bool,
    /// The user vectors that have not been set, with the noise in each.
    unset: Vec<(u16, u16)>,
    /// The P and PC that the monitor saved, and that GO may rightly go on with.
    interrupted: Option<(u8, u16)>,
    /// Where GO started a program that has not yet chosen decimal or binary for itself.
    inherited_decimal: Option<u16>,
    /// Instructions whose lost stores are tests for memory.
    sizing: BTreeSet<u16>,
    /// The address that one of those tested last, and may put its byte back in.
    sized: Option<u16>,
    /// Since GO, the RTSs that have returned oddly, and how often segments were written in vain.
    odd_returns: BTreeSet<u16>,
    segment_writes: usize,
    /// The places in the ROM that the program has gone to.
    entries: BTreeSet<u16>,
    /// Whether any key that is down went down after the jumper was closed.
    keys_are_late: bool,
    loading: Option<Loading>,
}

#[derive(Clone, Debug)]
struct Loading {
    since: Cycles,
    /// The last tape heard, and when it was at its start.
    tape: Option<(Tape, Cycles)>,
}

impl Diagnoser {
    pub(crate) fn new(kim: &mut Kim1, ram_is_noise: bool) -> Diagnoser {
        for entry in [
            DUMPT, LOADT, LOADSYNC, NMIT, IRQT, GOEXEC, GETCH, GETBYT, OUTCH,
        ] {
            kim.board.mark(entry, true);
        }
        let unset = [NMIV, IRQV].into_iter().filter(|_| ram_is_noise);
        let diagnoser = Diagnoser {
            unset: unset.map(|vector| (vector, word(kim, vector))).collect(),
            ..Diagnoser::default()
        };
        diagnoser.choose_checks(kim);
        diagnoser
    }

    /// Suspects that would only be ignored are not worth leaving the run loop for.
    fn choose_checks(&self, kim: &mut Kim1) {
        // Only the kind of a symptom counts here.
        let (address, cell, at) = (0, 0, 0);
        kim.board.checks = Checks {
            decimal: self.inherited_decimal.is_some(),
            empty_fetches: !self.crashed,
            lost_writes: self.is_unreported(&Symptom::LostStore { address, at }),
            mirrors: self.is_unreported(&Symptom::StoreThroughMirror { address, cell, at }),
            segments: self.segment_writes < MOST_LOOKS,
            flow: !self.crashed,
        };
    }

    /// Looks at what the user may have changed since the last run.
    pub(crate) fn begin_run(&mut self, kim: &Kim1) {
        let Some(loading) = &mut self.loading else {
            return;
        };
        let Some((tape, position)) = kim.cassette().playing() else {
            if loading.tape.is_none() && kim.now() >= loading.since + TAPE_PATIENCE {
                self.report(Symptom::NoTape);
            }
            return;
        };
        let is_new = loading
            .tape
            .as_ref()
            .is_none_or(|(heard, _)| !heard.is_same(tape));
        loading.tape = Some((tape.clone(), kim.now() - position));
        if is_new {
            self.symptoms.push(Symptom::Hunting {
                id: kim.peek(ID),
                tape: tape.clone(),
            });
        }
    }

    /// Looks for a machine that is waiting in vain.
    pub(crate) fn end_run(&mut self, kim: &Kim1) {
        let is_unheard = |key| !matches!(key, Key::Rs | Key::St) && kim.keys().contains(key);
        let is_pressed = Key::ALL.into_iter().any(is_unheard);
        if is_pressed && kim.jumper() && self.keys_are_late && program_place(kim).is_none() {
            self.report(Symptom::KeypadIgnored);
        }
        self.keys_are_late = kim.jumper() && (self.keys_are_late || !is_pressed);
        let timer = kim.board.user.state();
        if timer.interrupt_enabled
            && kim.timer_wire().is_none()
            && kim.now() > timer.underflow + NEGLECT
        {
            let has_handler = |vector| {
                let handler = word(kim, vector);
                is_programs(kim, handler) && !self.unset.contains(&(vector, handler))
            };
            if has_handler(IRQV) && !kim.registers().p.i {
                self.report(Symptom::TimerUnwired {
                    line: Interrupt::Irq,
                });
            } else if has_handler(NMIV) {
                self.report(Symptom::TimerUnwired {
                    line: Interrupt::Nmi,
                });
            }
        }
    }

    /// Looks at the instruction that has just run.
    pub(crate) fn examine(&mut self, kim: &mut Kim1, suspect: Option<Suspect>) {
        let (at, from) = (kim.board.instruction, kim.board.previous_instruction);
        self.follow_decimal(kim, at);
        let had_crashed = self.crashed;
        match (suspect, kim.decode(at)) {
            (Some(Suspect::Fetch), (Device::Nothing, _)) => {
                self.crash(Symptom::RanIntoNothing { address: at, from })
            }
            (Some(Suspect::Fetch), (_, entry)) => self.enter_monitor(kim, entry, from),
            (Some(Suspect::Write(address)), _) => self.examine_store(kim, at, address),
            (Some(Suspect::Segments), (device, _)) => {
                self.segment_writes += 1;
                if device != Device::Rom && lookahead::will_light_from_input(kim) {
                    self.report(Symptom::SegmentsToInput { at });
                    self.segment_writes = MOST_LOOKS;
                }
            }
            _ if kim.is_jammed() => self.crash(Symptom::Jam {
                opcode: kim.peek(at),
                at,
                from,
            }),
            _ => {}
        }
        if !had_crashed && suspect.is_some() {
            self.examine_flow(kim, at, from);
        }
        self.choose_checks(kim);
    }

    fn examine_store(&mut self, kim: &Kim1, at: u16, address: u16) {
        let (device, cell) = kim.decode(address);
        // A program that runs in a mirror knows its own bytes by those addresses.
        let is_at_home = device == Device::Ram && at >> 13 == address >> 13;
        if is_at_home || self.sized == Some(address) {
            return;
        }
        if self.sizing.contains(&at)
            || kim.decode(at).0 != Device::Rom && lookahead::is_sizing_memory(kim, address)
        {
            self.sizing.insert(at);
            self.sized = Some(address);
        } else if device == Device::Ram {
            self.report(Symptom::StoreThroughMirror { address, cell, at });
        } else {
            self.report(Symptom::LostStore { address, at });
        }
    }

    /// Passes on what only somebody with the history, or with a list of entries, can judge.
    fn examine_flow(&mut self, kim: &Kim1, at: u16, from: u16) {
        if kim.board.has_returned_oddly()
            && self.odd_returns.len() < MOST_LOOKS
            && self.odd_returns.insert(from)
        {
            let (at, to, time) = (from, at, kim.now());
            self.symptoms.push(Symptom::OddReturn { at, to, time });
        }
        if let (Device::Rom, entry) = kim.decode(kim.registers().pc)
            && kim.board.may_enter_rom(at, kim.peek(at))
            && self.entries.insert(entry)
        {
            self.symptoms.push(Symptom::EnteredRom { entry, at });
        }
    }

    fn enter_monitor(&mut self, kim: &mut Kim1, entry: u16, from: u16) {
        match entry {
            NMIT | IRQT => {
                let vector = if entry == NMIT { NMIV } else { IRQV };
                let (p, pc) = interrupted(kim);
                self.interrupted = Some((p & DECIMAL, pc));
                if self.unset.contains(&(vector, word(kim, vector))) {
                    let is_brk = p & BREAK != 0;
                    let at = if is_brk { pc.wrapping_sub(2) } else { pc };
                    self.crash(Symptom::UnsetVector { vector, at, is_brk });
                }
            }
            GOEXEC => self.go(kim),
            GETCH | GETBYT if !kim.jumper() && kim.decode(from).0 != Device::Rom => {
                self.report(Symptom::NoTeletype { at: from });
            }
            OUTCH if !kim.jumper() && kim.peek(CNTH30) == 0xFF => {
                let caller =
                    program_place(kim).or(Some(from).filter(|_| kim.decode(from).0 != Device::Rom));
                caller
                    .into_iter()
                    .for_each(|at| self.report(Symptom::NoPrinter { at }));
            }
            DUMPT if kim.cassette().recording.is_none() => self.report(Symptom::NotRecording),
            LOADT | LOADSYNC if self.loading.is_none() => {
                self.loading = Some(Loading {
                    since: kim.now(),
                    tape: None,
                });
                kim.board.mark(START, true);
                self.begin_run(kim);
            }
            START => {
                kim.board.mark(START, false);
                if let Some(Loading {
                    tape: Some((tape, began)),
                    ..
                }) = self.loading.take()
                    && word(kim, POINTL) == 0xFFFF
                {
                    self.report(Symptom::LoadFailed {
                        sum: word(kim, CHKL),
                        tape,
                        position: kim.now() - began,
                    });
                }
            }
            _ => {}
        }
    }

    fn go(&mut self, kim: &mut Kim1) {
        self.crashed = false;
        self.reported.clear();
        self.odd_returns.clear();
        (self.segment_writes, self.sized) = (0, None);
        let (decimal, start) = (kim.peek(PREG) & DECIMAL, word(kim, POINTL));
        if decimal == 0 || self.interrupted == Some((decimal, start)) {
            return;
        }
        if matches!(start, DUMPT | LOADT) {
            self.crash(Symptom::InheritedDecimal { start, at: start });
        } else {
            self.inherited_decimal = Some(start);
            kim.board.memory.shut_all();
        }
    }

    fn follow_decimal(&mut self, kim: &Kim1, at: u16) {
        let Some(start) = self.inherited_decimal else {
            return;
        };
        match Decimal::of(kim.peek(at)) {
            Some(Decimal::Chooses) => {}
            Some(Decimal::Depends) if kim.registers().p.d && !kim.is_jammed() => {
                self.report(Symptom::InheritedDecimal { start, at });
            }
            _ => return,
        }
        self.inherited_decimal = None;
    }

    fn crash(&mut self, symptom: Symptom) {
        self.report(symptom);
        self.crashed = true;
    }

    fn is_unreported(&self, symptom: &Symptom) -> bool {
        !self.crashed && !self.reported.contains(&discriminant(symptom))
    }

    fn report(&mut self, symptom: Symptom) {
        if self.is_unreported(&symptom) {
            self.reported.push(discriminant(&symptom));
            self.symptoms.push(symptom);
        }
    }
}

fn word(kim: &Kim1, address: u16) -> u16 {
    u16::from_le_bytes([kim.peek(address), kim.peek(address + 1)])
}

/// Where the program is: at the PC, or else at the innermost JSR that the stack shows outside the
/// ROM. If there is none, the monitor has the machine.
fn program_place(kim: &Kim1) -> Option<u16> {
    let slots = 0x0101 + u16::from(kim.registers().s)..0x01FF;
    let calls = slots.map(|slot| word(kim, slot).wrapping_sub(2));
    let mut places =
        std::iter::once(kim.registers().pc).chain(calls.filter(|&at| kim.peek(at) == JSR));
    places.find(|&at| is_programs(kim, at))
}

/// Whether code at this address would be a program's, and not the monitor's.
fn is_programs(kim: &Kim1, address: u16) -> bool {
    matches!(kim.decode(address).0, Device::Ram | Device::RomCard)
}

/// The P and PC that an interrupt has just pushed.
fn interrupted(kim: &Kim1) -> (u8, u16) {
    let [p, low, high] =
        [1, 2, 3].map(|depth| kim.peek(0x0100 | u16::from(kim.registers().s.wrapping_add(depth))));
    (p, u16::from_le_bytes([low, high]))
}
