package option

import "testing"

func BenchmarkPlainAsian(b *testing.B) {
	contract := atTheMoney(Asian, Plain, 36, 500_000)
	for _, k := range Kernels() {
		b.Run(string(k), func(b *testing.B) {
			for b.Loop() {
				price(b, Pricer{Threads: 1, Kernel: k}, contract)
			}
			b.ReportMetric(float64(b.N)*float64(contract.Paths)*36/1e6/b.Elapsed().Seconds(), "Msteps/s")
		})
	}
}
