//! What one raid's rolls gave.

/// By the places of a loot table's entries. The work follows the entries that came up, and not the size of the table.
#[derive(Default)]
pub(super) struct Hauls {
    units: Vec<u64>,
    /// The places that have units.
    places: Vec<usize>,
}

impl Hauls {
    pub fn for_tables_of(entries: usize) -> Self {
        Self { units: vec![0; entries], places: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.places.drain(..).for_each(|place| self.units[place] = 0);
    }

    #[inline]
    pub fn add(&mut self, place: usize, units: u64) {
        if units > 0 && self.units[place] == 0 {
            self.places.push(place);
        }
        // Anything this large is past the limit, which the ledger will say.
        self.units[place] = (self.units[place] + units).min(1 << 51);
    }

    pub fn put_in_order(&mut self) {
        self.places.sort_unstable();
    }

    /// The place and the units of the entry that is `nth` among those that gave any.
    #[inline]
    pub fn get(&self, nth: usize) -> Option<(usize, u64)> {
        self.places.get(nth).map(|&place| (place, self.units[place]))
    }
}
