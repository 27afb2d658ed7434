//! An editor, as far as `kim1 lsp` can tell.

use std::process::Command;

use serde_json::{Value, json};

use super::pipes::Pipes;

pub(crate) struct Client {
    pub pipes: Pipes,
    count: i64,
}

impl Client {
    pub(crate) fn spawn(kim1: Command) -> Client {
        let pipes = Pipes::spawn(kim1, |message| message["jsonrpc"] == "2.0");
        Client { pipes, count: 0 }
    }

    /// Returns the server's capabilities.
    pub(crate) fn initialize(&mut self, capabilities: Value) -> Value {
        let result = self.ask("initialize", json!({ "capabilities": capabilities }));
        self.notify("initialized", json!({}));
        result["capabilities"].clone()
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        let body = json!({ "jsonrpc": "2.0", "method": method, "params": params });
        self.pipes.send(&body.to_string());
    }

    /// The whole reply.
    pub(crate) fn request(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let id = self.count;
        let body = json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
        self.pipes.send(&body.to_string());
        self.pipes
            .wait_for(|it| it["id"] == id && it.get("method").is_none())
    }

    #[track_caller]
    pub(crate) fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.request(method, params);
        assert!(reply.get("result").is_some(), "{reply}");
        reply["result"].take()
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
        let message = self.pipes.wait_for(|it| it["params"]["uri"] == uri);
        message["params"]["diagnostics"].as_array().unwrap().clone()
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
