package bind

import "bourse/plan"

// A zone's clocks show one hour twice each autumn, so a TIMESTAMP on those clocks no longer says which instant it is.
// The shift from UTC therefore stays a visible call, which sorting and UNIX_TIMESTAMP look through, as in MySQL.

// shown returns a stored value as the session sees it.
func (b *Binder) shown(stored plan.Expr) plan.Expr {
	e := must(b.Builtins.FromUTC(stored))
	if call, ok := e.(*plan.Call); ok {
		call.NotNull = false // an outer join may yet pad the column
	}
	return e
}

// instant returns the stored TIMESTAMP that e shows, or nil.
func instant(e plan.Expr) plan.Expr {
	if call, ok := e.(*plan.Call); ok && call.Name == "from_utc" {
		return call.Args[0]
	}
	return nil
}
