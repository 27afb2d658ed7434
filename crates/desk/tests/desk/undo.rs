//! Whatever takes the machine's place can be undone.

use kim1_board::Key;
use kim1_desk::{Action, Chord, Errand, Front};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::seat::{Memory, Seat, order};

#[derive(Clone, Debug)]
enum Step {
    Work(Action),
    Wait(u64),
    Discard(Action),
}

fn step() -> impl Strategy<Value = Step> {
    let open = |name: &str| Action::Take(Errand::Open, name.into());
    let mut discards = vec![Action::Jumper, Action::ResetTeletype, Action::Restore];
    discards.extend([open("a.s"), open("big.s"), open("kim1-1.snap")]);
    discards.extend(["kimdle", "cryptogram", "scrabble-1k"].map(Action::Play));
    let chores = vec![
        Action::Pause,
        Action::Sst,
        Action::Programs,
        Action::Save,
        Action::Speed,
    ];
    prop_oneof![
        4 => proptest::sample::select(&Key::ALL[..]).prop_map(|key| Step::Work(Action::Press(key))),
        2 => (b' '..b'Z').prop_map(|byte| Step::Work(Action::Type(byte))),
        1 => proptest::sample::select(chores).prop_map(Step::Work),
        3 => (1..200_u64).prop_map(Step::Wait),
        3 => proptest::sample::select(discards).prop_map(Step::Discard),
    ]
}

/// Puts back this entry of the list of earlier machines, by the keys and clicks that a person would use.
fn put_back(seat: &mut Seat, entry: usize) {
    for action in [
        Action::Close,
        Action::Programs,
        Action::Choose(Some(kim1_programs::ALL.len())),
    ] {
        seat.desk.act(action);
    }
    seat.desk.act(Action::Choose(Some(entry)));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1976),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn after_any_slip_the_earlier_machine_comes_back_byte_for_byte(
        in_terminal: bool,
        steps in proptest::collection::vec((step(), any::<bool>()), 60),
    ) {
        let files = Memory::default();
        files.source("a.s", "loop: inc $10\njsr SCANDS\njmp loop").source("big.s", "brk\n.res $400, 1");
        let front = if in_terminal { Front::Terminal } else { Front::Window };
        let mut seat = Seat::keeping(front, &files, &[], 0);
        seat.click("1");
        seat.key(Chord::F(5));
        for (step, by_offer) in steps {
            match step {
                Step::Wait(millis) => seat.wait(millis),
                Step::Work(action) => [action.clone()].into_iter().chain(action.ending()).for_each(|action| seat.desk.act(action)),
                Step::Discard(action) => {
                    let (before, paper) = (seat.bytes(), seat.desk.bench().snapshot());
                    seat.desk.act(action.clone());
                    let after = seat.bytes();
                    if by_offer && seat.desk.view().offer == Some("Put it back") {
                        seat.desk.act(Action::Remedy);
                    } else {
                        put_back(&mut seat, 0);
                    }
                    prop_assert!(seat.bytes() == before, "{action:?} is not undone");
                    prop_assert!(seat.desk.bench().snapshot() == paper, "{action:?} has cost the paper");
                    put_back(&mut seat, 0);
                    prop_assert!(seat.bytes() == after, "the undoing of {action:?} is not undone");
                }
            }
        }
    }
}

#[test]
fn an_evening_of_keying_outlasts_a_look_at_every_game() {
    let mut seat = Seat::new(Front::Window);
    seat.desk.act(Action::Play("kimdle"));
    assert_eq!(
        seat.desk.view().offer,
        None,
        "an untouched machine is nothing to keep"
    );
    seat.click("RS 0 3 0 0 DA 4 2");
    let evening = seat.bytes();
    for game in kim1_programs::ALL.iter().cycle().take(40) {
        seat.desk.act(Action::Play(game.name));
        assert_eq!(seat.desk.view().offer, Some("Put it back"));
        seat.wait(20);
    }
    seat.wait(61_000);
    assert_eq!(seat.desk.view().offer, None);
    put_back(&mut seat, 15);
    assert!(seat.bytes() == evening);
}

#[test]
fn a_machine_comes_back_with_its_names_and_its_manual() {
    let files = Memory::default();
    files.source("a.s", "first: lda #1");
    let mut seat = Seat::with(Front::Window, &files, &order(&["a.s"]));
    seat.desk.act(Action::Play("kimdle"));
    seat.key(Chord::F(10));
    assert_eq!(seat.desk.view().manual, None);
    assert!(seat.command("disasm first first").ends_with("a.s:3\n"));
    put_back(&mut seat, 0);
    assert!(seat.desk.view().manual.unwrap().starts_with("KIMdle"));
}

#[test]
fn a_second_tab_undoes_a_stray_one_in_a_teletype_game() {
    for front in [Front::Window, Front::Terminal] {
        let mut seat = Seat::new(front);
        seat.desk.act(Action::Play("cryptogram"));
        seat.wait(2000);
        seat.types("x");
        let (game, paper) = (seat.bytes(), seat.paper());
        seat.desk.act(Action::Jumper);
        seat.says("Tab puts the program back");
        seat.types("bad");
        seat.desk.act(Action::Jumper);
        assert!(seat.bytes() == game);
        assert_eq!(seat.paper(), paper);
    }
}

#[test]
fn tab_and_tab_again_still_keep_what_was_keyed_in_between() {
    let mut seat = Seat::new(Front::Window);
    seat.key(Chord::Tab);
    seat.wait(1000);
    seat.types("1c4f g");
    seat.key(Chord::Tab);
    seat.click("AD 0 2 0 0 DA 4 2");
    seat.key(Chord::Tab);
    assert_eq!(
        (seat.peek(0x0200), seat.desk.view().machine.jumper()),
        (0x42, true)
    );
}

#[test]
fn a_crash_offers_the_memory_as_it_was_before_go() {
    let mut seat = Seat::new(Front::Window);
    // INC 0200, and then an opcode that halts the processor.
    seat.click("2 0 0 DA E E + 0 0 + 0 2 + 0 2 AD 0 2 0 0 GO");
    seat.says("F7 winds time back");
    assert_eq!(
        (seat.desk.view().offer, seat.peek(0x0200)),
        (Some("Back to before GO"), 0xEF)
    );
    seat.key(Chord::F(10));
    assert_eq!(seat.leds(), "0200 EE");
}

#[test]
fn a_slip_onto_rs_offers_the_game_as_it_was() {
    let mut seat = Seat::new(Front::Window);
    seat.desk.act(Action::Play("kimdle"));
    seat.wait(300);
    seat.click("0 A B RS");
    assert_eq!(seat.desk.view().offer, Some("Back to before RS"));
    seat.key(Chord::F(10));
    seat.click("C");
    assert_eq!(seat.leds(), "AbC8 80");
}

#[test]
fn winding_back_too_far_can_be_undone() {
    let mut seat = Seat::new(Front::Window);
    seat.click("1 2 3");
    let before = seat.bytes();
    (0..3).for_each(|_| seat.key(Chord::F(7)));
    assert_eq!(seat.leds(), "0000 00");
    seat.desk.act(Action::Remedy);
    assert!(seat.bytes() == before);
}
