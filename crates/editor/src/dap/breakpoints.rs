//! The editor's breakpoints, of every kind, and the debugger's points that stand for them.
//!
//! Each is kept as it was asked for, and placed afresh in each program that is loaded: the editor
//! moves them itself as the source is edited.

use std::collections::BTreeMap;

use kim1_desk::Desk;
use kim1_workbench::{Condition, Location, Meaning, Point, Trigger};
use serde::Deserialize;
use serde_json::{Value, json};

use super::client::{self, Client};
use super::messages::{Answer, Outbox, Request};

/// What one request replaces.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    File(String),
    Names,
    Instructions,
    Data,
}

/// The arguments of all four requests.
#[derive(Deserialize)]
struct Arguments {
    source: Option<Source>,
    breakpoints: Option<Vec<Wish>>,
    /// The older way to give lines.
    lines: Option<Vec<usize>>,
}

#[derive(Deserialize)]
struct Source {
    path: Option<String>,
}

/// A breakpoint as it was asked for. Its group says which of the fields count.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Wish {
    line: usize,
    name: String,
    instruction_reference: String,
    offset: Option<i32>,
    data_id: String,
    access_type: Option<String>,
    condition: Option<String>,
}

struct Breakpoint {
    id: u64,
    wish: Wish,
    /// The number of the debugger's point.
    number: Option<usize>,
}

#[derive(Default)]
pub(super) struct Breakpoints {
    groups: BTreeMap<Group, Vec<Breakpoint>>,
    last_id: u64,
    /// The machine that they were placed in.
    machine: Option<u64>,
}

impl Breakpoints {
    pub(super) fn set(
        &mut self,
        request: &Request,
        mut desk: Option<&mut Desk>,
        client: &Client,
    ) -> Answer {
        let arguments: Arguments = request.parse()?;
        let group = match request.command.as_str() {
            "setFunctionBreakpoints" => Group::Names,
            "setInstructionBreakpoints" => Group::Instructions,
            "setDataBreakpoints" => Group::Data,
            _ => {
                let desk = desk.as_deref();
                let supplied =
                    desk.and_then(|desk| client::supplied_file(&request.arguments, desk));
                let path = supplied.map(|(path, _)| path.into());
                Group::File(
                    path.or(arguments.source.and_then(|it| it.path))
                        .ok_or("the source has no path")?,
                )
            }
        };
        for mut old in self.groups.remove(&group).into_iter().flatten() {
            desk.iter_mut().for_each(|desk| old.remove(desk));
        }
        let lines = arguments.lines.into_iter().flatten().map(|line| Wish {
            line,
            ..Wish::default()
        });
        let (mut all, mut shown) = (Vec::new(), Vec::new());
        for wish in arguments.breakpoints.unwrap_or_else(|| lines.collect()) {
            self.last_id += 1;
            let (id, number) = (self.last_id, None);
            let mut breakpoint = Breakpoint { id, wish, number };
            shown.push(match &mut desk {
                Some(desk) => breakpoint.place(&group, desk, client),
                None => breakpoint.unverified("pending", "no program is being debugged yet"),
            });
            all.push(breakpoint);
        }
        self.groups.insert(group, all);
        Ok(json!({"breakpoints": shown}))
    }

    /// Places them all in a new machine, and owns up to any that the pane or a command has removed.
    pub(super) fn follow(&mut self, desk: &mut Desk, client: &Client, outbox: &mut Outbox) {
        let is_new = self.machine.replace(desk.machine_number()) != Some(desk.machine_number());
        for (group, all) in &mut self.groups {
            for breakpoint in all {
                let has_gone = |number: &mut usize| desk.debugger().point(*number).is_none();
                let shown = match is_new {
                    true => breakpoint.place(group, desk, client),
                    false if breakpoint.number.take_if(has_gone).is_none() => continue,
                    false => breakpoint.unverified("failed", "it was removed outside the editor"),
                };
                outbox.event(
                    "breakpoint",
                    json!({"reason": "changed", "breakpoint": shown}),
                );
            }
        }
    }

