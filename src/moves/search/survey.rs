//! Every position that a layout leads to, with its distance from a win: retrograde analysis, for
//! the generator to choose a start from.

use std::collections::VecDeque;

use super::bits::ones;
use super::ground::Task;
use super::space::{Successors, space_of};
use super::table::Table;
use crate::moves::level::{Layout, Level, Piece};
use crate::work::Random;

const LOST: u32 = u32::MAX;

pub struct Survey<'a> {
    task: Task<'a>,
    table: Table,
    distances: Vec<u32>,
}

impl<'a> Survey<'a> {
    /// There is none if no win can be reached, or there are more than `most` positions. They are
    /// added to `work` either way.
    pub fn new(level: &'a Level, layout: &Layout, most: usize, work: &mut usize) -> Option<Self> {
        let task = Task::new(level, layout, false)?;
        let (mut space, mut table, mut successors) =
            (space_of(&task), Table::new(&task.start), Successors::default());
        // The edges into each state form a linked list, of source, cost and the edge before.
        let (mut edges, mut latest) = (Vec::<(u32, u32, u32)>::new(), vec![LOST]);
        let (mut queue, mut done) = (VecDeque::new(), 0);
        while done < table.len() {
            if table.len() > most {
                return None;
            }
            if task.goal.holds(table.state(done)) {
                queue.push_back((done, 0));
            }
            space.expand(table.state(done), &mut successors);
            for (state, _, cost) in successors.iter(task.start.len()) {
                let (next, _) = table.insert(state, done);
                latest.resize(table.len(), LOST);
                edges.push((done as u32, cost, latest[next]));
                latest[next] = edges.len() as u32 - 1;
            }
            (done, *work) = (done + 1, *work + 1);
        }
        let mut distances = vec![LOST; table.len()];
        queue.front()?;
        queue.iter().for_each(|&(won, _)| distances[won] = 0);
        while let Some((state, distance)) = queue.pop_front() {
            let mut edge = latest[state];
            while let Some(&(source, cost, before)) = edges.get(edge as usize) {
                let (source, further) = (source as usize, distance + cost);
                if further < distances[source] {
                    distances[source] = further;
                    if cost == 0 {
                        queue.push_front((source, further))
                    } else {
                        queue.push_back((source, further))
                    }
                }
                edge = before;
            }
        }
        Some(Self { task, table, distances })
    }

    /// The length of the longest shortest solution.
    pub fn depth(&self) -> usize {
        self.distances.iter().copied().filter(|&it| it != LOST).max().unwrap_or(0) as usize
    }

    /// One of the positions whose shortest solution has this length.
    pub fn pick(&self, length: usize, random: &mut Random) -> Option<Vec<Piece>> {
        let states: Vec<usize> =
            (0..self.table.len()).filter(|&it| self.distances[it] as usize == length).collect();
        let mut pieces: Vec<Piece> =
            ones(self.table.state(*random.pick(&states)?)).map(|it| self.task.piece(it)).collect();
        pieces.sort_by_cached_key(|piece| (piece.cells[0].row(), piece.cells[0].column()));
        Some(pieces)
    }
}
