package hbase

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hbase/client"
	"bourse/storage/hbase/guess"
)

// mostQualifiers is how many columns a family may have before its qualifiers are taken for data.
const mostQualifiers = 200

var (
	// phoenixMarkers name the cell that Phoenix gives every row: by name, and with encoded qualifiers.
	phoenixMarkers = []string{namedMarker, "\x00\x00\x00\x00"}
	columnName     = regexp.MustCompile(`^[\pL\pN_][\pL\pN_$. -]{0,54}$`)
	plainByte      = regexp.MustCompile(`^[\w.-]$`)
)

// Proposal is a definition that reads a table, and how it came about.
type Proposal struct {
	Found
	Sampled int
	// Doubts are what a person should check.
	Doubts []string
}

// Propose samples up to rows of the table at a URL, whose options about its layout are left aside.
func (c *Clusters) Propose(ctx context.Context, connection string, rows int) (*Proposal, error) {
	at, err := parseConnection(connection)
	if err != nil {
		return nil, err
	}
	url, options, _ := strings.Cut(connection, "?")
	n := &Namespace{servers: strings.TrimSuffix(url, url[strings.LastIndex(url, "/")+1:]), name: at.table.Namespace}
	n.options = slices.DeleteFunc(strings.Split(options, "&"), func(option string) bool { return !isClusterOption(option) })
	remote := &client.Table{Cluster: c.cluster(at), Name: at.table, Timeout: at.timeout, Retry: at.retry}
	explain := func(err error) error {
		return n.explain(ctx, fmt.Errorf("table '%s': %w", at.table.Table, err))
	}
	schema, err := remote.Schema(ctx)
	if err != nil {
		return nil, explain(err)
	}
	if definition, ours := n.typed(at.table.Table, schema); ours {
		return &Proposal{Found: Found{at.table.Table, definition}}, nil
	}
	s, err := takeSample(ctx, remote, schema, rows)
	if err != nil {
		return nil, explain(err)
	}
	p := &proposer{sample: s, clusters: c, namespace: n, Proposal: Proposal{Found: Found{Name: at.table.Table}, Sampled: len(s.rows)}}
	return p.propose()
}

type proposer struct {
	Proposal
	*sample
	clusters  *Clusters
	namespace *Namespace
	// entries and options make up the CONNECTION.
	entries, options []string
	fromPhoenix      bool
}

func (p *proposer) propose() (*Proposal, error) {
	columns := p.columns()
	if !p.whole {
		p.doubt("Rows outside the sample may have other columns, longer values or more decimals, which would be rounded")
	}
	p.options = []string{"encoding=text"}
	if marker, ok := p.phoenixMarker(columns); ok {
		if _, packed := columns[client.Column{Family: marker.Family, Qualifier: packedQualifier}]; packed && marker.Qualifier != namedMarker {
			return nil, errPacked
		}
		delete(columns, marker)
		p.fromPhoenix, p.options = true, []string{"encoding=phoenix", "family=" + escape(marker.Family)}
		if marker.Qualifier == namedMarker {
			p.options = append(p.options, "column_encoded_bytes=0")
		}
		p.doubt("Phoenix wrote this table: take the names, the types and the key's parts from its DDL")
	}
	p.addKey()
	for _, family := range slices.Sorted(maps.Keys(p.schema.Families)) {
		p.addFamily(family, columns)
	}
	p.Connection = p.namespace.Connection(p.Name, append(p.options, "columns="+strings.Join(p.entries, ","))...)
	return &p.Proposal, nil
}

func (p *proposer) doubt(format string, args ...any) {
	p.Doubts = append(p.Doubts, fmt.Sprintf(format, args...))
}

func (p *proposer) phoenixMarker(columns map[client.Column][][]byte) (client.Column, bool) {
	for column, cells := range columns {
		if slices.Contains(phoenixMarkers, column.Qualifier) && len(cells) > 0 && string(cells[0]) == "x" {
			return column, true
		}
	}
	return client.Column{}, false
}

