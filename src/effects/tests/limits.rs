//! Packs within the limits that would take for ever to lower, or a deep stack.

use std::fmt::Write as _;

use super::load_text;
use crate::effects::{Effects, Written};

const HEAD: &str = "pack = { format = 1, title = \"Large\", start = \"r0\" }\nstats.n = 0\n";

#[test]
fn scripts_that_multiply_run_into_the_work_cap() {
    let mut text = format!("{HEAD}rooms.r0.enter.do = \"run s0(0)\"\n[scripts]\n");
    for level in 0..24 {
        let next = level + 1;
        let body = format!("run s{next}(x * 2); run s{next}(x * 2 + 1)");
        writeln!(text, "s{level} = {{ params = {{ x = \"number\" }}, do = \"{body}\" }}").unwrap();
    }
    text += "s24 = { params = { x = \"number\" }, do = \"n = x\" }";
    let pack = load_text(&text);
    assert!(Effects::of(&pack, 50_000).is_none());
    assert!(Written::of(&pack).routines.len() < 100);
}

#[test]
fn a_verb_with_three_blanks_runs_into_the_work_cap() {
    let mut text = format!(
        "{HEAD}verbs.fling = {{ words = [\"fling {{item}} at {{other}} in {{room}}\"], do = \"n += 1\" }}\n"
    );
    for number in 0..600 {
        writeln!(text, "rooms.r{number} = {{}}\nitems.i{number}.at = \"r0\"").unwrap();
    }
    assert!(Effects::of(&load_text(&text), 200_000).is_none());
}

#[test]
fn the_deepest_calls_that_load_fit_on_a_thread_s_stack() {
    let nested = |scripts: usize| {
        let mut text = format!("{HEAD}rooms.r0.enter.do = \"run s0\"\n[scripts]\n");
        for level in 0..scripts {
            let (open, close) = ("if n < 5 { ".repeat(8), " }".repeat(8));
            writeln!(text, "s{level} = \"{open}run s{}{close}\"", level + 1).unwrap();
        }
        writeln!(text, "s{scripts} = \"n += 1\"").unwrap();
        crate::load::load(vec![("deep.toml".into(), text.into())], &[]).ok()
    };
    let pack = (1..100).map_while(nested).last().unwrap();
    assert!(pack.scripts.len() > 5);
    assert!(Effects::of(&pack, 1_000_000).is_some());
    assert!(!Written::of(&pack).routines.is_empty());
}
