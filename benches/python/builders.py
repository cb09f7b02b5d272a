"""Times one schedule of two builders in `sim` and in SimPy, after checking that both end at the same second."""

import random
import statistics
import tempfile
import timeit
from collections.abc import Generator
from pathlib import Path

import simpy

from common import report, sim

BUILDERS = 2
BUILDINGS = 40
PLAYTHROUGHS = 50_000

SCENARIO = f"""
run.until = "done"
queues.builders.slots = {BUILDERS}
milestones.done = "count(building if level < levels(building.seconds)) == 0"
policies.shortest.spend = ["buy build with lowest building.seconds[level + 1]"]

[each.building]
variables.level = 0
purchases.build.requires = "level < levels(building.seconds)"
purchases.build.takes = "building.seconds[level + 1] / 60"
purchases.build.queue = "builders"
purchases.build.then = ["level += 1"]
"""


def upgrades() -> list[list[int]]:
    """The seconds of each building's one to three upgrades. No two are equal, so no rule for ties is needed."""
    draws = random.Random(1)
    seconds = draws.sample(range(60, 86_400), 3 * BUILDINGS)
    return [sorted(seconds[3 * place : 3 * place + draws.randint(1, 3)]) for place in range(BUILDINGS)]


def in_simpy(buildings: list[list[int]]) -> float:
    clock, idle = simpy.Environment(), [list(building) for building in buildings]

    def builder() -> Generator[simpy.Event, None, None]:
        while idle:
            building = min(idle, key=lambda left: left[0])
            idle.remove(building)
            yield clock.timeout(building.pop(0))
            if building:
                idle.append(building)

    for _ in range(BUILDERS):
        clock.process(builder())
    clock.run()
    return clock.now


def main() -> None:
    buildings = upgrades()
    rows = "".join(f"rows.b{place}.seconds = {seconds}\n" for place, seconds in enumerate(buildings))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "s.toml").write_text(SCENARIO + rows)

        def playing(playthroughs: int) -> float:
            return sim(folder, "--scenario", "s.toml", "--threads", "1", "--playthroughs", str(playthroughs))[1]

        pairs = [
            (
                (playing(2 * PLAYTHROUGHS) - playing(PLAYTHROUGHS)) / PLAYTHROUGHS,
                timeit.timeit(lambda: in_simpy(buildings), number=5_000) / 5_000,
            )
            for _ in range(3)
        ]
        hours = next(row["value"] for row in report(folder, "metrics.csv") if row["metric"] == "done.real_hours.mean")
    assert abs(float(hours) * 3_600 - in_simpy(buildings)) < 0.5, (hours, in_simpy(buildings) / 3_600)
    ours, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
    ratio = statistics.median(theirs / ours for ours, theirs in pairs)
    jobs = sum(map(len, buildings))
    print(f"{jobs} jobs: sim {ours * 1e6:.0f} µs, SimPy {theirs * 1e6:.0f} µs, which is {ratio:.1f} times as long")


if __name__ == "__main__":
    main()
