//! Samples that wait for a device which asks for them, as those of Windows and macOS do.

use std::collections::VecDeque;

pub(super) struct Queue {
    samples: VecDeque<i16>,
    capacity: usize,
    is_playing: bool,
}

impl Queue {
    pub(super) fn new(capacity: usize) -> Queue {
        Queue {
            samples: VecDeque::with_capacity(capacity),
            capacity,
            is_playing: false,
        }
    }

    /// How many samples have yet to be heard, if it is playing.
    pub(super) fn queued(&self) -> Option<usize> {
        self.is_playing.then_some(self.samples.len())
    }

    /// Returns those that there was no room for.
    pub(super) fn add<'a>(&mut self, samples: &'a [i16]) -> &'a [i16] {
        let (taken, left) = samples.split_at(samples.len().min(self.capacity - self.samples.len()));
        self.samples.extend(taken);
        left
    }

    /// Gives all channels the same sound. Having run dry, it is silent until it is half full, since
    /// one long gap is better than many short ones.
    pub(super) fn play(&mut self, buffer: &mut [f32], channels: usize) {
        self.is_playing |= self.samples.len() >= self.capacity / 2;
        for frame in buffer.chunks_mut(channels) {
            let sample = self.samples.pop_front_if(|_| self.is_playing);
            self.is_playing = sample.is_some();
            frame.fill(f32::from(sample.unwrap_or(0)) / 32768.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(queue: &mut Queue) -> [i16; 6] {
        let mut buffer = [1.0; 6];
        queue.play(&mut buffer, 2);
        buffer.map(|sample| (sample * 32768.0) as i16)
    }

    #[test]
    fn it_plays_once_half_full_and_waits_again_after_running_dry() {
        let mut queue = Queue::new(8);
        queue.add(&[1, 2, 3]);
        assert_eq!((played(&mut queue), queue.queued()), ([0; 6], None));
        queue.add(&[-4]);
        assert_eq!(
            (played(&mut queue), queue.queued()),
            ([1, 1, 2, 2, 3, 3], Some(1))
        );
        assert_eq!(
            (played(&mut queue), queue.queued()),
            ([-4, -4, 0, 0, 0, 0], None)
        );
        queue.add(&[5]);
        assert_eq!(played(&mut queue), [0; 6]);
    }

    #[test]
    fn what_there_is_no_room_for_is_handed_back() {
        assert_eq!(Queue::new(2).add(&[1, 2, 3]), [3]);
    }
}
