//! Errors and warnings about input, and how they are shown.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::names::nearest;
use super::{Origin, Warning};
use crate::screen::text_width;
use crate::words::{counted, one_line, quoted, some_of};

/// More than this are counted, not shown.
const MOST_ERRORS: usize = 20;

#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// `None` for an error.
    pub warning: Option<Warning>,
    pub message: String,
    pub origin: Origin,
    pub help: Vec<String>,
    /// Whether the input can mean two things, so that it is refused unless the scenario allows this warning.
    pub is_doubt: bool,
    /// Whether it is about a family's rule as that reads for one member.
    pub is_of_a_member: bool,
    /// Lines to paste into the scenario, which are never wrapped.
    pub to_paste: Option<Box<str>>,
}

impl Diagnostic {
    pub fn error(origin: &Origin, message: impl Into<String>) -> Self {
        Self {
            warning: None,
            message: message.into(),
            origin: origin.clone(),
            help: Vec::new(),
            is_doubt: false,
            is_of_a_member: false,
            to_paste: None,
        }
    }

    pub fn warning(warning: Warning, origin: &Origin, message: impl Into<String>) -> Self {
        Self { warning: Some(warning), ..Self::error(origin, message) }
    }

    pub fn doubt(warning: Warning, origin: &Origin, message: impl Into<String>) -> Self {
        Self { is_doubt: true, ..Self::warning(warning, origin, message) }
    }

    pub fn is_notice(&self) -> bool {
        self.warning.is_some_and(Warning::is_notice)
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help.push(help.into());
        self
    }

    pub fn paste(self, help: &str, lines: String) -> Self {
        Self { to_paste: Some(lines.into()), ..self.help(format!("{help}:")) }
    }

    /// Adds the valid name that is nearest to `wrong`, or else a list of the valid ones.
    pub fn suggest<S: AsRef<str>>(self, wrong: &str, valid: impl IntoIterator<Item = S>) -> Self {
        let mut valid: Vec<S> = valid.into_iter().collect();
        valid.sort_by(|a, b| a.as_ref().cmp(b.as_ref()));
        let names = valid.iter().map(AsRef::as_ref);
        match nearest(wrong, names.clone()) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None if valid.is_empty() => self,
            None => self.help(format!("expected {}", some_of(names.map(quoted), 24, "or"))),
        }
    }

    /// With the source shown, in terminal colours that `anstream` can strip.
    pub fn render(&self) -> String {
        let level = match self.warning {
            None => Level::ERROR,
            Some(_) if self.is_notice() => Level::NOTE.with_name("notice"),
            Some(_) => Level::WARNING,
        };
        let wrap =
            |text: &str| textwrap::fill(&one_line(text), textwrap::Options::new(text_width() - 12).break_words(false));
        let mut title = level.primary_title(one_line(&self.message));
        if let Some(warning) = self.warning {
            title = title.id(warning.name());
        }
        let mut group = Group::with_title(title);
        match &self.origin {
            Origin::Default => {}
            Origin::Cell(sheet, cell) => {
                group = group.element(annotate_snippets::Origin::path(format!("{}, cell {cell}", sheet[0])));
            }
            Origin::Text(source, span) => {
                let (number, line) = source.line_at(span.start.min(source.text.len()));
                let text = &source.text[line.clone()];
                let inside = |offset: usize| text.floor_char_boundary(offset.saturating_sub(line.start));
                let mark = AnnotationKind::Primary.span(inside(span.start)..inside(span.end.max(span.start)));
                let snippet = Snippet::source(text).line_start(number).line_numbering(source.is_file).annotation(mark);
                group = group.element(snippet.path(source.is_file.then_some(source.shown.as_str())));
            }
        }
        let mut help: Vec<&String> = self.help.iter().collect();
        // The help that leads to the lines stands just above them.
        help.sort_by_key(|help| self.to_paste.is_some() && help.ends_with(':'));
        let help = help.into_iter().map(|help| Level::HELP.message(wrap(help)));
        let rendered = Renderer::styled().term_width(text_width()).render(&[group.elements(help)]);
        self.to_paste.iter().fold(rendered, |text, lines| format!("{text}\n\n{lines}"))
    }
}

/// Everything that is wrong with some input, so that it can be reported in one go.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    errors: Vec<Diagnostic>,
    unshown: usize,
    /// Whether some input was left unread, so that the count is not the whole.
    gave_up: bool,
    is_muted: bool,
}

impl From<Diagnostic> for Problems {
    fn from(error: Diagnostic) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }
}

impl Problems {
    /// For mistakes that are reported elsewhere. It only counts them.
    pub(super) fn muted() -> Self {
        Self { is_muted: true, ..Self::default() }
    }

    /// Changes those that were added since there were `count`.
    pub fn change_since(&mut self, count: usize, change: impl Fn(Diagnostic) -> Diagnostic) {
        let later = self.errors.split_off(count.min(self.errors.len()));
        self.errors.extend(later.into_iter().map(change));
    }

    pub fn add(&mut self, error: Diagnostic) {
        self.add_with(|| error);
    }

    /// For errors with a suggestion, which is too slow to work out for thousands that nobody will see.
    pub fn add_with(&mut self, error: impl FnOnce() -> Diagnostic) {
        if self.is_full() { self.unshown += 1 } else { self.errors.push(error()) }
    }

    fn is_full(&self) -> bool {
        self.is_muted || self.errors.len() >= MOST_ERRORS
    }

    /// Whether a reader of a long input should stop here, since further mistakes would not be shown.
    pub fn has_had_enough(&mut self) -> bool {
        self.gave_up |= self.is_full();
        self.gave_up
    }

    pub fn absorb(&mut self, other: Self) {
        other.errors.into_iter().for_each(|error| self.add(error));
        self.unshown += other.unshown;
        self.gave_up |= other.gave_up;
    }

    /// The value of a result, or nothing and a note of its problems.
    pub fn note<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|problems| self.absorb(problems.into())).ok()
    }

    pub fn count(&self) -> usize {
        self.errors.len() + self.unshown
    }

    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }

    pub(super) fn errors_mut(&mut self) -> &mut [Diagnostic] {
        &mut self.errors
    }

    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.errors.is_empty() { Ok(value) } else { Err(self) }
    }

    pub fn render(&self) -> String {
        let mut errors: Vec<&Diagnostic> = self.errors.iter().collect();
        errors.sort_by_cached_key(|error| error.origin.sort_key());
        let mut parts: Vec<String> = errors.into_iter().map(Diagnostic::render).collect();
        parts.dedup();
        match self.unshown {
            _ if self.gave_up => parts.push(format!("Stopped after {MOST_ERRORS} mistakes. There may be more.")),
            0 if parts.len() == 1 => {}
            0 => parts.push(format!("Found {}.", counted(parts.len(), "mistake"))),
            _ => parts.push(format!("Found {}. The first {MOST_ERRORS} are shown.", counted(self.count(), "mistake"))),
        }
        parts.join("\n\n")
    }
}
