//! The names of warnings, which a scenario's `allow` list can silence.

use super::node::Node;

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
    SplitNumber,
    RoundedValue,
    PointGroups,
    OddPercent,
    NoChange,
    MissingColumn,
    BareRow,
    RowsOutOfOrder,
    RowNumbers,
    SeveralLists,
    SummaryRow,
    NumberedComment,
    SimilarName,
    OwnChances,
    HeadingUnit,
    GivesNothing,
    NoExtraRolls,
    RangeIsSubtraction,
    RoundedMinutes,
    UnusedEvent,
    UnusedPurchase,
    UnusedQueue,
    NoSlots,
    JobTooLong,
    StrayAbort,
    UnreadVariable,
    StaleWeights,
    BeforeTheList,
    StuckWaiting,
    CrowdedDay,
    QuittersLeftOut,
    AllLootLost,
    Overruled,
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
        "split_number",
        "rounded_value",
        "point_groups",
        "odd_percent",
        "no_change",
        "missing_column",
        "bare_row",
        "rows_out_of_order",
        "row_numbers",
        "several_lists",
        "summary_row",
        "numbered_comment",
        "similar_name",
        "own_chances",
        "heading_unit",
        "gives_nothing",
        "no_extra_rolls",
        "range_is_subtraction",
        "rounded_minutes",
        "unused_event",
        "unused_purchase",
        "unused_queue",
        "no_slots",
        "job_too_long",
        "stray_abort",
        "unread_variable",
        "stale_weights",
        "before_the_list",
        "stuck_waiting",
        "crowded_day",
        "quitters_left_out",
        "all_loot_lost",
        "overruled",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether the `allow` list of this scenario, in its normal form, names it.
    pub(super) fn is_allowed_in(self, tree: &Node) -> bool {
        tree.get("allow").items().iter().any(|name| name.text() == Some(self.name()))
    }

    /// A notice is about something that works, and may not be what was meant. It does not fail `--strict`.
    pub fn is_notice(self) -> bool {
        matches!(
            self,
            Self::NoChange
                | Self::NoExtraRolls
                | Self::RangeIsSubtraction
                | Self::RoundedMinutes
                | Self::AllLootLost
                | Self::StaleWeights
                | Self::Overruled
        )
    }
}
