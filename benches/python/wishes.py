"""Fits three knobs of the `pity` example with `sim fit` and with pyabc, and counts the playthroughs that each takes.

The count for pyabc ends with the first generation whose ranges are at most a tenth wider than those of `sim fit`.
"""

import logging
import re
import tempfile
from pathlib import Path

import numpy as np
import numpy.typing as npt
import pyabc

from common import ROOT, report, sim

WAITS = 1_900
TRUTH = {"base_rate": 0.006, "soft_pity_after": 73.0, "ramp": 0.06}
KNOBS = {"base_rate": (0.001, 0.02), "soft_pity_after": (50, 90), "ramp": (0.01, 0.2)}
PULLS = np.arange(1, 201)
# pyabc compares the shares of waits that end in each of these bins, in standard errors.
EDGES = [0.5, 65.5, 73.5, 75.5, 77.5, 79.5, 81.5, 200.5]
PARTICLES = 100
MOST_LOGS = 15_000

Numbers = npt.NDArray[np.float64]


def waits(knobs: dict[str, float], draws: np.random.Generator) -> Numbers:
    ramped = knobs["ramp"] * np.maximum(0, PULLS - round(knobs["soft_pity_after"]))
    ended = 1 - np.cumprod(1 - np.minimum(1, knobs["base_rate"] + ramped))
    return np.asarray(1.0 + np.searchsorted(ended, draws.random(WAITS)))


def shares(log: Numbers) -> Numbers:
    return np.asarray(np.histogram(log, EDGES)[0] / WAITS)


def by_sim(log: Numbers, folder: Path) -> tuple[int, dict[str, float]]:
    """The playthroughs, and the width of each knob's range."""
    (folder / "log.csv").write_text("first.five_star.raids\n" + "\n".join(f"{wait:.0f}" for wait in log))
    knobs = [f"--knob=constants.{name}={low}..{high}" for name, (low, high) in KNOBS.items()]
    printed, _ = sim(folder, "fit", f"--scenario={ROOT}/scenarios/examples/pity.toml", "--data=log.csv", *knobs)
    played = re.findall(r"held\s+against\s+([\d,]+)", printed)[0].replace(",", "")
    widths = {row["knob"].split(".")[1]: float(row["high"]) - float(row["low"]) for row in report(folder, "fit.csv")}
    return int(played), widths


def by_pyabc(log: Numbers, widths: dict[str, float], folder: Path, draws: np.random.Generator) -> tuple[int, bool]:
    """The playthroughs, and whether its ranges got as narrow."""
    seen = shares(log)
    errors = np.sqrt(seen * (1 - seen) / WAITS)
    search = pyabc.ABCSMC(
        lambda knobs: {"shares": shares(waits(knobs, draws))},
        pyabc.Distribution(**{name: pyabc.RV("uniform", low, high - low) for name, (low, high) in KNOBS.items()}),
        lambda own, _: float(np.linalg.norm((own["shares"] - seen) / errors)),
        population_size=PARTICLES,
        sampler=pyabc.SingleCoreSampler(),
    )
    search.new(f"sqlite:///{folder}/abc.db", {"shares": seen})
    history = search.run(max_total_nr_simulations=MOST_LOGS)
    logs = history.get_all_populations().set_index("t")["samples"].cumsum()
    for generation in range(history.max_t + 1):
        particles, weights = history.get_distribution(t=generation)
        ends = {
            name: np.quantile(particles[name], [0.025, 0.975], weights=weights, method="inverted_cdf")
            for name in ("base_rate", "ramp")
        }
        if all(high - low <= 1.1 * widths[name] for name, (low, high) in ends.items()):
            return WAITS * int(logs[generation]), True
    return WAITS * history.total_nr_simulations, False


def main() -> None:
    logging.getLogger("ABC").setLevel(logging.WARNING)
    for seed in range(1, 4):
        # pyabc draws from numpy's global generator.
        np.random.seed(seed)
        draws = np.random.default_rng(seed)
        log = waits(TRUTH, draws)
        with tempfile.TemporaryDirectory() as name:
            ours, widths = by_sim(log, Path(name))
            theirs, is_as_narrow = by_pyabc(log, widths, Path(name), draws)
        short = "" if is_as_narrow else ", and its ranges are still wider"
        print(f"log {seed}: sim {ours:,} playthroughs, pyabc {theirs:,}, which is {theirs / ours:.0f} times{short}")


if __name__ == "__main__":
    main()
