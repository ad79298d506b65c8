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
		// DuckDB gets the rows on which no kernel fails, and then one on which some does.
		var want []string
		var sound, failing []plan.Expr
		for _, row := range f.rows {
			v, ok, err := builtin.Evaluate(e, func(c *plan.Column) value.Value { return row[slices.Index(scan.Columns, c)] })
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
			compared++
			if got, err := f.run(onRows(t, scan, e, sound), false); err != nil || !slices.Equal(got, want) {
				t.Errorf("%s: DuckDB and the kernels differ: %v %s", text, err, firstDifference(got, want))
			}
		}
		if len(failing) > 0 {
			// DuckDB may simplify away what would fail, but it must fail in no other way.
			if _, err := f.run(onRows(t, scan, e, failing[:1]), false); err != nil && sqlerr.CodeOf(err) == sqlerr.Unknown {
				t.Errorf("%s: %v", text, err)
			}
		}
	}
	if compared < *cases*3/4 {
		t.Errorf("only %d of %d expressions were compared", compared, *cases)
	}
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
	operand := func() string { return []string{"tiny", "i", "price", "rate", "mid", "wide", "ubig", "1", "0.5"}[random.IntN(9)] }
	for range *cases / 5 {
		query := fmt.Sprintf("SELECT SUM(%s * (%s - %s) + %s) FROM t WHERE id %% 8 = %d", operand(), operand(), operand(), operand(), random.IntN(8))
		node, err := f.plan(query)
		check(t, err)
		want, wideErr := f.run(node, false)
		got, err := f.run(node, true)
		if sqlerr.CodeOf(err) != sqlerr.OutOfRange && (err != nil || wideErr != nil || !slices.Equal(got, want)) {
			t.Errorf("%s: narrow gives %v, %v; wide gives %v, %v", query, got, err, want, wideErr)
		}
	}
}
