package outlet

import (
	"cmp"
	"context"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/changelog"
	"bourse/plan/value"
	"bourse/storage"
)

// A sink in the format hfo has pairs of a key and a value in its outbox, in place of rows.

const prefixOption = "prefix"

var pairColumns = []catalog.Column{{Name: "hfo_key", Type: value.LongText}, {Name: "value", Type: value.LongBlob}}

// SendsPairs reports whether a sink's options ask for the format hfo.
func SendsPairs(options map[string]string) bool {
	return strings.EqualFold(options["format"], changelog.Format)
}

// PairColumns returns the columns of such a sink's table.
func PairColumns() []catalog.Column { return OutboxColumns(pairColumns) }

// pairing says how a sink makes keys.
type pairing struct {
	prefix  changelog.Prefix
	dataset string
	// number is the position of the column that numbers the rows.
	number int
}

// CheckPairs says what keeps a sink from making keys for what it follows.
func CheckPairs(snapshot *catalog.Snapshot, sink *catalog.Table) error {
	_, err := newPairing(snapshot, sink)
	return err
}

func newPairing(snapshot *catalog.Snapshot, sink *catalog.Table) (p pairing, err error) {
	from := snapshot.TableByID(sink.Outlet.From)
	if p.prefix, err = changelog.ParsePrefix(sink.Outlet.Options[prefixOption], snapshot.HFO()); err != nil {
		return p, err
	}
	p.dataset, p.number = cmp.Or(from.Dataset, p.prefix.Dataset()), from.ColumnNamed(changelog.RowColumn)
	if key := from.PrimaryKey(); p.number < 0 && key != nil && len(key.Parts) == 1 {
		p.number = key.Parts[0].Column
	}
	switch {
	case sink.Outlet.Target != "kafka":
		return p, badOption("The format 'hfo' is for sinks INTO KAFKA")
	case p.dataset == "" || p.prefix.System == "" && from.ColumnNamed(changelog.SystemColumn) < 0:
		return p, badOption("'%s' is not a table of the warehouse, so say how its keys start: prefix = 'SAGE-AR-INV'", from.Name)
	case !p.prefix.Covers(changelog.Key{Action: p.prefix.Action, System: p.prefix.System, Dataset: p.dataset}):
		return p, badOption("The prefix names another dataset than %s, which the sink follows", p.dataset)
	case p.number < 0 || from.Columns[p.number].Type.Kind != value.Int:
		return p, badOption("The format 'hfo' needs a number for each row of '%s': an integer column row_id, or an integer primary key", from.Name)
	}
	return p, nil
}

func (k Keeper) enqueuePairs(ctx context.Context, sink, view *catalog.Table, net Net) error {
	snapshot := k.Statement.Catalog()
	p, err := newPairing(snapshot, sink)
	if err != nil {
		return err
	}
	number := view.ColumnNamed(snapshot.TableByID(sink.Outlet.From).Columns[p.number].Name)
	layout, pairs, now := changelog.NewLayout(snapshot, view, number), newRowSpool(k.Statement, sink.Fields()), value.OfInt(time.Now().UnixMicro())
	var text []byte
	err = layout.Compare(ctx, k.Statement, net.Lost, net.Gained, func(r *changelog.Row) error {
		key := changelog.Key{Action: r.Action, System: p.prefix.Renamed(cmp.Or(r.System, p.prefix.System)), Dataset: p.dataset, Row: r.Number}
		if r.Number < 0 {
			return badOption("The sink %s cannot put the negative number %d in a key", sink.Label(), r.Number)
		}
		for name, told := range r.Told {
			if key.Column = layout.Names[name]; !told || !p.prefix.Matches(key) {
				continue
			}
			var present bool
			text, present = r.AppendValue(text[:0], name)
			if err := pairs.add([]value.Value{value.OfText(key.String()), {Text: string(text), Null: !present}, value.NullValue, now}); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	rows, err := pairs.finish()
	if err != nil || rows.Rows == 0 {
		return err
	}
	return k.write(ctx, sink, extended(rows), storage.Source{})
}

// pairOf returns a message's key and value. NULL is a message with no value, which Kafka tells from an empty one.
func pairOf(c change) (key, text []byte) {
	if !c.row[1].Null {
		text = append([]byte{}, c.row[1].Text...)
	}
	return []byte(c.row[0].Text), text
}
