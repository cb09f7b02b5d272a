//! What each operator and function comes to. `libm` gives the same bits on every platform.

use crate::sample::{Stream, bell, below, fraction, skewed};

/// Floats miss decimals by a hair: `0.29 * 100` is just under 29. Rounding and comparing forgive this much.
pub(super) const HAIR: f64 = 1e-9;
/// From here on every float is whole.
const ALL_WHOLE: f64 = (1_u64 << 52) as f64;

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Undefined {
    DivisionByZero,
    Overflow,
    NoSuchNumber,
    BackwardsRange,
    NegativeSpread,
    NegativeLognormal,
    NegativeMean,
    ShapelessBeta,
}

impl Undefined {
    /// Completes a sentence about the expression.
    pub fn cause(self) -> &'static str {
        match self {
            Self::DivisionByZero => "divides by zero",
            Self::Overflow => "comes to a number that is too large to hold",
            Self::NoSuchNumber => "asks for a root, a power or a logarithm that does not exist",
            Self::BackwardsRange => "draws from a range whose ends are the wrong way round",
            Self::NegativeSpread => "asks `normal` for a spread below zero",
            Self::NegativeLognormal => "asks `lognormal` for a median or a spread below zero",
            Self::NegativeMean => "asks `exponential` for a mean below zero",
            Self::ShapelessBeta => "gives `beta` a number that is not above zero",
        }
    }
}

/// Adding a large number rounds a float to a whole one. That is far cheaper than `f64::floor`, which is a call into the
/// C library on most targets.
#[inline]
pub fn floor(number: f64) -> f64 {
    if number.abs() < ALL_WHOLE / 2.0 {
        let nearest = number + 1.5 * ALL_WHOLE - 1.5 * ALL_WHOLE;
        nearest - if nearest > number { 1.0 } else { 0.0 }
    } else {
        std::hint::cold_path();
        number.floor()
    }
}

/// The nearest whole number, for one from 0 to 10^15. A cast would also test for every other float.
#[inline]
pub fn as_count(number: f64) -> u64 {
    (number + ALL_WHOLE).to_bits() - ALL_WHOLE.to_bits()
}

#[inline]
pub fn round_down(number: f64) -> f64 {
    floor(number + HAIR)
}

#[inline]
pub fn at_least(left: f64, right: f64) -> bool {
    right - left < HAIR
}

/// Halves go away from zero.
fn round(number: f64) -> f64 {
    round_down(number.abs() + 0.5).copysign(number) + 0.0
}

