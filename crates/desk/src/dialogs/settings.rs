//! The machine's settings, as rows of choices.

use std::num::NonZeroU32;
use std::ops::Range;
use std::path::PathBuf;

use kim1_board::{Interrupt, Processor};
use kim1_workbench::Ram;

use super::dialog::Entry;
use crate::controls::{Action, Errand, Plug, Setting};
use crate::files::name_of;
use crate::load::K1008_PLACES;

pub(crate) const USUAL_BAUDS: [u32; 6] = [110, 300, 1200, 2400, 4800, 9600];

/// All that can be changed about the machine.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Each part of the machine.
    pub rows: Vec<SettingRow>,
    /// Every row's choices, one row after another. The present ones are marked.
    pub entries: Vec<Entry>,
    /// What to type at a shell for the same machine and program.
    pub command_line: String,
}

/// A part of the machine.
#[derive(Clone, Debug)]
pub struct SettingRow {
    /// What it is called.
    pub name: &'static str,
    /// Why anybody would change it.
    pub about: &'static str,
    /// Which of the entries are its choices.
    pub entries: Range<usize>,
}

impl Settings {
    /// `present` has the machine's setting for each part, and `roms` the files that have been used.
    pub(crate) fn new(
        present: &[Setting],
        roms: &[Vec<PathBuf>],
        command_line: String,
    ) -> Settings {
        let (mut rows, mut entries) = (Vec::new(), Vec::new());
        for setting in present {
            let (name, about, mut choices) = usual(setting, roms);
            if !choices.contains(setting) {
                choices.push(setting.clone());
            }
            let first = entries.len();
            entries.extend(choices.into_iter().map(|choice| Entry {
                is_marked: choice == *setting,
                ..Entry::new(label(&choice), Action::Set(choice))
            }));
            if let Setting::Rom(_) = setting {
                entries.push(Entry::new("From a file...", Action::Browse(Errand::Rom)));
            }
            if let Setting::Plug(Plug::Cards(_)) = setting {
                entries.push(Entry::new("Add a file...", Action::Browse(Errand::RomCard)));
            }
            let entries = first..entries.len();
            rows.push(SettingRow {
                name,
                about,
                entries,
            });
        }
        Settings {
            rows,
            entries,
            command_line,
        }
    }

    /// The entry that is chosen in the row so many below that of this entry.
    pub(super) fn row_from(&self, entry: Option<usize>, by: isize) -> usize {
        let row = entry.and_then(|at| self.rows.iter().position(|row| row.entries.contains(&at)));
        let row = row.map_or(0, |row| row.saturating_add_signed(by));
        let row = self.rows[row.min(self.rows.len() - 1)].entries.clone();
        let chosen = row.clone().find(|&index| self.entries[index].is_marked);
        chosen.unwrap_or(row.start)
    }
}

fn usual(setting: &Setting, roms: &[Vec<PathBuf>]) -> (&'static str, &'static str, Vec<Setting>) {
    let bauds = USUAL_BAUDS.map(NonZeroU32::new);
    let cards = K1008_PLACES.map(Some);
    let processors = [Processor::Nmos, Processor::NmosWithoutRor, Processor::Cmos];
    let wires = [None, Some(Interrupt::Irq), Some(Interrupt::Nmi)];
    match setting {
        Setting::Ram(_) => (
            "RAM",
            "The board has 1K. BASIC and other large programs need more",
            [Ram::Stock, Ram::FiveK, Ram::SixtyFourK]
                .map(Setting::Ram)
                .into(),
        ),
        Setting::Processor(_) => (
            "Processor",
            "Those made before June 1976 had no ROR",
            processors.map(Setting::Processor).into(),
        ),
        Setting::Rom(_) => (
            "ROM",
            "Another monitor is one image of 2K, or two of 1K",
            [Vec::new()]
                .iter()
                .chain(roms)
                .cloned()
                .map(Setting::Rom)
                .collect(),
        ),
        Setting::Teletype(_) => (
            "Teletype",
            "In baud. A real Teletype ran at 110",
            [None]
                .into_iter()
                .chain(bauds)
                .map(Setting::Teletype)
                .collect(),
        ),
        Setting::TimerWire(_) => (
            "Timer",
            "It interrupts only if its owner has added a wire",
            wires.map(Setting::TimerWire).into(),
        ),
        Setting::K1008(_) => (
            "K-1008 card",
            "MTU's display of 320 x 200 dots, and where it is fitted",
            [None]
                .into_iter()
                .chain(cards)
                .map(Setting::K1008)
                .collect(),
        ),
        Setting::Plug(plug) => {
            let (name, about, choices) = plug.row();
            (
                name,
                about,
                choices.into_iter().map(Setting::Plug).collect(),
            )
        }
        Setting::Cold(_) => (
            "Start",
            "A real board starts cold, with noise in RAM and no vectors set",
            [false, true].map(Setting::Cold).into(),
        ),
    }
}

fn label(setting: &Setting) -> String {
    match setting {
        Setting::Ram(ram) => return ram.to_string().to_uppercase(),
        Setting::Plug(plug) => return plug.label(),
        Setting::Teletype(Some(baud)) => return baud.to_string(),
        Setting::K1008(Some(address)) => return format!("{address:04X}"),
        Setting::Rom(files) if files.is_empty() => "kim1's own",
        Setting::Rom(files) => return Vec::from_iter(files.iter().map(name_of)).join(" + "),
        Setting::Processor(Processor::Cmos) => "65C02",
        Setting::Processor(Processor::NmosWithoutRor) => "6502 without ROR",
        Setting::Processor(_) => "6502",
        Setting::Teletype(None) | Setting::K1008(None) => "None",
        Setting::TimerWire(None) => "No wire",
        Setting::TimerWire(Some(Interrupt::Irq)) => "To IRQ",
        Setting::TimerWire(Some(Interrupt::Nmi)) => "To NMI",
        Setting::Cold(false) => "Warm",
        Setting::Cold(true) => "Cold",
    }
    .into()
}
