package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/texts"
	"bourse/plan/value"
)

// Wish is a roll-up that a query would have been answered from: one more of a cube, or else a new cube.
type Wish struct {
	// Cube is the ID of the cube, or 0. Dimensions are then its names, and otherwise expressions.
	Cube       int64
	Dimensions []Item
	// A new cube has Tables, the first of which is its facts, and a From and Measures in SQL.
	Tables   []*catalog.Table
	From     string
	Measures []Item
}

// Item is a dimension or a measure, and a name for it.
type Item struct{ SQL, Name string }

// wishForRollup returns nil if the query reads every dimension of the roll-up that answers it.
func (a *answer) wishForRollup() *Wish {
	table := a.rollup.Table
	if len(a.used) == len(a.rollup.Keys) || a.rollup.size <= 1 {
		return nil
	}
	wish := &Wish{Cube: table.ID}
	if table.Rollup != nil {
		wish.Cube = table.Owner
	}
	for position, column := range table.Columns {
		if a.used[position] && column.Hidden {
			return nil
		} else if a.used[position] {
			wish.Dimensions = append(wish.Dimensions, Item{texts.QuoteName(column.Name), column.Name})
		}
	}
	return wish
}

// drafter writes the cube that a grouping needs.
type drafter struct {
	*block
	Wish
	aliases map[*leaf]string
	// failed is set once something has no simple spelling.
	failed bool
}

// wishForCube returns nil unless the grouping is over a join of plain tables, and a cube could answer it.
func (r *Rewriter) wishForCube(g *grouping) *Wish {
	d := &drafter{block: g.block, aliases: map[*leaf]string{}}
	for _, l := range d.leaves {
		if table := r.tableOf(l); table == nil || table.IsHidden() || table.Kind == catalog.Cube {
			return nil
		}
	}
	// The facts come first, and the other tables in an order that does not depend on the query's.
	rank := func(l *leaf) string {
		measured := slices.ContainsFunc(g.aggregates, func(e plan.Expr) bool { return d.reads(e, func(of *leaf) bool { return of == l }) })
		if l.optional {
			return "z"
		}
		return fmt.Sprint(!measured, r.tableOf(l).Label())
	}
	leaves := slices.SortedStableFunc(slices.Values(d.leaves), func(a, b *leaf) int { return strings.Compare(rank(a), rank(b)) })
	for _, predicate := range d.writeFrom(r, leaves) {
		d.addDimensions(predicate)
	}
	for _, key := range g.keys {
		d.addDimensions(key)
	}
	d.Measures = []Item{{"COUNT(*)", "row_count"}}
	for _, aggregate := range g.aggregates {
		d.addMeasure(aggregate.(*plan.Aggregate))
	}
	isDimension := func(column *plan.Column) bool {
		return slices.ContainsFunc(d.Dimensions, func(item Item) bool { return item.SQL == d.sql(column) })
	}
	for _, key := range r.uniqueKeys(leaves[0]) {
		d.failed = d.failed || !slices.ContainsFunc(key, func(column *plan.Column) bool { return !isDimension(column) })
	}
	if d.failed {
		return nil
	}
	return &d.Wish
}

// writeFrom returns the predicates that are not the joins' equalities.
func (d *drafter) writeFrom(r *Rewriter, leaves []*leaf) []plan.Expr {
	pending := slices.Clone(d.predicates)
	for i, l := range leaves {
		table := r.tableOf(l)
		name, word, on := texts.QuoteName(table.Database)+"."+texts.QuoteName(table.Name), " LEFT JOIN ", slices.Clone(l.on)
		if d.aliases[l] = table.Name; slices.ContainsFunc(d.Tables, func(t *catalog.Table) bool { return strings.EqualFold(t.Name, table.Name) }) {
			d.aliases[l] = fmt.Sprint(table.Name, "_", i+1)
			name += " AS " + texts.QuoteName(d.aliases[l])
		}
		if d.Tables = append(d.Tables, table); i == 0 {
			d.From = name
			continue
		}
		if !l.optional {
			word, pending = " JOIN ", slices.DeleteFunc(pending, func(e plan.Expr) bool {
				joins := callNamed(e, plan.OpEqual) != nil && d.reads(e, func(of *leaf) bool { return of != l }) &&
					d.reads(e, func(of *leaf) bool { return of == l }) && !d.reads(e, func(of *leaf) bool { return d.aliases[of] == "" })
				if joins {
					on = append(on, e)
				}
				return joins
			})
		}
		if d.From += word + name; len(on) > 0 {
			d.From += " ON " + d.conditions(on)
		}
	}
	return pending
}

