//! The cheapest way to give each piece a target of its own: the Hungarian method with potentials
//! (Kuhn, 1955). The last matching is kept, so a piece that has moved costs one augmentation.

/// Dearer than any matching that is possible.
pub const UNREACHABLE: u32 = 1 << 24;
const NONE: usize = usize::MAX;

pub struct Matching {
    targets: usize,
    /// A row for each place, then one of zeros for the targets that stay empty.
    distances: Vec<u32>,
    /// For each target, the place of its piece, the piece's potential, and its own.
    place: Vec<usize>,
    row_potential: Vec<i64>,
    potential: Vec<i64>,
    slack: Vec<i64>,
    previous: Vec<usize>,
    is_visited: Vec<bool>,
    is_wanted: Vec<bool>,
}

impl Matching {
    /// `distances` has a row of `targets` for each place. There are no more `pieces` than targets.
    pub fn new(mut distances: Vec<u32>, targets: usize, pieces: usize) -> Self {
        let nowhere = distances.len() / targets;
        distances.resize(distances.len() + targets, 0);
        Self {
            targets,
            distances,
            place: (0..targets).map(|at| if at < pieces { NONE } else { nowhere }).collect(),
            row_potential: vec![0; targets],
            potential: vec![0; targets],
            slack: vec![0; targets],
            previous: vec![NONE; targets],
            is_visited: vec![false; targets],
            is_wanted: vec![false; nowhere],
        }
    }

    /// The least total distance for pieces at these places.
    pub fn cost(&mut self, places: &[usize]) -> Option<u32> {
        places.iter().for_each(|&place| self.is_wanted[place] = true);
        for place in &mut self.place {
            if self.is_wanted.get_mut(*place).is_some_and(|wanted| !std::mem::take(wanted)) {
                *place = NONE;
            }
        }
        for &place in places {
            if std::mem::take(&mut self.is_wanted[place]) {
                self.augment(place);
            }
        }
        let distance = |(target, place)| u64::from(self.distances[place * self.targets + target]);
        let total: u64 = self.place.iter().copied().enumerate().map(distance).sum();
        (total < u64::from(UNREACHABLE)).then_some(total as u32)
    }

    /// Dijkstra's algorithm on reduced costs, from a new piece to the nearest free target.
    fn augment(&mut self, new: usize) {
        let count = self.targets;
        self.slack.fill(i64::MAX);
        self.is_visited.fill(false);
        let (mut place, mut base, mut last) = (new, 0, NONE);
        let reached = loop {
            let row = &self.distances[place * count..][..count];
            let (mut nearest, mut least) = (0, i64::MAX);
            for (target, &distance) in row.iter().enumerate() {
                if !self.is_visited[target] {
                    let length = base + i64::from(distance) - self.potential[target];
                    if length < self.slack[target] {
                        (self.slack[target], self.previous[target]) = (length, last);
                    }
                    if self.slack[target] < least
                        || self.slack[target] == least && self.place[target] == NONE
                    {
                        (nearest, least) = (target, self.slack[target]);
                    }
                }
            }
            (last, place) = (nearest, self.place[nearest]);
            if place == NONE {
                break least;
            }
            self.is_visited[last] = true;
            base = least - self.row_potential[last];
        };
        for target in (0..count).filter(|&it| self.is_visited[it]) {
            self.potential[target] -= reached - self.slack[target];
        }
        while last != NONE {
            let before = self.previous[last];
            self.place[last] = self.place.get(before).copied().unwrap_or(new);
            last = before;
        }
        for (target, &place) in self.place.iter().enumerate().filter(|(_, place)| **place != NONE) {
            self.row_potential[target] =
                i64::from(self.distances[place * count + target]) - self.potential[target];
        }
    }
}
