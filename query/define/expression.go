package define

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// role is what a table keeps an expression for, with MySQL's number for each thing that it may not contain.
type role struct {
	noun                                           string
	subquery, variable, function, counter, unknown sqlerr.Code
	// mayVary allows NOW(), RAND() and the like.
	mayVary bool
}

var (
	defaultRole = role{"The default of column", sqlerr.DefaultSubquery, sqlerr.DefaultVariable, sqlerr.DefaultFunction,
		sqlerr.DefaultReadsCounter, sqlerr.UnknownColumn, true}
	generatedRole = role{"The generated column", sqlerr.GeneratedSubquery, sqlerr.DefaultVariable, sqlerr.GeneratedFunction,
		sqlerr.GeneratedReadsCounter, sqlerr.UnknownColumn, false}
	checkRole = role{"The check constraint", sqlerr.CheckSubquery, sqlerr.CheckVariable, sqlerr.CheckFunction,
		sqlerr.CheckReadsCounter, sqlerr.CheckUnknownColumn, false}
)

// bindStored binds an expression of a table, given the values of its columns.
func (d *Definer) bindStored(table *catalog.Table, values []plan.Expr, text string, trace *bind.Trace) (plan.Expr, error) {
	e, err := syntax.ParseExpr(text, syntax.Mode{})
	if err != nil {
		return nil, err
	}
	binder := *d.Binder
	binder.Trace, binder.Collation = trace, collation.Default
	return binder.NewScope(bind.NewSource(table, values)).Expr(e)
}

// namesIn returns the columns that a stored expression reads.
func namesIn(text string) (names []string) {
	e, _ := syntax.ParseExpr(text, syntax.Mode{}) // the parser has read it before
	syntax.Contains(e, func(e syntax.Expr) bool {
		if name, ok := e.(*syntax.Name); ok {
			names = append(names, name.Column)
		}
		return false
	})
	return names
}

// admit binds an expression that owner keeps in some role, and refuses what that may not contain.
func (d *Definer) admit(table *catalog.Table, r role, owner, text string) (plan.Expr, error) {
	refuse := func(code sqlerr.Code, what string) error {
		return sqlerr.New(code, "%s '%s' cannot use %s", r.noun, owner, what)
	}
	e, err := syntax.ParseExpr(text, syntax.Mode{})
	if err != nil {
		return nil, err
	}
	syntax.Contains(e, func(e syntax.Expr) bool {
		switch e := e.(type) {
		case *syntax.Subquery, *syntax.Exists, *syntax.Quantified:
			err = refuse(r.subquery, "a subquery")
		case *syntax.Variable, *syntax.Assign, *syntax.Parameter:
			err = refuse(r.variable, "a variable or a parameter")
		case *syntax.Default:
			err = refuse(r.function, "DEFAULT()")
		case *syntax.Name:
			switch position := table.ColumnNamed(e.Column); {
			case position < 0:
				err = refuse(r.unknown, fmt.Sprintf("the unknown column '%s'", e))
			case e.Table != "":
				err = refuse(sqlerr.NotSupported, fmt.Sprintf("the qualified name '%s'; write the column alone", e))
			case table.Columns[position].AutoIncrement:
				err = refuse(r.counter, "an AUTO_INCREMENT column")
			}
		}
		return err != nil
	})
	if err != nil {
		return nil, err
	}
	values := make([]plan.Expr, len(table.Columns))
	for i, c := range table.Columns {
		values[i] = &plan.Column{Name: c.Name, Typing: plan.Typing{Result: c.Type, NotNull: c.NotNull}}
	}
	var trace bind.Trace
	bound, err := d.bindStored(table, values, text, &trace)
	switch {
	case err != nil || r.mayVary:
		return bound, err
	case trace.Unstable != "":
		return nil, refuse(r.function, trace.Unstable)
	case plan.Contains(bound, varies):
		return nil, refuse(r.function, "a function whose value changes, such as NOW() or RAND()")
	}
	return bound, nil
}

func varies(e plan.Expr) bool {
	call, ok := e.(*plan.Call)
	return ok && call.Varies != plan.Pure
}

// formula returns the expression that computes a column from others, if there is one.
func formula(c catalog.Column) string {
	if isExpression(c.Default) {
		return c.Default
	}
	return c.Generated
}

// checkComputed checks generated columns, and defaults that are expressions.
func (d *Definer) checkComputed(table *catalog.Table) error {
	for i, c := range table.Columns {
		if formula(c) == "" {
			continue
		}
		r, readsLater := defaultRole, sqlerr.DefaultReadsLater
		if c.Generated != "" {
			r, readsLater = generatedRole, sqlerr.GeneratedReadsLater
		}
		if _, err := d.admit(table, r, c.Name, formula(c)); err != nil {
			return err
		}
		for _, name := range namesIn(formula(c)) {
			if position := table.ColumnNamed(name); position >= i && formula(table.Columns[position]) != "" {
				return sqlerr.New(readsLater, "%s '%s' cannot use '%s', which is computed no earlier than it", r.noun, c.Name, name)
			}
		}
	}
	return nil
}

func checkPrefix(table string) string { return table + "_chk_" }

func (d *Definer) setChecks(table *catalog.Table, written []syntax.CheckDefinition) error {
	last := 0
	for _, check := range table.Checks {
		if suffix, generated := strings.CutPrefix(check.Name, checkPrefix(table.Name)); generated {
			number, _ := strconv.Atoi(suffix) // 0 if the name only looks generated
			last = max(last, number)
		}
	}
	table.Checks = nil
	for _, check := range written {
		if check.Name == "" {
			last++
			check.Name = fmt.Sprint(checkPrefix(table.Name), last)
		}
		if err := d.checkCheck(table, check); err != nil {
			return err
		}
		table.Checks = append(table.Checks, catalog.Check{Name: check.Name, Expr: check.Text, NotEnforced: check.NotEnforced})
	}
	slices.SortStableFunc(table.Checks, func(a, b catalog.Check) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return nil
}

func (d *Definer) checkCheck(table *catalog.Table, check syntax.CheckDefinition) error {
	isOther := func(name string) bool { return !strings.EqualFold(name, check.Column) }
	switch {
	case slices.ContainsFunc(table.Checks, func(other catalog.Check) bool { return strings.EqualFold(other.Name, check.Name) }):
		return sqlerr.New(sqlerr.DuplicateCheck, "Duplicate check constraint name '%s'.", check.Name)
	case check.Column != "" && slices.ContainsFunc(namesIn(check.Text), isOther):
		return sqlerr.New(sqlerr.CheckReadsOther, "Column check constraint '%s' references other column.", check.Name)
	}
	bound, err := d.admit(table, checkRole, check.Name, check.Text)
	if err != nil {
		return err
	}
	// JSON_VALID and its kin are conditions, though their type is an integer.
	_, isColumn := bound.(*plan.Column)
	if kind := bound.Type().Kind; isColumn || kind != value.Bool && kind != value.Int {
		return sqlerr.New(sqlerr.CheckNotBoolean, "An expression of non-boolean type specified to a check constraint '%s'.", check.Name)
	}
	return nil
}
