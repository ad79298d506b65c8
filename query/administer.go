package query

import (
	"bourse/plan"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/sqlerr"
	"bourse/storage"
)

// administer runs a statement of package system.
func (x *execution) administer(statement *syntax.Administer) error {
	if !statement.Reads {
		if err := x.commit(); err != nil {
			return err
		}
	}
	return x.inStore(func() error {
		result, handled, err := x.system.RunText(x.ctx, x.world(), statement.Text)
		switch {
		case err != nil:
			return err
		case !handled:
			return sqlerr.New(sqlerr.Syntax, "You have an error in your SQL syntax")
		case result == nil:
			return nil
		case statement.Where == nil:
			return x.sendRows(result.Fields, result.Rows)
		}
		rows := storage.FromRows(result.Fields, result.Rows)
		rows.Ordered = true
		scan := rows.Scan()
		source := bind.NewSource(computedTable("", "", result.Fields), plan.Exprs(scan.Columns))
		predicate, err := x.binder().NewScope(source).Predicate(statement.Where)
		if err != nil {
			return err
		}
		kept, err := x.statement.Rows(x.ctx, &plan.Filter{Input: scan, Predicate: predicate})
		if err != nil {
			return err
		}
		return x.sendRows(result.Fields, kept)
	})
}
