//! `kim1 link` and `kim1 web`. What a browser makes of them is tested in `crates/web/tests`.

use kim1_desk::load::Link;

use crate::support::Folder;

const SOURCE: &str = "lda #$42 ; </script>\nbrk\n";

fn link(folder: &Folder, arguments: &str) -> (String, Link) {
    let printed = folder.kim1(&format!("link {arguments}")).ok();
    let (base, fragment) = printed.trim_end().split_once('#').unwrap();
    (base.into(), Link::parse(fragment).unwrap())
}

#[test]
fn a_link_has_its_base_its_machine_and_its_source() {
    let folder = Folder::new();
    folder.write("a.s", SOURCE);
    let (base, full) = link(&folder, "a.s --go --ram 5k --base http://x/k.html#old");
    assert_eq!(base, "http://x/k.html");
    assert_eq!(full.wishes.ram.unwrap().to_string(), "5k");
    assert_eq!(full.sources, [("a.s".into(), SOURCE.into())]);
    assert!(full.opening.go);
    let (base, plain) = link(&folder, "a.s --no-source");
    assert_eq!(base, "kim1.html");
    assert!(plain.has_bytes() && plain.sources.is_empty() && !plain.opening.go);
}

#[test]
fn a_page_is_the_shipped_one_with_a_link_in_it() {
    let (folder, shipped) = (Folder::new(), include_str!("../../docs/kim1.html"));
    folder.write("a.s", SOURCE);
    folder.kim1("web -o empty.html").ok();
    assert!(folder.read("empty.html") == shipped.as_bytes());
    let fragment = folder.kim1("link a.s --go --base ''").ok();
    // An earlier page is replaced, as any output of the same kind is.
    folder.kim1("web a.s --go -o empty.html").ok();
    let page = String::from_utf8(folder.read("empty.html")).unwrap();
    assert!(page.len() > shipped.len() && page.replacen(fragment[1..].trim(), "", 1) == shipped);
    assert!(!folder.path("empty.html.bak").exists());
}

#[test]
fn what_a_link_cannot_carry_is_refused() {
    let folder = Folder::new();
    folder.write("a.s", SOURCE);
    folder
        .kim1("link a.s --tape a.wav")
        .refused(&["can't carry a tape"]);
    folder.kim1("web a.s -o a.s").refused(&["a.s"]);
    folder.kim1("link").refused(&["FILE"]);
    assert_eq!(folder.read("a.s"), SOURCE.as_bytes());
}

#[test]
fn a_link_says_that_its_source_goes_without_the_names_given_to_it() {
    let folder = Folder::new();
    folder.source("a.s", "lda #LEVEL");
    folder
        .kim1("link a.s -D LEVEL=2")
        .says(&["-D does not travel"]);
    assert!(link(&folder, "a.s -D LEVEL=2 --no-source").1.has_bytes());
}
