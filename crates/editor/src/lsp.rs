//! The language server: the Language Server Protocol, over the desk's [`Review`](kim1_desk::Review).

mod answers;
mod columns;
mod diagnostics;
mod documents;
mod hints;
mod sources;
mod uri;

use std::fmt::Display;

use kim1_asm::Wish;
use kim1_desk::Files;
use kim1_desk::load::Wishes;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, ResponseError};
use lsp_types::notification;
use lsp_types::request::{self, Request as _};
use lsp_types::{
    CompletionOptions, InitializeResult, MessageType, OneOf, RenameOptions, ServerCapabilities,
    ServerInfo, ShowMessageParams, TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::framing::{Incoming, Malformed};
use answers::{Answerer, Client};
use diagnostics::Publisher;
use sources::Sources;

/// How far a session has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Waiting for `initialize`.
    Starting,
    /// At work.
    Serving,
    /// Waiting for `exit`.
    ShutDown,
    /// The process should end.
    Exited {
        /// Whether `shutdown` came first.
        is_orderly: bool,
    },
}

/// A language server. It is handed messages, and has messages to be sent.
pub struct Server<'a> {
    phase: Phase,
    client: Client,
    sources: Sources<'a>,
    publisher: Publisher,
    /// How many requests it has made of its own.
    requests: i32,
    outbox: Vec<Value>,
}

type Outcome<T = Value> = Result<T, ResponseError>;

impl<'a> Server<'a> {
    /// `disk` has the files that are not open. `advise` says how the user would make a wish.
    pub fn new(disk: &'a dyn Files, wishes: Wishes, advise: fn(Wish) -> String) -> Self {
        Server {
            phase: Phase::Starting,
            client: Client::default(),
            sources: Sources::new(disk, wishes),
            publisher: Publisher::new(advise),
            requests: 0,
            outbox: Vec::new(),
        }
    }

