//! No key may spoil the screen or the game.

use fastrand::Rng;
use kim1_board::{Cycles, Pace};

use super::table::Table;

/// Checks that the screen is just as the game would draw it from scratch.
#[track_caller]
fn assert_intact(table: &mut Table, context: &str) {
    let picture = |table: &Table| {
        let screen = table.terminal.screen();
        let cell = |(row, column)| {
            let cell: &vt100::Cell = screen.cell(row, column).unwrap();
            let mark = Some(cell.contents().trim().to_owned()).filter(|mark| !mark.is_empty());
            let ink = mark.map(|mark| (mark, cell.fgcolor(), cell.bold()));
            (ink, cell.bgcolor(), cell.inverse())
        };
        let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        cells.map(cell).collect::<Vec<_>>()
    };
    let (text, before) = (table.text(), picture(table));
    table.keys("\x0C");
    assert!(before == picture(table), "{context:?}:\n{text}");
}

#[test]
fn idle_keys_change_nothing_at_any_prompt() {
    // How to get there, and the keys that mean something there.
    let prompts = [
        ("", "YN\r"),
        ("N", "1234\r\x08\x7F"),
        ("N1", "PCE\r\x08\x7F"),
        ("N1P", "AS,. THEF*\r\x08\x7F"),
        ("N1P \r", "ASWZRDTHEF*\r\x08\x7F"),
        ("N1PF", "YN\x08\x7F\x1B"),
        ("Y1PA?\rR", "ABCDEFGHIJKLMNOPQRSTUVWXYZ\x08\x7F\x1B"),
        ("Y1PA", "ABCDEFGHIJKLMNOPQRSTUVWXYZ? *\r\x08\x7F"),
        ("N1P*Y", "NQ"),
    ];
    for (route, meaningful) in prompts {
        let mut table = Table::new(1, route);
        let before = table.text();
        for key in ('\0'..='\x7F').filter(|key| !meaningful.contains(key.to_ascii_uppercase())) {
            table.keys(&key.to_string());
            table.typist.kim.run_for(Cycles::millis(40));
            assert_eq!(
                table.keys("").text().trim_end(),
                before.trim_end(),
                "{key:?} at {route:?}"
            );
        }
        assert_intact(&mut table, route);
    }
}

#[test]
fn escape_sequences_are_swallowed_even_back_to_back() {
    let mut table = Table::new(2, "N1P\r");
    for keys in [
        "\x1B[B",
        "\x1B[1;5D",
        "\x1B[3~",
        "\x1Bc",
        "\x1B[2J",
        "\x1BOP",
    ] {
        let now = table.typist.kim.now();
        for key in keys.bytes() {
            table.typist.kim.teletype_mut().send(key, Pace::At(now));
        }
        table.keys("");
        assert_intact(&mut table, keys);
    }
    assert_eq!(table.cursor(), Some((8, 6)));
}

#[test]
fn typing_during_output_leaves_no_mark() {
    let mut rng = Rng::with_seed(3);
    let mut table = Table::new(3, "N2PE");
    table.typist.queue("FY");
    table.typist.kim.run_for(Cycles::millis(600));
    for _ in 0..100 {
        let time = table.typist.kim.now() + Cycles(rng.u64(..3000));
        let teletype = table.typist.kim.teletype_mut();
        teletype.send(rng.u8(..128), Pace::At(time));
    }
    table.keys("").says("Player 1");
    assert_intact(&mut table, "");
}

#[test]
fn a_monkey_cannot_lose_a_tile() {
    let likely = b"\r\r\r\r    RRDDYYYYNTEF-ASWZ,.?\x08";
    for (seed, answers) in [(4, "N2PP"), (5, "Y2PP"), (6, "N2PE")] {
        let (mut rng, mut table) = (Rng::with_seed(seed), Table::new(seed, answers));
        for round in 0..10 {
            let mut key = || match rng.u8(..4) {
                0 => rng.u8(..128),
                _ => likely[rng.usize(..likely.len())],
            };
            let keys = (0..60).map(|_| char::from(key()));
            let keys: String = keys.filter(|key| !"Qq*Hh".contains(*key)).collect();
            // N leaves any question about a play, whose tiles are on both board and rack.
            table.keys(&keys).keys("00\x08");
            assert_intact(&mut table, &keys);
            if answers.starts_with('N') {
                table.count_tiles();
            }
            assert!(round > 0 || !table.is_over());
        }
    }
}
