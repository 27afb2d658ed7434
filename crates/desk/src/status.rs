//! The status line, and the button that goes with it.

use std::time::Duration;

use kim1_board::{Cycles, Processor};
use kim1_formats::{Advice, Format};
use kim1_workbench::{Notice, Ram, Remedy};

use crate::controls::{Action, Errand, Front, Setting, Wanted};
use crate::load::{Named, Order, Source};

/// How long news may cover part of a teletype that fills a terminal.
const NEWS_TIME: Duration = Duration::from_secs(6);

pub(crate) const PUT_IT_BACK: &str = "Put it back";
pub(crate) const STOPPED: &str =
    "The debugger has stopped the machine. Keys go in when it next runs.";

#[derive(Default)]
pub(crate) struct Status {
    pub text: String,
    pub offer: Option<Offer>,
    /// Until when the text counts as news.
    pub fresh_until: Duration,
    /// The part of the text that can stop being true.
    pub advice: Option<(String, While)>,
    /// How many keys had been pressed when it was said.
    pub keys: u32,
}

/// How long a piece of advice holds.
pub(crate) enum While {
    /// No key has been pressed since.
    Untouched,
    /// The same, and the status line's button goes with the advice.
    Offered,
    /// GO has not been pressed, or G typed.
    Unstarted,
    /// A list that takes typing is open.
    Listing,
    Sending,
    Recording,
    Paused,
    /// Tab would put a program back.
    TabUndoes,
    /// It is what the desk would say now, with no news to tell.
    Standing,
}

impl Status {
    pub(crate) fn new(text: String, now: Duration, keys: u32) -> Status {
        Status {
            text,
            offer: None,
            fresh_until: now + NEWS_TIME,
            advice: None,
            keys,
        }
    }
}

/// A remedy that the desk can apply in one click.
pub(crate) struct Offer {
    pub label: String,
    pub step: Step,
}

pub(crate) enum Step {
    Act(Action),
    /// Switches on again with this, for this program only.
    Fit(Setting),
    /// The same, with this RAM as well as what there is.
    AddRam(Ram),
    Load(Box<Order>),
    /// Asks for a number, and then loads this with it.
    Ask(Wanted, Box<Order>),
    WindBackTo(Cycles),
}

impl Offer {
    pub(crate) fn new(label: impl Into<String>, step: Step) -> Offer {
        let label = label.into();
        Offer { label, step }
    }

    /// Whether the program may well be right without it, so that it gives way to other offers.
    pub(crate) fn is_minor(&self) -> bool {
        matches!(
            self.step,
            Step::Ask(Wanted::LoadAddress | Wanted::Start, _) | Step::Act(Action::Sound)
        )
    }

    pub(crate) fn start_at(start: u16) -> Offer {
        Offer::new(
            format!("Start at {start:04X}"),
            Step::Act(Action::StartAt(start)),
        )
    }

    /// The button for a notice's remedy. `order` is the one that it is about, if it came of loading.
    pub(crate) fn of(notice: &Notice, order: Option<&Order>) -> Option<Offer> {
        let file = order.and_then(|order| match &order.sources[..] {
            [Source::File(named)] => Some(named),
            _ => None,
        });
        let again = |change: &dyn Fn(&mut Named)| {
            let mut named = file?.clone();
            change(&mut named);
            let wishes = order?.wishes.clone();
            Some(Step::Load(Box::new(Order::new(
                [Source::File(named)],
                wishes,
            ))))
        };
        let ask = |wanted| Some(Step::Ask(wanted, Box::new(order?.clone())));
        let (remedy, mut label) = (notice.remedy()?, None);
        let mut named = |own: &'static str, step| {
            label = Some(own);
            step
        };
        let step = match remedy {
            Remedy::AddRam(ram) => Step::AddRam(ram.clone()),
            Remedy::WireTimer(line) => Step::Fit(Setting::TimerWire(Some(*line))),
            Remedy::UseBaud(baud) => Step::Fit(Setting::Teletype(Some(*baud))),
            Remedy::Use65C02 => Step::Fit(Setting::Processor(Processor::Cmos)),
            Remedy::UseRam(ram) => {
                let mut order = order?.clone();
                order.wishes.ram = Some(ram.clone());
                Step::Load(Box::new(order))
            }
            Remedy::OpenJumper => Step::Act(Action::Jumper),
            Remedy::ConnectTeletype => Step::Act(Action::ResetTeletype),
            Remedy::Listen => Step::Act(Action::Sound),
            Remedy::MountTape => Step::Act(Action::Browse(Errand::Tape)),
            Remedy::RestoreWithTape => {
                named("Put in a cassette", Step::Act(Action::Browse(Errand::Tape)))
            }
            Remedy::ListPrograms => named("List the programs", Step::Act(Action::Programs)),
            Remedy::UseOriginalRom => named("Choose a ROM", Step::Act(Action::Browse(Errand::Rom))),
            Remedy::MoveOrUseAsMonitor => {
                let rom = Setting::Rom(vec![file?.path.clone()]);
                named("Fit it as the ROM", Step::Act(Action::Set(rom)))
            }
            Remedy::LoadAt(address) => again(&|file| file.at = Some(*address))?,
            Remedy::Reading(Advice::ReadAs(format)) => again(&|file| file.format = Some(*format))?,
            Remedy::Reading(Advice::ReadAsPrgOrRaw) => named(
                "Read it as prg",
                again(&|file| file.format = Some(Format::Prg))?,
            ),
            Remedy::Reading(Advice::ChooseAddress | Advice::MoveAddresses) => {
                named("Load it elsewhere", file.and(ask(Wanted::LoadAddress))?)
            }
            Remedy::Reading(Advice::ChooseRecord) => {
                named("Choose a record", file.and(ask(Wanted::RecordId))?)
            }
            Remedy::ChooseStart => named("Start it elsewhere", ask(Wanted::Start)?),
            // The rest come only of a script or a command line, or of a name that must be changed.
            _ => return None,
        };
        let mut label = label.map_or_else(|| remedy.to_string(), Into::into);
        label[..1].make_ascii_uppercase();
        Some(Offer { label, step })
    }
}

/// What is true of any program or, if the machine `is_blank`, of the monitor.
pub(crate) fn usual_advice(is_blank: bool, tty: bool, front: Front) -> String {
    match (is_blank, tty) {
        (true, true) => "Type an address and a space to see a byte, or G to run from there.".into(),
        (true, false) => {
            "Key a program in: AD and its address, then DA and its bytes, with + between.".into()
        }
        (false, true) => "Type on the teletype.".into(),
        (false, false) => format!("{} the keys, or type them: Enter is GO.", front.click()),
    }
}

/// What to press first, on a machine that has just been switched on.
pub(crate) fn next_step(start: Option<u16>, tty: bool, front: Front) -> String {
    let keys = usual_advice(false, tty, front);
    match (start, tty) {
        (Some(start), true) => format!("Type G to run from {start:04X}."),
        (Some(start), false) => format!("Press GO to run from {start:04X}. {keys}"),
        (None, true) => format!(
            "Nothing is loaded. Type an address and a space to see a byte. \
            {} returns to the keypad.",
            front.name_for(&Action::Jumper)
        ),
        (None, false) => format!(
            "Nothing is loaded. Choose a program{}, or key one in: AD and its \
            address, then DA and its bytes. New to the KIM-1? Take a lesson ({}).",
            front.key_beside(&Action::Programs),
            front.name_for(&Action::Lessons)
        ),
    }
}
