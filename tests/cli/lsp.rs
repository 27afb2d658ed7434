//! `kim1 lsp`, over its pipes.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::Folder;
use crate::support::lsp_client::{Client, at, lines};

const HOVER: &str = "textDocument/hover";
const DEFINITION: &str = "textDocument/definition";

fn serve(folder: &Folder, options: &str) -> Client {
    let mut client = Client::spawn(folder.command(&format!("lsp {options}")));
    client.initialize(json!({}));
    client
}

/// `name` is escaped already.
fn uri(folder: &Folder, name: &str) -> String {
    let path = folder.path(name).display().to_string().replace('\\', "/");
    format!("file:///{}", path.trim_start_matches('/'))
}

/// As `line:from-to`.
fn span(range: &Value) -> String {
    let (start, end) = (&range["start"], &range["end"]);
    assert_eq!(start["line"], end["line"]);
    format!(
        "{}:{}-{}",
        start["line"], start["character"], end["character"]
    )
}

fn messages(diagnostics: &[Value]) -> Vec<String> {
    let shown = |it: &Value| format!("{} {}", span(&it["range"]), it["message"].as_str().unwrap());
    diagnostics.iter().map(shown).collect()
}

fn hover(client: &mut Client, place: Value) -> String {
    client.ask(HOVER, place)["contents"]["value"]
        .as_str()
        .unwrap()
        .into()
}

fn hints(client: &mut Client, range: Value) -> Vec<String> {
    let shown = |it: &Value| {
        let (at, label) = (&it["position"], it["label"].as_str().unwrap());
        format!("{}:{} {label}", at["line"], at["character"])
    };
    let hints = client.ask("textDocument/inlayHint", range);
    hints.as_array().unwrap().iter().map(shown).collect()
}

fn rename(client: &mut Client, mut place: Value, new: &str) -> Value {
    place["newName"] = new.into();
    client.request("textDocument/rename", place)
}

fn close(client: &mut Client, uri: &str) {
    client.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": uri } }),
    );
}

