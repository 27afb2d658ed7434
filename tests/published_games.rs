//! The Scrabble programs score every play of some published games as it was scored there.
//!
//! `KIM1_SCRABBLE_GAMES` names a JSON file in the shape of [`Records`]. Each play gives the square
//! of its first new tile, and the new tiles only, with blanks in lower case.

use std::{env, fs};

use kim1_board::{Cycles, Expansion, Kim1, Pace};
use kim1_panel::Screen;
use kim1_programs::Memory;
use serde::Deserialize;

#[derive(Deserialize)]
struct Records {
    games: Vec<Game>,
}

#[derive(Deserialize)]
struct Game {
    id: String,
    play_totals: [u32; 2],
    plays: Vec<Play>,
}

#[derive(Debug, Deserialize)]
struct Play {
    /// 1 or 2. Passes are not listed, so one player may come twice running.
    player: u8,
    /// Such as `H8`.
    coordinate: String,
    direction: Direction,
    tiles: String,
    score: u32,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Across,
    Down,
}

impl Play {
    fn rack_tiles(&self) -> String {
        self.tiles.replace(char::is_lowercase, "?")
    }

    fn direction_key(&self) -> char {
        match self.direction {
            Direction::Across => 'R',
            Direction::Down => 'D',
        }
    }

    /// Its row and column, from 0.
    fn square(&self) -> (usize, usize) {
        let row: usize = self.coordinate[1..].parse().unwrap();
        (row - 1, usize::from(self.coordinate.as_bytes()[0] - b'A'))
    }
}

fn games() -> Vec<Game> {
    let path = env::var_os("KIM1_SCRABBLE_GAMES").expect("KIM1_SCRABBLE_GAMES must name a file");
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let Records { games } = serde_json::from_str(&text).unwrap();
    assert!(!games.is_empty() && games.iter().all(|game| !game.plays.is_empty()));
    games
}

struct Terminal {
    kim: Kim1,
    screen: Screen,
}

impl Terminal {
    /// Starts a program from the monitor, on a board with power-on noise.
    fn start(name: &str) -> Terminal {
        let program = kim1_programs::ALL.iter().find(|p| p.name == name).unwrap();
        let expansion = match program.memory {
            Memory::Stock => Expansion::none(),
            _ => Expansion::to_64k(),
        };
        let mut kim = Kim1::expanded(kim1_roms::MONITOR, &expansion);
        kim.scramble(1);
        for &(address, bytes) in program.segments {
            for (address, &byte) in (address..).zip(bytes) {
                kim.poke(address, byte);
            }
        }
        kim.set_jumper(true);
        kim.teletype_mut().set_baud(program.baud.unwrap());
        kim.reset();
        let screen = Screen::new();
        let mut terminal = Terminal { kim, screen };
        terminal.keys("\x7F0200 G");
        terminal
    }

    /// Types, and gives the screen once the program wants more.
    fn keys(&mut self, keys: &str) -> String {
        for key in keys.bytes() {
            self.kim.teletype_mut().send(key, Pace::WhenAwaited);
        }
        let deadline = self.kim.now() + Cycles::seconds(30);
        while !self.kim.teletype().is_awaited() {
            assert!(self.kim.now() < deadline, "hung at\n{}", self.screen.text());
            self.kim.run_for(Cycles::millis(2));
            self.screen.feed(&self.kim.teletype_mut().take_printed());
        }
        self.screen.text()
    }

    /// Whether Scrabble Club's cursor is on an old tile with this letter.
    fn is_cursor_on(&self, letter: char) -> bool {
        let squares = (0..15).flat_map(|row| (0..15).map(move |column| (row, column)));
        squares
            .filter_map(|(row, column)| {
                self.screen
                    .cell(2 + row, 4 + 3 * column)
                    .zip(self.screen.cell(2 + row, 5 + 3 * column))
            })
            .any(|(face, arrow)| {
                face.character.eq_ignore_ascii_case(&letter) && ">v".contains(arrow.character)
            })
    }
}

