//! Assembles `monitor/monitor.s` into the image that the crate includes.

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use kim1_asm::Assembler;

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=monitor");
    match Assembler::new().assemble("monitor/monitor.s", &mut |path: &Path| fs::read(path)) {
        Ok(monitor) => {
            let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
            fs::write(Path::new(&folder).join("monitor.bin"), monitor.image())
                .expect("OUT_DIR is writable");
            ExitCode::SUCCESS
        }
        Err(errors) => {
            eprintln!("{errors}");
            ExitCode::FAILURE
        }
    }
}
