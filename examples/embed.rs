//! Plays a bundled game on standard input and output: `cargo run --example embed`.

use std::io::{self, Write as _};

use tallow::{Game, Pack};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pack = Pack::bundled("spooky-camping")?;
    let (mut game, mut frame) = Game::start(&pack, 7)?;
    let (mut lines, mut out) = (io::stdin().lines(), io::stdout());
    loop {
        writeln!(out, "{}", frame.text)?;
        for choice in &frame.choices {
            writeln!(out, "  {}. {}", choice.number, choice.text)?;
        }
        if frame.quit || frame.ending.is_some() {
            return Ok(());
        }
        let Some(line) = lines.next() else { return Ok(()) };
        frame = game.play(&line?);
    }
}
