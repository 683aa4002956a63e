//! Whatever has been typed, every question gets an answer that lies within the text.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt as _, SeedableRng as _};

use super::{real_packs, text_at};
use crate::ide::fixes::Fix;
use crate::ide::{Analysis, Entry};

const SCRAPS: [&str; 24] = [
    "\"", "'", "'''", "\"\"\"", "{", "}", "[", "]", "[[", "(", ".", ",", "=", "\\", "\\u00", "#",
    "\n", "\r", "\u{feff}", "e\u{301}", "🕯", "“", " if ", "\0",
];

fn check_outline(analysis: &Analysis, entries: &[Entry]) {
    for Entry { place, extent, children, .. } in entries {
        assert!(text_at(analysis, *extent).contains(text_at(analysis, *place)));
        check_outline(analysis, children);
    }
}

#[test]
fn no_damage_to_a_real_pack_leaves_a_question_without_an_answer() {
    let rounds = std::env::var("TALLOW_IDE_ROUNDS").map_or(150, |it| it.parse().unwrap());
    let (packs, mut dice) = (real_packs(), Xoshiro256PlusPlus::seed_from_u64(1));
    for round in 0..rounds {
        let mut files = packs[round % packs.len()].clone();
        let file = dice.random_range(0..files.len());
        let text = &mut files[file].1;
        let start = text.floor_char_boundary(dice.random_range(0..text.len()));
        let end =
            text.floor_char_boundary(start + [0, 1, 9, usize::MAX / 2][dice.random_range(0..4)]);
        let scrap: String = (0..dice.random_range(0..4))
            .map(|_| SCRAPS[dice.random_range(0..SCRAPS.len())])
            .collect();
        text.replace_range(start..end, &scrap);

        let analysis = Analysis::new(files);
        for problem in analysis.problems().iter().take(3) {
            text_at(&analysis, problem.place);
            for Fix { edits, .. } in analysis.fixes(problem) {
                assert!(edits.is_sorted_by(|one, next| (one.place.file, one.place.end)
                    < (next.place.file, next.place.start)));
            }
        }
        check_outline(&analysis, &analysis.outline(file));
        for it in analysis.highlights(file) {
            assert!(!analysis.text(file)[it.start..it.end].contains(['\n', '\r']));
        }
        for at in [start, start + scrap.len(), start + 2, usize::MAX] {
            let completed = analysis.complete(file, at).map(|found| found.place);
            let hovered = analysis.hover(file, at, None).map(|found| found.place);
            for place in completed.into_iter().chain(hovered).chain(analysis.references(file, at)) {
                text_at(&analysis, place);
            }
        }
        if let Ok(edits) = analysis.rename(file, start, "renamed") {
            assert!(analysis.edited(&edits).errors.len() <= analysis.errors.len());
        }
    }
}

#[test]
fn a_file_that_is_not_there_has_nothing_in_it() {
    let analysis = Analysis::new(Vec::new());
    assert_eq!(analysis.problems()[0].code, "no-pack");
    assert!(analysis.complete(3, 0).is_none() && analysis.hover(0, 9, None).is_none());
    assert!(analysis.outline(0).is_empty() && analysis.highlights(0).is_empty());
}
