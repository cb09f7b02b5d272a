//! The accounts of one loot table, which the ledger can fill in one go.

use crate::model::*;

/// A few accounts whose flows lie side by side, as those of a loot table do.
pub(in crate::play) struct LootAccounts {
    pub(super) resources: [ResourceId; 8],
    pub(super) first_flow: FlowId,
}

impl LootAccounts {
    pub fn of(accounts: &[Account]) -> Option<Self> {
        let Account { flow: first_flow, resource } = *accounts.first()?;
        let mut resources = [resource; _];
        for (place, account) in accounts.iter().enumerate() {
            *resources.get_mut(place).filter(|_| account.flow == first_flow + place)? = account.resource;
        }
        Some(Self { resources, first_flow })
    }

    #[inline]
    pub fn those(&self, Overfull(mut places): Overfull) -> impl Iterator<Item = Account> {
        std::iter::from_fn(move || {
            let place = places.trailing_zeros() as usize;
            let resource = *self.resources.get(place)?;
            places &= places - 1;
            Some(Account { flow: self.first_flow + place, resource })
        })
    }
}

/// Those of some accounts whose stocks are over their caps, a bit for each.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::play) struct Overfull(pub(super) u8);
