//! The cryptogram's saved games, from one run of `kim1` to the next.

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
