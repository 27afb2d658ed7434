//! Between URIs and paths, in the same way on every system.

use std::path::{Component, Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

/// What no URI may have, besides all that is not ASCII.
const NEVER: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');
/// What may not be in its path.
const NOT_IN_PATH: &AsciiSet = &NEVER.add(b'%').add(b'#').add(b'?');

/// Escapes what some clients leave as it is.
pub(super) fn escaped(uri: &str) -> String {
    utf8_percent_encode(uri, NEVER).to_string()
}

/// The path of a file. What is no file, such as `untitled:1`, gets a name that is in no folder.
pub(super) fn to_path(uri: &Uri) -> PathBuf {
    if !uri.scheme().is_some_and(|it| it.eq_lowercase("file")) {
        return format!("<{}>", uri.as_str().replace('/', "%2F")).into();
    }
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    match uri.authority().map_or("", |it| it.as_str()) {
        "" | "localhost" => match path.strip_prefix('/') {
            Some(rest) if has_drive(rest) => rest[..1].to_ascii_uppercase() + &rest[1..],
            _ => path.into(),
        },
        server => format!("//{server}{path}"),
    }
    .into()
}

pub(super) fn from_path(path: &Path) -> Option<Uri> {
    let mut text = plain(path).to_str()?.to_owned();
    if has_drive(&text) || text.starts_with(r"\\") {
        text = text.replace('\\', "/");
    }
    let start = match text.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    let path = utf8_percent_encode(&text, NOT_IN_PATH);
    format!("{start}{path}").parse().ok()
}

/// A path without `.`, or any `..` that undoes a name.
pub(super) fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            _ => plain.push(part),
        }
    }
    plain
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}
