package query

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bourse/cache"
	"bourse/catalog"
	"bourse/outlet"
	"bourse/query/define"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/view"
)

func keeperOf(m *view.Maintainer) outlet.Keeper {
	return outlet.Keeper{Statement: m.Statement, Maintain: m.Maintain}
}

func (x *execution) createAlert(s *syntax.CreateAlert) error {
	if err := outlet.CheckAlert(s.Options); err != nil {
		return err
	}
	if s.OrReplace {
		if err := x.definer().MakeWay(x.ctx, s.Name, catalog.Alert, false); err != nil {
			return err
		}
	}
	alert, err := x.newFiring(s.Name, catalog.Alert)
	if err != nil {
		return x.excuseTaken(err, s.IfNotExists)
	}
	alert.Outlet = &catalog.Outlet{Text: "AS " + s.Query, Options: s.Options}
	watched, err := x.watch(alert, s.Query)
	if err != nil {
		return err
	}
	alert.Columns = append(slices.Clone(watched.Columns), outlet.FiredAt)
	return x.openOutlet(watched, alert)
}

func (x *execution) createCrosscheck(s *syntax.CreateCrosscheck) error {
	rule, err := outlet.ParseRule(s.Options)
	if err != nil {
		return err
	}
	check, err := x.newFiring(s.Name, catalog.Crosscheck)
	if err != nil {
		return x.excuseTaken(err, s.IfNotExists)
	}
	waiting := check.NewPart(x.statement.NewID(), catalog.Columnar)
	check.Outlet = &catalog.Outlet{Text: s.Text, Options: s.Options, Waiting: waiting.ID}
	watched, err := x.watch(check, reportsQuery(s, rule.Sources))
	if err != nil {
		return err
	}
	if check.Columns, err = rule.Columns(watched.Columns); err != nil {
		return err
	}
	waiting.Columns = check.Columns
	return x.openOutlet(watched, check, waiting)
}

// reportsQuery gives each key with the least and the greatest value from each source, as outlet.Rule takes them.
func reportsQuery(s *syntax.CreateCrosscheck, sources []string) string {
	items := slices.Clone(s.Keys)
	var names, positions []string
	for i, source := range sources {
		names = append(names, "'"+strings.ReplaceAll(source, "'", "''")+"'")
		for _, extreme := range []string{"MIN", "MAX"} {
			items = append(items, fmt.Sprintf("%s(CASE WHEN (%s) = %s THEN (%s) END) AS _%[1]s_%[5]d", extreme, s.Source, names[i], s.Value, i))
		}
	}
	for i := range s.Keys {
		positions = append(positions, strconv.Itoa(i+1))
	}
	return fmt.Sprintf("SELECT %s FROM %s WHERE (%s) IN (%s) AND (%s) GROUP BY %s", strings.Join(items, ", "), s.From,
		s.Source, strings.Join(names, ", "), cmp.Or(s.Where, "TRUE"), strings.Join(positions, ", "))
}

// newFiring reserves the name of an alert or a crosscheck.
func (x *execution) newFiring(name syntax.ObjectName, role string) (*catalog.Table, error) {
	table, err := x.definer().NewTable(x.ctx, name, catalog.Columnar, system.CreateView)
	if err == nil {
		table.Role = role
	}
	return table, err
}

func (x *execution) excuseTaken(err error, ifNotExists bool) error {
	if !ifNotExists || sqlerr.CodeOf(err) != sqlerr.TableExists {
		return err
	}
	x.warned.note(err)
	return nil
}

// watch locks what a query reads, and returns the hidden view, not yet built, through which an outlet follows it.
func (x *execution) watch(owner *catalog.Table, query string) (*catalog.Table, error) {
	watched := owner.NewPart(x.statement.NewID(), catalog.Materialized)
	watched.Definition = x.newDefinition(query)
	owner.Outlet.View, owner.Outlet.Query = watched.ID, watched.Definition
	relation, err := x.lockSources(watched)
	if err == nil {
		watched.Columns, err = define.ColumnsOf(relation, nil)
	}
	if err == nil {
		_, err = x.maintainer().Shape(watched)
	}
	if sqlerr.CodeOf(err) == sqlerr.NotSupported {
		return nil, sqlerr.New(sqlerr.NotSupported, "%v. The %s keeps its query as a materialized view, and can read one of yours", err, owner.Role)
	}
	for i, column := range watched.Columns {
		watched.Columns[i] = catalog.Column{Name: column.Name, Type: column.Type, NotNull: column.NotNull, Comment: column.Comment}
	}
	return watched, err
}

// openOutlet stores an outlet's tables, and shows it the rows that its view starts with.
func (x *execution) openOutlet(watched *catalog.Table, tables ...*catalog.Table) error {
	for i, column := range tables[0].Columns {
		if !tables[0].IsHidden() && tables[0].ColumnNamed(column.Name) != i {
			return sqlerr.New(sqlerr.DuplicateColumn, "The %s has a column '%s' of its own; give yours another name with AS", watched.Role, column.Name)
		}
	}
	for _, id := range watched.Definition.Reads {
		if err := x.updateCopies(cache.CatchUp, x.statement.Catalog().TableByID(id)); err != nil {
			return err
		}
	}
	for _, table := range tables {
		if err := x.statement.CreateStorage(x.ctx, table); err != nil {
			return err
		}
		if err := x.statement.PutTable(x.ctx, table); err != nil {
			return err
		}
	}
	if err := x.maintainer().Build(x.ctx, watched); err != nil {
		return err
	}
	return keeperOf(x.maintainer()).Start(x.ctx, x.statement.Catalog().TableByID(watched.ID))
}
