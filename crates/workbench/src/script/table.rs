//! Every command: its names, what `help` says of it, and its grammar.

use kim1_board::{Cycles, Pace};

use super::arguments::{self as args, Parsed, debug, key, run};
use super::command::{Command, Debug, Destination, Distance};
use super::list::Where;
use super::words::{Words, nearest};
use super::{expect, pins};
use crate::debug::{Goal, Trigger};
use crate::history::Input;
use crate::notation::{byte, count, duration, shown};
use crate::notice::{Notice, Remedy};

const DEFAULT_PROFILE: Cycles = Cycles::seconds(10);

/// A command's name and then its other names; each form of its arguments, with what that does; and
/// its parser.
struct Row(
    &'static [&'static str],
    &'static [(&'static str, &'static str)],
    fn(&mut Words<'_>) -> Parsed,
);

/// The commands, under the titles that `help` gives them.
#[rustfmt::skip]
const GROUPS: &[(&str, &[Row])] = &[
    ("Stopping", &[
        Row(&["break", "b"], &[("ADDR [if COND]", "stop there; alone, list all such points")],
            |w| args::point(w, Trigger::Run)),
        Row(&["watch"], &[("[read|access] FROM [TO]", "stop after a write, a read or either; takes if")],
            |w| args::point(w, Trigger::Write)),
        Row(&["delete"], &[("[N]...", "remove these points, or all")], args::delete),
    ]),
    ("Going on", &[
        Row(&["continue", "c"], &[("[within DURATION]", "run until something stops the machine")],
            |w| run(w, |_| Ok(Destination::Goal(Goal::AnyStop)))),
        Row(&["step", "s"], &[("[N]", "run N instructions")],
            |w| run(w, |w| Ok(Destination::Goal(Goal::Steps(w.optional(count)?.unwrap_or(1)))))),
        Row(&["over", "n", "next"], &[("", "step, but run a JSR to its return")],
            |w| run(w, |_| Ok(Destination::Over))),
        Row(&["out", "finish"], &[("", "run until this routine returns")],
            |w| run(w, |_| Ok(Destination::Out))),
        Row(&["until"], &[("ADDR", "run to that address")],
            |w| run(w, |w| Ok(Destination::Goal(Goal::Reach(w.location()?.addresses().into()))))),
    ]),
    ("Going back", &[
        Row(&["back"], &[("[N|DURATION]", "undo N instructions, or that much time")],
            |w| debug(Debug::Back(w.optional(args::distance)?.unwrap_or(Distance::Steps(1))))),
        Row(&["reverse", "rc"], &[("", "go back to the last breakpoint or watchpoint")],
            |w| { w.take("continue"); debug(Debug::Reverse) }),
        Row(&["who"], &[("ADDR", "say what last wrote that byte")], |w| debug(Debug::Who(w.address()?))),
        Row(&["history"], &[("[bus] [N]", "show the last N instructions, or their cycles")], args::history),
        Row(&["profile"], &[("[DURATION]", "show which routines took the last 10s")],
            |w| debug(Debug::Profile(w.optional(duration)?.unwrap_or(DEFAULT_PROFILE)))),
    ]),
    ("Testing", &[
        Row(&["call"], &[("ADDR [within DURATION]", "run a routine as a JSR would, and print its cycles")], args::call),
        Row(&["assert"], &[("COND", "fail unless it holds; cycles is the last call's")], args::assert),
    ]),
    ("Looking", &[
        Row(&["where"], &[("", "the next instruction and its source")], |_| debug(Debug::Where)),
        Row(&["list", "l"], &[("[ADDR]", "the lines of source round there")],
            |w| debug(Debug::List(Where::parse(w)?))),
        Row(&["regs", "r"], &[("", "the registers and the cycle count")], |_| Ok(Command::Regs)),
        Row(&["mem", "m"], &[("FROM [TO]", "memory")], args::mem),
        Row(&["disasm", "dis"], &[("[FROM [TO]]", "instructions")], args::disasm),
        Row(&["backtrace", "bt"], &[("", "the calls that led here")], |_| debug(Debug::Backtrace)),
        Row(&["riots"], &[("", "both 6530s' ports and timers")], |_| debug(Debug::Riots)),
        Row(&["pins"], &[("", "the user port's pins")], |_| Ok(Command::Pins)),
        Row(&["display"], &[("", "the LEDs, as text")], |_| Ok(Command::Display)),
        Row(&["segments"], &[("", "the LEDs, as patterns")], |_| Ok(Command::Segments)),
        Row(&["tty"], &[("", "the teletype's paper")], |_| Ok(Command::Tty)),
        Row(&["fits"], &[("", "whether the program fits in 768 bytes"), ("afresh", "forget the run so far")],
            |w| Ok(if w.take("afresh") { Command::Input(Input::CountAfresh) } else { Command::Fits })),
        Row(&["trace"], &[("on|bus|off", "show each instruction or cycle as it runs")], args::trace),
    ]),
    ("Changing", &[
        Row(&["set"], &[("REGISTER VALUE", "pc a x y s p, or a flag: n v d i z c")], args::set),
        Row(&["poke"], &[("ADDR BYTE...", "store bytes")], |w| Ok(Command::Poke(w.bytes_at_address()?))),
        Row(&["push"], &[("BYTE...", "put bytes on the stack")],
            |w| Ok(Command::Push(w.parse_rest("a byte", byte)?))),
        Row(&["asm"], &[("ADDR INSTRUCTION", "assemble and store one line")],
            |w| debug(Debug::Asm(w.address()?, w.rest("an instruction")?))),
    ]),
    ("Working the machine", &[
        Row(&["keys"], &[("KEY...", "press 0-F AD DA + GO PC ST RS in turn")],
            |w| Ok(Command::Keys(w.parse_rest("a key", key)?))),
        Row(&["hold"], &[("KEY", "put a key down")], |w| input(Input::Key(w.parse("a key", key)?, true))),
        Row(&["release"], &[("KEY", "let it up")], |w| input(Input::Key(w.parse("a key", key)?, false))),
        Row(&["sst"], &[("on|off", "move the single-step switch")], |w| input(Input::Sst(args::is_on(w)?))),
        Row(&["jumper"], &[("on|off", "close or open the teletype jumper")],
            |w| input(Input::Jumper(args::is_on(w)?))),
        Row(&["pin"], &[("PA0 low|high|open", "drive a pin of the user port from outside")],
            |w| input(Input::Pin(pins::pin(w)?, pins::pull(w)?))),
        Row(&["reset"], &[("", "pulse the reset line")], |_| input(Input::Reset)),
        Row(&["type"], &[("\"TEXT\"", "type on the teletype, and wait until it is sent")],
            |w| Ok(Command::Type(w.string()?))),
        Row(&["send"], &[("\"TEXT\" [within DURATION]", "the same, without waiting")], |w| {
            let pace = w.within()?.map_or(Pace::WhenAwaited, Pace::Impatient);
            Ok(Command::Send(w.string()?, pace))
        }),
        Row(&["report"], &[("\"TEXT\"", "send a mouse report, with its small letters")],
            |w| input(Input::Type(w.string()?, Pace::WhenAwaited))),
        Row(&["stream"], &[("1|2 \"TEXT\"", "send at the line's speed, with 1 or 2 stop bits")], |w| {
            let stop_bits = w.choice("1 or 2 stop bits", "number of stop bits", &["1", "2"])?;
            input(Input::Stream(w.string()?, stop_bits == "2"))
        }),
        Row(&["unsend"], &[("", "drop what has not been sent")], |_| input(Input::CancelTyping)),
        Row(&["wait"], &[("DURATION", "run for 2s, 500ms, 40us or 1000c")], |w| Ok(Command::Wait(w.duration()?))),
        Row(&["expect"], &[
            ("display \"0200 A.\"", "run until the LEDs show this; takes within"),
            ("segments 6D .. (six)", "or these patterns"),
            ("tty \"TEXT\"", "or the teletype prints this"),
            ("mem ADDR BYTE...", "or memory holds these"),
            ("pin PB0 low|high", "or a pin of the user port is so"),
        ], |w| {
            let within = w.within()?.unwrap_or(expect::DEFAULT_PATIENCE);
            Ok(Command::Expect(expect::Expectation::parse(w)?, within))
        }),
    ]),
    ("Files and the rest", &[
        Row(&["snapshot"], &[("FILE", "save the whole machine")], |w| Ok(Command::Snapshot(w.path()?))),
        Row(&["restore"], &[("FILE", "go on from a snapshot")], args::restore),
        Row(&["save"], &[("FILE FROM TO", "write memory")], args::save),
        Row(&["tape"], &[("play|record FILE", "work the cassette; also tape stop")], args::tape),
        Row(&["screenshot"], &[("FILE.png", "draw the front panel")],
            |w| Ok(Command::Screenshot(args::path_ending(w, "png")?))),
        Row(&["help", "?"], &[("[COMMAND]", "this")],
            |w| Ok(Command::Help(if w.is_empty() { None } else { Some(row(w)?.name()) }))),
        Row(&["quit", "q", "exit"], &[("", "end")], |_| Ok(Command::Quit)),
    ]),
];