#[test]
fn errors_come_and_go_as_the_text_is_typed() {
    let folder = Folder::new();
    let (mut client, game) = (serve(&folder, "--stdio"), uri(&folder, "unsaved.s"));
    client.open(&game, ".org $0200\r\nloop: jmp lop\r\n");
    assert_eq!(
        messages(&client.diagnostics(&game)),
        ["1:10-13 `lop` is not defined\ndid you mean `loop`?"]
    );
    let [start, end] = [11, 12].map(|character| json!({ "line": 1, "character": character }));
    client.change(
        &game,
        1,
        json!({ "range": { "start": start, "end": end }, "text": "oo" }),
    );
    assert_eq!(messages(&client.diagnostics(&game)), [""; 0]);
    client.change(&game, 2, json!({ "text": "top: nop\ntop: nop" }));
    let twice = client.diagnostics(&game);
    assert_eq!(
        span(&twice[0]["relatedInformation"][0]["location"]["range"]),
        "0:0-3"
    );
    close(&mut client, &game);
    assert_eq!(messages(&client.diagnostics(&game)), [""; 0]);
    assert_eq!(client.ask(HOVER, at(&game, 0, 0)), Value::Null);
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn an_included_file_is_read_from_the_editor_and_else_from_the_disk() {
    let folder = Folder::new();
    folder.write("some é.inc", "value = nope\n");
    let (game, part) = (uri(&folder, "game.s"), uri(&folder, "some%20%C3%A9.inc"));
    let mut client = serve(&folder, "");
    client.open(&game, ".include \"./some é.inc\"\n.org $0200\nlda #value\n");
    assert_eq!(
        messages(&client.diagnostics(&part)),
        ["0:8-12 `nope` is not defined"]
    );
    assert_eq!(client.ask(DEFINITION, at(&game, 0, 12))["uri"], part);

    client.open(&part, "\nvalue = 7\n");
    assert_eq!(messages(&client.diagnostics(&part)), [""; 0]);
    let found = client.ask(DEFINITION, at(&game, 2, 6));
    assert_eq!(
        (&found["uri"], span(&found["range"])),
        (&json!(part), "1:0-5".into())
    );
    assert!(hover(&mut client, at(&game, 2, 6)).starts_with("value = $07"));

    close(&mut client, &part);
    assert_eq!(client.diagnostics(&part).len(), 1);
    // No message tells of this.
    folder.write("some é.inc", "value = 9\n");
    assert_eq!(messages(&client.diagnostics(&part)), [""; 0]);
}

#[test]
fn a_file_that_is_opened_alone_is_seen_through_the_source_that_includes_it() {
    let folder = Folder::new();
    fs::create_dir(folder.path("lib")).unwrap();
    let text = "wait: ldx #TURNS\n";
    folder.source("game.s", "TURNS = 3\nnop\n.include \"lib/all.inc\"");
    folder
        .write("lib/all.inc", ".include \"wait.inc\"")
        .write("lib/wait.inc", text);
    let (mut client, part) = (serve(&folder, ""), uri(&folder, "lib/wait.inc"));
    client.open(&part, text);
    assert_eq!(messages(&client.diagnostics(&part)), [""; 0]);
    assert_eq!(
        hints(&mut client, lines(&part, 0, 1)),
        ["0:16 Image fits: 3 of 768 bytes", "0:16 $0201, 2 cycles"]
    );
    assert_eq!(
        client.ask(DEFINITION, at(&part, 0, 12))["uri"],
        uri(&folder, "game.s")
    );

    client.open(&uri(&folder, "game.s"), "nop");
    assert_eq!(
        messages(&client.diagnostics(&part)),
        ["0:11-16 `TURNS` is not defined"]
    );
    // One that is open is found wherever it is.
    fs::create_dir(folder.path("far")).unwrap();
    client.open(
        &uri(&folder, "far/other.s"),
        "TURNS = 4\n.include \"../lib/wait.inc\"",
    );
    assert_eq!(messages(&client.diagnostics(&part)), [""; 0]);
}

#[test]
fn a_shared_name_is_found_and_renamed_in_every_source_that_includes_it() {
    let folder = Folder::new();
    let text = ".include \"cells.inc\"\ninc score\n";
    folder.write("cells.inc", "score = $10\n");
    folder.write(
        "two.s",
        ".include \"cells.inc\"\nlives = 1\ndec score ; score\n",
    );
    let [one, two, cells] = ["one.s", "two.s", "cells.inc"].map(|name| uri(&folder, name));
    let mut client = serve(&folder, "");
    client.open(&one, text);

    let mut question = at(&one, 1, 6);
    assert_eq!(
        span(&client.ask("textDocument/prepareRename", question.clone())),
        "1:4-9"
    );
    question["context"] = json!({ "includeDeclaration": false });
    let found = client.ask("textDocument/references", question);
    assert_eq!(
        Vec::from_iter(found.as_array().unwrap().iter().map(|it| &it["uri"])),
        [&one, &two]
    );

    let changes = &rename(&mut client, at(&one, 1, 6), "points")["result"]["changes"];
    for (file, wanted) in [(&cells, "0:0-5"), (&one, "1:4-9"), (&two, "2:4-9")] {
        let [edit] = &changes[file].as_array().unwrap()[..] else {
            panic!("{changes}")
        };
        assert_eq!(
            (span(&edit["range"]), &edit["newText"]),
            (wanted.into(), &json!("points"))
        );
    }
    for (new, why) in [
        ("lives", "`lives` is defined twice"),
        ("no good", "can't be a name"),
    ] {
        let error = &rename(&mut client, at(&one, 1, 6), new)["error"];
        assert!(error["message"].as_str().unwrap().contains(why), "{error}");
    }
    let refusal = client.request("textDocument/prepareRename", at(&one, 1, 1));
    assert_eq!(refusal["error"]["code"], -32803);
}

#[test]
fn columns_are_counted_in_the_clients_encoding() {
    let folder = Folder::new();
    for (offered, taken, column) in [
        (json!(null), "utf-16", 13),
        (json!(["utf-8", "utf-16"]), "utf-8", 16),
        (json!(["ebcdic", "utf-32"]), "utf-32", 12),
    ] {
        let mut client = Client::spawn(folder.command("lsp"));
        let capabilities =
            client.initialize(json!({ "general": { "positionEncodings": offered } }));
        assert_eq!(capabilities["positionEncoding"], taken);
        client.open("untitled:1", "\u{FEFF}n = 1\n/*é😀*/.byte n,m");
        let error = format!("1:{}-{} `m` is not defined", column + 2, column + 3);
        assert_eq!(messages(&client.diagnostics("untitled:1")), [error]);
        let found = client.ask(HOVER, at("untitled:1", 1, column));
        assert_eq!(span(&found["range"]), format!("1:{column}-{}", column + 1));
        assert_eq!(
            client.ask(HOVER, at("untitled:1", 1, column - 1)),
            Value::Null
        );
        let mark = if taken == "utf-8" { 3 } else { 1 };
        let found = client.ask(DEFINITION, at("untitled:1", 1, column));
        assert_eq!(span(&found["range"]), format!("0:{mark}-{}", mark + 1));
    }
}

#[test]
fn uris_are_taken_as_editors_spell_them() {
    let folder = Folder::new();
    for (sent, other, answered) in [
        (
            "file:///q%3A/My%20Games/a.s",
            "file:///Q:/My%20Games/b.inc",
            "file:///Q:/My%20Games/b.inc",
        ),
        (
            "file:///no such/[é]/a.s",
            "file:///no such/[é]/b.inc",
            "file:///no%20such/%5B%C3%A9%5D/b.inc",
        ),
    ] {
        let mut client = serve(&folder, "");
        client.open(other, "n = 1");
        client.open(sent, ".include \"b.inc\"\nlda n");
        assert_eq!(client.ask(DEFINITION, at(sent, 1, 4))["uri"], answered);
    }
}

#[test]
fn hover_gives_the_contract_of_each_of_the_monitors_routines() {
    let folder = Folder::new();
    let mut client = serve(&folder, "");
    let calls = kim1_roms::ENTRIES
        .iter()
        .map(|(_, name)| format!("jsr {name}\n"));
    client.open(
        "untitled:1",
        &format!(
            "jsr $1F1F\n{}.include \"kim1.inc\"",
            String::from_iter(calls)
        ),
    );
    for (line, (address, name)) in (1..).zip(kim1_roms::ENTRIES) {
        let text = hover(&mut client, at("untitled:1", line, 4));
        assert!(
            text.starts_with(&format!("{name} = ${address:04X}")),
            "{text}"
        );
        assert!(text.split("\n\n").nth(2).unwrap().contains(name), "{text}");
    }
    // It returns "as KEYIN", which is "AK, after...".
    let scands = hover(&mut client, at("untitled:1", 0, 5));
    for part in [
        "Clobbers  TEMP",
        "KEYIN: AK",
        "Takes     PADD = 0",
        "X = Y = SBD = 7",
        "NZ(v) means",
    ] {
        assert!(scands.contains(part), "{scands}");
    }
    let last = kim1_roms::ENTRIES.len() + 1;
    assert_eq!(
        span(&client.ask(DEFINITION, at("untitled:1", 1, 4))["range"]),
        format!("{last}:9-19")
    );
}

#[test]
fn a_richer_client_gets_markdown_a_tree_and_fresh_hints() {
    let folder = Folder::new();
    let text = ".include \"a.inc\"\n.proc p ; ``` *\nin: ld\n.endproc\nout: nop";
    folder.write("a.inc", "");
    let (mut client, game) = (Client::spawn(folder.command("lsp")), uri(&folder, "game.s"));
    client.initialize(json!({
        "workspace": { "inlayHint": { "refreshSupport": true } },
        "textDocument": {
            "hover": { "contentFormat": ["markdown"] },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
        },
    }));
    client.open(&game, text);
    let request = client
        .pipes
        .wait_for(|it| it["method"] == "workspace/inlayHint/refresh");
    client
        .pipes
        .send(&json!({ "jsonrpc": "2.0", "id": request["id"], "result": null }).to_string());
    let shown = hover(&mut client, at(&game, 1, 6));
    assert!(
        shown.starts_with("````text\np = ") && shown.ends_with("``` *\n````"),
        "{shown}"
    );

    let document = json!({ "textDocument": { "uri": game } });
    let tree = client.ask("textDocument/documentSymbol", document.clone());
    assert_eq!(
        [
            &tree[0]["name"],
            &tree[0]["children"][0]["name"],
            &tree[1]["name"]
        ],
        ["p", "in", "out"]
    );
    let items = client.ask("textDocument/completion", at(&game, 2, 6));
    let lda = items
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["label"] == "lda")
        .unwrap();
    assert_eq!(
        (span(&lda["textEdit"]["range"]), &lda["detail"]),
        ("2:4-6".into(), &json!("load A"))
    );
    assert!(
        client
            .pipes
            .unread
            .iter()
            .all(|it| it.get("error").is_none())
    );

    let mut plain = serve(&folder, "");
    plain.open(&game, text);
    assert_eq!(
        plain.ask("textDocument/documentSymbol", document)[1]["location"]["uri"],
        game
    );
}

