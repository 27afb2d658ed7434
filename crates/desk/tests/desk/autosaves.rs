//! Work that outlasts the process.

use kim1_desk::{Action, Chord, Front, Remark, Request};

use crate::seat::{Memory, Seat, place_of};

fn bare(files: &Memory, hours: u32) -> Seat {
    Seat::keeping(Front::Window, files, &[], hours)
}

/// Starts KIMdle, and keys in the start of a guess.
fn kimdle(files: &Memory, hours: u32, guess: &str) -> Seat {
    let mut seat = bare(files, hours);
    seat.desk.act(Action::Play("kimdle"));
    seat.wait(300);
    seat.types(&format!("0{guess}"));
    seat
}

fn games_to_continue(seat: &mut Seat) -> Vec<&'static str> {
    seat.key(Chord::F(2));
    let entries = seat.desk.view().dialog.unwrap().entries();
    (0..entries.len())
        .filter(|&index| entries[index].button.is_some())
        .map(|index| kim1_programs::ALL[index].name)
        .collect()
}

#[test]
fn a_crash_costs_under_thirty_seconds_and_a_bare_start_offers_the_rest() {
    let files = Memory::default();
    let mut seat = bare(&files, 0);
    seat.wait(45_000);
    assert!(files.autosaves().is_empty(), "nothing has been done");
    seat.click("2 0 0 DA 4 2");
    seat.wait(29_000);
    let [path] = &files.autosaves()[..] else {
        panic!("one machine, one file")
    };
    let saved = files.read(path);
    seat.wait(65_000);
    assert!(files.read(path) == saved, "nothing has changed");
    drop(seat);

    let mut next = bare(&files, 3);
    next.says("Saved 2 hours ago: What you keyed in");
    assert_eq!(
        (next.desk.view().offer, next.leds()),
        (Some("Continue"), "0000 00".into())
    );
    next.key(Chord::F(10));
    assert_eq!(next.leds(), "0200 42");
    next.quit();
    assert_eq!(
        files.autosaves().len(),
        1,
        "the new file takes the old one's place"
    );
}

#[test]
fn naming_a_program_never_resumes_and_a_new_game_replaces_no_old_one() {
    let files = Memory::default();
    kimdle(&files, 0, "ab").quit();
    let mut named = Seat::keeping(Front::Window, &files, &["kimdle"], 1);
    assert_eq!(
        (named.desk.view().offer, named.leds()),
        (None, "0200 d8".into())
    );
    named.types("g0f");
    named.quit();

    let mut seat = Seat::keeping(Front::Terminal, &files, &[], 2);
    assert_eq!(games_to_continue(&mut seat), ["kimdle"]);
    seat.desk.act(Action::Select(place_of("kimdle") as isize));
    seat.types("c");
    assert_eq!(
        (seat.leds(), seat.desk.view().manual.is_some()),
        ("F888 80".into(), true)
    );
    seat.key(Chord::F(2));
    seat.desk
        .act(Action::Choose(Some(kim1_programs::ALL.len())));
    seat.types("1");
    assert_eq!(seat.leds(), "Ab88 80");
    assert_eq!(files.autosaves().len(), 2, "a crash now would cost neither");
}

#[test]
fn a_game_that_is_left_for_another_is_saved_at_once() {
    let files = Memory::default();
    let mut seat = kimdle(&files, 0, "ab");
    seat.key(Chord::Tab);
    seat.types("12");
    seat.desk.act(Action::Play("cryptogram"));
    seat.wait(20);
    drop(seat);
    let mut next = bare(&files, 1);
    assert_eq!(games_to_continue(&mut next), ["kimdle"]);
    next.desk
        .act(Action::ChooseBeside(Some(place_of("kimdle"))));
    next.wait(100);
    assert_eq!(next.leds(), "Ab88 80");
}

#[test]
fn two_windows_that_continue_one_game_both_keep_their_work() {
    let files = Memory::default();
    kimdle(&files, 0, "a").quit();
    let [mut left, mut late] = [1, 1].map(|hours| bare(&files, hours));
    left.key(Chord::F(10));
    late.key(Chord::F(10));
    late.says("another window has taken it over");
    let mut right = bare(&files, 1);
    right.key(Chord::F(10));
    left.types("b");
    right.types("c");
    left.quit();
    right.quit();
    let mut shown = [0, 1].map(|entry| {
        let mut seat = bare(&files, 2);
        [Action::Earlier, Action::Choose(Some(entry))]
            .into_iter()
            .for_each(|action| seat.desk.act(action));
        seat.leds()
    });
    shown.sort();
    assert_eq!(
        (shown, files.autosaves().len()),
        (["AC88 80".into(), "Ab88 80".into()], 2)
    );
}

