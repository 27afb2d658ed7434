//! The debugger's prompt, and recording from the terminal.

use crate::tmux::Tmux;

fn at_the_prompt() -> Tmux {
    let tmux = Tmux::new();
    tmux.folder.source("p.s", "start: inx\niny\njmp start");
    tmux.run("kim1 p.s --debug; echo status $?");
    tmux.sees("`keys GO`");
    tmux.awaits();
    tmux
}

impl Tmux {
    /// Waits for an empty prompt.
    #[track_caller]
    fn awaits(&self) {
        self.until("a prompt", |screen| screen.trim_end().ends_with("\nkim1>"));
    }

    #[track_caller]
    fn answers(&self, keys: &str, answer: &str) {
        self.keys(keys);
        self.sees(answer);
        self.awaits();
    }
}

#[test]
#[ignore = "needs tmux"]
fn lines_are_edited_recalled_and_repeated() {
    let tmux = at_the_prompt();
    tmux.answers("reak Space start Home b Enter", "breakpoint 1 at 0200");
    tmux.answers("Up End +1 Enter", "breakpoint 2 at 0201");
    tmux.answers("keys Space GO Enter", "p.s:3:");
    tmux.answers("step Enter", "p.s:4:");
    tmux.answers("Enter", "p.s:5:");
    tmux.answers("quit C-c", "kim1> quit");
    tmux.keys("C-d");
    tmux.sees("status 0");
}

#[test]
#[ignore = "needs tmux"]
fn a_byte_that_is_not_utf_8_costs_only_its_line() {
    let tmux = at_the_prompt();
    tmux.answers("-H 72 E9 0D", "not UTF-8");
    tmux.answers("regs Enter", "cycles=");
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_c_stops_the_machine_again_and_again() {
    let tmux = at_the_prompt();
    for byte in ["11", "22", "33"] {
        tmux.run(&format!("poke 0 {byte}; mem 0 0; wait 99999999s; quit"));
        tmux.sees(&format!("0000: {byte}"));
        tmux.keys("C-c");
        tmux.awaits();
    }
    tmux.run("quit");
    tmux.sees("status 0");
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_z_gives_the_shell_a_terminal_that_works() {
    let tmux = at_the_prompt();
    tmux.keys("C-z");
    tmux.sees("status 148");
    tmux.run("echo $((6 * 7))");
    tmux.sees("\n42\n");
    tmux.run("fg");
    tmux.awaits();
    tmux.answers("regs Enter", "cycles=");
}

#[test]
#[ignore = "needs tmux"]
fn a_recording_replays_to_the_state_of_a_snapshot() {
    let tmux = Tmux::new();
    tmux.run("kim1 --ui terminal --record r.txt; echo status $?");
    tmux.displays("0000 00");
    tmux.keys("2 0 0 C-d A 9 + 4 2");
    tmux.displays("0201 42");
    tmux.keys("F5");
    tmux.sees("kim1-1.snap");
    tmux.keys("C-c");
    tmux.sees("status 0");
    tmux.folder.assert_replays_through("r.txt", "kim1-1.snap");
}
