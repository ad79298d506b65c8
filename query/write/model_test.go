package write_test

import (
	"fmt"
	"slices"
	"strings"

	"bourse/sqlerr"
)

const modelTable = `CREATE TABLE t (id INT PRIMARY KEY, code VARCHAR(4), n INT NOT NULL, UNIQUE (code), CHECK (n < 50))`

// row is a row of modelTable. An empty code is NULL.
type row struct {
	id   int
	code string
	n    int
}

func (r row) sql() string {
	if r.code == "" {
		return fmt.Sprintf("%d, NULL, %d", r.id, r.n)
	}
	return fmt.Sprintf("%d, '%s', %d", r.id, r.code, r.n)
}

func (r row) isValid() bool { return r.n < 50 }

func (r row) sharesCode(other row) bool { return r.code != "" && strings.EqualFold(r.code, other.code) }

// model is the table as a plain list. Each write returns its count of affected rows, or the number of its error.
type model []row

// rival returns the position of the first row, but for self, that has a key of r.
func (m model) rival(r row, self int) int {
	for _, clashes := range []func(row) bool{func(other row) bool { return other.id == r.id }, r.sharesCode} {
		for i, other := range m {
			if i != self && clashes(other) {
				return i
			}
		}
	}
	return -1
}

// insert revises a row in conflict, if it is told how.
func (m *model) insert(rows []row, ignore bool, revise func(old, offered row) row) (affected int64, code sqlerr.Code) {
	for _, r := range rows {
		if !r.isValid() && !ignore {
			return 0, sqlerr.CheckViolated
		}
	}
	for _, r := range rows {
		code = 0
		switch at := m.rival(r, -1); {
		case !r.isValid():
		case at < 0:
			*m, affected = append(*m, r), affected+1
		case revise == nil:
			code = sqlerr.DuplicateKey
		case revise((*m)[at], r) != (*m)[at]:
			if code = m.change(at, revise((*m)[at], r)); code == 0 {
				affected += 2
			}
		}
		if code != 0 && !ignore {
			return 0, code
		}
	}
	return affected, 0
}

func (m model) change(at int, r row) sqlerr.Code {
	switch {
	case !r.isValid():
		return sqlerr.CheckViolated
	case m.rival(r, at) >= 0:
		return sqlerr.DuplicateKey
	}
	m[at] = r
	return 0
}

func (m *model) replace(rows []row) (affected int64, code sqlerr.Code) {
	for _, r := range rows {
		if !r.isValid() {
			return 0, sqlerr.CheckViolated
		}
		deleted, _ := m.delete(func(other row) bool { return other.id == r.id || r.sharesCode(other) })
		*m, affected = append(*m, r), affected+deleted+1
	}
	return affected, 0
}

func (m *model) delete(where func(row) bool) (int64, sqlerr.Code) {
	before := len(*m)
	*m = slices.DeleteFunc(*m, where)
	return int64(before - len(*m)), 0
}

func (m model) update(where func(row) bool, set func(row) row, ignore bool) (affected int64, code sqlerr.Code) {
	m.sort()
	for i, r := range m {
		switch {
		case !where(r) || set(r) == r:
		case !ignore && !set(r).isValid():
			return 0, sqlerr.CheckViolated
		case !ignore:
			m[i], affected = set(r), affected+1
		case m.change(i, set(r)) == 0:
			affected++
		}
	}
	for i, r := range m {
		if m.rival(r, i) >= 0 {
			return 0, sqlerr.DuplicateKey
		}
	}
	return affected, 0
}

func (m model) sort() { slices.SortFunc(m, func(a, b row) int { return a.id - b.id }) }

// text is what the server shows of the table.
func (m model) text() string {
	m.sort()
	lines := make([]string, len(m))
	for i, r := range m {
		lines[i] = strings.NewReplacer(", ", "|", "'", "").Replace(r.sql())
	}
	return strings.Join(lines, "\n")
}
