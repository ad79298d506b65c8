package cdc

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"bourse/catalog"
	"bourse/ingest/upstream"
	"bourse/plan/value"
)

type canalMessage struct {
	Database, Table, Type, SQL string
	IsDDL                      bool
	Data, Old                  []image
	MySQLType                  map[string]string
}

var (
	canalOperations = map[string]operation{"INSERT": insert, "INIT": insert, "UPDATE": update, "DELETE": remove}
	truncatesTable  = regexp.MustCompile(`(?is)^(\s|/\*.*?\*/)*truncate\s`)
	movesPartition  = regexp.MustCompile(`(?i)\s(truncate|drop|exchange)\s+partition\s`)
	binaryType      = regexp.MustCompile(`(?i)^((var)?binary|(tiny|medium|long)?blob)`)
	quotedMember    = regexp.MustCompile(`'((?:[^']|'')*)'`)
)

func (d *Decoder) canal(_, message []byte) (*event, error) {
	if message == nil {
		return nil, nil
	}
	var m canalMessage
	if err := unpack(message, &m, "Canal"); err != nil {
		return nil, err
	}
	kind := strings.ToUpper(m.Type)
	operation, known := canalOperations[kind]
	e := &event{operation: operation, database: m.Database, table: m.Table}
	switch {
	case kind == "TRUNCATE" || m.IsDDL && truncatesTable.MatchString(m.SQL):
		e.operation, e.rows = truncate, []rowChange{{}}
	case m.IsDDL && movesPartition.MatchString(m.SQL):
		e.fault = errors.New("a partition's rows have gone upstream, and the message does not say which")
	case m.IsDDL || kind == "QUERY" || kind == "TIDB_WATERMARK":
		return nil, nil
	case !known:
		e.fault = fmt.Errorf("not a Canal message: type is '%.20s', not one of INSERT, UPDATE, DELETE and TRUNCATE", m.Type)
	default:
		e.rows, e.fault = m.rows(operation)
	}
	e.convert = func(name string, field json.RawMessage, column *catalog.Column) (value.Value, error) {
		return d.canalValue(textOf(field), m.MySQLType[name], column)
	}
	return e, nil
}

func (m *canalMessage) rows(operation operation) (rows []rowChange, err error) {
	if len(m.Data) == 0 {
		return nil, errors.New("the message has no rows in data")
	}
	if operation == update && len(m.Old) > 0 && len(m.Old) != len(m.Data) {
		return nil, fmt.Errorf("the message has %d rows in data, and %d in old", len(m.Data), len(m.Old))
	}
	for i, data := range m.Data {
		row := rowChange{after: data}
		switch {
		case operation == remove:
			row = rowChange{before: data}
		case operation == update && len(m.Old) > 0 && data != nil:
			row.before = maps.Clone(data) // old has only the columns that changed.
			maps.Copy(row.before, m.Old[i])
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func (o *Options) canalValue(text, mysqlType string, column *catalog.Column) (value.Value, error) {
	if binaryType.MatchString(mysqlType) || mysqlType == "" && column.Type.Kind == value.Binary {
		data, err := charmap.ISO8859_1.NewEncoder().String(text)
		if err != nil {
			return value.NullValue, upstream.Refuse(text, column, "is not bytes written as ISO-8859-1")
		}
		return upstream.Bytes(data, column)
	}
	return upstream.Read(membersOf(text, mysqlType), column, o.zone)
}

// membersOf names an ENUM that came as its number, or a SET that came as its bits, which is how the binlog has them.
func membersOf(text, mysqlType string) string {
	kind, list, _ := strings.Cut(mysqlType, "(")
	isSet := strings.EqualFold(kind, "set")
	if !isSet && !strings.EqualFold(kind, "enum") {
		return text
	}
	number, err := strconv.ParseUint(text, 10, 64)
	members := quotedMember.FindAllStringSubmatch(list, -1)
	if err != nil || isSet && number>>len(members) != 0 || !isSet && number > uint64(len(members)) {
		return text
	}
	var names []string
	for i, member := range members {
		if isSet && number>>i&1 == 1 || !isSet && number == uint64(i+1) {
			names = append(names, strings.ReplaceAll(member[1], "''", "'"))
		}
	}
	return strings.Join(names, ",")
}
