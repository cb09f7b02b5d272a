//! Settings that are spread over the low parts of a landscape, by ter Braak's differential evolution Markov chain.

use rand::RngExt;

use super::landscape::{Landscape, Spot};
use super::with;
use crate::sample::Generator;

/// So many, from these `starts`, and none above the `ceiling`. With a `pull` of 0 they end up spread evenly below it,
/// and with 0.5 as likely as the data makes them.
pub fn walk(
    land: &Landscape,
    starts: &[Spot],
    count: usize,
    sweeps: usize,
    [ceiling, pull]: [f64; 2],
    draws: &mut Generator,
) -> Vec<Vec<f64>> {
    let (mut walkers, axes) = (Vec::from_iter(starts.iter().cycle().take(count).cloned()), land.axes());
    for walker in (0..sweeps).flat_map(|_| 0..count) {
        let here = &walkers[walker].place;
        let mut next = if draws.random_bool(0.7) {
            let [one, other] = [(); 2].map(|()| &walkers[draws.random_range(0..count as u32) as usize].place);
            let stride = draws.random_range(0.1..1.0);
            here.iter().zip(one.iter().zip(other)).map(|(here, (one, other))| here + stride * (one - other)).collect()
        } else {
            let number = draws.random_range(0..axes.len() as u32) as usize;
            let stride = axes[number].scale() * libm::exp10(draws.random_range(-1.0..0.7));
            with(here, number, here[number] + stride * draws.random_range(-1.0..1.0))
        };
        if next.iter().all(|place| (0.0..=1.0).contains(place)) {
            next.iter_mut()
                .zip(axes)
                .filter(|(_, axis)| axis.is_coarse)
                .for_each(|(it, axis)| *it = axis.dimension.snapped(*it));
            let next = land.spot(next);
            if next.height <= ceiling
                && draws.random::<f64>() < libm::exp(pull * (walkers[walker].height - next.height))
            {
                walkers[walker] = next;
            }
        }
    }
    walkers.into_iter().map(|walker| walker.place).collect()
}
