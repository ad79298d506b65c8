package bind

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/cube"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/query/syntax"
)

func (b *Binder) isCubeName(text string) bool {
	name := objectNamed(text)
	database, err := b.Qualified(name)
	return err == nil && slices.ContainsFunc(b.readableCubes(), func(t *catalog.Table) bool {
		return strings.EqualFold(t.Database, database) && strings.EqualFold(t.Name, name.Name)
	})
}

// isKeyPrefix tells the start of a key from a cube's name.
func (b *Binder) isKeyPrefix(text string) bool {
	return !b.isCubeName(text) && (text == "" || strings.Contains(text, cube.KeySeparator) || len(b.cubesUnder(text)) > 0)
}

// afterHead returns what follows the datamart and the cube in a key, if it may be one of that cube's.
func afterHead(key string, t *catalog.Table) (string, bool) {
	return cube.CutNames(key, t.Database, t.Name)
}

func (b *Binder) cubesUnder(prefix string) []*catalog.Table {
	return slices.DeleteFunc(b.readableCubes(), func(t *catalog.Table) bool {
		_, agrees := afterHead(prefix, t)
		return !agrees
	})
}

// withDatamart puts the current database before a prefix that no cube has as it stands.
func (b *Binder) withDatamart(prefix string) string {
	if database, err := b.Qualified(syntax.ObjectName{}); err == nil && len(b.cubesUnder(prefix)) == 0 {
		return cube.KeyPart(database) + cube.KeySeparator + prefix
	}
	return prefix
}

// fullKey puts the datamart and the cube before a prefix that starts at the first dimension.
func (c *cubeCut) fullKey(prefix string) string {
	datamart := cube.KeyPart(c.table.Database)
	if _, agrees := afterHead(prefix, c.table); agrees && (len(cube.SplitKey(prefix)) > 1 || strings.EqualFold(prefix, datamart)) {
		return prefix
	}
	return strings.Join([]string{datamart, cube.KeyPart(c.table.Name), prefix}, cube.KeySeparator)
}

func asText(e syntax.Expr) syntax.Expr {
	return &syntax.Cast{Expr: e, To: value.Type{Kind: value.Text, Length: -1, Collation: collation.Default}}
}

func spelled(column catalog.Column) syntax.Expr {
	switch name := columnNamed(column.Name); {
	case column.Type.Kind == value.Binary || column.Type.Kind == value.Bit:
		return syntax.NewCall("hex", name)
	case column.Type.IsText():
		return name
	default:
		return asText(name)
	}
}

// keyPart is cube.KeyPart of a dimension's value, and NULL without brackets for a NULL.
func keyPart(dimension catalog.Column) syntax.Expr {
	call, text, plain := syntax.NewCall, syntax.Text, spelled(dimension)
	needsBrackets := call("or", call("in", plain, text(""), text("NULL")), call("like", plain, text("%-%")), call("like", plain, text("[%")))
	bracketed := call("concat", text("["), call("replace", plain, text("]"), text("]]")), text("]"))
	return call("coalesce", call("if", needsBrackets, bracketed, plain), text("NULL"))
}
