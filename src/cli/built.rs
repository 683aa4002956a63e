//! What `web/build` has made, embedded in the program.

use std::io;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use flate2::read::GzDecoder;

use crate::page::document::Runtime;

/// The engine and the script of an exported game.
pub(super) fn player() -> io::Result<Runtime> {
    runtime(
        include_bytes!("../../web/built/player.wasm.xz"),
        include_bytes!("../../web/built/player.js.gz"),
    )
}

/// The engine and the script of the workshop.
pub(super) fn workshop() -> io::Result<Runtime> {
    runtime(
        include_bytes!("../../web/built/workshop.wasm.xz"),
        include_bytes!("../../web/built/workshop.js.gz"),
    )
}

fn runtime(engine: &[u8], script: &[u8]) -> io::Result<Runtime> {
    let script = io::read_to_string(GzDecoder::new(script))?;
    Ok(Runtime { engine: BASE64_STANDARD.encode(engine), script })
}
