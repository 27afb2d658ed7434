//! What each directive does, and those too small for a module of their own.

use super::Pass;
use super::finish::Task;
use super::linking::needs_linker;
use super::processor::needs_65816;
use crate::cursor::Cursor;
use crate::dialect::{Closer, Dialect, Directive};
use crate::fault::{Cause, Fault, Result, Severity, error, fatal};
use crate::lexer::{Token, spell};
use crate::output::Space;

/// What `.feature` has turned on, of the things that are not always on.
#[derive(Default)]
pub(super) struct Features {
    pub(super) labels_without_colons: bool,
    pub(super) force_range: bool,
    pub(super) leading_dot_in_identifiers: bool,
}

impl Pass<'_, '_> {
    /// The directive that a token is, unless a macro has taken its name.
    pub(super) fn directive_of(&self, token: &Token, dialect: &Dialect) -> Option<Directive> {
        let directive = dialect.directive(token)?;
        self.macro_named(token, dialect)
            .is_none()
            .then_some(directive)
    }

    /// `label` is the word before a directive that takes it as a name.
    pub(super) fn directive(&mut self, label: Option<&Token>, cursor: &mut Cursor) -> Result {
        use Directive::*;
        let Some(keyword) = cursor.next() else {
            return Ok(());
        };
        let (span, word, dialect) = (keyword.span, &keyword.text, cursor.dialect);
        let directive = dialect.directive(keyword);
        let directive = directive.ok_or_else(|| self.unknown_directive(keyword, dialect))?;
        let name = || label.ok_or_else(|| fatal(span, format!("`{word}` needs a name before it")));
        match directive {
            CodeOrBytes if cursor.at_end() => self.enter_segment("CODE", span),
            Bytes | BytesAndZero | Text | TextAndZero | LooseBytes | PartBytes(_) | CodeOrBytes
            | Words | BigEndianWords | DoubleWords => self.list(directive, cursor),
            Reserve => self.reserve(Space::ZerosBesideData, cursor),
            Gap => self.reserve(Space::Gap, cursor),
            Zeros => self.reserve(Space::Zeros, cursor),
            Align => self.align(Space::ZerosBesideData, cursor),
            AlignWithGap => self.align(Space::Gap, cursor),
            Charmap => self.map_character(cursor),
            Encoding if cursor.eat("none") || cursor.eat("\"none\"") => Ok(()),
            Encoding => Err(error(span, "no encoding but \"none\" is supported")),

            Include => self.include(cursor),
            Macpack => self.macpack(cursor),
            Incbin => self.incbin(cursor),
            Bin => self.bin(cursor),

            Origin => self.origin(cursor),
            Segment => self.segment(cursor),
            Enter(segment) => self.enter_segment(segment, span),
            Variables => self.enter_variables(span),
            End => self.end(cursor),
            Start => self.start(cursor),

            Proc => self.proc(cursor),
            Scope => self.scope(cursor),
            Block => self.open_block(None, Closer::Block, cursor),
            LabelledBlock => self.labelled_block(label, Closer::Block, cursor),
            LabelledProc => self.labelled_proc(name()?, cursor),
            Close(closer) => self.close_block(closer, cursor),
            Enum => self.enumeration(cursor),
            Struct => self.structure(cursor),
            Tag => self.tag(cursor),
            Export | Global { .. } | Import { .. } => self.declare(directive, cursor),

            If(test, wanted) => self.begin_if(cursor, test, wanted),
            ElseIf => self.else_if(cursor),
            Else => self.begin_else(cursor),
            EndIf => self.end_if(cursor),

            Define => self.add_define(cursor),
            DefineOperand => cursor.name().and_then(|_| match cursor.take_rest() {
                [] => Err(cursor.expected("a value")),
                value => {
                    self.note_guesses(value, dialect);
                    Ok(())
                }
            }),
            Undefine => self.remove_define(cursor),
            Macro => self.define_macro(None, cursor),
            LabelledMacro => self.define_macro(Some(name()?), cursor),
            ScopedMacro => self.define_scoped_macro(name()?, cursor),
            DeleteMacro => self.delete_macro(cursor),
            ExitMacro => self.exit_macro(cursor),
            Local => self.local(cursor),
            Repeat => self.repeat(cursor),
            Comment => self.body(Closer::Comment, cursor).map(drop),
            EndBody(closer) => {
                let opens = |row: &&(_, Directive)| row.1.body_closer() == Some(closer);
                let opener = dialect
                    .directives
                    .iter()
                    .find(opens)
                    .map_or("", |row| row.0[0]);
                Err(error(span, format!("this has no `{opener}`")))
            }

            Assert => self.assert(cursor),
            Say(severity) => self.say(cursor, severity),
            BareError => Err(error(span, spell(cursor.take_rest()))),

            Processor => self.set_cpu(cursor),
            Use(cpu) => self.use_cpu(cpu),
            Feature => self.feature(cursor),
            Harmless => {
                self.note_guesses(cursor.take_rest(), dialect);
                Ok(())
            }
            NeedsLinker => Err(needs_linker(span, &format!("`{word}`"))),
            Needs65816 => Err(needs_65816(span)),
            // Most of these open a block, so all that follows would be in error.
            Unsupported => {
                let title = dialect.syntax.title();
                Err(
                    fatal(span, format!("`{word}` is not a supported directive"))
                        .help(format!("assemble this with {title}, and open the result")),
                )
            }
        }
    }

