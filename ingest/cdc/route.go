package cdc

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/ingest/upstream"
)

// route sends the upstream tables that a pattern matches to one of ours.
type route struct {
	pattern string
	table   *catalog.Table
}

// entry is one of a list such as 'a, b=c'. Without '=', its name is empty.
type entry struct{ name, setting string }

func entriesOf(list string) (entries []entry) {
	for item := range strings.SplitSeq(strings.ReplaceAll(list, "`", ""), ",") {
		at := strings.IndexAny(item, "=:")
		if e := (entry{strings.TrimSpace(item[:max(at, 0)]), strings.TrimSpace(item[at+1:])}); e != (entry{}) {
			entries = append(entries, e)
		}
	}
	return entries
}

// routing returns each upstream pattern with the name of our table, which by default is the same.
func routing(options map[string]string) []entry {
	entries := entriesOf(options["tables"] + "," + options["routes"])
	for i, e := range entries {
		if e.name == "" {
			entries[i] = entry{e.setting, e.setting[strings.LastIndex(e.setting, ".")+1:]}
		}
	}
	return entries
}

// Routes returns the tables that the option tables names.
func Routes(options map[string]string) (names []string) {
	for _, e := range routing(options) {
		names = append(names, e.setting)
	}
	return names
}

func (d *Decoder) route(setup ingest.Setup) error {
	for i, e := range routing(setup.Options) {
		d.routes = append(d.routes, route{e.name, setup.Routed[i]})
	}
	for _, e := range entriesOf(d.filter) {
		if e.name != "" {
			return ingest.BadOption("table lists upstream tables; to send '%.40s' to another table, use the option tables", e.name)
		}
		d.routes = append(d.routes, route{e.setting, d.table})
	}
	if len(d.routes) > 0 && !slices.ContainsFunc(d.routes, func(r route) bool { return r.table.ID == d.table.ID }) {
		d.routes = append(d.routes, route{d.table.Name, d.table})
	}
	for _, r := range append([]route{{pattern: d.database}}, d.routes...) {
		if _, err := path.Match(r.pattern, ""); err != nil {
			return ingest.BadOption("'%.40s' is not a name, or a pattern such as 'orders_*'", r.pattern)
		}
	}
	return nil
}

func matches(pattern string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		matched, _ := path.Match(strings.ToLower(pattern), strings.ToLower(name)) // The pattern has been checked.
		return matched
	})
}

// destinations returns the tables that an event changes.
func (d *Decoder) destinations(e *event) (tables []*catalog.Table, err error) {
	if d.tableField != "" && len(e.rows) > 0 {
		e.table = cmp.Or(textOf(e.rows[0].after[d.tableField]), textOf(e.rows[0].before[d.tableField]), e.table)
	}
	switch {
	case d.database != "" && e.database+e.schema == "":
		return nil, errors.New("the message names no database, so the option database cannot be applied")
	case d.database != "" && !matches(d.database, e.database, e.schema):
		return nil, nil
	case len(d.routes) == 0:
		return d.unrouted(e)
	case e.table == "":
		return nil, errors.New("the message names no table: set the option table_field to the field that does")
	}
	names := []string{e.table, e.database + "." + e.table, e.schema + "." + e.table, e.database + "." + e.schema + "." + e.table}
	for _, r := range d.routes {
		if matches(r.pattern, names...) && !slices.ContainsFunc(tables, func(t *catalog.Table) bool { return t.ID == r.table.ID }) {
			tables = append(tables, r.table)
		}
	}
	if tables == nil {
		return nil, nil
	}
	return tables, e.fault
}

// unrouted keeps a source that names no upstream table to a single one, since two would overwrite each other's rows.
func (d *Decoder) unrouted(e *event) ([]*catalog.Table, error) {
	switch follows := d.memory.Follows; {
	case e.table == "" || strings.EqualFold(e.table, d.table.Name) || strings.EqualFold(e.table, follows):
	case strings.EqualFold(follows, d.table.Name):
		return nil, nil
	case follows != "" || e.fault == nil && !d.resembles(e):
		return nil, fmt.Errorf("the message is about table '%.64s', not '%.64s': set the option table to those that are wanted",
			e.table, cmp.Or(follows, d.table.Name))
	}
	return []*catalog.Table{d.table}, e.fault
}

// resembles reports whether an event's row shares more than a key with the table, or has nothing else.
func (d *Decoder) resembles(e *event) bool {
	row := e.rows[0].after
	if e.operation == remove {
		row = e.rows[0].before
	}
	columns, _ := d.filling(row, d.table)
	return e.operation != truncate && (len(columns) == len(row) || len(columns) > len(upstream.KeyIn(d.table, columns)))
}
