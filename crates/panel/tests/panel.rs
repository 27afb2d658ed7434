//! The panel as a window sees it: pixels in, clicks out.

use std::sync::LazyLock;

use kim1_board::Key;
use kim1_panel::{Area, Control, FONT_LICENSE, Panel, Scene, Screen, Sheet, Size};

static MANUAL: LazyLock<Sheet> = LazyLock::new(|| Sheet::text("Title\n\nPress GO."));

fn controls() -> impl Iterator<Item = Control> {
    Key::ALL.into_iter().map(Control::Key).chain([Control::Sst])
}

/// The board alone, with the teletype, with a sheet, and with both.
fn arrangements(screen: &Screen) -> [Scene<'_>; 4] {
    [(false, false), (true, false), (false, true), (true, true)].map(|(teletype, sheet)| {
        let mut scene = Scene::default();
        scene.teletype = teletype.then_some(screen);
        scene.sheet = sheet.then_some(&*MANUAL);
        scene
    })
}

/// The smallest area that holds every difference between two pictures.
fn difference(size: Size, before: &[u32], after: &[u32]) -> Option<Area> {
    let changed = (0..before.len()).filter(|&index| before[index] != after[index]);
    let (xs, ys): (Vec<_>, Vec<_>) = changed
        .map(|i| (i % size.width(), i / size.width()))
        .unzip();
    let (x, y) = (*xs.iter().min()?, *ys.iter().min()?);
    let (width, height) = (xs.iter().max()? + 1 - x, ys.iter().max()? + 1 - y);
    Some(Area {
        x,
        y,
        width,
        height,
    })
}

fn encloses(outer: Area, inner: Area) -> bool {
    let (x, y) = (inner.x as f32, inner.y as f32);
    outer.contains(x, y)
        && outer.contains(x + inner.width as f32 - 1.0, y + inner.height as f32 - 1.0)
}

fn pixel(size: Size, pixels: &[u32], (x, y): (f32, f32)) -> [u8; 3] {
    let [_, channels @ ..] = pixels[y as usize * size.width() + x as usize].to_be_bytes();
    channels
}

#[test]
fn every_control_is_hit_at_its_centre() {
    let screen = Screen::new();
    let mut panel = Panel::new();
    assert_eq!(panel.hit(400.0, 400.0), None);
    // In the fourth, the sheet hides the keypad.
    for scene in &arrangements(&screen)[..3] {
        for size in [
            scene.natural_size(),
            Size::new(201, 333),
            Size::new(1501, 250),
        ] {
            panel.draw(size, scene);
            assert_eq!(
                scene.area(size, Control::Teletype).is_some(),
                scene.teletype.is_some()
            );
            for control in controls().chain(scene.teletype.map(|_| Control::Teletype)) {
                let (x, y) = scene.area(size, control).unwrap().centre();
                assert_eq!(panel.hit(x, y), Some(control), "{size:?}");
            }
            for (x, y) in [
                scene.display_area(size).centre(),
                (0.0, 0.0),
                (-5.0, 1e9),
                (f32::NAN, f32::NAN),
            ] {
                assert_eq!(panel.hit(x, y), None);
            }
        }
    }
}

#[test]
fn the_keys_lie_as_on_a_real_keypad_under_the_display() {
    let scene = Scene::default();
    let size = scene.natural_size();
    let mut placed: Vec<_> = controls()
        .map(|control| (scene.area(size, control).unwrap(), control))
        .collect();
    placed.sort_by_key(|(area, _)| (area.y, area.x));
    let legend = |(_, control): &(Area, Control)| match control {
        Control::Key(key) => key.legend(),
        _ => "SST",
    };
    let rows: Vec<String> = placed
        .chunk_by(|a, b| a.0.y == b.0.y)
        .map(|row| row.iter().map(legend).collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        rows,
        [
            "GO ST RS SST",
            "AD DA PC +",
            "C D E F",
            "8 9 A B",
            "4 5 6 7",
            "0 1 2 3"
        ]
    );
    let display = scene.display_area(size);
    assert!(display.y + display.height <= placed[0].0.y);
}

#[test]
fn every_arrangement_fits_a_laptop_with_room_for_a_title_bar_and_a_task_bar() {
    for scene in arrangements(&Screen::new()) {
        let size = scene.natural_size();
        assert!(
            size.width() <= 1366 - 16 && size.height() <= 768 - 80,
            "{size:?}"
        );
    }
}

