//! Scenario format 1: every key, with its kind, default and description.
//!
//! Loading, key paths, `sim values` and `sim schema` all read this one description.

use super::Warning;
use super::shape::Presence::{Default, Directive, Implied, Optional, Required};
use super::shape::Reads::{Constants, ConstantsAndLuck, State, StateAndLuck};
use super::shape::Shape::{Definitions, List, Mapping, Range, Record, Short, Value};
use super::shape::{Field, Leaf, Shape};
use super::sheet::DECLARED_UNITS;
use crate::model::Occasion;
use crate::model::limits::{self, ENTRIES};

pub const VERSION: u64 = 1;

const MOST: u64 = limits::QUANTITY as u64;

const fn whole(min: u64, max: u64) -> Shape {
    Shape::Leaf(Leaf::Whole { min, max })
}

/// A whole number that sets something up, and so is known before play.
const fn setting(min: u64, max: u64) -> Shape {
    Value(Leaf::Whole { min, max }, Constants)
}

const fn count(min: u64, max: u64) -> Shape {
    Value(Leaf::Whole { min, max }, State)
}

const AMOUNTS: Shape = Mapping(&count(0, MOST));
const COST: Shape = Mapping(&Value(Leaf::Price, State));
const WEIGHTS: Shape = Mapping(&Value(Leaf::Weight, State));
const SHARE: Shape = Value(Leaf::Share, State);
const PERIOD: Shape = Value(Leaf::Minutes, Constants);
const START: Shape = Value(Leaf::Number, ConstantsAndLuck);
const FORMULA: Shape = Value(Leaf::Number, State);
const ROLLS: Shape = Value(Leaf::Rolls, State);
const EFFECTS: Shape = List(&TEXT);
const CONDITION: Shape = Shape::Leaf(Leaf::Condition);

const NAME: Shape = Shape::Leaf(Leaf::Name);
const TEXT: Shape = Shape::Leaf(Leaf::Text);
const BOUND: Shape = Shape::Leaf(Leaf::Bound);
const CELLS: Shape = List(&Shape::Leaf(Leaf::CellKey));
const TIERS: Shape = List(&Record(TIER));
const PLAYTHROUGHS: Shape = whole(1, limits::PLAYTHROUGHS);

/// One cell of a family: a number, or text.
pub const CELL: Shape = Value(Leaf::Number, Constants);
pub const FACTOR: Shape = Shape::Leaf(Leaf::Rate);

pub static SCENARIO: Shape = Record(TOP_LEVEL);

#[rustfmt::skip]
pub const TOP_LEVEL: &[Field] = &[
    Field::new("format", whole(1, VERSION), Directive, "The version of the scenario format. Left out, it is 1."),
    Field::new("name", TEXT, Optional, "The title of the reports. Left out, it is the file's name. It is not inherited."),
    Field::new("extends", List(&TEXT), Directive, "Files to read first, in order, relative to this one."),
    Field::new("remove", List(&TEXT), Directive, "Key paths to drop from what was inherited."),
    Field::new("tables", Definitions("table", limits::FILES, &Record(TABLE)), Directive, "Spreadsheets with a row for each thing, read before this file's own keys."),
    Field::new("set", Mapping(&TEXT), Directive, "Single values to change last, by key path, as --set does."),
    Field::new("allow", List(&Shape::Leaf(Leaf::Word(Warning::NAMES))), Optional, "Warnings to silence, and doubts about sheets to accept."),
    Field::new("words", Record(WORDS), Optional, "What reports call a raid.").fixed(),
    Field::new("report", Record(REPORT), Optional, "What reports open with, draw and leave out.").fixed(),
    Field::new("stats", List(&NAME), Optional, "The stats that units have and encounters test."),
    Field::new("run", Record(RUN), Implied, "How much to play, and when a playthrough ends.").fixed(),
    Field::new("constants", Definitions("constant", ENTRIES, &Shape::Constant), Optional, "Numbers with a name, and lists of numbers, for formulas to use."),
    FORMULAS,
    VARIABLES,
    RESOURCES,
    Field::new("stations", Definitions("station", ENTRIES, &Record(STATION)), Optional, "Stores that cap a resource."),
    Field::new("upgrades", Record(UPGRADES), Optional, "The upgrade ladder of stations without their own."),
    Field::new("units", Definitions("unit", ENTRIES, &Record(UNIT)), Optional, "Types of unit that can be in the roster."),
    Field::new("crew", Record(CREW), Implied, "Who goes on a raid, and what that adds."),
    Field::new("encounters", Definitions("encounter", ENTRIES, &Record(ENCOUNTER)), Optional, "Tests that a crew may meet."),
    TARGETS,
    Field::new("upkeep", Record(UPKEEP), Optional, "What the roster costs over time."),
    Field::new("exchanges", Definitions("exchange", ENTRIES, &Record(EXCHANGE)), Optional, "Trades between resources."),
    EVENTS,
    PURCHASES,
    Field::new("queues", Definitions("queue", ENTRIES, &Record(QUEUE)), Optional, "Builders, furnaces or fields: each slot works on one purchase that takes time."),
    Field::new("calendar", Record(CALENDAR), Optional, "Play in days and sessions."),
    Field::new("grid", Record(GRID), Optional, "The board of cells to unlock."),
    MILESTONES,
    MEASURES,
    Field::new("each", Definitions("family", limits::FAMILIES, &Record(FAMILY)), Optional, "Tables of like things, with the rules that each of them follows."),
    Field::new("policies", Definitions("policy", ENTRIES, &Record(POLICY)), Required, "Kinds of player."),
    Field::new("checks", Definitions("check", ENTRIES, &Record(CHECK)), Optional, "What counts as balanced.").fixed(),
];