#[test]
fn the_file_shows_whether_its_image_fits() {
    let folder = Folder::new();
    let mut client = serve(&folder, "");
    let source = |count| format!(".org $0200\ntop: bne top\n.res {count}, 1 ; table\n");
    client.open("untitled:1", &source(510));
    assert_eq!(messages(&client.diagnostics("untitled:1")), [""; 0]);
    assert_eq!(
        hints(&mut client, lines("untitled:1", 0, 9)),
        [
            "0:10 Image fits: 512 of 768 bytes",
            "1:12 $0200, 2+ cycles",
            "2:19 $0202"
        ]
    );
    client.change("untitled:1", 1, json!({ "text": source(511) }));
    let found = client.diagnostics("untitled:1");
    let reason = "Does not fit in 768 bytes: 0400 is loaded, outside 0000-00EE and 0200-03FF";
    assert_eq!(
        (messages(&found), &found[0]["severity"]),
        (vec![format!("2:0-19 {reason}")], &json!(3))
    );
    assert_eq!(
        hints(&mut client, lines("untitled:1", 0, 0)),
        ["0:10 Does not fit: 1 byte outside the 768"]
    );

    // An editor may show nothing of the errors in a file that is not open.
    let game = uri(&folder, "game.s");
    folder.write("part.inc", "nop\nlda");
    client.open(&game, ".include \"part.inc\"");
    assert_eq!(
        hints(&mut client, lines(&game, 0, 0)),
        ["0:19 Can't run: part.inc, line 2: `lda` needs an operand"]
    );
}

