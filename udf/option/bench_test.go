package option

import (
	"fmt"
	"syscall"
	"testing"
)

func cpuSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

func BenchmarkPlainAsian(b *testing.B) {
	contract := atTheMoney(Asian, Plain, 36, 500_000)
	for _, k := range Kernels() {
		for _, threads := range []int{1, 2} {
			b.Run(fmt.Sprintf("%s/threads=%d", k, threads), func(b *testing.B) {
				start := cpuSeconds(b)
				for b.Loop() {
					price(b, Pricer{Threads: threads, Kernel: k}, contract)
				}
				millions := float64(b.N) * float64(contract.Paths) * float64(contract.Steps) / 1e6
				b.ReportMetric(millions/b.Elapsed().Seconds(), "Msteps/s")
				b.ReportMetric(millions/(cpuSeconds(b)-start), "Msteps/cpu-s")
			})
		}
	}
}
