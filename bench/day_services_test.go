//go:build services

package main

import (
	"flag"
	"os"
	"testing"
	"time"
)

// shortDay returns a lab on the services, and the options of a day of some seconds.
func shortDay(t *testing.T) (*lab, dayOptions) {
	l := &lab{ctx: t.Context(), options: options{hbase: os.Getenv("BOURSE_HBASE"), kafka: os.Getenv("BOURSE_KAFKA")}}
	if l.hbase == "" || l.kafka == "" {
		t.Skip("BOURSE_HBASE and BOURSE_KAFKA are not both set")
	}
	t.Cleanup(l.close)
	var err error
	if l.bourse, err = l.build(); err != nil {
		t.Fatal(err)
	}
	var o dayOptions
	o.declare(flag.NewFlagSet(dayCommand, flag.PanicOnError))
	o.duration, o.contracts, o.onlyAnswers = 4*time.Second, 100, true
	return l, o
}

func TestTradingDay(t *testing.T) {
	l, o := shortDay(t)
	found, err := l.tradingDay(o)
	if err != nil {
		t.Fatal(err)
	}
	if err := found.print(t.Output()); err != nil {
		t.Error(err)
	}
}