#[test]
fn the_options_for_sources_hold() {
    let folder = Folder::new();
    fs::create_dir(folder.path("lib")).unwrap();
    folder.write("lib/n.inc", "n = LEVEL");
    let text = "#include \"n.inc\"\nphx : lda #n";
    let mut client = serve(&folder, "--syntax xa -D LEVEL=5 -I lib --65c02");
    let game = uri(&folder, "game.s");
    client.open(&game, text);
    assert_eq!(messages(&client.diagnostics(&game)), [""; 0]);
    assert!(hover(&mut client, at(&game, 1, 11)).starts_with("n = $05"));
    assert!(
        client.ask(DEFINITION, at(&game, 1, 11))["uri"]
            .as_str()
            .unwrap()
            .ends_with("/lib/n.inc")
    );
    assert_ne!(
        client.ask(DEFINITION, at(&game, 1, 11))["uri"],
        "file:///lib/n.inc"
    );

    let mut client = serve(&folder, "--syntax mtu");
    client.open(&game, " stz $10");
    assert!(
        messages(&client.diagnostics(&game))[0].ends_with("--65c02 says that it is for the 65C02")
    );
}

#[test]
fn what_cannot_be_read_is_an_error_in_the_file() {
    let folder = Folder::new();
    let (mut client, game) = (serve(&folder, ""), uri(&folder, "game.s"));
    client.open(&game, "nop\0nop");
    assert!(messages(&client.diagnostics(&game))[0].contains("is not text"));
    client.change(&game, 1, json!({ "text": ".macpack generic\n add nope(" }));
    assert!(messages(&client.diagnostics(&game))[0].starts_with("1:"));
    #[cfg(unix)]
    {
        assert!(
            Command::new("mkfifo")
                .arg(folder.path("pipe.inc"))
                .status()
                .unwrap()
                .success()
        );
        client.change(&game, 2, json!({ "text": ".include \"pipe.inc\"" }));
        assert!(messages(&client.diagnostics(&game))[0].ends_with("a pipe or a device"));
    }
}

