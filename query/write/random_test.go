package write_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

// writes makes random statements, over a range of keys that is small enough for them to meet.
type writes struct {
	*rand.Rand
	keys, mostRows int
}

type effect func(*model) (int64, sqlerr.Code)

func (w writes) code() string {
	if w.IntN(3) == 0 {
		return ""
	}
	return fmt.Sprintf("%c%x", "kK"[w.IntN(2)], w.IntN(w.keys))
}

// rows returns new rows, and the VALUES or the SELECT that gives them.
func (w writes) rows() ([]row, string) {
	rows := make([]row, 1+w.IntN(w.mostRows))
	tuples := make([]string, len(rows))
	for i := range rows {
		rows[i] = row{w.IntN(w.keys), w.code(), w.IntN(20)}
		if w.IntN(12*len(rows)) == 0 {
			rows[i].n = 50
		}
		tuples[i] = "ROW(" + rows[i].sql() + ")"
	}
	values := "VALUES " + strings.Join(tuples, ", ")
	if w.IntN(2) == 0 {
		return rows, values
	}
	return rows, "SELECT * FROM (" + values + ") AS v"
}

func (w writes) where() (func(row) bool, string) {
	if w.IntN(2) == 0 {
		id := w.IntN(w.keys)
		return func(r row) bool { return r.id == id }, fmt.Sprint("id = ", id)
	}
	divisor := 2 + w.IntN(3)
	return func(r row) bool { return r.n%divisor == 0 }, fmt.Sprintf("n %% %d = 0", divisor)
}

func (w writes) set() (func(row) row, string) {
	step, code := w.IntN(4), w.code()
	switch w.IntN(3) {
	case 0:
		return func(r row) row { return row{r.id + step, r.code, r.n} }, fmt.Sprint("id = id + ", step)
	case 1:
		return func(r row) row { return row{r.id, code, r.n} }, fmt.Sprintf("code = NULLIF('%s', '')", code)
	default:
		return func(r row) row { return row{r.id, r.code, 2 * (r.n + step)} }, fmt.Sprintf("n = n + %d, n = n * 2", step)
	}
}

func (w writes) next() (string, effect) {
	rows, source := w.rows()
	where, condition := w.where()
	set, assignments := w.set()
	ignore, word := false, ""
	if w.IntN(2) == 0 {
		ignore, word = true, "IGNORE"
	}
	switch w.IntN(7) {
	case 0:
		return fmt.Sprintf("INSERT %s INTO t %s", word, source), func(m *model) (int64, sqlerr.Code) { return m.insert(rows, ignore, nil) }
	case 1:
		return "REPLACE INTO t " + source, func(m *model) (int64, sqlerr.Code) { return m.replace(rows) }
	case 2:
		revise := func(old, _ row) row { return set(old) }
		return fmt.Sprintf("INSERT %s INTO t %s ON DUPLICATE KEY UPDATE %s", word, source, assignments),
			func(m *model) (int64, sqlerr.Code) { return m.insert(rows, ignore, revise) }
	case 3:
		revise := func(old, offered row) row { return row{old.id, offered.code, old.n + offered.n} }
		return fmt.Sprintf("INSERT %s INTO t %s ON DUPLICATE KEY UPDATE code = VALUES(code), n = n + VALUES(n)", word, source),
			func(m *model) (int64, sqlerr.Code) { return m.insert(rows, ignore, revise) }
	case 4:
		return "DELETE FROM t WHERE " + condition, func(m *model) (int64, sqlerr.Code) { return m.delete(where) }
	default:
		return fmt.Sprintf("UPDATE %s t SET %s WHERE %s", word, assignments, condition),
			func(m *model) (int64, sqlerr.Code) { return m.update(where, set, ignore) }
	}
}

func TestRandomWritesAgreeWithAList(t *testing.T) {
	server := sqltest.Start(t)
	for seed, size := range []struct{ keys, mostRows, steps int }{{8, 3, 400}, {40, 10, 300}, {3000, 2500, 25}} {
		c := server.Connect()
		c.Exec(fmt.Sprint("CREATE DATABASE d", seed), fmt.Sprint("USE d", seed), modelTable, "SET autocommit = 0")
		w := writes{rand.New(rand.NewPCG(uint64(seed), 1)), size.keys, size.mostRows}
		var table, committed model
		for step := range size.steps {
			text, apply := w.next()
			changed := slices.Clone(table)
			want, wantCode := apply(&changed)
			got, err := c.Client.Exec(t.Context(), text)
			if wantCode == 0 {
				table = changed
			}
			if got != want || (err != nil) != (wantCode != 0) || err != nil && sqlerr.CodeOf(err) != wantCode {
				t.Fatalf("seed %d, step %d: %.500s\nwant %d rows and error %d, got %d rows and %v", seed, step, text, want, wantCode, got, err)
			}
			switch w.IntN(12) {
			case 0:
				c.Exec("ROLLBACK")
				table = slices.Clone(committed)
			case 1, 2, 3:
				c.Exec("COMMIT")
				committed = slices.Clone(table)
			}
			c.Expect("SELECT * FROM t ORDER BY id", table.text())
		}
	}
}