    /// How far the session has got.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// What is to be sent.
    pub fn take_messages(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.outbox)
    }

    /// Takes a message. An edit is not looked at until it must be, or until
    /// [`catch_up`](Self::catch_up), since more may be waiting behind it.
    pub fn receive(&mut self, incoming: Incoming) {
        let mut json = match incoming {
            _ if matches!(self.phase, Phase::Exited { .. }) => return,
            Ok(json) => json,
            Err(malformed) => return self.refuse(&malformed),
        };
        if let Some(Value::String(uri)) = json.pointer_mut("/params/textDocument/uri") {
            *uri = uri::escaped(uri);
        }
        let id = json.get("id").cloned();
        let is_reply = json.get("result").or(json.get("error")).is_some();
        let object = Some(json).filter(Value::is_object);
        match object.and_then(|json| serde_json::from_value(json).ok()) {
            Some(Message::Request(request)) => self.handle_request(request),
            Some(Message::Notification(it)) if id.is_none() => self.handle_notification(it),
            _ if is_reply => {}
            _ => {
                let id = id.filter(|id| id.is_number() || id.is_string());
                let why = "this is neither a request nor a notification";
                self.fail(id, failure(ErrorCode::InvalidRequest, why));
            }
        }
    }

    /// Answers a message that could not be read. One that is too long is likely to be the user's text.
    fn refuse(&mut self, why: &Malformed) {
        match why {
            Malformed::TooLong(_) => {
                self.fail(None, failure(ErrorCode::InvalidRequest, why));
                self.warn(why);
            }
            _ => self.fail(None, failure(ErrorCode::ParseError, why)),
        }
    }

    /// Publishes the diagnostics of all that has changed, in the editor or on the disk.
    pub fn catch_up(&mut self) {
        if self.phase != Phase::Serving || !self.sources.refresh() {
            return;
        }
        for news in self.publisher.news(&self.sources, self.client.encoding) {
            self.notify::<notification::PublishDiagnostics>(news);
        }
        // An editor asks again by itself only for the file that was edited.
        if self.client.refreshes_hints && self.sources.spans_files() {
            self.requests += 1;
            let method = request::InlayHintRefreshRequest::METHOD.into();
            self.send(Request::new(RequestId::from(self.requests), method, ()));
        }
    }

    fn handle_request(&mut self, Request { id, method, params }: Request) {
        self.catch_up();
        let response_result = match (self.phase, &*method) {
            (Phase::Starting, request::Initialize::METHOD) => Ok(self.initialize(&params)),
            (Phase::Starting, _) => Err(failure(
                ErrorCode::ServerNotInitialized,
                "`initialize` must come first",
            )),
            (Phase::Serving, request::Initialize::METHOD) => Err(failure(
                ErrorCode::InvalidRequest,
                "`initialize` has come already",
            )),
            (Phase::Serving, request::Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Serving, _) => self.answer(&method, params),
            _ => Err(failure(
                ErrorCode::InvalidRequest,
                "only `exit` may follow `shutdown`",
            )),
        };
        match response_result {
            // A long result is moved in, since serialising would copy it.
            Ok(result) => {
                let mut reply = json!({ "jsonrpc": "2.0", "id": id });
                reply["result"] = result;
                self.outbox.push(reply);
            }
            Err(error) => self.fail(Some(json!(id)), error),
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        (self.phase, self.client) = (Phase::Serving, Client::of(&params["capabilities"]));
        let synchronising = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::FULL),
            save: Some(lsp_types::SaveOptions::default().into()),
            ..Default::default()
        };
        let capabilities = ServerCapabilities {
            position_encoding: Some(self.client.encoding.name().into()),
            text_document_sync: Some(synchronising.into()),
            hover_provider: Some(true.into()),
            completion_provider: Some(CompletionOptions {
                trigger_characters: Some(vec![".".into(), "@".into()]),
                ..Default::default()
            }),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            document_symbol_provider: Some(OneOf::Left(true)),
            rename_provider: Some(OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            })),
            inlay_hint_provider: Some(OneOf::Left(true)),
            ..Default::default()
        };
        let server_info = Some(ServerInfo {
            name: "kim1".into(),
            version: Some(env!("CARGO_PKG_VERSION").into()),
        });
        json!(InitializeResult {
            capabilities,
            server_info
        })
    }

    fn answer(&self, method: &str, params: Value) -> Outcome {
        use request::*;
        let it = Answerer {
            sources: &self.sources,
            client: self.client,
        };
        Ok(match method {
            HoverRequest::METHOD => json!(it.hover(read(params)?)),
            Completion::METHOD => json!(it.completions(read(params)?)),
            GotoDefinition::METHOD => json!(it.definition(read(params)?)),
            References::METHOD => json!(it.references(read(params)?)),
            PrepareRenameRequest::METHOD => json!(it.renamable(read(params)?).map_err(refusal)?),
            Rename::METHOD => json!(it.rename(read(params)?).map_err(refusal)?),
            DocumentSymbolRequest::METHOD => json!(it.outline(read(params)?)),
            InlayHintRequest::METHOD => json!(it.hints(read(params)?)),
            _ => {
                let why = format!("there is no method `{method}`");
                return Err(failure(ErrorCode::MethodNotFound, why));
            }
        })
    }

    /// The protocol allows no reply to a notification, so a bad one is only told to the user.
    fn handle_notification(&mut self, Notification { method, params }: Notification) {
        use notification::*;
        let (sources, encoding) = (&mut self.sources, self.client.encoding);
        let outcome = match &*method {
            Exit::METHOD => {
                let is_orderly = self.phase == Phase::ShutDown;
                self.phase = Phase::Exited { is_orderly };
                Ok(())
            }
            _ if self.phase != Phase::Serving => Ok(()),
            DidOpenTextDocument::METHOD => read(params).map(|it| sources.open(it)),
            DidChangeTextDocument::METHOD => read(params).map(|it| sources.change(it, encoding)),
            DidCloseTextDocument::METHOD => read(params).map(|it| sources.close(it)),
            DidSaveTextDocument::METHOD => read(params).map(|it| sources.save(it)),
            _ => Ok(()),
        };
        match outcome {
            Ok(()) if method == DidChangeTextDocument::METHOD => {}
            Ok(()) => self.catch_up(),
            Err(error) => self.warn(format!("`{method}` was ignored: {}", error.message)),
        }
    }

    fn warn(&mut self, why: impl Display) {
        self.notify::<notification::ShowMessage>(ShowMessageParams {
            typ: MessageType::WARNING,
            message: format!("kim1: {why}"),
        });
    }

    /// Sends an error for a message, whose id may not be known.
    fn fail(&mut self, id: Option<Value>, error: ResponseError) {
        (self.outbox).push(json!({ "jsonrpc": "2.0", "id": id, "error": error }));
    }

    fn notify<N: notification::Notification>(&mut self, params: N::Params) {
        self.send(Notification::new(N::METHOD.into(), params));
    }

    fn send(&mut self, message: impl Into<Message>) {
        let mut json = json!(message.into());
        json["jsonrpc"] = "2.0".into();
        self.outbox.push(json);
    }
}

fn read<T: DeserializeOwned>(params: Value) -> Outcome<T> {
    serde_json::from_value(params).map_err(|error| failure(ErrorCode::InvalidParams, error))
}

fn refusal(why: kim1_asm::Refusal) -> ResponseError {
    failure(ErrorCode::RequestFailed, why)
}

fn failure(code: ErrorCode, why: impl Display) -> ResponseError {
    ResponseError {
        code: code as i32,
        message: why.to_string(),
        data: None,
    }
}
