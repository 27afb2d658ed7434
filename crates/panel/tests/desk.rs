//! The things around the board.

use kim1_board::{Cycles, Key};
use kim1_panel::{
    Button, ByteUse, Choice, Control, Instrument, Map, Panel, Picture, Recorder, Scene, Screen,
    Sheet, Size,
};

fn list(length: usize) -> Sheet {
    let choice = |number: usize| {
        let mut choice = Choice::default();
        choice.name = number.to_string().repeat(50);
        choice
    };
    let mut sheet = Sheet::choices(&"Long title ".repeat(20), (0..length).map(choice));
    (sheet.closable, sheet.other_side) = (true, Some("Turn".into()));
    sheet
}

/// Every combination of panes.
fn each_desk(mut check: impl FnMut(Scene)) {
    let (mut screen, sheet) = (Screen::new(), list(100));
    screen.feed(&[b'\n'; 50]);
    let (map, mut recorder) = (Map::default(), Recorder::default());
    recorder.tape = Some("a very long name for a cassette.wav".into());
    for instrument in [
        None,
        Some(Instrument::Map(&map)),
        Some(Instrument::Recorder(&recorder)),
    ] {
        for panes in 0..8 {
            let mut scene = Scene::default();
            (scene.toolbar, scene.instrument) = (true, instrument);
            scene.teletype = (panes & 1 != 0).then_some(&screen);
            scene.sheet = (panes & 2 != 0).then_some(&sheet);
            scene.picture = (panes & 4 != 0).then_some(&[0x5A; 8000]);
            check(scene);
        }
    }
}

#[test]
fn every_desk_fits_a_laptop_and_can_be_drawn_tiny() {
    each_desk(|scene| {
        let size = scene.natural_size();
        assert!(size.width() <= 1366 - 16 && size.height() <= 768 - 80);
        for side in [1, 7, 60] {
            assert_eq!(
                Panel::new().draw(Size::new(side, side), &scene).len(),
                side * side
            );
        }
    });
}

#[test]
fn every_control_on_show_is_hit_at_its_centre() {
    use Button::*;
    let toolbar = [
        Programs, Open, Help, Jumper, Recorder, Map, Sound, Pause, Speed, WindBack, Save, Restore,
    ];
    each_desk(|scene| {
        let mut buttons = toolbar.to_vec();
        let mut others = Vec::new();
        if scene.teletype.is_some() {
            buttons.extend([Reset, Paste, Send]);
            others.push(Control::TeletypeScrollbar);
        }
        if scene.sheet.is_some() {
            buttons.extend([Turn, Close]);
            others.extend([
                Control::SheetScrollbar,
                Control::Choice(0),
                Control::Choice(9),
            ]);
        }
        if matches!(scene.instrument, Some(Instrument::Recorder(_))) {
            buttons.extend([Record, Rewind, Play, Stop, Eject]);
        }
        let (size, mut panel) = (Size::new(400, 210), Panel::new());
        let go = Control::Key(Key::Go);
        if scene.teletype.is_some() && scene.sheet.is_some() {
            assert_eq!(scene.area(size, go), None);
        } else {
            others.push(go);
        }
        panel.draw(size, &scene);
        for control in buttons.into_iter().map(Control::Button).chain(others) {
            let (x, y) = scene.area(size, control).unwrap().centre();
            assert_eq!(panel.hit(x, y), Some(control));
        }
    });
}

#[test]
fn each_change_is_repainted_as_a_new_panel_would_paint_it() {
    let (long, short, mut scrolled) = (list(100), list(2), list(100));
    scrolled.first_row = usize::MAX;
    let (empty, mut playing) = (Recorder::default(), Recorder::default());
    playing.tape = Some("a.wav".into());
    (playing.position, playing.length) = (Cycles::seconds(61), Cycles::seconds(90));
    let (blank, mut used) = (Map::default(), Map::default());
    used.bytes[0x3FF] = ByteUse::Run;
    let (size, mut panel, mut scene) = (Size::new(803, 451), Panel::new(), Scene::default());
    let mut before = Vec::new();
    for step in 0..12 {
        match step {
            0 => scene.toolbar = true,
            1 => scene.sheet = Some(&long),
            2 => scene.pointed = Some(Control::Choice(1)),
            3 => scene.sheet = Some(&scrolled),
            4 => scene.sheet = Some(&short),
            5 => scene.speed = "Max",
            6 => scene.instrument = Some(Instrument::Recorder(&empty)),
            7 => scene.instrument = Some(Instrument::Recorder(&playing)),
            8 => scene.lit = &[Button::Play],
            9 => scene.pointed = Some(Control::Button(Button::Help)),
            10 => scene.instrument = Some(Instrument::Map(&blank)),
            _ => scene.instrument = Some(Instrument::Map(&used)),
        }
        assert!(!panel.is_current(size, &scene), "step {step}");
        let after = panel.draw(size, &scene).to_vec();
        assert!(
            after != before && after == Panel::new().draw(size, &scene),
            "step {step}"
        );
        before = after;
    }
}

