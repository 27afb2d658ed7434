//! The programs' source files. One that several programs include is here once.

use std::ops::Range;

use crate::Bundled;

enum Contents {
    Text(&'static str),
    /// These bytes of the program's segment of this number.
    Within(usize, Range<usize>),
}

/// Each file's path and contents, and the names of the programs that it is part of.
static FILES: &[(&str, Contents, &[&str])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

impl Bundled {
    /// The path and the contents of each file that it is assembled from, the main one first.
    #[doc(hidden)]
    pub fn files(&self) -> Vec<(&'static str, &'static [u8])> {
        let own = FILES.iter().filter(|(.., of)| of.contains(&self.name));
        let mut files = Vec::from_iter(own.map(|(path, contents, _)| match contents {
            Contents::Text(text) => (*path, text.as_bytes()),
            Contents::Within(segment, range) => (*path, &self.segments[*segment].1[range.clone()]),
        }));
        let main = format!("/{}.s", self.name);
        files.sort_by_key(|(path, _)| !path.ends_with(&main));
        files
    }
}
