//! The command line's only `unsafe` code: three questions that the standard library cannot ask of
//! a Unix system.
#![cfg(unix)]
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

/// Those of `signals` that the parent has not set to be ignored, as `nohup` and `&` do.
pub fn unless_ignored(signals: &[i32]) -> Vec<i32> {
    let is_ignored = |signal| {
        let mut action = MaybeUninit::<libc::sigaction>::zeroed();
        // SAFETY: with no new action, the call only fills in `action`, which is valid as zeros too.
        unsafe {
            libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr());
            action.assume_init().sa_sigaction == libc::SIG_IGN
        }
    };
    signals.iter().copied().filter(|&signal| !is_ignored(signal)).collect()
}

/// Blocks until the terminal of standard output is closed, or gives false if that cannot be told.
pub fn wait_for_hangup() -> bool {
    let mut output = libc::pollfd { fd: libc::STDOUT_FILENO, events: 0, revents: 0 };
    // SAFETY: `output` is the one entry that the call is told of.
    while unsafe { libc::poll(&mut output, 1, -1) } < 0 {
        if std::io::Error::last_os_error().kind() != std::io::ErrorKind::Interrupted {
            return false;
        }
    }
    output.revents & (libc::POLLHUP | libc::POLLERR) != 0
}

/// The bytes that `ulimit -v` and `ulimit -d` let the process map.
pub fn memory_limit() -> usize {
    let limits = [libc::RLIMIT_AS, libc::RLIMIT_DATA].map(|resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        // SAFETY: the call only fills in `limit`.
        unsafe { libc::getrlimit(resource, &mut limit) };
        usize::try_from(limit.rlim_cur).unwrap_or(usize::MAX)
    });
    limits[0].min(limits[1])
}