    /// `.assert condition, action [, "message"]`, which is checked at the end.
    fn assert(&mut self, cursor: &mut Cursor) -> Result {
        let condition = self.expression(cursor)?;
        cursor.expect(",")?;
        let severity = if cursor.eat("warning") || cursor.eat("ldwarning") {
            Severity::Warning
        } else if cursor.eat("error") || cursor.eat("lderror") {
            Severity::Error
        } else {
            return Err(cursor.expected("`error` or `warning`"));
        };
        let message = if cursor.eat(",") {
            cursor.text()?
        } else {
            "this assertion is false".into()
        };
        let fault = Fault::new(severity, condition.span, message);
        self.defer(Task::Assert(condition, fault));
        Ok(())
    }

    fn say(&mut self, cursor: &mut Cursor, severity: Severity) -> Result {
        let span = cursor.last;
        self.add_fault(Fault::new(severity, span, cursor.text()?));
        Ok(())
    }

    /// `.end [start]`
    fn end(&mut self, cursor: &mut Cursor) -> Result {
        self.input.stop();
        self.if_blocks.clear();
        self.start(cursor)
    }

    fn start(&mut self, cursor: &mut Cursor) -> Result {
        if !cursor.at_end() {
            let start = self.expression(cursor)?;
            self.defer(Task::Start(start));
        }
        Ok(())
    }

    fn feature(&mut self, cursor: &mut Cursor) -> Result {
        loop {
            let name = cursor.name()?;
            let setting = cursor.next_if(|token| token.is_any(&["+", "-", "on", "off"]));
            let on = !setting.is_some_and(|token| token.is_any(&["-", "off"]));
            match name.text.to_ascii_lowercase().as_str() {
                "labels_without_colons" => self.features.labels_without_colons = on,
                "force_range" => self.features.force_range = on,
                "leading_dot_in_identifiers" => self.features.leading_dot_in_identifiers = on,
                "string_escapes" => self.input.escapes = on,
                // To ignore this one would turn `lda [ptr],y` into another instruction.
                "bracket_as_indirect" if on => {
                    return Err(error(name.span, "`bracket_as_indirect` is not supported"));
                }
                // The rest are always on, or allow spellings that are refused where they are used.
                _ => {}
            }
            if !cursor.eat(",") {
                return Ok(());
            }
        }
    }

    fn unknown_directive(&self, keyword: &Token, dialect: &Dialect) -> Box<Fault> {
        let cause = Cause::Unknown(keyword.text.to_ascii_lowercase().into());
        let message = format!("`{}` is not a supported directive", keyword.text);
        let will_be_shown = self.will_be_shown(&cause, keyword.span);
        let spellings = dialect.directives.iter().filter(|_| will_be_shown);
        let spellings = spellings.flat_map(|(spellings, _)| spellings.iter().copied());
        error(keyword.span, message)
            .cause(cause)
            .suggest(&keyword.text, spellings)
    }
}
