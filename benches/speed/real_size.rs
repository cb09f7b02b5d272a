//! How time grows with the size of a family, and what timers and rates cost.

use std::path::Path;
use std::time::Instant;

use balance_sim::Simulation;

use super::{Bench, MOD_GRID, VILLAGE, median};

const ALBUM: &str = "scenarios/examples/album.toml";

pub fn as_families_grow(bench: &Bench) {
    let name = "a raid of album with 10× the members";
    if bench.wants(name) {
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let for_a_raid = |members: u32, playthroughs: u32| {
            let changes = [format!("each.sticker.count={members}"), format!("run.playthroughs={playthroughs}")];
            let scenario = bench.scenario("album.toml", ALBUM, "remove = 'checks'\nrun.max_raids = 1e6");
            let simulation = Simulation::load(scenario, &changes.each_ref().map(String::as_str)).unwrap();
            let start = Instant::now();
            let findings = one_thread.install(|| simulation.run()).unwrap();
            let raids = findings.metric("collector", "total.raids.mean").unwrap().value.unwrap();
            start.elapsed().as_secs_f64() / (raids * f64::from(playthroughs))
        };
        let ratio = median((0..3).map(|_| for_a_raid(6_820, 400) / for_a_raid(682, 4_000)).collect());
        println!("{name:<56}{ratio:>7.2}   3 or less");
    }

    let loading = |members: u32| {
        let row =
            |(shop, level): (u32, u32)| format!("Shop {shop},{level},{},{},{}\n", level * 90 + shop, level * 7, level);
        let rows = (0..members).flat_map(|shop| (1..=100).map(move |level| (shop, level))).map(row);
        std::fs::write(
            bench.path(&format!("shops{members}.csv")),
            "Name,Level,Cost,Income,Minutes\n".to_string() + &String::from_iter(rows),
        )
        .unwrap();
        let scenario = format!(
            "resources.gold = {{ start = 100, per_hour = 'sum(shop.income[count.build] for shop)' }}
            policies.p.spend = 'buy build with lowest shop.cost[count.build + 1]'
            [each.shop]\nfile = 'shops{members}.csv'\nlevel = 'Level'\n[each.shop.purchases.build]\nlimit = 'levels(shop.cost)'
            cost.gold = 'shop.cost[count.build + 1]'\ntakes = 'shop.minutes[count.build + 1]'"
        );
        let path = bench.path(&format!("shops{members}.toml"));
        std::fs::write(&path, scenario).unwrap();
        bench.sim(&path, "validate")
    };
    bench.ratio("loading 5,000 members with 100 levels against 500", "about 10", 3, loading(5_000), loading(500));
    bench.peak_memory("memory in MB: loading 5,000 members with 100 levels", 500, loading(5_000));
}

pub fn as_timers_grow(bench: &Bench) {
    let everyone = |scenario: &Path, playthroughs| bench.playing(scenario, "everyone", playthroughs, 1);
    let shipped = VILLAGE.path();
    bench.ratio(
        "village against mod_grid",
        "10 or less",
        3,
        everyone(&shipped, 20_000),
        everyone(&MOD_GRID.path(), 20_000),
    );
    let village = |days: u32, copies: u32| {
        let own = format!(
            "remove = 'checks'\nallow = 'unread_variable'\ncalendar = {{ quit_chance = 0, max_days = {days} }}\neach.building.copies = 'if(building.most > 1, {copies}, 1) * building.most'"
        );
        everyone(&bench.scenario(&format!("village{days}_{copies}.toml"), VILLAGE.file, &own), 2_000)
    };
    bench.ratio("village with 10× the days", "12 or less", 3, village(600, 1), village(60, 1));
    bench.ratio("village with 10× the buildings", "12 or less", 3, village(60, 10), village(60, 1));

    let year = |name: &str, bars: &str| {
        let scenario = format!(
            "calendar = {{ session_minutes = 0, max_days = 365 }}\nevents.dig = {{ on = 'login', then = 'ore += roll(10, 30)' }}
            variables = {{ ore = {{ min = 0, per_hour = -2 }}, bars.per_hour = '{bars}' }}\nmeasures.made = 'bars + ore'\n[policies.p]"
        );
        std::fs::write(bench.path(name), scenario).unwrap();
        bench.playing(&bench.path(name), "p", 5_000, 1)
    };
    let [switching, fixed] =
        [("switching.toml", "if(ore > 0, 2, 0)"), ("fixed.toml", "2")].map(|(name, bars)| year(name, bars));
    bench.ratio("a year of a rate that switches daily against a fixed one", "", 3, switching, fixed);
}
