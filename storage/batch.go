package storage

import (
	"fmt"

	"github.com/apache/arrow-go/v18/arrow"
)

// columnOverhead is about what a column of a batch takes besides its buffers.
const columnOverhead = 256

// CheckBatch returns an error unless the columns of batch have the types of schema.
func CheckBatch(batch arrow.RecordBatch, schema *arrow.Schema) error {
	if int(batch.NumCols()) != schema.NumFields() {
		return fmt.Errorf("a batch has %d columns instead of %d", batch.NumCols(), schema.NumFields())
	}
	for i, column := range batch.Columns() {
		if wanted := schema.Field(i).Type; !arrow.TypeEqual(column.DataType(), wanted) {
			return fmt.Errorf("column %d of a batch is %s instead of %s", i+1, column.DataType(), wanted)
		}
	}
	return nil
}

// CountNulls makes a batch safe to read on several threads: Arrow counts a slice's NULLs when first asked, and stores the count.
func CountNulls(batch arrow.RecordBatch) {
	for _, column := range batch.Columns() {
		column.NullN()
	}
}

// SizeOf returns about how much memory the columns of a batch take.
func SizeOf(batch arrow.RecordBatch) (bytes int64) {
	for _, column := range batch.Columns() {
		bytes += int64(column.Data().SizeInBytes()) + columnOverhead
	}
	return bytes
}
