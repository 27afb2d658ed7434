//! Which bytes of a program the monitor can store, and the code that helps with the rest.

use std::ops::RangeInclusive;

use kim1_board::monitor::{IRQV, NMIV, PREG, SAVE};
use kim1_formats::{Image, Segment};

use super::Upload;
use super::monitor::EAL;
use crate::notice::Notice;

/// The status and stack pointer that G starts with: binary mode, and an empty stack.
pub(super) const REGISTERS: [u8; 2] = [0x00, 0xFF];
const SPUSER: u16 = PREG + 1;
const ACC: u8 = 0xF3;

/// What the teletype monitor changes as it runs: its cells, its stack, and its delay's counter.
pub(super) const LIVE: [RangeInclusive<u16>; 3] =
    [0x00F6..=0x00FF, 0x01F8..=0x01FF, 0x17F4..=0x17F4];
/// The line's speed. Nothing may be stored here.
const SPEED: RangeInclusive<u16> = 0x17F2..=0x17F3;
/// The ports and ROM, and the vectors, which are ROM on any board that can be reset.
const NOT_RAM: [RangeInclusive<u16>; 3] = [0x1700..=0x177F, 0x1800..=0x1FFF, 0xFFFA..=0xFFFF];

/// RAM that every board has, with the least likely to be missed first.
const SPARE: [RangeInclusive<u16>; 4] = [
    0x0100..=0x01F7,
    0x1780..=0x17E6,
    0x0200..=0x03FF,
    0x0000..=0x00EE,
];

const LDA_IMMEDIATE: u8 = 0xA9;
const LDA_ZERO_PAGE: u8 = 0xA5;
const STA_ZERO_PAGE: u8 = 0x85;
const STA_ABSOLUTE: u8 = 0x8D;
const JMP: u8 = 0x4C;

pub(super) struct Payload {
    /// The program's bytes that the monitor stores.
    pub program: Image,
    /// How many more the launcher stores.
    pub launched: usize,
    /// What is stored first: those, the launcher and the vectors, but not 17F7 and 17F8.
    pub main: Image,
    /// Those two, which each dump spoils.
    pub last: Image,
    /// Where G is typed.
    pub entry: Option<u16>,
    /// `loader.s`, in a place that the program will take over, if it has one.
    pub loader: Option<Image>,
    pub notices: Vec<Notice>,
}

impl Payload {
    pub(super) fn new(Upload { image, go, .. }: &Upload) -> Payload {
        let start = image.start.filter(|_| *go);
        // G would take 00F2 for the stack pointer, and push onto the program.
        let is_live = |at| is_in(&LIVE, at) || at == SPUSER && start.is_some();
        let is_lost = |at| SPEED.contains(&at) || is_in(&NOT_RAM, at);
        let program = part(image, |at| !is_live(at) && !is_lost(at));
        let (mut main, mut entry, mut launched) = (program.clone(), image.start, 0);

        let mut notices = Vec::new();
        let mut leave_out = |left: Image, why: &str| {
            let warning = || Notice::warning(format!("{} is left out, since {why}", places(&left)));
            notices.extend((!left.is_empty()).then(warning));
        };
        leave_out(
            part(image, |at| SPEED.contains(&at)),
            "the monitor keeps the line's speed there",
        );
        leave_out(
            part(image, |at| is_in(&NOT_RAM, at)),
            "the board has ROM or ports there",
        );
        let live = part(image, is_live);
        match start
            .filter(|_| !live.is_empty())
            .map(|start| launcher(&live, start, image))
        {
            Some(Some((home, code))) => {
                _ = main.insert(home, &code);
                (entry, launched) = (Some(home), live.len());
                notices.push(Notice::note(format!(
                    "the monitor works in {}, so {} bytes of code at {home:04X} fill that in on the \
                     way to the start",
                    places(&live),
                    code.len()
                )));
            }
            Some(None) => leave_out(
                live,
                "the monitor works there, and the program fills the rest",
            ),
            None => leave_out(
                live,
                "the monitor works there; it is filled in if the transfer also starts the program",
            ),
        }

        // As on our own machine, ST and BRK lead to the monitor.
        for vector in [NMIV, IRQV].into_iter().filter(|_| start.is_some()) {
            if main.get(vector).or(main.get(vector + 1)).is_none() {
                _ = main.insert(vector, &SAVE.to_le_bytes());
            }
        }
        let is_last = |at| (EAL..=EAL + 1).contains(&at);
        Payload {
            loader: loader(&program),
            last: part(&main, is_last),
            main: part(&main, |at| !is_last(at)),
            program,
            launched,
            entry,
            notices,
        }
    }
}

/// Code that stores the live bytes and jumps to the start, and where there is room for it.
fn launcher(live: &Image, start: u16, taken: &Image) -> Option<(u16, Vec<u8>)> {
    let mut code = Vec::new();
    for (address, byte) in live.iter() {
        code.extend([LDA_IMMEDIATE, byte]);
        match address.to_le_bytes() {
            [low, 0] => code.extend([STA_ZERO_PAGE, low]),
            [low, high] => code.extend([STA_ABSOLUTE, low, high]),
        }
    }
    code.extend([LDA_ZERO_PAGE, ACC, JMP]);
    code.extend(start.to_le_bytes());
    let length = code.len() as u16;
    let is_free = |&home: &u16| (home..home + length).all(|at| taken.get(at).is_none());
    let homes = |spare: RangeInclusive<u16>| (*spare.start()..=spare.end() + 1 - length).rev();
    let home = SPARE.into_iter().flat_map(homes).find(is_free)?;
    Some((home, code))
}

fn loader(program: &Image) -> Option<Image> {
    let assembly = kim1_asm::assemble(include_str!("loader.s"));
    let code = assembly.expect("the tests assemble it").image();
    // Zero page has G's registers in it, and the 6530's RAM the end of each dump.
    let segments = part(program, |at| at > 0xFF && at >> 8 != EAL >> 8).segments();
    let home = segments.iter().find(|it| it.bytes().len() >= code.len())?;
    Image::from_bytes(home.address(), &code).ok()
}

pub(super) fn is_in(ranges: &[RangeInclusive<u16>], address: u16) -> bool {
    ranges.iter().any(|range| range.contains(&address))
}

pub(super) fn part(image: &Image, is_wanted: impl Fn(u16) -> bool) -> Image {
    let mut part = Image::default();
    for (address, byte) in image.iter().filter(|&(address, _)| is_wanted(address)) {
        _ = part.insert(address, &[byte]);
    }
    part
}

fn places(image: &Image) -> String {
    Segment::list(&image.segments())
}
