//! Sound files, to and from the half periods of the tones in them.

pub(crate) mod wav;

use std::time::Duration;

/// Room for all 64K at the monitor's speed, which takes over two hours.
const LONGEST_RECORDING: Duration = Duration::from_secs(4 * 60 * 60);
const LONGEST_RECORDING_TEXT: &str = "4 hours";

/// Below this the high tone would be past half the sample rate.
const LOWEST_RATE: u32 = 8_000;
const HIGHEST_RATE: u32 = 768_000;
