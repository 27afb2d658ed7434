//! Scripts, the prompt, and the one state of running.

use kim1_board::Cycles;
use kim1_desk::{Action, Chord, Front, Request, RunState};
use kim1_workbench::{Audience, Script};

use crate::seat::{Memory, Seat, order};

const COUNTER: &str = "start: ldx #0\nloop: inx\nstx $10\njmp loop";

fn counter() -> Memory {
    let files = Memory::default();
    files.source("count.s", COUNTER);
    files
}

#[test]
fn a_machine_that_runs_freely_stops_at_a_breakpoint() {
    let mut seat = Seat::with(Front::Window, &counter(), &order(&["count.s"]));
    seat.command("break loop if x == 7");
    let stood = seat.cycles();
    seat.wait(100);
    assert_eq!(
        (seat.desk.view().state, seat.cycles()),
        (RunState::Paused, stood)
    );
    seat.key(Chord::F(6));
    seat.click("GO");
    seat.says("breakpoint 1: reached 0202 loop");
    let view = seat.desk.view();
    assert_eq!(
        (view.state, view.machine.registers().x),
        (RunState::Paused, 7)
    );
}

#[test]
fn a_breakpoint_follows_its_name_through_a_reload() {
    let files = counter();
    let mut seat = Seat::watching(&files, order(&["count.s"]));
    seat.command("break loop");
    files.source("count.s", &format!("nop\nnop\n{COUNTER}"));
    seat.wait(600);
    assert_eq!(seat.command("break"), "breakpoint 1 at 0204 loop\n");
    assert_eq!(seat.desk.view().machine.registers().pc, 0x0204);
}

#[test]
fn go_comes_in_the_same_cycle_unless_it_is_left_to_chance() {
    let start_after_reload = |delay: u64, seed: Option<u64>| {
        let files = counter();
        let mut seat = Seat::watching(&files, order(&["count.s"]));
        seed.into_iter()
            .for_each(|seed| seat.desk.leave_to_chance(seed));
        seat.command("break start");
        seat.wait(delay);
        files.source("count.s", COUNTER);
        seat.wait(600);
        assert_eq!(seat.desk.view().machine.registers().pc, 0x0200);
        seat.cycles()
    };
    assert_eq!(start_after_reload(0, None), start_after_reload(777, None));
    assert_ne!(
        start_after_reload(0, Some(0)),
        start_after_reload(0, Some(5000))
    );
}

#[test]
fn scripts_end_the_run_with_the_first_failure() {
    let mut seat = Seat::new(Front::None);
    let script = |text| ("s".to_owned(), Script::parse(text).unwrap());
    seat.desk.follow(vec![
        script("wait 1ms\nexpect mem 0 1 within 1ms"),
        script("poke 0 1"),
    ]);
    seat.wait(100);
    let [Request::Fail(failure), Request::Quit] = &seat.requests()[..] else {
        panic!("no failure, or no end");
    };
    assert!(failure.is_unmet && failure.to_string().starts_with("s: line 2: expected mem"));
    assert_eq!(seat.peek(0), 0);
}

#[test]
fn at_the_prompt_a_failure_or_an_interruption_costs_only_its_line() {
    let mut seat = Seat::new(Front::None);
    seat.command("expect mem 0 1 within 1ms; poke 0 1");
    seat.command("nonsense");
    assert!(matches!(
        seat.requests()[..],
        [Request::Fail(_), Request::Fail(_)]
    ));

    seat.desk.debug(Audience::PromptAlone);
    seat.desk.act(Action::Command("wait 100s; poke 0 1".into()));
    seat.wait(200);
    seat.desk.act(Action::Interrupt);
    seat.wait(2000);
    assert!(seat.cycles() < Cycles::millis(300) && seat.peek(0) == 0);
    seat.command("quit");
    assert!(matches!(seat.requests()[..], [Request::Quit]));
}
