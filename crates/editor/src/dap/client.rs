//! How the editor counts lines and names files.

use std::path::{Component, Path};

use kim1_desk::Desk;
use kim1_workbench::SuppliedSource;
use serde::Deserialize;
use serde_json::{Value, json};

use super::messages::{Answer, Refusal};

/// The arguments of `initialize`.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Client {
    lines_start_at1: Option<bool>,
    columns_start_at1: Option<bool>,
    path_format: Option<String>,
    supports_invalidated_event: Option<bool>,
}

impl Client {
    pub(super) fn checked(self) -> Result<Client, Refusal> {
        match self.path_format.as_deref() {
            None | Some("path") => Ok(self),
            Some(_) => Err("files must be named by paths: `pathFormat` must be \"path\"".into()),
        }
    }

    /// Whether it can be told to ask for the variables again.
    pub(super) fn can_refresh(&self) -> bool {
        self.supports_invalidated_event == Some(true)
    }

    /// A line of the editor's, counted from 1.
    pub(super) fn our_line(&self, line: usize) -> usize {
        line.saturating_add((self.lines_start_at1 == Some(false)).into())
    }

    pub(super) fn its_line(&self, line: usize) -> usize {
        line.saturating_sub((self.lines_start_at1 == Some(false)).into())
    }

    pub(super) fn first_column(&self) -> usize {
        (self.columns_start_at1 != Some(false)).into()
    }
}

/// A file as the editor is told of it. A whole path stays as it is, links and all, since the editor
/// would take another spelling for another file.
pub(super) fn source(file: &str, desk: &Desk) -> Value {
    let path = Path::new(file);
    if SuppliedSource::has_path(file) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        return json!({"name": name, "path": file, "sourceReference": number_of(file), "origin": "comes with kim1"});
    }
    let path = match path.is_absolute() && !path.components().any(|it| it == Component::ParentDir) {
        true => path.components().collect(),
        false => desk.resolve(path),
    };
    let name = path.file_name().unwrap_or_default();
    json!({"name": name.to_string_lossy(), "path": path.to_string_lossy()})
}

/// What the editor asks for a supplied file by. It is positive, and has 31 bits.
fn number_of(path: &str) -> u32 {
    crc32fast::hash(path.as_bytes()) >> 1 | 1
}

/// The supplied file that a request's arguments name by its number.
pub(super) fn supplied_file<'a>(
    arguments: &Value,
    desk: &'a Desk,
) -> Option<(&'a str, &'a [String])> {
    let number = arguments["source"]["sourceReference"].as_u64();
    let number = number
        .or(arguments["sourceReference"].as_u64())
        .filter(|&it| it > 0)?;
    let mut files = desk.bench().symbols().supplied_files();
    files.find(|(path, _)| u64::from(number_of(path)) == number)
}

/// The text of a source that is on no disk.
pub(super) fn content(arguments: &Value, desk: &Desk) -> Answer {
    let (_, lines) =
        supplied_file(arguments, desk).ok_or("there is no source here: see the disassembly")?;
    Ok(json!({"content": lines.join("\n") + "\n"}))
}

/// An address, as the protocol writes one.
pub(super) fn reference(address: impl Into<i64>) -> String {
    format!("0x{:04X}", address.into())
}

/// The number that a reference and an offset come to, which may be outside memory.
pub(super) fn place(reference: &str, offset: Option<i32>) -> Result<i64, String> {
    let number = match reference.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => u32::from_str_radix(digits, 16),
        _ => reference.parse(),
    };
    let number = number.map_err(|_| "a memory reference is a number such as 0x0200")?;
    Ok(i64::from(number) + i64::from(offset.unwrap_or(0)))
}

/// The same, within memory.
pub(super) fn address(reference: &str, offset: Option<i32>) -> Result<u16, String> {
    (place(reference, offset)?.try_into()).map_err(|_| "memory is from 0000 to FFFF".into())
}
