//! Tallow as WebAssembly. A page writes a request into the buffer, calls `answer`, and reads the
//! reply from the same buffer. Both are JSON: see `src/page/`.
//!
//! Three functions are the whole interface, so it needs no generated bindings, and no tool to
//! generate them.

use std::cell::RefCell;
use std::time::Duration;

#[cfg(not(feature = "workshop"))]
use tallow::page::Server;
#[cfg(feature = "workshop")]
use tallow::page::Workshop as Server;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// Hands the page some news, while its request is still being answered.
    #[cfg(feature = "workshop")]
    safe fn tell(address: *const u8, length: usize);
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static SERVER: RefCell<Server> = RefCell::new(Server::new(
        || Duration::from_secs_f64(milliseconds() / 1000.0),
        #[cfg(feature = "workshop")]
        |news| tell(news.as_ptr(), news.len()),
    ));
}

/// Makes the buffer so long.
#[unsafe(no_mangle)]
pub extern "C" fn resize(length: usize) {
    BUFFER.with_borrow_mut(|buffer| buffer.resize(length, 0));
}

/// Where the buffer now is.
#[unsafe(no_mangle)]
pub extern "C" fn address() -> *mut u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

/// Replaces the request in the buffer with its reply, and returns that one's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = SERVER.with_borrow_mut(|server| server.answer(buffer)).into_bytes();
        buffer.len()
    })
}
