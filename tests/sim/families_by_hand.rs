//! A family plays as its things do when they are written out by hand, with plain arithmetic for its aggregates and a list
//! of lines for each choice.

use balance_sim::Estimate;
use proptest::prelude::*;

use crate::support::*;

#[derive(Clone, Debug)]
struct Hero {
    weight: u32,
    attack: u32,
    is_rare: bool,
    prices: Vec<u32>,
}

fn heroes() -> impl Strategy<Value = Vec<Hero>> {
    let hero = (1..9_u32, 1..7_u32, any::<bool>(), prop::collection::vec(1..30_u32, 1..4));
    prop::collection::vec(
        hero.prop_map(|(weight, attack, is_rare, prices)| Hero { weight, attack, is_rare, prices }),
        2..12,
    )
}

const SHARED: &str = "run.max_raids = 25\nresources.gold = {}\nmeasures = { team = 'team', rare = 'rare' }
    milestones.strong = 'team >= 12'\nevents.pay = { on = 'raid', then = ['gold += roll(0, 3) + team / 4'] }\n";

fn as_a_family(heroes: &[Hero], spend: &str) -> String {
    let row = |(place, Hero { weight, attack, is_rare, prices }): (usize, &Hero)| {
        let kind = if *is_rare { "rare" } else { "plain" };
        format!("rows.h{place} = {{ weight = {weight}, attack = {attack}, kind = '{kind}', price = {prices:?} }}\n")
    };
    let is_rare = if heroes.iter().any(|hero| hero.is_rare) { "hero.kind == 'rare'" } else { "hero.kind != 'plain'" };
    format!(
        "{SHARED}formulas = {{ team = 'top(2, power for hero if copies > 0)', rare = \"sum(copies for hero if {is_rare})\" }}
        targets.pull = {{ loot = {{ copies = 'hero.weight', nothing = 9 }}, then = ['fame += 1 for hero if copies > 1 and chance(30%)'] }}
        policies.p = {{ raid = ['duel with highest hero.attack if fame > raids.duel + 2', 'pull'], spend = ['{spend}'] }}
        [each.hero]\nresources.copies = {{}}\nvariables.fame = 0\nformulas.power = 'hero.attack * (1 + count.train) + fame / 2'
        purchases.train = {{ requires = 'copies > 0', limit = 'levels(hero.price)', cost.gold = 'hero.price[count.train + 1]' }}
        targets.duel.then = ['gold += hero.attack']\n{}",
        heroes.iter().enumerate().map(row).collect::<String>()
    )
}

fn by_hand(heroes: &[Hero], spend: &str) -> String {
    let each = |part: &dyn Fn(usize, &Hero) -> String| {
        heroes.iter().enumerate().map(|(n, hero)| part(n, hero)).collect::<Vec<_>>()
    };
    let things = each(&|n, Hero { attack, prices, .. }| {
        format!(
            "resources.copies_{n:02} = {{}}\nvariables.fame{n} = 0\nconstants.prices{n} = {prices:?}
            formulas.power{n} = 'if(copies_{n:02} > 0, {attack} * (1 + count.train_{n:02}) + fame{n} / 2, 0)'
            purchases.train_{n:02} = {{ requires = 'copies_{n:02} > 0', limit = {}, cost.gold = 'prices{n}[count.train_{n:02} + 1]' }}
            targets.duel{n}.then = ['gold += {attack}']\n",
            prices.len()
        )
    });
    let pairs: Vec<String> =
        (0..heroes.len()).flat_map(|a| (0..a).map(move |b| format!("power{a} + power{b}"))).collect();
    let mut strongest_first: Vec<usize> = (0..heroes.len()).collect();
    strongest_first.sort_by_key(|&n| std::cmp::Reverse(heroes[n].attack));
    let duels: Vec<String> =
        strongest_first.iter().map(|n| format!("'duel{n} if fame{n} > raids.duel{n} + 2'")).collect();
    let spend: Vec<String> = match spend.split(' ').nth(1) {
        Some("cheapest") => vec![format!("buy cheapest of {}", each(&|n, _| format!("train_{n:02}")).join(", "))],
        Some("for") => strongest_first.iter().flat_map(|n| vec![format!("save for train_{n:02}"); 3]).collect(),
        _ => strongest_first.iter().map(|n| format!("buy train_{n:02}")).collect(),
    };
    format!(
        "{SHARED}{}formulas.team = 'max(0, {})'\nformulas.rare = '{}'\ntargets.pull = {{ loot = {{ {}, nothing = 9 }}, then = {:?} }}
        policies.p = {{ raid = [{}, 'pull'], spend = {spend:?} }}",
        things.concat(),
        pairs.join(", "),
        each(&|n, hero| format!("copies_{n:02} * {}", u8::from(hero.is_rare))).join(" + "),
        each(&|n, hero| format!("copies_{n:02} = {}", hero.weight)).join(", "),
        each(&|n, _| format!("fame{n} += 1 if copies_{n:02} > 1 and chance(30%)")),
        duels.join(", ")
    )
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_family_gives_the_distribution_of_its_things_written_out(
        heroes in heroes(),
        spend in prop::sample::select(
            &["buy cheapest of train", "buy train with highest hero.attack", "save for train with highest hero.attack"][..],
        ),
    ) {
        let metrics = |train: &'static str| {
            ["measure.team.mean", "total.final.gold.mean", "measure.rare.mean", "strong.reached", "total.spent.gold.mean", "total.raids.pull.mean", train]
        };
        let family = estimates(&as_a_family(&heroes, spend), 4_000, metrics("total.count.train.h1.mean"));
        let written_out = estimates(&by_hand(&heroes, spend), 4_000, metrics("total.count.train_01.mean"));
        let error = |it: &Estimate| (it.high.unwrap() - it.low.unwrap()) / (2.0 * 1.96);
        for (own, other) in family.iter().zip(&written_out) {
            let gap = (own.value.unwrap() - other.value.unwrap()).abs();
            prop_assert!(gap <= 4.0 * error(own).hypot(error(other)) + 1e-12, "{own:?} against {other:?}");
        }
    }
}
