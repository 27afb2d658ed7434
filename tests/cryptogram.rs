//! The cryptograms' saved games and packs of phrases, from one run of `kim1` to the next.

mod support;

use support::Folder;

const SAVE: &str = r#"expect tty "TYPE G."; expect tty "KIM" within 30s; type "G""#;
const LOAD: &str = r#"expect tty "TYPE G."; expect tty "KIM" within 60s; type "G""#;

/// Plays with a cassette, and returns the paper once the game has asked for this.
fn play(folder: &Folder, script: &str, last: &str) -> String {
    let script = format!("{script}; expect tty {last:?}; tty");
    folder
        .kim1(&format!("play cryptogram --tape games.wav -e '{script}'"))
        .ok()
}

/// The table and the puzzle, as last printed.
fn position(paper: &str) -> &str {
    &paper[paper.rfind("CODE  A B C").unwrap()..]
}

#[test]
fn a_game_saved_today_goes_on_tomorrow() {
    let folder = Folder::new();
    let (phrase, prompt) = ("WALTZ, BAD NYMPH, FOR QUICK JIGS VEX!", "(OR ESC)? ");
    let start = format!(r#"type "N22{phrase}\rAZ\eS7\r"; {SAVE}"#);
    let monday = play(&folder, &start, prompt);

    let load = format!(r#"type "Y7\r"; {LOAD}"#);
    assert_eq!(position(&play(&folder, &load, prompt)), position(&monday));

    // Saved again under the same ID, it is the later game that comes back.
    let again = format!(r#"{load}; type "BY\eS7\r"; {SAVE}"#);
    let tuesday = play(&folder, &again, prompt);
    assert!(position(&tuesday).contains("VALUE Z Y -"));
    assert_eq!(position(&play(&folder, &load, prompt)), position(&tuesday));

    let coded = position(&monday).lines().nth(3).unwrap();
    let mut pairs: Vec<(char, char)> = coded.chars().zip(phrase.chars()).collect();
    pairs.retain(|(code, _)| code.is_alphabetic());
    let keys: String = pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
    let won = play(&folder, &format!(r#"{load}; type "{keys}""#), "SOLVED!");
    assert!(won.contains(phrase));
}

#[test]
fn its_play_through_runs_on_every_processor() {
    let folder = Folder::new();
    folder.write(
        "play.txt",
        include_str!("../programs/cryptogram/play-through.txt"),
    );
    for cpu in ["6502", "6502-no-ror", "65c02"] {
        folder
            .kim1(&format!(
                "play cryptogram --cold --cpu {cpu} --script play.txt"
            ))
            .ok();
    }
}

#[test]
fn a_missing_or_damaged_record_gets_a_message() {
    let folder = Folder::new();
    play(&folder, &format!(r#"type "N11\eS7\r"; {SAVE}"#), "ID 07");

    let give_up = r#"wait 30s; keys RS; type "\x7F"; expect tty "KIM"; type "G""#;
    let script = format!(r#"type "Y8\r"; expect tty "TYPE G."; {give_up}"#);
    play(&folder, &script, "NO GAME WITH THAT ID WAS FOUND.");

    // Some of the sound is replaced by sound from a little earlier.
    let mut sound = folder.read("games.wav");
    let spot = sound.len() / 16 * 8;
    sound.copy_within(spot - 40_000..spot - 20_000, spot);
    folder.write("games.wav", sound);
    let script = format!(r#"type "Y7\r"; {LOAD}"#);
    play(&folder, &script, "THAT SAVED GAME IS DAMAGED.");
}

const MINE: &str = "A phrase of my own, for a friend.\nAnd a second one to follow it.\n";

/// Types at the screen game's first prompt, gives the puzzle up, and returns all that was printed.
fn give_up(folder: &Folder, arguments: &str, keys: &str) -> String {
    let script = format!(r#"type "{keys}\r"; expect tty "Unused" within 200s; type "\eG""#);
    let ran = folder.kim1(&format!(
        r#"{arguments} -e '{script}; expect tty "hints."; tty'"#
    ));
    assert!(!ran.err.contains("warning"), "{}", ran.err);
    ran.ok()
}

#[test]
fn a_pack_plays_from_a_file_of_any_format_or_from_tape() {
    let folder = Folder::new();
    folder.write("my-own.txt", MINE);
    let is_mine = |paper: String| paper.contains("CRYPTOGRAM 222  My own");
    for file in ["mine.ptp", "mine.bin", "mine.wav"] {
        let made = folder.kim1(&format!("pack my-own.txt --first 221 -o {file}"));
        assert_eq!(
            made.ok(),
            format!("{file}: puzzles 221 to 222, tape ID CC\n")
        );
        assert!(is_mine(give_up(&folder, &format!("{file} --go"), "222")));
    }
    for option in ["--load mine.ptp", "--tape mine.wav"] {
        let play = format!("play cryptogram-screen {option}");
        assert!(is_mine(give_up(&folder, &play, "222")));
        assert!(give_up(&folder, &play, "200").contains("CRYPTOGRAM 200  Second thoughts"));
    }

    let mut damaged = folder.read("mine.bin");
    damaged[40] ^= 1;
    folder.write("mine.bin", damaged);
    let ran = folder.kim1("mine.bin -e 'wait 1s'");
    ran.refused(&["mine.bin: this pack of phrases is damaged"]);
}

#[test]
fn a_supplied_pack_goes_on_a_cassette_for_a_real_board() {
    let folder = Folder::new();
    let made = folder.kim1("pack animals -o animals.wav --tape-speed 6x");
    assert_eq!(made.ok(), "animals.wav: puzzles 61 to 80, tape ID C4\n");
    let paper = give_up(&folder, "animals.wav --go", "61");
    assert!(paper.contains("any of 61-80  Animals"), "{paper}");
}

#[test]
fn the_tool_names_each_bad_line_and_writes_nothing() {
    let folder = Folder::new();
    folder.write(
        "bad.txt",
        format!("Short\r\n{MINE}A price of 5 € is not in ASCII"),
    );
    folder.kim1("pack bad.txt -o bad.ptp").refused(&[
        "bad.txt: line 1: the phrase's length is 5, and must be 20 to 75",
        "bad.txt: line 4: the game can't print '€'",
    ]);
    folder.write("good.txt", MINE);
    for (arguments, cause) in [
        ("good.txt -o good.txt", "would be lost"),
        ("good.txt -o x.ptp --first 21", "begins at 201, 221"),
        ("animals -o x.ptp --first 201", "keeps its numbers"),
        ("beasts -o x.ptp", "those are: at-home, "),
    ] {
        folder.kim1(&format!("pack {arguments}")).refused(&[cause]);
    }
    assert_eq!(folder.names(), ["bad.txt", "good.txt"]);
}

#[test]
fn a_recorded_game_that_fetched_a_pack_replays_to_the_cycle() {
    let folder = Folder::new();
    let script = r#"wait 7ms; type "99\r"; expect tty "Unused" within 30s; type "?"; wait 1s"#;
    let play = "play cryptogram-screen --record game.txt";
    folder
        .kim1(&format!("{play} -e '{script}; snapshot end.snap'"))
        .ok();
    assert!(
        String::from_utf8(folder.read("game.txt"))
            .unwrap()
            .contains("on-the-move")
    );
    folder.assert_replays_through("game.txt", "end.snap");
}