#[rustfmt::skip]
const FORMULAS: Field = Field::new("formulas", Definitions("formula", ENTRIES, &FORMULA), Optional, "Numbers and conditions with a name, worked out wherever it is used.");
#[rustfmt::skip]
const VARIABLES: Field = Field::new("variables", Definitions("variable", ENTRIES, &Short("start", &Record(VARIABLE))), Optional, "Real numbers that each player has, such as a skill or a pity counter.");
#[rustfmt::skip]
const RESOURCES: Field = Field::new("resources", Definitions("resource", limits::RESOURCES, &Record(RESOURCE)), Optional, "Things that players hold.");
#[rustfmt::skip]
const TARGETS: Field = Field::new("targets", Definitions("target", ENTRIES, &Record(TARGET)), Optional, "Places to raid. Without a calendar, one is needed.");
#[rustfmt::skip]
const EVENTS: Field = Field::new("events", Definitions("event", ENTRIES, &Record(EVENT)), Optional, "Things that happen, surely or by chance.");
#[rustfmt::skip]
const PURCHASES: Field = Field::new("purchases", Definitions("purchase", ENTRIES, &Record(PURCHASE)), Optional, "Things that a policy can buy.");
#[rustfmt::skip]
const MILESTONES: Field = Field::new("milestones", Definitions("milestone", ENTRIES, &CONDITION), Optional, "Moments to time, each with its condition.");
#[rustfmt::skip]
const MEASURES: Field = Field::new("measures", Definitions("measure", ENTRIES, &Short("value", &Record(MEASURE))), Optional, "Metrics of your own.").fixed();

#[rustfmt::skip]
const FAMILY: &[Field] = &[
    Field::new("file", List(&TEXT), Directive, "A sheet with a row for each member, or several. The first gives the members, and the others add columns."),
    Field::new("count", setting(0, limits::MEMBERS as u64), Optional, "In place of rows, so many members, named 1, 2, 3 and so on.").fixed(),
    Field::new("name", TEXT, Optional, "The column that names a member. Left out, it is the first."),
    Field::new("level", TEXT, Directive, "The column that numbers a member's rows. Left out, they count from 1."),
    Field::new("columns", Mapping(&TEXT), Directive, "Other names for columns, such as ATK = \"attack\"."),
    Field::new("ignore", List(&TEXT), Directive, "Headings of columns to pass over."),
    Field::new("units", Mapping(&TEXT), Directive, "What a column's bare numbers are in: seconds, minutes, hours, days or %."),
    Field::new("copies", setting(0, limits::MEMBERS as u64), Optional, "How many members take each row's place.").fixed(),
    Field::new("scale", Mapping(&FACTOR), Optional, "What every number in a column is multiplied by."),
    Field::new("rows", Shape::Rows, Optional, "Each member's cells, with a list for levels. Beside a file, the cells to change."),
    FORMULAS, VARIABLES, RESOURCES, TARGETS, EVENTS, PURCHASES, MILESTONES, MEASURES,
];

