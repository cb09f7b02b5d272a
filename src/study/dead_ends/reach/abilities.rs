//! What a player is willing to spend on.

use std::collections::BTreeSet;

use crate::model::*;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Abilities {
    pub buys_cells: bool,
    pub(super) upgrades_all: bool,
    pub(super) stations: BTreeSet<StationId>,
    pub(super) exchanges: BTreeSet<ExchangeId>,
    pub(super) purchases: BTreeSet<PurchaseId>,
}

impl Abilities {
    pub fn all(game: &Game) -> Self {
        Self {
            buys_cells: true,
            upgrades_all: true,
            stations: BTreeSet::new(),
            exchanges: game.exchanges.indices().collect(),
            purchases: game.purchases.indices().collect(),
        }
    }

    pub fn without_cells(self) -> Self {
        Self { buys_cells: false, ..self }
    }

    pub fn of<'a>(lines: impl Iterator<Item = &'a Line<Action>>) -> Self {
        let mut abilities = Self::default();
        for line in lines {
            match line.does {
                Action::BuyCell => abilities.buys_cells = true,
                Action::UpgradeCheapest => abilities.upgrades_all = true,
                Action::Upgrade(station) => _ = abilities.stations.insert(station),
                Action::Exchange { max: Some(Value::Fixed(0.0)), .. } => {}
                Action::Exchange { exchange, .. } => _ = abilities.exchanges.insert(exchange),
                Action::Buy { max: Some(Value::Fixed(0.0)), .. } => {}
                Action::Buy { .. } | Action::BuyChosen { .. } | Action::SaveFor(_) | Action::SaveForChosen(_) => {
                    abilities.purchases.extend(line.does.purchases())
                }
            }
        }
        abilities
    }
}
