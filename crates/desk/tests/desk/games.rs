//! The desk's help with games.

mod advice;
mod results;

use kim1_board::Key;
use kim1_desk::{Action, Chord, Front, Puzzle, Request, Speed};
use kim1_panel::score::{Mark, Move, Score};

use crate::seat::{Memory, Seat};

/// The first of January 2026.
const FIRST_DAY: i64 = 20454;

impl Seat {
    pub(crate) fn plays(mut self, name: &'static str) -> Seat {
        self.desk.act(Action::Play(name));
        self.wait(300);
        self
    }

    fn plays_puzzle(&mut self, number: u32) {
        self.desk.act(Action::Play("kimdle-az"));
        self.desk.choose_puzzle(Puzzle::Number(number)).unwrap();
        self.wait(1200);
    }

    /// Types all at once, so that the keys reach the game as fast as the keypad can go. A full stop
    /// is Enter, and `<` is Backspace.
    fn rattles(&mut self, text: &str) {
        for character in text.chars() {
            let action = self.desk.meaning(match character {
                '.' => Chord::Enter,
                '<' => Chord::Backspace,
                _ => Chord::Char(character),
            });
            for action in [action.clone(), action.unwrap().ending()]
                .into_iter()
                .flatten()
            {
                self.desk.act(action);
            }
        }
        self.wait(150 * text.len() as u64 + 200);
    }

    pub(crate) fn score(&self) -> Score {
        self.desk.view().score.unwrap().clone()
    }

    /// Each row that has letters, with `=` for right, `?` for misplaced and `-` for the rest.
    fn sheet(&self) -> Vec<String> {
        let row = |tiles: &[kim1_panel::score::Tile; 5]| {
            let word: String = tiles.iter().filter_map(|tile| tile.letter).collect();
            let marks = tiles.iter().map(|tile| match tile.mark {
                Mark::Right => "=",
                Mark::Misplaced => "?",
                Mark::Absent | Mark::NotHere => "-",
                Mark::Unmarked => "",
            });
            format!("{word} {}", marks.collect::<String>())
                .trim()
                .to_owned()
        };
        self.score()
            .rows
            .iter()
            .map(row)
            .filter(|row| !row.is_empty())
            .collect()
    }

    fn legend(&self, key: Key) -> Option<String> {
        let mut legends = self.desk.view().legends.iter();
        legends
            .find(|it| it.key == key)
            .map(|it| it.meaning.clone())
    }

    fn copied(&mut self) -> String {
        self.desk.act(Action::Game(Move::Copy));
        let text = |request| match request {
            Request::Copy(text) => Some(text),
            _ => None,
        };
        self.requests().into_iter().find_map(text).unwrap()
    }
}

/// At puzzle 1, which is SERVE.
fn serve() -> Seat {
    let mut seat = Seat::new(Front::Window);
    seat.plays_puzzle(1);
    seat
}

/// Wordle's rule, by counting.
fn model(guess: &str, answer: &str, marks_misplaced: bool) -> String {
    let pairs: Vec<(char, char)> = guess.chars().zip(answer.chars()).collect();
    let mark = |(place, &(letter, right)): (usize, &(char, char))| {
        let spare = pairs.iter().filter(|&&(g, a)| a == letter && g != a);
        let earlier = pairs[..place]
            .iter()
            .filter(|&&(g, a)| g == letter && g != a);
        match letter == right {
            true => '=',
            false if marks_misplaced && earlier.count() < spare.count() => '?',
            false => '-',
        }
    };
    format!(
        "{guess} {}",
        String::from_iter(pairs.iter().enumerate().map(mark))
    )
}

