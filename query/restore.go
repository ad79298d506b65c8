package query

import (
	"cmp"
	"slices"

	"bourse/catalog"
	"bourse/plan/calendar"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// restoration is what waits for the end of a dump. mysqldump writes tables by name and not by dependency, each with its
// rows, and turns foreign_key_checks off meanwhile. So a materialized view or cube is a plain table until the checks
// are on again, and a source does not exist until then.
type restoration struct {
	tables []restoredTable
	// views were made over mysqldump's stand-ins for other views, whose columns have no true types.
	views []syntax.ObjectName
	// failed are the views that a stand-in was not enough for.
	failed []*syntax.CreateView
}

type restoredTable struct {
	id     int64
	recipe *catalog.Recipe
}

// createFromRecipe makes the plain table, and completes it now or later.
func (x *execution) createFromRecipe(s *syntax.CreateTable, recipe *catalog.Recipe) error {
	if s.Temporary || s.IfNotExists || s.Query != nil {
		return sqlerr.Unsupported("SECONDARY_ENGINE_ATTRIBUTE with TEMPORARY, IF NOT EXISTS or a query")
	}
	if !slices.Contains([]catalog.Kind{"", catalog.Materialized, catalog.Cube}, recipe.Kind) || recipe.Kind != "" && s.Options.Connection != "" {
		return sqlerr.New(sqlerr.WrongArguments, "This table cannot be of the kind '%s'", recipe.Kind)
	}
	if _, err := x.definer().Run(x.ctx, s); err != nil {
		return err
	}
	made := restoredTable{x.statement.Catalog().Table(cmp.Or(s.Name.Database, x.database), s.Name.Name).ID, recipe}
	if x.system.Settings().ForeignKeyChecks {
		return x.complete(restoration{tables: []restoredTable{made}})
	}
	x.restoring.tables = append(x.restoring.tables, made)
	x.warned.note(sqlerr.New(sqlerr.Unknown, "'%s' is a plain table, with no source, until foreign_key_checks is set to 1", s.Name.Name))
	return nil
}

// noteView takes the outcome of a CREATE VIEW, and returns what is left of its error.
func (x *execution) noteView(s *syntax.CreateView, err error) error {
	if x.system.Settings().ForeignKeyChecks {
		return err
	}
	r := &x.restoring
	name := syntax.ObjectName{Database: cmp.Or(s.Name.Database, x.database), Name: s.Name.Name}
	switch {
	case err == nil:
		r.views = append(r.views, name)
	case s.Definer != nil && x.ctx.Err() == nil && (r.views != nil || r.tables != nil): // A dump names each view's definer.
		later := *s
		later.Name, later.Database = name, x.database
		r.failed = append(r.failed, &later)
		x.warned.note(sqlerr.New(sqlerr.CodeOf(err), "The view will be tried again when foreign_key_checks is set to 1: %v", err))
	default:
		return err
	}
	return nil
}

// finishRestoring does all that has waited, or none of it.
func (x *execution) finishRestoring() error {
	r := x.restoring
	if x.restoring = (restoration{}); r.tables == nil && r.views == nil {
		return nil
	}
	if err := cmp.Or(x.requireWritable(), x.commit()); err != nil {
		return err
	}
	return x.changeSchema(nil, func() error { return x.complete(r) })
}

func (x *execution) complete(r restoration) error {
	var steps []func() error
	for _, restored := range r.tables {
		table, recipe := x.statement.Catalog().TableByID(restored.id), restored.recipe
		if table == nil {
			continue
		}
		name := syntax.ObjectName{Database: table.Database, Name: table.Name}
		if recipe.Kind != "" {
			if _, err := x.definer().Run(x.ctx, &syntax.Drop{Noun: "TABLE", Names: []syntax.ObjectName{name}}); err != nil {
				return err
			}
			steps = append(steps, func() error { return x.materializeRecipe(table, recipe) })
		}
		for _, source := range recipe.Sources {
			steps = append(steps, func() error { return x.definer().RestoreSource(x.ctx, name, source) })
		}
	}
	for _, view := range r.failed {
		steps = append(steps, func() error { _, err := x.definer().Run(x.ctx, view); return err })
	}
	if err := inAnyOrder(steps); err != nil {
		return err
	}
	for _, name := range r.views {
		if err := x.definer().RetypeView(x.ctx, name); err != nil {
			return err
		}
	}
	return nil
}

// inAnyOrder runs steps that may each need the tables of others. One that finds a table missing has done nothing yet.
func inAnyOrder(steps []func() error) error {
	for len(steps) > 0 {
		var waiting []func() error
		var missing error
		for _, step := range steps {
			err := step()
			if code := sqlerr.CodeOf(err); code == sqlerr.NoSuchTable || code == sqlerr.InvalidView {
				waiting, missing = append(waiting, step), cmp.Or(missing, err)
			} else if err != nil {
				return err
			}
		}
		if len(waiting) == len(steps) {
			return missing
		}
		steps = waiting
	}
	return nil
}

func (x *execution) materializeRecipe(standIn *catalog.Table, recipe *catalog.Recipe) error {
	if _, known := calendar.Zone(recipe.TimeZone); !known {
		return sqlerr.New(sqlerr.UnknownTimeZone, "Unknown or incorrect time zone: '%s'", recipe.TimeZone)
	}
	s := &syntax.CreateMaterialized{Name: syntax.ObjectName{Database: standIn.Database, Name: standIn.Name}, Cube: recipe.Kind == catalog.Cube}
	for _, column := range standIn.Columns {
		s.Columns = append(s.Columns, column.Name)
	}
	return x.materialize(s, &catalog.Definition{
		Text: recipe.Text, Known: recipe.Known, Database: cmp.Or(recipe.Database, standIn.Database), SQLMode: recipe.SQLMode,
		TimeZone: recipe.TimeZone, Every: recipe.Every, Definer: x.login.Account,
	})
}
