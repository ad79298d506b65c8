package bind

import (
	"cmp"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// maxViewDepth is how deeply views may read views.
const maxViewDepth = 64

// fromClause binds the tables of one FROM.
type fromClause struct {
	*Binder
	outer *Scope
	// privilege is what the statement needs on a table that it names. If not SELECT, that is required on reading.
	privilege func(table *syntax.TableName) system.Privilege
}

func (b *Binder) from(table syntax.Table, outer *Scope) (plan.Node, *Scope) {
	f := fromClause{b, outer, func(*syntax.TableName) system.Privilege { return system.Select }}
	if table == nil {
		return plan.Dual(), f.scope()
	}
	return f.table(table, outer)
}

func (f fromClause) scope(sources ...*Source) *Scope {
	s := f.NewScope(sources...)
	s.outer = f.outer
	return s
}

// table binds one table. A lateral one sees the tables before it, which are in before.
func (f fromClause) table(table syntax.Table, before *Scope) (plan.Node, *Scope) {
	var relation *Relation
	var alias string
	switch t := table.(type) {
	case *syntax.Join:
		return f.join(t, before)
	case *syntax.TableName:
		common := f.commonNamed(t.ObjectName)
		if common == nil {
			return f.named(t)
		}
		relation, alias = f.readCommon(common), cmp.Or(t.Alias, t.Name)
	case *syntax.Derived:
		if !t.Lateral {
			before = f.outer
		}
		relation, alias = relabelled(f.query(t.Query, before.notOutermost()), t.Columns), t.Alias
	case *syntax.TableFunction:
		relation, alias = f.tableFunction(t), cmp.Or(t.Alias, t.Name)
	case *syntax.JSONTable:
		relation, alias = relabelled(f.jsonTable(t, before), nil), t.Alias
	}
	return relation.Node, f.scope(sourceOf(relation, alias))
}

func (f fromClause) named(name *syntax.TableName) (plan.Node, *Scope) {
	privilege := f.privilege(name)
	table := must(f.Find(name.ObjectName, privilege))
	node, source := f.read(table)
	source.Unchecked = privilege != system.Select && !table.Temporary
	if f.definition != nil && f.definition.IsBehind(table) {
		source.keepOnly(f.definition.KnownColumns(table))
	}
	if name.Alias != "" {
		source.Alias = name.Alias
	}
	return node, f.scope(source)
}

// Read returns the rows of a table or view that Find gave.
func (b *Binder) Read(table *catalog.Table) (node plan.Node, source *Source, err error) {
	defer catch(&err)
	node, source = b.begun().read(table)
	return node, source, nil
}

func (b *Binder) read(table *catalog.Table) (plan.Node, *Source) {
	if b.Trace != nil && !slices.Contains(b.Trace.Tables, table) {
		b.Trace.Tables = append(b.Trace.Tables, table)
	}
	if b.Trace != nil && b.locking {
		b.Trace.Locked = append(b.Trace.Locked, table)
	}
	if table.Kind == catalog.View {
		node, values := b.view(table)
		return node, NewSource(table, values)
	}
	switch {
	case table.IsMaintained():
		b.requireDefinerAccess(table)
	case table.Dataset != "" && !b.Unchecked:
		check(b.Environment.RequireMapped(b.Account, table))
	case table.Outlet != nil:
		b.requireDefinerAccess(&catalog.Table{Database: table.Database, Name: table.Name, Definition: table.Outlet.Query})
	}
	scan := b.scan(table)
	b.shared.scanned[scan] = table
	if table.Kind == catalog.Cube {
		b.noteCells(scan, &cells{table: table, columns: scan.Columns})
	}
	values := plan.Exprs(scan.Columns)
	for i, stored := range values {
		values[i] = b.shown(stored)
	}
	source := NewSource(table, values)
	source.Scan = scan
	return b.shownRows(table, scan), source
}

func (b *Binder) scan(table *catalog.Table) *plan.Scan {
	if b.maintained && table.Kind == catalog.HBase {
		return table.Copy().Scan()
	}
	return must(b.Environment.Scan(table))
}

// shownRows leaves out the groups that a materialized view keeps only for their state.
func (b *Binder) shownRows(table *catalog.Table, scan *plan.Scan) plan.Node {
	position := slices.IndexFunc(table.Columns, func(c catalog.Column) bool { return c.Hidden && c.Name == catalog.ShownColumn })
	if position < 0 {
		return scan
	}
	return filter(scan, must(b.Builtins.Truth(scan.Columns[position])))
}

func (b *Binder) view(table *catalog.Table) (plan.Node, []plan.Expr) {
	if len(b.views) >= maxViewDepth || slices.ContainsFunc(b.views, func(v *catalog.Table) bool { return v.ID == table.ID }) {
		fail(sqlerr.ViewRecursion, "%s reads itself, or more than %d views deep", table.Label(), maxViewDepth)
	}
	d := table.Definition
	inner := b.ForDefinition(d)
	inner.views = append(slices.Clip(b.views), table)
	relation, err := inner.Query(must(syntax.ParseQuery(d.Text, syntax.ModeOf(d.SQLMode))))
	if IsBrokenReference(err) {
		invalidView(table)
	}
	check(err)
	remaining := slices.Clone(relation.Columns)
	var values []plan.Expr
	for _, label := range d.Labels {
		position := slices.IndexFunc(remaining, func(c Column) bool { return strings.EqualFold(c.Label, label) })
		if position < 0 {
			invalidView(table)
		}
		values = append(values, remaining[position].Value)
		remaining = slices.Delete(remaining, position, position+1)
	}
	return relation.Node, values
}

// IsBrokenReference reports whether err names something that a stored query reads, which its caller may not know of.
func IsBrokenReference(err error) bool {
	return slices.Contains([]sqlerr.Code{
		sqlerr.NoSuchTable, sqlerr.UnknownColumn, sqlerr.UnknownDatabase, sqlerr.AmbiguousColumn, sqlerr.TableAccessDenied,
		sqlerr.DatabaseAccessDenied, sqlerr.DoesNotExist,
	}, sqlerr.CodeOf(err))
}

func invalidView(table *catalog.Table) {
	fail(sqlerr.InvalidView, "View '%s' references invalid table(s) or column(s) or function(s) or definer/invoker of view "+
		"lack rights to use them", table.Label())
}

// Selection binds the rows that an UPDATE or DELETE chooses, in their order. Privilege says what the statement needs on
// each table that it names. The scope is for the new values, and finish must wrap the plan that is built on node.
func (b *Binder) Selection(s syntax.Selection, privilege func(*syntax.TableName) system.Privilege) (
	node plan.Node, scope *Scope, finish func(plan.Node) plan.Node, err error,
) {
	defer catch(&err)
	b = b.begun()
	outer := &Scope{binder: b}
	defined := b.define(s.With, s.Recursive, outer)
	node, scope = fromClause{b, outer, privilege}.table(s.From, outer)
	node = scope.in("where clause").filtered(node, s.Where)
	var keys []plan.SortKey
	for _, term := range s.OrderBy {
		keys = append(keys, plan.SortKey{Expr: scope.in("order clause").expr(term.Expr), Descending: term.Descending})
	}
	finish = func(node plan.Node) plan.Node { return withDefinitions(defined, node) }
	return b.limited(sort(node, keys), s.Limit), scope, finish, nil
}
