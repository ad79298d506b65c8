package define

import (
	"cmp"
	"context"

	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/secret"
	"bourse/sqlerr"
	"bourse/txn"
)

// RestoreSource makes a dumped source again, to go on from where it was. If it had secrets, it is paused.
func (d *Definer) RestoreSource(ctx context.Context, into syntax.ObjectName, r catalog.FeedRecipe) error {
	name := syntax.ObjectName{Database: cmp.Or(r.Database, into.Database), Name: r.Name}
	source := &syntax.CreateSource{Name: name, Into: into, Kind: r.Kind, Options: r.Options}
	if err := d.createSource(ctx, source, r.Paused || secret.Missing(r.Options) != nil); err != nil || r.Position == nil {
		return err
	}
	feed := d.Statement.Catalog().Feed(name.Database, name.Name)
	return d.Statement.SetState(ctx, txn.PositionState(feed.ID), r.Position)
}

// RetypeView lists a view's columns as they are now that what it reads has been replaced.
func (d *Definer) RetypeView(ctx context.Context, name syntax.ObjectName) error {
	if err := d.lockNames(ctx, []syntax.ObjectName{name}); err != nil {
		return err
	}
	old := d.Statement.Catalog().Table(name.Database, name.Name)
	if old == nil || old.Kind != catalog.View {
		return nil
	}
	relation, err := d.bindView(old, old.Definition)
	if err != nil {
		d.warn(err) // As in MySQL, a view may outlive what it reads.
		return nil
	}
	var names []string
	for _, column := range old.Columns {
		names = append(names, column.Name)
	}
	view := *old
	if view.Columns, err = ColumnsOf(relation, names); err != nil {
		return err
	}
	return d.put(ctx, &view)
}

// applyRecipe gives a view's definition the context in which it was first written.
func applyRecipe(view *catalog.Table, definition *catalog.Definition, text string) error {
	r, err := catalog.DecodeRecipe(text)
	if err != nil || r == nil {
		return cmp.Or(err, sqlerr.New(sqlerr.WrongArguments, "The definition is not as SHOW CREATE writes it"))
	}
	definition.Labels, definition.Database, definition.SQLMode = r.Labels, cmp.Or(r.Database, view.Database), r.SQLMode
	definition.Known = r.Known
	definition.Text, err = syntax.ParseView(r.Text, syntax.ModeOf(r.SQLMode))
	return err
}
