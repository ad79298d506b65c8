package define

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// MySQL's limits.
const (
	maxKeys     = 64
	maxKeyParts = 16
)

// complete gives a table its keys and checks, and checks the whole of it. Its columns are in place.
func (d *Definer) complete(table *catalog.Table, elements syntax.Elements) error {
	if err := checkColumnNames(table.Columns); err != nil {
		return err
	}
	if err := setKeys(table, elements); err != nil {
		return err
	}
	if table.Kind == catalog.HBase {
		if err := checkForHBase(table); err != nil {
			return err
		}
	}
	return cmp.Or(checkAutoIncrement(table), d.checkComputed(table), d.setChecks(table, elements.Checks))
}

// writtenKeys returns a table's keys as a statement would give them.
func writtenKeys(table *catalog.Table) []syntax.KeyDefinition {
	keys := make([]syntax.KeyDefinition, len(table.Keys))
	for i, key := range table.Keys {
		keys[i] = syntax.KeyDefinition{Name: key.Name, Primary: key.Name == catalog.PrimaryKeyName, Unique: key.Unique}
		for _, p := range key.Parts {
			keys[i].Parts = append(keys[i].Parts, syntax.KeyPart{Column: table.Columns[p.Column].Name, Prefix: p.Prefix, Descending: p.Descending})
		}
	}
	return keys
}

func setKeys(table *catalog.Table, elements syntax.Elements) error {
	if len(elements.Keys) > maxKeys {
		return sqlerr.New(sqlerr.TooManyKeys, "Too many keys specified; max %d keys allowed", maxKeys)
	}
	table.Keys = nil
	for _, written := range elements.Keys {
		parts, err := keyParts(table, written.Parts)
		if err != nil {
			return err
		}
		key := catalog.Key{Name: written.Name, Unique: written.Unique || written.Primary, Parts: parts}
		if written.Primary {
			err = addPrimaryKey(table, key, elements.Columns)
		} else {
			err = addKey(table, key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func addPrimaryKey(table *catalog.Table, key catalog.Key, written []syntax.ColumnDefinition) error {
	if table.PrimaryKey() != nil {
		return sqlerr.New(sqlerr.MultiplePrimaryKeys, "Multiple primary key defined")
	}
	for _, part := range key.Parts {
		column := &table.Columns[part.Column]
		saidNull := slices.ContainsFunc(written, func(c syntax.ColumnDefinition) bool { return c.Null && c.Name == column.Name })
		mayBeNull := len(key.Parts) > 1 && mayBeNullInKey(table, column, saidNull || len(written) == 0)
		switch {
		case saidNull && !mayBeNull:
			return sqlerr.New(sqlerr.NullInPrimaryKey, "All parts of a PRIMARY KEY must be NOT NULL; if you need NULL in a key, use UNIQUE instead")
		case column.Virtual:
			return sqlerr.New(sqlerr.GeneratedUnsupported, "The primary key cannot have the virtual column '%s'; make it STORED", column.Name)
		}
		column.NotNull = column.NotNull || !mayBeNull
	}
	key.Name = catalog.PrimaryKeyName
	table.Keys = slices.Insert(table.Keys, 0, key)
	return nil
}

func addKey(table *catalog.Table, key catalog.Key) error {
	isPrimary := func() bool { return strings.EqualFold(key.Name, catalog.PrimaryKeyName) }
	isTaken := func() bool {
		return slices.ContainsFunc(table.Keys, func(other catalog.Key) bool { return strings.EqualFold(other.Name, key.Name) })
	}
	if key.Name == "" {
		first := table.Columns[key.Parts[0].Column].Name
		key.Name = first
		for number := 2; isPrimary() || isTaken(); number++ {
			key.Name = fmt.Sprintf("%.60s_%d", first, number)
		}
	}
	switch {
	case isPrimary():
		return sqlerr.New(sqlerr.BadKeyName, "Incorrect index name '%s'", key.Name)
	case isTaken():
		return sqlerr.New(sqlerr.DuplicateKeyName, "Duplicate key name '%s'", key.Name)
	}
	table.Keys = append(table.Keys, key)
	return checkName(key.Name, "index", sqlerr.BadKeyName)
}

func keyParts(table *catalog.Table, written []syntax.KeyPart) ([]catalog.KeyPart, error) {
	if len(written) > maxKeyParts {
		return nil, sqlerr.New(sqlerr.TooManyKeyParts, "Too many key parts specified; max %d parts allowed", maxKeyParts)
	}
	var parts []catalog.KeyPart
	for _, w := range written {
		part := catalog.KeyPart{Column: table.ColumnNamed(w.Column), Prefix: w.Prefix, Descending: w.Descending}
		if part.Column < 0 {
			return nil, sqlerr.New(sqlerr.KeyColumnMissing, "Key column '%s' doesn't exist in table", w.Column)
		}
		switch t := table.Columns[part.Column].Type; {
		case slices.ContainsFunc(parts, func(other catalog.KeyPart) bool { return other.Column == part.Column }):
			return nil, sqlerr.New(sqlerr.DuplicateColumn, "Duplicate column name '%s'", w.Column)
		case t.Kind == value.JSON:
			return nil, sqlerr.New(sqlerr.JSONInKey, "JSON column '%s' supports indexing only via generated columns on a specified JSON path.", w.Column)
		case t.Layout == value.Large && part.Prefix == 0:
			return nil, sqlerr.New(sqlerr.LargeKeyNeedsPrefix, "BLOB/TEXT column '%s' used in key specification without a key length", w.Column)
		case !takesPrefix(t, part.Prefix):
			return nil, sqlerr.New(sqlerr.BadKeyPrefix, "Incorrect prefix key; '%s' is not a string, or is shorter than the prefix", w.Column)
		case t.Layout != value.Large && int64(part.Prefix) == t.Length:
			part.Prefix = 0
		}
		parts = append(parts, part)
	}
	return parts, nil
}

func takesPrefix(t value.Type, prefix int) bool {
	return prefix == 0 || (t.Kind == value.Text || t.Kind == value.Binary) && int64(prefix) <= t.Length
}

func checkAutoIncrement(table *catalog.Table) error {
	position := table.AutoIncrementColumn()
	if position < 0 {
		return nil
	}
	hasSecond := slices.ContainsFunc(table.Columns[position+1:], func(c catalog.Column) bool { return c.AutoIncrement })
	if hasSecond || !slices.ContainsFunc(table.Keys, func(key catalog.Key) bool { return key.Parts[0].Column == position }) {
		return sqlerr.New(sqlerr.BadAutoIncrement, "Incorrect table definition; there can be only one auto column and it must be defined as a key")
	}
	return nil
}
