//! Registers, variables, memory and disassembly.

use serde_json::{Value, json};

use crate::COUNTING;
use crate::bench::{Bench, list};

/// As `A=$00 X=$01`.
fn shown(bench: &mut Bench, arguments: Value) -> String {
    let variables = list(bench.ask("variables", arguments), "variables");
    let text = |it: &Value, key: &str| it[key].as_str().unwrap().to_owned();
    let pairs = variables
        .iter()
        .map(|it| text(it, "name") + "=" + &text(it, "value"));
    Vec::from_iter(pairs).join(" ")
}

#[test]
fn the_scopes_are_registers_flags_and_variables() {
    let mut bench = Bench::at_entry(COUNTING);
    bench.walk("next next next");
    let scopes = list(bench.ask("scopes", json!({"frameId": 1})), "scopes");
    let names = Vec::from_iter(scopes.iter().map(|it| &it["name"]));
    assert_eq!(names, ["Registers", "Flags", "Variables"]);
    assert_eq!(
        Vec::from_iter(scopes.into_iter().map(|scope| shown(&mut bench, scope))),
        [
            "A=$00 X=$03 Y=$00 S=$FF P=$20 PC=$0206",
            "N=0 V=0 D=0 I=0 Z=0 C=0",
            "count=$00 total=$1234 table=01 02 03 04 05 06 07 08 ...",
        ]
    );
}

#[test]
fn a_table_opens_into_its_bytes_a_page_at_a_time() {
    let mut bench = Bench::at_entry(COUNTING);
    let table = bench.ask("evaluate", json!({"expression": "table"}));
    assert_eq!(table["indexedVariables"], 9);
    let reference = &table["variablesReference"];
    bench.ask(
        "setVariable",
        json!({"variablesReference": reference, "name": "+08", "value": "FF"}),
    );
    let page =
        json!({"variablesReference": reference, "filter": "indexed", "start": 7, "count": 5});
    assert_eq!(shown(&mut bench, page), "+07=$08 +08=$FF");
    assert_eq!(
        shown(
            &mut bench,
            json!({"variablesReference": reference, "filter": "named"})
        ),
        ""
    );
}

#[test]
fn everything_can_be_changed_and_the_program_goes_on_with_it() {
    let mut bench = Bench::at_entry(COUNTING);
    let change =
        |scope, name, value| json!({"variablesReference": scope, "name": name, "value": value});
    for (scope, name, value, shown) in [
        (1, "A", "$2A", "$2A"),
        (1, "X", "0x1", "$01"),
        (2, "C", "1", "1"),
        (3, "count", "7f", "$7F"),
        (3, "total", "beef", "$BEEF"),
        (3, "table", "AA BB", "AA BB 03 04 05 06 07 08 ..."),
        (1, "PC", "bump", "$0212"),
    ] {
        assert_eq!(
            bench.ask("setVariable", change(scope, name, value))["value"],
            shown
        );
    }
    assert_eq!(bench.stopped()["reason"], "goto");
    for (scope, name, value, cause) in [
        (1, "A", "100", "too large"),
        (2, "C", "2", "too large"),
        (3, "count", "100", "not a byte"),
        (3, "total", "1 2 3", "room for 2"),
        (3, "nobody", "1", "no such variable"),
    ] {
        bench.refused("setVariable", change(scope, name, value), cause);
    }
    bench.ask("setExpression", json!({"expression": "[20]", "value": "5"}));
    assert_eq!(bench.walk("next"), [13]);
    assert_eq!(
        ["count", "a", "p", "20", "total+1"].map(|it| bench.watch(it)),
        ["$80", "$2A", "$A1", "$05", "$BE"]
    );
}

#[test]
fn a_hover_shows_only_what_has_a_name() {
    let mut bench = Bench::at_entry(COUNTING);
    for (word, shown) in [
        ("count", "$00"),
        ("LENGTH", "$0010"),
        ("loop", "$0206"),
        ("POINTH", "$02"),
        ("SCANDS", "$1F1F"),
        ("x", "$00"),
    ] {
        assert_eq!(bench.evaluate("hover", word), shown, "{word}");
    }
    for word in ["dec", "10", "jsr"] {
        bench.refused(
            "evaluate",
            json!({"context": "hover", "expression": word}),
            "no known name",
        );
    }
    assert_eq!(
        ["pc == start", "[count] > 0"].map(|it| bench.watch(it)),
        ["true", "false"]
    );
}

