//! The bundled monitor against its specification, where no recording of the original reaches.

mod monitor {
    mod cassette;
    mod entries;
    mod harness;
    mod image;
    mod keypad;
    mod routines;
    mod teletype;
    mod wires;
}
