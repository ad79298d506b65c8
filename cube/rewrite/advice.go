package rewrite

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/plan/texts"
)

// mostNameLength leaves room for a suffix within the 64 characters of a name.
const mostNameLength = 48

// Advice is a wish, and what the queries that it would serve have cost.
type Advice struct {
	Wish
	Queries, RowsRead int64
	Took              time.Duration
	// Example is the text of one of those queries.
	Example string
}

// Advise merges the wishes that one roll-up would serve, and puts those of the most rows read first.
func Advise(wishes []Advice) (merged []Advice) {
	slices.SortStableFunc(wishes, func(a, b Advice) int { return len(b.Dimensions) - len(a.Dimensions) })
	for _, wish := range wishes {
		position := slices.IndexFunc(merged, func(a Advice) bool {
			lacks := slices.ContainsFunc(wish.Dimensions, func(d Item) bool { return !slices.Contains(a.Dimensions, d) })
			// A cube's own roll-up is wished for just because it is smaller.
			return a.Cube == wish.Cube && a.From == wish.From && !lacks && (a.Cube == 0 || len(a.Dimensions) == len(wish.Dimensions))
		})
		if position < 0 {
			merged = append(merged, wish)
			continue
		}
		a := &merged[position]
		a.Queries, a.RowsRead, a.Took = a.Queries+wish.Queries, a.RowsRead+wish.RowsRead, a.Took+wish.Took
		for _, measure := range wish.Measures {
			a.Measures = withItem(a.Measures, measure)
		}
	}
	slices.SortStableFunc(merged, func(a, b Advice) int { return cmp.Compare(b.RowsRead, a.RowsRead) })
	return merged
}

// Statement returns the SQL that grants a wish, or "" if that has been run or no longer can be. A new cube goes in
// the given database, or if that is empty beside its facts.
func (w *Wish) Statement(snapshot *catalog.Snapshot, database string) string {
	if w.Cube != 0 {
		return w.alterCube(snapshot)
	}
	if slices.ContainsFunc(w.Tables, func(t *catalog.Table) bool { return !isUnchanged(t, snapshot.TableByID(t.ID)) }) {
		return ""
	}
	taken := map[string]bool{}
	dimensions := cmp.Or(itemList(w.Dimensions, taken), "1 AS everything") // A cube has at least one.
	body := fmt.Sprintf("FROM %s DIMENSIONS (%s) MEASURES (%s)", w.From, dimensions, itemList(w.Measures, taken))
	facts := w.Tables[0]
	name := fmt.Sprintf("%.*s_%08x", mostNameLength, facts.Name+"_cube", crc32.ChecksumIEEE([]byte(body)))
	if slices.ContainsFunc(snapshot.Dependents(facts.ID), func(t *catalog.Table) bool { return t.Name == name }) {
		return ""
	}
	return fmt.Sprintf("CREATE CUBE %s.%s %s", texts.QuoteName(cmp.Or(database, facts.Database)), texts.QuoteName(name), body)
}

func isUnchanged(was, is *catalog.Table) bool {
	return is != nil && is.Label() == was.Label() &&
		!slices.ContainsFunc(was.Visible(), func(c catalog.Column) bool { return is.ColumnNamed(c.Name) < 0 })
}

func (w *Wish) alterCube(snapshot *catalog.Snapshot) string {
	cube := snapshot.TableByID(w.Cube)
	if cube == nil {
		return ""
	}
	var names []string
	for _, dimension := range w.Dimensions {
		names = append(names, dimension.SQL)
	}
	for _, part := range snapshot.WithRollups(cube)[1:] {
		kept := part.Rollup.Dimensions
		if len(kept) == len(names) && !slices.ContainsFunc(w.Dimensions, func(d Item) bool { return !slices.Contains(kept, d.Name) }) {
			return ""
		}
	}
	return fmt.Sprintf("ALTER CUBE %s.%s ADD ROLLUP (%s)", texts.QuoteName(cube.Database), texts.QuoteName(cube.Name), strings.Join(names, ", "))
}

// itemList gives each item a name that is not taken.
func itemList(items []Item, taken map[string]bool) string {
	written := make([]string, len(items))
	for i, item := range items {
		stem := strings.TrimSpace(fmt.Sprintf("%.*s", mostNameLength, item.Name))
		name := stem
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprint(stem, "_", n)
		}
		taken[strings.ToLower(name)], written[i] = true, item.SQL+" AS "+texts.QuoteName(name)
	}
	return strings.Join(written, ", ")
}
