//! The module's boundary. The page fills the buffer of `reserve`, calls `call`, and reads `reply`.

use std::cell::RefCell;
use std::time::Duration;

use crate::Session;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The milliseconds since some fixed moment.
    safe fn now() -> f64;
    /// Throws this text, which the page would else know only as "unreachable".
    safe fn fail(text: *const u8, length: usize);
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SESSION: RefCell<Session> = {
        std::panic::set_hook(Box::new(|panic| {
            let text = panic.to_string();
            fail(text.as_ptr(), text.len());
        }));
        RefCell::new(Session::new(|| Duration::from_secs_f64(now() / 1000.0)))
    };
}

/// Room for a request, and for its attachment after it.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = vec![0; length];
        buffer.as_mut_ptr()
    })
}

/// Answers the request, and returns the length of the reply.
#[unsafe(no_mangle)]
extern "C" fn call(request_length: usize) -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        let (request, attachment) = buffer.split_at(request_length);
        *buffer = SESSION.with_borrow_mut(|session| session.reply(request, attachment)).into();
        buffer.len()
    })
}

#[unsafe(no_mangle)]
extern "C" fn reply() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}
