use super::{Code, Diagnostic};
use crate::value::{OrderedMap, OrderedSet, Span};

/// Where each warning is silenced by an `allow`.
#[derive(Debug, Default)]
pub(crate) struct Allowances {
    everywhere: OrderedSet<Code>,
    within: OrderedMap<Code, Vec<Span>>,
}

impl Allowances {
    pub(crate) fn add_everywhere(&mut self, code: Code) {
        self.everywhere.insert(code);
    }

    pub(crate) fn add_within(&mut self, code: Code, spans: &[Span]) {
        self.within.entry(code).or_default().extend(spans);
    }

    /// Sorts the spans and joins those that overlap, which [`Allowances::cover`] relies on.
    pub(crate) fn finish(&mut self) {
        for spans in self.within.values_mut() {
            spans.sort_unstable();
            spans.dedup_by(|next, kept| {
                let overlaps = next.file == kept.file && next.start <= kept.end;
                if overlaps {
                    *kept = kept.to(*next);
                }
                overlaps
            });
        }
    }

    pub(crate) fn cover(&self, diagnostic: &Diagnostic) -> bool {
        let inside = |(at, spans): (Span, &Vec<Span>)| {
            let after =
                spans.partition_point(|span| (span.file, span.start) <= (at.file, at.start));
            spans[..after].last().is_some_and(|span| span.contains(at))
        };
        self.everywhere.contains(&diagnostic.code)
            || diagnostic.span.zip(self.within.get(&diagnostic.code)).is_some_and(inside)
    }
}
