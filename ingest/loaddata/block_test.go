package loaddata

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
)

func TestManyBlocksKeepTheOrderOfRowsAndFaults(t *testing.T) {
	const lines = 9*storage.BatchRows + 5
	faulty := []int{2*storage.BatchRows - 1, 2 * storage.BatchRows, 2*storage.BatchRows + 1, 3*storage.BatchRows + 1, lines}
	var file strings.Builder
	var want []int64
	for line := 1; line <= lines; line++ {
		if slices.Contains(faulty, line) {
			file.WriteString("x\n")
			want = append(want, 0)
		} else {
			fmt.Fprintln(&file, line/3)
			want = append(want, int64(line/3))
		}
	}
	var got []int64
	var warnings []error
	format := DefaultFormat()
	format.Warn = func(warning error) { warnings = append(warnings, warning) }
	read := func() error {
		return Read(t.Context(), strings.NewReader(file.String()), format, fieldsOf(false, value.BigInt), func(batch arrow.RecordBatch) error {
			for row := range int(batch.NumRows()) {
				got = append(got, storage.ValueAt(batch.Column(0), row).Int)
			}
			return nil
		})
	}
	isAt := func(fault error, line int) bool {
		return fault != nil && strings.HasSuffix(fault.Error(), fmt.Sprintf("(line %d)", line))
	}
	if err := read(); !isAt(err, faulty[0]) {
		t.Errorf("got %v, want an error at line %d", err, faulty[0])
	}
	got, format.Lenient = nil, true
	if err := read(); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %d rows and %v, want the file's %d in order", len(got), err, len(want))
	}
	if !slices.EqualFunc(warnings, faulty, isAt) {
		t.Errorf("got %v, want warnings at lines %v", warnings, faulty)
	}
}
