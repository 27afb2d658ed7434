//! The four things that the window promises, each beside its limit.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use kim1_panel::{Panel, Scene, Sheet};

use crate::desktop::{Desktop, until};

const LAUNCHES: usize = 21;
const PRESSES: u64 = 41;
const IDLE: Duration = Duration::from_secs(10);

/// Prints a number and a line end for ever: INC 00; LDA 00; JSR PRTBYT; JSR CRLF; JMP 0200.
const PRINTER: &str = "200=E600A500203B1E202F1E4C0002";

pub(crate) fn measure(hours: usize) -> Result<()> {
    let load = std::fs::read_to_string("/proc/loadavg")?;
    println!("load average: {}", load.split(' ').next().unwrap_or(""));
    let desktop = Desktop::new()?;
    first_frame(&desktop)?;
    key_press(&desktop)?;
    idle(&desktop, "the board", &[])?;
    idle(&desktop, "the teletype", &["--tty"])?;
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

fn idle(desktop: &Desktop, what: &str, arguments: &[&str]) -> Result<()> {
    let kim1 = desktop.launch(arguments)?.0;
    sleep(Duration::from_secs(1));
    let (began, before) = (Instant::now(), kim1.core_time()?);
    sleep(IDLE);
    let percent = 100.0 * (kim1.core_time()? - before).div_duration_f64(began.elapsed());
    drop(kim1);

    // Memory grows until history is full, so that much time is hurried through.
    let hurry = ["--speed", "1000", "-e", "wait 900s; mem 0 0; wait 3600s"];
    let mut kim1 = desktop.launch(&[arguments, &hurry].concat())?.0;
    let mut lines = kim1.lines()?;
    lines.next().context("kim1 has ended")??;
    let megabytes = kim1.megabytes()?;
    println!(
        "idle at {what}: {percent:.1}% of a core, {:.2} of the 3% allowed; {megabytes:.0} MB, {:.2} of the 50 MB allowed",
        percent / 3.0,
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
