//! The little linear algebra that a fit needs. Libraries pick their instructions by the processor, and so their last bits.

/// Rounds of power iteration. Directions of nearly equal variance may stay mixed, which leaves their span the same.
const ROUNDS: usize = 24;

pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

pub fn squared(vector: &[f64]) -> f64 {
    dot(vector, vector)
}

/// Adds `factor` times `more`.
pub fn add_scaled(sum: &mut [f64], factor: f64, more: &[f64]) {
    sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += factor * more);
}

pub fn difference(one: &[f64], other: &[f64]) -> Vec<f64> {
    one.iter().zip(other).map(|(a, b)| a - b).collect()
}

/// Its lower triangle, row by row.
#[derive(Clone, Debug)]
pub struct Symmetric(Vec<Vec<f64>>);

/// The lower triangle L of a matrix L Lᵀ.
#[derive(Clone, Debug)]
pub struct Cholesky(Vec<Vec<f64>>);

impl Symmetric {
    pub fn diagonal(entries: impl IntoIterator<Item = f64>) -> Self {
        let row = |(place, entry)| std::iter::repeat_n(0.0, place).chain([entry]).collect();
        Self(entries.into_iter().enumerate().map(row).collect())
    }

    /// Adds `weight` times the vector's product with itself.
    pub fn add_outer(&mut self, weight: f64, vector: &[f64]) {
        self.0.iter_mut().zip(vector).for_each(|(row, entry)| add_scaled(row, weight * entry, vector));
    }

    /// A direction without any variance gets the least that rounding allows.
    pub fn factor(self) -> Cholesky {
        let mut rows = self.0;
        for place in 0..rows.len() {
            let (above, rest) = rows.split_at_mut(place);
            let row = &mut rest[0];
            substitute(above, row);
            row[place] = (row[place] - squared(&row[..place])).max(1e-14 * row[place]).max(1e-200).sqrt();
        }
        Cholesky(rows)
    }
}

fn substitute(triangle: &[Vec<f64>], vector: &mut [f64]) {
    for (place, row) in triangle.iter().enumerate() {
        vector[place] = (vector[place] - dot(&row[..place], vector)) / row[place];
    }
}

impl Cholesky {
    /// L⁻¹ times the vector. One with the matrix for its covariance comes out uncorrelated, with variances of 1.
    pub fn whiten(&self, vector: &mut [f64]) {
        substitute(&self.0, vector);
    }

    /// L⁻ᵀ times the vector: the weights that read its direction off a vector that was not whitened.
    pub fn pull_back(&self, vector: &mut [f64]) {
        for (place, row) in self.0.iter().enumerate().rev() {
            vector[place] /= row[place];
            let solved = vector[place];
            add_scaled(&mut vector[..place], -solved, row);
        }
    }

    pub fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        self.whiten(&mut vector);
        self.pull_back(&mut vector);
        vector
    }
}

/// The principal components of centred rows, each with the rows' sum of squares along it.
pub fn main_directions(mut rows: Vec<Vec<f64>>) -> impl Iterator<Item = (Vec<f64>, f64)> {
    std::iter::from_fn(move || {
        let mut direction = rows.iter().max_by(|a, b| squared(a).total_cmp(&squared(b)))?.clone();
        for _ in 0..ROUNDS {
            let mut next = vec![0.0; direction.len()];
            rows.iter().for_each(|row| add_scaled(&mut next, dot(row, &direction), row));
            let length = Some(squared(&next).sqrt()).filter(|&length| length > 1e-30)?;
            direction = next.into_iter().map(|entry| entry / length).collect();
        }
        let mut spread = 0.0;
        for row in &mut rows {
            let along = dot(row, &direction);
            spread += along * along;
            add_scaled(row, -along, &direction);
        }
        Some((direction, spread))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_of_three_equations_is_solved() {
        // The matrix has the rows (2, 2, 3), (2, 5, 6) and (3, 6, 10).
        let mut matrix = Symmetric::diagonal([1.0; 3]);
        matrix.add_outer(1.0, &[1.0, 2.0, 3.0]);
        let solution = matrix.factor().solve(vec![6.0, 9.0, 17.0]);
        assert!(squared(&difference(&solution, &[1.0, -1.0, 2.0])) < 1e-20, "{solution:?}");
    }

    #[test]
    fn the_main_directions_of_a_cross_are_its_arms() {
        let rows = vec![vec![3.0, 4.0], vec![-3.0, -4.0], vec![0.8, -0.6], vec![-0.8, 0.6]];
        let found: Vec<_> = main_directions(rows).take(2).collect();
        for ((direction, spread), (arm, expected)) in found.iter().zip([([0.6, 0.8], 50.0), ([0.8, -0.6], 2.0)]) {
            assert!((dot(direction, &arm).abs() - 1.0).abs() < 1e-9 && (spread - expected).abs() < 1e-9);
        }
    }
}
