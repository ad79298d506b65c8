package define

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// keptKeys returns the old keys that stay, under their new names and with the columns that they still have.
func (a *alteration) keptKeys() ([]syntax.KeyDefinition, error) {
	keys := writtenKeys(a.old)
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.Name
	}
	dropped := slices.Clone(a.s.DropKeys)
	for _, constraint := range a.s.DropChecks {
		if a.namesKey(constraint) {
			dropped = append(dropped, constraint.Name)
		}
	}
	for _, name := range dropped {
		position := indexFold(names, name)
		if position < 0 {
			return nil, cannotDrop(name)
		}
		keys, names = slices.Delete(keys, position, position+1), slices.Delete(names, position, position+1)
	}
	for _, name := range a.s.TouchKeys {
		if indexFold(names, name) < 0 {
			return nil, a.noSuchKey(name)
		}
	}
	for _, rename := range a.s.RenameKeys {
		position := indexFold(names, rename.From)
		switch {
		case position < 0:
			return nil, a.noSuchKey(rename.From)
		case keys[position].Primary:
			return nil, sqlerr.New(sqlerr.BadKeyName, "Incorrect index name '%s'", catalog.PrimaryKeyName)
		}
		keys[position].Name = rename.To
	}
	for i := range keys {
		keys[i].Parts = a.keptParts(keys[i].Parts)
	}
	return slices.DeleteFunc(keys, func(key syntax.KeyDefinition) bool { return len(key.Parts) == 0 }), nil
}

func (a *alteration) noSuchKey(name string) error {
	return sqlerr.New(sqlerr.NoSuchKey, "Key '%s' doesn't exist in table '%s'", name, a.old.Name)
}

func (a *alteration) keptParts(parts []syntax.KeyPart) (kept []syntax.KeyPart) {
	for _, part := range parts {
		if column := a.successor(part.Column); column != nil {
			if part.Column = column.Name; !takesPrefix(column.Type, part.Prefix) {
				part.Prefix = 0
			}
			kept = append(kept, part)
		}
	}
	return kept
}

// namesKey reports whether DROP CONSTRAINT means a unique key.
func (a *alteration) namesKey(c syntax.ConstraintName) bool {
	return c.AnyKind && !slices.ContainsFunc(a.old.Checks, func(check catalog.Check) bool { return strings.EqualFold(check.Name, c.Name) }) &&
		slices.ContainsFunc(a.old.Keys, func(key catalog.Key) bool { return key.Unique && strings.EqualFold(key.Name, c.Name) })
}

// keptChecks returns the old checks that stay. One that reads only one column goes when that is dropped.
func (a *alteration) keptChecks() (kept []syntax.CheckDefinition, _ error) {
	checks := slices.Clone(a.old.Checks)
	for _, constraint := range a.s.DropChecks {
		if a.namesKey(constraint) {
			continue
		}
		position, err := findCheck(checks, constraint)
		if err != nil {
			return nil, err
		}
		checks = slices.Delete(checks, position, position+1)
	}
	for _, change := range a.s.Enforce {
		position, err := findCheck(checks, change.ConstraintName)
		if err != nil {
			return nil, err
		}
		checks[position].NotEnforced = change.NotEnforced
	}
	for _, check := range checks {
		lost := a.lostName(check.Expr)
		switch isOther := func(name string) bool { return !strings.EqualFold(name, lost) }; {
		case lost == "":
			kept = append(kept, syntax.CheckDefinition{Name: check.Name, Text: check.Expr, NotEnforced: check.NotEnforced})
		case a.successor(lost) != nil || slices.ContainsFunc(namesIn(check.Expr), isOther):
			return nil, sqlerr.New(sqlerr.CheckDepends, "Check constraint '%s' uses column '%s', hence column cannot be dropped or renamed.", check.Name, lost)
		}
	}
	return kept, nil
}

func findCheck(checks []catalog.Check, c syntax.ConstraintName) (int, error) {
	position := slices.IndexFunc(checks, func(check catalog.Check) bool { return strings.EqualFold(check.Name, c.Name) })
	switch {
	case position >= 0:
		return position, nil
	case c.AnyKind:
		return 0, sqlerr.New(sqlerr.NoSuchConstraint, "Constraint '%s' does not exist.", c.Name)
	default:
		return 0, sqlerr.New(sqlerr.NoSuchCheck, "Check constraint '%s' is not found in the table.", c.Name)
	}
}
