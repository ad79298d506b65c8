package define

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

func (d *Definer) createView(ctx context.Context, s *syntax.CreateView) error {
	view, err := d.reserveView(ctx, s)
	if err != nil {
		return d.excuse(err, sqlerr.TableExists, s.IfNotExists)
	}
	definition := &catalog.Definition{
		Text: s.Text, Database: cmp.Or(s.Database, d.Binder.Database), SQLMode: d.Settings.SQLMode, Definer: d.Binder.Account,
		Invoker: s.Security == "INVOKER",
	}
	if s.Text == "" {
		if err := applyRecipe(view, definition, s.Recipe); err != nil {
			return err
		}
	}
	relation, err := d.bindView(view, definition)
	if err != nil {
		return err
	}
	if s.Alter {
		definition.Definer = view.Definition.Definer
		definition.Invoker = definition.Invoker || s.Security == "" && view.Definition.Invoker
	}
	if s.Definer != nil {
		definition.Definer = cmp.Or(catalog.Account(*s.Definer), d.Binder.Account)
	}
	if definition.Definer != d.Binder.Account {
		if err := d.Binder.Require(system.Super, "", ""); err != nil {
			return err
		}
	}
	definition.Labels = nil
	for _, column := range relation.Columns {
		definition.Labels = append(definition.Labels, column.Label)
	}
	names := s.Columns
	if names == nil {
		names = viewColumnNames(definition.Labels)
	}
	if view.Columns, err = ColumnsOf(relation, names); err != nil {
		return err
	}
	view.Definition = definition
	return d.put(ctx, view)
}

// reserveView returns a new view, or a copy of the one to replace.
func (d *Definer) reserveView(ctx context.Context, s *syntax.CreateView) (*catalog.Table, error) {
	if !s.Alter && !s.OrReplace {
		return d.NewTable(ctx, s.Name, catalog.View, system.CreateView)
	}
	name, err := d.permitted(s.Name, system.CreateView|system.Drop)
	if err != nil {
		return nil, err
	}
	if err := d.lockNames(ctx, []syntax.ObjectName{name}, name.Database); err != nil {
		return nil, err
	}
	old, err := d.existing(name)
	switch {
	case err != nil && s.OrReplace:
		return d.NewTable(ctx, name, catalog.View, system.CreateView)
	case err != nil:
		return nil, err
	}
	return new(*old), cmp.Or(requireNoun(old, "VIEW"), d.requireUnread(old, "replace"))
}

// bindView binds a view's text as its readers will, but under its creator's privileges.
func (d *Definer) bindView(view *catalog.Table, definition *catalog.Definition) (*bind.Relation, error) {
	query, err := syntax.ParseQuery(definition.Text, syntax.ModeOf(definition.SQLMode))
	if err != nil {
		return nil, err
	}
	// Readers see no temporary table. Seeing them here finds those that the text would seem to read.
	binder := d.Binder.ForDefinition(definition)
	binder.Account, binder.Stored, binder.Trace = d.Binder.Account, false, &bind.Trace{}
	relation, err := binder.Query(query)
	switch read := binder.Trace.Tables; {
	case err != nil:
		return nil, err
	case slices.ContainsFunc(read, func(t *catalog.Table) bool { return t.Temporary }):
		return nil, sqlerr.New(sqlerr.ViewReadsTemporary, "View's SELECT refers to a temporary table")
	case slices.ContainsFunc(read, func(t *catalog.Table) bool { return t.ID == view.ID }):
		return nil, sqlerr.New(sqlerr.NoSuchTable, "The view '%s' cannot read itself", view.Label())
	}
	definition.Remember(binder.Trace.Tables)
	return keepLabelled(relation, definition.Labels)
}

// keepLabelled leaves out the columns that a * has come to stand for since the view was first made.
func keepLabelled(relation *bind.Relation, labels []string) (*bind.Relation, error) {
	if len(labels) == 0 {
		return relation, nil
	}
	kept, remaining := &bind.Relation{Node: relation.Node}, slices.Clone(relation.Columns)
	for _, label := range labels {
		position := slices.IndexFunc(remaining, func(c bind.Column) bool { return strings.EqualFold(c.Label, label) })
		if position < 0 {
			return nil, sqlerr.New(sqlerr.UnknownColumn, "The view's query has no column '%s'", label)
		}
		kept.Columns, remaining = append(kept.Columns, remaining[position]), slices.Delete(remaining, position, position+1)
	}
	return kept, nil
}

// viewColumnNames replaces the labels that cannot be names, as MySQL does.
func viewColumnNames(labels []string) []string {
	names := slices.Clone(labels)
	for i, name := range names {
		if checkName(name, "column", sqlerr.BadColumnName) != nil {
			names[i] = fmt.Sprint("Name_exp_", i+1)
		}
	}
	return names
}
