//! Characters waiting to be typed.
//!
//! A pasted program can be long, and a machine is cloned often, so clones share the text.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Pace;

#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Queue {
    runs: VecDeque<Run>,
    len: usize,
}

/// Characters of one pace, of which at least one is still to go.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Run {
    text: Arc<Vec<u8>>,
    sent: usize,
    pace: Pace,
}

impl Queue {
    pub(super) fn last_pace(&self) -> Option<Pace> {
        self.runs.back().map(|run| run.pace)
    }

    pub(crate) fn push_back(&mut self, (byte, pace): (u8, Pace)) {
        self.len += 1;
        let last = self.runs.back_mut().filter(|run| run.pace == pace);
        match last.and_then(|run| Arc::get_mut(&mut run.text)) {
            Some(text) => text.push(byte),
            None => self.runs.push_back(Run {
                text: Arc::new(vec![byte]),
                sent: 0,
                pace,
            }),
        }
    }

    pub(super) fn front(&self) -> Option<(u8, Pace)> {
        self.runs.front().map(|run| (run.text[run.sent], run.pace))
    }

    pub(super) fn pop_front(&mut self) -> Option<(u8, Pace)> {
        let front = self.front()?;
        self.len -= 1;
        self.runs[0].sent += 1;
        self.runs.pop_front_if(|run| run.sent == run.text.len());
        Some(front)
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn clear(&mut self) {
        *self = Queue::default();
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u8, Pace)> {
        self.runs
            .iter()
            .flat_map(|run| run.text[run.sent..].iter().map(|&byte| (byte, run.pace)))
    }
}

impl PartialEq for Queue {
    fn eq(&self, other: &Queue) -> bool {
        self.iter().eq(other.iter())
    }
}