func (p *proposer) addFamily(family string, columns map[client.Column][][]byte) {
	var qualifiers []string
	allText := true
	for column, cells := range columns {
		if column.Family == family {
			qualifiers = append(qualifiers, column.Qualifier)
			allText = allText && guess.IsText([]byte(column.Qualifier)) && !slices.ContainsFunc(cells, isBinary)
		}
	}
	slices.Sort(qualifiers)
	switch listed := len(qualifiers) > 0 && len(qualifiers) <= mostQualifiers && qualifiers[0] != ""; {
	case !listed && allText && !p.fromPhoenix:
		p.add(value.JSONType, escape(family)+":", family)
	case !listed && len(qualifiers) > 0:
		p.doubt("The family '%s' is left out: it has binary cells and no fixed set of qualifiers", escape(family))
	case listed:
		for _, qualifier := range qualifiers {
			p.addColumn(client.Column{Family: family, Qualifier: qualifier}, columns)
		}
	}
}

func isBinary(data []byte) bool { return !guess.IsText(data) }

func (p *proposer) addColumn(column client.Column, columns map[client.Column][][]byte) {
	name := column.Qualifier
	if !columnName.MatchString(name) {
		name = ""
	}
	reading := p.guess(name, columns[column])
	entry := escape(column.Family) + ":" + escape(column.Qualifier)
	if usual := map[bool]guess.Encoding{false: guess.Text, true: guess.Phoenix}[p.fromPhoenix]; reading.Encoding != usual {
		entry += string(reading.Encoding)
	}
	p.add(reading.Type, entry, name, column.Family+"_"+cmp.Or(name, fmt.Sprintf("%x", column.Qualifier)))
	if reading.Encoding != guess.Text && !p.fromPhoenix {
		p.doubt("The type of '%s' is a guess from binary cells", p.Fields[len(p.Fields)-1].Name)
	}
}

// add gives a column the first of names that is valid and free, or else a numbered one.
func (p *proposer) add(t value.Type, entry string, names ...string) {
	isFree := func(name string) bool {
		return columnName.MatchString(name) && !strings.HasSuffix(name, " ") &&
			!slices.ContainsFunc(p.Fields, func(f storage.Field) bool { return strings.EqualFold(f.Name, name) })
	}
	for n := len(p.Fields) + 1; !slices.ContainsFunc(names, isFree); n++ {
		names = []string{fmt.Sprint("column_", n)}
	}
	p.Fields, p.entries = append(p.Fields, storage.Field{Name: names[slices.IndexFunc(names, isFree)], Type: t}), append(p.entries, entry)
}

func (p *proposer) guess(name string, cells [][]byte) guess.Reading {
	return guess.Sample{Name: name, Cells: cells, Whole: p.whole, FromPhoenix: p.fromPhoenix, Decode: p.decoderOf}.Reading()
}

// decoderOf reads single cells through the layout that a table would.
func (p *proposer) decoderOf(reading guess.Reading) func([]byte) (value.Value, error) {
	fields := []storage.Field{cellFields[cellRow], {Name: "cell", Type: reading.Type}}
	connection := p.namespace.Connection(p.Name, "columns=:key,f:q"+string(reading.Encoding))
	table, err := p.clusters.Table(Definition{Connection: connection, Fields: fields, Key: cellKey[:1]})
	if err != nil {
		return func([]byte) (value.Value, error) { return value.NullValue, err }
	}
	_, decode := table.layout.reader([]int{1})
	return func(cell []byte) (value.Value, error) {
		row := make([]value.Value, 1)
		err := decode(client.Cells(nil).Append("k", "f", "q", cell), row)
		return row[0], err
	}
}

// escape undoes unescape, for all that could mean something in a CONNECTION.
func escape(name string) string {
	var escaped strings.Builder
	for _, b := range []byte(name) {
		if plainByte.Match([]byte{b}) {
			escaped.WriteByte(b)
		} else {
			fmt.Fprintf(&escaped, `\x%02X`, b)
		}
	}
	return escaped.String()
}
