//! Measures the real window under Xvfb, from outside.
//!
//! `cargo bench --profile release --bench window [-- HOURS]`
//!
//! HOURS is how long the teletype prints, in emulated time. The default is 24.

#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod targets;

#[cfg(target_os = "linux")]
fn main() -> anyhow::Result<()> {
    let hours = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    targets::measure(hours.map_or(Ok(24), |hours| hours.parse())?)
}

#[cfg(not(target_os = "linux"))]
fn main() -> anyhow::Result<()> {
    anyhow::bail!("this benchmark needs Linux and Xvfb")
}