#[test]
fn a_lit_segment_changes_only_its_own_place() {
    let dark = Scene::default();
    let size = dark.natural_size();
    let mut panel = Panel::new();
    let before = panel.draw(size, &dark).to_vec();
    let centres: [[(f32, f32); 7]; 6] = std::array::from_fn(|digit| {
        std::array::from_fn(|segment| {
            let mut scene = dark;
            scene.glow[digit][segment] = 1.0;
            let changed = difference(size, &before, panel.draw(size, &scene)).unwrap();
            assert!(encloses(dark.display_area(size), changed));
            assert!(changed.width < 40 && changed.height < 40, "{changed:?}");
            changed.centre()
        })
    });
    for (digit, [a, b, c, d, e, f, g]) in centres.into_iter().enumerate() {
        assert!(a.1 < b.1 && b.1 < g.1 && g.1 < c.1 && c.1 < d.1);
        assert!(a.1 < f.1 && f.1 < g.1 && g.1 < e.1 && e.1 < d.1);
        assert!(f.0 < g.0 && e.0 < g.0 && g.0 < b.0 && g.0 < c.0);
        assert!(d.0 < a.0, "digits lean to the right");
        for segment in 0..7 {
            let mut scene = dark;
            scene.glow[digit][segment] = 1.0;
            let pixels = panel.draw(size, &scene);
            let lit = |&centre: &(f32, f32)| pixel(size, pixels, centre)[0] > 128;
            let lit: Vec<_> = centres.as_flattened().iter().copied().filter(lit).collect();
            assert_eq!(lit, [centres[digit][segment]]);
        }
    }
    let steps: Vec<f32> = centres
        .windows(2)
        .map(|pair| pair[1][6].0 - pair[0][6].0)
        .collect();
    for within_a_group in [0, 1, 2, 4] {
        assert!(steps[within_a_group] > 0.0 && steps[3] > 1.3 * steps[within_a_group]);
    }
}

#[test]
fn more_glow_is_brighter_and_wild_values_are_tamed() {
    let mut scene = Scene::default();
    let (size, mut panel) = (scene.natural_size(), Panel::new());
    let mut light = |glow: f32| -> u32 {
        scene.glow[2][6] = glow;
        let pixels = panel.draw(size, &scene).iter();
        pixels
            .flat_map(|pixel| pixel.to_be_bytes())
            .map(u32::from)
            .sum()
    };
    let ramp = [0.0, 0.1, 0.3, 0.6, 1.0, 1.5, 2.0].map(&mut light);
    assert!(ramp.is_sorted_by(|a, b| a < b), "{ramp:?}");
    assert_eq!(
        [-1.0, f32::NAN, f32::INFINITY].map(light),
        [ramp[0], ramp[0], ramp[6]]
    );
}

#[test]
fn each_control_visibly_moves_within_its_own_area_and_comes_back() {
    let resting = Scene::default();
    let (size, mut panel) = (resting.natural_size(), Panel::new());
    let before = panel.draw(size, &resting).to_vec();
    for control in controls() {
        let mut scene = resting;
        match control {
            Control::Key(key) => scene.keys.set(key, true),
            _ => scene.sst = true,
        }
        let area = scene.area(size, control).unwrap();
        let changed = difference(size, &before, panel.draw(size, &scene)).unwrap();
        assert!(
            encloses(area, changed) && changed.width > area.width / 2,
            "{control:?}"
        );
        assert!(panel.draw(size, &resting) == before);
    }
}

#[test]
fn every_change_is_noticed_and_repainted_as_a_new_panel_would_paint_it() {
    let (mut first, mut second) = (Screen::new(), Screen::new());
    first.feed(b"\x1b[41mWide |_gjy@\r\nKIM");
    second.feed(b"\x1b[4mother");
    let another = Sheet::text("Another");
    for size in [Size::new(700, 400), Size::new(913, 517)] {
        let (mut scene, mut panel) = (Scene::default(), Panel::new());
        let mut before = panel.draw(size, &scene).to_vec();
        for step in 0..12 {
            match step {
                0 => scene.glow = [[2.0; 7]; 6],
                1 => scene.glow[5] = [0.3; 7],
                2 => scene.keys.set(Key::Rs, true),
                3 => scene.sst = true,
                4 => scene.status = "One\nTwo\nThree",
                5 => scene.status = "Less",
                6 => scene.teletype = Some(&first),
                7 => scene.teletype_note = "Sending",
                8 => scene.teletype = Some(&second),
                9 => scene.sheet = Some(&MANUAL),
                10 => scene.sheet = Some(&another),
                _ => scene.teletype = None,
            }
            assert!(!panel.is_current(size, &scene), "step {step}");
            let after = panel.draw(size, &scene).to_vec();
            assert!(
                after != before && after == Panel::new().draw(size, &scene),
                "step {step}"
            );
            assert!(panel.is_current(size, &scene));
            before = after;
        }
        assert!(!panel.is_current(Size::new(700, 401), &scene));
    }
}

