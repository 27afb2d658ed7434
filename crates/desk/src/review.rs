//! What is known of a source before it runs. The browser's editor and the language server show it.

mod contract;

use std::borrow::Borrow;
use std::path::{Path, PathBuf};

use kim1_asm::{Analysis, Assembly, Caret, Hover, Place, Refusal};
use kim1_formats::is_source;
use kim1_workbench::{Level, NoHost, Symbols, Verdict, Workbench};

use crate::error::Error;
use crate::files::{Files, Kind, Stat};
use crate::load::{
    Guessing, Loader, Named, Order, Plan, Program, SOURCE_MEGABYTES, Source, Wishes,
};

/// What is known of a source before it runs.
pub struct Review {
    /// Where the source is.
    pub source: PathBuf,
    /// Its errors, names and lines, and those of what it includes.
    pub analysis: Analysis,
    /// Whether it fits, or why it can't be run.
    pub verdict: Result<Verdict, String>,
    /// Every path that the assembler tried, and what was there just before.
    tried: Vec<(PathBuf, Option<Stat>)>,
}

impl Review {
    /// Assembles a source, whatever its name ends in, for the machine that is wished for.
    pub fn new(files: &dyn Files, source: Named, mut wishes: Wishes) -> Review {
        // Trial runs would be too slow for each key that is typed.
        (wishes.guessing, wishes.setup.note_usage) = (Guessing::Off, true);
        let mut tried = Vec::new();
        let assembler = wishes.assembler.clone().syntax(wishes.syntax);
        let assembler = assembler.origin_if_asked(source.at);
        let (analysis, outcome) = assembler.analyse(&source.path, &mut |path: &Path| {
            tried.push((path.into(), files.stat(path)));
            files.read(path, SOURCE_MEGABYTES)
        });
        let verdict = (outcome.map_err(Error::from))
            .and_then(|assembly| judge(files, source.clone(), wishes, assembly));
        Review {
            source: source.path,
            analysis,
            verdict: verdict.map_err(|error| error.headline()),
            tried,
        }
    }

    /// Whether no file that it rests on has changed, come or gone.
    pub fn is_current(&self, files: &dyn Files) -> bool {
        (self.tried.iter()).all(|(path, then)| files.stat(path) == *then)
    }

    /// What the analysis calls a file, if it is part of the source.
    pub fn name_of(&self, files: &dyn Files, path: &Path) -> Option<&str> {
        let (path, mut names) = (files.resolve(path), self.analysis.files());
        let found = names.find(|name| files.resolve(Path::new(&***name)) == path);
        found.map(|name| &**name)
    }

    /// What there is to say of a word. For a routine of the monitor's, that is what it takes,
    /// returns and clobbers.
    pub fn hover(&self, caret: Caret) -> Option<Hover> {
        let mut hover = self.analysis.hover(caret)?;
        if let Some(contract) = hover.value.and_then(contract::at) {
            hover.text = format!("{}\n\n{contract}", hover.text);
        }
        Some(hover)
    }

    /// Everywhere to write a new name for the one at the caret.
    pub fn rename(&self, files: &dyn Files, at: Caret, new: &str) -> Result<Vec<Place>, Refusal> {
        (self.analysis).rename(at, new, &mut |path: &Path| {
            files.read(path, SOURCE_MEGABYTES)
        })
    }
}

fn judge(
    files: &dyn Files,
    source: Named,
    wishes: Wishes,
    assembly: Assembly,
) -> Result<Verdict, Error> {
    let program = Program::assembled(source.path.display().to_string(), assembly)?;
    let (order, _) = Loader::new(files).read_cards(&Order::new([Source::File(source)], wishes))?;
    // The verdict needs no names, and learning them takes as long as assembling.
    let plan = Plan::learning(Symbols::add_regions, order, vec![program]);
    let mut notices = plan.notices.into_iter().chain(plan.findings);
    if let Some(refusal) = notices.find(|notice| notice.level == Level::Error) {
        return Err(refusal.into());
    }
    let mut bench = Workbench::new(&plan.setup, NoHost);
    bench.set_symbols(plan.symbols);
    Ok(bench.verdict())
}

/// Whether a file is named as a source is, or as something for one to include.
pub fn is_editable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    is_source(path) || ["inc", "mac", "i"].iter().any(|it| extension == *it)
}

/// The source to assemble for the sake of this file: the outermost of its [`includers`], or else
/// itself.
pub fn main_source<R: Borrow<Review>>(
    files: &dyn Files,
    path: &Path,
    review: impl Fn(&Path) -> R,
) -> PathBuf {
    let size = |it: &R| it.borrow().analysis.files().count();
    let outermost = includers(files, path, review).max_by_key(size);
    outermost.map_or(path.into(), |it| it.borrow().source.clone())
}

/// The reviews of the sources that include a file, of those in its folder and the one above.
pub fn includers<R: Borrow<Review>>(
    files: &dyn Files,
    path: &Path,
    review: impl Fn(&Path) -> R,
) -> impl Iterator<Item = R> {
    let folders = path.ancestors().skip(1).take(2);
    let others = folders.flat_map(|folder| files.list(folder)).flatten();
    let is_other =
        |it: &PathBuf| it != path && is_editable(it) && files.kind(it) == Some(Kind::File);
    let with_text = |other: PathBuf| Some((files.read_text(&other, 1).ok()?, other));
    let mut others = Vec::from_iter(others.filter(is_other).filter_map(with_text));
    others.sort_by(|a, b| a.1.cmp(&b.1));

    // Assembling them all would be slow, and most name neither this file nor one that names it.
    let (mut likely, mut next) = (vec![path.to_owned()], 0);
    while let Some(file) = likely.get(next) {
        let name = file.file_name().unwrap_or_default().display().to_string();
        let namers = others.extract_if(.., |(text, _)| text.contains(&name));
        likely.extend(namers.map(|(_, other)| other));
        next += 1;
    }
    let sources = likely.into_iter().skip(1).filter(|other| is_source(other));
    let reviews = sources.map(move |other| review(&other));
    // What is included as bytes is tried too, and is no part of the analysis.
    let own = files.resolve(path);
    reviews.filter(move |it| {
        it.borrow()
            .tried
            .iter()
            .any(|(path, _)| files.resolve(path) == own)
    })
}
