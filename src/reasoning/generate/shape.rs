//! Blocked squares and regions, drawn and changed as a genre's plan allows.

use super::job::Job;
use super::regions::{Cutting, Regions};
use super::{Symmetry, blocks};
use crate::grid::{Cell, Grid};
use crate::rules::{Blocks, Layout, Plan, RegionPlan};

/// For each tier, at the least. Short runs leave less to try.
const PERCENT_BLOCKED: [usize; 4] = [32, 29, 28, 26];

#[derive(Clone)]
pub struct Shape {
    blocked: Grid<bool>,
    pub maps: Vec<Regions>,
}

impl Shape {
    /// None if this try came to nothing.
    pub fn draw(plan: &Plan, job: &mut Job) -> Option<Self> {
        let tier = job.target.usual();
        let blocked = match &plan.blocks {
            Blocks::Fixed(blocked) => blocked.clone(),
            Blocks::Drawn { runs } => {
                let percent = PERCENT_BLOCKED[tier as usize] + job.random.below(6);
                let symmetry = match job.target.symmetry {
                    Symmetry::None => Symmetry::Rotate,
                    asked => asked,
                };
                blocks::draw(plan.size, runs, percent, symmetry, job.random)?
            }
        };
        let open = blocked.map(|blocked| !blocked);
        let maps = plan.regions.iter().map(|map| draw_map(&open, map, job));
        Some(Self { maps: maps.collect::<Option<_>>()?, blocked })
    }

    /// The same but for the regions at `cell`. If the solution is to be kept, large regions mostly
    /// just pass a square on, which seldom breaks a rule.
    pub fn changed(
        &self,
        plan: &Plan,
        cell: Cell,
        keeps_solution: bool,
        job: &mut Job,
    ) -> Option<Self> {
        let which = job.random.below(self.maps.len());
        let (map, plan @ RegionPlan { count, cells, .. }) =
            (&self.maps[which], &plan.regions[which]);
        let cutting = Cutting::new(plan, self.blocked.size(), job.target);
        let map = match (count, cells) {
            _ if plan.rectangles => cutting.recut(map, cell, job.random)?,
            (None, _)
                if !(keeps_solution && cutting.has_room_to_spare() && job.random.chance(3, 4)) =>
            {
                cutting.recut(map, cell, job.random)?
            }
            (_, Some(sizes)) if sizes.start() == sizes.end() => map.swap(cell, job.random)?,
            _ => map.hand_over(cell, job.random)?,
        };
        let allowed = |region: &Vec<Cell>| cells.as_ref().is_none_or(|c| c.contains(&region.len()));
        let lists = map.lists();
        (lists.iter().all(allowed) && lists != self.maps[which].lists())
            .then(|| self.with_map(which, map))
    }

    pub fn with_map(&self, which: usize, map: Regions) -> Self {
        let mut changed = self.clone();
        changed.maps[which] = map;
        changed
    }

    /// It grows as the regions' sizes get further apart.
    pub fn unevenness(&self) -> usize {
        self.maps.iter().flat_map(Regions::lists).map(|cells| cells.len().pow(2)).sum()
    }

    pub fn layout(&self) -> Layout {
        let regions = self.maps.iter().map(Regions::lists).collect();
        Layout { blocked: self.blocked.clone(), regions }
    }
}

fn draw_map(open: &Grid<bool>, plan: &RegionPlan, job: &mut Job) -> Option<Regions> {
    let Some(count) = plan.count.filter(|_| !plan.rectangles) else {
        return Cutting::new(plan, open.size(), job.target).cut(open, job.random);
    };
    let (area, random) = (open.values().iter().filter(|&&open| open).count(), &mut *job.random);
    let allowed = plan.cells.clone().unwrap_or(1..=area);
    let mut sizes = vec![(*allowed.start()).max(area.checked_div(3 * count)?); count];
    let mut tickets: Vec<usize> = (0..count).collect();
    // A region that has grown is the likelier to grow again, so that sizes vary.
    for _ in 0..area.checked_sub(sizes.iter().sum())? {
        tickets.retain(|&region| sizes[region] < *allowed.end());
        let region = *random.pick(&tickets)?;
        sizes[region] += 1;
        tickets.extend(random.chance(1, 3).then_some(region));
    }
    Regions::with_sizes(open, &sizes, random)
}
