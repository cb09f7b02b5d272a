//! Independent random streams, each named by a chain of keys.

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// Names a stream. Every link of the chain is scrambled, so neighbouring seeds or indices share nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StreamKey(u64);

impl StreamKey {
    pub fn new(seed: u64) -> Self {
        Self(0).then(seed)
    }

    /// The finaliser of SplitMix64, which maps distinct inputs to distinct outputs.
    #[inline]
    pub fn then(self, part: u64) -> Self {
        let z = self.0.wrapping_add(GOLDEN_RATIO).wrapping_add(part);
        let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(z ^ (z >> 31))
    }

    /// A part that follows from a name alone, so that a stream stays the same when other names come or go.
    pub fn part_for(name: &str) -> u64 {
        name.bytes().fold(Self(0), |key, byte| key.then(byte.into())).0
    }

    pub fn stream(self) -> Stream {
        Stream(self.0)
    }
}

/// The wyrand generator.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stream(u64);

impl Stream {
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8bb8_4b93_962e_acc9);
        (product >> 64) as u64 ^ product as u64
    }

    /// The stream that a name's `part` gives beside this one. It is cheap enough to make thousands for a playthrough.
    #[inline]
    pub fn beside(self, part: u64) -> Self {
        Self(self.0.wrapping_add(part))
    }
}

/// The draws of one event, spread out from a single draw of a stream. So an event that needs
/// more of them does not shift the later ones.
#[derive(Clone, Copy, Debug)]
pub struct Luck(Stream);

impl From<u64> for Luck {
    #[inline]
    fn from(bits: u64) -> Self {
        Self(Stream(bits))
    }
}

impl Luck {
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.bits()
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

    #[test]
    fn the_first_key_is_the_first_output_of_splitmix64() {
        assert_eq!(StreamKey::new(0), StreamKey(0xe220_a839_7b1d_cdaf));
    }

    #[test]
    fn the_draws_of_one_event_are_independent_of_each_other_and_of_their_seed() {
        fn draws(seed: u64) -> [u64; 3] {
            let mut luck = Luck::from(seed);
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
