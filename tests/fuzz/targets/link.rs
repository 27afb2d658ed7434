//! Any text as a link. One that is accepted opens and runs, keeps its files in its own folder, and
//! can be passed on unchanged.

#![no_main]

mod at_desk;
mod common;

use std::io::Read;
use std::path::{Component, Path};

use at_desk::{Seat, look_at};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use common::assert_is_text;
use flate2::Compression;
use flate2::read::ZlibEncoder;
use kim1_desk::Front;
use kim1_desk::load::Link;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The fuzzer would never find a checksum by itself, so JSON at the end is packed for it.
    let fragment = match text.find('{').map(|at| text.split_at(at)) {
        Some((fields, json)) => fields.to_owned() + &packed(json),
        None => text.into(),
    };
    match Link::parse(&fragment) {
        Ok(link) => visit(&link),
        Err(error) => assert_is_text(&error.to_string()),
    }
});

fn packed(json: &str) -> String {
    let mut stream = Vec::new();
    let mut encoder = ZlibEncoder::new(json.as_bytes(), Compression::none());
    encoder.read_to_end(&mut stream).unwrap();
    URL_SAFE_NO_PAD.encode(stream)
}

fn visit(link: &Link) {
    let (mut seat, folder) = (Seat::new(Front::Page), Path::new("link"));
    for (name, bytes) in link.files() {
        let is_plain = |part| matches!(part, Component::Normal(_));
        assert!(name.components().all(is_plain), "{name:?}");
        seat.files.write(folder.join(name), bytes);
    }
    seat.desk.open_link(link, folder);
    seat.desk.set_speed(kim1_desk::Speed::TRUE);
    look_at(&mut seat);

    if let Ok(shared) = seat.desk.link(None) {
        let fragment = shared.fragment().unwrap();
        let again = Link::parse(&fragment).unwrap();
        assert!(again.files() == shared.files(), "{fragment}");
    }
}