#[test]
fn a_bad_message_gets_an_error_and_the_server_goes_on() {
    let folder = Folder::new();
    let mut client = serve(&folder, "");
    client.open("untitled:1", "nop");
    client.diagnostics("untitled:1");
    let mut is_refused = |send: &dyn Fn(&mut Client), id: Value, code: i32| {
        send(&mut client);
        let reply = client.pipes.wait_for(|it| it.get("error").is_some());
        assert_eq!(
            (&reply["id"], &reply["error"]["code"]),
            (&id, &json!(code)),
            "{reply}"
        );
        assert!(hover(&mut client, at("untitled:1", 0, 0)).starts_with("nop"));
    };
    for (body, id, code) in [
        ("{", json!(null), -32700),
        ("[1]", json!(null), -32600),
        (r#"[7, "shutdown", null]"#, json!(null), -32600),
        (r#"{"id": "a"}"#, json!("a"), -32600),
        (r#"{"id": 1.5, "method": "shutdown"}"#, json!(1.5), -32600),
        (r#"{"id": "b", "method": "nonsense"}"#, json!("b"), -32601),
        (
            r#"{"id": "c", "method": "textDocument/hover", "params": 1}"#,
            json!("c"),
            -32602,
        ),
        (r#"{"id": "d", "method": "initialize"}"#, json!("d"), -32600),
    ] {
        is_refused(&|client| client.pipes.send(body), id, code);
    }
    is_refused(
        &|client| client.pipes.write(b"Content-Length: many\r\n\r\n"),
        json!(null),
        -32700,
    );
    is_refused(
        &|client| client.pipes.send(&" ".repeat((16 << 20) + 1)),
        json!(null),
        -32600,
    );

    client.notify("$/unknown", json!({}));
    client.notify("textDocument/didChange", json!(1));
    let last = u32::MAX as usize;
    assert_eq!(client.ask(HOVER, at("untitled:1", last, last)), Value::Null);
    let told = Vec::from_iter(
        client
            .pipes
            .unread
            .iter()
            .map(|it| it["params"]["message"].as_str().unwrap()),
    );
    assert!(
        matches!(told[..], [long, bad] if long.contains("16 MB") && bad.contains("didChange")),
        "{told:?}"
    );
}

#[test]
fn the_status_says_whether_shutdown_came_first() {
    let folder = Folder::new();
    let mut client = Client::spawn(folder.command("lsp"));
    assert_eq!(
        client.request("shutdown", Value::Null)["error"]["code"],
        -32002
    );
    client.initialize(json!({}));
    assert_eq!(client.ask("shutdown", Value::Null), Value::Null);
    assert_eq!(
        client.request(HOVER, at("untitled:1", 0, 0))["error"]["code"],
        -32600
    );
    client.notify("exit", Value::Null);
    assert_eq!(client.pipes.exit_code(), Some(0));

    let mut client = serve(&folder, "");
    client.notify("exit", Value::Null);
    assert_eq!(client.pipes.exit_code(), Some(1));

    let mut client = serve(&folder, "");
    client.pipes.hang_up();
    assert_eq!(client.pipes.exit_code(), Some(1));
}

#[test]
#[ignore = "needs Neovim 0.11"]
fn neovim_works_with_the_manuals_lines() {
    let manual = include_str!("../../docs/editors.md");
    let (lines, _) = manual
        .split_once("```lua")
        .unwrap()
        .1
        .split_once("```")
        .unwrap();
    let folder = Folder::new();
    folder.write("test.lua", [lines, include_str!("neovim.lua")].concat());
    folder.write("my é.inc", "count = $10\n");
    folder.source(
        "game.s",
        ".include \"my é.inc\"\ntop: inc count\n jsr SCANDS\n jmp top",
    );
    let ours = std::path::Path::new(env!("CARGO_BIN_EXE_kim1"))
        .parent()
        .unwrap();
    let path = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths(
        [ours.into()]
            .into_iter()
            .chain(std::env::split_paths(&path)),
    );
    let ran = Command::new("nvim")
        .args(["--clean", "--headless", "-n", "-l", "test.lua"])
        .current_dir(folder.path(""))
        .env("PATH", path.unwrap())
        .env("XDG_STATE_HOME", folder.path("state"))
        .output()
        .expect("nvim is installed");
    assert!(
        ran.status.success(),
        "{}",
        String::from_utf8_lossy(&ran.stderr)
    );
    assert_eq!(folder.read("my é.inc"), b"laps = $10\n");
    assert!(
        folder
            .read("game.s")
            .ends_with(b"top: inc laps\n jsr SCANDS\n jmp top\n")
    );
}

#[test]
fn of_thousands_of_names_completion_offers_those_with_what_is_typed() {
    let folder = Folder::new();
    let (mut client, game) = (serve(&folder, ""), uri(&folder, "game.s"));
    let names = String::from_iter((0..1500).map(|n| format!("Name{n} = {n}\n")));
    client.open(&game, &format!(" lda name149\n{names}"));
    let mut offered = |column| {
        let list = client.ask("textDocument/completion", at(&game, 0, column));
        assert_eq!(list["isIncomplete"], true);
        list["items"].as_array().unwrap().len()
    };
    // Name149, and Name1490 to Name1499.
    assert_eq!([offered(6), offered(12)], [1000, 11]);
}
