//! The lessons, played by their marked keys, with slips and without.

use kim1_board::Key;
use kim1_desk::load::Link;
use kim1_desk::{Action, Chord, Front, LessonAction, LessonCard, Setting, lessons};
use kim1_workbench::{Answer, Ram};

use crate::seat::{Memory, Seat};

fn learning(name: &'static str) -> Seat {
    let mut seat = Seat::new(Front::Window);
    seat.desk.act(Action::Learn(name));
    seat
}

impl Seat {
    fn card(&self) -> LessonCard {
        self.desk.view().lesson.unwrap().clone()
    }

    fn step(&self) -> usize {
        self.card().page.progress.0
    }

    fn tap(&mut self, action: Action) {
        let ending = action.ending();
        [action]
            .into_iter()
            .chain(ending)
            .for_each(|it| self.desk.act(it));
        self.wait(96);
    }

    /// Does what the card says until this step, or else the last, with a slip wherever `slip` gives
    /// one. Returns how many things were pressed.
    fn follow_card(&mut self, until: usize, mut slip: impl FnMut() -> Option<Action>) -> usize {
        let mut pressed = 0;
        for _ in 0..2000 {
            let LessonCard { page, next } = self.card();
            if page.progress.0 == until.min(page.progress.1) {
                return pressed;
            }
            match next.map(|next| slip().unwrap_or(next)) {
                Some(action) => (_, pressed) = (self.tap(action), pressed + 1),
                None => self.wait(96),
            }
        }
        panic!("the lesson goes round in circles: {:?}", self.card());
    }

    fn bytes_at(&self, first: u16, count: u16) -> Vec<u8> {
        (first..first + count).map(|at| self.peek(at)).collect()
    }

    #[track_caller]
    fn advises(&self, slip: &str, keys: &str) {
        let page = self.card().page;
        assert!(
            page.slip.contains(slip) && page.slip.is_empty() == slip.is_empty(),
            "{page:?}"
        );
        assert_eq!(page.keys.join(" "), keys);
    }
}

/// What each lesson promises, in terms that its file does not use.
fn check_ending(name: &str, seat: &mut Seat) {
    seat.wait(100);
    match name {
        "memory" => assert_eq!(
            (&*seat.leds(), seat.bytes_at(0x200, 2)),
            ("0202 42", vec![0xC0, 0xFF])
        ),
        "program" => {
            assert_eq!(seat.leds(), "0010 05");
            seat.click("AD 0 2 0 1 DA 0 9 AD 0 2 0 0 GO AD 0 0 1 0");
            assert_eq!(seat.leds(), "0010 0C");
        }
        "step" => assert_eq!(seat.leds(), "0010 42"),
        "leds" => assert_eq!(
            (&*seat.leds(), seat.peek(0x206), seat.peek(0x20B)),
            ("PLAy 0n", 0x13, 0x76)
        ),
        "key" => {
            seat.click("PC");
            assert!(seat.leds().starts_with("14"), "{}", seat.leds());
        }
        "timer" => {
            // 98 times 64 cycles is more than one scan of the display, and less than two.
            let (count, time) = (seat.peek(0xF9), seat.cycles());
            seat.wait(1000);
            let each = (seat.cycles() - time).0 / u64::from(seat.peek(0xF9).wrapping_sub(count));
            assert!((8400..8700).contains(&each), "{each}");
        }
        "tape" => {
            assert_eq!(seat.leds(), "C0FF EE");
            assert!(seat.desk.view().tape.unwrap().records.contains("01"));
        }
        "fit" => {
            let count = seat.peek(0x10);
            seat.wait(500);
            assert_ne!(seat.peek(0x10), count);
            assert_eq!(seat.desk.view().verdict.answer, Answer::Fits);
        }
        _ => panic!("{name} needs a check of its own"),
    }
}

#[test]
fn each_lesson_is_played_by_its_marked_keys_and_leads_to_the_next() {
    let mut seat = learning("memory");
    for lesson in lessons() {
        assert!(seat.card().page.title.ends_with(lesson.title));
        let mut keys = 0;
        for step in 2..=seat.card().page.progress.1 {
            keys += seat.follow_card(step, || None);
            assert_eq!(seat.card().page.slip, "");
            seat.says("Click the keys");
        }
        assert!((20..=65).contains(&keys), "{}: {keys} keys", lesson.name);
        check_ending(lesson.name, &mut seat);
        seat.key(Chord::Char('n'));
    }
    assert_eq!(seat.desk.view().dialog.unwrap().opener, Action::Programs);
}

