package write

import (
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

func (t *target) enforcedChecks() []catalog.Check {
	return slices.DeleteFunc(slices.Clone(t.table.Checks), func(check catalog.Check) bool { return check.NotEnforced })
}

// checkNulls refuses a NULL in a NOT NULL column. In new rows the AUTO_INCREMENT column may have one.
func (t *target) checkNulls(isNew bool, hasNull func(position int) bool) error {
	for i := range t.table.Columns {
		if column := &t.table.Columns[i]; column.NotNull && (!isNew || !column.AutoIncrement) && hasNull(i) {
			return nullInRequired(column)
		}
	}
	return nil
}

// passes reports whether a row meets checks. One that does not is an error or, under IGNORE, a warning.
func (t *target) passes(checks []catalog.Check, verdict func(check int) value.Value) (bool, error) {
	for i, check := range checks {
		if v := verdict(i); !v.Null && v.Int == 0 {
			return false, t.tolerate(t.ignore, sqlerr.New(sqlerr.CheckViolated, "Check constraint '%s' is violated.", check.Name))
		}
	}
	return true, nil
}

// passing returns those of rows that meet the CHECK constraints, whose verdicts are the last columns of batch.
func (t *target) passing(batch arrow.RecordBatch, rows []int) ([]int, error) {
	checks := t.enforcedChecks()
	if len(checks) == 0 {
		return rows, nil
	}
	verdicts, kept := batch.Columns()[int(batch.NumCols())-len(checks):], rows[:0]
	for _, row := range rows {
		ok, err := t.passes(checks, func(check int) value.Value { return storage.ValueAt(verdicts[check], row) })
		if err != nil {
			return nil, err
		}
		if ok {
			kept = append(kept, row)
		}
	}
	return kept, nil
}
