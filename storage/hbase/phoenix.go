package hbase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/sqlerr"
	"bourse/storage/hbase/client"
	"bourse/storage/hbase/foreign"
)

const (
	phoenixFamily       = "0"
	defaultEncodedBytes = 2
	// Each row has a marker, so that it has a cell.
	namedMarker, encodedMarker, markerValue = "_0", "\x00\x00\x00\x00", "x"
	// packedQualifier names the cell that holds all of a family's columns in an immutable table.
	packedQualifier  = "1"
	localIndexPrefix = "L#"
	// checkedRows is how many rows CREATE TABLE compares with the definition.
	checkedRows = 100
)

// phoenixTable is what a table of Phoenix's has besides its columns.
type phoenixTable struct {
	marker client.Column
	// signs are the qualifiers that would show the table to be of another kind.
	signs []string
	// derived says that the qualifiers were not given, but follow from the columns.
	derived bool
}

// phoenixEntries maps columns by their names, as Phoenix does in a table of one family.
func (m mapping) phoenixEntries(d Definition) []entry {
	entries := make([]entry, len(d.Fields))
	for i, field := range d.Fields {
		if d.hasInKey(i) {
			entries[i].place = inKey
		} else {
			entries[i].Column = client.Column{Family: cmp.Or(m.family, phoenixFamily), Qualifier: strings.ToUpper(field.Name)}
		}
	}
	return entries
}

// numberCells gives the named cells of a table with encoded qualifiers their numbers, which follow from their positions
// unless a column was ever dropped. It reports whether there were any.
func (m mapping) numberCells(entries []entry) (numbered bool, err error) {
	width := 0
	if m.encodedBytes != nil {
		width = *m.encodedBytes
	} else if m.columns == "" {
		width = defaultEncodedBytes
	}
	number := foreign.FirstColumnNumber
	for i, e := range entries {
		if e.place != inCell || width == 0 {
			continue
		}
		if number>>(8*width) > 0 {
			return false, badConnection("column_encoded_bytes=%d has no room for %d columns", width, len(entries))
		}
		if !e.inHex && !isEncoded(e.Qualifier) {
			entries[i].Qualifier, numbered = foreign.Qualifier(number, width), true
		}
		number++
	}
	return numbered, nil
}

func isEncoded(qualifier string) bool {
	return !utf8.ValidString(qualifier) || strings.HasPrefix(qualifier, "\x00")
}

func newPhoenixTable(entries []entry, m mapping) (*phoenixTable, error) {
	numbered, err := m.numberCells(entries)
	p := &phoenixTable{marker: client.Column{Family: m.family, Qualifier: encodedMarker}, derived: numbered || m.columns == ""}
	cells := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.place != inCell })
	encoded := len(cells) == 0 || slices.ContainsFunc(cells, func(e entry) bool { return isEncoded(e.Qualifier) })
	if m.encodedBytes != nil {
		encoded = *m.encodedBytes > 0
	}
	other := namedMarker
	if !encoded {
		p.marker.Qualifier, other = namedMarker, encodedMarker
	}
	if len(cells) > 0 {
		p.marker.Family, p.signs = cmp.Or(p.marker.Family, cells[0].Family), []string{other}
	}
	p.marker.Family = cmp.Or(p.marker.Family, phoenixFamily)
	if !slices.ContainsFunc(cells, func(e entry) bool { return e.Qualifier == packedQualifier }) {
		p.signs = append(p.signs, packedQualifier)
	}
	return p, err
}

func (p *phoenixTable) appendMarker(cells client.Cells, key string) client.Cells {
	return cells.Append(key, p.marker.Family, p.marker.Qualifier, []byte(markerValue))
}

