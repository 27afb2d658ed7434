//! A thin history against a full one.

use kim1_board::{Cycles, Key};
use kim1_workbench::{NoHost, Setup, Workbench};

#[test]
fn it_goes_back_as_far_and_to_the_same_machine() {
    let [full, thin] = [false, true].map(|is_thin| {
        let mut bench = Workbench::new(&Setup::new(kim1_roms::MONITOR), NoHost);
        if is_thin {
            bench.thin_history();
        }
        // Presses before and after the moment that is returned to.
        for (key, seconds) in [(Key::Plus, 82), (Key::Plus, 200), (Key::Plus, 700)] {
            bench.press(key);
            bench.release(key);
            bench.run_until(Cycles::seconds(seconds)).unwrap();
        }
        bench.wind_back(Cycles::seconds(617));
        bench.machine().clone()
    });
    assert!(thin.now() < Cycles::seconds(84));
    assert_eq!(thin.peek(0x00FA), 2);
    assert_eq!(
        (thin.now(), thin.registers()),
        (full.now(), full.registers())
    );
}
