package define

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// arrangeColumns works as MySQL does: first it drops and changes the old columns where they stand, and then it adds
// and moves columns in the order of the statement.
func (a *alteration) arrangeColumns() error {
	a.table.Columns = slices.Clone(a.old.Columns)
	for i := range a.old.Columns {
		a.origins = append(a.origins, i)
	}
	claimed := map[int]bool{}
	claim := func(name string) (position int, err error) {
		origin := a.old.ColumnNamed(name)
		if origin < 0 || claimed[origin] {
			return 0, a.unknownColumn(name)
		}
		claimed[origin] = true
		return slices.Index(a.origins, origin), nil
	}
	for _, name := range a.s.DropColumns {
		position, err := claim(name)
		if err != nil {
			return cannotDrop(name)
		}
		a.take(position)
	}
	for _, rename := range a.s.RenameColumns {
		position, err := claim(rename.From)
		if err != nil {
			return err
		}
		a.table.Columns[position].Name = rename.To
	}
	for _, written := range a.s.Columns {
		if written.Replaces == "" {
			continue
		}
		position, err := claim(written.Replaces)
		if err != nil {
			return err
		}
		if a.table.Columns[position], err = a.column(written, a.table.Collation); err != nil {
			return err
		}
	}
	for _, written := range a.s.Columns {
		if err := a.place(written); err != nil {
			return err
		}
	}
	if len(a.table.Columns) == 0 {
		return sqlerr.New(sqlerr.CannotDropAllColumns, "You can't delete all columns with ALTER TABLE; use DROP TABLE instead")
	}
	if err := a.setDefaults(); err != nil || !a.s.Convert {
		return err
	}
	return a.convertColumns()
}

func (a *alteration) unknownColumn(name string) error {
	return sqlerr.New(sqlerr.UnknownColumn, "Unknown column '%s' in '%s'", name, a.old.Name)
}

func (a *alteration) take(position int) catalog.Column {
	column := a.table.Columns[position]
	a.table.Columns, a.origins = slices.Delete(a.table.Columns, position, position+1), slices.Delete(a.origins, position, position+1)
	return column
}

// place adds a new column, or moves a changed one.
func (a *alteration) place(written syntax.ColumnDefinition) (err error) {
	var column catalog.Column
	origin := added
	switch {
	case written.Replaces == "":
		if column, err = a.column(written, a.table.Collation); err != nil {
			return err
		}
	case written.First || written.After != "":
		origin = a.old.ColumnNamed(written.Replaces)
		column = a.take(slices.Index(a.origins, origin))
	default:
		return nil
	}
	position := len(a.origins)
	if written.First {
		position = 0
	} else if written.After != "" {
		if position = a.table.ColumnNamed(written.After) + 1; position == 0 {
			return a.unknownColumn(written.After)
		}
	}
	a.table.Columns, a.origins = slices.Insert(a.table.Columns, position, column), slices.Insert(a.origins, position, origin)
	return nil
}

func (a *alteration) setDefaults() (err error) {
	for _, change := range a.s.Defaults {
		position := a.table.ColumnNamed(change.Column)
		if position < 0 {
			return a.unknownColumn(change.Column)
		}
		column := &a.table.Columns[position]
		if column.Generated != "" {
			return sqlerr.New(sqlerr.WrongUsage, "The generated column '%s' cannot have a DEFAULT", column.Name)
		}
		if column.Default, err = a.defaultText(*column, change.Default); err != nil {
			return err
		}
	}
	return nil
}

// convertColumns gives all text the table's collation. A TEXT grows if it must, to hold as many characters as before.
func (a *alteration) convertColumns() error {
	for i := range a.table.Columns {
		t := &a.table.Columns[i].Type
		if !t.IsText() {
			continue
		}
		characters := t.Length / syntax.CharacterBytes(*t)
		if t.Collation = a.table.Collation; t.Layout == value.Large {
			t.Length = max(t.Length, syntax.LargeLength(characters*syntax.CharacterBytes(*t)))
		}
		if err := checkType(a.table.Columns[i]); err != nil {
			return err
		}
	}
	return nil
}

// successor returns what an old column has become, or nil if it was dropped.
func (a *alteration) successor(name string) *catalog.Column {
	if position := slices.Index(a.origins, a.old.ColumnNamed(name)); position >= 0 {
		return &a.table.Columns[position]
	}
	return nil
}

// lostName returns a column that an old expression reads, and that was dropped or renamed, or "".
func (a *alteration) lostName(text string) string {
	for _, name := range namesIn(text) {
		if column := a.successor(name); column == nil || !strings.EqualFold(column.Name, name) {
			return name
		}
	}
	return ""
}

// checkFormulas refuses to drop or rename a column from which another is still computed.
func (a *alteration) checkFormulas() error {
	for i, c := range a.table.Columns {
		if a.origins[i] == added || formula(c) == "" || formula(c) != formula(a.old.Columns[a.origins[i]]) {
			continue
		}
		if lost := a.lostName(formula(c)); lost != "" {
			code := sqlerr.DefaultDepends
			if c.Generated != "" {
				code = sqlerr.GeneratedDepends
			}
			return sqlerr.New(code, "Column '%s' cannot be dropped or renamed: '%s' is computed from it", lost, c.Name)
		}
	}
	return nil
}
