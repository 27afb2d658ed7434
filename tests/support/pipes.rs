//! One of `kim1`'s servers for editors, at the other end of its pipes. The framing is read here
//! without kim1's own code, and strictly.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use serde_json::Value;

const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Pipes {
    kim1: Child,
    input: Option<ChildStdin>,
    /// It ends with standard output. Anything there that is no message is an error.
    output: Receiver<Result<Value, String>>,
    /// What every message must satisfy.
    is_valid: fn(&Value) -> bool,
    /// What has come, and no test has taken.
    pub unread: Vec<Value>,
}

/// Takes nothing but a header of one field and its JSON.
fn read_message(output: &mut impl BufRead) -> Option<Result<Value, String>> {
    let mut header = String::new();
    (0..2).for_each(|_| _ = output.read_line(&mut header).unwrap());
    let length = header.strip_prefix("Content-Length: ");
    let Some(length) = length.and_then(|it| it.strip_suffix("\r\n\r\n")?.parse().ok()) else {
        return (!header.is_empty()).then_some(Err(header));
    };
    let message = serde_json::from_reader(output.take(length));
    Some(message.map_err(|error| error.to_string()))
}

impl Pipes {
    pub(crate) fn spawn(mut kim1: Command, is_valid: fn(&Value) -> bool) -> Pipes {
        let kim1 = kim1.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut kim1 = kim1.spawn().unwrap();
        let (sender, output) = mpsc::channel();
        let mut stdout = BufReader::new(kim1.stdout.take().unwrap());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut stdout)).try_for_each(|it| sender.send(it))
        });
        Pipes {
            input: kim1.stdin.take(),
            kim1,
            output,
            is_valid,
            unread: Vec::new(),
        }
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Writes this as the body of a message.
    pub(crate) fn send(&mut self, body: &str) {
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    /// Waits for one more message. Returns false if the output has ended instead.
    #[track_caller]
    fn receive(&mut self) -> bool {
        let message = match self.output.recv_timeout(PATIENCE) {
            Ok(message) => message.unwrap(),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("silence, after {:#?}", self.unread),
        };
        assert!((self.is_valid)(&message), "{message}");
        self.unread.push(message);
        true
    }

    /// Takes the first such message.
    #[track_caller]
    pub(crate) fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(&is_wanted) {
                return self.unread.remove(index);
            }
            assert!(self.receive(), "it ended, after {:#?}", self.unread);
        }
    }

    pub(crate) fn hang_up(&mut self) {
        self.input = None;
    }

    /// Reads the rest of the output first.
    #[track_caller]
    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        while self.receive() {}
        self.kim1.wait().unwrap().code()
    }
}

impl Drop for Pipes {
    fn drop(&mut self) {
        _ = self.kim1.kill();
        _ = self.kim1.wait();
    }
}
