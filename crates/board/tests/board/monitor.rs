//! The monitor's addresses as Rust knows them, against the assembler's `kim1.inc`.

#[test]
fn every_address_is_the_one_in_the_include_file() {
    let addresses: Vec<(&str, &str)> = include_str!("../../src/monitor.rs")
        .lines()
        .filter_map(|line| line.strip_prefix("pub const ")?.split_once(": u16 = "))
        .collect();
    assert!(addresses.len() > 20);
    for (name, value) in addresses {
        let included = kim1_asm::monitor_address(name).expect(name);
        assert_eq!(value, format!("0x{included:04X};"), "{name}");
    }
}
