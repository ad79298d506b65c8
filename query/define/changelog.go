package define

import (
	"cmp"
	"context"
	"reflect"
	"strings"

	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/query/system"
)

// retainsChanges reports whether a statement only sets the retention of the warehouse's log, which is all that may be changed of it.
func (d *Definer) retainsChanges(s *syntax.AlterTable) bool {
	return strings.EqualFold(cmp.Or(s.Table.Database, d.Binder.Database), stateDatabase) && strings.EqualFold(s.Table.Name, catalog.ChangeLog) &&
		reflect.DeepEqual(*s, syntax.AlterTable{Table: s.Table, Options: syntax.TableOptions{Retention: s.Options.Retention}})
}

func (d *Definer) retainChanges(ctx context.Context, retention *syntax.Retention) error {
	if err := d.Binder.Require(system.Alter|system.Delete, stateDatabase, catalog.ChangeLog); err != nil {
		return err
	}
	if err := d.Statement.Lock(ctx, d.Statement.Catalog().ChangeLog().ID); err != nil {
		return err
	}
	log := new(*d.Statement.Catalog().ChangeLog())
	if err := d.setRetention(log, retention); err != nil {
		return err
	}
	return d.Statement.PutTable(ctx, log)
}
