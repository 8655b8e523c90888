//! Start-up.

use crate::measure::{engine, median, ours};
use crate::table::{Table, time};

pub fn run(table: &mut Table) {
    for kind in ["slider", "mines", "missing-number", "sudoku"] {
        if !table.wants(kind) {
            continue;
        }
        ours(&mut engine(&format!("generate {kind} --seed 1"))).save("start.pz");
        let seconds = median((0..51).map(|_| ours(&mut engine("play start.pz")).wall).collect());
        let job = format!("start-up to the first prompt, {kind}");
        table.alone(&job, time(seconds));
    }
}
