//! The table of source files that the library includes.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use kim1_asm::Assembly;

/// By each file's path: its contents as Rust, and the programs that it is part of.
#[derive(Default)]
pub(crate) struct Sources(BTreeMap<String, (String, Vec<String>)>);

impl Sources {
    /// Adds a file of this package.
    pub(crate) fn add_text(&mut self, program: &str, path: &Path) {
        let folder = r#"env!("CARGO_MANIFEST_DIR")"#;
        let text = format!(r#"include_str!(concat!({folder}, "/{}"))"#, plain(path));
        self.add(program, path, format!("Contents::Text({text})"));
    }

    /// Adds a file that the build has made. Packed words are in the program already, and are not
    /// kept twice.
    pub(crate) fn add_made(&mut self, program: &str, path: &Path, bytes: &[u8], of: &Assembly) {
        let place = (of.segments().iter().enumerate()).find_map(|(number, segment)| {
            let first = (segment.bytes.windows(bytes.len())).position(|it| it == bytes)?;
            let end = first + bytes.len();
            Some(format!("Contents::Within({number}, {first}..{end})"))
        });
        let text = || format!("Contents::Text({:?})", String::from_utf8_lossy(bytes));
        self.add(program, path, place.unwrap_or_else(text));
    }

    fn add(&mut self, program: &str, path: &Path, contents: String) {
        let (_, programs) = self.0.entry(plain(path)).or_insert((contents, Vec::new()));
        programs.push(program.into());
    }

    pub(crate) fn as_rust(&self) -> String {
        let rows = (self.0.iter()).map(|(path, (contents, programs))| {
            format!("({path:?}, {contents}, &{programs:?}),\n")
        });
        format!("&[{}]", String::from_iter(rows))
    }
}

/// With no `..`, and with the same slashes on every system.
fn plain(path: &Path) -> String {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            part => plain.push(part),
        }
    }
    plain.to_string_lossy().replace('\\', "/")
}
