//! Choosing files: several at once, recent ones, and only those that could serve.

use kim1_desk::{Action, Arrow, Body, Chord, Errand, Front};

use crate::seat::{Memory, Seat, order};

fn folder() -> Memory {
    let files = Memory::default();
    files
        .write("a.txt", "0200: 4C 00 03\n")
        .write("b.txt", "0300: 4C 00 02\n")
        .write("damaged.ptp", ";0302004C4F1C00BD\r\n;0000010001\r\n")
        .write("notes.txt", "Please read me\n")
        .write("photo.jpg", [0xFF, 0xD8, 0xFF])
        .write("huge.dat", vec![0; 100_000])
        .write("rom", *kim1_roms::MONITOR)
        .write("more/c.txt", "0000: 01 02 03\n")
        .source("game.s", "nop");
    files
}

fn choose(seat: &mut Seat, name: &str) {
    let index = seat.names().iter().position(|it| it == name);
    seat.desk.act(Action::Choose(Some(index.expect(name))));
    seat.wait(50);
}

#[test]
fn each_list_shows_only_what_could_serve_until_it_is_asked() {
    let mut seat = Seat::keeping(Front::Window, &folder(), &[], 0);
    for (errand, names) in [
        (Errand::Rom, ".. more rom"),
        (
            Errand::Send,
            ".. more a.txt b.txt damaged.ptp game.s notes.txt",
        ),
        (
            Errand::Tape,
            "tape-1.wav .. more a.txt b.txt damaged.ptp rom",
        ),
        (Errand::Open, ".. more a.txt b.txt damaged.ptp game.s rom"),
    ] {
        seat.desk.act(Action::Browse(errand));
        assert_eq!(
            seat.names().join(" "),
            format!("{names} Show the other files")
        );
    }
    choose(&mut seat, "Show the other files");
    assert_eq!(seat.names().len(), 10);
}

#[test]
fn ticked_files_load_together_and_are_one_recent_program_next_time() {
    let files = folder();
    let mut seat = Seat::keeping(Front::Terminal, &files, &[], 0);
    seat.key(Chord::Ctrl('o'));
    for arrow in [
        Arrow::Down,
        Arrow::Down,
        Arrow::Right,
        Arrow::Down,
        Arrow::Right,
    ] {
        seat.key(Chord::Arrow(arrow));
    }
    choose(&mut seat, "more");
    choose(&mut seat, "c.txt");
    let memory = |seat: &Seat| [0x0000, 0x0202, 0x0302].map(|at| seat.peek(at));
    assert_eq!(memory(&seat), [1, 3, 2]);
    Seat::keeping(Front::Window, &files, &["game.s"], 1).wait(50);

    let mut later = Seat::keeping(Front::Window, &files, &[], 2);
    later.key(Chord::F(3));
    assert_eq!(
        later.names()[..3],
        ["game.s", "a.txt + b.txt + c.txt", ".."]
    );
    choose(&mut later, "a.txt + b.txt + c.txt");
    assert_eq!(memory(&later), [1, 3, 2]);
}

#[test]
fn the_first_format_of_recent_files_opens_and_a_damaged_one_is_passed_over() {
    let stored = &include_bytes!("../stored/recent-1.json")[..];
    for (file, first) in [
        (stored, &["a.txt + b.txt", "game.s", ".."][..]),
        (&stored[..40], &[".."]),
    ] {
        let files = folder();
        let mut seat = Seat::keeping(
            Front::Window,
            files.write("/state/recent-1.json", file),
            &[],
            0,
        );
        seat.key(Chord::F(3));
        assert_eq!(seat.names()[..first.len()], *first);
    }
}

#[test]
fn choosing_a_tape_leaves_the_rules_in_view() {
    for game in ["cryptogram", "scrabble"] {
        let mut seat = Seat::new(Front::Window);
        seat.desk.act(Action::Play(game));
        seat.desk.act(Action::Browse(Errand::Tape));
        choose(&mut seat, "tape-1.wav");
        let body = seat.desk.view().dialog.map(|dialog| &dialog.body);
        assert!(matches!(body, Some(Body::Manual(_))), "{game}");
    }
}

#[test]
fn a_paper_tape_that_is_sent_has_a_line_for_each_record() {
    let records = [";0302004C4F1C00BC", ";0303004C4F1C00BD", ";0000020002"];
    let mut seat = Seat::new(Front::Window);
    seat.files.write("a.ptp", records.join("\r\n"));
    seat.key(Chord::Tab);
    seat.wait(500);
    seat.types("l");
    seat.desk.act(Action::Take(Errand::Send, "a.ptp".into()));
    seat.wait(2000);
    let paper = seat.paper();
    assert!(
        records.iter().all(|record| paper.contains(record)),
        "{paper}"
    );
    assert_eq!(seat.peek(0x0302), 0x1C);
}

#[test]
fn the_main_source_is_the_outermost_that_takes_a_file_in() {
    let files = Memory::default();
    files.source("game.s", ".include \"lib/part.s\"");
    files.write("lib/part.s", ".incbin \"table.bin\"");
    files.write("lib/table.bin", [1, 2]);
    files.write("notes.s", "; not table.bin, nor part.s");
    let seat = Seat::with(Front::Window, &files, &order(&[]));
    let main = |name: &str| seat.desk.main_source(name.as_ref());
    for name in ["/home/lib/table.bin", "/home/lib/part.s", "/home/game.s"] {
        assert_eq!(main(name).to_str(), Some("/home/game.s"));
    }
    assert_eq!(main("/home/notes.s").to_str(), Some("/home/notes.s"));
}
