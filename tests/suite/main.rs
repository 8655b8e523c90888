//! The real binary, through pipes and a pseudo-terminal. One program holds them all, since each
//! more would be linked afresh.

mod common;
#[cfg(unix)]
#[path = "../pty/mod.rs"]
mod pty;

mod architecture;
mod book;
mod commands;
mod dialogue;
#[cfg(unix)]
mod docs;
mod exchange;
#[cfg(unix)]
mod faults;
mod format;
mod frozen;
mod mines;
mod missing_number;
mod moves;
mod render;
mod rules;
#[cfg(unix)]
mod screen;
mod setting;
mod slider;
mod techniques;
mod worksheets;
