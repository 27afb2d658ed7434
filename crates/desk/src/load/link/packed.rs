//! Version 1 of a link's program and machine: JSON, in a zlib stream, in URL-safe base64.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::num::NonZeroU32;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use kim1_asm::Syntax;
use kim1_board::{Charset, Interrupt, Processor};
use kim1_formats::Image;
use kim1_workbench::{Ram, notation};
use serde::{Deserialize, Serialize};

use super::{Carried, Link, is_inside, read, refusal, refusal_of};
use crate::error::Error;
use crate::files::name_of;
use crate::load::K1008_PLACES;

/// The most JSON that a link may unpack to.
pub(super) const MEGABYTES: u64 = 4;

const MOST_SOURCES: usize = 100;
const MOST_CARDS: usize = 100;

const PROCESSORS: [(&str, Processor); 3] = [
    ("6502", Processor::Nmos),
    ("6502-no-ror", Processor::NmosWithoutRor),
    ("65c02", Processor::Cmos),
];
const LINES: [(&str, Interrupt); 2] = [("nmi", Interrupt::Nmi), ("irq", Interrupt::Irq)];
const CHARSETS: [(&str, Charset); 1] = [("cp437", Charset::Cp437)];

/// Bytes in hex, by their first address.
type Blocks = BTreeMap<String, String>;

/// Each field is named and written as the command's option is, and is left out if it has nothing
/// to say. One that this release doesn't know would change the machine, so it is refused.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Packed {
    play: Option<String>,
    name: String,
    load: Blocks,
    poke: Blocks,
    start: Option<String>,
    ram: Option<String>,
    cpu: Option<String>,
    rom: Option<String>,
    /// With this, the jumper is closed.
    baud: Option<NonZeroU32>,
    lower_case: bool,
    timer_to: Option<String>,
    k1008: Option<String>,
    /// Each with its file's name.
    rom_card: Vec<(String, Blocks)>,
    switches: bool,
    dac: bool,
    charset: Option<String>,
    unpaced: bool,
    seed: Option<u64>,
    traps: bool,
    keep_17f3: bool,
    no_diagnoses: bool,
    sources: Vec<(String, String)>,
    syntax: Option<String>,
}

pub(super) fn pack(link: &Link) -> Result<String, Error> {
    use serde_json::Value;
    let mut json = serde_json::to_value(Packed::of(link)).expect("it is plain data");
    let blank = serde_json::to_value(Packed::default()).expect("so is this");
    if let Value::Object(fields) = &mut json {
        fields.retain(|name, value| *value != blank[name]);
    }
    let json = json.to_string();
    check_size(json.as_bytes())?;
    let mut stream = ZlibEncoder::new(Vec::new(), Compression::best());
    let stream = stream.write_all(json.as_bytes()).and(stream.finish());
    Ok(URL_SAFE_NO_PAD.encode(stream.expect("memory can be written")))
}

pub(super) fn unpack(text: &str) -> Result<Link, Error> {
    let damaged = || refusal("is cut short or damaged: ask for it again, whole");
    let stream = URL_SAFE_NO_PAD.decode(text).map_err(|_| damaged())?;
    let mut json = Vec::new();
    let mut reader = ZlibDecoder::new(&stream[..]).take((MEGABYTES << 20) + 1);
    reader.read_to_end(&mut json).map_err(|_| damaged())?;
    check_size(&json)?;
    let packed: Packed = serde_json::from_slice(&json).map_err(|error| match error.is_data() {
        true => refusal("asks for something that this page lacks: it may need a later release"),
        false => damaged(),
    })?;
    packed.into_link()
}

fn check_size(json: &[u8]) -> Result<(), Error> {
    match json.len() as u64 <= MEGABYTES << 20 {
        true => Ok(()),
        false => Err(refusal(format!(
            "is too large: the limit is {MEGABYTES} MB when it is unpacked"
        ))),
    }
}

impl Packed {
    fn of(link: &Link) -> Packed {
        let (setup, address) = (&link.wishes.setup, |address| format!("{address:04X}"));
        let sources = link.sources.iter().map(|(name, text)| {
            let parts = Vec::from_iter(name.iter().map(|part| part.to_string_lossy()));
            (parts.join("/"), text.clone())
        });
        let (play, name, load) = match &link.program {
            Carried::Bundled(game) => (Some(game.name.into()), String::new(), Blocks::new()),
            Carried::Bytes(name, image) => (None, name.clone(), blocks(image)),
        };
        Packed {
            play,
            name,
            load,
            poke: blocks(&setup.pokes),
            start: setup.start.map(address),
            ram: (link.wishes.ram.iter().find(|ram| **ram != Ram::Stock)).map(Ram::to_string),
            cpu: name_in(&PROCESSORS[1..], Some(setup.processor)),
            rom: (!kim1_roms::is_ours(&setup.rom)).then(|| hex(&setup.rom)),
            baud: setup.tty.then_some(setup.baud),
            lower_case: setup.lower_case,
            timer_to: name_in(&LINES, setup.timer_to),
            k1008: setup.k1008.map(address),
            rom_card: setup.rom_cards.iter().map(card).collect(),
            switches: setup.switches,
            dac: setup.dac,
            charset: name_in(&CHARSETS, Some(setup.charset)),
            unpaced: setup.unpaced,
            seed: setup.cold,
            traps: setup.traps,
            keep_17f3: setup.keeps_17f3,
            no_diagnoses: !setup.diagnoses,
            sources: sources.take(MOST_SOURCES).collect(),
            syntax: link.wishes.syntax.map(|syntax| syntax.name().into()),
        }
    }

