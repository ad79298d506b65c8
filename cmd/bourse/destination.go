package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bourse/server/client"
	"bourse/server/script"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/tabular/delimited"
)

var (
	textType    = regexp.MustCompile(`^(\w*(char|text|binary|blob)|enum|set)\b`)
	integerType = regexp.MustCompile(`^\w*int\b`)
)

// destination is the rows of SHOW COLUMNS for the table that a file is loaded into. An absent table has none.
type destination [][]client.Cell

func destinationOf(ctx context.Context, conn *client.Conn, database, table string) (destination, error) {
	columns, err := conn.Table(ctx, "SHOW COLUMNS FROM "+script.QuoteName(database)+"."+script.QuoteName(table))
	if code := sqlerr.CodeOf(err); code == sqlerr.NoSuchTable || code == sqlerr.UnknownDatabase {
		return nil, nil
	}
	return columns.Rows, err
}

// rename gives fields the names of the columns that they match but for punctuation, as Adj Close does adj_close.
func (d destination) rename(fields []storage.Field) {
	for _, column := range d {
		name := column[0].Text
		if slices.ContainsFunc(fields, func(f storage.Field) bool { return strings.EqualFold(f.Name, name) }) {
			continue
		}
		at := slices.IndexFunc(fields, func(f storage.Field) bool {
			return delimited.NameKey(f.Name) == delimited.NameKey(name) &&
				!slices.ContainsFunc(d, func(other []client.Cell) bool { return strings.EqualFold(other[0].Text, f.Name) })
		})
		if at >= 0 {
			fields[at].Name = name
		}
	}
}

// namesOf returns, in lower case, what a file with or without a header calls the columns of some types.
func (d destination) namesOf(types *regexp.Regexp) map[string]bool {
	names := map[string]bool{}
	for i, column := range d {
		names[fmt.Sprint("column_", i+1)] = types.MatchString(column[1].Text)
	}
	for _, column := range d {
		names[strings.ToLower(column[0].Text)] = types.MatchString(column[1].Text)
	}
	return names
}
