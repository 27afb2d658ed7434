//! An editor, a host and files, in one: the clock goes by frames, and nothing waits.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use kim1_desk::load::{Guessing, Loader, Order, Source, Wishes};
use kim1_desk::{Desk, Error, FRAME, Files, Front, Kind, Remark, Request, Stat, Stream};
use kim1_editor::dap::Adapter;
use kim1_workbench::{Host, HostError, Notice, Script};
use serde_json::{Value, json};

pub(crate) const MAIN: &str = "/home/main.s";

/// The longest that anything is waited for, in frames.
const PATIENCE: u32 = 300;

#[derive(Clone, Default)]
pub(crate) struct Memory {
    files: Rc<RefCell<BTreeMap<PathBuf, String>>>,
    printed: Rc<RefCell<String>>,
}

impl Files for Memory {
    fn stat(&self, path: &Path) -> Option<Stat> {
        Some(Stat {
            kind: Kind::File,
            length: self.files.borrow().get(path)?.len() as u64,
            modified: Duration::ZERO,
        })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        let text = self.files.borrow().get(path).cloned();
        Ok(Box::new(Cursor::new(text.ok_or(io::ErrorKind::NotFound)?)))
    }

    fn list(&self, _: &Path) -> io::Result<Box<dyn Iterator<Item = PathBuf>>> {
        Ok(Box::new(std::iter::empty()))
    }
}

impl Host for Memory {
    fn print(&mut self, text: &str) -> Result<(), HostError> {
        self.printed.borrow_mut().push_str(text);
        Ok(())
    }
}

pub(crate) struct Bench {
    pub adapter: Adapter,
    pub desk: Option<Desk>,
    pub wishes: Wishes,
    pub scripts: Vec<Script>,
    files: Memory,
    now: Duration,
    seq: u64,
    /// What the adapter has sent, and no test has taken.
    pub heard: VecDeque<Value>,
}

impl Bench {
    /// `MAIN` is these lines, from line 1, at 0200 and with the KIM-1's names.
    pub(crate) fn new(lines: &str) -> Bench {
        let mut wishes = Wishes::new(kim1_roms::MONITOR);
        (wishes.guessing, wishes.setup.strict) = (Guessing::Off, true);
        let mut bench = Bench {
            adapter: Adapter::new(Notice::to_string),
            desk: None,
            wishes,
            scripts: Vec::new(),
            files: Memory::default(),
            now: Duration::ZERO,
            seq: 0,
            heard: VecDeque::new(),
        };
        bench.edit(lines);
        bench.ask("initialize", json!({"supportsInvalidatedEvent": true}));
        bench.event("initialized");
        bench
    }

    /// The same, stopped at the program's first instruction.
    pub(crate) fn at_entry(lines: &str) -> Bench {
        let mut bench = Bench::new(lines);
        bench.launch(true);
        assert_eq!(bench.stopped()["reason"], "entry");
        bench
    }

    pub(crate) fn write(&self, path: &str, text: &str) {
        (self.files.files.borrow_mut()).insert(path.into(), text.into());
    }

    /// The first line must be blank, as it is in the tests' strings, and takes the preamble.
    pub(crate) fn edit(&self, lines: &str) {
        self.write("/home/top.inc", ".include \"kim1.inc\"\n.org $0200\n");
        self.write(MAIN, &format!(".include \"top.inc\"{lines}\n"));
    }

    pub(crate) fn launch(&mut self, stop_on_entry: bool) {
        self.ask(
            "launch",
            json!({"program": MAIN, "stopOnEntry": stop_on_entry}),
        );
        self.ask("configurationDone", Value::Null);
    }

    pub(crate) fn desk(&mut self) -> &mut Desk {
        self.desk.as_mut().unwrap()
    }

    fn load(&self, program: &str) -> Result<Desk, Error> {
        let source = Source::File(Path::new(program).into());
        let plan = Loader::new(&self.files).plan(&Order::new([source], self.wishes.clone()))?;
        let mut desk = Desk::new(Front::Window, plan, self.files.clone(), self.files.clone());
        desk.attach_editor(true, self.scripts.clone())?;
        Ok(desk)
    }

