"""A plain Dijkstra over an array, to judge the package by."""
import heapq
import math
import pathlib

import numpy as np

ROOT = pathlib.Path(__file__).resolve().parents[2]


def costs_from(start, blocked, factors=None):
    factors = np.ones(blocked.shape) if factors is None else factors
    best = np.full(blocked.shape, math.inf)
    waiting = [(0.0, tuple(start))]
    while waiting:
        cost, (i, k) = heapq.heappop(waiting)
        if best[i, k] <= cost:
            continue
        best[i, k] = cost
        for x in range(max(i - 1, 0), min(i + 2, blocked.shape[0])):
            for z in range(max(k - 1, 0), min(k + 2, blocked.shape[1])):
                if not (blocked[x, z] or blocked[i, z] or blocked[x, k]):
                    step = math.hypot(x - i, z - k) * (factors[i, k] + factors[x, z]) / 2
                    heapq.heappush(waiting, (cost + step, (x, z)))
    return best


def scatter(seed, shape=(23, 17), share=0.2):
    blocked = np.random.default_rng(seed).random(shape) < share
    blocked[:2, :2] = False
    return blocked
