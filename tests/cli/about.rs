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
    assert!(String::from_utf8_lossy(&set.stdout).contains("-e 'keys 0; display'"));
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