#[rustfmt::skip]
pub const TABLE: &[Field] = &[
    Field::new("file", TEXT, Required, "A CSV file, a JSON file or a workbook, relative to this file. FILE#SHEET picks a sheet."),
    Field::new("into", TEXT, Optional, "The key path where the rows go. Left out, it is the table's name."),
    Field::new("name", TEXT, Optional, "The heading of the column that names a row. Left out, the first, or Name after a column of ids."),
    Field::new("columns", Mapping(&TEXT), Optional, "The key that a heading stands for, such as Duration = \"minutes\"."),
    Field::new("units", Mapping(&Shape::Leaf(Leaf::Word(DECLARED_UNITS))), Optional, "What a column's bare numbers are in, such as Wait = \"seconds\"."),
    Field::new("set", Mapping(&TEXT), Optional, "Key paths to set for each row, such as \"targets.{Table}.loot.{Item}\" = \"Weight\"."),
    Field::new("ignore", List(&TEXT), Optional, "Headings of columns to pass over."),
];

#[rustfmt::skip]
const RUN: &[Field] = &[
    Field::new("playthroughs", PLAYTHROUGHS, Default("10000"), "Playthroughs for each policy."),
    Field::new("seed", whole(0, u64::MAX), Default("1"), "Picks the luck. The same seed gives the same results."),
    Field::new("max_raids", whole(0, limits::RAIDS), Default("10000"), "A playthrough ends after this many raids. With a calendar, it defaults to its limit."),
    Field::new("until", CONDITION, Optional, "A playthrough is finished when this holds. With a grid, it defaults to full_unlock."),
    Field::new("progress", List(&NAME), Optional, "The milestones, or their beginnings up to a dot, that end a dry spell."),
    Field::new("max_playthroughs", PLAYTHROUGHS, Optional, "The most that a close check may play. Left out, 100 times playthroughs."),
    Field::new("confidence", Shape::Leaf(Leaf::Confidence), Default("0.99"), "How sure each check's verdict is."),
];

#[rustfmt::skip]
const RESOURCE: &[Field] = &[
    Field::new("start", setting(0, MOST), Default("0"), "The stock at the start."),
    Field::new("per_roll", Range(MOST), Default("1"), "Units that one loot roll gives."),
    Field::new("per_hour", Value(Leaf::Rate, State), Optional, "Units that come in each hour, in play or away."),
];

#[rustfmt::skip]
const STATION: &[Field] = &[
    Field::new("stores", NAME, Required, "The resource that it caps."),
    Field::new("cap", setting(0, MOST), Required, "The most that it holds before any upgrade."),
    Field::new("tiers", TIERS, Optional, "Its own upgrade ladder, in place of upgrades.tiers."),
];

const UPGRADES: &[Field] = &[Field::new("tiers", TIERS, Optional, "The upgrades, in the order of purchase.")];

const TIER: &[Field] = &[
    Field::new("cost", AMOUNTS, Required, "The price, paid all at once."),
    Field::new("cap", setting(0, MOST), Required, "How much it adds to the cap."),
];

#[rustfmt::skip]
const UNIT: &[Field] = &[
    Field::new("stats", Mapping(&Range(limits::STAT)), Implied, "Each is rolled once, when a unit joins. One left out is 0."),
    Field::new("start", setting(0, limits::ROSTER), Default("0"), "How many are in the roster at the start."),
    Field::new("unlock", CONDITION, Optional, "When it enters the pool of recruits. Left out, it is there from the start."),
    Field::new("recruit_weight", Value(Leaf::Weight, State), Default("1"), "Its odds among the unlocked types."),
    Field::new("auto_pass", List(&NAME), Optional, "Encounters that a crew with this unit always passes."),
];

#[rustfmt::skip]
const CREW: &[Field] = &[
    Field::new("size", count(0, limits::ROSTER), Default("3"), "The most units on one raid."),
    Field::new("max_roster", count(0, limits::ROSTER), Default("12"), "The most units that a player can have."),
    Field::new("extra_rolls", ROLLS, Default("0"), "Loot rolls added to each raid, such as crew.luck / 10."),
    Field::new("max_rolls", ROLLS, Optional, "The most loot rolls in a raid, such as crew.strength."),
];

#[rustfmt::skip]
const ENCOUNTER: &[Field] = &[
    Field::new("stats", List(&NAME), Optional, "The stats that it tests, summed over the crew."),
    Field::new("loot_lost", SHARE, Default("0.5"), "The share of the loot rolls that a failure costs."),
    Field::new("on_pass", EFFECTS, Optional, "Effects when the crew passes."),
    Field::new("on_fail", EFFECTS, Optional, "Effects when the crew fails."),
];

