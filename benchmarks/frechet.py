"""FRD's distance against a plain Python loop: python -m benchmarks.frechet"""

from functools import partial

import numpy as np

from benchmarks.speed import milliseconds
from gesturegan.evaluation.frechet import frechet_distances

LOGITS, PAIRS = 1000, 100


def plain_loop(first: list[float], second: list[float]) -> float:
    above = [0.0] + [np.inf] * len(second)
    for one in first:
        row = [np.inf]
        for column, other in enumerate(second):
            row.append(max(abs(one - other), min(above[column], above[column + 1], row[column])))
        above = row
    return above[-1]


def main() -> None:
    first, second = np.random.default_rng(0).normal(size=(2, PAIRS, LOGITS)).astype(np.float32)
    plain = partial(plain_loop, first[0].tolist(), second[0].tolist())
    assert np.isclose(plain(), frechet_distances(first[:1], second[:1])[0])
    baseline = milliseconds(plain)
    for count in (1, PAIRS):
        each = milliseconds(partial(frechet_distances, first[:count], second[:count])) / count
        print(f"{count} at once: {each:.2f} ms a pair, {baseline / each:.0f}× the plain loop's {baseline:.0f} ms")


if __name__ == "__main__":
    main()
