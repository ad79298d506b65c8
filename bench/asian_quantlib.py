"""Prices the benchmark's Asian call in QuantLib. Prints what asian.py does."""
import sys
import time

import QuantLib as ql

spot, strike, days, rate, volatility = 100, 100, 360, 0.05, 0.2
paths, steps = int(sys.argv[1]), int(sys.argv[2])
today, day_count = ql.Date(2, 1, 2024), ql.Actual360()
ql.Settings.instance().evaluationDate = today
process = ql.BlackScholesProcess(
    ql.QuoteHandle(ql.SimpleQuote(spot)),
    ql.YieldTermStructureHandle(ql.FlatForward(today, rate, day_count)),
    ql.BlackVolTermStructureHandle(ql.BlackConstantVol(today, ql.NullCalendar(), volatility, day_count)),
)
fixings = [today + days * fixing // steps for fixing in range(1, steps + 1)]
option = ql.DiscreteAveragingAsianOption(
    ql.Average.Arithmetic, 0.0, 0, fixings, ql.PlainVanillaPayoff(ql.Option.Call, strike), ql.EuropeanExercise(fixings[-1])
)
# The bridge, which is on by default, would only slow pseudo-random paths.
option.setPricingEngine(ql.MCDiscreteArithmeticAPEngine(process, "pseudorandom", brownianBridge=False, requiredSamples=paths, seed=1))

began, began_cpu = time.perf_counter(), time.thread_time()
price = option.NPV()
print(price, option.errorEstimate(), time.perf_counter() - began, time.thread_time() - began_cpu)
