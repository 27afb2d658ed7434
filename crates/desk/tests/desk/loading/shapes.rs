//! Programs of our own, in the shapes that published ones have and in about their proportions.
//!
//! Each adds up a table, through subroutines, from a value that only its first instructions set,
//! and shows the sum. So it shows the right one only if it was placed and started rightly.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use kim1_desk::load::{Guessing, Named, Order, Origin, Plan, Program, Source, Wishes};
use kim1_formats::{Format, Image, ReadOptions, WriteOptions};
use kim1_workbench::{NoHost, Script, Workbench};

use {Kind::*, Saved::*};

/// What a program does with its sum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Leds,
    /// Waits in the dark for a key first.
    LedsAfterKey,
    Teletype,
    /// Reads the break key and hides the echo, at the ports of the LEDs.
    TeletypeAndPorts,
    /// Follows the jumper.
    Either,
    /// Sizes memory, and is slow to say anything.
    Basic,
    /// Prints from a workspace at 2000.
    Workspace,
    /// Keeps it in RAM at 0800.
    Buffer,
    /// Fills the K-1008 at this page with it.
    Card(u8),
    /// Stores it and goes back to the monitor.
    OneShot,
    /// Shows it from a BRK, whose vector the user has to set.
    Vector,
}

/// What its files are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Saved {
    Ptp,
    Raw,
    Kimplement,
    /// Intel HEX, with the last byte's address + 1 in its end record.
    EndAddress,
    /// A paper tape whose addresses begin at 0000.
    PunchedFromZero,
}

/// How many in a hundred, and their layout. That is ranges, with `|` between files, and in each
/// range its pieces: the `E`ntry, the main `L`oop, `S`ubroutines, the `T`able, `V`ariables with
/// their first values, te`X`t, an interrupt `H`andler, unused `C`ode, `P`adding and a `R`eset vector.
#[rustfmt::skip]
pub(crate) const SHAPES: &[(u64, Kind, Saved, &str)] = &[
    // The entry is 0200.
    (10, Leds, Ptp, "0200:ELST"),
    (3, LedsAfterKey, Raw, "0200:ELST"),
    (7, Teletype, Ptp, "0200:ELSTX"),
    (3, TeletypeAndPorts, Ptp, "0200:ELSTX"),
    (1, Either, Ptp, "0200:ELSTX"),
    (2, Leds, EndAddress, "0200:ELST"),
    (1, Teletype, EndAddress, "0200:ELSTX"),
    (1, Leds, PunchedFromZero, "0200:ELST"),
    (2, Leds, Kimplement, "0200:ELST"),
    (2, Leds, Kimplement, "0003:T | 0200:ELS"),
    (3, Leds, Ptp, "0000:T | 0200:ELS"),
    (2, Leds, Ptp, "0200:EL | 0100:S | 1780:T"),
    (2, Teletype, Ptp, "0200:ELS | 0400:XXXXT"),
    (1, Leds, Raw, "0200:ELS | 0000:T"),
    (1, Workspace, Ptp, "0100:S 0200:ELTXCCC"),
    (1, Buffer, Ptp, "0200:ELST"),
    (4, OneShot, Ptp, "0200:ELST"),
    (4, Vector, Ptp, "0200:ELSTH"),
    // 2000.
    (4, Teletype, Ptp, "2000:ELSTXCCCC"),
    (2, Teletype, Raw, "2000:ELSTXCCCC"),
    (2, TeletypeAndPorts, Ptp, "0020:T | 2000:ELSXCCCC"),
    (2, Basic, Ptp, "2000:ELSTXCCCCCCCC"),
    // Zero page.
    (3, Leds, Ptp, "0000:ELST"),
    (1, Leds, Raw, "0000:ELST"),
    (1, Teletype, Ptp, "0000:ELS 0200:XT"),
    (1, Leds, Ptp, "0000:EL 0100:C | 0200:STCC"),
    (2, Leds, Ptp, "0000:E 0100:S 0200:LTCC"),
    (1, Card(0x20), Ptp, "0000:ELS 0200:TCC"),
    (2, Leds, Ptp, "0000:VELST"),
    (1, Card(0xA0), Ptp, "0000:TEL 0200:SCC"),
    // 0100 and 1780.
    (1, OneShot, Ptp, "0100:ELST"),
    (1, Leds, Raw, "0100:ELST"),
    (1, Leds, Kimplement, "0000:T | 0100:EL | 0200:SCC"),
    (1, Leds, Ptp, "0000:T 0100:EL 0200:XSC"),
    (1, LedsAfterKey, Ptp, "0000:T | 0100:E | 0200:LSCC"),
    (1, OneShot, Raw, "1780:ELST"),
    (2, Leds, Ptp, "0000:T | 0200:SCC | 1780:EL"),
    (1, Leds, Ptp, "0000:T | 0200:LSCC | 1780:E"),
    // Elsewhere.
    (2, Leds, Ptp, "0300:ELST"),
    (1, Leds, Raw, "0300:ELST"),
    (2, Teletype, Ptp, "0400:ELSTX"),
    (2, Teletype, Ptp, "D700:ELSTXCC"),
    (1, Teletype, Ptp, "0110:ELS | 0200:XXT"),
    (2, Leds, Ptp, "0200:SELT"),
    (2, Teletype, Ptp, "0200:XXELST"),
    (1, Leds, Ptp, "0360:HELS 0000:T"),
    (2, Basic, Ptp, "2000:TSCCCCCCCCCCCCXLE"),
    (1, Teletype, Raw, "E000:PELSTXCCR"),
    (1, Leds, Ptp, "0380:T | 0300:ELS"),
    (1, TeletypeAndPorts, Ptp, "0000:T | 0500:XELS"),
    (1, Leds, Ptp, "0000:T 0200:X 0305:ELS"),
];

