//! Every command's name, and what `help` says of it.

use super::words::{one_of, shown};

/// Each group's title, and each command's forms with what they do. A form begins with the name.
#[rustfmt::skip]
const GROUPS: &[(&str, &[(&str, &str)])] = &[
    ("Stopping", &[
        ("break ADDR [if COND]", "stop there; alone, list all such points"),
        ("watch [read|access] FROM [TO]", "stop after a write, a read or either; takes if"),
        ("delete [N]...", "remove these points, or all"),
    ]),
    ("Going on", &[
        ("continue [within DURATION]", "run until something stops the machine"),
        ("step [N]", "run N instructions"),
        ("over", "step, but run a JSR to its return"),
        ("out", "run until this routine returns"),
        ("until ADDR", "run to that address"),
    ]),
    ("Going back", &[
        ("back [N|DURATION]", "undo N instructions, or that much time"),
        ("reverse", "go back to the last breakpoint or watchpoint"),
        ("who ADDR", "say what last wrote that byte"),
        ("history [bus] [N]", "show the last N instructions, or their cycles"),
        ("profile [DURATION]", "show which routines took the last 10s"),
    ]),
    ("Looking", &[
        ("where", "the next instruction and its source"),
        ("regs", "the registers and the cycle count"),
        ("mem FROM [TO]", "memory"),
        ("disasm [FROM [TO]]", "instructions"),
        ("backtrace", "the calls that led here"),
        ("riots", "both 6530s' ports and timers"),
        ("display", "the LEDs, as text"),
        ("segments", "the LEDs, as patterns"),
        ("tty", "the teletype's paper"),
        ("trace on|bus|off", "show each instruction or cycle as it runs"),
    ]),
    ("Changing", &[
        ("set REGISTER VALUE", "pc a x y s p, or a flag: n v d i z c"),
        ("poke ADDR BYTE...", "store bytes"),
        ("asm ADDR INSTRUCTION", "assemble and store one line"),
    ]),
    ("Working the machine", &[
        ("keys KEY...", "press 0-F AD DA + GO PC ST RS in turn"),
        ("hold KEY", "put a key down"),
        ("release KEY", "let it up"),
        ("sst on|off", "move the single-step switch"),
        ("jumper on|off", "close or open the teletype jumper"),
        ("reset", "pulse the reset line"),
        ("type \"TEXT\"", "type on the teletype, and wait until it is sent"),
        ("send \"TEXT\" [within DURATION]", "the same, without waiting"),
        ("unsend", "drop what has not been sent"),
        ("wait DURATION", "run for 2s, 500ms, 40us or 1000c"),
        ("expect display \"0200 A.\"", "run until the LEDs show this; takes within"),
        ("expect segments 6D .. (six)", "or these patterns"),
        ("expect tty \"TEXT\"", "or the teletype prints this"),
        ("expect mem ADDR BYTE...", "or memory holds these"),
    ]),
    ("Files and the rest", &[
        ("snapshot FILE", "save the whole machine"),
        ("restore FILE", "go on from a snapshot"),
        ("save FILE FROM TO", "write memory"),
        ("tape play|record FILE", "work the cassette; also tape stop"),
        ("screenshot FILE.png", "draw the front panel"),
        ("help [COMMAND]", "this"),
        ("quit", "end"),
    ]),
];

/// What people's fingers know from other debuggers.
const OTHER_NAMES: [(&str, &str); 14] = [
    ("b", "break"),
    ("c", "continue"),
    ("s", "step"),
    ("n", "over"),
    ("next", "over"),
    ("finish", "out"),
    ("rc", "reverse"),
    ("bt", "backtrace"),
    ("dis", "disasm"),
    ("m", "mem"),
    ("r", "regs"),
    ("q", "quit"),
    ("exit", "quit"),
    ("?", "help"),
];

/// And what they know that has no single counterpart here.
#[rustfmt::skip]
const HINTS: [(&[&str], &str); 5] = [
    (&["run", "go", "g", "start"], "`keys GO` starts the program, and `continue` goes on with it"),
    (&["print", "p", "x", "peek"], "`mem` shows memory, and `regs` the registers"),
    (&["list", "l"], "`where` shows the source, and `disasm` the code"),
    (&["load", "open"], "name the file on the command line, as in `kim1 FILE`, or use `tape play FILE`"),
    (&["info", "i"], "`break` alone lists the points, and `regs` shows the registers"),
];

/// Each is shown with the commands that use these words.
#[rustfmt::skip]
const NOTES: [(&[&str], &str); 2] = [
    (&["ADDR", "FROM"], "ADDR is hex, a name such as SCANDS or loop+2, or FILE:LINE. Counts are decimal.\n"),
    (&["COND", "takes if"], "COND compares, as in: x == 3 and [10] > 7F or value != 0\n"),
];

fn name(form: &str) -> &str {
    form.split(' ').next().unwrap_or(form)
}

/// The command that a word names.
pub(super) fn command(word: &str) -> Result<&'static str, String> {
    let other = OTHER_NAMES
        .iter()
        .find(|(other, _)| other.eq_ignore_ascii_case(word));
    let forms = GROUPS.iter().flat_map(|(_, commands)| *commands);
    let mut names: Vec<&str> = forms.map(|(form, _)| name(form)).collect();
    names.dedup();
    let known = names.iter().find(|name| name.eq_ignore_ascii_case(word));
    let hint = HINTS.iter().find(|(words, _)| words.contains(&word));
    match (other.map(|(_, name)| name).or(known), hint) {
        (Some(name), _) => Ok(name),
        (None, Some((_, hint))) => Err(format!("unknown command {}; {hint}", shown(word))),
        (None, None) => one_of(word, "command", &names),
    }
}

/// How a command is written or, if it has several forms, where to find them.
pub(super) fn usage(command: &str) -> String {
    let forms = GROUPS.iter().flat_map(|(_, commands)| *commands);
    let mut forms = forms.filter(|(form, _)| name(form) == command);
    match (forms.next(), forms.next()) {
        (Some((form, _)), None) => format!("write {form}"),
        _ => format!("see `help {command}`"),
    }
}

/// Help on one command, or on all.
pub(super) fn help(command: Option<&str>) -> String {
    let line = |&(form, meaning): &(&str, &str)| {
        let short = OTHER_NAMES.iter().find(|other| other.1 == name(form));
        let short = short
            .map(|(short, _)| format!(" ({short})"))
            .unwrap_or_default();
        format!("  {form:33}{meaning}{short}\n")
    };
    let mut text = String::new();
    for (title, commands) in GROUPS {
        if command.is_none() {
            text += &format!("{title}\n");
        }
        let is_wanted =
            |entry: &&(&str, &str)| command.is_none_or(|wanted| wanted == name(entry.0));
        text.extend(commands.iter().filter(is_wanted).map(line));
    }
    for (words, note) in NOTES {
        if words.iter().any(|word| text.contains(word)) {
            text += note;
        }
    }
    text
}
