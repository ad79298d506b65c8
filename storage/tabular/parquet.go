package tabular

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/metadata"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"

	"bourse/plan/value"
	"bourse/storage"
)

// parquetFile has a split for each row group.
type parquetFile struct {
	content  *io.SectionReader
	metadata *metadata.FileMetaData
	fields   []storage.Field
}

func openParquet(ctx context.Context, content *io.SectionReader) (source storage.Source, err error) {
	defer damagedOnPanic("Parquet file", &err)
	if err := checkFooter(ctx, content); err != nil {
		return source, fmt.Errorf("this is not a sound Parquet file (%w)", err)
	}
	p := &parquetFile{content: content}
	reader, err := p.reader()
	if err != nil {
		return source, fmt.Errorf("this is not a whole Parquet file (%w)", err)
	}
	p.metadata = reader.ParquetReader().MetaData()
	schema, err := reader.Schema()
	if err != nil {
		return source, err
	}
	names := make([]string, schema.NumFields())
	for i, f := range schema.Fields() {
		names[i] = f.Name
	}
	if names, err = ColumnNames(names); err != nil {
		return source, err
	}
	for i, f := range schema.Fields() {
		t, err := typeOfArrow(f.Type)
		if err != nil {
			return source, fmt.Errorf("column '%s': %w", f.Name, err)
		}
		p.fields = append(p.fields, storage.Field{Name: names[i], Type: t})
	}
	source = storage.Source{Fields: p.fields}
	for group := range reader.ParquetReader().NumRowGroups() {
		rows := p.metadata.RowGroup(group).NumRows()
		if source.Rows += rows; rows < 0 || source.Rows < 0 {
			return storage.Source{}, errors.New("the Parquet file is damaged: a count of rows is negative")
		}
		source.Splits = append(source.Splits, func(ctx context.Context, emit storage.Emit) error {
			return p.readGroup(ctx, group, emit)
		})
	}
	return source, nil
}

func (p *parquetFile) reader() (*pqarrow.FileReader, error) {
	properties := parquet.NewReaderProperties(pageAllocator{memory.DefaultAllocator})
	properties.BufferedStreamEnabled, properties.BufferSize = true, 256<<10
	reader, err := file.NewParquetReader(io.NewSectionReader(p.content, 0, p.content.Size()),
		file.WithReadProps(properties), file.WithMetadata(p.metadata))
	if err != nil {
		return nil, err
	}
	return pqarrow.NewFileReader(reader, pqarrow.ArrowReadProperties{BatchSize: storage.BatchRows}, memory.DefaultAllocator)
}

func (p *parquetFile) readGroup(ctx context.Context, group int, emit storage.Emit) (err error) {
	defer damagedOnPanic("Parquet file", &err)
	reader, err := p.reader()
	if err != nil {
		return err
	}
	// Left to itself, the library reads columns on goroutines where a panic cannot be caught.
	leaves, all := map[int]bool{}, make([]*pqarrow.ColumnReader, len(p.fields))
	for leaf := range p.metadata.Schema.NumColumns() {
		leaves[leaf] = true
		chunk, err := p.metadata.RowGroup(group).ColumnChunk(leaf)
		if err != nil {
			return err
		}
		if err := checkDictionaries(ctx, p.content, chunk); err != nil {
			return err
		}
		if err := rehearseNested(reader, group, leaf); err != nil {
			return err
		}
	}
	for i := range all {
		if all[i], err = reader.GetFieldReader(ctx, i, leaves, []int{group}); err != nil {
			return err
		}
		defer all[i].Release()
	}
	schema := storage.Schema(p.fields)
	for left := reader.ParquetReader().MetaData().RowGroup(group).NumRows(); left > 0; left -= storage.BatchRows {
		rows, columns := min(left, storage.BatchRows), make([]arrow.Array, len(all))
		for i, column := range all {
			if columns[i], err = nextColumn(column, rows, p.fields[i]); err != nil {
				return fmt.Errorf("column '%s': %w", p.fields[i].Name, err)
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := emit(array.NewRecordBatch(schema, columns, rows)); err != nil {
			return err
		}
	}
	return nil
}

// rehearseNested decodes a part of a nested column here first, since the library reads the parts of a struct on other
// goroutines even so.
func rehearseNested(reader *pqarrow.FileReader, group, leaf int) error {
	source := reader.ParquetReader()
	column := source.MetaData().Schema.Column(leaf)
	if len(column.ColumnPath()) == 1 {
		return nil
	}
	field, err := reader.Manifest.GetColumnField(leaf)
	if err != nil {
		return err
	}
	pages, err := source.RowGroup(group).GetColumnPageReader(leaf)
	if err != nil {
		return err
	}
	records := file.NewRecordReader(column, field.LevelInfo, field.Field.Type, memory.DefaultAllocator, source.BufferPool())
	defer records.Release()
	for records.SetPageReader(pages); records.HasMore(); records.Reset() {
		if err := records.Reserve(storage.BatchRows); err != nil {
			return err
		}
		if count, err := records.ReadRecords(storage.BatchRows); err != nil || count == 0 {
			return err
		}
	}
	return nil
}

func nextColumn(reader *pqarrow.ColumnReader, rows int64, field storage.Field) (arrow.Array, error) {
	chunks, err := reader.NextBatch(rows)
	if err != nil {
		return nil, err
	}
	if int64(chunks.Len()) != rows {
		return nil, fmt.Errorf("the file is damaged: there are %d values for %d rows", chunks.Len(), rows)
	}
	for _, chunk := range chunks.Chunks() {
		if err := checkDigits(chunk); err != nil {
			return nil, err
		}
	}
	if kind := field.Type.Kind; len(chunks.Chunks()) == 1 && (kind == value.Int || kind == value.Decimal || kind == value.Binary) &&
		arrow.TypeEqual(chunks.DataType(), storage.ArrowType(field.Type)) {
		return chunks.Chunk(0), nil
	}
	builder := storage.NewBuilder([]storage.Field{field})
	for _, chunk := range chunks.Chunks() {
		for row := range chunk.Len() {
			v, err := valueOfArrow(chunk, row)
			if err != nil {
				return nil, err
			}
			builder.Append(v)
		}
	}
	return builder.Batch().Column(0), nil
}
