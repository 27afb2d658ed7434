//! There is always a tape.

use std::path::PathBuf;

use kim1_desk::{Action, Files, Front, TapeKey};
use kim1_workbench::Script;

use crate::seat::{Memory, Seat, order};

const FOLDER: &str = "/state/spare-tape-1";

fn window(files: &Memory) -> Seat {
    Seat::keeping(Front::Window, files, &[], 0)
}

fn saves(files: &Memory) -> Vec<PathBuf> {
    files.list(FOLDER.as_ref()).unwrap().collect()
}

/// Saves one byte at 0200.
fn save(seat: &mut Seat, id: u8, byte: u8) {
    seat.command(&format!(
        "poke 0200 {byte:02X}; poke 17F5 00 02 01 02 {id:02X}; keys AD 1 8 0 0 GO; wait 8s"
    ));
}

/// What is at 0200 after a load.
fn load(seat: &mut Seat, id: u8) -> u8 {
    seat.command(&format!(
        "poke 0200 0; poke 17F9 {id:02X}; keys RS AD 1 8 7 3 GO; wait 12s"
    ));
    seat.peek(0x0200)
}

fn label(seat: &Seat) -> String {
    let view = seat.desk.view();
    let name = view.tape_label().unwrap();
    format!("{name}: {}", view.tape.unwrap().records)
}

#[test]
fn what_is_saved_today_loads_tomorrow() {
    let files = Memory::default();
    let mut today = window(&files);
    today.wait(1000);
    assert!(today.desk.view().tape.is_none() && saves(&files).is_empty());
    save(&mut today, 7, 0x11);
    today.says("recorded ID 07 0200-0200 on the spare tape");
    save(&mut today, 8, 0x22);
    save(&mut today, 7, 0x33);
    today.quit();

    let mut tomorrow = window(&files);
    assert_eq!(label(&tomorrow), "Spare tape: IDs 07 08");
    assert_eq!(
        [8, 7, 0].map(|id| load(&mut tomorrow, id)),
        [0x22, 0x33, 0x33]
    );
    assert_eq!(load(&mut tomorrow, 9), 0);
    tomorrow.says("waits for ID 09, and the spare tape has IDs 07 08");
    assert_eq!(tomorrow.desk.view().offer, Some("Put in a cassette"));
}

#[test]
fn a_cryptogram_needs_no_option() {
    let files = Memory::default();
    let play = |keys: &str, then: &str| {
        let mut seat = window(&files);
        seat.desk.act(Action::Play("cryptogram"));
        for text in [keys, "G"] {
            seat.wait(2000);
            seat.desk.act(Action::Send(text.into()));
            seat.wait(12_000);
        }
        let paper = seat.paper();
        assert!(paper.contains(then), "{paper}");
        seat.quit();
        paper[paper.rfind("CODE  A B C").unwrap()..]
            .trim()
            .to_owned()
    };
    let saved = play(
        "N22WALTZ, BAD NYMPH, FOR QUICK JIGS VEX\rAZ\x1bS7\r",
        "WENT TO TAPE",
    );
    assert_eq!(play("Y7\r", "VALUE Z"), saved);
}

#[test]
fn a_games_own_cassettes_play_beside_it() {
    let files = Memory::default();
    let answer = |seat: &mut Seat, keys: &str, wanted: &str| {
        seat.desk.act(Action::Send(keys.into()));
        seat.wait(12_000);
        assert!(seat.paper().contains(wanted), "{}", seat.paper());
    };
    let mut seat = window(&files);
    seat.desk.act(Action::Play("cryptogram-screen"));
    answer(&mut seat, "137\r", "CRYPTOGRAM 137  The weather");
    // Neither a save nor a pack hides the other, though they have one ID.
    answer(&mut seat, "\x1bSC2\r", "Saved.");
    answer(&mut seat, "\x1bN21\r", "CRYPTOGRAM 21  In the kitchen");
    answer(&mut seat, "\x1bNLC2\r", "CRYPTOGRAM 137\n");

    // They come back with the machine.
    seat.desk.act(Action::Play("kimdle"));
    seat.desk.act(Action::Remedy);
    answer(&mut seat, "\x1bG ", "CRYPTOGRAM 138  The weather");
}

