//! Inlay hints.

use kim1_asm::ListedLine;
use kim1_desk::Review;
use lsp_types::{InlayHint, InlayHintTooltip, Position, Range};

use super::sources::File;

/// The verdict after the first line, and each line's address and cycles after that line.
pub(super) fn within(file: File, range: Range) -> Vec<InlayHint> {
    let shown = range.start.line..=range.end.line;
    let is_shown = |line: usize| shown.contains(&(line as u32 - 1));
    let lines = file.review.analysis.lines.iter();
    let lines = lines.filter(|it| *it.file == *file.name && is_shown(it.line));
    let timed = |it: &ListedLine| match &*it.cycles {
        "" => format!("${:04X}", it.address),
        cycles => format!("${:04X}, {cycles} cycles", it.address),
    };
    let mut hints = Vec::from_iter(lines.map(|it| hint(file.end_of(it.line), timed(it), None)));
    if let Some((label, tooltip)) = verdict(file.review).filter(|_| is_shown(1)) {
        hints.insert(0, hint(file.end_of(1), label, tooltip));
    }
    hints
}

/// In few words, since VS Code cuts hints short, and then in full. A file of constants has none.
fn verdict(review: &Review) -> Option<(String, Option<String>)> {
    Some(match &review.verdict {
        Ok(it) if it.problems.is_empty() => {
            let label = format!("Image fits: {} of 768 bytes", it.used_bytes());
            (label, Some(it.to_string()))
        }
        Ok(it) => (it.headline.clone(), Some(it.to_string())),
        Err(_) if review.analysis.lines.is_empty() => return None,
        Err(cause) => {
            let folder = review.source.parent()?.to_string_lossy();
            let short = cause.strip_prefix(&*folder).unwrap_or(cause);
            let short = short.trim_start_matches(['/', '\\']);
            (format!("Can't run: {short}"), Some(cause.clone()))
        }
    })
}

fn hint(position: Position, label: String, tooltip: Option<String>) -> InlayHint {
    InlayHint {
        position,
        label: label.into(),
        tooltip: tooltip.map(InlayHintTooltip::String),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        data: None,
    }
}
