//! An editor, as far as `kim1 dap` can tell.

use std::process::Command;

use serde_json::{Value, json};

use super::pipes::Pipes;

pub(crate) struct Editor {
    pub pipes: Pipes,
    seq: u64,
}

impl Editor {
    pub(crate) fn start(kim1: Command) -> Editor {
        let pipes = Pipes::spawn(kim1, |message| message["seq"].is_u64());
        let mut editor = Editor { pipes, seq: 0 };
        editor.ask("initialize", json!({"adapterID": "kim1"}));
        editor.event("initialized");
        editor
    }

    /// Returns the response.
    #[track_caller]
    pub(crate) fn request(&mut self, command: &str, arguments: Value) -> Value {
        self.seq += 1;
        let seq = self.seq;
        let body =
            json!({"seq": seq, "type": "request", "command": command, "arguments": arguments});
        self.pipes.send(&body.to_string());
        self.pipes.wait_for(|message| message["request_seq"] == seq)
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
        self.pipes.wait_for(|message| message["event"] == name)["body"].clone()
    }

    /// Waits for output that has this phrase in it.
    #[track_caller]
    pub(crate) fn hears(&mut self, phrase: &str) {
        self.pipes.wait_for(|it| {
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
        let bodies = self.pipes.unread.iter().map(|message| &message["body"]);
        let printed = bodies.filter(|body| body["category"] == "stdout");
        printed.filter_map(|body| body["output"].as_str()).collect()
    }
}
