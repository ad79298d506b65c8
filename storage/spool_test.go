package storage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
)

var numberedFields = []Field{{Name: "n", Type: value.BigInt}, {Name: "label", Type: value.LongText}}

func numberedRow(n int64) []value.Value {
	if n%7 == 0 {
		return []value.Value{value.OfInt(n), value.NullValue}
	}
	return []value.Value{value.OfInt(n), value.OfText(fmt.Sprintf("the label of row %020d", n))}
}

func appendNumbered(t *testing.T, spool *Spool, count int) {
	t.Helper()
	builder, first := NewBuilder(numberedFields), spool.Rows()
	for i := range int64(count) {
		if builder.Append(numberedRow(first + i)...); builder.Len() == BatchRows || i == int64(count)-1 {
			if err := builder.Flush(spool.Append); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func checkNumbered(t *testing.T, source Source, count int) {
	t.Helper()
	rows, err := ReadRows(t.Context(), source)
	if err != nil || len(rows) != count || source.Rows != int64(count) {
		t.Fatalf("read %d rows of %d, %v; want %d", len(rows), source.Rows, err, count)
	}
	for n, row := range rows {
		if want := numberedRow(int64(n)); row[0] != want[0] || row[1] != want[1] {
			t.Fatalf("row %d is %v", n, row)
		}
	}
}

func TestSpoolSpillsAndKeepsEarlierSources(t *testing.T) {
	dir := t.TempDir()
	spool := NewSpool(dir, numberedFields)
	defer spool.Close()
	empty := spool.Source()
	appendNumbered(t, spool, 100)
	small := spool.Source()
	if spool.file != nil {
		t.Error("a hundred rows were spilled")
	}
	appendNumbered(t, spool, 120_000)
	spilled := spool.Source()
	appendNumbered(t, spool, 3)
	if spool.fileBytes == 0 || spool.heldBytes > spoolMemory {
		t.Errorf("%d bytes are in the file and %d in memory", spool.fileBytes, spool.heldBytes)
	}
	checkNumbered(t, empty, 0)
	checkNumbered(t, small, 100)
	checkNumbered(t, spilled, 120_100)
	checkNumbered(t, spilled, 120_100)
	checkNumbered(t, spool.Source(), 120_103)
	if names, err := os.ReadDir(dir); err != nil || len(names) > 0 {
		t.Errorf("the directory holds %v, %v", names, err)
	}
}

// Two scans of one spool run on different threads, so reading what it holds must write nothing.
func TestSpoolHoldsSlicesWithTheirNullsCounted(t *testing.T) {
	builder := NewBuilder(numberedFields)
	for n := range int64(30) {
		builder.Append(numberedRow(n)...)
	}
	spool := NewSpool(t.TempDir(), numberedFields)
	defer spool.Close()
	if err := spool.Append(builder.Batch().NewSlice(5, 25)); err != nil {
		t.Fatal(err)
	}
	var counts []int
	err := spool.Source().Each(t.Context(), func(batch arrow.RecordBatch) error {
		counts = append(counts, batch.Column(1).Data().NullN())
		return nil
	})
	// Rows 7, 14 and 21 have no label.
	if err != nil || !slices.Equal(counts, []int{3}) {
		t.Errorf("the stored counts are %v, %v", counts, err)
	}
}

func TestSpoolStopsWhenCancelled(t *testing.T) {
	spool := NewSpool(t.TempDir(), numberedFields)
	defer spool.Close()
	appendNumbered(t, spool, 3*BatchRows)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	batches := 0
	err := spool.Source().Each(ctx, func(arrow.RecordBatch) error {
		batches++
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) || batches != 1 {
		t.Errorf("got %v after %d batches", err, batches)
	}
}

func TestSpoolRefusals(t *testing.T) {
	spool := NewSpool(filepath.Join(t.TempDir(), "missing"), numberedFields)
	defer spool.Close()
	if err := FromRows(numberedFields[:1], [][]value.Value{{value.OfInt(1)}}).Each(t.Context(), spool.Append); err == nil {
		t.Error("a batch of other fields was taken")
	}
	huge := []value.Value{value.OfInt(1), value.OfText(string(make([]byte, spoolMemory)))}
	err := FromRows(numberedFields, [][]value.Value{huge}).Each(t.Context(), spool.Append)
	if !errors.Is(err, os.ErrNotExist) || spool.Rows() != 0 {
		t.Errorf("a spill with no directory gives %v, and %d rows", err, spool.Rows())
	}
}

func TestSelectReordersAndCounts(t *testing.T) {
	source := FromRows(numberedFields, [][]value.Value{numberedRow(1), numberedRow(7)})
	rows, err := ReadRows(t.Context(), source.Select([]int{1, 0}))
	if err != nil || len(rows) != 2 || !rows[1][0].Null || rows[1][1].Int != 7 {
		t.Errorf("got %v, %v", rows, err)
	}
	if rows, err = ReadRows(t.Context(), source.Select(nil)); err != nil || len(rows) != 2 {
		t.Errorf("with no fields, got %v, %v", rows, err)
	}
}
