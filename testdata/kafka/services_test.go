//go:build services

package kafka

import (
	"os"
	"testing"
)

func TestOnRealCluster(t *testing.T) {
	brokers := os.Getenv("BOURSE_KAFKA")
	if brokers == "" {
		t.Fatal("BOURSE_KAFKA is not set: run `make services test-services`")
	}
	runScenarios(t, brokers)
	t.Run("pairs", func(t *testing.T) { pairsRoundTrip(newRig(t, brokers)) })
}
