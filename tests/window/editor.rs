//! The window beside an editor.

use serde_json::{Value, json};

use super::desktop::{Display, eventually};
use crate::support::Folder;
use crate::support::editor::Editor;

const FIND: &str = "xdotool search --onlyvisible --name KIM-1";

fn launch(display: &Display, folder: &Folder) -> Editor {
    folder.source(
        "keys.s",
        "idle: jsr SCANDS\njsr GETKEY\ncmp #7\nbne idle\njmp *",
    );
    let mut kim1 = folder.command("dap");
    kim1.env("DISPLAY", &display.name);
    let mut editor = Editor::start(kim1);
    let source = json!({"path": folder.path("keys.s")});
    editor.ask(
        "setBreakpoints",
        json!({"source": source, "breakpoints": [{"line": 7}]}),
    );
    editor.launch(json!({"program": "keys.s"}));
    let window = eventually("a window", || display.try_run(FIND));
    display.run(&format!("xdotool windowactivate --sync {window}"));
    editor
}

#[test]
#[ignore = "needs Xvfb, Openbox and xdotool"]
fn the_window_is_worked_beside_the_editor_and_closing_either_ends_the_other() {
    let (display, folder) = (Display::managed("1400x1000"), Folder::new());
    let mut editor = launch(&display, &folder);
    display.run("xdotool key F6");
    assert_eq!(editor.event("stopped")["reason"], "pause");
    display.run("xdotool key F6");
    editor.event("continued");
    display.run("xdotool key 7");
    assert_eq!(editor.stops()["line"], 7);
    display.run("xdotool key alt+F4");
    assert_eq!(editor.event("exited")["exitCode"], 0);
    editor.event("terminated");
    editor.ask("disconnect", Value::Null);
    assert_eq!(editor.pipes.exit_code(), Some(0));

    let endings: [fn(&mut Editor); 2] = [
        |it| _ = it.ask("disconnect", json!({})),
        |it| it.pipes.hang_up(),
    ];
    for end in endings {
        eventually("no window", || {
            display.try_run(FIND).is_none().then_some(())
        });
        let mut editor = launch(&display, &folder);
        end(&mut editor);
        assert_eq!(editor.pipes.exit_code(), Some(0));
    }
}