/// Each is shown with the commands that use these words.
#[rustfmt::skip]
const NOTES: [(&[&str], &str); 2] = [
    (&["ADDR", "FROM"], "ADDR is hex, a name such as SCANDS or loop+2, or FILE:LINE. Counts are decimal.\n"),
    (&["COND", "takes if"], "COND compares, as in: x == 3 and [10] > 7F or value != 0\n"),
];

fn input(input: Input) -> Parsed {
    Ok(Command::Input(input))
}

impl Row {
    fn name(&self) -> &'static str {
        self.0[0]
    }

    /// Each way to write the command, and what that does.
    fn forms(&self) -> impl Iterator<Item = (String, &str)> {
        let form = |arguments| format!("{} {arguments}", self.name()).trim_end().into();
        self.1
            .iter()
            .map(move |&(arguments, meaning)| (form(arguments), meaning))
    }
}

/// Takes the name of a command.
fn row(words: &mut Words) -> Result<&'static Row, Notice> {
    let word = words.next("a command")?;
    let rows = || GROUPS.iter().flat_map(|(_, rows)| *rows);
    let is_it = |name: &&str| name.eq_ignore_ascii_case(&word);
    if let Some(row) = rows().find(|Row(names, ..)| names.iter().any(is_it)) {
        return Ok(row);
    }
    let unknown = Notice::error(format!("unknown command {}; ", shown(&word)));
    // First come the words that people know from other debuggers.
    Err(match word.as_str() {
        "run" | "go" | "g" | "start" => {
            unknown.then("`keys GO` starts the program, and `continue` goes on with it")
        }
        "print" | "p" | "x" | "peek" => {
            unknown.then("`mem` shows memory, and `regs` the registers")
        }
        "load" | "open" => (unknown.then(Remedy::OpenFirst)).then(", or use `tape play FILE`"),
        "info" | "i" => {
            unknown.then("`break` alone lists the points, and `regs` shows the registers")
        }
        _ => match nearest(&word, rows().map(Row::name)) {
            Some(name) => unknown.then(format!("did you mean {name}?")),
            None => unknown.then("`help` lists them"),
        },
    })
}