#[rustfmt::skip]
const TARGET: &[Field] = &[
    Field::new("minutes", Value(Leaf::Minutes, StateAndLuck), Default("1"), "How long a raid takes."),
    Field::new("cost", COST, Optional, "The price of one raid."),
    Field::new("unlock", CONDITION, Optional, "When it opens. Left out, it is open from the start."),
    Field::new("requires", CONDITION, Optional, "It is available only while this holds."),
    Field::new("loot", WEIGHTS, Optional, "The odds in one loot roll of each resource, event or nothing."),
    Field::new("loot_rolls", Range(MOST), Default("1"), "Loot rolls in a raid, before the crew and encounters count."),
    Field::new("per_roll", Mapping(&Range(MOST)), Optional, "Units for one roll here, in place of the resource's own."),
    Field::new("encounters", WEIGHTS, Optional, "The odds of each kind of encounter."),
    Field::new("encounter_count", Range(limits::PER_RAID), Optional, "Encounters in a raid. Left out, 1 where there are any."),
    Field::new("encounter_chance", SHARE, Optional, "The chance that each encounter that is drawn is met. Left out, 1."),
    Field::new("threshold", Range(MOST), Optional, "What the crew's tested stats must reach. Needed with encounters."),
    Field::new("stats", List(&NAME), Optional, "Stats that every encounter here tests, in place of its own."),
    Field::new("recruit_chance", SHARE, Default("0"), "The chance that a raid brings a recruit."),
    Field::new("then", EFFECTS, Optional, "Effects after the loot and the recruit."),
];

#[rustfmt::skip]
const UPKEEP: &[Field] = &[
    Field::new("every_minutes", PERIOD, Required, "Upkeep falls due at each multiple of this."),
    Field::new("per_unit", AMOUNTS, Required, "What each unit in the roster costs."),
    Field::new("desert_after", setting(1, MOST), Optional, "Misses in a row at which the newest unit leaves. Left out, never."),
];

#[rustfmt::skip]
const EXCHANGE: &[Field] = &[
    Field::new("pay", Mapping(&count(1, MOST)), Required, "What one trade takes."),
    Field::new("get", Mapping(&count(1, MOST)), Required, "What one trade gives."),
    Field::new("every_minutes", PERIOD, Optional, "It opens once at each multiple of this. Left out, it is always open."),
];

#[rustfmt::skip]
const GRID: &[Field] = &[
    Field::new("cols", whole(1, limits::GRID_COLS), Required, "The board's width.").fixed(),
    Field::new("rows", whole(1, limits::GRID_ROWS), Required, "The board's height.").fixed(),
    Field::new("paid_in", NAME, Required, "The resource that buys cells."),
    Field::new("free_within", whole(0, MOST), Default("0"), "Cells whose column and row are both below this are free.").fixed(),
    Field::new("tiers", Definitions("grid tier", ENTRIES, &Record(GRID_TIER)), Optional, "The price of each ring of cells."),
    Field::new("sequence", CELLS, Optional, "Every cell that is not free, as \"col,row\", in the order of sale."),
    Field::new("purchased", CELLS, Optional, "Cells owned at the start, or \"all\"."),
];

#[rustfmt::skip]
const GRID_TIER: &[Field] = &[
    Field::new("within", whole(1, MOST), Required, "Holds cells whose column and row are both below this.").fixed(),
    Field::new("cost", count(0, MOST), Required, "The price of each of its cells."),
];

#[rustfmt::skip]
const POLICY: &[Field] = &[
    Field::new("like", NAME, Optional, "Another policy, whose keys this one starts from."),
    Field::new("raid", List(&TEXT), Optional, "Targets in order of preference: TARGET, or TARGET if CONDITION. With a calendar, also rest."),
    Field::new("random_raid_chance", SHARE, Default("0"), "The chance of taking any available target instead."),
    Field::new("crew", Shape::Leaf(Leaf::Word(&["best", "random"])), Default("best"), "How the crew is picked."),
    Field::new("spend", List(&TEXT), Optional, "After each raid: upgrade STATION, upgrade cheapest, buy cell, exchange NAME, buy NAME, or save for NAME."),
    Field::new("variables", Mapping(&START), Optional, "Other starting values for these players."),
    Field::new("calendar", Record(HABITS), Optional, "Other habits for these players."),
    Field::new("mix", Mapping(&Value(Leaf::Weight, Constants)), Optional, "Makes this a population: the odds of playing as each other policy."),
];

#[rustfmt::skip]
const CHECK: &[Field] = &[
    Field::new("metric", TEXT, Required, "What to judge, such as full_unlock.hours.p50."),
    Field::new("policy", List(&NAME), Optional, "The policies to judge. Left out, all of them."),
    Field::new("relative_to", NAME, Optional, "Judge the ratio to the same metric under this policy."),
    Field::new("min", BOUND, Optional, "The least value that passes."),
    Field::new("max", BOUND, Optional, "The greatest value that passes."),
];

