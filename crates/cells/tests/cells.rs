//! What a terminal is sent, read back by a terminal emulator.

use kim1_board::Key;
use kim1_cells::{Cells, Palette};
use kim1_desk::load::{Order, Wishes};
use kim1_desk::{Action, Desk, Errand, FRAME, Front, Instrument, NoFiles};
use kim1_workbench::NoHost;

fn desk() -> Desk {
    let plan = Order::new([], Wishes::new(kim1_roms::MONITOR)).unloaded();
    Desk::new(Front::Terminal, plan, NoHost, NoFiles)
}

fn cells(language: &str) -> Cells {
    Cells::new(Palette::detect(|name| {
        (name == "LANG").then(|| language.into())
    }))
}

#[test]
fn every_size_can_be_drawn_and_has_every_key_if_there_is_room() {
    let actions = [
        Action::Play("kimdle"),
        Action::Help,
        Action::Programs,
        Action::Browse(Errand::Tape),
        Action::Show(Instrument::Recorder),
        Action::Flip,
        Action::Debugger,
        Action::Settings,
        Action::Close,
        Action::Flip,
        Action::Learn("leds"),
    ];
    let mut desk = desk();
    for (step, action) in actions.into_iter().enumerate() {
        desk.act(action);
        desk.say("news ".repeat(50));
        for width in [1, 2, 5, 33, 34, 50, 79, 80, 82, 102, 118, 200] {
            for height in [1, 2, 3, 4, 12, 21, 23, 24, 25, 29, 40] {
                let mut cells = cells(if width % 4 == 1 { "C" } else { "C.UTF-8" });
                cells.draw(&desk.view(), (width, height));
                if step == 0 && width >= 34 && height >= 12 {
                    let places = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
                    let hits: Vec<Action> = places.filter_map(|(x, y)| cells.hit(x, y)).collect();
                    let has = |key| hits.contains(&Action::Press(key));
                    assert!(Key::ALL.into_iter().all(has), "{width} x {height}");
                }
            }
        }
    }
}

#[test]
fn the_bar_shows_what_is_unusual_and_nothing_is_sent_while_nothing_changes() {
    let (mut desk, mut cells, mut terminal) = (desk(), cells("C"), vt100::Parser::new(24, 80, 0));
    desk.act(Action::Speed);
    desk.act(Action::Pause);
    terminal.process(cells.draw(&desk.view(), (80, 24)).as_bytes());
    let bar = terminal.screen().rows(0, 80).last().unwrap();
    assert!(bar.starts_with(" F6 Paused  F8 2 MHz  F1 Help"), "{bar}");
    assert_eq!(cells.hit(5, 23), Some(Action::Pause));

    desk.act(Action::Pause);
    let frames = (0..1000).filter(|&frame| {
        desk.tick(FRAME * frame);
        !cells.draw(&desk.view(), (80, 24)).is_empty()
    });
    assert!(frames.last() < Some(10));
}

#[test]
fn the_verdict_is_on_the_board_or_in_the_bar() {
    for (game, size, words) in [
        ("kimdle", (80, 24), "Fits: 470 of 768 bytes"),
        ("kimdle", (120, 24), "Fits: 470 of 768 bytes"),
        ("scrabble", (80, 30), "Does not fit"),
    ] {
        let (mut desk, mut cells) = (desk(), cells("C"));
        desk.act(Action::Play(game));
        (0..60).for_each(|frame| _ = desk.tick(FRAME * frame));
        let mut terminal = vt100::Parser::new(size.1 as u16, size.0 as u16, 0);
        terminal.process(cells.draw(&desk.view(), size).as_bytes());
        let mut rows = terminal.screen().rows(0, size.0 as u16).enumerate();
        let place = rows.find_map(|(y, row)| Some((row.find(words)?, y)));
        let hit = place.and_then(|(x, y)| cells.hit(x, y));
        assert_eq!(hit, Some(Action::Verdict), "{game} at {size:?}");
    }
}

#[test]
fn in_80_by_24_no_notice_hides_what_was_printed_last() {
    let (mut desk, mut cells, mut terminal) = (desk(), cells("C"), vt100::Parser::new(24, 80, 0));
    desk.act(Action::Jumper);
    desk.act(Action::Send([&b"\r".repeat(30)[..], b"0200 "].concat()));
    (0..400).for_each(|frame| _ = desk.tick(FRAME * frame));
    desk.say("news ".repeat(30));
    terminal.process(cells.draw(&desk.view(), (80, 24)).as_bytes());
    let rows = Vec::from_iter(terminal.screen().rows(0, 80));
    assert!(
        rows[20].starts_with("0200 00") && rows[21].contains("news"),
        "{rows:#?}"
    );
    assert_eq!(terminal.screen().cursor_position().0, 20);
}

#[test]
fn every_step_of_every_lesson_is_whole_in_80_by_24() {
    let (mut desk, mut cells, mut terminal) = (desk(), cells("C"), vt100::Parser::new(24, 80, 0));
    let mut frame = 0;
    for lesson in kim1_desk::lessons() {
        desk.act(Action::Learn(lesson.name));
        let mut drawn = 0;
        while let Some(card) = desk.view().lesson.cloned() {
            let (step, steps) = card.page.progress;
            if std::mem::replace(&mut drawn, step) != step {
                terminal.process(cells.draw(&desk.view(), (80, 24)).as_bytes());
                let screen = terminal.screen().contents();
                assert!(
                    screen.contains(card.page.heading) && !screen.contains("[...]"),
                    "{screen}"
                );
            }
            if step == steps {
                break;
            }
            for action in card
                .next
                .iter()
                .flat_map(|it| [Some(it.clone()), it.ending()])
            {
                action.into_iter().for_each(|action| desk.act(action));
            }
            for _ in 0..6 {
                frame += 1;
                desk.tick(FRAME * frame);
            }
        }
    }
}
