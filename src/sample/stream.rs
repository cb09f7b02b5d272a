//! Independent random streams, each named by a chain of keys.

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// Names a stream. Every link of the chain is scrambled, so neighbouring seeds or indices share nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StreamKey(u64);

impl StreamKey {
    pub fn new(seed: u64) -> Self {
        Self(0).then(seed)
    }

    /// Distinct parts give distinct keys.
    #[inline]
    pub fn then(self, part: u64) -> Self {
        Self(self.beside(part).bits())
    }

    /// A part that follows from a name alone, so that a stream stays the same when other names come or go.
    pub fn part_for(name: &str) -> u64 {
        name.bytes().fold(Self(0), |key, byte| key.then(byte.into())).0
    }

    pub fn stream(self) -> Stream {
        self.0.into()
    }

    /// The stream that a name's `part` gives under this key. It is cheap enough to make thousands for a playthrough.
    #[inline]
    pub fn beside(self, part: u64) -> Stream {
        self.0.wrapping_add(part).into()
    }

    /// For a search's own choices, which need no pairing.
    pub fn generator(self) -> Generator {
        Generator::seed_from_u64(self.0)
    }
}

pub type Generator = Xoshiro256PlusPlus;

/// A whole number from 1 to `most`, as likely to be below 10 as between 10 and 100.
pub fn any_count(draws: &mut Generator, most: f64) -> f64 {
    libm::pow(most.max(1.0) + 1.0, draws.random()).floor().min(most.max(1.0).ceil())
}

/// Its state is one word, so a single draw can seed another: an event that needs several draws spreads them out from one,
/// and does not shift the later ones.
#[derive(Clone, Debug)]
pub struct Stream(SplitMix64);

impl From<u64> for Stream {
    #[inline]
    fn from(bits: u64) -> Self {
        Self(SplitMix64::seed_from_u64(bits))
    }
}

impl Default for Stream {
    #[inline]
    fn default() -> Self {
        0.into()
    }
}

impl Stream {
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn neighbouring_seeds_and_indices_share_no_stream() {
        let starts: HashSet<u64> = (0..100)
            .flat_map(|seed| (0..1_000).map(move |index| StreamKey::new(seed).then(index).stream().bits()))
            .collect();
        assert_eq!(starts.len(), 100_000);
    }

    /// A new version of the generator must not change what a seed gives. These are the outputs of Vigna's reference code.
    #[test]
    fn the_draws_are_those_of_splitmix64() {
        let mut stream = Stream::from(0);
        assert_eq!(
            [(); 3].map(|()| stream.bits()),
            [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f]
        );
        assert_eq!(StreamKey::new(0), StreamKey(0xe220_a839_7b1d_cdaf));
    }

    #[test]
    fn the_draws_of_one_event_are_independent_of_each_other_and_of_their_seed() {
        fn draws(seed: u64) -> [u64; 3] {
            let mut luck = Stream::from(seed);
            std::array::from_fn(|_| luck.bits())
        }
        let triples: [fn(u64) -> [u64; 3]; 3] = [
            draws,
            |seed| [seed, seed.rotate_left(32), draws(seed)[0]],
            |seed| [seed, draws(seed)[0], draws(seed.rotate_left(32))[0]],
        ];
        for triple in triples {
            let (mut stream, mut cells) = (StreamKey::new(1).stream(), [0.0_f64; 512]);
            for _ in 0..512_000 {
                cells[triple(stream.bits()).iter().fold(0, |cell, bits| cell * 8 + (bits >> 61) as usize)] += 1.0;
            }
            let chi_squared: f64 = cells.iter().map(|seen| (seen - 1_000.0).powi(2) / 1_000.0).sum();
            assert!((chi_squared - 511.0).abs() < 4.0 * 1_022_f64.sqrt(), "{chi_squared}");
        }
    }
}