#[test]
fn every_card_can_be_read_and_its_puzzles_keyed_in() {
    for game in kim1_programs::ALL {
        let mut seat = Seat::new(Front::Window);
        seat.desk.act(Action::Play(game.name));
        let chosen = seat.desk.choose_puzzle(Puzzle::Number(137));
        assert_eq!(
            chosen.is_ok(),
            game.card.contains("puzzles"),
            "{}",
            game.name
        );
        assert_eq!(seat.desk.view().score.is_some(), game.baud.is_none());
    }
}

#[test]
fn the_sheet_follows_every_kimdle_at_any_speed() {
    let hex = [
        "BASIS", "DODOS", "OASES", "CEASE", "FIFES", "COCOA", "ABIDE", "SCOFF",
    ];
    let any = [
        "QUERY", "GEESE", "WALTZ", "JUMPY", "VIXEN", "KNACK", "LLAMA", "FJORD",
    ];
    for (name, words, send) in [
        ("kimdle", hex, ""),
        ("kimdle-hints", hex, ""),
        ("kimdle-az", any, "."),
    ] {
        let (mut seat, mut wins) = (Seat::new(Front::Terminal).plays(name), 0);
        for game in 0..8 {
            seat.desk
                .set_speed([Speed::TRUE, Speed::Megahertz(10.0)][game % 2]);
            if game > 0 || name == "kimdle" {
                seat.rattles(".");
            }
            assert_eq!(seat.sheet(), [""; 0], "{name}");
            let mut guesses = Vec::new();
            // Two at a time, so that the first one's hints are on show for only a few scans.
            while !seat.score().buttons.contains(&Move::Again) {
                let pair = [0, 1].map(|next| words[(game + guesses.len() + next) % 8]);
                seat.rattles(&pair.map(|word| format!("{word}{send}")).concat());
                guesses.extend(pair);
                // The keys after a win have begun another game.
                if seat.score().tally.won > wins {
                    break;
                }
            }
            if seat.score().tally.won > wins {
                wins += 1;
                seat = seat.plays(name);
                seat.desk.set_speed(Speed::TRUE);
                continue;
            }
            let answer = seat.score().answer.unwrap();
            let expected = guesses
                .iter()
                .map(|guess| model(guess, &answer, name != "kimdle"));
            assert_eq!(seat.sheet(), Vec::from_iter(expected), "{name}");
        }
        assert!(wins < 4, "too few sheets of {name} were checked");
        assert_eq!(seat.score().tally.played, 8);
    }
}

#[test]
fn the_small_kimdles_take_o_i_s_and_backspace() {
    let mut seat = Seat::new(Front::Window).plays("kimdle-hints");
    assert_eq!(seat.legend(Key::N5).unwrap(), "S");
    assert_eq!(seat.legend(Key::N7).unwrap(), "");
    seat.rattles("bIso");
    assert_eq!(
        (seat.leds(), seat.sheet()),
        ("b150 _0".into(), vec!["BISO".into()])
    );
    seat.rattles("t");
    seat.says("no T. Its letters are A B C D E F I O S.");
    seat.rattles("<");
    assert_eq!((seat.leds(), seat.sheet().len()), ("____ _0".into(), 0));
    seat.rattles("fffff");
    seat.says("not in the list");
    assert_eq!(seat.sheet().len(), 0);
}

#[test]
fn a_guess_that_begins_aced_is_no_win() {
    let mut seat = Seat::new(Front::Window).plays("kimdle");
    seat.rattles(".");
    // Make the word CACAO, so that an O is kept in the fifth place.
    seat.command("poke 000B C A C A 0");
    let lets_run = |seat: &mut Seat, text: &str| {
        seat.command(&format!("keys {text}; wait 100ms"));
    };
    lets_run(&mut seat, "F F F F 0  A C E D");
    assert_eq!(seat.leds(), "ACEd 01");
    assert_eq!(seat.sheet(), ["FFFFO ----=", "ACED"]);
    lets_run(&mut seat, "GO C A C A 0");
    assert_eq!(seat.sheet(), ["FFFFO ----=", "CACAO ====="]);
    assert_eq!(seat.copied(), "KIMdle: 2/6\n⬛⬛⬛⬛🟩\n🟩🟩🟩🟩🟩");
}

