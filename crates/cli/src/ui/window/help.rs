//! What the desk says about itself.

use kim1_panel::{Button, Sheet};

#[rustfmt::skip]
pub(super) fn keys() -> Sheet {
    Sheet::keys("Your keyboard", &[
        ("", "KEYPAD"),
        ("0-9 A-F +", "The same keys"),
        ("Enter G Ctrl-G", "GO: run from the address shown"),
        ("Ctrl-A", "AD: key in an address"),
        ("Ctrl-D", "DA: key in data"),
        ("Ctrl-P", "PC: show where the program stopped"),
        ("Ctrl-T Ctrl-R", "ST: stop. RS: reset"),
        ("", "TELETYPE"),
        ("Tab", "Change between keypad and teletype"),
        ("Delete", "RUBOUT"),
        ("Ctrl-V Shift-Insert", "Paste"),
        ("PageUp PageDown", "Scroll back, as the wheel does"),
        ("", "DESK"),
        ("F1", "Help"),
        ("F2 F3", "Bundled programs. Open a file"),
        ("F4 F11", "Cassette recorder. Map of the 1K"),
        ("F6 F8", "Pause. Next speed"),
        ("F7", "Hold to wind time back"),
        ("F5 F9", "Save the machine. Restore it"),
        ("F12", "Sound"),
    ])
}

/// For the status line, while the mouse is over a button.
pub(super) fn hint(button: Button) -> Option<&'static str> {
    Some(match button {
        Button::Programs => "Choose one of the bundled programs (F2).",
        Button::Open => "Load a program file, a cassette recording or a source (F3).",
        Button::Help => "How to play, and what your keyboard does (F1).",
        Button::Jumper => {
            "Change between keypad and teletype. This also resets the KIM-1, which keeps its memory (Tab)."
        }
        Button::Recorder => "Show or hide the cassette recorder (F4).",
        Button::Map => "Show or hide a live map of the 1K (F11).",
        Button::Sound => "Wire a loudspeaker to PA0, PB0 and the cassette output (F12).",
        Button::Pause => "Stop the clock, or let it go on (F6).",
        Button::Speed => "Run at 1, 2 or 10 MHz, flat out, or at half speed (F8).",
        Button::WindBack => "Hold to wind time back (F7).",
        Button::Save => "Save the whole machine as it is now (F5).",
        Button::Restore => "Go back to the machine that you saved (F9).",
        Button::Reset => "Reset the KIM-1, which keeps its memory, and send the RUBOUT (Ctrl-R).",
        Button::Paste => "Type what is on the clipboard (Ctrl-V).",
        Button::Send => "Type a text file or paper tape, as fast as the program takes it.",
        Button::Record => "Record onto the end of the tape. Nothing is ever recorded over.",
        Button::Play => "Play the tape from where it stands, at its true speed.",
        Button::Eject => "Choose a tape, or name a new one.",
        _ => return None,
    })
}
