//! The states that a search has met, each with the one that it came from.

/// Open addressing over states that lie side by side. A state's number is its order of arrival.
pub struct Table {
    words: usize,
    states: Vec<u64>,
    pub parents: Vec<u32>,
    /// The top half of a state's hash, and its number plus one.
    slots: Vec<u64>,
}

impl Table {
    /// With the start as state 0.
    pub fn new(start: &[u64]) -> Self {
        let mut table = Self {
            words: start.len(),
            states: Vec::new(),
            parents: Vec::new(),
            slots: vec![0; 1 << 10],
        };
        table.insert(start, 0);
        table
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    pub fn bytes(&self) -> usize {
        8 * (self.states.len() + self.slots.len()) + 4 * self.len()
    }

    pub fn state(&self, number: usize) -> &[u64] {
        &self.states[number * self.words..][..self.words]
    }

    /// The state's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, state: &[u64], parent: usize) -> (usize, bool) {
        let mix = |hash: u64, word: &u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product as u64) ^ (product >> 64) as u64
        };
        let tag =
            state.iter().fold(0x243f_6a88_85a3_08d3, mix).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32;
        let mask = self.slots.len() - 1;
        let mut at = tag as usize & mask;
        while self.slots[at] != 0 {
            let number = self.slots[at] as u32 as usize - 1;
            if self.slots[at] >> 32 == tag
                && self.state(number).iter().zip(state).all(|(a, b)| a == b)
            {
                return (number, false);
            }
            at = (at + 1) & mask;
        }
        self.states.extend_from_slice(state);
        self.parents.push(parent as u32);
        self.slots[at] = tag << 32 | self.len() as u64;
        if self.len() * 2 > self.slots.len() {
            self.grow();
        }
        (self.len() - 1, true)
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![0; self.slots.len() * 2];
        let mask = larger.len() - 1;
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|&slot| slot != 0)
        {
            let mut at = (slot >> 32) as usize & mask;
            while self.slots[at] != 0 {
                at = (at + 1) & mask;
            }
            self.slots[at] = slot;
        }
    }

    /// The states from the start to this one.
    pub fn path(&self, end: usize) -> Vec<Vec<u64>> {
        let back =
            std::iter::successors(Some(end), |&at| (at > 0).then(|| self.parents[at] as usize));
        let mut path: Vec<_> = back.map(|at| self.state(at).to_vec()).collect();
        path.reverse();
        path
    }
}