// checkCell fails at a cell which shows that the mapped columns would all be missing, and so read as NULL.
func (p *phoenixTable) checkCell(cell client.Cell) error {
	switch qualifier := viewAsText(cell.Qualifier); {
	case !slices.Contains(p.signs, qualifier):
		return nil
	case qualifier == packedQualifier:
		return errPacked
	case qualifier == namedMarker:
		return sqlerr.New(sqlerr.DefinitionChanged, "its qualifiers are the names of its columns; give column_encoded_bytes=0, or the names in columns")
	default:
		return sqlerr.New(sqlerr.DefinitionChanged, "its qualifiers are numbers, not names; give its column_encoded_bytes, "+
			"or each COLUMN_QUALIFIER of SYSTEM.CATALOG in columns, as in 0:0x800B")
	}
}

var errPacked = sqlerr.Unsupported("Phoenix's storage scheme SINGLE_CELL_ARRAY_WITH_OFFSETS, which packs a family's columns into one cell")

func checkPhoenixSchema(schema *client.Schema) error {
	for family := range schema.Families {
		if strings.HasPrefix(family, localIndexPrefix) {
			return sqlerr.Unsupported("a table of Phoenix's with a local index, whose rows lie among the table's")
		}
	}
	for name, setting := range schema.Attributes {
		if strings.HasPrefix(strings.ToLower(name), "coprocessor") && strings.Contains(setting, "TransactionalProcessor") {
			return sqlerr.Unsupported("a transactional table of Phoenix's, whose cells may not be committed")
		}
	}
	return nil
}

// checkFirstRows compares a table of Phoenix's with its definition, since its descriptor says nothing of its layout.
func (t *Table) checkFirstRows(ctx context.Context) error {
	m, ok := t.layout.(*mapped)
	if !ok || m.phoenix == nil {
		return nil
	}
	_, decode := m.reader(nil)
	enough, keys := errors.New("enough rows"), [][]byte{}
	err := t.remote.Scan(ctx, client.Range{}, client.Query{RowsPerCall: checkedRows}, func(cells client.Cells) error {
		if err := cmp.Or(decode(cells, nil), m.checkPositions(cells)); err != nil {
			return err
		}
		if keys = append(keys, slices.Clone(cells.Row())); len(keys) == checkedRows {
			return enough
		}
		return nil
	})
	if err != nil && !errors.Is(err, enough) {
		return err
	}
	return m.key.checkValues(keys)
}

// checkValues fails if a part does not decode in most keys. A condition on it would look in the wrong place, and quietly find nothing.
func (k *mappedKey) checkValues(keys [][]byte) error {
	reader, failures := k.newReader(), make([]int, len(k.all))
	for _, key := range keys {
		if err := reader.split(key); err != nil {
			return err
		}
		for i, p := range k.all {
			if _, err := reader.read(p.Field); err != nil {
				if failures[i]++; failures[i] > len(keys)/2 {
					return fmt.Errorf("row %.200q: %w, as in most rows; check the type of '%s', and whether Phoenix's key has it DESC", key, err, p.field.Name)
				}
			}
		}
	}
	return nil
}

// checkPositions fails if a row has a cell which shows that the columns' qualifiers may be amiss.
func (m *mapped) checkPositions(cells client.Cells) error {
	for cell := range cells.All() {
		column := client.Column{Family: string(cell.Family), Qualifier: string(cell.Qualifier)}
		otherWidth := func(e entry) bool {
			return e.inHex && isEncoded(column.Qualifier) && len(e.Qualifier) != len(column.Qualifier)
		}
		switch {
		case column.Qualifier == namedMarker || column.Qualifier == encodedMarker,
			slices.ContainsFunc(m.entries, func(e entry) bool { return e.holds(column) }),
			!m.phoenix.derived && !slices.ContainsFunc(m.entries, otherWidth):
			continue
		}
		name := column.Qualifier
		if isEncoded(name) {
			name = fmt.Sprintf("0x%X", name)
		}
		return sqlerr.New(sqlerr.DefinitionChanged, "row %.200q has the cell %s:%.80s, which is none of these columns'; declare them all, "+
			"check family and column_encoded_bytes, or give columns=…", cells.Row(), column.Family, name)
	}
	return nil
}
