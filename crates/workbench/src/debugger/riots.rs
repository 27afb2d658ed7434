//! Both 6530s, as text.

use kim1_board::{Kim1, RiotState};

pub(crate) fn riots(kim: &Kim1) -> String {
    let [user, system] = kim.riots();
    describe(kim, "6530-003 at 1700, the user's", 0x1700, user)
        + &describe(kim, "6530-002 at 1740, the system's", 0x1740, system)
}

fn describe(kim: &Kim1, title: &str, base: u16, state: RiotState) -> String {
    let port = |name: char, at: u16, latch: u8| {
        let (reads, direction) = (kim.peek(at), kim.peek(at + 1));
        format!("  port {name}  reads {reads:02X}  latch {latch:02X}  direction {direction:02X}\n")
    };
    let (count, divider) = (kim.peek(base + 6), state.divider);
    let due = match (state.underflow - kim.now()).0 {
        0 => "flag set".into(),
        cycles => format!("flag in {cycles}c"),
    };
    let interrupt = if state.interrupt_enabled { "on" } else { "off" };
    format!(
        "{title}\n{}{}  timer   count {count:02X}  divider {divider}  {due}  interrupt {interrupt}\n",
        port('A', base, state.latches[0]),
        port('B', base + 2, state.latches[1]),
    )
}
