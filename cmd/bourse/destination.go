package main

import (
	"context"
	"regexp"

	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/server/client"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/tabular"
)

var (
	textType    = regexp.MustCompile(`^(\w*(char|text|binary|blob)|enum|set)\b`)
	integerType = regexp.MustCompile(`^\w*int\b`)
)

// destinationOf returns a table's columns. Of their types it tells only texts and integers.
func destinationOf(ctx context.Context, conn *client.Conn, database, table string) (destination tabular.Destination, _ error) {
	columns, err := conn.Table(ctx, "SHOW COLUMNS FROM "+texts.QuoteName(database)+"."+texts.QuoteName(table))
	if code := sqlerr.CodeOf(err); code == sqlerr.NoSuchTable || code == sqlerr.UnknownDatabase {
		return nil, nil
	}
	for _, column := range columns.Rows {
		field := storage.Field{Name: column[0].Text, Type: value.NullType}
		if textType.MatchString(column[1].Text) {
			field.Type = value.LongText
		} else if integerType.MatchString(column[1].Text) {
			field.Type = value.BigInt
		}
		destination = append(destination, field)
	}
	return destination, err
}
