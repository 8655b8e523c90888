//! What each module exports, and what it needs of its host.
//!
//! Text goes both ways through one buffer. The host calls [`buffer`] with the length of a request
//! and writes that there. [`respond`] then gives the length of the reply, for [`buffer`] again.
#![allow(unsafe_code, reason = "names that cross to the host cannot be checked by the compiler")]

use std::sync::{Mutex, MutexGuard, PoisonError};

/// It is quicker and smaller than the standard one.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn locked() -> MutexGuard<'static, Vec<u8>> {
    BUFFER.lock().unwrap_or_else(PoisonError::into_inner)
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The host only reads the text, and only during the call.
    safe fn report(text: *const u8, length: usize);
}

/// Makes the buffer this long, and says where it is.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    let mut buffer = locked();
    buffer.resize(length, 0);
    buffer.as_mut_ptr()
}

/// Replaces the request in the buffer by its reply.
#[unsafe(no_mangle)]
pub extern "C" fn respond() -> usize {
    let mut buffer = locked();
    *buffer = super::respond(&buffer, |progress| report(progress.as_ptr(), progress.len()));
    buffer.len()
}