pub(crate) struct Sample {
    kind: Kind,
    sum: u8,
    files: Vec<(String, Vec<u8>)>,
    /// What its instructions tell the user to store.
    pokes: Image,
}

impl Sample {
    pub(crate) fn new(kind: Kind, saved: Saved, layout: &str, seed: u64) -> Sample {
        let mut writer = Writer::new(kind, seed);
        let mut files = Vec::new();
        for file in layout.split('|') {
            let ranges = file
                .split_whitespace()
                .map(|range| range.split_once(':').unwrap());
            files.push(Vec::from_iter(
                ranges.map(|(at, pieces)| writer.range(at, pieces)),
            ));
        }
        let source = &writer.source;
        let assembly = kim1_asm::assemble(source).unwrap_or_else(|error| panic!("{error}{source}"));
        let (memory, origin) = (assembly.image(), assembly.origin().unwrap());
        let byte = |address: u16| memory[usize::from(address - origin)];
        let address = |name: &str| assembly.address_of(name).unwrap();
        let save = |(number, ranges): (usize, &Vec<String>)| {
            let mut image = Image::default();
            for range in ranges {
                let (first, last) = (address(range), address(&format!("{range}_last")));
                image
                    .insert(first, &Vec::from_iter((first..=last).map(byte)))
                    .unwrap();
            }
            saved.file(number, image)
        };
        let mut pokes = Image::default();
        if kind == Vector {
            pokes
                .insert(0x17FE, &address("handler").to_le_bytes())
                .unwrap();
        }
        Sample {
            kind,
            sum: writer.sum,
            files: files.iter().enumerate().map(save).collect(),
            pokes,
        }
    }

    pub(crate) fn plan(&self, guessing: Guessing) -> Plan {
        let mut wishes = Wishes::new(kim1_roms::MONITOR);
        (wishes.guessing, wishes.setup.pokes) = (guessing, self.pokes.clone());
        let read = |(name, bytes): &(String, Vec<u8>)| {
            let mut options = ReadOptions::default();
            options.name = Some(name.into());
            let file = kim1_formats::read_bytes(bytes, &options).unwrap();
            Program {
                name: name.clone(),
                image: file.image.clone(),
                origin: Origin::File(file),
            }
        };
        let named = self
            .files
            .iter()
            .map(|file| Named::from(Path::new(&file.0)));
        let order = Order::new(named.map(Source::File), wishes);
        Plan::new(order, self.files.iter().map(read).collect())
    }

