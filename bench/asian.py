"""Prices the benchmark's Asian call in NumPy. Prints the price, its standard error and its wall and processor seconds."""
import math
import sys
import time

import numpy

spot, strike, maturity, rate, volatility = 100, 100, 1, 0.05, 0.2
paths, steps = int(sys.argv[1]), int(sys.argv[2])
step = maturity / steps
# A block this small stays in the processor's cache, which is where NumPy is fastest.
block = numpy.empty((2000, steps))
random = numpy.random.default_rng(1)
payoffs = numpy.empty(paths)

began, began_cpu = time.perf_counter(), time.thread_time()
for first in range(0, paths, len(block)):
    walk = block[: paths - first]
    random.standard_normal(out=walk)
    walk *= volatility * math.sqrt(step)
    walk += (rate - volatility * volatility / 2) * step
    walk.cumsum(axis=1, out=walk)
    numpy.exp(walk, out=walk)
    payoffs[first : first + len(walk)] = (spot * walk.mean(axis=1) - strike).clip(min=0)
seconds, cpu_seconds = time.perf_counter() - began, time.thread_time() - began_cpu

payoffs *= math.exp(-rate * maturity)
print(payoffs.mean(), payoffs.std() / math.sqrt(paths), seconds, cpu_seconds)