#[test]
fn memory_is_read_and_written_up_to_its_ends() {
    let mut bench = Bench::at_entry(COUNTING);
    let read = |at, offset, count| json!({"memoryReference": at, "offset": offset, "count": count});
    // A9 00 85, and then 01 02 03.
    assert_eq!(
        bench.ask("readMemory", read("0x0200", 0, 3))["data"],
        "qQCF"
    );
    bench.ask(
        "writeMemory",
        json!({"memoryReference": "16", "data": "AQID"}),
    );
    assert_eq!(bench.command("mem 10 12"), "0010: 01 02 03");
    assert_eq!(
        bench.ask("readMemory", read("0xFFFF", -1, 10))["unreadableBytes"],
        8
    );
    assert_eq!(
        bench.ask("readMemory", read("0x0000", -4, 5))["address"],
        "0x0000"
    );
    bench.refused(
        "writeMemory",
        json!({"memoryReference": "0x03FF", "data": "AQID"}),
        "no RAM at 0400",
    );
    assert_eq!(bench.watch("[03FF]"), "$00");
}

fn disassemble(bench: &mut Bench, at: &str) -> Vec<Value> {
    let wanted = json!({"memoryReference": at, "offset": 0, "instructionOffset": -200, "instructionCount": 400});
    let rows = list(bench.ask("disassemble", wanted), "instructions");
    assert_eq!((rows.len(), &rows[200]["address"]), (400, &json!(at)));
    let mut next = None;
    for row in rows
        .iter()
        .filter(|row| row["presentationHint"] != "invalid")
    {
        let address = usize::from_str_radix(&row["address"].as_str().unwrap()[2..], 16).unwrap();
        let length = row["instructionBytes"].as_str().unwrap().split(' ').count();
        assert_eq!(next.replace(address + length).unwrap_or(address), address);
    }
    rows
}

#[test]
fn a_disassembly_has_no_gaps_round_the_address_that_was_asked_for() {
    let mut bench = Bench::at_entry(COUNTING);
    let rows = disassemble(&mut bench, "0x0206");
    assert_eq!(rows[197]["address"], "0x0200");
    let row = &rows[200];
    assert_eq!(
        row["instruction"].as_str().unwrap().to_lowercase(),
        "jsr bump"
    );
    assert_eq!((&row["symbol"], &row["line"]), (&json!("loop"), &json!(7)));
    assert_eq!(row["location"]["name"], "main.s");
    assert_eq!(
        disassemble(&mut bench, "0x0000")[199]["presentationHint"],
        "invalid"
    );
    assert_eq!(
        disassemble(&mut bench, "0xFFFF")[201]["presentationHint"],
        "invalid"
    );
    disassemble(&mut bench, "0x1F1F");
}

#[test]
fn a_bundled_program_and_the_monitor_have_sources_that_are_on_no_disk() {
    let mut bench = Bench::new("");
    bench.ask("launch", json!({"program": "example-digits"}));
    let at_scands = json!({"breakpoints": [{"name": "SCANDS"}]});
    bench.ask("setFunctionBreakpoints", at_scands);
    bench.ask("configurationDone", json!({}));
    bench.stopped();
    let frames = bench.frames();
    for (frame, code) in frames.iter().zip(["lda #", "jsr SCANDS"]) {
        let number = &frame["source"]["sourceReference"];
        let file = bench.ask("source", json!({"sourceReference": number}));
        let mut lines = file["content"].as_str().unwrap().lines();
        let line = lines.nth(frame["line"].as_u64().unwrap() as usize - 1);
        assert!(line.unwrap().contains(code), "{frame}");
    }
    let [inner, outer] = [0, 1].map(|n| frames[n]["line"].as_u64().unwrap());
    assert_eq!(bench.walk("next"), [inner + 1]);

    // An editor may name such a source by its number alone.
    let source = json!({"sourceReference": frames[1]["source"]["sourceReference"]});
    bench.ask(
        "setBreakpoints",
        json!({"source": source, "lines": [outer + 1]}),
    );
    bench.ask("setFunctionBreakpoints", json!({"breakpoints": []}));
    assert_eq!(
        bench.walk("continue next stepIn"),
        [outer + 1, outer + 2, outer]
    );
    assert_eq!(
        bench.walk("stepIn"),
        [outer + 1],
        "a step passes over the monitor"
    );
}
