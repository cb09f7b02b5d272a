//! What a line of a policy can name, and what that needs.

use super::plan::List;
use crate::model::description::Thing;
use crate::model::*;

/// A condition may read a whole family, and each need costs a search for what gives it.
pub const MOST_NEEDS: usize = 32;

/// What a line can name.
pub struct Doing {
    pub list: List,
    pub verb: String,
    /// None for `rest`, and several for `upgrade cheapest` and for a family's thing.
    pub things: Vec<Thing>,
    pub needs: Vec<Need>,
    /// For a family's thing. Its members have no doings of their own.
    pub choice: Option<Choice>,
}

pub struct Need {
    pub slot: Slot,
    pub is_price: bool,
    /// A test that holds while it is lacking.
    pub lack: String,
}

/// What a line chooses among.
pub struct Choice {
    pub family: FamilyId,
    pub thing: String,
    /// A formula for a member's price, unless all have the same.
    pub price: Option<String>,
}

impl Doing {
    pub fn purchase(&self) -> Option<PurchaseId> {
        if let (&[Thing::Purchase(id)], None) = (&self.things[..], &self.choice) { Some(id) } else { None }
    }

    pub fn prices(&self) -> impl Iterator<Item = Slot> {
        self.needs.iter().filter(|need| need.is_price).map(|need| need.slot)
    }

    pub fn competes_with(&self, other: &Self) -> bool {
        self.prices().any(|slot| other.prices().any(|own| own == slot))
    }
}
