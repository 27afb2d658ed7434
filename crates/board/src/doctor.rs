//! Notices the mistakes that a real KIM-1 suffers in silence.
//!
//! The doctor is called between instructions, and only after something that has left the fast path
//! anyway: a fetch from empty memory or from a marked ROM address, or a write that nothing took. It
//! knows the monitor by its documented entry points alone, and changes nothing that a program sees.

use std::collections::BTreeSet;
use std::mem::{Discriminant, discriminant};
use std::ops::ControlFlow;

use kim1_cpu::Purpose;

use crate::{Access, Cycles, Device, Kim1, Probe, Tape};

const DUMPT: u16 = 0x1800;
const LOADT: u16 = 0x1873;
const LOADSYNC: u16 = 0x188C;
const NMIT: u16 = 0x1C1C;
const IRQT: u16 = 0x1C1F;
const START: u16 = 0x1C4F;
const GOEXEC: u16 = 0x1DC8;
const GETCH: u16 = 0x1E5A;
const GETBYT: u16 = 0x1F9D;

const PREG: u16 = 0x00F1;
const POINT: u16 = 0x00FA;
const CHKL: u16 = 0x17E7;
const ID: u16 = 0x17F9;
const NMIV: u16 = 0x17FA;
const IRQV: u16 = 0x17FE;

const DECIMAL: u8 = 0x08;
const BREAK: u8 = 0x10;
const CLD: u8 = 0xD8;
const SED: u8 = 0xF8;

/// A program that sizes memory reads its store back and branches within this time.
const READ_BACK: Cycles = Cycles(24);

/// Time enough to start a tape after GO.
const TAPE_PATIENCE: Cycles = Cycles::seconds(10);

/// Something that is almost surely not what the user meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Symptom {
    /// An interrupt `at` this instruction went through a `vector` that still holds power-on noise.
    #[non_exhaustive]
    UnsetVector { vector: u16, at: u16, is_brk: bool },
    /// GO at `start` took decimal mode from 00F1, and the instruction `at` then relied on binary.
    #[non_exhaustive]
    InheritedDecimal { start: u16, at: u16 },
    /// The instruction `at` stored to an `address` with nothing there.
    #[non_exhaustive]
    LostStore { address: u16, at: u16 },
    /// The instruction `from` led to an `address` with nothing there.
    #[non_exhaustive]
    RanIntoNothing { address: u16, from: u16 },
    /// The instruction `from` led to an `opcode` that halted the processor `at` this address.
    #[non_exhaustive]
    Jam { opcode: u8, at: u16, from: u16 },
    /// The call `at` this address wants the teletype, whose jumper is open.
    #[non_exhaustive]
    NoTeletype { at: u16 },
    /// DUMPT has begun, and the recorder is not recording.
    NotRecording,
    /// LOADT has waited ten seconds, and no tape has been played.
    NoTape,
    /// LOADT is hunting for `id` on this `tape`. That is a mistake only if the tape lacks it.
    #[non_exhaustive]
    Hunting { id: u8, tape: Tape },
    /// LOADT has given up at this `position` of the `tape`, having reached this `sum`.
    #[non_exhaustive]
    LoadFailed {
        sum: u16,
        tape: Tape,
        position: Cycles,
    },
}

/// Why the board wants the doctor after this instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alarm {
    /// An opcode came from a marked address, or from nowhere.
    Fetch,
    /// Nothing took a write to this address.
    Write(u16),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Doctor {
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
    loading: Option<Loading>,
}

#[derive(Clone, Debug)]
struct Loading {
    since: Cycles,
    /// The last tape heard, and when it was at its start.
    tape: Option<(Tape, Cycles)>,
}

impl Doctor {
    pub(crate) fn new(kim: &mut Kim1, ram_is_noise: bool) -> Doctor {
        for entry in [DUMPT, LOADT, LOADSYNC, NMIT, IRQT, GOEXEC, GETCH, GETBYT] {
            kim.board.memory.mark(entry, true);
        }
        (kim.board.minds_empty_fetches, kim.board.minds_lost_writes) = (true, true);
        let unset = [NMIV, IRQV].into_iter().filter(|_| ram_is_noise);
        Doctor {
            unset: unset.map(|vector| (vector, word(kim, vector))).collect(),
            ..Doctor::default()
        }
    }

