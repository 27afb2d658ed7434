//! Requests, responses and events.

use kim1_desk::Error;
use kim1_workbench::Notice;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::framing::Incoming;

/// The body of a response, or why there is none.
pub(super) type Answer = Result<Value, Refusal>;

pub(super) struct Refusal(Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal(error)
    }
}

impl From<Notice> for Refusal {
    fn from(notice: Notice) -> Refusal {
        Refusal(notice.into())
    }
}

impl From<String> for Refusal {
    fn from(cause: String) -> Refusal {
        Notice::error(cause).into()
    }
}

impl From<&str> for Refusal {
    fn from(cause: &str) -> Refusal {
        cause.to_owned().into()
    }
}

pub(super) struct Request {
    seq: i64,
    pub command: String,
    /// Clients leave them out, or send null, for none. Here that is an empty object.
    pub arguments: Value,
}

impl Request {
    /// Even what is no request is answered as if it were, with as much as can be read of it.
    pub(super) fn read(incoming: Incoming) -> Result<Request, (Request, Refusal)> {
        let message = incoming.as_ref().unwrap_or(&Value::Null);
        let (seq, command) = (message["seq"].as_i64(), message["command"].as_str());
        let request = Request {
            seq: seq.unwrap_or_default(),
            command: command.unwrap_or_default().into(),
            arguments: match &message["arguments"] {
                Value::Null => json!({}),
                given => given.clone(),
            },
        };
        let cause = match &incoming {
            Err(malformed) => malformed.to_string().into(),
            Ok(_) if message["type"] == "request" && seq.and(command).is_some() => {
                return Ok(request);
            }
            Ok(_) => "a message must have a `seq`, a `command`, and the `type` \"request\"".into(),
        };
        Err((request, cause))
    }

    pub(super) fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Refusal> {
        T::deserialize(&self.arguments)
            .map_err(|error| format!("the arguments of `{}`: {error}", self.command).into())
    }
}

pub(super) struct Outbox {
    messages: Vec<Value>,
    sent: u64,
    pub word: fn(&Notice) -> String,
}

impl Outbox {
    pub(super) fn new(word: fn(&Notice) -> String) -> Outbox {
        Outbox {
            messages: Vec::new(),
            sent: 0,
            word,
        }
    }

    pub(super) fn take(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.messages)
    }

    pub(super) fn respond(&mut self, request: &Request, answer: Answer) {
        let mut response = json!({
            "type": "response",
            "request_seq": request.seq,
            "command": request.command,
            "success": answer.is_ok(),
        });
        match answer {
            Ok(body) => response["body"] = body,
            Err(Refusal(error)) => {
                let cause = match &error {
                    Error::Refused(notice) => (self.word)(notice),
                    Error::Assembly(_) => error.headline(),
                };
                // Some editors show the one, and some the other.
                response["body"] = json!({"error": {"id": 1, "format": cause}});
                response["message"] = cause.into();
            }
        }
        self.send(response);
    }

    pub(super) fn event(&mut self, name: &str, body: Value) {
        self.send(json!({"type": "event", "event": name, "body": body}));
    }

    pub(super) fn output(&mut self, category: &str, text: &str) {
        if !text.is_empty() {
            self.event("output", json!({"category": category, "output": text}));
        }
    }

    fn send(&mut self, mut message: Value) {
        self.sent += 1;
        message["seq"] = self.sent.into();
        self.messages.push(message);
    }
}
