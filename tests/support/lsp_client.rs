//! An editor, as far as `kim1 lsp` can tell.

#![allow(
    dead_code,
    reason = "the tests and the benchmark each use their own part"
)]

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Client {
    child: Child,
    input: Option<ChildStdin>,
    /// A message, or else whatever came in place of one.
    output: Receiver<Result<Value, String>>,
    /// What has come and has not been asked for yet.
    pub unread: Vec<Value>,
    count: i64,
}

/// Takes nothing but a header of one field and its JSON.
fn read_message(output: &mut impl BufRead) -> Option<Result<Value, String>> {
    let mut header = String::new();
    (0..2).for_each(|_| _ = output.read_line(&mut header));
    let length = header.strip_prefix("Content-Length: ");
    let Some(length) = length.and_then(|it| it.strip_suffix("\r\n\r\n")?.parse().ok()) else {
        return (!header.is_empty()).then_some(Err(header));
    };
    let message = serde_json::from_reader(output.take(length));
    Some(message.map_err(|error| error.to_string()))
}

impl Client {
    pub(crate) fn spawn(mut command: Command) -> Client {
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut stdout, (sender, output)) =
            (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut stdout)).try_for_each(|it| sender.send(it))
        });
        Client {
            input: child.stdin.take(),
            child,
            output,
            unread: Vec::new(),
            count: 0,
        }
    }

    /// Returns the server's capabilities.
    pub(crate) fn initialize(&mut self, capabilities: Value) -> Value {
        let result = self.ask("initialize", json!({ "capabilities": capabilities }));
        self.notify("initialized", json!({}));
        result["capabilities"].clone()
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub(crate) fn send(&mut self, body: &str) {
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// The whole reply.
    pub(crate) fn request(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let id = self.count;
        self.send(
            &json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string(),
        );
        self.wait_for(|it| it["id"] == id && it.get("method").is_none())
    }

    #[track_caller]
    pub(crate) fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.request(method, params);
        assert!(reply.get("result").is_some(), "{reply}");
        reply["result"].take()
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(at) = self.unread.iter().position(&is_wanted) {
                return self.unread.remove(at);
            }
            let next = self.output.recv_timeout(PATIENCE);
            let next = next.unwrap_or_else(|why| panic!("{why}, after {:#?}", self.unread));
            self.unread.push(next.unwrap());
            assert_eq!(self.unread.last().unwrap()["jsonrpc"], "2.0");
        }
    }

    pub(crate) fn open(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "asm", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub(crate) fn change(&mut self, uri: &str, version: usize, change: Value) {
        let document = json!({ "uri": uri, "version": version });
        let params = json!({ "textDocument": document, "contentChanges": [change] });
        self.notify("textDocument/didChange", params);
    }

    /// The next that are published for a file.
    #[track_caller]
    pub(crate) fn diagnostics(&mut self, uri: &str) -> Vec<Value> {
        let message = self.wait_for(|it| it["params"]["uri"] == uri);
        message["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// Waits for the server to end, checks that all it wrote was messages, and gives its status.
    pub(crate) fn status(mut self) -> Option<i32> {
        while let Ok(message) = self.output.recv_timeout(PATIENCE) {
            message.unwrap();
        }
        self.input = None;
        self.child.wait().unwrap().code()
    }

    pub(crate) fn hang_up(mut self) -> Option<i32> {
        self.input = None;
        self.status()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The parameters of a question about a place.
pub(crate) fn at(uri: &str, line: usize, character: usize) -> Value {
    json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": character } })
}

/// Those of a question about some lines.
pub(crate) fn lines(uri: &str, first: usize, last: usize) -> Value {
    let [start, end] = [first, last].map(|line| json!({ "line": line, "character": 0 }));
    json!({ "textDocument": { "uri": uri }, "range": { "start": start, "end": end } })
}
