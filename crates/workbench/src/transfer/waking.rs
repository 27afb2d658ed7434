//! Getting the monitor's prompt: after a reset, a fault, or a transfer that was cut short.
//!
//! RUBOUT brings it from the prompt or a reset. L takes no notice of RUBOUT, and has to be fed to the
//! end of its record. The user may press RS at any moment, and the monitor then learns its speed from
//! the next character, which must have bit 0 set. So the feed is all ones, but for one `00`.

use std::num::NonZeroU32;

use super::Failure;
use super::monitor::{Fault, Monitor, PROMPT_LENGTH, parse_prompt, printed};
use crate::notice::Notice;
use crate::setup::RUBOUT;

/// The speeds that terminals and adapters offer, and the monitor can time.
pub const USUAL_SPEEDS: [u32; 8] = [110, 150, 300, 600, 1200, 2400, 4800, 9600];

/// Gets past any header, and then is an end record with a wrong sum, for an L that is between records.
const END_OF_TAPE: &[u8] = b"1111111111;0011111111";
/// Finishes any record of ours. The longest of anyone's takes two.
const REST_OF_RECORD: &[u8] = &[b'1'; 270];

/// Longer than any answer but a dump.
const LONGEST_ANSWER: usize = 80;

/// More commands than this never fail in a row on a line that is worth using.
const MOST_FAILURES_IN_A_ROW: u32 = 12;

/// Whether memory can have changed while the monitor was out of hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Memory {
    Untouched,
    InDoubt,
}

impl Monitor {
    pub(super) async fn wake(&mut self) -> Result<(), Failure> {
        self.listen(self.patience() / 8).await;
        self.rouse().await.map(drop)
    }

    /// Gets the prompt back after a fault, unless there have been too many.
    pub(super) async fn recover(&mut self, fault: Fault) -> Result<Memory, Failure> {
        let rest = self.listen(self.patience() / 4).await;
        if std::mem::take(&mut self.is_in_record) && rest.is_empty() {
            _ = self.keys(&[END_OF_TAPE, REST_OF_RECORD].concat()).await;
            self.listen(self.patience() / 4).await;
        }
        let memory = self.rouse().await?;
        self.failures_in_a_row += 1;
        if self.failures_in_a_row > MOST_FAILURES_IN_A_ROW {
            return Err(Failure::Noise);
        }
        // A key that is damaged into `.`, G or L changes memory, but then either more is heard or
        // RUBOUT is not answered.
        Ok(match fault {
            Fault::Answer => memory,
            Fault::Echo if rest.is_empty() => memory,
            Fault::Echo | Fault::Silence => Memory::InDoubt,
        })
    }

    async fn rouse(&mut self) -> Result<Memory, Failure> {
        let deadline = self.line.now() + self.timeout;
        let mut feeds = [END_OF_TAPE, REST_OF_RECORD].into_iter().cycle();
        let mut round = 0;
        loop {
            let answer = self.rubout().await;
            self.point = signed_on(&answer);
            if self.point.is_some() {
                self.is_transparent = answer.contains(&0);
                return Ok(if round == 0 {
                    Memory::Untouched
                } else {
                    Memory::InDoubt
                });
            }
            let mut symptom = diagnose(&answer);
            let is_last = round > 0 && self.line.now() >= deadline;
            if round == 1 && !is_last {
                self.line.tell(hint(symptom));
            }
            if answer.len() <= 1 {
                for &digit in feeds.next().unwrap_or_default() {
                    if self.keys(&[digit]).await.is_err() {
                        self.listen(self.patience() / 4).await;
                        break;
                    }
                    symptom = Failure::NoMonitor;
                    if round > 0 && self.line.now() >= deadline {
                        break;
                    }
                }
            }
            if is_last {
                return Err(self.try_other_speeds(symptom).await);
            }
            round += 1;
        }
    }

    /// A monitor that has learnt a higher speed is merely silent, so only a trial can tell. They go
    /// upwards, since one at a lower speed would be set talking.
    async fn try_other_speeds(&mut self, mut symptom: Failure) -> Failure {
        let asked = self.line.baud();
        for baud in USUAL_SPEEDS.into_iter().filter_map(NonZeroU32::new) {
            if matches!(symptom, Failure::NoEcho | Failure::WrongSpeed(Some(_))) {
                break;
            }
            self.line.set_baud(baud);
            if baud != asked && signed_on(&self.rubout().await).is_some() {
                symptom = Failure::WrongSpeed(Some(baud));
            }
        }
        self.line.set_baud(asked);
        symptom
    }

    /// The echo, and whatever follows.
    async fn rubout(&mut self) -> Vec<u8> {
        self.say(&[RUBOUT]).await;
        let mut answer = Vec::new();
        while answer.len() < LONGEST_ANSWER
            && signed_on(&answer).is_none()
            && let Some(byte) = self.line.hear(self.patience()).await
        {
            answer.push(byte);
        }
        answer
    }

    /// All that is heard before a silence of this length, unless it goes on and on.
    async fn listen(&mut self, silence: std::time::Duration) -> Vec<u8> {
        let (silence, mut heard) = (silence + self.line.character_time() * 2, Vec::new());
        let deadline = self.line.now() + self.patience() + self.line.character_time() * 80;
        while self.line.now() < deadline
            && let Some(byte) = self.line.hear(silence).await
        {
            heard.push(byte);
        }
        heard
    }
}

/// The open address, if this ends with the monitor's sign-on.
fn signed_on(answer: &[u8]) -> Option<u16> {
    let text: Vec<u8> = answer.iter().copied().filter_map(printed).collect();
    let (before, prompt) = text.split_last_chunk::<PROMPT_LENGTH>()?;
    let (address, _) = parse_prompt(prompt).filter(|_| before.ends_with(b"KIM"))?;
    Some(address)
}

/// What an answer to RUBOUT that is not the sign-on points to.
fn diagnose(answer: &[u8]) -> Failure {
    let is_text = |byte: &&u8| matches!(byte, b'\r' | b'\n' | 0x1B | b' '..=RUBOUT);
    let text = answer.iter().filter(is_text).count();
    match answer {
        [] => Failure::NoEcho,
        _ if text * 2 > answer.len() => Failure::NoMonitor,
        _ => Failure::WrongSpeed(None),
    }
}

fn hint(symptom: Failure) -> Notice {
    Notice::note(match symptom {
        Failure::NoEcho => "no echo yet: check the cable and the power, and press RS on the board",
        Failure::NoMonitor => {
            "the monitor doesn't answer yet: press RS on the board, with the teletype jumper closed"
        }
        _ => "the answer is garbled, as at a wrong speed: press RS on the board",
    })
}