/// Reads one command.
pub(super) fn parse(mut words: Words) -> Parsed {
    let row @ Row(_, _, parser) = row(&mut words)?;
    let command = parser(&mut words).and_then(|command| Ok(words.end().map(|()| command)?));
    command.map_err(|cause| {
        let usage = match &row.forms().collect::<Vec<_>>()[..] {
            _ if !cause.to_string().starts_with("expected") => return cause.about(row.name()),
            [(form, _)] => format!("; write {form}"),
            _ => format!("; see `help {}`", row.name()),
        };
        cause.about(row.name()).then(usage)
    })
}

/// Help on one command, or on all.
pub(super) fn help(command: Option<&str>) -> String {
    let mut text = String::new();
    for (title, rows) in GROUPS {
        if command.is_none() {
            text += &format!("{title}\n");
        }
        for row @ Row(names, ..) in rows
            .iter()
            .filter(|row| command.is_none_or(|it| it == row.name()))
        {
            let short = names
                .get(1)
                .map_or(String::new(), |name| format!(" ({name})"));
            text.extend(
                row.forms()
                    .map(|(form, meaning)| format!("  {form:33}{meaning}{short}\n")),
            );
        }
    }
    for (words, note) in NOTES {
        if words.iter().any(|word| text.contains(word)) {
            text += note;
        }
    }
    text
}
