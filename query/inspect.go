package query

import (
	"fmt"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage"
)

var inspectionFields = []storage.Field{
	{Name: "Table", Type: value.VarChar(129)}, {Name: "Op", Type: value.VarChar(10)},
	{Name: "Msg_type", Type: value.VarChar(10)}, {Name: "Msg_text", Type: value.LongText},
}

// finding is the Msg_type and Msg_text of a row.
type finding struct{ kind, text string }

var (
	foundSound   = finding{"status", "OK"}
	foundCorrupt = finding{"error", "Corrupt"}
)

// inspect runs CHECK, ANALYZE or OPTIMIZE TABLE, which first commit the open transaction, as in MySQL.
func (x *execution) inspect(s *syntax.Inspect) error {
	if err := x.commit(); err != nil {
		return err
	}
	var rows [][]value.Value
	err := x.inStore(func() error {
		rows = nil
		for _, name := range s.Tables {
			database, err := x.binder().Qualified(name)
			if err != nil {
				return err
			}
			findings, err := x.inspectTable(name, s.Operation)
			if err != nil {
				return err
			}
			for _, f := range findings {
				rows = append(rows, []value.Value{
					value.OfText(database + "." + name.Name), value.OfText(s.Operation), value.OfText(f.kind), value.OfText(f.text),
				})
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return x.sendRows(inspectionFields, rows)
}

func (x *execution) inspectTable(name syntax.ObjectName, operation string) ([]finding, error) {
	table, err := x.binder().Find(name, system.Select)
	switch code := sqlerr.CodeOf(err); {
	case code == sqlerr.NoSuchTable || code == sqlerr.UnknownDatabase:
		return []finding{{"Error", err.Error()}, {"status", "Operation failed"}}, nil
	case err != nil:
		return nil, err
	case operation != "check":
		// DuckDB keeps its own statistics, and compacts tables as it checkpoints.
		return []finding{foundSound}, nil
	}
	findings, err := x.faultsOf(table)
	if sqlerr.CodeOf(err) == sqlerr.InvalidView {
		return []finding{{"Error", err.Error()}, foundCorrupt}, nil
	}
	if len(findings) > 0 {
		return append(findings, foundCorrupt), err
	}
	return []finding{foundSound}, err
}

func (x *execution) faultsOf(table *catalog.Table) (findings []finding, err error) {
	switch {
	case table.Kind == catalog.View:
		_, _, err = x.binder().Read(table)
	case table.IsMaintained():
		if findings, err = x.treeFaults(table); err != nil {
			return nil, err
		}
		var wrong int64
		if wrong, err = x.wrongRowsOf(table); wrong > 0 {
			findings = append(findings, finding{"Error", fmt.Sprintf("Rows that differ from a recomputation: %d. REFRESH repairs them", wrong)})
		}
	case table.IsStored():
		return x.doubledKeys(table)
	}
	return findings, err
}

func (x *execution) doubledKeys(table *catalog.Table) (findings []finding, _ error) {
	for _, key := range table.Keys {
		if !key.Unique {
			continue
		}
		doubled, err := x.maintainer().CheckKey(x.ctx, table, key)
		if err != nil {
			return nil, err
		}
		if doubled > 0 {
			findings = append(findings, finding{"Error", fmt.Sprintf("Values of key '%s' that are in more than one row: %d", key.Name, doubled)})
		}
	}
	return findings, nil
}
