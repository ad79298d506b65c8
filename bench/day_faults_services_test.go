//go:build services

package main

import "testing"

// The faults of Kafka and HBase are left out, since other tests are using them.
func TestTradingDayThroughACrashAndAFullDisk(t *testing.T) {
	l, o := shortDay(t)
	o.dashboards = 5
	found, err := (&faultPlan{names: []string{"kill", "disk"}}).tradingDay(l, o)
	if err != nil {
		t.Fatal(err)
	}
	if err := found.print(t.Output()); err != nil {
		t.Error(err)
	}
}
