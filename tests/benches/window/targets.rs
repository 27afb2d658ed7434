//! What the window promises, each thing beside its limit.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use kim1_panel::debugger::{Debugger, Spot, Tool};
use kim1_panel::{Area, Control, Panel, Scene, Sheet};

use crate::desktop::{Desktop, Running, until};

const LAUNCHES: usize = 21;
const PRESSES: u64 = 41;
const IDLE: Duration = Duration::from_secs(10);

/// Prints a number and a line end for ever: INC 00; LDA 00; JSR PRTBYT; JSR CRLF; JMP 0200.
const PRINTER: &str = "200=E600A500203B1E202F1E4C0002";

/// Changes registers and the memory in sight for ever: INX; INC 00,X; JSR 0209; JMP 0200; DEY; RTS.
const BUSY: &str = "--poke 200=E8F6002009024C00028860 --start 0200 --go";

pub(crate) fn measure(hours: usize) -> Result<()> {
    let load = std::fs::read_to_string("/proc/loadavg")?;
    println!("load average: {}", load.split(' ').next().unwrap_or(""));
    let desktop = Desktop::new()?;
    first_frame(&desktop)?;
    key_press(&desktop)?;
    step(&desktop)?;
    debugger_open(&desktop, "the monitor", "")?;
    debugger_open(&desktop, "KIMdle", "kimdle.bin --go")?;
    debugger_open(&desktop, "a busy program", BUSY)?;
    idle(&desktop, "the board", &[])?;
    idle(&desktop, "KIMdle", &["kimdle.bin", "--go"])?;
    idle(&desktop, "the teletype", &["--tty"])?;
    resting(&desktop, "paused", Desktop::pause)?;
    resting(&desktop, "hidden", Desktop::hide)?;
    long_printing(&desktop, hours)
}

fn report(what: &str, mut times: Vec<Duration>, limit: u32) {
    times.sort();
    let [best, median, worst] =
        [0, times.len() / 2, times.len() - 1].map(|at| times[at].as_secs_f64() * 1e3);
    println!(
        "{what}: median {median:.0} ms, {best:.0} to {worst:.0} in {}; {:.2} of the {limit} ms allowed",
        times.len(),
        median / f64::from(limit)
    );
}

fn first_frame(desktop: &Desktop) -> Result<()> {
    let times = (0..LAUNCHES).map(|_| Ok(desktop.launch(&["kimdle.bin"])?.1));
    report("first frame", times.collect::<Result<_>>()?, 200);
    Ok(())
}

/// From a host key going down until the digit that it makes is at least half as bright as it gets.
fn key_press(desktop: &Desktop) -> Result<()> {
    let _kim1 = desktop.launch(&[])?.0;
    let (mut scene, sheet) = (Scene::default(), Sheet::text(""));
    (scene.toolbar, scene.sheet) = (true, Some(&sheet));
    let size = scene.natural_size();
    let area = scene.display_area(size);

    // Keys enter the address at its fourth digit, whose middle bar is lit in 8 and dark in 1.
    let mut panel = Panel::new();
    let dark = panel.draw(size, &scene).to_vec();
    scene.glow[3][6] = 1.0;
    let lit = panel.draw(size, &scene);
    let red = |pixel: u32| (pixel >> 16) as u8;
    let bar = (0..lit.len()).max_by_key(|&at| red(lit[at]).saturating_sub(red(dark[at])));
    let bar = bar.context("no pixels")?;
    let (x, y) = (bar % size.width() - area.x, bar / size.width() - area.y);
    let half = red(lit[bar]).midpoint(red(dark[bar]));
    let is_lit = || Ok(desktop.pixels(area)?[4 * (y * area.width + x) + 2] > half);

    let mut times = Vec::new();
    for press in 0..PRESSES {
        desktop.key('1', true)?;
        desktop.key('1', false)?;
        // Uneven, so that presses fall all over the frame.
        sleep(Duration::from_millis(300 + press));
        until("a 1", || is_lit().map(|lit: bool| !lit))?;
        let began = Instant::now();
        desktop.key('8', true)?;
        until("an 8", is_lit)?;
        times.push(began.elapsed());
        desktop.key('8', false)?;
        sleep(Duration::from_millis(150));
    }
    report("key press to LEDs", times, 50);
    Ok(())
}

