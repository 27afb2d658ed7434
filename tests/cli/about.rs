use std::process::Command;

use crate::support::Folder;

#[test]
fn the_man_page_has_every_option_of_every_command() {
    let folder = Folder::new();
    let page = folder.kim1("man").ok().replace("\\-", "-");
    for command in [
        "", "play", "export", "check", "asm", "disasm", "info", "convert", "pack",
    ] {
        let help = folder.kim1(&format!("{command} --help")).ok();
        let starts = help
            .lines()
            .flat_map(|line| line.split_whitespace().take(2));
        for option in starts.filter(|word| word.starts_with("--")) {
            assert!(
                page.contains(&format!("{option}\\fR")),
                "{command} {option}"
            );
        }
    }
}

#[test]
fn the_short_help_of_every_command_fits_on_a_screen() {
    let folder = Folder::new();
    let whole = folder.kim1("--help").ok();
    let listed = whole
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1);
    let rows = listed.take_while(|line| !line.is_empty());
    let names = rows.filter_map(|row| row.strip_prefix("  ")?.split(' ').next());
    let names = Vec::from_iter(names.filter(|name| !["", "help"].contains(name)));
    assert!(names.contains(&"licences"), "{names:?}");
    for name in names.into_iter().chain([""]) {
        let mut command = folder.command(&format!("{name} -h"));
        let help = command.env("COLUMNS", "80").output().unwrap().stdout;
        let help = String::from_utf8(help).unwrap();
        assert!(help.contains("Usage: kim1"), "{name}: {help}");
        // The last row is the shell's.
        assert!(help.lines().count() < 24, "{help}");
        assert!(help.lines().all(|line| line.len() <= 80), "{help}");
    }
}

#[test]
#[ignore = "needs groff"]
fn the_man_page_is_sound_roff() {
    let folder = Folder::new();
    folder.write("kim1.1", folder.kim1("man").ok());
    let mut groff = Command::new("groff");
    let set = groff
        .args(["-man", "-ww", "-Tascii", "-P-cbou"])
        .arg(folder.path("kim1.1"))
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&set.stderr), "");
    assert!(String::from_utf8_lossy(&set.stdout).contains("-e \"keys 0; display\""));
}

#[test]
#[ignore = "needs bash"]
fn bash_completes_an_option() {
    let script = Folder::new().kim1("completions bash").ok();
    let tab = "COMP_WORDS=(kim1 asm --lis) COMP_CWORD=2; _kim1 kim1 --lis asm; echo $COMPREPLY";
    let bash = Command::new("bash")
        .arg("-c")
        .arg(script + tab)
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&bash.stdout), "--listing\n");
}

#[test]
fn the_notices_travel_with_the_program() {
    let text = Folder::new().kim1("licences").ok();
    for holder in [
        "Bitstream",
        "Kevin Atkinson",
        "Permission is hereby granted",
        "MPL-2.0",
    ] {
        assert!(text.contains(holder), "{holder}");
    }
}

#[test]
fn every_library_that_is_linked_in_has_its_notice() {
    let text = Folder::new().kim1("licences").ok();
    let titles = text.lines().filter_map(|line| line.strip_prefix("==== "));
    let named = Vec::from_iter(titles.flat_map(|title| title.split(", ")));
    let tree = "tree --offline --package kim1 --edges normal,no-proc-macro --prefix none";
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    let tree = String::from_utf8(cargo.args(tree.split(' ')).output().unwrap().stdout).unwrap();
    assert!(tree.contains("minifb"), "{tree}");
    for name in tree.lines().filter_map(|line| line.split(' ').next()) {
        assert!(name.starts_with("kim1") || named.contains(&name), "{name}");
    }
}
