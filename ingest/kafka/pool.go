package kafka

import (
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"

	"bourse/ingest/message"
)

// mostSpare is how many times too large a slice may be. The client clears all of it, however little it has used.
const mostSpare = 8

// recordPool lets the client use its records again. Each is several times the size of a tick's message.
type recordPool struct{ free sync.Pool }

func (p *recordPool) GetRecords(count int) []kgo.Record {
	if records, ok := p.free.Get().(*[]kgo.Record); ok && count <= cap(*records) && cap(*records) <= mostSpare*count {
		return (*records)[:count]
	}
	return make([]kgo.Record, count, withRoom(count))
}

func (p *recordPool) PutRecords(records []kgo.Record) { p.free.Put(&records) }

// bytesPool lets the client decompress into the same memory again.
type bytesPool struct{ free sync.Pool }

func (p *bytesPool) GetDecompressBytes(compressed []byte, _ kgo.CompressionCodecType) []byte {
	if bytes, ok := p.free.Get().(*[]byte); ok && cap(*bytes) <= mostSpare*len(compressed) {
		return *bytes
	}
	return nil
}

func (p *bytesPool) PutDecompressBytes(bytes []byte) { p.free.Put(&bytes) }

// pools has a bytesPool only for the decoder that copies all that it keeps of a message.
func (o *options) pools() []kgo.Pool {
	if message.IsDelimited(o.format) {
		return []kgo.Pool{&recordPool{}, &bytesPool{}}
	}
	return []kgo.Pool{&recordPool{}}
}
