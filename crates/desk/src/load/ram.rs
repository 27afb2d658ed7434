//! Which bytes have RAM to go to, and how much RAM to fit.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use kim1_board::{Device, Expansion, Kim1};
use kim1_formats::Image;
use kim1_workbench::Ram;

/// The display card's 8K, of which 8000 bytes are shown.
const K1008_BYTES: u16 = 0x2000;
/// The addresses at which that card can begin.
pub(crate) const K1008_PLACES: [u16; 6] = [0x2000, 0x4000, 0x6000, 0x8000, 0xA000, 0xC000];

/// Which addresses have a byte of RAM to themselves.
pub(super) struct Fitted(Kim1);

/// With all the RAM that can be fitted.
static FULLEST: LazyLock<Fitted> = LazyLock::new(|| Fitted::new(&everything().expansion()));

impl Fitted {
    pub(super) fn new(expansion: &Expansion) -> Fitted {
        Fitted(Kim1::expanded(&[0; _], expansion))
    }

    /// The part of an image for which RAM could be fitted, but is not.
    pub(super) fn lacks(&self, image: &Image) -> Image {
        part(image, |address| self.lacks_at(address))
    }

    fn holds(&self, image: &Image) -> bool {
        !image.iter().any(|(address, _)| self.lacks_at(address))
    }

    fn lacks_at(&self, address: u16) -> bool {
        !is_ram(&self.0, address) && is_ram(&FULLEST.0, address)
    }
}

/// The part of an image where the board has its ROMs, ports or vectors.
pub(super) fn unloadable(image: &Image) -> Image {
    part(image, |address| !is_ram(&FULLEST.0, address))
}

pub(crate) fn expansion(ram: &Ram, k1008: Option<u16>) -> Expansion {
    let card = k1008.map(self::k1008);
    card.into_iter().fold(ram.expansion(), Expansion::with)
}

/// The addresses of a display card that is fitted here.
pub(super) fn k1008(base: u16) -> RangeInclusive<u16> {
    base..=base + (K1008_BYTES - 1)
}

/// The least RAM that holds an image and is no less than any of these usual sizes.
pub(super) fn needed(image: &Image, k1008: Option<u16>, least: &[Ram]) -> Ram {
    let usual = [Ram::Stock, Ram::FiveK, Ram::SixtyFourK];
    let first = usual.iter().rposition(|size| least.contains(size));
    let holds = |ram: &Ram| Fitted::new(&expansion(ram, k1008)).holds(image);
    let mut large_enough = usual.into_iter().skip(first.unwrap_or(0));
    // Only the gap at 1400-16FF is left.
    large_enough.find(holds).unwrap_or_else(everything)
}

/// The least RAM that is no less than this, and has these addresses too.
pub(super) fn with_room_at(ram: &Ram, k1008: Option<u16>, addresses: &[u16]) -> Ram {
    if addresses.is_empty() || matches!(ram, Ram::Ranges(_)) {
        return ram.clone();
    }
    let mut wanted = Image::default();
    for &address in addresses {
        _ = wanted.insert(address, &[0]);
    }
    needed(&wanted, k1008, std::slice::from_ref(ram))
}

/// RAM that has both what a machine has and this.
pub(crate) fn enlarged(machine: &Kim1, more: &Ram) -> Ram {
    let added = Fitted::new(&more.expansion());
    let mut both = Image::default();
    for address in (0..=0xFFFF).filter(|&at| is_ram(machine, at) || is_ram(&added.0, at)) {
        _ = both.insert(address, &[0]);
    }
    needed(&both, None, &[])
}

/// All that a machine's RAM holds.
pub(crate) fn contents(machine: &Kim1) -> Image {
    let mut image = Image::default();
    for address in (0..=0xFFFF).filter(|&address| is_ram(machine, address)) {
        _ = image.insert(address, &[machine.peek(address)]);
    }
    image
}

pub(super) fn everything() -> Ram {
    Ram::Ranges(vec![0x0000..=0x16FF, 0x2000..=0xFFFF])
}

pub(crate) fn is_ram(machine: &Kim1, address: u16) -> bool {
    machine.decode(address) == (Device::Ram, address)
}

pub(super) fn part(image: &Image, wanted: impl Fn(u16) -> bool) -> Image {
    let mut part = Image::default();
    for (address, byte) in image.iter().filter(|&(address, _)| wanted(address)) {
        _ = part.insert(address, &[byte]);
    }
    part
}
