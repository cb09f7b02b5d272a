//! Schedules that were worked out by hand, and each rule of order for jobs.

use crate::frame::*;
use crate::support::*;

/// Without a target, and so without raids.
fn idle(more: &str) -> String {
    format!(
        "resources = {{ gold = {{}}, log = {{}} }}\n{more}\n{}",
        if more.contains("policies.p") { "" } else { "[policies.p]" }
    )
}

/// A purchase that is made once, and writes a digit when it ends.
fn job(name: &str, digit: u32, keys: &str) -> String {
    format!("purchases.{name} = {{ limit = 1, then = [{}], {keys} }}\n", note(digit))
}

#[test]
fn builders_take_the_next_job_as_soon_as_they_are_free() {
    let family = "queues.builders.slots = 'builders'\nrun.until = 'count(house if count.build == 0) == 0'
        each.house.rows = { x.hours = 5, y.hours = 1, z.hours = 3, w.hours = 2 }
        each.house.purchases.build = { limit = 1, takes = 'house.hours * 60', queue = 'builders' }";
    // Shortest first, one builder has 1 and 3 hours and the other 2 and 5. Longest first, they have 5 and 1, and 3 and 2.
    for (builders, order, hours, idle_share) in [
        (1, "lowest", 11.0, 0.0),
        (2, "lowest", 7.0, 3.0 / 14.0),
        (2, "highest", 6.0, 1.0 / 12.0),
        (9, "lowest", 5.0, 34.0 / 45.0),
    ] {
        let policy =
            format!("constants.crew_size = {builders}\npolicies.p.spend = 'buy build with {order} house.hours'");
        let scenario = idle(&format!("{}\n{policy}", family.replace("slots = 'builders'", "slots = 'crew_size'")));
        let metrics = [
            "total.real_hours.mean",
            "total.minutes.max",
            "queue.builders.idle.mean",
            "outcome.finished",
            "total.raids.max",
        ];
        let found = estimates(&scenario, 3, metrics).map(|it| it.value.unwrap());
        found
            .iter()
            .zip([hours, 60.0 * hours, idle_share, 1.0, 0.0])
            .for_each(|(&found, exact)| assert_near(found, exact, 1e-9));
    }
}

#[test]
fn a_job_is_paid_at_once_and_counted_when_it_ends() {
    let more = "resources.gold.start = 9\npurchases.hut = { cost.gold = 4, takes = 2.5, at_once = 5, limit = 2, then = ['x += real_hours * 60'] }
        policies.p.spend = 'buy hut'";
    assert_ends_with(&raids(2, more), &[("gold * 1000 + busy.hut * 100 + count.hut * 10 + left.hut", 1_200.5)]);
    assert_ends_with(&raids(3, more), &[("count.hut * 100 + x + busy.hut + left.hut", 205.0)]);
    assert_always(&raids(9, more), &[("first.hut.raids", 3), ("first.hut.minutes", 3)]);
}

#[test]
fn a_purchase_needs_room_beside_its_like_and_in_its_queue() {
    for (keys, under_way) in
        [("", 1.0), (", at_once = 9", 4.0), (", at_once = 9, queue = 'q'", 3.0), (", at_once = 2, queue = 'q'", 2.0)]
    {
        let more = format!(
            "queues.q.slots = '3.9 + x'\npurchases.p = {{ takes = 9, limit = 4{keys} }}\npolicies.p.spend = 'buy p'"
        );
        let in_the_queue = if keys.contains("queue") { under_way } else { 0.0 };
        assert_ends_with(
            &raids(1, &more),
            &[("busy.p * 100 + busy.q * 10 + free.q", under_way * 100.0 + in_the_queue * 9.0 + 3.0)],
        );
    }
}

#[test]
fn jobs_that_end_together_do_so_in_the_order_in_which_they_began() {
    let jobs =
        [job("a", 1, "takes = 3"), job("b", 2, "takes = 5"), job("c", 3, "takes = 2, requires = 'first.a'")].concat();
    let later = format!("events.go = {{ on = 'start', then = ['do late after 5'] }}\nevents.late.then = [{}]", note(4));
    assert_logs(&idle(&format!("{jobs}{later}\npolicies.p.spend = ['buy c', 'buy b', 'buy a']")), 1_423);
}

#[test]
fn a_job_of_no_length_ends_there_and_then_but_needs_a_slot() {
    let jobs =
        [job("now", 1, "takes = 0.001, queue = 'q'"), job("slow", 2, "takes = 1, queue = 'q'"), job("plain", 3, "")]
            .concat();
    let spending = |lines: &str| idle(&format!("queues.q = {{}}\n{jobs}policies.p.spend = [{lines}]"));
    assert_logs(&spending("'buy now', 'buy plain', 'buy slow'"), 132);
    assert_logs(&spending("'buy slow', 'buy now', 'buy plain'"), 321);
}

