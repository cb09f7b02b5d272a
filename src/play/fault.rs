//! Things that go wrong only while playing, such as a division by zero.

use crate::model::{Undefined, limits};
use crate::words::whole;

/// A rule that cannot be carried out. Boxed, so that results stay small on the hot path.
pub(super) type Played<T = ()> = Result<T, Box<Broken>>;

#[derive(Clone, Debug)]
pub(super) struct Broken {
    pub key: String,
    pub cause: String,
}

impl Broken {
    #[cold]
    pub fn undefined(key: &str, why: Undefined) -> Box<Self> {
        let cause = match why {
            Undefined::DivisionByZero => "divides by zero",
            Undefined::TooLarge => "comes to more than the limit of 10^15",
        };
        Box::new(Self { key: key.into(), cause: cause.into() })
    }

    #[cold]
    pub fn too_much(key: String, what: &str) -> Box<Self> {
        Box::new(Self { key, cause: format!("takes {what} past the limit of 10^15") })
    }

    #[cold]
    pub fn too_many(key: String, count: u64, what: &str) -> Box<Self> {
        let cause = format!("gives {} {what} in one raid, past the limit of {}", whole(count), whole(limits::PER_RAID));
        Box::new(Self { key, cause })
    }
}

/// A broken rule, and the moment at which it broke.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub key: String,
    pub cause: String,
    pub policy: String,
    pub playthrough: u64,
    /// 0 before the first raid.
    pub raid: u64,
}
