package define

import (
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/sqlerr"
)

// requireUnread refuses to change what a materialized view, cube or outlet reads.
func (d *Definer) requireUnread(table *catalog.Table, verb string) error {
	return hasDependents(verb, table, d.readersOf(table)...)
}

// requireUnused refuses to change what anything reads or writes, other than readers that are going too.
func (d *Definer) requireUnused(table *catalog.Table, verb string, going ...*catalog.Table) error {
	users := d.readersOf(table, going...)
	for _, feed := range d.feedsInto(table) {
		users = append(users, mention("source", feed.Label()))
	}
	for _, sink := range d.Statement.Catalog().SinksInto(table.ID) {
		users = append(users, mention(catalog.Sink, sink.Label()))
	}
	return hasDependents(verb, table, users...)
}

func (d *Definer) readersOf(table *catalog.Table, going ...*catalog.Table) (mentions []string) {
	for _, reader := range d.Statement.Catalog().Readers(table.ID) {
		if m := mention(NounOf(reader), reader.Label()); !slices.Contains(going, reader) && !slices.Contains(mentions, m) {
			mentions = append(mentions, m)
		}
	}
	return mentions
}

func (d *Definer) feedsInto(table *catalog.Table) []*catalog.Feed {
	return slices.DeleteFunc(d.Statement.Catalog().Feeds(), func(f *catalog.Feed) bool { return !slices.Contains(f.Targets(), table.ID) })
}

func mention(noun, label string) string { return fmt.Sprintf("the %s '%s'", noun, label) }

// hasDependents returns nil if there are no mentions.
func hasDependents(verb string, table *catalog.Table, mentions ...string) error {
	switch last := len(mentions) - 1; last {
	case -1:
		return nil
	case 0:
		return sqlerr.New(sqlerr.HasDependents, "Cannot %s '%s': %s depends on it. Drop that first", verb, table.Label(), mentions[0])
	default:
		return sqlerr.New(sqlerr.HasDependents, "Cannot %s '%s': %s and %s depend on it. Drop those first",
			verb, table.Label(), strings.Join(mentions[:last], ", "), mentions[last])
	}
}