#[test]
fn two_windows_share_it() {
    let files = Memory::default();
    let (mut left, mut right) = (window(&files), window(&files));
    save(&mut right, 1, 0x11);
    save(&mut left, 1, 0x22);
    assert_eq!(load(&mut right, 1), 0x22);
    save(&mut right, 1, 0x33);
    assert_eq!(load(&mut left, 1), 0x33);
}

#[test]
fn the_first_version_still_plays() {
    let files = Memory::default();
    let stored = include_bytes!("../stored/spare-tape-1/000001-4321.kim");
    files.write(format!("{FOLDER}/000001-4321.kim"), stored);
    let mut seat = window(&files);
    assert_eq!(label(&seat), "Spare tape: ID 42 0200-0203");
    assert_eq!((load(&mut seat, 0x42), seat.peek(0x0203)), (0xDE, 0xEF));
}

#[test]
fn a_damaged_save_is_passed_over_with_a_warning() {
    let files = Memory::default();
    save(&mut window(&files), 1, 0x11);
    files.write(format!("{FOLDER}/000002-1.kim"), "KIM1?");
    let mut seat = window(&files);
    assert_eq!(load(&mut seat, 1), 0x11);
    assert!(format!("{:?}", seat.requests()).contains("passed over"));
}

#[test]
fn old_saves_go_but_never_the_newest_of_an_id() {
    let files = Memory::default();
    let mut seat = window(&files);
    save(&mut seat, 1, 0x11);
    save(&mut seat, 2, 0x22);
    let copy = files.read(&saves(&files)[1]).unwrap();
    for place in 3..150 {
        files.write(format!("{FOLDER}/{place:06}-1.kim"), copy.clone());
    }
    files.write(format!("{FOLDER}/notes.txt"), "mine");
    save(&mut seat, 2, 0x33);
    assert_eq!(saves(&files).len(), 2 + 100 + 1);
    assert_eq!([1, 2].map(|id| load(&mut seat, id)), [0x11, 0x33]);
}

#[test]
fn a_format_of_ones_own_is_kept_as_sound() {
    let files = Memory::default();
    files.source(
        "own.s",
        "lda #$BF\nsta PBDD\nldx #40\nout: lda #'k'\njsr OUTCHT\ndex\nbne out\njmp START
         .res $40 - (* - $200)
         lda #7\nsta SBD\nhunt: jsr RDBIT\nlsr 0\nora 0\nsta 0\ncmp #'k'\nbne hunt\njmp START",
    );
    let run = |keys: &str| {
        let mut seat = Seat::keeping(Front::Window, &files, &["own.s"], 0);
        seat.command(&format!("keys {keys} GO; wait 4s"));
        seat
    };
    run("2 0 0").says("s of sound on the spare tape");
    assert_eq!(run("2 4 0").peek(0), b'k');
}

#[test]
fn a_recorded_session_replays_after_later_saves() {
    let files = Memory::default();
    save(&mut window(&files), 1, 0x11);
    let mut seat = window(&files);
    seat.desk.start_recording().unwrap();
    load(&mut seat, 1);
    seat.command("keys AD 0 2 0 0; wait 100ms");
    let script = seat.desk.bench().recorded_script().unwrap();
    assert!(script.contains("expect display \"0200 11\""), "{script}");
    save(&mut seat, 1, 0x22);

    let mut bench = kim1_workbench::Workbench::new(&order(&[]).unloaded().setup, files);
    Script::parse(&script).unwrap().run(&mut bench).unwrap();
}

#[test]
fn any_other_tape_takes_its_place() {
    let files = Memory::default();
    let mut seat = window(&files);
    save(&mut seat, 1, 0x11);
    seat.desk.act(Action::Tape(TapeKey::Record));
    (2..5).for_each(|id| save(&mut seat, id, id));
    seat.desk.act(Action::Tape(TapeKey::Stop));
    assert_eq!(label(&seat), "tape-1.wav: IDs 04 03 02");
    assert_eq!([3, 1].map(|id| load(&mut seat, id)), [3, 0]);
    assert_eq!(saves(&files).len(), 1);
}