    /// Whether GO makes it show its sum.
    pub(crate) fn runs_on(&self, plan: &Plan) -> bool {
        let sum = format!("{:02X}", self.sum);
        let leds = format!("expect mem 00F9 {sum} 34 12 within 2s; expect display \"1234 ..\"");
        let script = match self.kind {
            Leds | Buffer | Vector | Either => leds,
            LedsAfterKey => format!("wait 100ms; keys 1; {leds}"),
            Teletype | TeletypeAndPorts | Basic | Workspace => format!("expect tty \"={sum}\""),
            Card(page) if plan.setup.k1008 != Some(u16::from(page) << 8) => return false,
            Card(page) => format!("expect mem {:02X}3F {sum} within 2s", page + 0x1F),
            OneShot => format!("expect mem 00E8 {sum} 01 within 2s"),
        };
        let mut bench = Workbench::new(&plan.setup, NoHost);
        let go = Script::go(&bench).run(&mut bench);
        go.is_ok() && Script::parse(&script).unwrap().run(&mut bench).is_ok()
    }
}

impl Saved {
    fn file(self, number: usize, image: Image) -> (String, Vec<u8>) {
        let write = |image: &Image, format| {
            kim1_formats::write(image, format, &WriteOptions::default()).unwrap()
        };
        let span = image.span().unwrap();
        let (extension, bytes) = match self {
            Ptp => ("ptp", write(&image, Format::Ptp)),
            PunchedFromZero => ("ptp", write(&image.moved_to(0).unwrap(), Format::Ptp)),
            Raw => ("bin", write(&image, Format::Raw)),
            Kimplement => {
                let header = (span.start() + 0x4000).to_le_bytes();
                ("bin", [&header, &write(&image, Format::Raw)[..]].concat())
            }
            EndAddress => {
                let [high, low] = (span.end() + 1).to_be_bytes();
                let sum = high.wrapping_add(low).wrapping_add(1).wrapping_neg();
                let text = String::from_utf8(write(&image, Format::Ihex)).unwrap();
                let end = format!(":00{high:02X}{low:02X}01{sum:02X}");
                ("hex", text.replace(":00000001FF", &end).into())
            }
        };
        (format!("{number}.{extension}"), bytes)
    }
}

struct Writer {
    kind: Kind,
    random: u64,
    source: String,
    table: Vec<u8>,
    sum: u8,
    /// The pieces that have been written.
    done: BTreeSet<char>,
    ranges: usize,
}

impl Writer {
    const FIRST_VALUE: u8 = 0x5A;

    fn new(kind: Kind, seed: u64) -> Writer {
        let mut writer = Writer {
            kind,
            random: seed,
            source: ".include \"kim1.inc\"\nsum = $E0\npointer = $E2\nscratch = $E4\n".into(),
            table: Vec::new(),
            sum: 0,
            done: BTreeSet::new(),
            ranges: 0,
        };
        writer.table = Vec::from_iter((0..24).map(|_| writer.below(256) as u8));
        writer.sum = (writer.table.iter()).fold(Writer::FIRST_VALUE, |a, b| a.wrapping_add(*b));
        writer
    }

    fn below(&mut self, limit: usize) -> usize {
        self.random = (self.random.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1);
        (self.random >> 33) as usize % limit
    }

    /// Returns the label of its first byte.
    fn range(&mut self, address: &str, pieces: &str) -> String {
        self.ranges += 1;
        let name = format!("range{}", self.ranges);
        _ = writeln!(self.source, ".org ${address}\n{name}:");
        for piece in pieces.chars() {
            let text = self.piece(piece).replace("; ", "\n");
            _ = writeln!(self.source, "{text}");
        }
        _ = writeln!(self.source, "{name}_last = * - 1");
        name
    }