#[inline]
fn finite(number: f64) -> Result<f64, Undefined> {
    if number.is_finite() {
        Ok(number)
    } else {
        Err(if number.is_nan() { Undefined::NoSuchNumber } else { Undefined::Overflow })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Mod,
    Power,
    /// To a number of decimals.
    Round,
}

impl Arithmetic {
    #[inline(always)]
    pub fn apply(self, left: f64, right: f64) -> Result<f64, Undefined> {
        match self {
            Self::Add => finite(left + right),
            Self::Subtract => finite(left - right),
            Self::Multiply => finite(left * right),
            Self::Divide | Self::Mod if right == 0.0 => Err(Undefined::DivisionByZero),
            Self::Divide => finite(left / right),
            Self::Min => Ok(if right < left { right } else { left }),
            Self::Max => Ok(if right > left { right } else { left }),
            Self::Mod => Ok(remainder(left, right)),
            Self::Power => power(left, right),
            Self::Round => {
                let scale = libm::pow(10.0, right.trunc());
                finite(round(left * scale) / scale)
            }
        }
    }
}

/// It has the sign of the divisor, as in a spreadsheet.
fn remainder(number: f64, divisor: f64) -> f64 {
    let [whole, parts] = [number as u32, divisor as u32];
    if f64::from(whole) == number && f64::from(parts) == divisor {
        // Far quicker, and by far the commonest case.
        return f64::from(whole % parts);
    }
    let rest = libm::fmod(number, divisor) + 0.0;
    let rest = if rest != 0.0 && (rest < 0.0) != (divisor < 0.0) { rest + divisor } else { rest };
    if ((divisor - rest) / divisor).abs() < HAIR && rest.fract() != 0.0 { 0.0 } else { rest }
}

#[inline]
fn power(base: f64, exponent: f64) -> Result<f64, Undefined> {
    if base == 2.0 && (0.0..1_000.0).contains(&exponent) && floor(exponent) == exponent {
        // Doubling is by far the commonest power, and a float holds it as its exponent.
        Ok(f64::from_bits((1_023 + as_count(exponent)) << 52))
    } else if base == 0.0 && exponent < 0.0 {
        Err(Undefined::DivisionByZero)
    } else {
        finite(libm::pow(base, exponent))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Floor,
    Ceil,
    Round,
    Abs,
    Sqrt,
    Ln,
    Exp,
}

impl Function {
    #[inline(always)]
    pub fn apply(self, number: f64) -> Result<f64, Undefined> {
        match self {
            Self::Floor => Ok(round_down(number)),
            Self::Ceil => Ok(0.0 - round_down(-number)),
            Self::Round => Ok(round(number)),
            Self::Abs => Ok(number.abs()),
            Self::Sqrt => finite(number.sqrt()),
            Self::Ln if number <= 0.0 => Err(Undefined::NoSuchNumber),
            Self::Ln => Ok(libm::log(number)),
            Self::Exp => finite(libm::exp(number)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
}

impl Comparison {
    #[inline(always)]
    pub fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Less => !at_least(left, right),
            Self::AtMost => at_least(right, left),
            Self::Equal => (left - right).abs() < HAIR,
        }
    }
}

/// What `roll`, `normal` and their like draw from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Die {
    Roll,
    Uniform,
    Normal,
    Lognormal,
    Beta,
    /// It has no second parameter.
    Exponential,
}

impl Die {
    /// Why it cannot be drawn, as far as the parameters that are known before play show.
    pub fn check(self, first: Option<f64>, second: Option<f64>) -> Result<(), Undefined> {
        let draw = |bits| self.draw(first.unwrap_or(1.0), second.unwrap_or(1.0), bits).map(|_| ());
        match (self, first.and(second).is_some()) {
            (Self::Roll | Self::Uniform | Self::Normal, false) => Ok(()),
            (Self::Lognormal | Self::Exponential, true) => draw(u64::MAX),
            _ => draw(0),
        }
    }

    #[inline(always)]
    pub fn draw(self, first: f64, second: f64, bits: u64) -> Result<f64, Undefined> {
        match self {
            Self::Roll => match (round_down(first), round_down(second)) {
                (low, high) if low > high => Err(Undefined::BackwardsRange),
                (low, high) if high - low >= ALL_WHOLE => finite(floor(low + fraction(bits) * (high - low))),
                (low, high) => Ok(low + below(as_count(high - low) + 1, bits) as i64 as f64),
            },
            Self::Uniform if !at_least(second, first) => Err(Undefined::BackwardsRange),
            Self::Uniform => finite(first + fraction(bits) * (second - first)),
            Self::Normal if second < 0.0 => Err(Undefined::NegativeSpread),
            Self::Normal => finite(first + second * bell(Stream::from(bits))),
            Self::Lognormal if first < 0.0 || second < 0.0 => Err(Undefined::NegativeLognormal),
            Self::Lognormal => finite(skewed::lognormal(first, second, bits)),
            Self::Beta if first > 0.0 && second > 0.0 => finite(skewed::beta(first, second, bits)),
            Self::Beta => Err(Undefined::ShapelessBeta),
            Self::Exponential if first < 0.0 => Err(Undefined::NegativeMean),
            Self::Exponential => finite(skewed::exponential(first, bits)),
        }
    }
}
