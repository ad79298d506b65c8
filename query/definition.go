package query

import (
	"bourse/catalog"
	"bourse/query/define"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/query/write"
)

func (x *execution) definer() *define.Definer {
	binder := x.binder()
	return &define.Definer{
		Statement: x.statement, Binder: binder, Writer: x.writer(binder), Settings: x.system.Settings(),
		Clusters: x.engine.clusters, Temporary: x.temporary, Feeds: x.engine.feeds,
		Refresh: x.refreshDependents, Note: x.warned.note, Shared: x.noteShared, Namespaces: x.engine.namespaces,
		Withdraw: x.keeperOfMappings().Withdraw,
	}
}

// define runs DDL, which first commits the open transaction, as in MySQL.
func (x *execution) define(statement syntax.Definition) error {
	if err := x.requireWritable(); err != nil {
		return err
	}
	if !define.IsTemporary(statement) {
		if err := x.commit(); err != nil {
			return err
		}
	}
	if err := x.forgetEndpoints(statement); err != nil {
		return err
	}
	var result write.Result
	err := x.changeSchema(statement, func() (err error) {
		switch statement := statement.(type) {
		case *syntax.CreateMaterialized:
			return x.createMaterialized(statement)
		case *syntax.AlterCube:
			return x.alterCube(statement)
		case *syntax.CreateAlert:
			return x.createAlert(statement)
		case *syntax.CreateCrosscheck:
			return x.createCrosscheck(statement)
		case *syntax.CreateSink:
			return x.createSink(statement)
		case *syntax.CreateMapping:
			return x.createMapping(statement)
		case *syntax.CreatePostingRule:
			return x.createPostingRule(statement)
		case *syntax.DropPostingRule:
			return x.dropPostingRule(statement)
		case *syntax.ClosePeriod:
			return x.closeOrReopen(statement)
		case *syntax.RefreshMapping:
			return x.refreshMapping(statement)
		case *syntax.AlterSink:
			return x.alterSink(statement)
		case *syntax.Refresh:
			return x.refresh(statement)
		case *syntax.CreateTable:
			if recipe, err := catalog.DecodeRecipe(statement.Options.Recipe); err != nil {
				return err
			} else if recipe != nil {
				return x.createFromRecipe(statement, recipe)
			}
		}
		result, err = x.definer().Run(x.ctx, statement)
		return err
	})
	if err == nil {
		x.awaitCopy(statement)
		err = x.forgetEndpoints(statement)
	}
	if database, ok := statement.(*syntax.CreateDatabase); ok && err == nil {
		x.followCreated(database.Name)
	}
	if view, ok := statement.(*syntax.CreateView); ok {
		err = x.noteView(view, err)
	}
	if !system.IsSystemDatabase(x.database) && x.engine.store.Catalog().Database(x.database) == nil {
		x.database = ""
	}
	return x.report(result, err)
}
