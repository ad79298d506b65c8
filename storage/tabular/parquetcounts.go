package tabular

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"

	"github.com/apache/arrow-go/v18/parquet/metadata"
	"github.com/apache/thrift/lib/go/thrift"

	"bourse/storage"
)

// The library makes room for whatever counts a file states, and running out of memory is no panic: it ends the
// server. So they are checked first.

// maxSchemaElements counts the columns, and the parts of nested ones.
const maxSchemaElements = 100_000

// Field numbers of parquet.thrift.
const (
	schemaField     = 2 // of FileMetaData
	typeLengthField = 2 // of SchemaElement
	childrenField   = 5
	unpackedField   = 2 // of PageHeader
	packedField     = 3
	dictionaryField = 7
	entriesField    = 1 // of DictionaryPageHeader
)

// checkFooter leaves a file with no plain footer for the library to refuse.
func checkFooter(ctx context.Context, content *io.SectionReader) error {
	var tail [8]byte
	_, _ = content.ReadAt(tail[:], content.Size()-int64(len(tail)))
	size := int64(binary.LittleEndian.Uint32(tail[:]))
	start := content.Size() - int64(len(tail)) - size
	if string(tail[4:]) != "PAR1" || start < 0 {
		return nil
	}
	footer := thrift.NewTCompactProtocolConf(thrift.NewStreamTransportR(io.NewSectionReader(content, start, size)), nil)
	return eachField(ctx, footer, func(id int16, kind thrift.TType) error {
		if id != schemaField || kind != thrift.LIST {
			return footer.Skip(ctx, kind)
		}
		_, elements, err := footer.ReadListBegin(ctx)
		if elements > maxSchemaElements {
			return errors.New("its schema has more than 100,000 parts")
		}
		for left := elements; left > 0 && err == nil; left-- {
			element := counts{}
			err = eachField(ctx, footer, element.reader(ctx, footer))
			if int(element[childrenField]) >= left || element[typeLengthField] > maxPageBytes/storage.BatchRows {
				return errors.New("its schema is damaged, or has a type of too great a fixed length")
			}
		}
		return err
	})
}

// checkDictionaries reads the headers of a column's pages. One that cannot be read is left for the library to refuse.
func checkDictionaries(ctx context.Context, content *io.SectionReader, chunk *metadata.ColumnChunkMetaData) error {
	at := chunk.DataPageOffset()
	if chunk.HasDictionaryPage() && chunk.DictionaryPageOffset() > 0 {
		at = min(at, chunk.DictionaryPageOffset())
	}
	for end := at + chunk.TotalCompressedSize(); at < end; {
		rest := io.NewSectionReader(content, at, end-at)
		buffered := bufio.NewReader(rest)
		from := thrift.NewTCompactProtocolConf(&thrift.StreamTransport{Reader: buffered}, nil)
		page, dictionary := counts{}, counts{}
		err := eachField(ctx, from, func(id int16, kind thrift.TType) error {
			if id == dictionaryField && kind == thrift.STRUCT {
				return eachField(ctx, from, dictionary.reader(ctx, from))
			}
			return page.reader(ctx, from)(id, kind)
		})
		if dictionary[entriesField] > page[unpackedField] {
			return errors.New("the file is damaged: a dictionary has more entries than bytes")
		}
		if err != nil || page[packedField] < 0 {
			break
		}
		read, _ := rest.Seek(0, io.SeekCurrent)
		at += read - int64(buffered.Buffered()) + int64(page[packedField])
	}
	return nil //nolint:nilerr // The library names the damage in a header.
}

// counts has the 32-bit fields of a structure.
type counts map[int16]int32

func (c counts) reader(ctx context.Context, from thrift.TProtocol) func(int16, thrift.TType) error {
	return func(id int16, kind thrift.TType) (err error) {
		if kind != thrift.I32 {
			return from.Skip(ctx, kind)
		}
		c[id], err = from.ReadI32(ctx)
		return err
	}
}

func eachField(ctx context.Context, from thrift.TProtocol, read func(id int16, kind thrift.TType) error) error {
	if _, err := from.ReadStructBegin(ctx); err != nil {
		return err
	}
	for {
		_, kind, id, err := from.ReadFieldBegin(ctx)
		if err != nil {
			return err
		}
		if kind == thrift.STOP {
			return from.ReadStructEnd(ctx)
		}
		if err := read(id, kind); err != nil {
			return err
		}
	}
}
