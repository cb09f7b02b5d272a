//! The names of warnings, which a scenario's `allow` list can silence.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    CostAboveCap,
    NoSource,
    ExchangeNeverFits,
    Unreachable,
    NoStartingUnit,
    NeverBuysCells,
    ShadowedLine,
    ImpossibleThreshold,
    WeightsTotal,
    ProfitLoop,
    NoEncounters,
    ShareAboveOne,
    EmptyValue,
    ScenarioMoved,
}

impl Warning {
    /// In the order of the variants.
    pub const NAMES: &[&str] = &[
        "cost_above_cap",
        "no_source",
        "exchange_never_fits",
        "unreachable",
        "no_starting_unit",
        "never_buys_cells",
        "shadowed_line",
        "impossible_threshold",
        "weights_total",
        "profit_loop",
        "no_encounters",
        "share_above_one",
        "empty_value",
        "scenario_moved",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}
