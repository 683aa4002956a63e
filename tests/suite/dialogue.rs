//! Holds a conversation with a pack, for the tests of the parser and the world model.

use serde_json::Value;

use crate::support::Folder;

/// The frame that answers each line.
pub fn frames(pack: &str, lines: &[&str]) -> Vec<Value> {
    let arguments = ["play", "game.toml", "--json", "--seed", "1"];
    let run = Folder::with_pack(pack).pipe(&arguments, lines.join("\n") + "\n");
    assert_eq!((run.status, &*run.err), (0, ""));
    let frames: Vec<Value> =
        run.out.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(frames.len(), lines.len());
    frames
}

/// Types each line of the script that starts with `>`, and expects exactly the lines between.
#[track_caller]
pub fn plays(pack: &str, script: &str) {
    let script: Vec<_> = script.trim().lines().map(str::trim).collect();
    let lines: Vec<_> =
        script.iter().filter_map(|line| line.strip_prefix('>')).map(str::trim).collect();
    let replies = lines.iter().zip(frames(pack, &lines));
    let heard: Vec<_> = replies
        .map(|(line, frame)| format!("> {line}\n{}", frame["text"].as_str().unwrap()))
        .collect();
    assert_eq!(heard.join("\n").lines().map(str::trim).collect::<Vec<_>>(), script);
}

/// In a fresh game, after `setup`, each of the lines gets exactly this reply.
#[track_caller]
pub fn all_say(pack: &str, setup: &str, lines: &[&str], reply: &str) {
    let typed: Vec<_> = lines.iter().flat_map(|line| ["restart", setup, line]).collect();
    for (line, frames) in lines.iter().zip(frames(pack, &typed).chunks(3)) {
        assert_eq!(frames[2]["text"], reply, "for {line:?}");
    }
}
