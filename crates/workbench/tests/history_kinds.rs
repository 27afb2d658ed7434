//! Thin and sparse histories against a dense one.

use kim1_board::{Cycles, Key};
use kim1_workbench::{History, NoHost, Setup, Workbench};

#[test]
fn it_goes_back_as_far_and_to_the_same_machine() {
    let [dense, thin, sparse] = [History::Dense, History::Thin, History::Sparse].map(|history| {
        let mut bench = Workbench::new(&Setup::new(kim1_roms::MONITOR), NoHost);
        bench.keep_history(history);
        // Presses before and after the moment that is returned to.
        for (key, seconds) in [(Key::Plus, 82), (Key::Plus, 200), (Key::Plus, 700)] {
            bench.press(key);
            bench.release(key);
            bench.run_until(Cycles::seconds(seconds)).unwrap();
        }
        bench.wind_back(Cycles::seconds(617));
        bench.machine().clone()
    });
    for kim in [thin, sparse] {
        assert!(kim.now() < Cycles::seconds(84));
        assert_eq!(kim.peek(0x00FA), 2);
        assert_eq!(
            (kim.now(), kim.registers()),
            (dense.now(), dense.registers())
        );
    }
}
