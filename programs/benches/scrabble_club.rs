//! Scrabble Club's expert against its medium player, whose strategy is the first Scrabble's.
//!
//! `cargo bench -p kim1-programs --bench scrabble_club [-- GAMES]` has the 6502 program play each
//! seed twice, with the seats swapped, and watches the screen. Every figure is exact and repeatable.

use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, thread};

use kim1_board::{Cycles, Expansion, Kim1, Pace};

/// The error in a time, and short enough to tell one character from the next.
const GLANCE: Cycles = Cycles::millis(1);
const LONGEST_GAME: Cycles = Cycles::seconds(1800);

const WHEEL: &[u8] = b"|/-\\\x08";

#[derive(Default)]
struct Game {
    /// The expert's, and then the medium player's.
    scores: [i32; 2],
    thoughts: [Vec<Cycles>; 2],
}

fn main() {
    let games = env::args().find_map(|argument| argument.parse().ok());
    let (games, next) = (games.unwrap_or(1000), AtomicU64::new(0));
    let play_some = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let numbers = numbers.take_while(|&number| number < games);
        Vec::from_iter(numbers.map(|number| play(1 + number / 2, number % 2 == 0)))
    };
    let played: Vec<Game> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = Vec::from_iter((0..cores).map(|_| scope.spawn(play_some)));
        let results = threads.into_iter().map(|thread| thread.join().unwrap());
        results.flatten().collect()
    });
    for (side, name) in ["Expert", "Medium"].into_iter().enumerate() {
        let has_won = |game: &&Game| game.scores[side] > game.scores[1 - side];
        let wins = played.iter().filter(has_won).count();
        let mean = played.iter().map(|game| game.scores[side]).sum::<i32>() / games as i32;
        let mut times = Vec::from_iter(played.iter().flat_map(|game| &game.thoughts[side]));
        times.sort();
        let [median, slow, longest] =
            [50, 90, 100].map(|part| times[(times.len() - 1) * part / 100].0);
        println!(
            "{name}: {wins} wins of {games}, mean score {mean}; cycles of thought in {} turns: \
             median {median}, nine in ten under {slow}, longest {longest}",
            times.len()
        );
    }
}

fn play(seed: u64, expert_begins: bool) -> Game {
    let mut all = kim1_programs::ALL.iter();
    let program = all.find(|program| program.name == "scrabble-club").unwrap();
    let mut kim = Kim1::expanded(kim1_roms::MONITOR, &Expansion::to_64k());
    kim.scramble(seed);
    for &(address, bytes) in program.segments {
        for (address, &byte) in (address..).zip(bytes) {
            kim.poke(address, byte);
        }
    }
    kim.set_jumper(true);
    kim.teletype_mut().set_baud(program.baud.unwrap());
    kim.reset();
    // As many keys either way, so that the deal is the same.
    let seats = if expert_begins { "1112" } else { "1122" };
    for key in format!("\x7F0200 G{seats}\r").bytes() {
        kim.teletype_mut().send(key, Pace::WhenAwaited);
    }

    let (mut game, mut paper, mut thinking) = (Game::default(), Vec::new(), None);
    while !paper.ends_with(b"Winner") && !paper.ends_with(b"a tie") {
        assert!(kim.now() < LONGEST_GAME, "seed {seed} has hung");
        kim.run_for(GLANCE);
        for byte in kim.teletype_mut().take_printed() {
            paper.push(byte);
            if let Some((side, since)) = thinking.take_if(|_| !WHEEL.contains(&byte)) {
                let thoughts: &mut Vec<Cycles> = &mut game.thoughts[side as usize];
                thoughts.push(kim.now() - since);
            } else if let Some(before) = paper.strip_suffix(b" is thinking ") {
                thinking = Some((before.ends_with(b"Medium"), kim.now()));
            }
        }
    }
    let mut terminal = vt100::Parser::new(24, 80, 0);
    terminal.process(&paper);
    let screen = terminal.screen().contents();
    game.scores = ["Expert ", "Medium "].map(|name| {
        let (_, after) = screen.split_once(name).unwrap();
        after.split_whitespace().next().unwrap().parse().unwrap()
    });
    game
}