#[test]
fn odd_sizes_give_a_whole_picture() {
    let mut screen = Screen::new();
    screen.feed(b"\x1b[4;7mKIM");
    let small = (0..40).map(|side| (side, side));
    let sizes = small.chain([
        (1, 8192),
        (8192, 1),
        (3, 700),
        (700, 3),
        (97, 61),
        (usize::MAX, 2),
    ]);
    let mut scene = arrangements(&screen)[3];
    scene.glow = [[2.0; 7]; 6];
    scene.status = "Press GO.";
    for (width, height) in sizes {
        let size = Size::new(width, height);
        assert_eq!(size.width(), width.clamp(1, 8192));
        let mut panel = Panel::new();
        let pixels = panel.draw(size, &scene);
        assert_eq!(pixels.len(), size.width() * size.height());
        assert!(pixels.iter().all(|pixel| pixel >> 24 == 0));
    }
}

#[test]
fn a_large_picture_is_the_small_one_magnified() {
    let mut scene = Scene::default();
    scene.glow = [[1.0; 7]; 6];
    let small = scene.natural_size();
    let large = Size::new(3 * small.width(), 3 * small.height());
    let (mut one, mut other) = (Panel::new(), Panel::new());
    let (few, many) = (one.draw(small, &scene), other.draw(large, &scene));
    let error = |index: usize| {
        let (x, y) = (
            (index % small.width()) as f32,
            (index / small.width()) as f32,
        );
        let green = pixel(large, many, (3.0 * x + 1.0, 3.0 * y + 1.0))[1];
        usize::from(green.abs_diff(pixel(small, few, (x, y))[1]))
    };
    assert!((0..few.len()).map(error).sum::<usize>() < 6 * few.len());
}

#[test]
fn the_teletype_shows_each_attribute_differently_and_only_on_its_screen() {
    let mut panel = Panel::new();
    let mut pictures: Vec<Vec<u32>> = Vec::new();
    for attribute in [
        "0",
        "1",
        "2",
        "4",
        "7",
        "31",
        "91",
        "44",
        "38;5;208",
        "38;5;240",
        "48;2;1;99;3",
    ] {
        let mut screen = Screen::new();
        screen.feed(format!("\x1b[{attribute}mK\x1b[24;80HM").as_bytes());
        let scene = arrangements(&screen)[1];
        let size = scene.natural_size();
        let picture = panel.draw(size, &scene).to_vec();
        assert!(!pictures.contains(&picture), "{attribute}");
        if let Some(plain) = pictures.first() {
            let changed = difference(size, plain, &picture).unwrap();
            assert!(encloses(
                scene.area(size, Control::Teletype).unwrap(),
                changed
            ));
            assert!(changed.width > 700, "both corners show");
        }
        pictures.push(picture);
    }
}

#[test]
fn the_cursor_moves_and_hides() {
    let (mut screen, mut panel) = (Screen::new(), Panel::new());
    let mut pictures = Vec::new();
    for bytes in ["", "\n", "\x1b[C", "\x1b[?25l"] {
        screen.feed(bytes.as_bytes());
        let scene = arrangements(&screen)[1];
        let picture = panel.draw(scene.natural_size(), &scene).to_vec();
        assert!(!pictures.contains(&picture), "{bytes:?}");
        pictures.push(picture);
    }
}

#[test]
fn a_png_holds_the_same_pixels() {
    let mut scene = Scene::default();
    scene.glow[0] = [1.0; 7];
    let size = Size::new(300, 200);
    let decoded = tiny_skia::Pixmap::decode_png(&scene.png(size).unwrap()).unwrap();
    assert_eq!((decoded.width(), decoded.height()), (300, 200));
    for (read, &drawn) in decoded.pixels().iter().zip(Panel::new().draw(size, &scene)) {
        let read = [read.alpha(), read.red(), read.green(), read.blue()];
        assert_eq!(u32::from_be_bytes(read), 0xff00_0000 | drawn);
    }
}

#[test]
fn the_fonts_keep_their_notice() {
    assert!(FONT_LICENSE.contains("Copyright (c) 2003 by Bitstream"));
}

#[test]
fn an_underscore_shows_in_every_row_however_the_rows_round() {
    let (mut blank, mut screen) = (Screen::new(), Screen::new());
    blank.feed(b"\x1b[?25l");
    screen.feed(b"\x1b[?25l");
    screen.feed(["_"; 24].join("\r\n").as_bytes());
    for width in [700, 850, 1000, 1190, 1348, 1559] {
        let (size, mut panel) = (Size::new(width, width / 2 + 20), Panel::new());
        let before = panel.draw(size, &arrangements(&blank)[3]).to_vec();
        let after = panel.draw(size, &arrangements(&screen)[3]);
        let marked: Vec<bool> = (before.chunks(width).zip(after.chunks(width)))
            .map(|(before, after)| before != after)
            .collect();
        let marks = marked.windows(2).filter(|pair| pair == &[false, true]);
        assert_eq!(marks.count(), 24, "{width}");
    }
}
