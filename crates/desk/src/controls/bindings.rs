//! The one table of keys, from which the help and the buttons' hints are made too.

use kim1_board::Key;
use kim1_workbench::Register;

use super::action::{Action, Errand, Instrument, LessonAction, Pane, Scroll, TapeKey};
use super::chord::{Arrow, Chord};
use super::debugging::{DebugAction, Field};
use super::front::Front;

/// What has the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    /// The KIM-1's keypad.
    Keypad,
    /// The teletype.
    Teletype,
    /// A dialog of text.
    Text,
    /// A list of programs, or of the recorder's keys.
    List,
    /// A list of files, where typing spells a name.
    Files,
    /// The debugger's pane, which leaves the keypad its keys.
    Debugger,
    /// A register or a byte in that pane, where typing changes it.
    Field,
}

/// Where the keys of a part of the table work, and their heading in the help, if they are in it.
struct Group(&'static [Focus], &'static str, &'static [Binding]);

/// In which front ends which keys do what; a line for the help, if it has one; and a hint for its
/// button, if the line won't do.
struct Binding(
    &'static [Front],
    &'static [Chord],
    Action,
    &'static str,
    &'static str,
);

const WINDOW: &[Front] = &[Front::Window];
const TERMINAL: &[Front] = &[Front::Terminal];
const BOTH: &[Front] = &[Front::Window, Front::Terminal];
const PAGE: &[Front] = &[Front::Page];
const POINTERS: &[Front] = &[Front::Window, Front::Page];
const SCREENS: &[Front] = &[Front::Window, Front::Page, Front::Terminal];
const TTYS: &[Front] = &[Front::Terminal, Front::Line];
const ALL: &[Front] = &[Front::Window, Front::Terminal, Front::Line];

const DIALOGS: &[Focus] = &[Focus::Text, Focus::List, Focus::Files];
const ANYWHERE: &[Focus] = &[
    Focus::Keypad,
    Focus::Teletype,
    Focus::Text,
    Focus::List,
    Focus::Files,
    Focus::Debugger,
    Focus::Field,
];

/// The first match wins. The control keys for the keypad are the KIM Uno's.
#[rustfmt::skip]
const BINDINGS: &[Group] = {
    use {Action as A, Binding as B, DebugAction as D, LessonAction as L, Chord::{Char, Ctrl, Delete, Enter, Esc, F, PageDown, PageUp, Tab}};
    const UP: Chord = Chord::Arrow(Arrow::Up);
    const DOWN: Chord = Chord::Arrow(Arrow::Down);
    const LEFT: Chord = Chord::Arrow(Arrow::Left);
    const RIGHT: Chord = Chord::Arrow(Arrow::Right);
    &[
        Group(&[Focus::Debugger], "", &[B(TERMINAL, &[Char('q'), Esc], A::Debugger, "", "")]),
        Group(&[Focus::Keypad, Focus::Debugger], "Keypad", &[
            B(SCREENS, &[Enter, Char('g'), Ctrl('g')], A::Press(Key::Go), "GO: run from the address shown", ""),
            B(SCREENS, &[Ctrl('a')], A::Press(Key::Ad), "AD: key in an address", ""),
            B(SCREENS, &[Ctrl('d')], A::Press(Key::Da), "DA: key in data", ""),
            B(SCREENS, &[Ctrl('p')], A::Press(Key::Pc), "PC: show where the program stopped", ""),
            B(TERMINAL, &[Ctrl('o')], A::Browse(Errand::Open), "Open a file", ""),
            B(SCREENS, &[Ctrl('s')], A::SaveProgram, "Save the program as a file", "Save the program, or any part of memory, as a file"),
            B(BOTH, &[Ctrl('f')], A::Verdict, "Does it fit in 768 bytes?", "Show the map, and what fits or does not"),
            B(BOTH, &[Ctrl('e')], A::Debugger, "Show or hide the debugger", "Show the code, registers and memory, to step through a program or to key one in"),
            B(SCREENS, &[Ctrl('k')], A::Lessons, "Lessons", "Learn the KIM-1, in lessons of five minutes"),
            B(BOTH, &[Ctrl('u')], A::Settings, "Settings", "Change the RAM, the processor, the ROM and the rest"),
        ]),
        Group(&[Focus::Keypad], "", &[
            B(SCREENS, &[Char('n')], A::Lesson(L::Onward), "", "Go on"),
            B(SCREENS, &[Char('u')], A::Lesson(L::UndoStep), "", "Put the KIM-1 back as it was when this step began"),
            B(SCREENS, &[Char('o')], A::Lesson(L::StartOver), "", "Begin this lesson again"),
            B(SCREENS, &[Ctrl('x')], A::Lesson(L::Leave), "", "End the lesson, and keep its KIM-1"),
        ]),
        Group(&[Focus::Field], "", &[
            B(BOTH, &[Enter], A::Debug(D::Enter), "", ""),
            B(SCREENS, &[Esc], A::Debug(D::Select(None)), "", ""),
            B(BOTH, &[Chord::Backspace], A::Debug(D::RubOut), "", ""),
            B(BOTH, &[Char('m')], A::Debug(D::Select(Some(Field::Address))), "", ""),
            B(BOTH, &[LEFT], A::Debug(D::MoveSelection(-1)), "", ""),
            B(BOTH, &[RIGHT, Char('+'), Char(' ')], A::Debug(D::MoveSelection(1)), "", ""),
            B(BOTH, &[UP], A::Debug(D::MoveSelection(-8)), "", ""),
            B(BOTH, &[DOWN], A::Debug(D::MoveSelection(8)), "", ""),
        ]),
        Group(&[Focus::Teletype], "Teletype", &[
            B(SCREENS, &[Delete], A::Type(0x7F), "RUBOUT", ""),
            B(TTYS, &[Ctrl('v')], A::Quote, "Send the next key, even one below", ""),
        ]),
        Group(ANYWHERE, "Anywhere", &[
            B(ALL, &[Ctrl('t')], A::Press(Key::St), "ST: stop", ""),
            B(ALL, &[Ctrl('r')], A::Press(Key::Rs), "RS: reset", ""),
            B(PAGE, &[F(3)], A::Press(Key::St), "ST: stop", ""),
            B(PAGE, &[F(4)], A::Press(Key::Rs), "RS: reset", ""),
            B(BOTH, &[Tab], A::Jumper, "Change between keypad and teletype",
              "Change between keypad and teletype. This also resets the KIM-1, which keeps its memory"),
            B(WINDOW, &[Ctrl('v'), Chord::ShiftInsert], A::Paste, "Paste", "Type what is on the clipboard"),
            B(SCREENS, &[PageUp], A::Scroll(Pane::Focused, Scroll::Pages(-1)), "Earlier lines", ""),
            B(SCREENS, &[PageDown], A::Scroll(Pane::Focused, Scroll::Pages(1)), "Later lines", ""),
            B(SCREENS, &[F(1)], A::Help, "Help", "How to play, and what your keyboard does"),
            B(SCREENS, &[F(2)], A::Programs, "The bundled programs", "Choose one of the bundled programs"),
            B(WINDOW, &[F(3)], A::Browse(Errand::Open), "Open a file",
              "Load a program file, a cassette recording, a source or a snapshot"),
            B(WINDOW, &[F(4)], A::Show(Instrument::Recorder), "Show or hide the cassette recorder", ""),
            B(TERMINAL, &[F(3)], A::Flip, "Show the board or the teletype", ""),
            B(TERMINAL, &[F(4)], A::Sst, "The SST switch", ""),
            B(BOTH, &[F(5)], A::Save, "Save the machine", "Save the whole machine as it is now"),
            B(SCREENS, &[F(6), Chord::Pause], A::Pause, "Stop the clock, or let it go on", ""),
            B(SCREENS, &[F(7)], A::Rewind, "Hold to wind time back", ""),
            B(SCREENS, &[F(8)], A::Speed, "The next speed", "Run at 1, 2 or 10 MHz, flat out, or at half speed"),
            B(BOTH, &[F(9)], A::Restore, "Go back to the machine that you saved", ""),
            B(POINTERS, &[F(10)], A::Remedy, "Put it back, or whatever else is on offer",
              "Go back to the machine that was put aside for this one"),
            B(TERMINAL, &[F(11)], A::Remedy, "Put it back, or whatever is on offer", ""),
            B(WINDOW, &[F(11)], A::Show(Instrument::Map), "Show or hide a live map of the 1K", ""),
            B(BOTH, &[F(12)], A::Sound, "Sound", "Wire a loudspeaker to PA0, PB0 and the cassette output"),
            B(TERMINAL, &[Ctrl('z')], A::Suspend, "Suspends", ""),
            B(TTYS, &[Ctrl('c'), F(10)], A::Quit, "Quits", ""),
        ]),
        Group(&[Focus::List], "After F2", &[
            B(TERMINAL, &[Char('c')], A::ChooseBeside(None), "Continue the selected game", ""),
            B(WINDOW, &[Char('c')], A::ChooseBeside(None), "", ""),
            B(TERMINAL, &[Char('l')], A::Lessons, "Lessons", ""),
            B(SCREENS, &[Ctrl('k')], A::Lessons, "", ""),
            B(TERMINAL, &[Char('p')], A::SaveProgram, "Save the program as a file", ""),
            B(TERMINAL, &[Char('o')], A::Browse(Errand::Open), "Open a file", ""),
            B(TERMINAL, &[Char('s')], A::SendFile, "Send a file, or stop sending", ""),
            B(TERMINAL, &[Char('f')], A::Verdict, "Does it fit in 768 bytes?", ""),
            B(TERMINAL, &[Char('r')], A::Show(Instrument::Recorder), "The cassette recorder", ""),
            B(TERMINAL, &[Char('d')], A::Debugger, "The debugger", ""),
            B(TERMINAL, &[Char('m')], A::Settings, "The machine's settings", ""),
            B(WINDOW, &[Char('d')], A::Debugger, "", ""),
            B(WINDOW, &[Char('m')], A::Settings, "", ""),
        ]),
        Group(&[Focus::Debugger], "Debugger", &[
            B(SCREENS, &[Char('s')], A::Debug(D::Step), "Step", "Run one instruction"),
            B(SCREENS, &[Char('o')], A::Debug(D::Over), "Step over a JSR", "Run one instruction, or a JSR until it returns"),
            B(SCREENS, &[Char('u')], A::Debug(D::Out), "Step out of this routine", "Run until this routine returns"),
            B(SCREENS, &[Char('z')], A::Debug(D::Back), "Step back", "Take one instruction back"),
            B(SCREENS, &[Char('r')], A::Debug(D::Continue), "Run on", "Run until a breakpoint"),
            B(SCREENS, &[Char('v')], A::Debug(D::Reverse), "Reverse to a breakpoint", "Go back to where a breakpoint was last passed"),
            B(SCREENS, &[Char('k')], A::Debug(D::Breakpoint(None)), "Breakpoint; Up and Down choose where", "Set or remove a breakpoint"),
            B(BOTH, &[Char('m')], A::Debug(D::Select(Some(Field::Address))), "Go to a byte, and edit it", "Type an address to see"),
            B(BOTH, &[Char('p')], A::Debug(D::Select(Some(Field::Register(Register::Pc)))), "Edit PC; Right for the other registers", ""),
            B(BOTH, &[UP], A::Debug(D::MoveCursor(-1)), "", ""),
            B(BOTH, &[DOWN], A::Debug(D::MoveCursor(1)), "", ""),
        ]),
        Group(&[Focus::Debugger, Focus::Field], "A byte in the debugger", &[
            B(BOTH, &[Char('i')], A::Debug(D::Insert(None)), "Insert one", "Move the rest of the program up, to make room for a byte"),
            B(BOTH, &[Char('x'), Delete], A::Debug(D::Remove(None)), "Remove it", "Move the rest of the program down, over this byte"),
            B(BOTH, &[Char('w')], A::Debug(D::Who(None)), "Who wrote it?", "Find the instruction that last wrote this byte"),
            B(BOTH, &[Char('l')], A::Debug(D::ShowCode(None)), "List the code there", ""),
        ]),
        Group(&[Focus::Files], "", &[B(BOTH, &[RIGHT], A::ChooseBeside(None), "", "")]),
        Group(&[Focus::List, Focus::Files], "", &[
            B(BOTH, &[UP], A::Select(-1), "", ""),
            B(BOTH, &[DOWN], A::Select(1), "", ""),
            B(BOTH, &[Enter], A::Choose(None), "", ""),
        ]),
        Group(&[Focus::List], "", &[
            B(BOTH, &[LEFT], A::SelectAcross(-1), "", ""),
            B(BOTH, &[RIGHT], A::SelectAcross(1), "", ""),
        ]),
        Group(DIALOGS, "", &[B(BOTH, &[Esc, Enter], A::Close, "", ""), B(PAGE, &[Esc], A::Close, "", "")]),
        Group(&[Focus::Keypad, Focus::Debugger], "", &[
            B(POINTERS, &[Esc], A::Close, "", ""),
            B(WINDOW, &[Ctrl('o')], A::Browse(Errand::Open), "", ""),
        ]),
        Group(&[Focus::Text, Focus::List], "", &[B(TERMINAL, &[Char('q'), Char('?')], A::Close, "", "")]),
        Group(&[Focus::Text], "", &[
            B(TERMINAL, &[Char(' ')], A::Scroll(Pane::Focused, Scroll::Pages(1)), "", ""),
            B(TERMINAL, &[Char('c')], A::DialogButton, "", ""),
        ]),
        Group(&[Focus::Keypad, Focus::Text], "", &[
            B(BOTH, &[UP], A::Scroll(Pane::Dialog, Scroll::Rows(-1)), "", ""),
            B(BOTH, &[DOWN], A::Scroll(Pane::Dialog, Scroll::Rows(1)), "", ""),
        ]),
        Group(&[Focus::Keypad, Focus::Debugger], "", &[
            B(TERMINAL, &[Char('?')], A::Help, "", ""),
            B(TERMINAL, &[Ctrl('l')], A::Redraw, "", ""),
        ]),
        // Buttons that have no key.
        Group(&[], "", &[
            B(POINTERS, &[], A::ResetTeletype, "", "Reset the KIM-1, which keeps its memory, and send the RUBOUT"),
            B(POINTERS, &[], A::SendFile, "", "Type a text file or paper tape, as fast as the program takes it"),
            B(SCREENS, &[], A::Tape(TapeKey::Play), "", "Play the tape from where it stands, at its true speed"),
            B(SCREENS, &[], A::Tape(TapeKey::Record), "", "Record onto the end. Nothing is ever recorded over"),
            B(SCREENS, &[], A::Tape(TapeKey::Stop), "", "Stop, and save what was recorded"),
            B(SCREENS, &[], A::Tape(TapeKey::Rewind), "", "Stop, and go to the start"),
            B(SCREENS, &[], A::Browse(Errand::Tape), "", "Choose a tape, or name a new one"),
        ]),
    ]
};

impl Group {
    fn bindings(&self, front: Front) -> impl Iterator<Item = &'static Binding> + use<> {
        self.2
            .iter()
            .filter(move |binding| binding.0.contains(&front))
    }
}