#[test]
fn each_lesson_is_played_with_wrong_keys_on_the_way() {
    let rounds = std::env::var("KIM1_LESSON_ROUNDS").map_or(1, |it| it.parse().unwrap());
    for (seed, lesson) in (1u64..).zip(lessons().iter().cycle().take(rounds * lessons().len())) {
        let mut seat = learning(lesson.name);
        let (mut state, mut slips) = (seed, 0);
        seat.follow_card(usize::MAX, || {
            state = state
                .wrapping_mul(6364136223846793005)
                .wrapping_add(1442695040888963407);
            let (chance, choice) = ((state >> 33) % 5, (state >> 40) as usize % 32);
            (chance == 0 && slips < 10).then(|| {
                slips += 1;
                // The keys that do the most harm come up twice as often as the digits.
                match choice {
                    ..23 => Action::Press(Key::ALL[choice]),
                    23..30 => Action::Press(Key::ALL[choice - 7]),
                    30 => Action::Sst,
                    _ => Action::Jumper,
                }
            })
        });
        println!("{} with seed {seed} and {slips} slips", lesson.name);
        assert!(slips > 0);
        if seat.desk.view().machine.sst() {
            seat.tap(Action::Sst);
        }
        check_ending(lesson.name, &mut seat);
    }
}

#[test]
fn a_slip_is_named_and_the_next_keys_lead_back() {
    let mut seat = learning("program");
    seat.advises("", "AD 0 2 0 0");
    assert_eq!(
        seat.card().page.prompt,
        "Press AD (Ctrl-A) to key in an address."
    );
    seat.click("AD 0 3");
    seat.advises("That was 3, not 2", "0 2 0 0");
    seat.click("0 2 0 0 A");
    seat.advises("address mode", "0 2 0 0 DA A 9 + ...");
    seat.click("0 2 0 0 DA A +");
    seat.advises("moved on to 0201", "AD 0 2 0 0 DA A 9 ...");
    seat.follow_card(3, || None);
    seat.click("1");
    seat.advises("at 0201, and made it 21, not 02", "0 2 + 1 8 + 6 9 ...");
    assert_eq!(seat.card().page.prompt, "Press 0 to put 02 back at 0201.");
    seat.click("0 2 RS");
    seat.advises("That was RS", "+ DA 1 8 + 6 9 + ...");

    // 4C 04 02 at 0204 never ends.
    seat.command("poke 0204 4C 04 02; keys AD 0 2 0 4");
    seat.tap(Action::Pause);
    seat.click("GO");
    seat.advises("too soon. It ran whatever was at 0204", "RS");
    seat.follow_card(6, || None);
    seat.tap(Action::Sst);
    seat.advises("You turned SST on", "SST AD 0 2 0 0 GO");
}

#[test]
fn the_classic_slips_get_their_own_help() {
    let mut seat = learning("program");
    seat.follow_card(6, || None);
    seat.click("GO");
    assert!(seat.card().page.slip.ends_with("whatever was at 0209."));

    let mut seat = learning("step");
    seat.click("AD 0 2 0 0 GO");
    assert!(seat.card().page.slip.starts_with("SST was off"));

    let mut seat = learning("memory");
    seat.follow_card(3, || None);
    seat.click("4 2");
    seat.advises("DA was needed first", "0 2 0 2 DA 4 2");
}

#[test]
fn other_keys_that_reach_the_goal_are_no_slip_however_fast_they_come() {
    let mut seat = learning("memory");
    seat.click("2");
    seat.advises("", "0 0");
    seat.desk.act(Action::Pasted("00 0202".into()));
    seat.wait(700);
    assert_eq!(seat.step(), 3);
}

#[test]
fn a_monitor_that_a_slip_has_made_deaf_is_reset() {
    let mut seat = learning("memory");
    // The port that scans the keys is turned to inputs.
    seat.click("1 7 4 3 DA 0 0");
    while seat.card().page.keys != ["RS"] {
        assert_eq!(seat.step(), 1);
        seat.tap(seat.card().next.unwrap());
    }
    seat.advises("did not answer", "RS");
    seat.follow_card(2, || None);
}

