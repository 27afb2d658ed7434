//! Keeps Xlib from ending the process when the window or the X server goes away, so that the user's
//! work can be saved first.

#![expect(unsafe_code, reason = "this is the door to a C library")]

use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};

use libloading::Library;
use minifb::Window;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

/// The types that X11/Xlib.h gives the handlers, with each of its pointers as `Any`.
type Any = *mut c_void;
type OnError = extern "C" fn(Any, Any) -> c_int;
type OnLoss = extern "C" fn(Any) -> c_int;
type OnExit = extern "C" fn(Any, Any);

/// A static, because the handlers have no other way to it.
static IS_LOST: AtomicBool = AtomicBool::new(false);

extern "C" fn on_error(display: Any, _event: Any) -> c_int {
    on_loss(display)
}

extern "C" fn on_loss(_display: Any) -> c_int {
    IS_LOST.store(true, Ordering::Relaxed);
    0
}

extern "C" fn stay(_display: Any, _data: Any) {}

/// Before libX11 1.7 nothing can stop the exit, and this fails.
pub(super) fn survive_loss(window: &Window) -> Option<()> {
    let RawDisplayHandle::Xlib(handle) = window.display_handle().ok()?.as_raw() else {
        return None;
    };
    // SAFETY: the types are the header's, and the display is open. minifb keeps the library loaded
    // for as long as it can call a handler, and the handlers only set a flag.
    unsafe {
        let xlib = Library::new("libX11.so.6").ok()?;
        let on_exit = xlib.get::<unsafe extern "C" fn(Any, OnExit, Any)>("XSetIOErrorExitHandler");
        on_exit.ok()?(handle.display?.as_ptr(), stay, ptr::null_mut());
        xlib.get::<unsafe extern "C" fn(OnLoss) -> Any>("XSetIOErrorHandler")
            .ok()?(on_loss);
        xlib.get::<unsafe extern "C" fn(OnError) -> Any>("XSetErrorHandler")
            .ok()?(on_error);
    }
    Some(())
}

pub(super) fn is_lost() -> bool {
    IS_LOST.load(Ordering::Relaxed)
}