func (d *drafter) conditions(on []plan.Expr) string {
	var written []string
	for _, condition := range on {
		if call := callNamed(condition, plan.OpEqual); call != nil {
			sides := []string{d.sql(call.Args[0]), d.sql(call.Args[1])}
			written = append(written, slices.Min(sides)+" = "+slices.Max(sides))
		} else {
			d.failed = true
		}
	}
	slices.Sort(written)
	return strings.Join(written, " AND ")
}

// addDimensions adds the columns that e reads, and of a date no more than it needs.
func (d *drafter) addDimensions(e plan.Expr) {
	subject, buckets := truncation(e)
	if bounded, ok := intervalOf(e); ok {
		subject, buckets = bounded.subject, months
	}
	if shown := callNamed(subject, "from_utc"); shown != nil {
		subject = shown.Args[0]
	}
	column, _ := subject.(*plan.Column)
	switch {
	case d.owner[column] != nil && isMadeOf(buckets, months):
		d.addDimension("YEAR", column)
		if !isMadeOf(buckets, years) {
			d.addDimension("MONTH", column)
		}
	case d.owner[column] != nil && isMadeOf(buckets, days) && column.Result.Kind != value.Date:
		d.addDimension("DATE", column)
	case d.owner[column] != nil && isMadeOf(buckets, every(calendar.Minute)) && column.Result.Kind != value.Date:
		d.Dimensions = withItem(d.Dimensions, Item{"time_bucket('1m', " + d.sql(column) + ")", column.Name + "_minute"})
	case d.leafOf(e) != nil:
		d.Dimensions = withItem(d.Dimensions, Item{d.sql(e), e.(*plan.Column).Name})
	default:
		d.failed = d.failed || plan.IsVolatile(e) || slices.ContainsFunc(plan.Subqueries(e), d.isReadBy)
		for _, operand := range plan.Operands(e) {
			d.addDimensions(operand)
		}
	}
}

func (d *drafter) addDimension(function string, column *plan.Column) {
	d.Dimensions = withItem(d.Dimensions, Item{function + "(" + d.sql(column) + ")", column.Name + "_" + strings.ToLower(function)})
}

func (d *drafter) addMeasure(a *plan.Aggregate) {
	switch {
	case a.Name == "sum" && a.Result.IsFloat():
		d.failed = true
	case a.Name == "any_value" || a.Distinct && (a.Name == "count" || a.Name == "sum"):
		for _, arg := range a.Args {
			d.addDimensions(arg)
		}
	case a.Name == "count" && len(a.Args) == 0:
	case a.Name == "count" || a.Name == "sum":
		d.addTotal(a.Name, a.Args[0])
	case a.Name == "min" || a.Name == "max":
		d.addAggregate(a.Name, a.Args[0])
	default:
		d.failed = true
	}
}

func (d *drafter) addTotal(name string, e plan.Expr) {
	e = unwidened(e)
	choice := callNamed(e, "case")
	switch {
	case !d.reads(e, func(*leaf) bool { return true }), name == "count" && !e.Nullable():
	case choice == nil:
		d.addAggregate(name, e)
	default:
		for i, arg := range choice.Args {
			if i%2 == 0 && i < len(choice.Args)-1 {
				d.addDimensions(arg)
			} else {
				d.addTotal(name, arg)
			}
		}
	}
}

func (d *drafter) addAggregate(name string, e plan.Expr) {
	label := name
	plan.Contains(e, func(e plan.Expr) bool {
		if column, ok := e.(*plan.Column); ok {
			label += "_" + column.Name
		}
		return false
	})
	d.Measures = withItem(d.Measures, Item{strings.ToUpper(name) + "(" + d.sql(e) + ")", label})
}

// sql writes columns, exact numbers and arithmetic.
func (d *drafter) sql(e plan.Expr) string {
	switch e := unwidened(e).(type) {
	case *plan.Column:
		if l := d.owner[e]; l != nil && e.Name != catalog.ShownColumn {
			return texts.QuoteName(d.aliases[l]) + "." + texts.QuoteName(e.Name)
		}
	case *plan.Literal:
		if e.Result.IsExact() && !e.Value.Null {
			return value.Format(e.Value, e.Result)
		}
	case *plan.Call:
		if callNamed(e, "+", "-", "*") != nil && len(e.Args) == 2 {
			return "(" + d.sql(e.Args[0]) + " " + e.Name + " " + d.sql(e.Args[1]) + ")"
		}
	}
	d.failed = true
	return ""
}

func withItem(items []Item, item Item) []Item {
	if slices.Contains(items, item) {
		return items
	}
	return append(slices.Clip(items), item)
}
