//! The serial line, as the dialogue sees it: characters and time.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::future::poll_fn;
use std::mem::take;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use super::{Done, Failure, Phase, Progress, Step};
use crate::notice::Notice;

/// A start bit, eight data bits and two stop bits.
const FRAME_BITS: u32 = 11;

/// The dialogue holds one handle, and the [`Transfer`](super::Transfer) another.
#[derive(Clone)]
pub(super) struct Line(Rc<RefCell<Shared>>);

struct Shared {
    now: Duration,
    alarm: Duration,
    baud: NonZeroU32,
    heard: VecDeque<u8>,
    unsent: Vec<u8>,
    notices: Vec<Notice>,
    progress: Progress,
}

/// The dialogue's side.
impl Line {
    pub(super) fn now(&self) -> Duration {
        self.0.borrow().now
    }

    pub(super) fn baud(&self) -> NonZeroU32 {
        self.0.borrow().baud
    }

    pub(super) fn set_baud(&self, baud: NonZeroU32) {
        self.0.borrow_mut().baud = baud;
    }

    pub(super) fn bit_time(&self) -> Duration {
        Duration::from_secs(1) / self.baud().get()
    }

    pub(super) fn character_time(&self) -> Duration {
        self.bit_time() * FRAME_BITS
    }

    pub(super) fn say(&self, bytes: &[u8]) {
        self.0.borrow_mut().unsent.extend(bytes);
    }

    /// The next character, unless the line is silent for this long.
    pub(super) async fn hear(&self, patience: Duration) -> Option<u8> {
        self.wait(patience, |shared| shared.heard.pop_front()).await
    }

    pub(super) async fn pause(&self, time: Duration) {
        self.wait(time, |_| None::<()>).await;
    }

    async fn wait<T>(&self, longest: Duration, look: fn(&mut Shared) -> Option<T>) -> Option<T> {
        let alarm = self.now() + longest;
        poll_fn(|_| {
            let shared = &mut *self.0.borrow_mut();
            shared.alarm = alarm;
            match look(shared) {
                None if shared.now < alarm => Poll::Pending,
                found => Poll::Ready(found),
            }
        })
        .await
    }

    pub(super) fn tell(&self, notice: Notice) {
        self.0.borrow_mut().notices.push(notice);
    }

    pub(super) fn report(&self, change: impl FnOnce(&mut Progress)) {
        change(&mut self.0.borrow_mut().progress);
    }
}

/// The host's side.
impl Line {
    pub(super) fn new(baud: NonZeroU32, total: usize) -> Line {
        Line(Rc::new(RefCell::new(Shared {
            now: Duration::ZERO,
            alarm: Duration::ZERO,
            baud,
            heard: VecDeque::new(),
            unsent: Vec::new(),
            notices: Vec::new(),
            progress: Progress {
                phase: Phase::Waking,
                total,
                sent: 0,
                read: 0,
                next: None,
                left: Duration::ZERO,
            },
        })))
    }

    pub(super) fn arrive(&self, now: Duration, heard: &[u8]) {
        let shared = &mut *self.0.borrow_mut();
        let passed = now.saturating_sub(shared.now);
        shared.progress.left = shared.progress.left.saturating_sub(passed);
        shared.now = now;
        shared.heard.extend(heard);
    }

    pub(super) fn step(&self, ending: Option<Result<Done, Failure>>) -> Step {
        let shared = &mut *self.0.borrow_mut();
        Step {
            notices: take(&mut shared.notices),
            baud: shared.baud,
            bytes: take(&mut shared.unsent),
            ending,
            alarm: shared.alarm,
        }
    }

    pub(super) fn progress(&self) -> Progress {
        self.0.borrow().progress
    }

    pub(super) fn take_heard(&self) -> Vec<u8> {
        take(&mut self.0.borrow_mut().heard).into()
    }
}