    fn into_link(self) -> Result<Link, Error> {
        let mut link = Link::to(match &self.play {
            Some(name) => Carried::bundled(name)?,
            None => Carried::named(&self.name, image("load", &self.load)?),
        });
        let ram = read("ram", self.ram.as_deref(), str::parse)?;
        link.wishes.ram = Some(ram.unwrap_or(Ram::Stock));
        link.wishes.baud = self.baud;
        link.wishes.has_processor = true;
        link.wishes.syntax = self.syntax.as_deref().and_then(Syntax::named);
        if (self.baud).is_some_and(|baud| !(110..=9600).contains(&baud.get())) {
            return Err(refusal_of("baud", "it must be from 110 to 9600"));
        }

        let setup = &mut link.wishes.setup;
        setup.pokes = image("poke", &self.poke)?;
        setup.start = read("start", self.start.as_deref(), notation::address)?;
        let processor = read("cpu", self.cpu.as_deref(), |it| named(&PROCESSORS, it))?;
        setup.processor = processor.unwrap_or(Processor::Nmos);
        setup.timer_to = read("timer", self.timer_to.as_deref(), |it| named(&LINES, it))?;
        setup.k1008 = read("k1008", self.k1008.as_deref(), |text| {
            let base = notation::address(text).ok();
            base.filter(|base| K1008_PLACES.contains(base))
                .ok_or("the card can't lie there")
        })?;
        let rom = read("rom", self.rom.as_deref(), |text| {
            let bytes = notation::bytes(text).unwrap_or_default();
            bytes.try_into().map_err(|_| "it must have 2048 bytes")
        })?;
        setup.rom = rom.unwrap_or(setup.rom);
        if self.rom_card.len() > MOST_CARDS {
            return Err(refusal(format!("has more than {MOST_CARDS} ROM cards")));
        }
        for (name, bytes) in &self.rom_card {
            let name = name.chars().filter(|c| !c.is_control()).take(60).collect();
            setup.rom_cards.push((name, image("rom-card", bytes)?));
        }
        let charset = read("charset", self.charset.as_deref(), |it| {
            named(&CHARSETS, it)
        })?;
        (setup.charset, setup.unpaced) = (charset.unwrap_or_default(), self.unpaced);
        (setup.switches, setup.dac) = (self.switches, self.dac);
        (setup.cold, setup.lower_case) = (self.seed, self.lower_case);
        (setup.keeps_17f3, setup.diagnoses) = (self.keep_17f3, !self.no_diagnoses);
        setup.traps = self.traps && setup.processor != Processor::Cmos;

        let sources = self.sources.into_iter().take(MOST_SOURCES);
        link.sources = sources.map(|(name, text)| (name.into(), text)).collect();
        link.sources.retain(|(name, _)| is_inside(name));
        Ok(link)
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

fn blocks(image: &Image) -> Blocks {
    let segments = image.segments().into_iter();
    let blocks = segments.map(|it| (format!("{:04X}", it.address()), hex(it.bytes())));
    blocks.collect()
}

/// Its folder is left out.
fn card((path, image): &(String, Image)) -> (String, Blocks) {
    (name_of(path), blocks(image))
}

fn image(field: &str, blocks: &Blocks) -> Result<Image, Error> {
    let mut image = Image::default();
    for (address, bytes) in blocks {
        let address = notation::address(address).map_err(|error| refusal_of(field, error))?;
        let bytes = notation::bytes(bytes).map_err(|error| refusal_of(field, error))?;
        let stored = image.insert(address, &bytes);
        stored.map_err(|error| refusal_of(field, error))?;
    }
    Ok(image)
}

fn name_in<T: PartialEq>(table: &[(&str, T)], value: Option<T>) -> Option<String> {
    let row = table.iter().find(|row| Some(&row.1) == value.as_ref());
    row.map(|row| row.0.into())
}

fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Result<T, &'static str> {
    let row = table.iter().find(|row| row.0 == name);
    row.map(|row| row.1).ok_or("this page has no such part")
}
