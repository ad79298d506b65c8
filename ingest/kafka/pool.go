package kafka

import (
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"
)

// recordPool lets the client use its records again. Each is several times the size of a tick's message.
type recordPool struct{ free sync.Pool }

func (p *recordPool) GetRecords(count int) []kgo.Record {
	if records, ok := p.free.Get().(*[]kgo.Record); ok && cap(*records) >= count {
		return (*records)[:count]
	}
	return make([]kgo.Record, count, withRoom(count))
}

func (p *recordPool) PutRecords(records []kgo.Record) { p.free.Put(&records) }
