//! Reads a lesson's file. `docs/lessons.md` gives the format.

use std::error::Error;

use kim1_asm::Assembler;
use kim1_board::Key;
use kim1_board::monitor::{IRQV, NMIV, SAVE};
use kim1_panel::lesson::Paragraph;
use kim1_workbench::{Answer, Condition, Symbols, notation};

use super::lesson::{Bytes, Goal, Lesson, Outcome, Step};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub(super) fn read(number: usize, name: &'static str, text: &'static str) -> Result<Lesson> {
    let mut sections = text.split("\n## ");
    let head = sections.next().unwrap_or_default();
    let mut lines = head.lines();
    let title = lines.next().and_then(|line| line.strip_prefix("# "));
    let (title, summary) = (title.zip(lines.next())).ok_or("it must begin with # and its title")?;
    let source = head
        .split("```")
        .nth(1)
        .and_then(|it| it.strip_prefix("asm"));
    let program = source.map(|source| Assembler::new().assemble_text(name, source));
    let program = program.transpose()?;

    // ST, single steps and a stray BRK all come back to the monitor by these vectors.
    let mut kept = Bytes::new();
    for vector in [NMIV, IRQV] {
        kept.extend((vector..).zip(SAVE.to_le_bytes()));
    }
    for segment in program.iter().flat_map(|it| it.segments()) {
        kept.extend((segment.address..).zip(segment.bytes.iter().copied()));
    }
    let (mut steps, mut running, mut results) = (Vec::new(), None, Bytes::new());
    for section in sections {
        let mut step = step(section, running)?;
        step.kept = kept.clone();
        kept.extend(step.stores());
        if let Some(Goal::Run(start) | Goal::Step(start)) = step.goal {
            // What one run leaves is kept until the next, which may change it.
            kept.retain(|at, _| !results.contains_key(at));
            (running, results) = (Some(start), step.results().collect());
            kept.extend(&results);
        }
        steps.push(step);
    }
    if steps.iter().position(|step| step.goal.is_none()) != steps.len().checked_sub(1) {
        return Err("each step but the last must have a goal, and the last must have none".into());
    }
    Ok(Lesson {
        number,
        name,
        title,
        summary,
        program,
        steps,
    })
}

/// `running` is where the latest run began.
fn step(section: &'static str, running: Option<u16>) -> Result<Step> {
    let mut lines = section.lines();
    let mut step = Step {
        heading: lines.next().unwrap_or_default(),
        ..Step::default()
    };
    let mut is_apart = true;
    for line in lines {
        let blame = |why| format!("{}: {line}: {why}", step.heading);
        let above = step.text.last_mut().filter(|_| !is_apart);
        is_apart = line.is_empty();
        if let Some(words) = line.strip_prefix("> until ") {
            step.outcomes.push(outcome(words).map_err(blame)?);
        } else if let Some(words) = line.strip_prefix("> ") {
            step.goal = Some(goal(words, running).map_err(blame)?);
        } else if !is_apart {
            match (line.strip_prefix("    "), above) {
                (Some(row), Some(Paragraph::Listing(rows))) => rows.push(row.into()),
                (Some(row), _) => step.text.push(Paragraph::Listing(vec![row.into()])),
                (None, Some(Paragraph::Prose(prose))) => *prose += &format!(" {line}"),
                (None, _) => step.text.push(Paragraph::Prose(line.into())),
            }
        }
    }
    Ok(step)
}

fn goal(words: &str, running: Option<u16>) -> Result<Goal> {
    let key = |legend| Key::from_legend(legend).ok_or("the keypad has no such key");
    Ok(match words.split_once(' ').unwrap_or((words, "")) {
        ("open", address) => Goal::Open(notation::address(address)?),
        ("store", rest) => Goal::Store(bytes_at(rest)?),
        ("run", address) => Goal::Run(notation::address(address)?),
        ("step", address) => Goal::Step(notation::address(address)?),
        ("press", legend) => Goal::Press(key(legend)?, running.ok_or("nothing has been run")?),
        ("stop", legend @ ("RS" | "ST")) => Goal::Stop(key(legend)?),
        _ => return Err("use open, store, run, step, press, stop RS or stop ST".into()),
    })
}

fn outcome(words: &str) -> Result<Outcome> {
    Ok(match words.split_once(' ').unwrap_or((words, "")) {
        ("stopped", "") => Outcome::Stopped(None),
        ("open", address) => Outcome::Stopped(Some(notation::address(address)?)),
        ("memory", rest) => Outcome::Memory(bytes_at(rest)?),
        ("segments", six) => {
            Outcome::Segments((notation::bytes(six)?.try_into()).or(Err("give six bytes"))?)
        }
        ("recorded", id) => Outcome::Recorded(notation::byte(id)?),
        ("it", "fits") => Outcome::Verdict(Answer::Fits),
        ("it", "does not fit") => Outcome::Verdict(Answer::DoesNotFit),
        _ => Outcome::Holds(Condition::parse(words, false, &Symbols::default())?),
    })
}

fn bytes_at(words: &str) -> Result<Bytes> {
    let (address, bytes) = words.split_once(' ').ok_or("give an address and bytes")?;
    Ok((notation::address(address)?..=0xFFFF)
        .zip(notation::bytes(bytes)?)
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_named_with_its_step_and_line() {
        for (text, wanted) in [
            ("Title", "it must begin with # and its title"),
            ("# T\nS\n## One\n> open 0200", "the last must have none"),
            (
                "# T\nS\n## One\n> jump 0200\n## End",
                "One: > jump 0200: use open,",
            ),
            ("# T\nS\n## One\n> press 1\n## End", "nothing has been run"),
            (
                "# T\nS\n## One\n> run 0\n> until segments 01\n## End",
                "six bytes",
            ),
        ] {
            let said = read(1, "test", text).err().unwrap().to_string();
            assert!(said.contains(wanted), "{said}");
        }
    }

    #[test]
    fn every_listing_shows_the_bytes_that_the_lesson_has_there() {
        let mut checked = 0;
        for step in crate::lessons().iter().flat_map(|lesson| &lesson.steps) {
            let rows = step.text.iter().flat_map(|paragraph| match paragraph {
                Paragraph::Listing(rows) => &rows[..],
                Paragraph::Prose(_) => &[],
            });
            let listed = |row: &String| {
                let (address, rest) = row.split_once("  ").filter(|(it, _)| it.len() == 4)?;
                bytes_at(&format!("{address} {}", rest.split("  ").next()?)).ok()
            };
            for bytes in rows.filter_map(listed) {
                let is_in = |all: &Bytes| bytes.iter().all(|(at, byte)| all.get(at) == Some(byte));
                assert!(
                    is_in(&step.kept) || is_in(&step.wanted()),
                    "{}",
                    step.heading
                );
                checked += 1;
            }
        }
        assert!(checked > 30, "{checked}");
    }
}
