//! The rows at the foot of the terminal: the status, and a bar of keys.

use kim1_desk::{
    Action, DebugAction, Errand, Field, Focus, Front, Instrument, Pane, RunState, Scroll, Speed,
    View, key_for, wrap,
};

use crate::grid::{Area, Grid, Style, area};
use crate::palette::{HOT_KEY, KEY, LEGEND};

/// Something on the bar, and its label.
pub(crate) type Entry = (Action, String);

/// The status as it would be wrapped.
pub(crate) fn status_lines(view: &View, width: usize) -> Vec<String> {
    wrap(view.status, width.saturating_sub(2))
}

pub(crate) fn draw(grid: &mut Grid, view: &View, rows: usize, with_verdict: bool) {
    let whole = grid.area();
    let foot = area(0, whole.height - rows, whole.width, rows);
    grid.fill(foot, Style::default());
    grid.cursor.take_if(|&mut (x, y)| foot.contains(x, y));
    let mut lines = status_lines(view, whole.width);
    let is_cut = lines.len() >= rows;
    lines.truncate(rows - 1);
    for (row, line) in lines.iter().enumerate() {
        let y = foot.bottom() - 1 - lines.len() + row;
        let end = grid.text(1, y, line, Style::default());
        if is_cut && row + 1 == lines.len() {
            let x = end.min(whole.width.saturating_sub(3));
            grid.text(x, y, "...", Style::default());
        }
    }
    let verdict = with_verdict.then(|| verdict(view, whole.width));
    let bar = area(0, foot.bottom() - 1, whole.width, 1);
    draw_bar(grid, view, entries(view, verdict), bar);
}

/// The verdict's headline, or only its answer if that would take more than its share of the bar.
fn verdict<'a>(view: &View<'a>, width: usize) -> &'a str {
    let (headline, share) = (&view.verdict.headline, width / (3 + lights(view).len()));
    match headline.split_once(':') {
        Some((answer, _)) if headline.len() > share => answer,
        _ => headline,
    }
}

/// What is out of the ordinary just now, each with the action that changes it.
pub(crate) fn lights(view: &View) -> Vec<Entry> {
    let tape = view
        .tape
        .as_ref()
        .filter(|tape| tape.playing || tape.recording);
    let tape = tape.map(|tape| {
        let doing = if tape.recording {
            "Recording"
        } else {
            "Playing"
        };
        let seconds = tape.position.0 / 1_000_000;
        format!("{doing} {}:{:02}", seconds / 60, seconds % 60)
    });
    let all = [
        (Action::Remedy, view.offer.map(Into::into)),
        (
            Action::Pause,
            (view.state == RunState::Paused).then(|| "Paused".into()),
        ),
        (
            Action::SendFile,
            (view.unsent > 0).then(|| format!("Stop sending ({})", view.unsent)),
        ),
        (Action::Show(Instrument::Recorder), tape),
        (
            Action::Speed,
            (view.speed != Speed::TRUE).then(|| view.speed.to_string()),
        ),
    ];
    let lit = |(action, label): (Action, Option<String>)| Some((action, label?));
    all.into_iter().filter_map(lit).collect()
}

