//! `tallow lsp` on a pack of 1,000 rooms, as an editor sees it: from sending a message to having
//! read the reply.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::editor::Editor;
use crate::generated::grid;
use crate::measure::{Bench, row};

const FILE: &str = "editing/pack.toml";
const ROUNDS: usize = 21;

pub fn run(bench: &Bench) {
    let pack = grid(1_000, 100) + "[rooms.room0.enter]\ndo = \"goto room1\"\n";
    let (line, column) = (pack.lines().count() - 1, "do = \"goto room".len());
    let mut editor = Editor::start(bench.0.path(), &json!({}));
    editor.open(FILE, &pack);
    editor.wait_for(FILE, &[]);
    let mut times = [const { Vec::new() }; 4];
    for _ in 0..ROUNDS {
        let [broken, mended, completed, typed] = &mut times;
        broken.push(time(|| {
            editor.edit(FILE, [line, column, column + 1], "x");
            editor.wait_for(FILE, &["unknown-room"]);
        }));
        mended.push(time(|| {
            editor.edit(FILE, [line, column, column + 1], "1");
            editor.wait_for(FILE, &[]);
        }));
        // Long enough for the solver to have started behind it.
        std::thread::sleep(Duration::from_millis(260));
        completed.push(time(|| complete(&mut editor, [line, column])));
        typed.push(time(|| {
            editor.edit(FILE, [line, column, column + 1], "");
            complete(&mut editor, [line, column]);
        }));
        editor.wait_for(FILE, &["unknown-room"]);
        editor.edit(FILE, [line, column, column], "1");
        editor.wait_for(FILE, &[]);
    }
    editor.finish();
    let works = [
        "lsp, 1,000 rooms: an edit to its error (target 100 ms)",
        "  An edit to its warnings (target 100 ms)",
        "  Completion of 1,000 ids (target 30 ms)",
        "  An edit and that completion together",
    ];
    for (work, mut times) in works.into_iter().zip(times) {
        times.sort();
        row(work, format!("median {:.1?}, slowest {:.1?}", times[ROUNDS / 2], times[ROUNDS - 1]));
    }
}

fn complete(editor: &mut Editor, at: [usize; 2]) {
    assert!(editor.ask("completion", FILE, at).as_array().unwrap().len() >= 1_000);
}

fn time(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}
