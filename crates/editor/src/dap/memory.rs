//! Memory, as bytes and as instructions.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use kim1_desk::{CodeRow, Desk};
use serde::Deserialize;
use serde_json::json;

use super::client::{self, Client};
use super::messages::Answer;

const END: i64 = 0x1_0000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Reading {
    memory_reference: String,
    offset: Option<i32>,
    count: u32,
}

pub(super) fn read(wanted: Reading, desk: &Desk) -> Answer {
    let asked = client::place(&wanted.memory_reference, wanted.offset)?;
    let (first, end) = (asked.max(0), (asked + i64::from(wanted.count)).max(0));
    let kim = desk.bench().machine();
    let bytes = Vec::from_iter((first..end.min(END)).map(|at| kim.peek(at as u16)));
    Ok(json!({
        "address": client::reference(first),
        "data": STANDARD.encode(&bytes),
        "unreadableBytes": end - first - bytes.len() as i64,
    }))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Writing {
    memory_reference: String,
    offset: Option<i32>,
    data: String,
}

pub(super) fn write(wanted: Writing, desk: &mut Desk) -> Answer {
    let bytes = (STANDARD.decode(&wanted.data)).map_err(|_| "the data is not base64")?;
    desk.store(
        client::address(&wanted.memory_reference, wanted.offset)?,
        &bytes,
    )?;
    Ok(json!({"bytesWritten": bytes.len()}))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Disassembly {
    memory_reference: String,
    offset: Option<i32>,
    instruction_offset: Option<i32>,
    instruction_count: u16,
}

/// There must be as many rows as were asked for. VS Code leaves out those whose address is -1.
pub(super) fn disassemble(wanted: Disassembly, desk: &mut Desk, client: &Client) -> Answer {
    let address = client::address(&wanted.memory_reference, wanted.offset)?;
    let offset = wanted.instruction_offset.unwrap_or(0);
    let rows = desk.listing(address, offset, wanted.instruction_count);
    let row = |row: Option<CodeRow>| {
        let Some(row) = row else {
            return json!({"address": "-1", "instruction": "", "presentationHint": "invalid"});
        };
        let bytes = Vec::from_iter(row.bytes.iter().map(|byte| format!("{byte:02X}")));
        let mut shown = json!({
            "address": client::reference(row.address),
            "instructionBytes": bytes.join(" "),
            "instruction": row.text,
        });
        if let Some(label) = row.label {
            shown["symbol"] = label.into();
        }
        if let Some(source) = row.source {
            shown["location"] = client::source(&source.file, desk);
            shown["line"] = client.its_line(source.line).into();
        }
        shown
    };
    Ok(json!({"instructions": Vec::from_iter(rows.into_iter().map(row))}))
}
