//! Narration with [`markup`](crate::words::markup), as data for a screen that is no terminal.

use serde::Serialize;

use crate::words::markup::{EMPHASIS, GAUGE, HEADING, PREFORMATTED};

/// A run of text in one style.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Run {
    text: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    emphasis: bool,
    /// A bar, so many percent full, that follows the text.
    #[serde(skip_serializing_if = "Option::is_none")]
    gauge: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Heading,
    Prose,
    /// Its lines must not be wrapped.
    Picture,
}

/// A heading, a paragraph or a picture.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Block {
    kind: Kind,
    runs: Vec<Run>,
}

pub(crate) fn blocks(marked: &str) -> Vec<Block> {
    // The marks come in pairs, so every second piece lies between two of them.
    let mut pieces = Vec::new();
    for (index, piece) in marked.split(PREFORMATTED).enumerate() {
        if index % 2 == 1 {
            pieces.push((Kind::Picture, piece));
            continue;
        }
        for (index, piece) in piece.split(HEADING).enumerate() {
            let kind = if index % 2 == 1 { Kind::Heading } else { Kind::Prose };
            pieces.extend(piece.split("\n\n").map(|paragraph| (kind, paragraph)));
        }
    }
    // Emphasis can go on from one paragraph into the next.
    let mut emphasis = false;
    let block = |(kind, text): (Kind, &str)| {
        let runs = runs_from(text.trim_matches('\n'), &mut emphasis);
        runs.iter().any(|run| !run.text.trim().is_empty()).then_some(Block { kind, runs })
    };
    pieces.into_iter().filter_map(block).collect()
}

/// For a line that stands alone, such as a choice.
pub(crate) fn runs(marked: &str) -> Vec<Run> {
    runs_from(marked, &mut false)
}

fn runs_from(marked: &str, emphasis: &mut bool) -> Vec<Run> {
    let mut runs = Vec::new();
    for (index, piece) in marked.split(EMPHASIS).enumerate() {
        *emphasis ^= index > 0;
        let mut parts = piece.split(GAUGE);
        while let Some(text) = parts.next() {
            let gauge = parts.next().and_then(|percent| percent.parse().ok());
            if !text.is_empty() || gauge.is_some() {
                runs.push(Run {
                    text: crate::words::markup::plain(text),
                    emphasis: *emphasis,
                    gauge,
                });
            }
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn marks_become_blocks_and_runs() {
        let marked = format!(
            "{HEADING}Hall{HEADING}\nIt is {EMPHASIS}cold.\n\nVery{EMPHASIS} cold.\n\
             {PREFORMATTED} a\n\n b{PREFORMATTED}\nHealth: 5{GAUGE}50{GAUGE}\nGold: 2"
        );
        let expected = json!([
            { "kind": "heading", "runs": [{ "text": "Hall" }] },
            { "kind": "prose", "runs": [{ "text": "It is " }, { "text": "cold.", "emphasis": true }] },
            { "kind": "prose", "runs": [{ "text": "Very", "emphasis": true }, { "text": " cold." }] },
            { "kind": "picture", "runs": [{ "text": " a\n\n b" }] },
            { "kind": "prose", "runs": [{ "text": "Health: 5", "gauge": 50 }, { "text": "\nGold: 2" }] },
        ]);
        assert_eq!(json!(blocks(&marked)), expected);
    }
}
