package kafka

import (
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"
)

func TestABatchMayNotUnpackWithoutBound(t *testing.T) {
	r := newRig(t, fakeCluster(t))
	producer := r.client(kgo.ProducerBatchMaxBytes(300<<20), kgo.BrokerMaxWriteBytes(400<<20), kgo.ProducerBatchCompression(kgo.ZstdCompression()))
	r.must(producer.ProduceSync(r.Context(), &kgo.Record{Value: make([]byte, 257<<20)}).FirstErr())
	r.Exec(r.definition(", format = 'csv'"))
	r.awaitState("error", "decompresses to more")
}
