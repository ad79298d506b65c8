package tabular

import (
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
)

// A page is refused before it is unpacked. The library offers no way to do so but a panic.

const maxPageBytes = 1 << 30

// pageAllocator bounds the size that a page's header states.
type pageAllocator struct{ memory.Allocator }

func (a pageAllocator) Allocate(size int) []byte { return a.Allocator.Allocate(allowedPage(size)) }

func (a pageAllocator) Reallocate(size int, old []byte) []byte {
	return a.Allocator.Reallocate(allowedPage(size), old)
}

func allowedPage(size int) int {
	if size > maxPageBytes {
		panic("a page unpacks to more than the limit of 1 GiB")
	}
	return size
}

// The library's Snappy and zstd would go by the size that the packed bytes state, in place of the header's.
func init() {
	decoder, _ := zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true)) // Only a wrong option can fail.
	keepWithinPage(compress.Codecs.Zstd, func(page, packed []byte) ([]byte, error) { return decoder.DecodeAll(packed, page[:0]) })
	keepWithinPage(compress.Codecs.Snappy, func(page, packed []byte) ([]byte, error) {
		if size, _ := snappy.DecodedLen(packed); size > len(page) {
			return nil, snappy.ErrTooLarge
		}
		return snappy.Decode(page, packed)
	})
}

type pageCodec struct {
	compress.Codec
	unpack func(page, packed []byte) ([]byte, error)
}

func keepWithinPage(kind compress.Compression, unpack func(page, packed []byte) ([]byte, error)) {
	usual, _ := compress.GetCodec(kind) // It is built in.
	compress.RegisterCodec(kind, pageCodec{usual, unpack})
}

func (c pageCodec) Decode(page, packed []byte) []byte {
	page, err := c.unpack(page, packed)
	if err != nil {
		panic(err)
	}
	return page
}