fn bindings(front: Front, focus: Focus) -> impl Iterator<Item = &'static Binding> {
    let groups = BINDINGS
        .iter()
        .filter(move |group| group.0.contains(&focus));
    groups.flat_map(move |group| group.bindings(front))
}

/// What a key does. A key that is `quoted` goes to the teletype, whatever the table says.
pub(crate) fn meaning(chord: Chord, front: Front, focus: Focus, quoted: bool) -> Option<Action> {
    let either_case = match chord {
        Chord::Char(letter) => Chord::Char(letter.to_ascii_lowercase()),
        other => other,
    };
    let bound = bindings(front, focus).find(|binding| binding.1.contains(&either_case));
    match (bound, focus, chord) {
        (_, Focus::Teletype, _) if quoted => chord.typed(),
        (Some(binding), ..) => Some(binding.2.clone()),
        (_, Focus::Teletype, _) => chord.typed(),
        (_, Focus::Keypad | Focus::Debugger, Chord::Char(character)) => {
            keypad_key(character).map(Action::Press)
        }
        (_, Focus::Field, Chord::Char(character)) => {
            let digit = character.to_digit(16)?;
            Some(Action::Debug(DebugAction::Digit(digit as u8)))
        }
        (_, Focus::List, Chord::Char(digit @ '1'..='9')) => {
            Some(Action::Choose(Some(digit as usize - '1' as usize)))
        }
        (_, Focus::Files, Chord::Char(character)) => Some(Action::Spell(character)),
        (_, Focus::Files, Chord::Backspace) => Some(Action::Unspell),
        _ => None,
    }
}