#[test]
fn a_damaged_autosave_is_set_aside_and_a_later_release_s_is_left_alone() {
    let files = Memory::default();
    kimdle(&files, 0, "a").quit();
    let good = files.read(&files.autosaves()[0]).unwrap();
    let mut flipped = good.clone();
    flipped[200] ^= 1;
    let mut newer = [&good[..8], &[2, 0], b"who knows"].concat();
    newer.extend(crc32fast::hash(&newer).to_le_bytes());
    for (name, bytes) in [
        ("cut", &good[..100]),
        ("empty", &[]),
        ("flipped", &flipped),
        ("newer", &newer),
    ] {
        files.write(format!("/state/autosaves/{name}.autosave"), bytes);
    }
    let mut seat = bare(&files, 1);
    let is_notice = |request: &&Request| matches!(request, Request::Tell(Remark::Notice(notice)) if notice.to_string().contains("was damaged"));
    assert_eq!(seat.requests().iter().filter(is_notice).count(), 3);
    let names = files
        .autosaves()
        .into_iter()
        .skip(1)
        .map(|path| path.file_name().unwrap().to_owned());
    assert!(names.eq([
        "cut.damaged",
        "empty.damaged",
        "flipped.damaged",
        "newer.autosave"
    ]));
    seat.key(Chord::F(10));
    assert_eq!(seat.leds(), "A888 80");
    assert!(bare(&files, 2).requests().is_empty());
}

#[test]
fn the_folder_is_bounded_and_keeps_what_took_the_most_work() {
    let files = Memory::default();
    kimdle(&files, 0, "a").quit();
    let mut evening = bare(&files, 1);
    evening.desk.act(Action::Pasted("5".repeat(500)));
    evening.quit();
    let precious = files.autosaves();
    for hours in 2..70 {
        let mut seat = bare(&files, hours);
        seat.types("1");
        // Half of them end without a look at the list, and after a change of program.
        if hours % 2 == 0 {
            seat.desk.act(Action::Play("kimdle-hints"));
        }
        seat.quit();
    }
    let kept = files.autosaves();
    assert_eq!((kept.len(), &kept[..2]), (40, &precious[..]));
}

#[test]
fn a_desk_that_keeps_no_state_stores_nothing() {
    let mut seat = Seat::new(Front::Window);
    seat.types("12");
    seat.wait(40_000);
    seat.desk.act(Action::Play("kimdle"));
    let files = seat.files.clone();
    seat.quit();
    assert!(files.autosaves().is_empty());
}

/// The file is never changed or made again: every later release must open it.
#[test]
fn an_autosave_of_format_1_still_opens() {
    let files = Memory::default();
    files.write(
        "/state/autosaves/old.autosave",
        include_bytes!("../stored/kimdle-1.autosave"),
    );
    let mut seat = bare(&files, 0);
    seat.says("Saved 6 days ago: KIMdle");
    assert_eq!(games_to_continue(&mut seat), ["kimdle"]);
    seat.desk.act(Action::Earlier);
    assert_eq!(
        seat.desk.view().dialog.unwrap().entries()[0].note,
        "6 days ago, 4 keys"
    );
    seat.desk.act(Action::Choose(Some(0)));
    let machine = seat.desk.view().machine;
    assert_eq!(
        (seat.leds(), machine.now().0, machine.registers().pc),
        ("Ab88 80".into(), 3_003_951, 0x1F5D)
    );
    seat.key(Chord::Ctrl('s'));
    assert_eq!(seat.names()[0], "0200-03D4");
}

#[test]
fn the_offer_to_continue_ends_when_other_work_begins() {
    let files = Memory::default();
    kimdle(&files, 0, "A").quit();
    let mut seat = bare(&files, 1);
    seat.wait(1000);
    assert_eq!(seat.desk.view().offer, Some("Continue"));
    seat.click("AD");
    let view = seat.desk.view();
    assert!(
        view.status.starts_with("Key a program in"),
        "{}",
        view.status
    );
    assert_eq!(view.offer, None);
    assert_eq!(games_to_continue(&mut seat).len(), 1);
}

#[test]
fn a_source_that_was_run_from_an_editor_is_kept_with_no_key_pressed() {
    let files = Memory::default();
    let mut seat = bare(files.source("a.s", "inc $10\njmp *"), 0);
    let (path, syntax) = ("a.s".as_ref(), None);
    for _ in 0..2 {
        assert!(seat.desk.run_source(kim1_desk::Draft { path, syntax }));
        seat.wait(500);
    }
    seat.quit();
    assert_eq!(files.autosaves().len(), 1);
    let mut seat = bare(&files, 1);
    seat.desk.act(Action::Remedy);
    assert_eq!(seat.peek(0x10), 1);
}
