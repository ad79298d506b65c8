package udf

import (
	"slices"
	"strings"

	"bourse/storage"
)

// locate returns the position of each declared column in a table: where an argument says, else by name, else by type.
func (a Arguments) locate(table string, columns []Column) ([]int, error) {
	_, fields := a.Table(table)
	found := slices.Repeat([]int{absent}, len(columns))
	for n, c := range columns {
		if a.namesColumn(c.Name) && a.Given(c.Name) && a.Has(c.Name) {
			if found[n] = findColumn(fields, a.Text(c.Name)); found[n] == absent {
				return nil, a.noSuchColumn(c.Name, table, a.Text(c.Name))
			}
		}
	}
	chosen := slices.Clone(found)
	for n, c := range columns {
		for _, name := range append([]string{c.Name}, c.Synonyms...) {
			if i := findColumn(fields, name); found[n] == absent && !slices.Contains(chosen, i) {
				found[n] = i
			}
		}
	}
	for n, c := range columns {
		if found[n] != absent || c.Optional {
			continue
		}
		if found[n] = obvious(c, fields, found); found[n] != absent {
			continue
		}
		if a.namesColumn(c.Name) {
			return nil, a.signature.Errorf("%s needs a column %s, which holds %s; write %[2]s => 'name' to pick one of %[4]s",
				table, c.Name, c.Holds, fieldNames(fields))
		}
		return nil, a.signature.Errorf("%s needs a column %s, which holds %s", table, c.Name, c.Holds)
	}
	return found, nil
}

func (a Arguments) namesColumn(name string) bool {
	i := a.signature.find(name)
	return i >= 0 && a.signature.Parameters[i].Kind == ColumnParameter
}

func obvious(c Column, fields []storage.Field, taken []int) int {
	only := absent
	for i, f := range fields {
		if c.Obvious == nil || !c.Obvious(f.Type) || slices.Contains(taken, i) {
			continue
		}
		if only != absent {
			return absent
		}
		only = i
	}
	return only
}

// Columns returns the positions in a table of the columns that a ColumnParameter lists, or nil if it has no value.
func (a Arguments) Columns(parameter, table string) (positions []int, err error) {
	if !a.Has(parameter) {
		return nil, nil
	}
	_, fields := a.Table(table)
	if i := findColumn(fields, a.Text(parameter)); i != absent {
		return []int{i}, nil
	}
	for name := range strings.SplitSeq(a.Text(parameter), ",") {
		name = strings.Trim(name, " \t\r\n`")
		i := findColumn(fields, name)
		if i == absent {
			return nil, a.noSuchColumn(parameter, table, name)
		}
		if slices.Contains(positions, i) {
			return nil, a.signature.Errorf("%s names the column '%s' twice", parameter, name)
		}
		positions = append(positions, i)
	}
	return positions, nil
}

func (a Arguments) noSuchColumn(parameter, table, name string) error {
	_, fields := a.Table(table)
	return a.signature.Errorf("%s must name a column of %s (%s), not '%s'", parameter, table, fieldNames(fields), name)
}

func fieldNames(fields []storage.Field) string {
	list := make([]string, len(fields))
	for i, f := range fields {
		list[i] = f.Name
	}
	return strings.Join(list, ", ")
}