fn keypad_key(character: char) -> Option<Key> {
    match character {
        '+' => Some(Key::Plus),
        'g' | 'G' => Some(Key::Go),
        _ => Key::from_hex_digit(character),
    }
}

/// The keys that pasted text stands for, or the first character that is none.
pub fn keypad_keys(text: &str) -> Result<Vec<Key>, char> {
    let words = text.split_whitespace();
    let words = words.map(|word| {
        if word.eq_ignore_ascii_case("go") {
            "g"
        } else {
            word
        }
    });
    let key = |character| keypad_key(character).ok_or(character);
    words.flat_map(str::chars).map(key).collect()
}

/// The usual key for an action, if it has one there.
pub fn key_for(action: &Action, front: Front, focus: Focus) -> Option<Chord> {
    let binding = bindings(front, focus).find(|binding| binding.2 == *action)?;
    binding.1.first().copied()
}

/// What a button does, with its key.
pub fn hint(action: &Action, front: Front) -> Option<String> {
    let find = |front| {
        let mut all = BINDINGS.iter().flat_map(move |group| group.bindings(front));
        all.find(|binding| binding.2 == *action)
    };
    // A page has the window's buttons, but not all of its keys.
    let chords = find(front).map_or(&[][..], |binding| binding.1);
    let Binding(.., line, hint) = find(front).or(find(Front::Window))?;
    let text = [hint, line].into_iter().find(|text| !text.is_empty())?;
    Some(match chords.first() {
        Some(chord) => format!("{text} ({chord})."),
        None => format!("{text}."),
    })
}

