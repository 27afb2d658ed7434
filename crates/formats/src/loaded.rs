//! The result of reading, as the readers build it up.

use crate::{Advice, Format, Image, Place, ReadError, tape};

/// Where bytes go when neither the file nor the user says: the first page that is all the user's.
const DEFAULT_ADDRESS: u16 = 0x0200;

/// Past this many, more warnings would only bury the first.
const MOST_WARNINGS: usize = 10;

/// A file that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The format that it was read as.
    pub format: Format,
    /// All that it holds.
    pub image: Image,
    /// Its cassette records, in order and at the addresses that the tape gives them.
    pub records: Vec<tape::Record>,
    /// What was assumed, for the user to know.
    pub notices: Vec<String>,
    /// What is suspicious, though no data is known to be wrong.
    pub warnings: Vec<String>,
    /// What the monitor of a real KIM-1 would stumble over, though we don't.
    #[doc(hidden)]
    pub hazards: Vec<String>,
}

impl Loaded {
    pub(crate) fn new(format: Format) -> Self {
        Self {
            format,
            image: Image::default(),
            records: Vec::new(),
            notices: Vec::new(),
            warnings: Vec::new(),
            hazards: Vec::new(),
        }
    }

    /// Places bytes that came with no address.
    pub(crate) fn without_address(
        format: Format,
        bytes: &[u8],
        at: Option<u16>,
    ) -> Result<Self, ReadError> {
        let mut loaded = Self::new(format);
        let is_all_of_memory = bytes.len() == 0x1_0000;
        let address = at.unwrap_or(if is_all_of_memory { 0 } else { DEFAULT_ADDRESS });
        loaded.image = Image::from_bytes(address, bytes)?;
        if at.is_none() {
            loaded.notices.push(format!(
                "this {} has no address, so it goes to {address:04X}; {}",
                format.description(),
                Advice::ChooseAddress
            ));
        }
        Ok(loaded)
    }

    /// Adds the bytes of one record or line, with a warning if they change earlier ones.
    pub(crate) fn store(
        &mut self,
        place: Place,
        address: u64,
        bytes: &[u8],
    ) -> Result<(), ReadError> {
        let address = in_64k(place, address)?;
        let changes = |&(at, &new): &(u16, &u8)| self.image.get(at).is_some_and(|old| old != new);
        if let Some((at, _)) = (address..=u16::MAX).zip(bytes).find(changes) {
            self.warn(format!(
                "{place}: this replaces different bytes given earlier for {at:04X}"
            ));
        }
        self.image
            .insert(address, bytes)
            .map_err(|error| place.damaged(error))
    }

    pub(crate) fn start_at(&mut self, place: Place, address: u64) -> Result<(), ReadError> {
        self.image.start = Some(in_64k(place, address)?);
        Ok(())
    }

    /// Takes an address for the start only if there is a byte to run there. Tools that must fill
    /// in the field put 0000 in it, or the address after the last byte.
    pub(crate) fn start_if_loaded(&mut self, address: u16) {
        if self.image.get(address).is_some() {
            self.image.start = Some(address);
        }
    }

    pub(crate) fn warn_of_missing_end(&mut self) {
        self.warn("there is no end record, so the file may have been cut short".into());
    }

    pub(crate) fn warn(&mut self, warning: String) {
        match self.warnings.len() {
            ..MOST_WARNINGS => self.warnings.push(warning),
            MOST_WARNINGS => self.warnings.push("further warnings are not shown".into()),
            _ => {}
        }
    }
}

fn in_64k(place: Place, address: u64) -> Result<u16, ReadError> {
    address
        .try_into()
        .map_err(|_| place.damaged(format!("the address {address:X} is past FFFF")))
}
