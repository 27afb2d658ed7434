//! A line of the debugger's text, which a terminal can show as well as a window.

/// Stretches of text in columns of equal width.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// From left to right.
    pub spans: Vec<Span>,
    /// What lies behind the whole line.
    pub band: Option<Band>,
    /// Whether a breakpoint's mark stands in its first column.
    pub has_breakpoint: bool,
    /// What a click hits, where no span has a spot of its own.
    pub spot: Option<Spot>,
}

/// A stretch of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// Where it begins, from 0.
    pub column: usize,
    /// A character to a column.
    pub text: String,
    /// How it looks.
    pub tone: Tone,
    /// What a click on it hits.
    pub spot: Option<Spot>,
}

/// What a stretch of text is, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// An instruction or a value.
    Plain,
    /// An address, a heading or the like.
    Faint,
    /// A name of the program's.
    Name,
    /// A comment, or a checksum.
    Comment,
    /// A value that the last step has changed.
    Changed,
    /// The byte that is on the LEDs, or the keypad's mode.
    Lit,
    /// The value that has the keyboard.
    Selected,
}

/// Why an instruction stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    /// It is next.
    Current,
    /// A diagnosis blames it.
    Guilty,
    /// The keyboard has picked it out.
    Cursor,
}

/// Something in the debugger that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spot {
    /// The instruction at this address.
    Instruction(u16),
    /// The call that was made from this address.
    Call(u16),
    /// The byte at this address.
    Byte(u16),
    /// The register of this name's first two letters.
    Register([u8; 2]),
    /// The flag of this letter, and whether it is set.
    Flag(u8, bool),
    /// The address of the memory that is shown.
    Address,
    /// Any other part of that memory.
    Memory,
    /// A button.
    Tool(Tool),
}

/// A button of the debugger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Tool {
    Continue,
    Pause,
    Step,
    Over,
    Out,
    Back,
    Reverse,
    Insert,
    Remove,
    Who,
    Close,
}

impl Line {
    /// Adds some text at a column or, if the line has passed that, after a space.
    pub fn put(&mut self, column: usize, text: impl Into<String>, tone: Tone) -> &mut Span {
        let after = self.spans.last().map_or(0, |last| last.end() + 1);
        let plain = |character: char| {
            if character.is_control() {
                ' '
            } else {
                character
            }
        };
        self.spans.push_mut(Span {
            column: column.max(after),
            text: text.into().chars().map(plain).collect(),
            tone,
            spot: None,
        })
    }

    /// Cuts off whatever lies past so many columns.
    pub fn cut(mut self, columns: usize) -> Line {
        self.spans.retain(|span| span.column + 1 < columns);
        if let Some(last) = self.spans.last_mut().filter(|last| last.end() > columns) {
            let kept = last.text.chars().take(columns - last.column - 2);
            last.text = kept.chain("..".chars()).collect();
        }
        self
    }
}

impl Span {
    /// The column after its last.
    pub fn end(&self) -> usize {
        self.column + self.text.chars().count()
    }
}
