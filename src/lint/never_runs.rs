//! Statements that come after one that always stops the script.

use crate::diagnostic::{Code, Diagnostic};
use crate::effects::{Effect, Stop, Written, each_effect};
use crate::pack::Pack;
use crate::value::Span;

/// The loader has warned of what follows a plain stop. This also finds a stop inside a call.
pub(super) fn find(pack: &Pack, written: &Written, found: &mut Vec<Diagnostic>) {
    let scripts = pack.scripts.iter().map(|script| &script.body);
    let bodies = pack.rules().map(|rule| &rule.body).chain(scripts);
    // The opening's last effect is the `goto` to the `start`, which a `do` may well override.
    let opening = written.block(&pack.header.opening).split_last().map(|(_, own)| own);
    for body in bodies.map(|body| &written.block(body)[..]).chain(opening) {
        found.extend(first_dead_statement(written, as_written(pack, body)));
        each_effect(body, &mut |effect, _| {
            found.extend(effect.blocks().filter_map(|block| first_dead_statement(written, block)));
        });
    }
}

/// A body without the step to the next piece of its scene, which the loader adds at its end.
fn as_written<'b>(pack: &Pack, body: &'b [(Effect, Span)]) -> &'b [(Effect, Span)] {
    match body.last() {
        Some(&(Effect::Stop(Stop::Scene(next)), _)) if pack.scenes[next].piece.is_some() => {
            &body[..body.len().saturating_sub(1 + pack.scenes[next].variables.len())]
        }
        _ => body,
    }
}

fn first_dead_statement(written: &Written, block: &[(Effect, Span)]) -> Option<Diagnostic> {
    let pair = block.windows(2).find(|pair| written.always_stops(&pair[0].0))?;
    let help = "`goto`, `leave`, `end` and `fail` also stop whatever called them: move this before that, or remove it";
    let warning = Diagnostic::new(Code::NeverRuns, pair[1].1, "this can never run", help);
    (!pair[0].0.stops_without_calls())
        .then(|| warning.also(pair[0].1, "this always stops the script"))
}