/// From the key going down until the registers change, with seconds of history to find the calls in.
fn step(desktop: &Desktop) -> Result<()> {
    let _kim1 = desktop.launch(&Vec::from_iter(BUSY.split(' ')))?.0;
    sleep(Duration::from_secs(5));
    desktop.open_debugger()?;
    desktop.pause()?;
    let (mut scene, pane) = (Scene::default(), Debugger::default());
    (scene.toolbar, scene.debugger) = (true, Some(&pane));
    let first_key = Control::Debugger(Spot::Tool(Tool::Continue));
    let key = scene
        .area(scene.natural_size(), first_key)
        .context("no pane")?;
    // PC is two rows under the first key.
    let pc = Area {
        y: key.y + 2 * key.height,
        ..key
    };

    let mut times = Vec::new();
    for press in 0..PRESSES {
        sleep(Duration::from_millis(200 + press));
        let (before, began) = (desktop.pixels(pc)?, Instant::now());
        desktop.step_key(true)?;
        until("a step", || Ok(desktop.pixels(pc)? != before))?;
        times.push(began.elapsed());
        desktop.step_key(false)?;
    }
    report("a step shown", times, 50);
    Ok(())
}

fn debugger_open(desktop: &Desktop, what: &str, arguments: &str) -> Result<()> {
    let kim1 = desktop
        .launch(&Vec::from_iter(arguments.split_whitespace()))?
        .0;
    sleep(Duration::from_secs(1));
    desktop.open_debugger()?;
    let percent = percent(kim1)?;
    println!(
        "the debugger open on {what}: {percent:.1}% of a core, {:.2} of the 6% allowed",
        percent / 6.0
    );
    Ok(())
}

/// The share of a core that it takes, once it has settled.
fn percent(kim1: Running) -> Result<f64> {
    sleep(Duration::from_secs(1));
    let (began, before) = (Instant::now(), kim1.core_time()?);
    sleep(IDLE);
    Ok(100.0 * (kim1.core_time()? - before).div_duration_f64(began.elapsed()))
}

fn resting(desktop: &Desktop, what: &str, rest: fn(&Desktop) -> Result<()>) -> Result<()> {
    let kim1 = desktop.launch(&["kimdle.bin", "--go"])?.0;
    sleep(Duration::from_secs(1));
    rest(desktop)?;
    println!("{what}: {:.1}% of a core", percent(kim1)?);
    Ok(())
}

fn idle(desktop: &Desktop, what: &str, arguments: &[&str]) -> Result<()> {
    let percent = percent(desktop.launch(arguments)?.0)?;

    // Memory grows until history is full, so that much time is hurried through.
    let hurry = ["--speed", "1000", "-e", "wait 900s; mem 0 0; wait 3600s"];
    let mut kim1 = desktop.launch(&[arguments, &hurry].concat())?.0;
    let mut lines = kim1.lines()?;
    lines.next().context("kim1 has ended")??;
    let megabytes = kim1.megabytes()?;
    println!(
        "idle at {what}: {percent:.1}% of a core, {:.2} of the 2% allowed; {megabytes:.0} MB, {:.2} of the 50 MB allowed",
        percent / 2.0,
        megabytes / 50.0
    );
    Ok(())
}

fn long_printing(desktop: &Desktop, hours: usize) -> Result<()> {
    // The last wait keeps the process there to be measured.
    let script = "wait 3600s; mem 0 0; ".repeat(hours) + "wait 3600s";
    let options = format!("--poke {PRINTER} --start 0200 --go --baud 9600 --speed max -e");
    let arguments: Vec<&str> = options.split(' ').chain([script.as_str()]).collect();
    let mut kim1 = desktop.launch(&arguments)?.0;
    let mut lines = kim1.lines()?;
    let mut sizes = Vec::new();
    for _ in 0..hours {
        lines.next().context("kim1 has ended")??;
        sizes.push(kim1.megabytes()?);
    }
    if let (Some(first), Some(last)) = (sizes.first(), sizes.last()) {
        println!("MB after each hour of printing: {sizes:.1?}");
        println!("the last is {:.2} of the first", last / first);
    }
    Ok(())
}
