//! What an editor does with a scenario as it is typed: marks its mistakes, plays it in the background, and draws a result.
//!
//!     cargo run --example editor

use std::time::{Duration, Instant};

use balance_sim::{Error, Findings, Place, Progress, Simulation};

const TYPED: &str = r#"
run.until = "gold >= 300"
resources.gold.per_roll = [5, 25]
targets.cave.loot = { glod = 3, nothing = 1 }
policies.player = {}
"#;

fn main() -> Result<(), Error> {
    let mistakes = Simulation::from_text(TYPED, "cave.toml", &[]).err();
    for problem in mistakes.iter().flat_map(Error::problems) {
        if let Some(Place::Text { line, columns, .. }) = problem.place {
            println!("line {line}, columns {columns:?}: {}; {}", problem.message, problem.help.join("; "));
        }
    }

    let mended = TYPED.replace("glod", "gold");
    let simulation = Simulation::from_text(&mended, "cave.toml", &[])?;
    let findings = play_for_at_most(Duration::from_secs(5), &simulation)?;
    for policy in simulation.policies() {
        println!("\nRaids that `{policy}` needed:");
        for (raids, players) in findings.distribution(policy, "total.raids")?.counts {
            println!("{raids:>3} {}", "#".repeat(players.div_ceil(20) as usize));
        }
    }

    let richer = simulation.with(&["resources.gold.per_roll.max=30"])?;
    let differences = simulation.compare(&richer, &Progress::default())?;
    for difference in differences.iter().filter(|difference| difference.metric == "total.raids.mean") {
        if let Some((before, after)) = difference.before.zip(difference.after) {
            println!("\nWith up to 30 gold a roll, the mean goes from {before:.1} raids to {after:.1}.");
        }
    }
    Ok(())
}

fn play_for_at_most(patience: Duration, simulation: &Simulation) -> Result<Findings<'_>, Error> {
    let (progress, started) = (Progress::default(), Instant::now());
    std::thread::scope(|scope| {
        let playing = scope.spawn(|| simulation.run_with(&progress));
        while !playing.is_finished() {
            std::thread::sleep(Duration::from_millis(50));
            let (played, planned) = progress.played_and_planned();
            println!("played {played} of {planned}");
            if started.elapsed() > patience {
                progress.cancel();
            }
        }
        playing.join().expect("playing does not panic")
    })
}
