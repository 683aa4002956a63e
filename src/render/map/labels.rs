//! Short names for choices, odds and expressions.

use crate::grid::wrap;
use crate::pack::{Choice, Pack, Table};
use crate::script::Part;
use crate::value::{Span, Type};
use crate::words::markup::{plain, printable};

/// A share in percent, to one place, and never rounded to none or all.
pub(crate) fn percent(share: f64) -> String {
    match (share * 1000.0).round() {
        ..1.0 if share > 0.0 => "<0.1%".into(),
        1000.0.. if share < 1.0 => ">99.9%".into(),
        tenths => format!("{}%", tenths / 10.0),
    }
}

/// Each row's odds, or its weight and condition where the odds change in play.
pub(crate) fn row_odds(pack: &Pack, table: &Table) -> Vec<String> {
    if let Some(weights) = &table.fixed_weights {
        let total: f64 = weights.iter().map(|&weight| weight as f64).sum();
        return weights.iter().map(|&weight| percent(weight as f64 / total)).collect();
    }
    let rows = table.rows.iter().map(|row| {
        let (weight, span) = &row.weight;
        let weight =
            weight.constant().map_or_else(|| written(pack, *span), |it| it.number().to_string());
        let condition =
            row.rule.condition.as_ref().map(|it| format!(" if {}", written(pack, it.1)));
        let once = if row.rule.spent.is_some() { ", once" } else { "" };
        format!("weight {weight}{}{once}", condition.unwrap_or_default())
    });
    rows.collect()
}

/// A choice's text with `...` for what changes in play, or its id if that leaves no word.
pub(crate) fn choice_name(pack: &Pack, choice: &Choice) -> String {
    if choice.fallback {
        return "when no choice is left".into();
    }
    let parts = pack.texts[choice.text].variants[0].iter().map(|part| match part {
        Part::Prose(prose) => plain(prose),
        Part::Value { value, of: Type::NUMBER, .. } => {
            value.constant().map_or("...".into(), |value| value.number().to_string())
        }
        _ => "...".into(),
    });
    let text: String = parts.collect();
    // Drop a remark such as "(... coins)", which means nothing without its number.
    let text =
        text.split_once(" (").filter(|(_, rest)| rest.contains("...")).map_or(&*text, |it| it.0);
    if text.contains(char::is_alphanumeric) { brief(text) } else { choice.key.id.clone() }
}

/// An expression as the author wrote it.
pub(super) fn written(pack: &Pack, span: Span) -> String {
    brief(&printable(pack.sources.text(span)))
}

pub(super) fn brief(text: &str) -> String {
    wrap(text, 60, 1).concat()
}