#[test]
fn a_whole_game_is_kept_and_copied() {
    let mut seat = serve();
    assert!(
        seat.desk.view().dialog.is_some(),
        "the manual is out at first"
    );
    seat.rattles("quex<ry.sssss.");
    assert!(seat.desk.view().dialog.is_none());
    seat.says("not in the list. GO (Enter) plays it anyway");
    assert_eq!(seat.sheet(), ["QUERY --??-", "SSSSS"]);
    seat.rattles(".ve");
    seat.click("AD AD");
    seat.wait(2000);
    seat.says("GO returns");
    seat.click("GO +");
    assert_eq!(seat.legend(Key::N0).unwrap(), "Q");
    seat.rattles("<");
    assert_eq!(seat.legend(Key::N0).unwrap(), "O");
    assert_eq!(seat.sheet(), ["QUERY --??-", "SSSSS =----", "VE"]);
    let mark = |letter| {
        let mut keys = seat.score().keyboard.into_iter().flatten();
        keys.find(|key| key.letter == Some(letter)).unwrap().mark
    };
    assert_eq!(
        ['S', 'R', 'Q', 'V'].map(mark),
        [Mark::Right, Mark::Misplaced, Mark::Absent, Mark::Unmarked]
    );

    seat.desk.act(Action::Pasted("rse\n".into()));
    seat.rattles(".serve.");
    seat.says("Solved in 4! Won 1 of 1; streak 1, best 1.");
    assert_eq!(seat.desk.view().offer, Some("Copy the result"));
    let squares = "⬛⬛🟨🟨⬛\n🟩⬛⬛⬛⬛\n🟨🟩🟩🟨🟩\n🟩🟩🟩🟩🟩";
    assert_eq!(
        seat.copied(),
        format!("KIMdle A to Z, puzzle 1: 4/6\n{squares}")
    );

    seat.click("PC GO");
    assert_eq!((seat.sheet().len(), seat.score().tally.played), (4, 1));
    seat.rattles(".");
    assert_eq!(
        (seat.sheet().len(), seat.score().title),
        (0, "KIMdle A to Z".into())
    );
}

#[test]
fn the_monitor_gets_its_keys_back() {
    for name in ["kimdle", "kimdle-hints", "kimdle-az"] {
        let mut seat = Seat::new(Front::Window).plays(name);
        seat.click("RS AD 0 0 0 0");
        assert!(seat.desk.view().legends.is_empty());
        assert_eq!(seat.desk.meaning(Chord::Char('s')), None);
        assert_eq!(
            seat.desk.meaning(Chord::Char('g')),
            Some(Action::Press(Key::Go))
        );
        seat.says("AD 0200 GO starts the game again.");
        seat.click("0 2 0 0 GO");
        assert_eq!(
            seat.desk.meaning(Chord::Char('s')),
            Some(Action::Press(Key::N5))
        );
    }
}

#[test]
fn a_kimdle_that_is_opened_as_a_file_is_followed_from_its_go() {
    let (files, game) = (
        Memory::default(),
        kim1_desk::load::bundled("kimdle").unwrap(),
    );
    files.write("mine.bin", game.segments[0].1);
    let mut seat = Seat::keeping(Front::Window, &files, &["mine.bin"], 0);
    seat.wait(1000);
    assert!(seat.desk.view().legends.is_empty());
    seat.rattles(".");
    seat.says("Press any key");
    seat.rattles(".oasi");
    assert_eq!(seat.sheet(), ["OASI"]);
}

