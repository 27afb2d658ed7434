//! Where source comes from, and how its bytes become text.

use std::io;
use std::path::Path;

/// Supplies the main source and whatever it includes.
///
/// A closure will do: `|path: &Path| std::fs::read(path)`.
pub trait Files {
    /// Returns a file's bytes. More than 8 MB is refused, so reading can stop past that.
    ///
    /// On [`io::ErrorKind::NotFound`], an include is sought in the next place: beside the file that
    /// names it, beside the main file, in any folders that were given, then among the built-in ones.
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>>;
}

impl<F: FnMut(&Path) -> io::Result<Vec<u8>>> Files for F {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self(path)
    }
}

/// Decodes UTF-8, UTF-16, UTF-32 or Latin-1 into text whose lines end in `\n`. `None` if it is not
/// text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    kim1_text::decode(bytes)
}