/// What is worth offering, the most wanted first.
fn entries(view: &View, verdict: Option<&str>) -> Vec<Entry> {
    let page = |pages| Action::Scroll(Pane::Focused, Scroll::Pages(pages));
    let help = view.manual.map_or("Help", |_| "How to play");
    let other = if view.at_teletype {
        "Board"
    } else {
        "Teletype"
    };
    let send = if view.unsent > 0 {
        "Stop sending"
    } else {
        "Send"
    };
    let usual = match view.focus {
        Focus::Text => {
            let mut all = vec![
                (Action::Close, "Close"),
                (page(-1), "Back"),
                (page(1), "On"),
                (Action::Programs, "Programs"),
            ];
            let button = view.dialog.and_then(|text| text.button.as_ref());
            all.splice(
                1..1,
                button.map(|(label, _)| (Action::DialogButton, *label)),
            );
            all
        }
        Focus::List if view.is_lit(&Action::Settings) => vec![
            (Action::Close, "Close"),
            (Action::SelectAcross(1), "Next"),
            (Action::Choose(None), "Choose"),
        ],
        Focus::List => {
            let selected = view
                .dialog
                .and_then(|list| list.entries().get(list.selected?));
            let button = selected.and_then(|entry| entry.button.as_ref());
            let always = [
                (Action::Close, "Close"),
                (Action::Browse(Errand::Open), "Open"),
                (Action::SaveProgram, "Save as"),
                (Action::Debugger, "Debug"),
                (Action::Settings, "Settings"),
                (Action::SendFile, send),
                (Action::Lessons, "Learn"),
                (Action::Show(Instrument::Recorder), "Tape"),
                (Action::Choose(None), "Choose"),
            ];
            let button = button.map(|(label, _)| (Action::ChooseBeside(None), *label));
            button.into_iter().chain(always).collect()
        }
        Focus::Files => vec![(Action::Close, "Close"), (Action::Choose(None), "Choose")],
        Focus::Teletype if view.screen.scrolled() > 0 => {
            vec![(page(1), "Newer lines"), (page(-1), "Older lines")]
        }
        Focus::Debugger | Focus::Field => debugger_entries(view),
        Focus::Keypad if let Some(card) = view.lesson => {
            let rest = [(Action::Lessons, "Lessons"), (Action::Help, help)];
            card.buttons().into_iter().chain(rest).collect()
        }
        Focus::Keypad | Focus::Teletype => {
            let mut all = vec![
                (Action::Help, help),
                (Action::Programs, "Programs"),
                (Action::Flip, other),
                (Action::Debugger, "Debug"),
                (Action::Rewind, "Rewind"),
                (Action::Save, "Save"),
                (Action::Restore, "Restore"),
                (Action::Pause, "Pause"),
                (Action::Speed, "Speed"),
                (Action::Settings, "Settings"),
                (Action::Lessons, "Learn"),
            ];
            all.splice(2..2, verdict.map(|label| (Action::Verdict, label)));
            all
        }
    };
    let mut entries = view.dialog.map_or_else(|| lights(view), |_| Vec::new());
    // The debugger says for itself that it has stopped, and needs the room.
    entries.retain(|(action, _)| *action != Action::Pause || view.debugger.is_none());
    for (action, label) in usual {
        if entries.iter().all(|(lit, _)| *lit != action) {
            entries.push((action, label.into()));
        }
    }
    entries
}

fn debugger_entries(view: &View) -> Vec<(Action, &'static str)> {
    use DebugAction::*;
    let work = |(action, label)| (Action::Debug(action), label);
    let memory = (Select(Some(Field::Address)), "Memory");
    let (insert, remove) = ((Insert(None), "Insert"), (Remove(None), "Remove"));
    let (is_running, is_keying) =
        (view.debugger).map_or((false, false), |it| (it.is_running, it.keying.is_some()));
    if view.focus == Focus::Field {
        let (who, list) = ((Who(None), "Who wrote it"), (ShowCode(None), "List"));
        return [(Select(None), "Done"), memory, insert, remove, who, list]
            .map(work)
            .into();
    }
    let mut all = vec![(Action::Debugger, "Close"), work((Step, "Step"))];
    all.push(match is_running {
        true => (Action::Pause, "Pause"),
        false => work((Continue, "Run")),
    });
    let rest = match is_keying {
        true => [
            insert,
            remove,
            memory,
            (Back, "Back"),
            (Breakpoint(None), "Break"),
        ],
        false => [
            (Over, "Over"),
            (Out, "Out"),
            (Back, "Back"),
            (Breakpoint(None), "Break"),
            memory,
        ],
    };
    all.extend(rest.map(work));
    all.push((Action::Help, "Help"));
    all
}

/// The first entry and the way out are always there, and the rest as far as they fit.
fn draw_bar(grid: &mut Grid, view: &View, entries: Vec<Entry>, bar: Area) {
    let keyed = |(action, label): Entry| {
        let key = |action: &Action, focus| key_for(action, Front::Terminal, focus);
        let by_way_of_list = || {
            let keys = key(&Action::Programs, view.focus).zip(key(&action, Focus::List));
            keys.map(|(list, key)| format!("{list} {key}"))
        };
        let key = key(&action, view.focus).map(|key| key.to_string());
        (
            key.or_else(by_way_of_list).unwrap_or_default(),
            label,
            action,
        )
    };
    let mut keys: Vec<_> = entries.into_iter().map(keyed).collect();
    let quit = keyed((Action::Quit, "Quit".into()));
    let width = |(key, label, _): &(String, String, Action)| key.len() + label.len() + 3;
    while keys.len() > 1 && keys.iter().chain([&quit]).map(width).sum::<usize>() > bar.width {
        keys.pop();
    }
    let (plain, bright) = (
        grid.standout(LEGEND, KEY),
        grid.standout(HOT_KEY, KEY).bold(),
    );
    grid.fill(bar, plain);
    let mut x = 0;
    for entry in keys.into_iter().chain([quit]) {
        let (width, (key, label, action)) = (width(&entry), entry);
        if action == Action::Quit {
            x = x.max(bar.width.saturating_sub(width));
        }
        let end = grid.text(x + 1, bar.y, &key, bright);
        grid.text(end + 1, bar.y, &label, plain);
        grid.offer(area(x, bar.y, width, 1), action);
        x += width;
    }
}
