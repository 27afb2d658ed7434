//! An editor at the other end of `kim1 dap`'s pipes. It reads the framing for itself, and strictly.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Editor {
    kim1: Child,
    input: Option<ChildStdin>,
    /// It ends with standard output. Anything there that is no message is an error.
    messages: Receiver<Result<Value, String>>,
    /// What has come, and no test has taken.
    heard: Vec<Value>,
    seq: u64,
}

fn read_message(output: &mut impl BufRead) -> Option<Result<Value, String>> {
    let mut header = String::new();
    (0..2).for_each(|_| _ = output.read_line(&mut header).unwrap());
    let length = (header.strip_prefix("Content-Length: "))
        .and_then(|rest| rest.strip_suffix("\r\n\r\n")?.parse().ok());
    match length {
        _ if header.is_empty() => None,
        None => Some(Err(header)),
        Some(length) => {
            Some(serde_json::from_reader(output.take(length)).map_err(|error| error.to_string()))
        }
    }
}

impl Editor {
    pub(crate) fn start(mut kim1: Command) -> Editor {
        let kim1 = kim1.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut kim1 = kim1.spawn().unwrap();
        let (sender, messages) = mpsc::channel();
        let mut output = BufReader::new(kim1.stdout.take().unwrap());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|it| sender.send(it))
        });
        let mut editor = Editor {
            input: kim1.stdin.take(),
            kim1,
            messages,
            heard: Vec::new(),
            seq: 0,
        };
        editor.ask("initialize", json!({"adapterID": "kim1"}));
        editor.event("initialized");
        editor
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    #[track_caller]
    pub(crate) fn take(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.heard.iter().position(&is_it) {
                return self.heard.remove(index);
            }
            match self.messages.recv_timeout(PATIENCE) {
                Ok(message) => self.heard.push(message.unwrap()),
                Err(error) => panic!("{error}, after {:#?}", self.heard),
            }
        }
    }

    /// Returns the response.
    #[track_caller]
    pub(crate) fn request(&mut self, command: &str, arguments: Value) -> Value {
        self.seq += 1;
        let seq = self.seq;
        let body =
            json!({"seq": seq, "type": "request", "command": command, "arguments": arguments})
                .to_string();
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
        self.take(|message| message["request_seq"] == seq)
    }

    /// Returns the body of the response, which must be a success.
    #[track_caller]
    pub(crate) fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let response = self.request(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].clone()
    }

    #[track_caller]
    pub(crate) fn event(&mut self, name: &str) -> Value {
        self.take(|message| message["event"] == name)["body"].clone()
    }

    /// Waits for output that has this phrase in it.
    #[track_caller]
    pub(crate) fn hears(&mut self, phrase: &str) {
        self.take(|it| {
            it["body"]["output"]
                .as_str()
                .is_some_and(|text| text.contains(phrase))
        });
    }

    #[track_caller]
    pub(crate) fn launch(&mut self, arguments: Value) {
        self.ask("launch", arguments);
        self.ask("configurationDone", Value::Null);
    }

    /// Waits for a stop, and returns its innermost frame.
    #[track_caller]
    pub(crate) fn stops(&mut self) -> Value {
        self.event("stopped");
        self.ask("stackTrace", json!({"threadId": 1}))["stackFrames"][0].clone()
    }

    #[track_caller]
    pub(crate) fn evaluate(&mut self, context: &str, expression: &str) -> Value {
        self.ask(
            "evaluate",
            json!({"context": context, "expression": expression}),
        )["result"]
            .clone()
    }

    /// What the teletype is known to have printed.
    pub(crate) fn paper(&self) -> String {
        let bodies = self.heard.iter().map(|message| &message["body"]);
        let printed = bodies.filter(|body| body["category"] == "stdout");
        printed.filter_map(|body| body["output"].as_str()).collect()
    }

    pub(crate) fn hang_up(&mut self) {
        self.input = None;
    }

    /// Reads the rest of the output first.
    #[track_caller]
    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        loop {
            match self.messages.recv_timeout(PATIENCE) {
                Ok(message) => self.heard.push(message.unwrap()),
                Err(mpsc::RecvTimeoutError::Timeout) => panic!("it never ended"),
                Err(_) => return self.kim1.wait().unwrap().code(),
            }
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.kim1.kill();
        _ = self.kim1.wait();
    }
}