#[test]
fn a_list_scrolls_to_its_end_and_no_further() {
    let mut sheet = list(100);
    sheet.first_row = 99;
    let mut scene = Scene::default();
    scene.sheet = Some(&sheet);
    let shown = |&row: &usize| {
        scene
            .area(scene.natural_size(), Control::Choice(row))
            .is_some()
    };
    assert!((0..200).filter(shown).eq(100 - scene.sheet_room()..100));
}

#[test]
fn the_longest_manual_needs_no_scrolling() {
    let (screen, sheet) = (Screen::new(), Sheet::text(&"x\n".repeat(30)));
    let mut scene = Scene::default();
    scene.sheet = Some(&sheet);
    for teletype in [None, Some(&screen)] {
        scene.teletype = teletype;
        assert!(scene.sheet_room() >= sheet.row_count());
    }
}

/// The columns and rows of the pixels that differ between two scenes.
fn changed(size: Size, one: &Scene, other: &Scene) -> Vec<(usize, usize)> {
    let mut panel = Panel::new();
    let before = panel.draw(size, one).to_vec();
    let pixels = panel.draw(size, other).iter().zip(before).enumerate();
    let changed = pixels.filter(|(_, (after, before))| *after != before);
    changed
        .map(|(at, _)| (at % size.width(), at / size.width()))
        .collect()
}

#[test]
fn each_byte_of_the_map_is_hit_where_it_is_drawn() {
    let blank = Map::default();
    let mut scene = Scene::default();
    scene.instrument = Some(Instrument::Map(&blank));
    let (size, mut panel) = (scene.natural_size(), Panel::new());
    panel.draw(size, &scene);
    for address in [0x0000, 0x00FF, 0x0241, 0x03FF] {
        let (mut map, mut marked) = (blank.clone(), scene);
        map.bytes[usize::from(address)] = ByteUse::Written;
        marked.instrument = Some(Instrument::Map(&map));
        let pixels = changed(size, &scene, &marked);
        assert!(pixels.len() > 20);
        for (x, y) in pixels {
            assert_eq!(panel.hit(x as f32, y as f32), Some(Control::Byte(address)));
        }
    }
}

#[test]
fn the_monitor_has_forty_bytes_to_a_line_with_bit_7_leftmost() {
    let mut picture: Picture = [0; 8000];
    (picture[0], picture[41], picture[7999]) = (0x80, 0x40, 0x01);
    let screen = Screen::new();
    let (mut dark, mut lit) = (Scene::default(), Scene::default());
    (dark.picture, lit.picture) = (Some(&[0; 8000]), Some(&picture));
    // Beside the teletype, a dot is a pixel.
    (dark.teletype, lit.teletype) = (Some(&screen), Some(&screen));
    let dots = changed(dark.natural_size(), &dark, &lit);
    let (x, y) = dots[0];
    assert_eq!(dots, [(x, y), (x + 9, y + 1), (x + 319, y + 199)]);
}

#[test]
fn a_sheet_leaves_the_video_picture_in_sight() {
    let (mut scene, sheet) = (Scene::default(), list(3));
    scene.sheet = Some(&sheet);
    let [dark, lit] = [&[0; 8000], &[0xFF; 8000]].map(|picture| {
        scene.picture = Some(picture);
        Panel::new().draw(scene.natural_size(), &scene).to_vec()
    });
    let changed = dark.iter().zip(&lit).filter(|(a, b)| a != b);
    assert_eq!(changed.count(), 320 * 200);
}