#[test]
#[ignore = "needs the file that KIM1_SCRABBLE_GAMES names"]
fn scrabble_1k_scores_them() {
    for game in games() {
        let mut terminal = Terminal::start("scrabble-1k");
        let mut screen = terminal.keys("2");
        for play in &game.plays {
            if !screen.ends_with(&format!("{}>", play.player)) {
                terminal.keys("\rY");
            }
            let (direction, tiles) = (play.direction_key(), play.rack_tiles());
            screen = terminal.keys(&format!("{} {direction} {tiles}\r", play.coordinate));
            let question = format!("\n{:04} OK?", play.score);
            assert!(
                screen.ends_with(&question),
                "{} {play:?}\n{screen}",
                game.id
            );
            screen = terminal.keys("Y");
        }
        let [first, second] = game.play_totals;
        let (prompt, totals) = (screen.lines().last(), format!("{first:04} {second:04} "));
        assert!(
            prompt.unwrap().starts_with(&totals),
            "{}\n{screen}",
            game.id
        );
    }
}

#[test]
#[ignore = "needs the file that KIM1_SCRABBLE_GAMES names"]
fn scrabble_scores_them() {
    for game in games() {
        let mut terminal = Terminal::start("scrabble");
        let mut screen = terminal.keys("Y2PP");
        let mut cursor = (7, 7);
        for play in &game.plays {
            if !screen.contains(&format!("> Player {}", play.player)) {
                terminal.keys("\rFY");
            }
            // The cursor wraps round, so two of its keys are enough.
            let (row, column) = play.square();
            let down = "Z".repeat((15 + row - cursor.0) % 15);
            let right = "S".repeat((15 + column - cursor.1) % 15);
            cursor = (row, column);
            let (direction, tiles) = (play.direction_key(), play.rack_tiles());
            let blanks = play.tiles.replace(char::is_uppercase, "");
            screen = terminal.keys(&format!("{tiles}\r{down}{right}{direction}{blanks}"));
            let question = format!(" scores {}. Play it?", play.score);
            assert!(screen.contains(&question), "{} {play:?}\n{screen}", game.id);
            screen = terminal.keys("Y");
        }
        for (player, total) in (1..).zip(game.play_totals) {
            let name = format!("Player {player} ");
            let row = screen.lines().find(|row| row.contains(&name)).unwrap();
            assert!(row.ends_with(&format!(" {total}")), "{}\n{screen}", game.id);
        }
    }
}

#[test]
#[ignore = "needs the file that KIM1_SCRABBLE_GAMES names"]
fn scrabble_club_scores_them() {
    for game in games() {
        let mut terminal = Terminal::start("scrabble-club");
        let mut screen = terminal.keys("6NONE\rTWO\r\r");
        for play in &game.plays {
            let name = ["One", "Two"][usize::from(play.player) - 1];
            if !screen.contains(&format!("\n{name}: ")) {
                terminal.keys("5Y");
            }
            let (row, column) = play.square();
            let click = terminal.screen.click_report(2 + row, 4 + 3 * column);
            terminal.keys(&click.unwrap());
            let arrow = terminal.screen.cell(2 + row, 4 + 3 * column).unwrap();
            if (arrow.character == 'v') != matches!(play.direction, Direction::Down) {
                terminal.keys(" ");
            }
            for tile in play.tiles.chars() {
                // A letter that is under the cursor already is only passed over.
                while terminal.is_cursor_on(tile) {
                    terminal.keys(&tile.to_string());
                }
                let blank = if tile.is_lowercase() { "?" } else { "" };
                screen = terminal.keys(&format!("{blank}{tile}"));
            }
            let score = screen.split(" scores ").nth(1).unwrap_or_default();
            let score = score.split_whitespace().next();
            let expected = play.score.to_string();
            assert_eq!(score, Some(&*expected), "{} {play:?}\n{screen}", game.id);
            screen = terminal.keys("\r");
            if screen.contains("Play it anyway?") {
                screen = terminal.keys("Y");
            }
        }
        let [first, second] = game.play_totals;
        let totals = format!("One {first}    Two {second}\n");
        assert!(screen.starts_with(&totals), "{}\n{screen}", game.id);
    }
}
