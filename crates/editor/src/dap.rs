//! The Debug Adapter Protocol, as a translation of the desk.
//!
//! A host gives the [`Adapter`] what the editor has sent, and calls [`step`](Adapter::step) until
//! there is no more to do. It makes the desk when it is asked to, and runs it as any front end does.

mod breakpoints;
mod client;
mod console;
mod memory;
mod messages;
mod running;
mod variables;

use std::collections::VecDeque;

use kim1_desk::{Action, DebugAction, Desk, Error};
use kim1_workbench::{Blame, Notice};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::framing::Incoming;
use breakpoints::Breakpoints;
use client::Client;
use console::Console;
use messages::{Answer, Outbox, Request};
use running::Shown;

/// What the editor wants run.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Launch {
    /// A source, a program file or a bundled program.
    pub program: String,
    /// Options, as on the command line.
    #[serde(default)]
    pub args: Vec<String>,
    /// The folder that relative paths begin in.
    pub cwd: Option<String>,
    /// Whether the board is shown.
    pub window: Option<bool>,
    #[serde(default)]
    stop_on_entry: bool,
    #[serde(default)]
    stop_on_unwritten_read: bool,
    #[serde(default)]
    no_debug: bool,
}

impl Launch {
    /// This is no filter of exceptions, since Emacs's dap-mode fails on those without its dap-ui.
    fn blame(&self) -> Blame {
        match self.stop_on_unwritten_read {
            true => Blame::Everything,
            false => Blame::Mistakes,
        }
    }
}

enum Phase {
    /// No program has been asked for, or it would not load.
    Empty,
    /// The host is to load it, and this request waits for that.
    Loading(Request),
    /// It stands at its first instruction, until the editor has set its breakpoints.
    Loaded,
    Begun,
    /// The host is saving what there is to save. An editor may kill it once it has its answer.
    Ending(Option<Request>),
    /// The machine has gone, and the editor has yet to disconnect.
    Ended,
    Over,
}

/// One session of debugging.
pub struct Adapter {
    inbox: VecDeque<Incoming>,
    outbox: Outbox,
    has_hung_up: bool,
    client: Client,
    phase: Phase,
    launch: Launch,
    is_configured: bool,
    breakpoints: Breakpoints,
    shown: Shown,
    console: Console,
}

/// What a host calls.
impl Adapter {
    /// `word` makes a notice's sentence, with its remedy as an option.
    pub fn new(word: fn(&Notice) -> String) -> Adapter {
        Adapter {
            inbox: VecDeque::new(),
            outbox: Outbox::new(word),
            has_hung_up: false,
            client: Client::default(),
            phase: Phase::Empty,
            launch: Launch::default(),
            is_configured: false,
            breakpoints: Breakpoints::default(),
            shown: Shown::default(),
            console: Console::default(),
        }
    }

    /// Takes a message from the editor.
    pub fn receive(&mut self, message: Incoming) {
        self.inbox.push_back(message);
    }

    /// The editor has gone. What it has sent is still carried out.
    pub fn hang_up(&mut self) {
        self.has_hung_up = true;
    }

    /// The messages for the editor.
    pub fn take_messages(&mut self) -> Vec<Value> {
        self.outbox.take()
    }

    /// Tells the editor what the desk has done, and carries out one request. Returns whether there
    /// may be more to do. Before each call, serve the desk's requests and pass on what it prints.
    pub fn step(&mut self, mut desk: Option<&mut Desk>) -> bool {
        if let Phase::Loading(_) | Phase::Ending(_) | Phase::Over = self.phase {
            return false;
        }
        if let Some(desk) = desk.as_deref_mut()
            && self.follow(desk)
        {
            return true;
        }
        match self.inbox.pop_front().map(Request::read) {
            Some(Ok(request)) => self.carry_out(request, desk),
            Some(Err((request, cause))) => self.outbox.respond(&request, Err(cause)),
            None if self.has_hung_up => self.end(None, desk),
            None => return false,
        }
        true
    }

    /// What to load, if that is what it waits for. Answer with [`launched`](Self::launched).
    pub fn wanted(&self) -> Option<&Launch> {
        matches!(self.phase, Phase::Loading(_)).then_some(&self.launch)
    }

    /// Says whether there is now a desk, with [an editor attached](Desk::attach_editor).
    pub fn launched(&mut self, result: Result<(), Error>) {
        let next = match result {
            Ok(()) => Phase::Loaded,
            Err(_) => Phase::Empty,
        };
        if let Phase::Loading(request) = std::mem::replace(&mut self.phase, next) {
            let answer = result.map(|()| json!({})).map_err(Into::into);
            self.outbox.respond(&request, answer);
        }
        if let Phase::Loaded = self.phase {
            self.show_thread();
        }
    }

    /// Says that the desk has gone, with the exit status that the run has earned.
    pub fn finish(&mut self, status: u8) {
        self.console.give_up(&mut self.outbox);
        self.outbox.event("exited", json!({"exitCode": status}));
        self.outbox.event("terminated", json!({}));
        if let Phase::Ending(request) = std::mem::replace(&mut self.phase, Phase::Ended) {
            self.end(request, None);
        }
    }

    /// Whether the editor has disconnected.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over)
    }
}

