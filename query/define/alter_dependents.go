package define

import (
	"reflect"
	"slices"

	"bourse/catalog"
	"bourse/query/bind"
)

// checkDependents refuses a change that could break what reads or writes the table, and names those.
func (a *alteration) checkDependents() error {
	if err := a.checkOutlets(); err != nil {
		return err
	}
	harmless := a.isHarmless()
	var broken []string
	if !harmless {
		spared := slices.DeleteFunc(a.Statement.Catalog().Readers(a.old.ID), a.breaks)
		broken = a.readersOf(a.old, spared...)
	}
	// A source may match its fields to columns by their positions.
	for _, feed := range a.feedsInto(a.old) {
		if !harmless || a.checkFeedWith(feed, a.table) != nil {
			broken = append(broken, mention("source", feed.Label()))
		}
	}
	return hasDependents("alter", a.old, append(broken, a.brokenSinks()...)...)
}

// isHarmless reports whether the old columns and unique keys all stay as and where they were.
func (a *alteration) isHarmless() bool {
	for i := range a.old.Columns {
		if !a.keeps(i) || a.origins[i] != i {
			return false
		}
	}
	return a.keepsUniqueKeys()
}

// keeps reports whether an old column stays as it was, though perhaps elsewhere.
func (a *alteration) keeps(origin int) bool {
	old := a.old.Columns[origin]
	c := a.successor(old.Name)
	return c != nil && old.Name == c.Name && old.Type.Equal(c.Type) && old.NotNull == c.NotNull && old.Generated == c.Generated
}

func (a *alteration) keepsUniqueKeys() bool {
	moved := &catalog.Table{Keys: slices.Clone(a.old.Keys)}
	for i, key := range moved.Keys {
		moved.Keys[i].Parts = slices.Clone(key.Parts)
		for j, part := range key.Parts {
			if key.Unique && !a.keeps(part.Column) {
				return false
			}
			moved.Keys[i].Parts[j].Column = slices.Index(a.origins, part.Column)
		}
	}
	return coversUniqueKeys(a.table, moved) && (moved.PrimaryKey() == nil || reflect.DeepEqual(moved.PrimaryKey(), a.table.PrimaryKey()))
}

// breaks reports whether a reader needs something that changes. Any may rely on a unique key, as GROUP BY does.
func (a *alteration) breaks(reader *catalog.Table) bool {
	if a.old.Kind != catalog.Columnar || !a.keepsUniqueKeys() || reader.Definition.KnownColumns(a.old) == nil {
		return true
	}
	binder := a.Binder.ForMaintained(reader.Definition)
	if reader.IsPeriodic() {
		binder = a.Binder.ForDefinition(reader.Definition)
	}
	binder.Trace = &bind.Trace{Columns: map[bind.Origin]bool{}}
	if _, err := binder.Maintained(reader); err != nil {
		return true
	}
	for read := range binder.Trace.Columns {
		if read.Table.ID == a.old.ID && !a.keeps(read.Position) {
			return true
		}
	}
	return false
}
