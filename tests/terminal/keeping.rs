//! Autosaves, on a real disk.

use std::fs;
use std::process::Command;
use std::time::Duration;

use kim1_workbench::Snapshot;

use crate::eventually;
use crate::support::{Folder, STATE};
use crate::tmux::Tmux;

fn autosaves(folder: &Folder) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(folder.path(STATE).join("autosaves"));
    let paths = entries
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    let saves = paths.filter(|path| path.extension().is_some_and(|ending| ending == "autosave"));
    saves.map(|path| fs::read(path).unwrap()).collect()
}

#[test]
#[ignore = "needs tmux"]
fn a_game_is_continued_the_next_day() {
    let tmux = Tmux::new();
    tmux.run("kim1 play kimdle --ui terminal; clear; kim1 --ui terminal");
    tmux.displays("DEC0 DE");
    tmux.keys("0 a b");
    tmux.displays("AB88 80");
    tmux.keys("C-c");
    tmux.sees("Saved just now: KIMdle");
    tmux.keys("F2");
    // The bar has a "Continue" of its own until the list is drawn.
    tmux.sees("Choose a program");
    tmux.click("Continue");
    tmux.sees("Back as it was");
    // The game may have been saved before it saw the last key come up, and shows no sign of that.
    std::thread::sleep(Duration::from_millis(300));
    tmux.keys("c");
    tmux.displays("ABC8 80");
}

#[test]
#[ignore = "needs tmux"]
fn a_save_with_no_tape_in_loads_the_next_day() {
    let tmux = Tmux::new();
    let save = "--poke 200=42 --poke 17F5=0002010207 --start 1800";
    let load = "--poke 17F9=07 --start 1873";
    tmux.run(&format!(
        "k='kim1 --ui terminal --go'; $k {save}; clear; $k {load}"
    ));
    tmux.sees("recorded ID 07 0200-0200 on the spare");
    tmux.keys("C-c");
    tmux.sees("playing ID 07");
    tmux.displays("0000 00");
    tmux.keys("2 0 0");
    tmux.displays("0200 42");
    tmux.keys("F2 r");
    tmux.sees("Spare tape (ID 07 0200-0200)");
}

#[test]
#[ignore = "needs tmux"]
fn a_script_leaves_the_state_folder_alone() {
    let tmux = Tmux::new();
    tmux.run("kim1 --ui terminal -e 'expect display \"0001 00\" within 99s'; echo status $?");
    tmux.displays("0000 00");
    tmux.keys("1");
    tmux.sees("status 0");
    assert!(!tmux.folder.path(STATE).exists());
}

#[test]
#[ignore = "needs tmux"]
fn a_folder_that_cannot_be_written_costs_one_notice() {
    let tmux = Tmux::new();
    tmux.folder.write(STATE, "a file is in its way");
    tmux.run("kim1 --ui terminal 2>errors; echo status $?");
    tmux.displays("0000 00");
    tmux.keys("1");
    tmux.displays("0001 00");
    tmux.keys("Tab");
    tmux.sees("there are no autosaves");
    tmux.keys("F11 2");
    tmux.displays("0012 00");
    tmux.keys("C-c");
    tmux.sees("status 0");
    assert_eq!(
        tmux.folder
            .read("errors")
            .split_inclusive(|&byte| byte == b'\n')
            .count(),
        1
    );
}

#[test]
#[ignore = "needs tmux"]
fn a_kill_at_any_moment_leaves_every_autosave_whole() {
    const KILLS: u64 = 100;
    let tmux = Tmux::new();
    let (kim1, state) = (env!("CARGO_BIN_EXE_kim1"), tmux.folder.path(STATE));
    let start = format!(
        "KIM1_STATE_DIR='{}' exec '{kim1}' --ui terminal --ram 64k",
        state.display()
    );
    let (mut random, mut seen) = (1976_u64, Vec::new());
    for _ in 0..KILLS {
        let process = tmux.ask(&["new-window", "-P", "-F", "#{pane_pid}", &start]);
        tmux.sees("Quit");
        // Each Tab writes the machine's autosave again, and each F11 puts the machine back.
        let before = autosaves(&tmux.folder).len();
        tmux.keys(["1 Tab F11"; 60].join(" ").as_str());
        eventually(|| {
            (autosaves(&tmux.folder).len() > before)
                .then_some(())
                .ok_or_else(|| tmux.screen())
        });
        random = random
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        std::thread::sleep(Duration::from_micros(random >> 50));
        Command::new("sh")
            .args(["-c", &format!("kill -9 {process}")])
            .status()
            .unwrap();
        tmux.sees("ready:");

        let [file] = &autosaves(&tmux.folder)[..] else {
            panic!("one machine has one file")
        };
        let (body, sum) = file.split_last_chunk().unwrap();
        assert_eq!(crc32fast::hash(body), u32::from_le_bytes(*sum));
        let snapshot = body
            .windows(8)
            .position(|bytes| bytes == b"KIM1SNAP")
            .unwrap();
        Snapshot::from_bytes(&body[snapshot..]).unwrap();
        seen.push(body[18]);
        fs::remove_dir_all(&state).unwrap();
    }
    assert!(
        seen.iter().any(|&keys| keys < 60),
        "every kill came too late to show anything"
    );
}

#[test]
#[ignore = "needs tmux"]
fn a_result_reaches_the_terminals_clipboard() {
    let tmux = Tmux::new();
    tmux.ask(&["set", "-g", "set-clipboard", "on"]);
    tmux.run("kim1 play kimdle-az --puzzle 1 --ui terminal");
    tmux.sees("puzzle 1");
    tmux.send("serve");
    tmux.sees("S   E   R   V   E");
    tmux.keys("Enter");
    tmux.sees("Solved in 1!");
    tmux.click("Copy the result");
    tmux.sees("on the clipboard");
    assert_eq!(
        tmux.ask(&["show-buffer"]),
        "KIMdle A to Z, puzzle 1: 1/6\n🟩🟩🟩🟩🟩"
    );
}
