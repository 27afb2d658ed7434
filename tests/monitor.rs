//! The bundled monitor against its specification, where no recording of the original reaches.

mod monitor {
    mod bench;
    mod cassette;
    mod image;
    mod keypad;
    mod routines;
    mod teletype;
    mod wires;
}
