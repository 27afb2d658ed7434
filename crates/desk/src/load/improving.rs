//! Makes a guess part of a plan, and says what came of it.

use kim1_board::Processor;
use kim1_workbench::{Choice, Notice, Part, Ram, Remedy};

use super::guess::Guess;
use super::needs::Needs;
use super::order::{Guessing, Order, Source};
use super::plan::{Plan, StartFrom, tells_of_added_ram};
use super::program::Program;

impl Plan {
    /// This plain plan, or another if the guess asks for anything else.
    pub(super) fn improved(mut self, guess: Guess) -> Plan {
        let mut wanted = Order::new(self.order.sources.clone(), guess.wishes);
        let files = wanted.sources.iter_mut().filter_map(|source| match source {
            Source::File(named) => Some(named),
            Source::Bundled(_) | Source::Labels(_) => None,
        });
        for ((file, program), to) in files.zip(&mut self.programs).zip(guess.placements) {
            if to.is_changed() {
                (file.at, file.format) = (to.at, to.format.or(file.format));
                program.place(to);
            }
        }
        // The bundled programs are never guessed at, and have their own teletypes.
        let may_guess = wanted.wishes.guessing != Guessing::Off && self.card.is_none();
        let is_same =
            |choice: &Choice| *choice == Choice::Ram(Ram::Stock) || self.choices().contains(choice);
        let has_news = !wanted.choices().iter().all(is_same);
        let mut plan = match has_news {
            true => Plan {
                order: self.order,
                ..Plan::plain(wanted, self.programs)
            },
            false => self,
        };
        let keeps_17f3 = may_guess && !plan.setup.keeps_17f3 && plan.setup.lost_at_17f3().is_some();
        if keeps_17f3 {
            (plan.setup.keeps_17f3, plan.settled.wishes.setup.keeps_17f3) = (true, true);
        }
        if plan.order.wishes.ram.is_none() {
            let wishes = &mut plan.settled.wishes;
            wishes.ram.take_if(|ram| *ram == Ram::Stock);
            plan.needed_ram = wishes.ram.clone().unwrap_or(Ram::Stock);
        }
        if guess.start_from == StartFrom::Known {
            (plan.notices).retain(|it| it.remedy() != Some(&Remedy::ChooseStart));
        }
        (plan.start_from, plan.other_starts) = (guess.start_from, guess.other_starts);
        (plan.card, plan.parts) = (plan.card.or(guess.card), guess.parts);
        if has_news || keeps_17f3 || guess.card.is_some() {
            plan.say_what_was_done();
        }
        plan.mention_other_starts();
        plan.findings.extend(guess.notices);
        plan
    }

    /// Puts all that was decided in one sentence.
    fn say_what_was_done(&mut self) {
        let is_covered =
            |it: &Notice| tells_of_added_ram(it) || it.remedy() == Some(&Remedy::ChooseStart);
        self.notices.retain(|notice| !is_covered(notice));
        let mut choices = self.resolved();
        if self.start_from == StartFrom::File {
            choices.retain(|choice| !matches!(choice, Choice::Start(_)));
        }
        self.findings.extend(self.account_of(choices));
    }

    /// A finding for a status line, which shows the addresses and the start in its own words.
    pub(super) fn shortened(&self, finding: &Notice) -> Option<Notice> {
        let Some(Part::Choices(choices)) = finding.parts().last() else {
            return Some(finding.clone());
        };
        let is_news = |choice: &&Choice| !matches!(choice, Choice::At(..) | Choice::Start(_));
        self.account_of(choices.iter().filter(is_news).cloned().collect())
    }

    fn account_of(&self, choices: Vec<Choice>) -> Option<Notice> {
        let name = self.card.map(|card| match card.author {
            Some(author) => format!("{}, by {author}", card.title()),
            None => card.title().into(),
        });
        let needs = Needs::of_files(&self.programs);
        let is_stated = |choice: &Choice| *choice == Choice::Cmos || needs.has(choice);
        let opening = match (name, &choices[..]) {
            (name, []) => return Some(Notice::note(format!("this is {}", name?))),
            (Some(name), _) => format!("this is {name}, so it gets "),
            (None, all) if all.iter().all(is_stated) => "as its source says, it gets ".into(),
            (None, _) => "after trial runs, it gets ".into(),
        };
        Some(Notice::note(opening).then(Part::Choices(choices)))
    }

    /// Whether its files are parts of one known program, each with something that the others lack.
    pub(crate) fn joins_parts(&self) -> bool {
        let is_needed = |address: &u16| self.parts.iter().any(|part| part.contains(address));
        let holders = |at| (self.programs.iter()).filter(move |it| it.image.get(at).is_some());
        self.programs.iter().all(|Program { image, .. }| {
            let needed = Vec::from_iter(image.iter().map(|(at, _)| at).filter(is_needed));
            2 * needed.len() >= image.len() && needed.iter().any(|&at| holders(at).count() == 1)
        })
    }

    fn mention_other_starts(&mut self) {
        let others = Vec::from_iter(self.other_starts.iter().map(|at| format!("{at:04X}")));
        if !others.is_empty() {
            let notice = Notice::note(format!("it may begin at {} instead", others.join(" or ")));
            self.findings.push(notice);
        }
    }

    pub(super) fn check_processor(&mut self) {
        let source = self.programs.iter().find(|program| program.names_65c02());
        if let Some(source) = source.filter(|_| self.setup.processor != Processor::Cmos) {
            let name = &source.name;
            let warning =
                format!("the source {name} is for the 65C02, but the processor is a 6502; ");
            self.findings
                .push(Notice::warning(warning).then(Remedy::Use65C02));
        }
    }
}