/// Requests.
impl Adapter {
    /// Keeps up with the desk. Returns whether that has given it something to do.
    fn follow(&mut self, desk: &mut Desk) -> bool {
        let is_debugging = !self.launch.no_debug;
        if is_debugging {
            desk.debugger().blame(self.launch.blame());
            (self.breakpoints).follow(desk, &self.client, &mut self.outbox);
        }
        self.console.answer_if_done(desk, &mut self.outbox);
        match self.phase {
            Phase::Loaded if self.is_configured => {
                desk.begin(self.launch.stop_on_entry && is_debugging);
                (self.phase, self.shown) = (Phase::Begun, Shown::Running("entry"));
                return true;
            }
            Phase::Begun => self.report(desk),
            _ => {}
        }
        self.console.begin_next(desk, &mut self.outbox)
    }

    fn carry_out(&mut self, request: Request, mut desk: Option<&mut Desk>) {
        let answer = match (request.command.as_str(), &self.phase) {
            ("launch", Phase::Empty) => match request.parse() {
                Ok(launch) => return (self.launch, self.phase) = (launch, Phase::Loading(request)),
                Err(cause) => Err(cause),
            },
            ("disconnect" | "terminate", _) => return self.end(Some(request), desk),
            ("evaluate", _)
                if desk
                    .as_mut()
                    .is_some_and(|desk| console::is_command(&request, desk)) =>
            {
                return self.console.add(request);
            }
            _ => self.answer(&request, desk),
        };
        let is_ready = request.command == "initialize" && answer.is_ok();
        self.outbox.respond(&request, answer);
        if is_ready {
            self.outbox.event("initialized", json!({}));
        }
    }

    fn answer(&mut self, request: &Request, desk: Option<&mut Desk>) -> Answer {
        let (desk, client) = (desk.ok_or("no program is running"), &self.client);
        match request.command.as_str() {
            "initialize" => self.initialize(request.parse()?),
            "launch" => Err("a program has been launched already".into()),
            "attach" => Err("there is nothing to attach to: use a `launch` request".into()),
            "configurationDone" => {
                self.is_configured = true;
                Ok(json!({}))
            }
            "restart" => self.restart(request, desk?),

            "setBreakpoints"
            | "setFunctionBreakpoints"
            | "setInstructionBreakpoints"
            | "setDataBreakpoints" => {
                let desk = desk.ok().filter(|_| !self.launch.no_debug);
                self.breakpoints.set(request, desk, client)
            }
            "setExceptionBreakpoints" => Ok(json!({})),
            "dataBreakpointInfo" => variables::data_breakpoint_info(request.parse()?, desk?),

            "continue" => self.drive(DebugAction::Continue, request, desk?),
            "next" => self.drive(DebugAction::Over, request, desk?),
            "stepIn" => self.drive(DebugAction::Step, request, desk?),
            "stepOut" => self.drive(DebugAction::Out, request, desk?),
            "stepBack" => self.drive(DebugAction::Back, request, desk?),
            "reverseContinue" => self.drive(DebugAction::Reverse, request, desk?),
            "pause" => self.pause(desk?),

            "threads" => Ok(running::threads()),
            "stackTrace" => running::stack_trace(request.parse()?, desk?, client),
            "exceptionInfo" => self.exception_info(desk?),
            "source" => client::content(&request.arguments, desk?),
            "scopes" => Ok(variables::scopes(desk?)),
            "variables" => variables::list(request.parse()?, desk?),
            "evaluate" => variables::evaluate(request.parse()?, desk?),
            "setVariable" | "setExpression" => variables::set(request.parse()?, desk?),
            "readMemory" => memory::read(request.parse()?, desk?),
            "writeMemory" => memory::write(request.parse()?, desk?),
            "disassemble" => memory::disassemble(request.parse()?, desk?, client),
            _ => Err("kim1 knows no such request".into()),
        }
    }

    fn initialize(&mut self, client: Client) -> Answer {
        self.client = client.checked()?;
        Ok(json!({
            "supportsConfigurationDoneRequest": true,
            "supportsRestartRequest": true,
            "supportsTerminateRequest": true,
            "supportsConditionalBreakpoints": true,
            "supportsFunctionBreakpoints": true,
            "supportsInstructionBreakpoints": true,
            "supportsDataBreakpoints": true,
            "supportsStepBack": true,
            "supportsSteppingGranularity": true,
            "supportsExceptionInfoRequest": true,
            "supportsEvaluateForHovers": true,
            "supportsSetVariable": true,
            "supportsSetExpression": true,
            "supportsReadMemoryRequest": true,
            "supportsWriteMemoryRequest": true,
            "supportsDisassembleRequest": true,
        }))
    }

    fn restart(&mut self, request: &Request, desk: &mut Desk) -> Answer {
        let new = Launch::deserialize(&request.arguments["arguments"]).ok();
        let old = &mut self.launch;
        if let Some(new) = new {
            if (&new.program, &new.args) != (&old.program, &old.args) {
                return Err("`program` or `args` has changed: stop, and start again".into());
            }
            *old = new;
        }
        desk.start_over()?;
        self.console.give_up(&mut self.outbox);
        self.phase = Phase::Loaded;
        // A client that was stopped takes the machine to stand until it is told otherwise.
        self.show_running();
        Ok(json!({}))
    }

    /// Ends the machine and, unless the request is to `terminate` only that, the session.
    fn end(&mut self, request: Option<Request>, desk: Option<&mut Desk>) {
        if let Some(desk) = desk {
            desk.act(Action::Quit);
            return self.phase = Phase::Ending(request);
        }
        if let Some(request) = &request {
            self.outbox.respond(request, Ok(json!({})));
        }
        match (request.filter(|it| it.command == "terminate"), &self.phase) {
            (None, _) => self.phase = Phase::Over,
            (Some(_), Phase::Empty) => self.outbox.event("terminated", json!({})),
            (Some(_), _) => {}
        }
    }
}