    /// Does as `kim1 dap` does between two ticks.
    pub(crate) fn serve(&mut self) {
        loop {
            self.adapter.print(&self.files.printed.take());
            for request in self
                .desk
                .iter_mut()
                .flat_map(Desk::take_requests)
                .collect::<Vec<_>>()
            {
                match request {
                    Request::Print(bytes) => self.adapter.teletype(&bytes),
                    Request::Fail(failure) => self.adapter.fail(failure.cause),
                    Request::Tell(Remark::Notice(notice)) => self.adapter.log(&notice.to_string()),
                    Request::Quit => {
                        self.desk = None;
                        self.adapter.finish(0);
                    }
                    _ => {}
                }
            }
            if let Some(loaded) = self.adapter.wanted().map(|it| self.load(&it.program)) {
                (self.adapter).launched(loaded.map(|desk| self.desk = Some(desk)));
            }
            if !self.adapter.step(self.desk.as_mut()) {
                return self.heard.extend(self.adapter.take_messages());
            }
        }
    }

    pub(crate) fn pass(&mut self, frames: u32) {
        for _ in 0..frames {
            self.now += FRAME;
            self.desk
                .iter_mut()
                .for_each(|desk| _ = desk.tick(self.now));
            self.serve();
        }
    }

    #[track_caller]
    fn take(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        self.serve();
        for _ in 0..PATIENCE {
            if let Some(index) = self.heard.iter().position(&is_it) {
                return self.heard.remove(index).unwrap();
            }
            self.pass(1);
        }
        panic!("it never came, after {:#?}", self.heard);
    }

    /// Returns the request's number.
    pub(crate) fn send(&mut self, command: &str, arguments: Value) -> u64 {
        self.seq += 1;
        let request =
            json!({"seq": self.seq, "type": "request", "command": command, "arguments": arguments});
        self.adapter.receive(Ok(request));
        self.seq
    }

    #[track_caller]
    pub(crate) fn response(&mut self, seq: u64) -> Value {
        self.take(|message| message["request_seq"] == seq)
    }

    /// Returns the body of the response.
    #[track_caller]
    pub(crate) fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let seq = self.send(command, arguments);
        let response = self.response(seq);
        assert_eq!(response["success"], true, "{response}");
        response["body"].clone()
    }

    #[track_caller]
    pub(crate) fn refused(&mut self, command: &str, arguments: Value, phrase: &str) {
        let seq = self.send(command, arguments);
        let response = self.response(seq);
        assert_eq!(response["success"], false, "{response}");
        assert!(
            response["message"].as_str().unwrap().contains(phrase),
            "{response}"
        );
    }

    #[track_caller]
    pub(crate) fn event(&mut self, name: &str) -> Value {
        self.take(|message| message["event"] == name)["body"].clone()
    }

    pub(crate) fn has_heard(&self, name: &str) -> bool {
        self.heard.iter().any(|message| message["event"] == name)
    }

    /// All the output of one category so far.
    pub(crate) fn output(&self, category: &str) -> String {
        let bodies = self.heard.iter().map(|message| &message["body"]);
        let outputs = bodies.filter(|body| body["category"] == category);
        outputs
            .map(|body| body["output"].as_str().unwrap())
            .collect()
    }

    #[track_caller]
    pub(crate) fn stopped(&mut self) -> Value {
        self.event("stopped")
    }

    pub(crate) fn frames(&mut self) -> Vec<Value> {
        list(
            self.ask("stackTrace", json!({"threadId": 1})),
            "stackFrames",
        )
    }

    pub(crate) fn line(&mut self) -> u64 {
        self.frames()[0]["line"].as_u64().unwrap()
    }

    /// Makes these requests, and returns the line that each stops at.
    #[track_caller]
    pub(crate) fn walk(&mut self, commands: &str) -> Vec<u64> {
        let step = |command| {
            self.ask(command, json!({"threadId": 1}));
            self.stopped();
            self.line()
        };
        commands.split(' ').map(step).collect()
    }

    pub(crate) fn set_breakpoints(&mut self, path: &str, breakpoints: Value) -> Vec<Value> {
        let arguments = json!({"source": {"path": path}, "breakpoints": breakpoints});
        list(self.ask("setBreakpoints", arguments), "breakpoints")
    }

    #[track_caller]
    pub(crate) fn evaluate(&mut self, context: &str, expression: &str) -> String {
        let body = self.ask(
            "evaluate",
            json!({"context": context, "expression": expression}),
        );
        body["result"].as_str().unwrap().into()
    }

    #[track_caller]
    pub(crate) fn watch(&mut self, expression: &str) -> String {
        self.evaluate("watch", expression)
    }

    #[track_caller]
    pub(crate) fn command(&mut self, line: &str) -> String {
        self.evaluate("repl", line)
    }
}

pub(crate) fn list(body: Value, key: &str) -> Vec<Value> {
    body[key].as_array().unwrap().clone()
}