/// A row of the help on keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HelpRow {
    /// Their names, with spaces between. A row with none is a heading.
    pub keys: String,
    /// What they do.
    pub text: &'static str,
}

pub(crate) fn help(front: Front) -> Vec<HelpRow> {
    let row = |keys: String, text| HelpRow { keys, text };
    let mut rows = Vec::new();
    for group in BINDINGS.iter().filter(|group| !group.1.is_empty()) {
        let mut listed = group
            .bindings(front)
            .filter(|binding| !binding.3.is_empty())
            .peekable();
        rows.extend(listed.peek().map(|_| row(String::new(), group.1)));
        for Binding(_, chords, _, line, _) in listed {
            let names: Vec<String> = chords.iter().map(Chord::to_string).collect();
            rows.push(row(names.join(" "), line));
        }
    }
    rows.insert(1, row("0-9 A-F +".into(), "The same keys"));
    rows.insert(
        2,
        row(
            "A-Z Backspace".into(),
            "In a KIMdle: its letters, and rubbing out",
        ),
    );
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_in_the_help_does_what_the_help_says() {
        for &front in SCREENS {
            for group in BINDINGS.iter().filter(|group| !group.1.is_empty()) {
                for Binding(_, chords, action, ..) in group.bindings(front) {
                    for (&focus, &chord) in group
                        .0
                        .iter()
                        .flat_map(|f| chords.iter().map(move |c| (f, c)))
                    {
                        let meant = meaning(chord, front, focus, false);
                        assert_eq!(meant.as_ref(), Some(action), "{chord} in {focus:?}");
                    }
                }
            }
        }
    }
}