#[test]
fn an_event_comes_at_least_a_second_later() {
    let more =
        "events.go = { on = 'start', then = ['do late after 0'] }\nevents.late.then = ['log = real_hours * 3600']";
    assert_logs(&idle(more), 1);
}

#[test]
fn hurry_takes_time_off_the_first_job_to_end() {
    let jobs = [job("long", 1, "takes = 60, queue = 'q'"), job("short", 2, "takes = 30, queue = 'q'")].concat();
    let hurried = |effects: &str| {
        let skip = format!("purchases.skip = {{ limit = 1, then = [{effects}, {}] }}", note(3));
        idle(&format!("queues.q.slots = 2\n{jobs}{skip}\npolicies.p.spend = ['buy long', 'buy short', 'buy skip']"))
    };
    for (effects, log, [long, short]) in [
        ("'hurry q by 10'", 321, [60, 20]),
        ("'hurry long by 45'", 312, [15, 30]),
        ("'hurry long by 30'", 312, [30, 30]),
        ("'hurry q by 99', 'hurry q by 20'", 231, [40, 0]),
        ("'hurry short by left.short', 'hurry short by 9'", 231, [60, 0]),
    ] {
        assert_always(
            &hurried(effects),
            &[("total.final.log", log), ("first.long.minutes", long), ("first.short.minutes", short)],
        );
    }
}

#[test]
fn income_is_paid_up_to_each_job_that_ends_in_a_raid() {
    let more =
        "targets.t.minutes = 120\nresources.gold.per_hour = '10 + 100 * count.mine'\npolicies.p.spend = 'buy mine'
        purchases.mine = { takes = 30, limit = 1, then = ['log = gold'] }";
    assert_always(&raids(1, more), &[("total.final.log", 5), ("total.final.gold", 170), ("first.mine.real_hours", 2)]);
}

#[test]
fn a_job_that_ends_while_the_player_is_away_is_marked_but_nobody_spends() {
    let more = "purchases.hut = { takes = 120 }\nmilestones.built = 'count.hut > 0'\npolicies.p.spend = 'buy hut'\ncalendar.sessions_per_day = 2";
    assert_always(&days(2, 0, more), &[("built.real_hours", 2), ("total.count.hut", 4), ("total.real_hours", 38)]);
    let until = days(2, 0, &format!("run.until = 'count.hut == 2'\n{more}"));
    assert_always(&until, &[("total.real_hours", 14), ("total.sessions", 2)]);
}

#[test]
fn the_evening_lasts_until_the_last_job_before_midnight_and_then_the_player_may_quit() {
    let jobs = [job("early", 1, "takes = 1380"), job("at_midnight", 2, "takes = 1440")].concat();
    let more = format!(
        "{jobs}calendar.quit_chance = 1\nresources.gold.per_hour = 1\npolicies.p.spend = ['buy at_midnight', 'buy early']"
    );
    assert_always(&days(9, 0, &more), &[("total.final.log", 1), ("total.final.gold", 23), ("quit.real_hours", 23)]);
}

#[test]
fn at_midnight_the_old_day_is_paid_and_then_come_the_new_day_its_jobs_and_its_events() {
    let more = format!(
        "purchases.p = {{ limit = 1, takes = 1440, then = [{}] }}\nevents.morning = {{ on = 'day', then = [{}] }}
        resources.gold.per_hour = 'day'\npolicies.p.spend = 'buy p'",
        note("day + 5"),
        note("day")
    );
    assert_always(&days(2, 0, &more), &[("total.final.log", 172), ("total.final.gold", 24), ("first.p.days", 2)]);
}

#[test]
fn a_player_waits_only_for_a_job_that_ends_within_the_session() {
    let session = |minutes: u32, more: &str| {
        idle(&format!(
            "calendar = {{ max_days = 1, session_minutes = {minutes} }}\npurchases.p.takes = 10\npolicies.p.spend = 'buy p'\n{more}"
        ))
    };
    assert_always(&session(30, ""), &[("total.minutes", 30), ("total.count.p", 4), ("total.raids", 0)]);
    assert_always(&session(29, ""), &[("total.minutes", 20), ("total.count.p", 3)]);
    assert_always(&session(30, "policies.p.raid = 'rest'"), &[("total.minutes", 0), ("total.count.p", 1)]);
}

#[test]
fn a_wait_brings_upkeep_and_timed_events_but_is_no_raid() {
    let more = format!(
        "units.u.start = 1\nupkeep = {{ every_minutes = 20, per_unit.gold = 1 }}\npolicies.p.spend = ['buy p', 'buy after']
        events.timed = {{ every_minutes = 45, then = [{}] }}\nevents.raided = {{ on = 'raid', then = [{}] }}
        purchases.p = {{ takes = 45, limit = 1, then = ['gold += 7', {}] }}\n{}",
        note("gold"),
        note(9),
        note(1),
        job("after", 2, "requires = 'first.p'")
    );
    assert_always(&idle(&more), &[("total.final.log", 152), ("total.missed_upkeeps", 0), ("total.raids", 0)]);
}