    fn find(&self, number: usize) -> Option<(&Group, u64)> {
        self.groups.iter().find_map(|(group, all)| {
            Some((group, all.iter().find(|it| it.number == Some(number))?.id))
        })
    }

    /// The editor's ids for one of the debugger's points. It has none for one that a command set.
    pub(super) fn ids_of(&self, number: usize) -> Vec<u64> {
        Vec::from_iter(self.find(number).map(|(_, id)| id))
    }

    /// The protocol's reason for a stop at this breakpoint.
    pub(super) fn kind_of(&self, number: usize) -> &'static str {
        match self.find(number) {
            Some((Group::Names, _)) => "function breakpoint",
            Some((Group::Instructions, _)) => "instruction breakpoint",
            _ => "breakpoint",
        }
    }
}

impl Breakpoint {
    fn remove(&mut self, desk: &mut Desk) {
        if let Some(number) = self.number.take() {
            desk.delete_point(number);
        }
    }

    /// Returns it as the editor is to show it.
    fn place(&mut self, group: &Group, desk: &mut Desk, client: &Client) -> Value {
        self.remove(desk);
        let point = match self.wish.point(group, desk, client) {
            Ok(point) => point,
            Err(cause) => return self.unverified("failed", &cause),
        };
        let mut shown = json!({"id": self.id, "verified": true});
        if let (Group::File(path), Some((_, line))) = (group, point.at.line()) {
            shown["source"] = client::source(path, desk);
            shown["line"] = client.its_line(line).into();
        }
        if point.trigger == Trigger::Run {
            shown["instructionReference"] = client::reference(point.at.address()).into();
        }
        self.number = Some(desk.set_point(point));
        shown
    }

    fn unverified(&self, reason: &str, message: &str) -> Value {
        let mut shown =
            json!({"id": self.id, "verified": false, "reason": reason, "message": message});
        if self.wish.line > 0 {
            shown["line"] = self.wish.line.into();
        }
        shown
    }
}

impl Wish {
    fn point(&self, group: &Group, desk: &mut Desk, client: &Client) -> Result<Point, String> {
        let stop_at = |location| Point::new(Trigger::Run, location);
        let mut point = match group {
            Group::File(path) => stop_at(line_in(path, client.our_line(self.line), desk)?),
            Group::Names => stop_at(Location::parse(self.name.trim(), desk.bench().symbols())?),
            Group::Instructions => {
                stop_at(client::address(&self.instruction_reference, self.offset)?.into())
            }
            Group::Data => self.watchpoint(desk)?,
        };
        let condition = self.condition.as_ref().filter(|it| !it.trim().is_empty());
        let parse =
            |text: &String| Condition::parse(text, *group == Group::Data, desk.bench().symbols());
        point.condition = condition.map(parse).transpose()?;
        Ok(point)
    }

    fn watchpoint(&self, desk: &mut Desk) -> Result<Point, String> {
        let Meaning::Variable(variable) = desk.debugger().meaning(&self.data_id)? else {
            return Err("only memory can be watched".into());
        };
        let trigger = match self.access_type.as_deref() {
            Some("read") => Trigger::Read,
            Some("readWrite") => Trigger::Access,
            _ => Trigger::Write,
        };
        let mut point = Point::new(trigger, variable.address.into());
        point.to = Some(variable.addresses().end().to_owned().into());
        Ok(point)
    }
}

/// The first instruction on or after a line. The editor may spell the path otherwise than it did
/// for the program: through a link, or with the other case of a drive's letter.
fn line_in(path: &str, line: usize, desk: &Desk) -> Result<Location, String> {
    let (drive, rest) = path.split_at(path.find(':').filter(|&at| at == 1).unwrap_or(0));
    let spellings = [
        drive.to_lowercase() + rest,
        drive.to_uppercase() + rest,
        desk.resolve(path.as_ref()).to_string_lossy().into(),
    ];
    let find = |path: &String| Location::of_statement(path, line, desk.bench().symbols());
    let cause = "the program that is loaded has no code from this line of this file on";
    spellings.iter().find_map(find).ok_or(cause.into())
}
