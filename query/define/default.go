package define

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

func isExpression(columnDefault string) bool { return strings.HasPrefix(columnDefault, "(") }

func takesNow(t value.Type, now *syntax.ColumnDefault) bool {
	return (t.Kind == value.DateTime || t.Kind == value.Timestamp) && t.Scale == now.Digits
}

func isLarge(t value.Type) bool { return t.Layout == value.Large || t.Kind == value.JSON }

// defaultText returns a default as the catalog keeps it. An expression is checked later, with the whole table.
func (d *Definer) defaultText(c catalog.Column, written *syntax.ColumnDefault) (string, error) {
	switch {
	case written == nil:
		return "", nil
	case written.Constant != nil:
		return d.constantDefault(c, written.Constant)
	case c.AutoIncrement:
		return "", invalidDefault(c)
	case written.Text != "":
		return "(" + written.Text + ")", nil
	case !takesNow(c.Type, written):
		return "", invalidDefault(c)
	case written.Digits > 0:
		return fmt.Sprintf("CURRENT_TIMESTAMP(%d)", written.Digits), nil
	default:
		return "CURRENT_TIMESTAMP", nil
	}
}

func invalidDefault(c catalog.Column) error {
	return sqlerr.New(sqlerr.InvalidDefault, "Invalid default value for '%s'", c.Name)
}

func (d *Definer) constantDefault(c catalog.Column, constant syntax.Expr) (string, error) {
	bound, err := d.Binder.Expr(constant)
	switch {
	case err != nil:
		return "", err
	case bound.Type().Kind == value.Null && (!c.NotNull || c.AutoIncrement):
		return "", nil
	case bound.Type().Kind == value.Null || c.AutoIncrement:
		return "", invalidDefault(c)
	case isLarge(c.Type):
		return "", sqlerr.New(sqlerr.LargeHasDefault, "BLOB, TEXT or JSON column '%s' can't have a default value, except in parentheses", c.Name)
	}
	if bound, err = d.Binder.Builtins.Assign(bound, c.Type, c.Name, false); err != nil {
		return "", invalidDefault(c)
	}
	v, _, err := builtin.Fold(bound)
	if err != nil || v.Null {
		return "", invalidDefault(c)
	}
	return literalOf(v, c.Type), nil
}

// literalOf spells a column's value as SHOW CREATE TABLE does.
func literalOf(v value.Value, t value.Type) string {
	switch {
	case t.Kind == value.Bit:
		return fmt.Sprintf("b'%b'", uint64(v.Int))
	case t.Kind == value.Binary && !utf8.ValidString(v.Text):
		return fmt.Sprintf("0x%X", v.Text)
	case t.Kind == value.Float:
		// A FLOAT prints only six digits, which may not tell it from its neighbours.
		return syntax.QuoteText(strconv.FormatFloat(v.Float, 'g', -1, 32))
	default:
		return syntax.QuoteText(value.Format(v, t))
	}
}

// blank returns MySQL's implicit default of a type. A date has none, as there are no zero dates.
func blank(t value.Type) (v value.Value, exists bool) {
	switch {
	case t.Kind == value.Enum:
		v.Text = t.Members[0]
	case t.Kind == value.JSON:
		v.Text = "null"
	case t.Kind == value.Binary && t.Layout == value.Fixed:
		v.Text = strings.Repeat("\x00", int(t.Length))
	}
	return v, !t.HasDate()
}

// blankDefault returns the default of a column that CREATE TABLE … SELECT makes from an expression that is never NULL.
func blankDefault(t value.Type) string {
	if v, exists := blank(t); exists && !isLarge(t) {
		return literalOf(v, t)
	}
	return ""
}

// blankValue returns what the rows of a table get in a new column that has no default.
func blankValue(c catalog.Column) plan.Expr {
	if v, exists := blank(c.Type); exists && c.NotNull && !c.AutoIncrement {
		return plan.NewLiteral(v, c.Type)
	}
	return plan.Null(c.Type)
}