#[test]
fn the_sheet_goes_back_with_the_machine() {
    let mut seat = serve();
    seat.rattles("query.");
    seat.wait(3000);
    seat.desk.act(Action::Save);
    seat.rattles("verse.");
    let both = seat.sheet();
    seat.desk.act(Action::Rewind);
    while seat.sheet().len() > 1 {
        seat.wait(20);
    }
    seat.desk.act(Action::EndRewind);
    seat.wait(50);
    seat.rattles("<<<<<<verse.");
    assert_eq!(seat.sheet(), both);

    seat.desk.act(Action::Play("kimdle"));
    seat.desk.act(Action::Remedy);
    seat.wait(100);
    assert_eq!(seat.sheet(), both);
    seat.says("Back as it was just now: KIMdle A to Z. Guess 3 of 6.");
    seat.desk.act(Action::Restore);
    seat.wait(50);
    seat.rattles("se");
    assert_eq!(seat.sheet(), ["QUERY --??-", "SE"]);

    // Another desk has only the snapshot, and owns up to what it has not seen.
    let mut other = Seat::keeping(Front::Window, &seat.files, &[], 0);
    other.desk.act(Action::Restore);
    other.wait(100);
    other.rattles("verse.");
    assert_eq!(other.sheet(), ["?????", "VERSE ?==?="]);
}

#[test]
fn an_autosave_keeps_the_sheet() {
    let files = Memory::default();
    let mut seat = Seat::keeping(Front::Window, &files, &[], 0);
    seat.plays_puzzle(1);
    seat.rattles("query.se");
    seat.quit();
    let released = Memory::default();
    released.write(
        "/state/autosaves/1-1-1.autosave",
        include_bytes!("../stored/kimdle-az-1.autosave"),
    );
    for files in [files, released] {
        let mut seat = Seat::keeping(Front::Window, &files, &[], 1);
        seat.desk.act(Action::Remedy);
        seat.wait(100);
        seat.rattles("rve.");
        assert_eq!(seat.sheet(), ["QUERY --??-", "SERVE ====="]);
        assert_eq!(seat.score().title, "KIMdle A to Z, puzzle 1");
    }
}

#[test]
fn a_puzzle_on_the_teletype_is_typed_in_and_its_result_read() {
    let mut seat = Seat::new(Front::Window);
    seat.desk.set_today(FIRST_DAY + 206);
    seat.desk.act(Action::PlayToday("cryptogram-screen"));
    // Each hint reveals a letter.
    for _ in 0..26 {
        seat.wait(2500);
        if seat.desk.view().offer.is_none() {
            seat.types("?");
        }
    }
    seat.says("Won 1 of 1;");
    let result = seat.copied();
    assert!(result.contains("SOLVED! Puzzle 7, 0 guesses"), "{result}");
}

#[test]
fn each_day_has_its_puzzle() {
    let mut seat = Seat::new(Front::Window).plays("kimdle-az");
    assert_eq!(seat.desk.view().offer, None);
    seat.desk.set_today(FIRST_DAY + 359);
    assert_eq!(seat.desk.view().offer, Some("Today's puzzle"));
    seat.desk.act(Action::Remedy);
    // What is typed at once waits for the number.
    seat.rattles("poise.");
    assert_eq!(seat.desk.view().offer, Some("Copy the result"));
    assert!(seat.copied().starts_with("KIMdle A to Z, puzzle 360: 1/6"));

    seat.desk.set_front(Front::Terminal);
    for (day, number) in [(0, 1), (2047, 2048), (2048, 1), (-1, 2048)] {
        seat.desk.set_today(FIRST_DAY + day);
        seat.desk.act(Action::Programs);
        let place = seat
            .names()
            .iter()
            .position(|name| name == "Today's puzzle");
        seat.desk.act(Action::Choose(Some(place.unwrap())));
        seat.wait(1200);
        assert_eq!(
            seat.score().title,
            format!("KIMdle A to Z, puzzle {number}")
        );
    }
    let refusal = seat.desk.choose_puzzle(Puzzle::Number(2049)).unwrap_err();
    assert!(refusal.to_string().contains("from 1 to 2048"));
}
