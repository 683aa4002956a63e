//! Random play, with garbage among it, that checks what must hold after every line.

use serde_json::Value;
use tallow::{Frame, Game, Pack};

use super::invariants::{check_frame, reloaded, without_hints};
use super::mutation::AWKWARD;
use crate::fixtures::mill;

const ANYWHERE: [&str; 24] = [
    "look",
    "inventory",
    "stats",
    "help",
    "map",
    "again",
    "back",
    "undo",
    "undo 3",
    "redo",
    "save",
    "restore",
    "saves",
    "take all",
    "drop all",
    "put all in it",
    "examine it",
    "examine them",
    "wait",
    "1",
    "2",
    "first",
    "all",
    "oops it",
];

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().expect("a whole number"))
}

/// What rules can see, and the dice, but for the marks that a free choice leaves.
fn world(game: &Game) -> Value {
    let mut save: Value = serde_json::from_str(&game.save()).unwrap();
    (save["memory"], save["chosen"]) = (Value::Null, Value::Null);
    save
}

fn has_open_question(game: &Game) -> bool {
    !serde_json::from_str::<Value>(&game.save()).unwrap()["memory"]["question"].is_null()
}

/// `SplitMix64`
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ (mixed >> 31)) as usize % bound
    }

    fn pick<'a>(&mut self, from: &'a [impl AsRef<str>]) -> &'a str {
        if from.is_empty() { "" } else { from[self.below(from.len())].as_ref() }
    }

    /// Words from the screen and the actions, and awkward characters, in any order.
    fn garbage(&mut self, frame: &Frame, actions: &[String]) -> String {
        let seen: Vec<_> =
            actions.iter().chain([&frame.text]).flat_map(|text| text.split_whitespace()).collect();
        let mut line = String::new();
        for _ in 0..=self.below(5) {
            line.push_str(match self.below(6) {
                0 => self.pick(AWKWARD),
                1 => self.pick(&ANYWHERE),
                2 => self.pick(actions),
                _ => self.pick(&seen),
            });
            line.push_str(self.pick(&[" ", " ", " ", " ", "", ", ", ". "]));
        }
        line
    }
}

/// Plays one game of at most `most` lines. Returns how many it took, and whether it reached an ending.
fn play_one(pack: &Pack, random: &mut Random, most: u64) -> (u64, bool) {
    let (mut game, mut frame) = Game::start(pack, random.below(1 << 30) as u64).unwrap();
    let (mut ended, mut actions) = (false, game.actions());
    for played in 1..=most {
        let before = frame;
        // Listing and saving cost far more than a line does, so one line in twelve is checked closely.
        // The others pick from the last list of actions, which may be out of date.
        let closely = (random.below(12) == 0).then(|| (world(&game), reloaded(pack, &game)));
        if closely.is_some() {
            actions = game.actions();
            assert_eq!(before.ending.is_some(), actions.is_empty(), "{actions:?} at {before:?}");
        }
        // An action's line may answer an open question, and so set off the rest of an earlier line.
        let is_offered = closely.is_some() && !actions.is_empty() && !has_open_question(&game);
        let line = match if is_offered { 0 } else { random.below(10) } {
            0..=3 => random.pick(&actions).to_owned(),
            4..=5 if !before.choices.is_empty() => {
                (1 + random.below(before.choices.len())).to_string()
            }
            4..=7 => random.garbage(&before, &actions),
            _ => random.pick(&ANYWHERE).to_owned(),
        };
        frame = game.play(&without_hints(&line));
        check_frame(&frame);
        assert!(frame.fault.is_none() && (frame.understood || !is_offered), "{line:?}: {frame:?}");
        assert!(
            frame.equipped.as_ref().is_none_or(|item| frame.inventory.contains(item)),
            "{frame:?}"
        );
        if let (Some((old, mut copy)), true) = (closely, is_offered) {
            assert_eq!(copy.play(&line).to_json(), frame.to_json(), "{line:?} after a restore");
            let new = world(&game);
            // A game may have turned `undo` off.
            let is_a_turn = new != old && frame.turns == before.turns + 1;
            if is_a_turn && game.play("undo").text.starts_with("Undone") {
                assert_eq!(world(&game), old, "{line:?} undone");
                game.play("redo");
                assert_eq!(world(&game), new, "{line:?} redone");
            }
        }
        ended |= frame.ending.is_some();
        if frame.ending.is_some() && random.below(4) == 0 {
            return (played, ended);
        }
    }
    (most, ended)
}

#[test]
fn random_commands_break_no_invariant_of_any_bundled_game() {
    let asked = setting("FUZZ_COMMANDS");
    let bundled = Pack::bundled_names().map(|name| Pack::bundled(name).unwrap());
    // A long run would find the fault that the fixture has for a fraction, as it should.
    for pack in bundled.chain(asked.is_none().then(|| mill().clone())) {
        let (mut random, mut left, mut games, mut ended) =
            (Random(setting("FUZZ_SEED").unwrap_or(1)), asked.unwrap_or(250), 0, 0);
        while left > 0 {
            let (played, has_ended) = play_one(&pack, &mut random, left.min(2000));
            (left, games, ended) = (left - played, games + 1, ended + u64::from(has_ended));
        }
        asked.inspect(|lines| {
            println!("{}: {lines} lines in {games} games, {ended} ended", pack.id());
        });
    }
}
