//! The key that winds time back.

use std::time::Duration;

use kim1_board::Cycles;
use kim1_workbench::Workbench;

/// How far one tap winds back.
const TAP: Cycles = Cycles::seconds(1);

/// Steps this close together come from a key that is held, which winds at this many times the
/// true speed.
const HELD: Duration = Duration::from_millis(100);
const WINDING_SPEED: u64 = 4;

/// The latest step back, if there has been one.
#[derive(Default)]
pub(crate) struct Rewind(Option<Step>);

struct Step {
    taken: Duration,
    /// Where the first of this run of steps began.
    from: Cycles,
    reached: Cycles,
}

impl Rewind {
    /// Winds back a second for a tap, and smoothly for a key that is held, whether this is called
    /// in every frame or at each of the key's repeats. Returns a sentence that says how far.
    pub(crate) fn step(&mut self, bench: &mut Workbench, wall: Duration) -> String {
        let now = bench.machine().now();
        let since = |step: &Step| wall.saturating_sub(step.taken);
        let (from, target) = match self.0.take().filter(|step| since(step) < HELD) {
            Some(step) => {
                let distance = Cycles(since(&step).as_micros() as u64) * WINDING_SPEED;
                (step.from, step.reached - distance)
            }
            None => (now, now - TAP),
        };
        bench.wind_back(now - target);
        let (taken, reached) = (wall, bench.machine().now());
        self.0 = Some(Step {
            taken,
            from,
            reached,
        });
        let seconds = (from - reached).0 as f64 / 1e6;
        if reached > target + Cycles::millis(1) || target == Cycles(0) {
            format!("Wound back {seconds:.1} s, which is as far as history goes.")
        } else {
            format!("Wound back {seconds:.1} s.")
        }
    }
}
