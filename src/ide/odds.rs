//! How likely each row of a table is.

use super::analysis::Analysis;
use crate::pack::{Row, Table};

impl Analysis {
    fn table(&self, id: &str) -> Option<&Table> {
        self.partial.tables.iter().find(|table| table.key.id == id)
    }

    /// A sentence. A row of a table that is written as a list has its position from 1 as its id.
    pub(super) fn odds_of_row(&self, table: &str, row: &str) -> Option<String> {
        let table = self.table(table)?;
        let row = table.rows.iter().find(|it| it.id == row)?;
        Some(format!("This row comes up {}.", odds(row, totals(table))))
    }

    /// A list in Markdown.
    pub(super) fn odds_of_table(&self, table: &str) -> Option<String> {
        const MOST_ROWS: usize = 30;
        let table = self.table(table)?;
        let totals = totals(table);
        let line = |row: &Row| format!("- `{}`: {}", row.id, odds(row, totals));
        let mut lines: Vec<_> = table.rows.iter().take(MOST_ROWS).map(line).collect();
        let rest = table.rows.len() - lines.len();
        lines.extend((rest > 0).then(|| format!("- and {rest} more")));
        Some(lines.join("\n"))
    }
}

fn weight(row: &Row) -> Option<u128> {
    row.weight.0.constant()?.number().as_whole()?.try_into().ok()
}

fn always_applies(row: &Row) -> bool {
    row.rule.condition.is_none() && row.rule.spent.is_none()
}

/// The weight of the rows that always apply, and of all. `None` if play decides a weight.
fn totals(table: &Table) -> Option<[u128; 2]> {
    let always = table.rows.iter().filter(|row| always_applies(row));
    Some([
        always.map(weight).sum::<Option<_>>()?,
        table.rows.iter().map(weight).sum::<Option<_>>()?,
    ])
}

fn odds(row: &Row, totals: Option<[u128; 2]>) -> String {
    let (Some(own), Some([always, all])) = (weight(row), totals) else {
        return "with odds that are worked out in play".into();
    };
    let least = if always_applies(row) { always } else { always + own };
    let when = if always_applies(row) { "" } else { ", while it applies" };
    if own == 0 {
        "with a weight of 0, so never".into()
    } else if least == all {
        let times = if own == 1 { "time" } else { "times" };
        format!("{own} {times} in {all} ({}){when}", percentage(own, all))
    } else {
        let [low, high] = [all, least].map(|total| percentage(own, total));
        format!("{low} to {high} of the time{when}, as other rows come and go")
    }
}

/// To three significant figures.
fn percentage(part: u128, whole: u128) -> String {
    let share = 100.0 * part as f64 / whole as f64;
    let places = (2.0 - share.log10().floor()).max(1.0) as usize;
    format!("{}%", format!("{share:.places$}").trim_end_matches('0').trim_end_matches('.'))
}