#[test]
fn a_wrecked_program_is_had_back_by_undoing_the_step() {
    let mut seat = learning("leds");
    seat.follow_card(3, || None);
    seat.command("poke 0200 00 00 00 00 00 00");
    seat.tap(Action::Pause);
    assert_eq!(
        seat.card().next,
        Some(Action::Lesson(LessonAction::UndoStep))
    );
    seat.key(Chord::Char('u'));
    assert_eq!((seat.step(), seat.peek(0x200)), (3, 0xA9));
    assert_eq!(seat.desk.view().offer, Some("Put it back"));
    seat.key(Chord::Char('o'));
    assert_eq!(seat.step(), 1);
}

#[test]
fn the_lesson_follows_a_rewind_a_snapshot_the_settings_and_a_pause() {
    let mut seat = learning("program");
    seat.follow_card(3, || None);
    seat.desk.act(Action::Save);
    seat.follow_card(5, || None);
    seat.desk.act(Action::Restore);
    assert_eq!((seat.step(), seat.peek(0x202)), (3, 0));

    seat.follow_card(4, || None);
    seat.desk.act(Action::Rewind);
    while seat.peek(0x204) != 0 {
        seat.wait(16);
    }
    seat.desk.act(Action::EndRewind);
    assert_eq!(seat.step(), 3);

    seat.desk.act(Action::Set(Setting::Ram(Ram::FiveK)));
    seat.says("written for a stock KIM-1");
    seat.desk.act(Action::Pause);
    assert_eq!((seat.step(), seat.card().next), (3, Some(Action::Pause)));
    seat.follow_card(usize::MAX, || None);
    check_ending("program", &mut seat);
}

#[test]
fn the_machines_before_and_after_a_lesson_are_put_aside() {
    let mut seat = Seat::new(Front::Window);
    seat.click("AD 0 3 0 0 DA 7 7");
    seat.key(Chord::Ctrl('k'));
    seat.types("2");
    assert_eq!(seat.desk.view().offer, None);
    seat.follow_card(3, || None);
    seat.desk.act(Action::Play("kimdle"));
    assert!(seat.desk.view().lesson.is_none());
    seat.desk.act(Action::Remedy);
    assert_eq!((seat.step(), seat.peek(0x200)), (3, 0xA9));

    seat.desk.act(Action::Learn("key"));
    seat.key(Chord::Ctrl('x'));
    assert!(seat.desk.view().lesson.is_none());
    seat.desk.act(Action::Remedy);
    assert_eq!((seat.peek(0x300), seat.desk.view().lesson), (0x77, None));
}

#[test]
fn no_tape_of_the_users_is_written_and_a_lost_practice_tape_is_recorded_again() {
    let files = Memory::default();
    let mut seat = Seat::keeping(Front::Window, &files, &[], 0);
    seat.desk.mount_tape("mine.wav".as_ref()).unwrap();
    seat.desk.act(Action::Learn("tape"));
    seat.desk.act(Action::Tape(kim1_desk::TapeKey::Record));
    seat.follow_card(6, || None);
    seat.desk.act(Action::Play("kimdle"));
    let tape = seat.desk.view().tape.unwrap();
    assert_eq!(
        (tape.path.to_str(), &*tape.records),
        (Some("mine.wav"), "no records")
    );
    seat.desk.act(Action::Remedy);
    assert_eq!(seat.card().page.heading, "Record it");
    assert!(seat.card().page.slip.contains("tape was not kept"));
    seat.quit();
    assert_eq!(
        (files.read("mine.wav"), files.read("Practice tape")),
        (None, None)
    );
}

#[test]
fn an_autosave_goes_on_from_its_step() {
    let files = Memory::default();
    files.write(
        "/state/autosaves/1.autosave",
        include_bytes!("../stored/lesson-1.autosave"),
    );
    let mut seat = Seat::keeping(Front::Window, &files, &[], 1);
    seat.says("Lesson 2, Key in a program");
    seat.desk.act(Action::Remedy);
    assert_eq!(seat.card().page.heading, "Keep the answer");
    assert_eq!(seat.bytes_at(0x200, 5), [0xA9, 0x02, 0x18, 0x69, 0x03]);
}

#[test]
fn a_link_names_a_lesson_or_asks_for_the_list() {
    let mut seat = Seat::new(Front::Page);
    let open = |seat: &mut Seat, fragment| {
        seat.desk
            .open_link(&Link::parse(fragment).unwrap(), "link".as_ref())
    };
    open(&mut seat, "learn=nine");
    seat.says("there is no lesson \"nine\"");
    open(&mut seat, "learn");
    assert_eq!(seat.names()[0], "1. Look at memory");
    open(&mut seat, "learn=timer");
    assert_eq!(seat.card().page.title, "Lesson 6: Use the timer");
}
