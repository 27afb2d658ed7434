//! `reverse` and `who` skip most of history unseen. A probe that sees all of it must agree.

use std::collections::BTreeMap;

use kim1_board::{Access, Cycles, Probe};
use kim1_workbench::Script;

use crate::{Rig, loaded};

/// Between scans, counts in three bytes, and does rarer things at each carry.
const ODOMETER: &str = "
loop:   jsr SCANDS
        inc $10
        bne loop
        inc $11
        lda $11
        sta $1700
        cmp #2
        bne loop
        sta $2012       ; a mirror of 0012
        lda $4013       ; and of 0013
        jmp loop";

/// Every access.
#[derive(Default)]
struct Witness {
    fetches: BTreeMap<u16, Vec<Cycles>>,
    writes: BTreeMap<u16, Access>,
}

impl Probe for Witness {
    fn access(&mut self, access: Access) {
        if access.purpose.is_sync() {
            let fetches = self.fetches.entry(access.address).or_default();
            fetches.push(access.cycle);
        } else if access.is_write {
            self.writes.insert(access.address & 0x1FFF, access);
        }
    }
}

/// A bench after nine seconds, and what a copy of its machine did in them.
fn witnessed(traps: bool, watched: bool) -> (Rig, Witness) {
    let mut setup = loaded(ODOMETER);
    (setup.traps, setup.strict) = (traps, watched);
    let (mut rig, mut witness) = (Rig::new(&setup), Witness::default());
    rig.run("set pc 0200");
    let mut model = rig.bench.machine().clone();
    rig.run("wait 9s");
    _ = model.run_probed(rig.now(), &mut witness);
    (rig, witness)
}

#[test]
fn reverse_finds_the_last_visit_to_every_instruction() {
    for traps in [false, true] {
        let (mut rig, witness) = witnessed(traps, false);
        let present = rig.now();
        assert!(witness.fetches[&0x0210].len() < 9 && witness.fetches[&0x0212].len() == 1);
        for (address, times) in witness.fetches {
            rig.run(&format!("delete; break {address:04X}"));
            for &time in times.iter().rev().take(2) {
                rig.run("reverse");
                assert_eq!(rig.now(), time, "{address:04X}");
            }
            rig.run("delete");
            rig.go_to(present);
        }
    }
}

#[test]
fn who_finds_the_last_write_to_every_address() {
    for traps in [false, true] {
        let (mut rig, witness) = witnessed(traps, false);
        assert!(
            [0x0012, 0x1700, 0x1740]
                .iter()
                .all(|at| witness.writes.contains_key(at))
        );
        for (address, write) in witness.writes {
            let answer = rig.run(&format!("who {address:04X}"));
            assert!(
                answer.contains(&format!("wrote {:02X}", write.data)),
                "{answer}"
            );
            let ago = answer.split_once("c ago").unwrap().0.rsplit(' ').next();
            // It counts from the end of the instruction, which for a JSR is two cycles later.
            let ended = rig.now() - Cycles(ago.unwrap().parse().unwrap());
            assert!((1..=3).contains(&(ended - write.cycle).0), "{answer}");
        }
        assert!(rig.run("who 0013").starts_with("nothing has written"));
    }
}

#[test]
fn reverse_heeds_reads_and_conditions_and_stays_put_when_it_fails() {
    for watched in [false, true] {
        let (mut rig, witness) = witnessed(false, watched);
        let carries = &witness.fetches[&0x0209];
        rig.run("break 0209 if [11] == 5; reverse");
        assert_eq!(rig.now(), carries[4]);
        rig.run("delete; watch read 13; reverse");
        assert_eq!(rig.now(), witness.fetches[&0x0218][0]);

        let before = rig.state();
        let failure = Script::parse("reverse").unwrap().run(&mut rig.bench);
        assert!(failure.unwrap_err().to_string().contains("nothing stops"));
        assert_eq!(rig.state(), before);
    }
}
