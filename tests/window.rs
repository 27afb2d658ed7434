//! The real window under Xvfb: clicked and typed at with xdotool, and read from its pixels.

#![cfg(target_os = "linux")]

mod support;

mod window {
    mod debugger;
    mod desk;
    mod desktop;
    mod editor;
    mod keeping;
    mod keypad;
    mod lessons;
    mod screens;
    mod teletype;
    mod wine;
}
