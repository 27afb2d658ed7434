//! The stream of lines: files, and the macros and repeats being expanded within them.

use std::collections::HashMap;
use std::rc::Rc;

use crate::budget::{Budget, check_line_length};
use crate::dialect::Dialect;
use crate::fault::{Result, fatal, too_deep};
use crate::lexer::{Kind, Lexer, Name, Token};
use crate::limits;
use crate::source::{FileId, Sources, Span};

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) tokens: Vec<Token>,
    pub(crate) dialect: &'static Dialect,
    /// Where it was written, which for an expansion is in the body.
    pub(crate) span: Span,
    pub(crate) is_expanded: bool,
}

/// The tokens that stand for each parameter.
pub(crate) type Bindings = HashMap<Name, Vec<Token>>;

/// Something that lines are being read from.
pub(crate) enum Frame {
    File {
        next: Span,
        lexer: Lexer,
    },
    Macro {
        body: Rc<[Line]>,
        next: usize,
        call: Call,
    },
    Repeat {
        body: Rc<[Line]>,
        next: usize,
        times: usize,
        counter: Option<Name>,
    },
}

/// One use of a macro.
pub(crate) struct Call {
    pub(crate) span: Span,
    pub(crate) bindings: Bindings,
    /// How many `.if`s were open, for `.exitmacro` to go back to.
    pub(crate) if_blocks: usize,
}

impl Frame {
    pub(crate) fn file(file: FileId, dialect: &'static Dialect) -> Self {
        Self::File {
            next: file.start(),
            lexer: Lexer::new(dialect),
        }
    }
}

#[derive(Default)]
pub(crate) struct LineReader {
    frames: Vec<Frame>,
    pub(crate) budget: Budget,
    /// ca65's `.feature string_escapes`.
    pub(crate) escapes: bool,
}

impl LineReader {
    pub(crate) fn push(&mut self, frame: Frame, span: Span) -> Result {
        if self.frames.len() > limits::NESTING {
            let message = too_deep("includes, macros and repeats nest");
            return Err(fatal(span, message)
                .help("does a file include itself, or a macro use itself without end?"));
        }
        self.frames.push(frame);
        Ok(())
    }

    /// How many files and expansions are open.
    pub(crate) fn depth(&self) -> usize {
        self.frames.len()
    }

    /// Drops all that is left.
    pub(crate) fn stop(&mut self) {
        self.frames.clear();
    }

    pub(crate) fn next_line(&mut self, sources: &Sources) -> Result<Option<Line>> {
        while !self.frames.is_empty() {
            if let Some(line) = self.next_in_frame(sources)? {
                return Ok(Some(line));
            }
            if let Some(Frame::File {
                lexer:
                    Lexer {
                        open_comment: Some(span),
                        ..
                    },
                ..
            }) = self.frames.pop()
            {
                return Err(fatal(span, "this comment has no `*/`"));
            }
        }
        Ok(None)
    }

    /// The next line of the innermost file or expansion, which is where a block must end.
    pub(crate) fn next_in_frame(&mut self, sources: &Sources) -> Result<Option<Line>> {
        let line = match self.frames.last_mut() {
            Some(Frame::File { next, lexer }) => {
                lexer.escapes = self.escapes;
                return read_line(next, lexer, sources, &mut self.budget);
            }
            Some(Frame::Macro { body, next, call }) if *next < body.len() => {
                *next += 1;
                let line = &body[*next - 1];
                // A parameter that stands for nothing still takes time to read.
                self.budget.spend_bytes(line.tokens.len(), line.span)?;
                Line {
                    tokens: substitute(&line.tokens, &call.bindings)?,
                    is_expanded: true,
                    ..*line
                }
            }
            Some(Frame::Repeat {
                body,
                next,
                times,
                counter,
            }) if *next < body.len().saturating_mul(*times) => {
                let (round, line) = (*next / body.len(), &body[*next % body.len()]);
                *next += 1;
                let count = |token: &Token| {
                    if counter.as_ref() == Some(&token.text) {
                        token.to_number(round as i64)
                    } else {
                        token.clone()
                    }
                };
                Line {
                    tokens: line.tokens.iter().map(count).collect(),
                    is_expanded: true,
                    ..*line
                }
            }
            _ => return Ok(None),
        };
        self.budget.spend_line(line.span)?;
        self.budget.spend_tokens(&line.tokens, line.span)?;
        Ok(Some(line))
    }

    /// The innermost macro being expanded.
    pub(crate) fn call(&mut self) -> Option<&mut Call> {
        self.frames.iter_mut().rev().find_map(|frame| match frame {
            Frame::Macro { call, .. } => Some(call),
            _ => None,
        })
    }

    /// Where the outermost macro being expanded was used.
    pub(crate) fn call_site(&self) -> Option<Span> {
        self.frames.iter().find_map(|frame| match frame {
            Frame::Macro { call, .. } => Some(call.span),
            _ => None,
        })
    }

    /// Abandons the innermost macro.
    pub(crate) fn leave_macro(&mut self) {
        while self
            .frames
            .pop()
            .is_some_and(|frame| !matches!(frame, Frame::Macro { .. }))
        {}
    }
}

/// Reads a line from a file, with any that a final backslash joins to it.
fn read_line(
    next: &mut Span,
    lexer: &mut Lexer,
    sources: &Sources,
    budget: &mut Budget,
) -> Result<Option<Line>> {
    let file = &sources[next.file];
    let mut read: Option<Line> = None;
    while let Some(text) = file.lines.get(next.line as usize) {
        let span = next.with(text.len() - text.trim_start().len()..text.len());
        next.line += 1;
        check_line_length(text.len(), span.with(0..0))?;
        let tokens = lexer.tokens(text, span);
        let between = text.len() - tokens.iter().map(|token| token.text.len()).sum::<usize>();
        budget.spend_line(span)?;
        budget.spend_tokens(&tokens, span)?;
        budget.spend_bytes(between, span)?;
        let line = read.get_or_insert(Line {
            tokens: Vec::new(),
            dialect: lexer.dialect,
            span,
            is_expanded: false,
        });
        line.tokens.extend(tokens);
        check_line_length(line.tokens.len(), line.span)?;
        let joins = |token: &mut Token| lexer.dialect.has_c_lines && token.is("\\");
        if line.tokens.pop_if(joins).is_none() {
            break;
        }
    }
    Ok(read)
}

/// Replaces parameters with their arguments.
pub(crate) fn substitute(body: &[Token], bindings: &Bindings) -> Result<Vec<Token>> {
    let mut tokens = Vec::with_capacity(body.len());
    for token in body {
        let argument = match token.kind {
            Kind::Name if token.text.starts_with('\\') => {
                bindings.get(&*token.text.to_ascii_lowercase())
            }
            Kind::Name => bindings.get(&token.text),
            Kind::Keyword if token.is(".paramcount") => bindings.get(".paramcount"),
            _ => None,
        };
        match argument.map(|argument| argument.split_first()) {
            None => tokens.push(token.clone()),
            Some(None) => {}
            Some(Some((first, rest))) => {
                tokens.push(Token {
                    gap: token.gap,
                    ..first.clone()
                });
                tokens.extend_from_slice(rest);
                check_line_length(tokens.len(), token.span)?;
            }
        }
    }
    Ok(tokens)
}
