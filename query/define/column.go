package define

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/catalog"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// MySQL's limits.
const (
	maxColumns       = 4096
	maxColumnComment = 1024
	maxFixedLength   = 255
	maxVaryingBytes  = 65535
	maxSetMembers    = 64
	maxEnumMembers   = 65535
)

// column checks all that can be checked of a column without the others.
func (d *Definer) column(written syntax.ColumnDefinition, table collation.Name) (c catalog.Column, err error) {
	c = catalog.Column{
		Name: written.Name, NotNull: written.NotNull || written.AutoIncrement && !written.Null, AutoIncrement: written.AutoIncrement,
		Generated: written.Generated, Virtual: written.Generated != "" && !written.Stored,
		OnUpdateNow: written.OnUpdate != nil, Comment: written.Comment,
	}
	if c.Type, err = written.Type.In(table); err != nil {
		return c, err
	}
	if written.Type.ZeroFill {
		d.warn(sqlerr.Unsupported("ZEROFILL; column '%s' is UNSIGNED, and shows no leading zeros", c.Name))
	}
	switch err := checkType(c); {
	case err != nil:
		return c, err
	case utf8.RuneCountInString(c.Comment) > maxColumnComment:
		return c, sqlerr.New(sqlerr.ColumnCommentTooLong, "Comment for field '%s' is too long (max = %d)", c.Name, maxColumnComment)
	case c.Generated != "" && (c.AutoIncrement || c.OnUpdateNow || written.Default != nil):
		return c, sqlerr.New(sqlerr.WrongUsage, "The generated column '%s' cannot have DEFAULT, ON UPDATE or AUTO_INCREMENT", c.Name)
	case c.AutoIncrement && c.Type.Kind != value.Int:
		return c, sqlerr.New(sqlerr.BadColumnSpecifier, "Incorrect column specifier for column '%s'", c.Name)
	case c.OnUpdateNow && !takesNow(c.Type, written.OnUpdate):
		return c, sqlerr.New(sqlerr.InvalidOnUpdate, "Invalid ON UPDATE clause for '%s' column", c.Name)
	}
	c.Default, err = d.defaultText(c, written.Default)
	return c, err
}

func checkType(c catalog.Column) error {
	switch t := c.Type; {
	case t.Kind == value.Enum && len(t.Members) > maxEnumMembers, t.Kind == value.Set && len(t.Members) > maxSetMembers:
		return sqlerr.New(sqlerr.TooManyMembers, "Too many strings for column %s", c.Name)
	case t.Kind == value.Enum || t.Kind == value.Set:
		return checkMembers(c)
	case t.IsString() && t.Layout != value.Large && t.Length > longest(t):
		return sqlerr.New(sqlerr.ColumnTooLong, "Column length too big for column '%s' (max = %d); use BLOB or TEXT instead", c.Name, longest(t))
	default:
		return nil
	}
}

// longest returns the greatest length of a string type that is not a TEXT or a BLOB.
func longest(t value.Type) int64 {
	if t.Layout == value.Fixed {
		return maxFixedLength
	}
	return maxVaryingBytes / syntax.CharacterBytes(t)
}

func checkMembers(c catalog.Column) error {
	seen := map[string]bool{}
	for _, member := range c.Type.Members {
		key := string(c.Type.Collation.AppendKey(nil, member))
		switch {
		case seen[key]:
			return sqlerr.New(sqlerr.DuplicateMember, "Column '%s' has duplicated value '%s' in %s", c.Name, member, strings.ToUpper(c.Type.Kind.String()))
		case c.Type.Kind == value.Set && strings.Contains(member, ","):
			return sqlerr.New(sqlerr.IllegalValue, "Illegal set '%s' value found during parsing", member)
		}
		seen[key] = true
	}
	return nil
}

func checkColumnNames(columns []catalog.Column) error {
	switch {
	case len(columns) == 0:
		return sqlerr.New(sqlerr.NoColumns, "A table must have at least 1 column")
	case len(columns) > maxColumns:
		return sqlerr.New(sqlerr.TooManyColumns, "Too many columns; a table may have %d", maxColumns)
	}
	seen := map[string]bool{}
	for _, c := range columns {
		if err := checkName(c.Name, "column", sqlerr.BadColumnName); err != nil {
			return err
		}
		if seen[strings.ToLower(c.Name)] {
			return sqlerr.New(sqlerr.DuplicateColumn, "Duplicate column name '%s'", c.Name)
		}
		seen[strings.ToLower(c.Name)] = true
	}
	return nil
}

// ColumnsOf returns the columns of a table that holds a query's rows. Names, unless nil, replace the query's labels.
func ColumnsOf(relation *bind.Relation, names []string) ([]catalog.Column, error) {
	if names != nil && len(names) != len(relation.Columns) {
		return nil, sqlerr.New(sqlerr.ViewColumnCount, "The query has %d columns, and the list of names has %d", len(relation.Columns), len(names))
	}
	columns := make([]catalog.Column, len(relation.Columns))
	for i, selected := range relation.Columns {
		c := catalog.Column{Name: selected.Label, Type: storable(selected.Value.Type()), NotNull: !selected.Value.Nullable()}
		if names != nil {
			c.Name = names[i]
		}
		if from := selected.Origin; from.Table != nil {
			original := from.Table.Columns[from.Position]
			c.Comment, c.OnUpdateNow = original.Comment, original.OnUpdateNow
			if !isExpression(original.Default) {
				c.Default = original.Default
			}
			if original.AutoIncrement && c.NotNull {
				c.Default = "'0'"
			}
		} else if c.NotNull {
			c.Default = blankDefault(c.Type)
		}
		if utf8.RuneCountInString(c.Name) > maxNameLength {
			return nil, sqlerr.New(sqlerr.BadColumnName, "Incorrect column name '%.100s'; give it a shorter one with AS", c.Name)
		}
		columns[i] = c
	}
	return columns, checkColumnNames(columns)
}

// storable returns the type of column that holds an expression's values.
func storable(t value.Type) value.Type {
	switch {
	case t.Kind == value.Null:
		return value.Type{Kind: value.Binary}
	case t.Kind == value.Bool:
		return value.IntType
	case t.IsText():
		t.Collation = cmp.Or(t.Collation, collation.Default)
	}
	switch {
	case t.Kind != value.Text && t.Kind != value.Binary:
	case t.Layout == value.Large:
		t.Length = syntax.LargeLength(t.Length)
	case t.Length > longest(t):
		t.Layout, t.Length = value.Large, syntax.LargeLength(t.Length*syntax.CharacterBytes(t))
	}
	return t
}

func indexFold(names []string, name string) int {
	return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
