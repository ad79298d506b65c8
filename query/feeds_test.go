package query_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bourse/ingest"
	"bourse/plan/value"
	"bourse/query"
	"bourse/testdata/sqltest"
)

// scripted is a kind of source whose steps come from the test.
type scripted struct {
	setups chan ingest.Setup
	steps  []*ingest.Step
	// offered has the number of each step, once that is in steps.
	offered    chan int
	next, have int
}

func (s *scripted) prepare(setup ingest.Setup) (ingest.Opener, error) {
	select {
	case s.setups <- setup:
	default:
	}
	return func(_ context.Context, place []byte) (_ ingest.Reader, err error) {
		s.next, err = strconv.Atoi(cmp.Or(string(place), "0"))
		return s, err
	}, nil
}

func (s *scripted) Next(ctx context.Context) (*ingest.Step, error) {
	if s.next == s.have {
		select {
		case s.have = <-s.offered:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	s.next++
	return s.steps[s.next-1], nil
}

func (*scripted) Backlog() ingest.Backlog { return ingest.Backlog{} }
func (*scripted) Close()                  {}

// row is an id and two amounts. A negative a breaks a constraint, and b is 7 by default.
type row [3]int

// model is what a table should hold, worked out naively.
type model struct {
	keyed   bool
	rows    []row
	rejects int
}

func (m *model) find(r row) int {
	return slices.IndexFunc(m.rows, func(stored row) bool { return stored == r || m.keyed && stored[0] == r[0] })
}

func (m *model) remove(r row) {
	if at := m.find(r); at >= 0 {
		m.rows = slices.Delete(m.rows, at, at+1)
	}
}

// put writes the first width columns of fresh onto the row that old finds, if there is one.
func (m *model) put(old *row, fresh row, width int) {
	if fresh[1] < 0 {
		m.rejects++
		return
	}
	result := row{2: 7}
	if at := m.find(fresh); m.keyed && at >= 0 {
		result = m.rows[at]
	}
	if old != nil && m.find(*old) >= 0 {
		result = m.rows[m.find(*old)]
		m.remove(*old)
	}
	if m.keyed {
		m.remove(fresh)
	}
	copy(result[:], fresh[:width])
	m.rows = append(m.rows, result)
}

func (m *model) text() string {
	var lines []string
	for _, r := range slices.SortedFunc(slices.Values(m.rows), func(a, b row) int { return slices.Compare(a[:], b[:]) }) {
		lines = append(lines, fmt.Sprintf("%d|%d|%d", r[0], r[1], r[2]))
	}
	return strings.Join(lines, "\n")
}

// randomStep draws some records, and applies them to the model.
func (m *model) randomStep(random *rand.Rand, setup ingest.Setup) (records int, list []ingest.Change) {
	var changes ingest.Changes
	add := func(action ingest.Action, r row, width int) {
		values := []value.Value{value.OfInt(int64(r[0])), value.OfInt(int64(r[1])), value.OfInt(int64(r[2]))}
		changes.Add(records, setup.Table, action, []int{0, 1, 2}[:width], values[:width])
	}
	draw := func() row { return row{random.IntN(12), random.IntN(6) - 1, random.IntN(2)} }
	switch random.IntN(8) {
	case 0:
		m.rows = nil
		for ; records < 9; records++ {
			r := row{records + records/5*random.IntN(2)*10, random.IntN(3), 0}
			add(ingest.Mirror, r, 3)
			m.put(nil, r, 3)
		}
	case 1:
		for ; records < 1500; records++ {
			r := draw()
			add(ingest.Upsert, r, 2)
			m.put(nil, r, 2)
		}
	default:
		for ; records < 30; records++ {
			old, fresh, width := draw(), draw(), 2+random.IntN(2)
			switch choice := random.IntN(100); {
			case choice == 0:
				add(ingest.Truncate, old, 0)
				m.rows = nil
			case choice < 30:
				add(ingest.Delete, old, 3)
				m.remove(old)
			case choice < 60:
				if !m.keyed {
					width = 3
				}
				add(ingest.Update, old, width)
				add(ingest.Update, fresh, width)
				m.put(&old, fresh, width)
			default:
				add(ingest.Upsert, fresh, width)
				m.put(nil, fresh, width)
			}
		}
	}
	return records, changes.List()
}

func followRandomChanges(t *testing.T, key, engine string, rounds int) *sqltest.Conn {
	source := &scripted{setups: make(chan ingest.Setup, 1), steps: make([]*ingest.Step, rounds), offered: make(chan int, rounds)}
	query.FeedKinds["script"] = ingest.Kind{Prepare: source.prepare}
	t.Cleanup(func() { delete(query.FeedKinds, "script") })
	c := sqltest.Start(t).Connect()
	c.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE t (id BIGINT "+key+", a BIGINT CHECK (a >= 0), b BIGINT DEFAULT 7) "+engine,
		"CREATE SOURCE s INTO t FROM SCRIPT")
	if engine == "" {
		c.Exec("CREATE MATERIALIZED VIEW v AS SELECT b, COUNT(*) AS n, SUM(a) AS total FROM t GROUP BY b")
	}
	setup, m, random := <-source.setups, &model{keyed: key != ""}, rand.New(rand.NewPCG(3, 4))
	for round := range rounds {
		name := strconv.Itoa(round + 1)
		step := &ingest.Step{Whole: true, Describe: func(int) string { return name }, Text: strconv.Itoa}
		step.Records, step.Changes = m.randomStep(random, setup)
		step.PlaceAfter = func(int) ([]byte, error) { return []byte(name), nil }
		source.steps[round] = step
		source.offered <- round + 1
		c.Await("SELECT position, last_error FROM bourse.sources", name+"|NULL")
		c.Expect("SELECT * FROM t ORDER BY id, a, b", m.text())
		c.Expect("SELECT COUNT(*) FROM bourse.rejects", strconv.Itoa(m.rejects))
	}
	return c
}

func TestATableFollowsRandomChanges(t *testing.T) {
	for _, key := range []string{"PRIMARY KEY", ""} {
		t.Run(key, func(t *testing.T) {
			c := followRandomChanges(t, key, "", 25)
			c.Expect("SELECT * FROM v ORDER BY b", c.Text("SELECT b, COUNT(*), SUM(a) FROM t GROUP BY b ORDER BY b"))
		})
	}
}
