package warehouse

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/tabular"
	"bourse/storage/tabular/spelling"
)

var optionNames = []string{"decimal", "date_format", "null_text"}

// styleOf reads a mapping's options, which say how its texts spell numbers and dates.
func styleOf(options map[string]string) (spelling.Style, error) {
	read := tabular.Options{Style: plainStyle()}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if !slices.Contains(optionNames, name) {
			return read.Style, sqlerr.New(sqlerr.WrongArguments, "A mapping has no option '%.40s'. It has %s", name, strings.Join(optionNames, ", "))
		}
		if err := read.Set(name, options[name]); err != nil {
			return read.Style, err
		}
	}
	return read.Style, nil
}

// fit converts a value for a column. The result is NULL where it does not fit, and the fault then says why.
// That is nil if every value fits.
func (a *algebra) fit(raw plan.Expr, column catalog.Column, style spelling.Style) (result, fault plan.Expr) {
	from, to := raw.Type(), column.Type
	switch {
	case from.Kind == value.Null:
		return plan.Null(to), nil
	case from.HasDate() && to.HasDate():
		return a.Convert(raw, to), nil
	case from.IsTemporal() && from.Kind != value.Year && !to.IsText():
		return a.Keep(nil, sqlerr.New(sqlerr.WrongArguments, "%s is %s, and its expression gives %s", strings.ToUpper(column.Name), to, from)), nil
	}
	field := storage.Field{Name: column.Name, Type: to}
	converted, failed := caught(func(args []value.Value) (value.Value, error) {
		switch {
		case args[0].Null:
			return value.NullValue, nil
		case to.IsText(), from.IsNumber() && to.Kind == value.Decimal:
			return value.Store(args[0], from, to, column.Name)
		case from.IsNumber() && to.IsNumber():
			return new(plainStyle()).Read(value.Format(args[0], from), &field) // A fraction in a count is a fault.
		}
		v, err := style.Read(strings.TrimSpace(value.Format(args[0], from)), &field)
		if errors.As(err, new(spelling.Doubt)) {
			err = sqlerr.New(sqlerr.CodeOf(err), "%v, in WITH (…) after the mapping's columns", err)
		}
		return v, err
	}, to, column.Name, raw)
	converted.Form = fittingForm(from, to)
	return converted, failed
}

// fittingForm returns DuckDB's conversion, with NULL for a value that does not fit, where that is exactly MySQL's.
func fittingForm(from, to value.Type) string {
	switch {
	case from.IsText() && to.IsText():
		return fmt.Sprintf("CASE WHEN length($1) <= %[1]d THEN $1 WHEN length(rtrim($1, ' ')) <= %[1]d THEN left($1, %[1]d) END", to.Length)
	case from.Kind == value.Int && to.IsText() && to.Length >= from.TextLength():
		return "CAST($1 AS VARCHAR)"
	case from.Kind == value.Decimal && to.Kind == value.Decimal && from.Scale > to.Scale:
		return fmt.Sprintf("TRY_CAST(round($1, %d) AS %s)", to.Scale, ducksql.TypeName(to))
	case from.Kind == value.Decimal && to.Kind == value.Decimal, from.Kind == value.Int && (to.Kind == value.Decimal || to.Kind == value.Int):
		return fmt.Sprintf("TRY_CAST($1 AS %s)", ducksql.TypeName(to))
	default:
		return ""
	}
}