    /// Whether [`examine`](Self::examine) is due after every instruction.
    pub(crate) fn is_following(&self) -> bool {
        self.inherited_decimal.is_some()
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

    /// Looks at the instruction that has just run.
    pub(crate) fn examine(&mut self, kim: &mut Kim1, alarm: Option<Alarm>) {
        let (at, from) = (kim.board.instruction, kim.board.previous_instruction);
        self.follow_decimal(kim, at);
        match (alarm, kim.decode(at)) {
            (Some(Alarm::Fetch), (Device::Nothing, _)) => {
                self.crash(Symptom::RanIntoNothing { address: at, from })
            }
            (Some(Alarm::Fetch), (_, entry)) => self.enter_monitor(kim, entry, from),
            (Some(Alarm::Write(address)), _) if !self.is_sizing_memory(kim, at, address) => {
                self.report(Symptom::LostStore { address, at });
            }
            _ if kim.is_jammed() => self.crash(Symptom::Jam {
                opcode: kim.peek(at),
                at,
                from,
            }),
            _ => {}
        }
        // Alarms that would only be ignored are not worth leaving the run loop for.
        let lost_store = discriminant(&Symptom::LostStore { address: 0, at: 0 });
        kim.board.minds_empty_fetches = !self.crashed;
        kim.board.minds_lost_writes = !self.crashed && !self.reported.contains(&lost_store);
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
            DUMPT if kim.cassette().recording.is_none() => self.report(Symptom::NotRecording),
            LOADT | LOADSYNC if self.loading.is_none() => {
                self.loading = Some(Loading {
                    since: kim.now(),
                    tape: None,
                });
                kim.board.memory.mark(START, true);
                self.begin_run(kim);
            }
            START => {
                kim.board.memory.mark(START, false);
                if let Some(Loading {
                    tape: Some((tape, began)),
                    ..
                }) = self.loading.take()
                    && word(kim, POINT) == 0xFFFF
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

    fn go(&mut self, kim: &Kim1) {
        self.crashed = false;
        self.reported.clear();
        let (decimal, start) = (kim.peek(PREG) & DECIMAL, word(kim, POINT));
        if decimal == 0 || self.interrupted == Some((decimal, start)) {
            return;
        }
        if matches!(start, DUMPT | LOADT) {
            self.crash(Symptom::InheritedDecimal { start, at: start });
        } else {
            self.inherited_decimal = Some(start);
        }
    }

    fn follow_decimal(&mut self, kim: &Kim1, at: u16) {
        let Some(start) = self.inherited_decimal else {
            return;
        };
        let opcode = kim.peek(at);
        // ADC and SBC are x11xxx01.
        if opcode & 0x63 == 0x61 && kim.registers().p.d {
            self.report(Symptom::InheritedDecimal { start, at });
        } else if !matches!(opcode, CLD | SED) {
            return;
        }
        self.inherited_decimal = None;
    }

    /// Tries the next few instructions on a copy of the machine.
    fn is_sizing_memory(&mut self, kim: &Kim1, at: u16, address: u16) -> bool {
        if !self.sizing.contains(&at) && kim.decode(at).0 != Device::Rom {
            let mut probe = ReadBack {
                address,
                read: false,
                branched: false,
            };
            _ = kim.clone().run_probed(kim.now() + READ_BACK, &mut probe);
            self.sizing.extend(probe.branched.then_some(at));
        }
        self.sizing.contains(&at)
    }

    fn crash(&mut self, symptom: Symptom) {
        self.report(symptom);
        self.crashed = true;
    }

    fn report(&mut self, symptom: Symptom) {
        if !self.crashed && !self.reported.contains(&discriminant(&symptom)) {
            self.reported.push(discriminant(&symptom));
            self.symptoms.push(symptom);
        }
    }
}

fn word(kim: &Kim1, address: u16) -> u16 {
    u16::from_le_bytes([kim.peek(address), kim.peek(address + 1)])
}

/// The P and PC that an interrupt has just pushed.
fn interrupted(kim: &Kim1) -> (u8, u16) {
    let [p, low, high] =
        [1, 2, 3].map(|depth| kim.peek(0x0100 | u16::from(kim.registers().s.wrapping_add(depth))));
    (p, u16::from_le_bytes([low, high]))
}

/// Looks for a read of one address, and then a test for equality.
struct ReadBack {
    address: u16,
    read: bool,
    branched: bool,
}

impl Probe for ReadBack {
    fn access(&mut self, access: Access) {
        const BNE: u8 = 0xD0;
        const BEQ: u8 = 0xF0;
        self.read |=
            access.purpose == Purpose::Data && !access.is_write && access.address == self.address;
        self.branched |=
            self.read && access.purpose == Purpose::Opcode && matches!(access.data, BNE | BEQ);
    }

    fn proceed(&mut self, _: u16) -> ControlFlow<()> {
        if self.branched {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
