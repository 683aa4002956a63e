//! A diagnostic with its source lines underlined, drawn by miette.

use std::fmt::{self, Write as _};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents, ThemeStyles,
};

use super::excerpt::{Excerpt, labelled_spans};
use crate::diagnostic::{Diagnostic, Record, Severity, Sources};
use crate::render::look::{Colour, Look};

pub(super) fn draw(sources: &Sources, diagnostic: &Diagnostic, look: Look) -> String {
    let drawing = Drawing::new(sources, diagnostic, look);
    let handler = GraphicalReportHandler::new_themed(drawing.theme(look));
    let mut out = String::new();
    // Writing to a string cannot fail.
    let _ = handler.tab_width(1).with_wrap_lines(false).render_report(&mut out, &drawing);
    // miette's own help line would colour the colon, and trim the blank lines of an example.
    let help = &drawing.record.help;
    if !help.is_empty() {
        let lead = look.bold("help", Some(Colour::Cyan));
        let _ = writeln!(out, "  {lead}: {}", help.replace('\n', "\n        "));
    }
    // miette indents its heading, and ours starts at the margin as a compiler's does.
    out.trim_start().to_owned()
}

/// A [`Diagnostic`] together with its source lines, which `miette::Diagnostic` needs.
///
/// miette takes one source for a diagnostic, and the lines may come from several files. So they
/// are laid end to end as one source, in the order in which they are drawn.
#[derive(Debug)]
struct Drawing {
    record: Record,
    message: String,
    lines: Vec<Line>,
}

#[derive(Debug)]
struct Line {
    file: String,
    number: usize,
    /// In characters, where miette would count bytes.
    column: usize,
    /// Where `text` starts in the joined source, in which the labels' offsets count too.
    offset: usize,
    text: String,
    labels: Vec<LabeledSpan>,
}

impl Drawing {
    fn new(sources: &Sources, diagnostic: &Diagnostic, look: Look) -> Self {
        let record = diagnostic.record(sources);
        let (mut lines, mut end) = (Vec::<(Excerpt<'_>, Line)>::new(), 0);
        for (span, label) in labelled_spans(diagnostic, &record) {
            let known = lines.iter().position(|(excerpt, _)| excerpt.shows(span));
            let index = known.unwrap_or_else(|| {
                let excerpt = Excerpt::around(sources, span, look);
                let line = Line::new(&excerpt, end);
                // The spare byte keeps an empty label at the start of a line off the line before.
                end += line.text.len() + 1;
                lines.push((excerpt, line));
                lines.len() - 1
            });
            let (excerpt, line) = &mut lines[index];
            let (range, label) = (excerpt.range_of(span), label.map(str::to_owned));
            line.labels.push(LabeledSpan::new(label, line.offset + range.start, range.len()));
        }
        let lines = lines.into_iter().map(|(_, line)| line).collect();
        Self { message: look.bold(&record.message, None), record, lines }
    }

    fn theme(&self, look: Look) -> GraphicalTheme {
        let Record { severity, code, .. } = self.record;
        let mut theme =
            if look.colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let styles = &mut theme.styles;
        let primary = match severity {
            Severity::Error => styles.error,
            Severity::Warning => styles.warning,
            Severity::Note => styles.advice,
        };
        // miette hands these out to the labels in order. Related lines are underlined as notes.
        let style_of = |index| if index == 0 { primary } else { styles.advice };
        let lines = self.lines.iter().enumerate();
        styles.highlights =
            lines.flat_map(|(index, line)| vec![style_of(index); line.labels.len()]).collect();

        // miette would give the code a line of its own. Here `error[code]:` takes the place of the
        // icon before the message.
        let plain = ThemeStyles::none().error;
        (styles.error, styles.warning, styles.advice) = (plain, plain, plain);
        let heading = format!("{}[{code}]", severity.name());
        let icons = &mut theme.characters;
        for icon in [&mut icons.error, &mut icons.warning, &mut icons.advice] {
            *icon = look.bold(&heading, Some(Colour::of(severity))) + ":";
        }
        theme
    }
}

impl Line {
    fn new(excerpt: &Excerpt<'_>, offset: usize) -> Self {
        let at = excerpt.location();
        Self {
            file: at.file.to_owned(),
            number: at.line,
            column: at.column,
            offset,
            text: excerpt.text() + "\n",
            labels: Vec::new(),
        }
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Drawing {}

impl miette::Diagnostic for Drawing {
    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.record.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
            Severity::Note => miette::Severity::Advice,
        })
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.lines.iter().flat_map(|line| line.labels.iter().cloned())))
    }
}

impl SourceCode for Drawing {
    /// Refuses a span that crosses lines, which makes miette draw each line in a frame of its own.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds_span = |line: &&Line| {
            line.offset <= span.offset()
                && span.offset() + span.len() <= line.offset + line.text.len()
        };
        let line = self.lines.iter().find(holds_span).ok_or(MietteError::OutOfBounds)?;
        Ok(Box::new(MietteSpanContents::new_named(
            line.file.clone(),
            line.text.as_bytes(),
            (line.offset, line.text.len()).into(),
            line.number - 1,
            line.column - 1,
            1,
        )))
    }
}
