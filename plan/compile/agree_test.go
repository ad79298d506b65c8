package compile_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

var (
	cases = flag.Int("cases", 500, "how many expressions to generate")
	seed  = flag.Uint64("seed", 1, "which expressions to generate")
)

func TestFormsAgreeWithKernels(t *testing.T) {
	f, random := newFixture(t), rand.New(rand.NewPCG(*seed, 0))
	scan, _ := f.Scan(f.table)
	scope := f.binder().NewScope(bind.NewSource(f.table, plan.Exprs(scan.Columns)))
	compared := 0
	for range *cases {
		text := generate(random, "any", 3)
		parsed, err := syntax.ParseExpr(text, syntax.ModeOf(""))
		check(t, err)
		e, err := scope.Expr(parsed)
		if err != nil {
			continue
		}
		if f.agree(t, text, e) {
			compared++
		}
	}
	if compared < *cases*3/4 {
		t.Errorf("only %d of %d expressions were compared", compared, *cases)
	}
}

func TestAssignmentsAgreeWithKernels(t *testing.T) {
	f := newFixture(t)
	scan, _ := f.Scan(f.table)
	targets := []value.Type{value.VarChar(2), {Kind: value.Text, Layout: value.Fixed, Length: 2}, value.DecimalType(3, 1), value.DateTimeType(0)}
	for _, sample := range samples {
		targets = append(targets, sample.t)
	}
	for _, column := range scan.Columns {
		for _, to := range targets {
			e, err := builtin.Defaults().Assign(column, to, "c", true)
			check(t, err)
			if !f.agree(t, column.Name+" into "+to.String(), e) {
				t.Errorf("%s into %s fails, though lenient", column.Name, to)
			}
		}
	}
}

// agree compares DuckDB with the kernels on an expression over the latest scan, and reports whether any row had a value.
func (f *fixture) agree(t *testing.T, text string, e plan.Expr) bool {
	// DuckDB gets the rows on which no kernel fails, and then one on which some does.
	var want []string
	var sound, failing []plan.Expr
	for _, row := range f.rows {
		v, ok, err := builtin.Evaluate(e, func(c *plan.Column) value.Value { return row[slices.Index(f.scan.Columns, c)] })
		switch id := plan.NewLiteral(row[0], value.IntType); {
		case !ok:
			t.Fatalf("%s has no kernel", text)
		case err != nil:
			failing = append(failing, id)
		case v.Null && !e.Nullable():
			t.Errorf("%s is NULL, though typed NOT NULL", text)
		default:
			want, sound = append(want, value.Format(v, e.Type())), append(sound, id)
		}
	}
	if len(sound) > 0 {
		got, err := f.run(onRows(t, f.scan, e, sound), false)
		// DuckDB may compute an operand of AND or OR that the kernels pass over.
		eager := sqlerr.CodeOf(err) == sqlerr.OutOfRange && plan.Contains(e, isConnective)
		if !eager && (err != nil || !slices.Equal(got, want)) {
			t.Errorf("%s: DuckDB and the kernels differ: %v %s", text, err, firstDifference(got, want))
		}
	}
	if len(failing) > 0 {
		// DuckDB may simplify away what would fail, but it must fail in no other way.
		if _, err := f.run(onRows(t, f.scan, e, failing[:1]), false); err != nil && sqlerr.CodeOf(err) == sqlerr.Unknown {
			t.Errorf("%s: %v", text, err)
		}
	}
	return len(sound) > 0
}

func isConnective(e plan.Expr) bool {
	call, ok := e.(*plan.Call)
	return ok && (call.Name == plan.OpAnd || call.Name == plan.OpOr)
}

func onRows(t *testing.T, scan *plan.Scan, e plan.Expr, ids []plan.Expr) plan.Node {
	chosen, err := builtin.Defaults().Call(plan.OpIn, append([]plan.Expr{scan.Columns[0]}, ids...)...)
	check(t, err)
	sorted := &plan.Sort{Input: &plan.Filter{Input: scan, Predicate: chosen}, Keys: []plan.SortKey{{Expr: scan.Columns[0]}}}
	return &plan.Project{Input: &plan.Limit{Input: sorted, Count: sampleRows}, Items: []plan.Named{plan.Name("e", e)}}
}

func firstDifference(got, want []string) string {
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return fmt.Sprintf("row %d is %q, not %q", i, got[i], want[i])
		}
	}
	return fmt.Sprintf("%d rows, not %d", len(got), len(want))
}

func TestNarrowSumsAreRightOrOverflow(t *testing.T) {
	f, random := newFixture(t), rand.New(rand.NewPCG(*seed, 0))
	operand := func() string {
		return []string{"tiny", "i", "price", "rate", "mid", "wide", "ubig", "1", "0.5"}[random.IntN(9)]
	}
	for range *cases / 5 {
		term := fmt.Sprintf("%s * (%s - %s) + %s", operand(), operand(), operand(), operand())
		query := fmt.Sprintf("SELECT %s FROM (SELECT *, %s AS v FROM t WHERE id %% 8 = %d) d",
			[]string{"SUM(" + term + ")", "SUM(IF(i > 0, " + term + ", 0))", "SUM(v)", "SUM(v), MAX(v)"}[random.IntN(4)], term, random.IntN(8))
		node, err := f.plan(query)
		check(t, err)
		want, wideErr := f.run(node, false)
		got, err := f.run(node, true)
		if sqlerr.CodeOf(err) != sqlerr.OutOfRange && (err != nil || wideErr != nil || !slices.Equal(got, want)) {
			t.Errorf("%s: narrow gives %v, %v; wide gives %v, %v", query, got, err, want, wideErr)
		}
	}
}