#[test]
fn without_a_calendar_waits_are_bounded_apart_from_raids_and_no_job_means_stuck() {
    let more = "run.until = 'x > 0'\ntargets.t.requires = 'raids < count.p'\npurchases.p.takes = 5\npolicies.p.spend = 'buy p'";
    assert_always(&raids(4, more), &[("total.count.p", 4), ("total.raids", 3)]);
    let outcomes =
        |scenario: &str| estimates(scenario, 2, ["outcome.timed_out", "outcome.stuck"]).map(|it| it.value.unwrap());
    assert_eq!(outcomes(&raids(4, more)), [1.0, 0.0]);
    assert_eq!(outcomes(&raids(4, &format!("{more}\npurchases.p.limit = 2"))), [0.0, 1.0]);
}

#[test]
fn a_measure_by_a_day_is_taken_that_evening_or_when_the_player_leaves() {
    let more = "events.pay = { on = 'login', then = ['x += day'] }\ncalendar.quit_chance = 'if(day == 4, 1, 0)'
        measures = { early = { value = 'x', by_day = 2 }, late = { value = 'x', by_day = 30 } }";
    assert_always(&days(90, 1, more), &[("measure.early", 3), ("measure.late", 10)]);
    assert_refused(&raids(1, "measures.m = { value = 'x', by_day = 2 }"), &["only with a calendar"]);
    assert_refused(
        &days(3, 1, "measures.m = { value = 'x', by_day = 2, at = 'x > 1' }"),
        &["cannot stand beside `at`"],
    );
}

#[test]
fn a_timer_may_be_drawn_and_a_change_of_it_leaves_other_luck_alone() {
    let scenario = |takes: &str| {
        let more = "variables.x = 'uniform(0, 1)'\nmeasures.quirk = 'x'\ncalendar.sessions_per_day = [0, 3]\ncalendar.quit_chance = 0.2
            targets.t.then = ['gold += roll(1, 9)']\npolicies.p.spend = 'buy p'";
        days(9, 3, &format!("{more}\npurchases.p = {{ takes = '{takes}', limit = 1 }}"))
    };
    let others = |takes| {
        estimates(&scenario(takes), 50, ["measure.quirk.mean", "total.sessions.mean", "total.final.gold.mean"])
            .map(|it| it.value)
    };
    assert_eq!(others("roll(1, 900)"), others("20"));
    let drawn = idle("purchases.p = { takes = 'roll(60, 180)', limit = 1 }\npolicies.p.spend = 'buy p'");
    assert_on_average(&drawn, &[("first.p.real_hours.mean", 2.0)]);
}

#[test]
fn jobs_without_end_stop_the_run_by_name() {
    let start = "events.go = { on = 'start', then = ['do tick'] }";
    let ticking = |effects: &str| days(365, 1, &format!("{start}\nevents.tick.then = [{effects}]"));
    assert_stops(&ticking("'do tick after 0'"), &["`events.tick`", "limit of 1,000,000 such jobs"]);
    assert_stops(&ticking("'do tick after 60', 'do tick after 90'"), &["`events.tick`", "past the limit of"]);
    let free = "purchases.p = { takes = 0 }\npolicies.p.spend = 'buy p'";
    assert_stops(&raids(1, free), &["`purchases.p` is bought over and over"]);
    let chain = "purchases.p = { takes = 5, at_once = 99, then = ['hurry p by 9'] }\npolicies.p.spend = 'buy p'";
    assert_stops(&raids(9, chain), &["`purchases.p`", "limit of 64"]);
}

#[test]
fn mistakes_about_jobs_are_named() {
    for (more, parts) in [
        ("purchases.p.queue = 'q'\nqueues.q = {}", &["`purchases.p.queue` is about a job", "takes = 30"][..]),
        ("purchases.p = { takes = 1, queue = 'builder' }\nqueues.builders = {}", &["did you mean `builders`?"]),
        ("purchases.p.takes = -1", &["a number of minutes, 0 or more"]),
        ("queues.gold = {}", &["the queue `gold` has the same name"]),
        ("queues.q.slots = 'n'\nformulas.n = 'free.q + 1'", &["goes round in a circle"]),
        (
            "queues.builders = {}\npurchases.p = { takes = 1, then = ['hurry bulders by 1'] }",
            &["did you mean `builders`?"],
        ),
        ("purchases.p = { takes = 1, then = ['hurry p 5'] }", &["expected `by`"]),
        ("purchases.p.then = ['hurry p by 5']", &["no purchase takes time"]),
        ("purchases.p = {}\nformulas.f = 'busy.p'", &["where some purchase `takes` time"]),
    ] {
        assert_refused(&raids(1, more), parts);
    }
}