#[rustfmt::skip]
const WORDS: &[Field] = &[
    Field::new("raid", TEXT, Optional, "One of them, such as pull."),
    Field::new("raids", TEXT, Optional, "Several. Left out, it follows from raid."),
    Field::new("names", Mapping(&TEXT), Optional, "What reports show in place of a name, such as lamp = \"Miner's Lamp\"."),
];

#[rustfmt::skip]
const REPORT: &[Field] = &[
    Field::new("headline", List(&TEXT), Optional, "The milestones, measures, queues and metrics that every report opens with."),
    Field::new("follow", List(&TEXT), Optional, "The resources, variables and formulas that are drawn over time."),
    Field::new("hide", List(&TEXT), Optional, "Helpers to keep off the pages. The CSV files still have them."),
    Field::new("note", TEXT, Optional, "A few words for the reader, under the title."),
];

#[rustfmt::skip]
const VARIABLE: &[Field] = &[
    Field::new("start", START, Default("0"), "Its value at the start, which may be drawn, as in normal(1, 0.2)."),
    Field::new("min", Value(Leaf::Number, Constants), Optional, "It is never below this."),
    Field::new("max", Value(Leaf::Number, Constants), Optional, "It is never above this."),
    Field::new("per_hour", FORMULA, Optional, "How much it changes in each hour, in play or away."),
];

#[rustfmt::skip]
const MEASURE: &[Field] = &[
    Field::new("value", FORMULA, Required, "What to measure."),
    Field::new("at", CONDITION, Optional, "It is taken when this first holds. Left out, at the end."),
    Field::new("by_day", setting(1, limits::DAYS), Optional, "In place of at: it is taken when this day ends, or when the playthrough does if that is sooner."),
];

#[rustfmt::skip]
const EVENT: &[Field] = &[
    Field::new("on", Shape::Leaf(Leaf::Word(Occasion::NAMES)), Optional, "It is run at each of these moments."),
    Field::new("when", CONDITION, Optional, "It is run once, when this first holds."),
    Field::new("every_minutes", PERIOD, Optional, "It is run at each multiple of this much play."),
    Field::new("requires", CONDITION, Optional, "Unless this holds, running it does nothing."),
    Field::new("limit", setting(0, MOST), Optional, "The most times that it happens."),
    Field::new("chance", SHARE, Default("1"), "The chance that it happens when it is run."),
    Field::new("one_of", WEIGHTS, Optional, "The odds of each resource, event or nothing, of which it picks one."),
    Field::new("then", EFFECTS, Optional, "Effects when it happens."),
    Field::new("else", EFFECTS, Optional, "Effects when its chance does not come up."),
];

#[rustfmt::skip]
const PURCHASE: &[Field] = &[
    Field::new("cost", COST, Optional, "The price, in resources and variables."),
    Field::new("unlock", CONDITION, Optional, "When it opens. Left out, it is open from the start."),
    Field::new("requires", CONDITION, Optional, "It is on offer only while this holds."),
    Field::new("limit", setting(0, MOST), Optional, "The most times that it can be bought."),
    Field::new("takes", Value(Leaf::Wait, StateAndLuck), Optional, "Minutes of real time from paying until it is counted. It may be 0."),
    Field::new("queue", NAME, Optional, "The queue in which it needs a free slot while it is under way."),
    Field::new("at_once", count(0, MOST), Optional, "The most of it that can be under way together. Left out, 1."),
    Field::new("then", EFFECTS, Optional, "Effects once it is paid for and counted."),
];

const QUEUE: &[Field] = &[Field::new("slots", count(0, MOST), Default("1"), "How many jobs it works on at once.")];

#[rustfmt::skip]
const CALENDAR: &[Field] = &[
    Field::new("session_minutes", Range(limits::MINUTES as u64), Required, "Raids start until this much of a session has been played."),
    Field::new("sessions_per_day", Range(limits::SESSIONS_PER_DAY), Default("1"), "Sessions in a day, spread evenly over it."),
    Field::new("quit_chance", SHARE, Default("0"), "The chance of quitting at the end of each day."),
    Field::new("max_days", setting(1, limits::DAYS), Default("365"), "A playthrough ends after this many days."),
];

#[rustfmt::skip]
const HABITS: &[Field] = &[
    Field::new("session_minutes", Range(limits::MINUTES as u64), Optional, "In place of the calendar's."),
    Field::new("sessions_per_day", Range(limits::SESSIONS_PER_DAY), Optional, "In place of the calendar's."),
    Field::new("quit_chance", SHARE, Optional, "In place of the calendar's."),
];
