package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/query"
	"bourse/server/script"
	"bourse/server/web/render"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/tabular"
)

const (
	shownRows = 100
	uploaded  = query.UploadFunction + "()"
)

// reading is what an upload turned out to hold.
type reading struct {
	Database    string   `json:"database"`
	Table       string   `json:"table"`
	RowCount    int64    `json:"row_count"`
	RejectCount int64    `json:"reject_count"`
	Rejects     []reject `json:"rejects"`
	fields      []storage.Field
}

type reject struct {
	Place  string `json:"place"`
	Reason string `json:"reason"`
	Record string `json:"record"`
}

// read gives a session the upload's good rows. With no options among the parameters it takes remembered.
func (u *upload) read(session *session, parameters, remembered url.Values, into tabular.Destination) (*reading, error) {
	given := maps.Clone(parameters)
	maps.DeleteFunc(given, func(name string, _ []string) bool {
		return slices.Contains([]string{"name", "filename", "table", "mode", "skip_rejects"}, name)
	})
	if len(given) == 0 {
		given = remembered
	}
	options := tabular.Options{BoundForText: into.BoundForText()}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if err := options.Set(name, given.Get(name)); err != nil {
			return nil, err
		}
	}
	read := &reading{Rejects: []reject{}}
	source, err := tabular.Sift(session.ctx, u, options, func(r tabular.Record) {
		if read.RejectCount++; read.RejectCount <= shownRows {
			read.Rejects = append(read.Rejects, reject{fmt.Sprint("line ", r.Line), r.Fault.Error(), fmt.Sprintf("%.1000s", r.Text)})
		}
	})
	if err != nil {
		return nil, err
	}
	into.Rename(source.Fields)
	session.Give(source)
	u.options, read.RowCount, read.fields = given, source.Rows, source.Fields
	return read, nil
}

var unfitForName = regexp.MustCompile(`[^\pL\pN]+`)

func (u *upload) tableName() string {
	stem, _, _ := strings.Cut(strings.ToLower(u.name), ".")
	return cmp.Or(strings.Trim(fmt.Sprintf("%.64s", unfitForName.ReplaceAllString(stem, "_")), "_"), "upload")
}

func (s *Server) preview(w http.ResponseWriter, session *session, u *upload, parameters url.Values) error {
	read, err := u.read(session, parameters, nil, nil)
	if err != nil {
		return err
	}
	read.Database, read.Table = s.engine.PrivateDatabase(u.account), u.tableName()
	first, err := session.collect(fmt.Sprint("SELECT * FROM ", uploaded, " LIMIT ", shownRows))
	if err != nil {
		return err
	}
	profile, err := session.collect("SELECT * FROM profile(TABLE (SELECT * FROM " + uploaded + "))")
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusOK, struct {
		ID    string `json:"id"`
		Name  string `json:"name"`
		Bytes int64  `json:"bytes"`
		*reading
		*collected
		Profile *collected `json:"profile"`
	}{u.id, u.name, u.bytes, read, first, profile})
	return nil
}

// load stores all of an upload's good rows, or none, by one statement.
func (s *Server) load(w http.ResponseWriter, session *session, u *upload, parameters url.Values) error {
	table, mode := cmp.Or(parameters.Get("table"), u.tableName()), cmp.Or(parameters.Get("mode"), "create")
	var skipsRejects bool
	var existing tabular.Destination
	if err := readSwitch(parameters, "skip_rejects", &skipsRejects); err != nil {
		return err
	}
	if mode == "append" {
		existing = s.engine.PrivateColumns(u.account, table)
	} else if mode != "create" && mode != "replace" {
		return badRequest("mode must be create, append or replace")
	}
	read, err := u.read(session, parameters, u.options, existing)
	if err != nil {
		return err
	}
	if read.RejectCount > 0 && !skipsRejects {
		return sqlerr.New(sqlerr.WrongColumnValue, "Nothing was loaded: the file has bad records (%d), first at %s: %s. Set skip_rejects to load the rest",
			read.RejectCount, read.Rejects[0].Place, read.Rejects[0].Reason)
	}
	statement := "CREATE TABLE " + texts.QuoteName(table) + " AS"
	if existing != nil {
		statement = "INSERT INTO " + texts.QuoteName(table) + script.ColumnList(tabular.NamesOf(read.fields))
	} else if mode == "replace" {
		statement = "CREATE OR REPLACE TABLE " + texts.QuoteName(table) + " AS"
	}
	if _, err := session.collect("SET time_zone = '+00:00', sql_mode = 'STRICT_ALL_TABLES'"); err != nil {
		return err
	}
	if err := cmp.Or(session.UsePrivateDatabase(session.ctx), refuseRounding(session, read.fields, existing)); err != nil {
		return err
	}
	if _, err := session.collect(statement + " SELECT * FROM " + uploaded); err != nil {
		return err
	}
	u.forget()
	read.Database, read.Table = session.Status().Database, table
	writeJSON(w, http.StatusOK, read)
	return nil
}

// refuseRounding keeps INSERT from cutting a value to fit a column whose type came from an earlier file.
func refuseRounding(session *session, fields []storage.Field, into tabular.Destination) error {
	for i, field := range fields {
		column, name := into.ColumnFor(fields, i), texts.QuoteName(field.Name)
		var fitted string
		switch {
		case column == nil || field.Type.IsText() || field.Type.Equal(column.Type):
			continue
		case column.Type.Kind == value.Int, column.Type.Kind == value.Decimal:
			fitted = fmt.Sprintf("ROUND(%s, %d)", name, column.Type.Scale)
		case column.Type.Kind == value.Date, column.Type.Kind == value.DateTime, column.Type.Kind == value.Time:
			fitted = fmt.Sprintf("CAST(%s AS %s)", name, column.Type)
		default:
			continue
		}
		found, err := session.collect(fmt.Sprintf("SELECT %[1]s FROM %[2]s WHERE %[1]s <> %[3]s LIMIT 1", name, uploaded, fitted))
		if err != nil {
			return err
		}
		if len(found.Cells) > 0 {
			return sqlerr.New(sqlerr.DataTruncated, "Nothing was loaded: %s would be rounded to fit the column '%s', a %s. Widen it with ALTER TABLE",
				found.Cells[0][0], column.Name, column.Type)
		}
	}
	return nil
}

// collected is a small result. It is a query.Client.
type collected struct {
	Described []render.Column     `json:"columns"`
	Cells     [][]json.RawMessage `json:"rows"`
	fields    []storage.Field
}

func (s *session) collect(text string) (*collected, error) {
	result := &collected{Cells: [][]json.RawMessage{}}
	_, _, err := s.Execute(s.ctx, query.Request{Text: text}, result)
	return result, err
}

func (c *collected) Columns(columns []query.Column) error {
	c.fields = fieldsOf(columns)
	c.Described = render.ColumnsOf(c.fields)
	return nil
}

func (c *collected) Rows(batch arrow.RecordBatch) error {
	c.Cells = append(c.Cells, cellsOf(c.fields, storage.CopyRows(nil, batch))...)
	return nil
}

func (c *collected) LocalFile(string) (io.ReadCloser, error) { return nil, errors.ErrUnsupported }