    fn piece(&mut self, piece: char) -> String {
        let is_first = self.done.insert(piece);
        match piece {
            'E' => self.entry(),
            'L' => self.main_loop(),
            'S' => {
                let before = self.arithmetic(4);
                format!(
                    "total: ldx #23; next: jsr add; dex; bpl next; rts; \
                     add: {before}; lda sum; clc; adc table,x; sta sum; rts"
                )
            }
            'T' => format!(
                "table: .byte {}",
                format!("{:?}", self.table).trim_matches(['[', ']'])
            ),
            'V' => format!(".byte 2, {}, 0", self.below(256)),
            'X' => {
                let label = if is_first { "text:" } else { "" };
                let lines = [
                    "WELCOME, TRAVELLER. ",
                    "Let us see what you know! ",
                    " YOUR MOVE? ",
                ];
                let text = String::from_iter((0..4).map(|_| lines[self.below(3)]));
                format!("{label} .byte \"{text}\", 0")
            }
            'H' => "handler: pha; lda sum; sta INH; pla; rti".into(),
            'C' => Vec::from_iter((0..4).map(|_| self.unused_routine())).join("; "),
            'P' => ".res 2048, $FF".into(),
            'R' => ".res $FFFA - *, $FF; .word entry, entry, entry".into(),
            _ => panic!("no piece is called {piece}"),
        }
    }

    /// It opens with CLD in a third, an immediate load in a third, and a jump or call in a fifth.
    fn entry(&mut self) -> String {
        let opening = match self.below(15) {
            0..=2 => "cld",
            3..=4 => "cld; ldx #$FF; txs",
            5..=7 => "lda #0; sta scratch",
            8..=9 => "ldx #$FF; txs",
            10..=11 => "jmp cold; jmp main; cold:",
            12 => "jsr INIT1",
            13 => "sei",
            _ => "ldy #0",
        };
        let first = Writer::FIRST_VALUE;
        format!("entry: {opening}; lda #{first}; sta sum; jsr total; jmp main")
    }

    fn main_loop(&mut self) -> String {
        const SHOW: &str = "lda #$12; sta POINTH; lda #$34; sta POINTL; \
                            show: jsr SCANDS; jsr GETKEY; jmp show";
        const PRINT: &str = "lda #'='; jsr put; lda sum; jsr PRTBYT; \
                             talk: jsr GETCH; jmp talk; put: jmp OUTCH";
        const AT_2000: &str = "ldy #0; sty pointer; lda #$20; sta pointer+1";
        let leds = format!("lda sum; sta INH; {SHOW}");
        let body = match self.kind {
            Leds => leds,
            LedsAfterKey => format!("jsr GETKEY; cmp #1; bne main; {leds}"),
            Teletype => PRINT.into(),
            TeletypeAndPorts => format!("bit SAD; lda #7; sta SBD; {PRINT}"),
            Either => format!("jsr INIT1; lda #1; bit SAD; bne panel; {PRINT}; panel: {leds}"),
            Basic => format!(
                "ldy #0; sty pointer; lda #$40; sta pointer+1; \
                 size: lda #$55; sta (pointer),y; cmp (pointer),y; bne sized; \
                 inc pointer; bne size; inc pointer+1; bne size; sized: {PRINT}"
            ),
            Workspace => {
                format!("{AT_2000}; lda #0; clear: sta (pointer),y; iny; bne clear; {PRINT}")
            }
            Buffer => format!("lda sum; sta $0800; lda $0800; sta INH; {SHOW}"),
            Card(page) => format!(
                "ldy #0; sty pointer; lda #{page}; sta pointer+1; ldx #32; lda sum; \
                 fill: sta (pointer),y; iny; bne fill; inc pointer+1; dex; bne fill; jmp *"
            ),
            OneShot => "lda sum; sta $E8; inc $E9; jmp START".into(),
            Vector => format!("brk; nop; {SHOW}"),
        };
        format!("main: {body}")
    }

    fn unused_routine(&mut self) -> String {
        let (length, ending) = (3 + self.below(8), self.below(4));
        let ending = ["rts", "rts", "jsr add; rts", "jmp main"][ending];
        format!("{}; {ending}", self.arithmetic(length))
    }

    fn arithmetic(&mut self, length: usize) -> String {
        let all = [
            "lda scratch",
            "sta scratch+1",
            "inc scratch",
            "and #$0F",
            "ldy #3",
            "lsr a",
            "tay",
            "eor scratch+1",
            "sec",
            "cmp #9",
        ];
        Vec::from_iter((0..length).map(|_| all[self.below(all.len())])).join("; ")
    }
}
