package syntax

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

// checkPacked compares ParsePacked with Parse, and reports whether any rows were packed.
func checkPacked(t *testing.T, text string, mode Mode) bool {
	t.Helper()
	want, wantErr := Parse(text, mode)
	got, err := ParsePacked(text, mode)
	insert, _ := got.Statement.(*Insert)
	packed := insert != nil && insert.packed.count > 0
	if packed {
		var rows [][]Expr
		for row, rowErr := range insert.EachRow() {
			rows, err = append(rows, row), cmp.Or(rowErr, err)
		}
		if err == nil && len(rows) != insert.RowCount() {
			t.Errorf("%d rows were counted, and %d read", insert.RowCount(), len(rows))
		}
		insert.Rows, insert.packed = rows, packedRows{}
	}
	if fmt.Sprint(err) != fmt.Sprint(wantErr) || err == nil && !reflect.DeepEqual(got, want) {
		t.Errorf("…%s: got %v, want %v, or the trees differ", text[max(len(text)-100, 0):], err, wantErr)
	}
	return packed
}

var manyRows = "(1, 'a')" + strings.Repeat(", (2, 'b')", packAfter/5)

func TestPacksOnlyTheRowsOfAnInsert(t *testing.T) {
	for shape, packs := range map[string]bool{
		"INSERT INTO t VALUES #":             true,
		"replace t (a, b) value #; SELECT 1": true,
		"INSERT t VALUES (NOW(), ?), #, (?, :b), ROW(1, ?) AS n ON DUPLICATE KEY UPDATE a = ?": true,
		"INSERT t VALUES #, /* ) */ (-1.5e3, _binary 0x41) -- ,":                               true,
		"INSERT t VALUES # /*!, (3, 'c'), */ (4, 'd') /*!, (5, 'e') */":                        true,
		"INSERT t VALUES #, (DEFAULT, (SELECT MAX(a) FROM u)), (), (3)":                        true,
		"INSERT t VALUES #, (1e999, 'too large')":                                              true,
		"INSERT t VALUES #,\n(3, +), (4, 'd'); SELECT 1":                                       true,
		"INSERT t VALUES #, (3, (SELECT 1 INTO @a))":                                           true,
		"INSERT t VALUES #, (3, 'c":                                                            true,
		"INSERT t VALUES #, (3; 4)":                                                            true,
		"INSERT t VALUES #, ROW ROW(3, 4)":                                                     true,
		"INSERT t VALUES #,":                                                                   true,
		"INSERT t VALUES # (3, 'c')":                                                           true,
		"INSERT t (a" + strings.Repeat(", a", packAfter) + ") VALUES #":                        true,
		"INSERT t VALUES (+), #":                                                               false,
		"INSERT t SELECT (1)" + strings.Repeat(", (2)", packAfter):                             false,
		"INSERT t SELECT a, b FROM u WHERE (a, b) IN (#)":                                      false,
		"INSERT t VALUES (1, (1, 'a') IN (#))":                                                 false,
		"SELECT (1, 'a') IN (#)":                                                               false,
	} {
		if checkPacked(t, strings.Replace(shape, "#", manyRows, 1), Mode{}) != packs {
			t.Errorf("%.80s: packed should be %t", shape, packs)
		}
	}
}

func TestPackedRowsEqualParsedOnes(t *testing.T) {
	values := []string{"0", "-7", "- .5", "12.50", "1e3", "18446744073709551616", "NULL", "true", "''", `')'`, `'a\'b'`, `"c"`, "'\xff'", "x'1F'", "b'10'", "_binary'z'", "?", "NOW()", "(1 + 2) * 3", "DEFAULT"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		rows, width := make([]string, packAfter/3), 1+random.IntN(4)
		for i := range rows {
			row := make([]string, width)
			for j := range row {
				row[j] = values[random.IntN(len(values))]
			}
			rows[i] = "(" + strings.Join(row, ",") + ")"
		}
		text := "INSERT INTO t VALUES " + strings.Join(rows, ",")
		if !checkPacked(t, text, Mode{}) {
			t.Errorf("rows of %d were not packed", width)
		}
		checkPacked(t, text, Mode{ANSIQuotes: true})
		cut := len(text) - 1 - random.IntN(100)
		checkPacked(t, text[:cut]+text[cut+1:], Mode{})
	}
}

func FuzzParsePacked(f *testing.F) {
	for _, seed := range []string{"", ", (-3, NULL) AS n", ", /*! (3, x'41') */ ON DUPLICATE KEY UPDATE a = 1", ", (1e999, 2); DO 1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, tail string) {
		checkPacked(t, "INSERT t VALUES "+manyRows+tail, Mode{})
	})
}
