package pairs

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"bourse/changelog"
	"bourse/ingest"
	"bourse/ingest/decode"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/tabular/spelling"
)

// Decoder reads the messages of one source, in their order.
type Decoder struct {
	target
	prefix changelog.Prefix
	style  *spelling.Style
	fields []storage.Field
	// follows is the dataset of the first key, with its system unless the table tells systems apart.
	follows string
	rows    assembly
	changes ingest.Changes
}

// Decode takes one pair, or says why not.
func (d *Decoder) Decode(record int, key, message []byte) error {
	d.rows.noteRecord()
	if len(key)+len(message) == 0 {
		return nil
	}
	name, text, err := pairIn(key, message)
	if err != nil {
		return err
	}
	k, err := changelog.ParseKey(name)
	if err != nil || !d.prefix.Matches(k) {
		return err
	}
	if d.isLog() {
		return d.log(record, k, text)
	}
	origin := k.System + "-" + k.Dataset
	if d.keyed {
		origin = k.Dataset
	}
	if d.follows != "" && d.follows != origin {
		return fmt.Errorf("%s is not of %s, whose rows the table has, and its number may be another row's: set the option prefix, "+
			"or for several systems use PRIMARY KEY (source_system, row_id)", k, d.follows)
	}
	cells, err := d.cellsOf(k, text)
	if err != nil {
		return fmt.Errorf("%s: %w", k, err)
	}
	d.follows = origin
	d.rows.add(record, k, cells)
	return nil
}

// pairIn takes a message's own key and value or, if it has no HFO key, a JSON object that holds both.
func pairIn(key, message []byte) (name string, text value.Value, _ error) {
	if _, err := changelog.ParseKey(string(key)); err == nil || !strings.HasPrefix(strings.TrimSpace(string(message)), "{") {
		return string(key), value.Value{Text: string(message), Null: message == nil}, nil
	}
	var object struct {
		Key    string          `json:"key"`
		HFOKey string          `json:"hfo_key"`
		Value  json.RawMessage `json:"value"`
	}
	if !utf8.Valid(message) || json.Unmarshal(message, &object) != nil {
		return "", text, errors.New(`the message has no HFO key, and is not JSON such as {"hfo_key": "CHANGE-SAGE-AR-INV-14963-AMOUNT", "value": 10}`)
	}
	if name, text.Text = object.HFOKey, string(object.Value); name == "" {
		name = object.Key
	}
	if text.Null = text.Text == "" || text.Text == "null"; strings.HasPrefix(text.Text, `"`) {
		return name, text, json.Unmarshal(object.Value, &text.Text)
	}
	return name, text, nil
}

// read keeps a text to the byte, and reads anything else as a file's cell.
func (d *Decoder) read(column int, text value.Value) (value.Value, error) {
	field := &d.fields[column]
	switch {
	case text.Null && field.NotNull:
		return text, fmt.Errorf("column '%s' cannot be NULL", field.Name)
	case text.Null:
		return value.NullValue, nil
	case field.Type.Kind == value.Binary:
		return value.Store(text, value.LongBlob, field.Type, field.Name)
	case !utf8.ValidString(text.Text):
		return text, errors.New("the value is not UTF-8 text")
	case field.Type.IsText() && (d.style.Null == nil || *d.style.Null != text.Text):
		return value.Store(text, value.LongText, field.Type, field.Name)
	default:
		return decode.Cell(strings.TrimSpace(text.Text), field, d.style)
	}
}

// cellsOf returns what a pair says of its row, by column. One that the table has no column for is spare.
func (d *Decoder) cellsOf(k changelog.Key, text value.Value) (_ cells, err error) {
	found := cells{}
	if found[d.row], err = value.Store(value.OfInt(k.Row), value.BigInt, d.fields[d.row].Type, d.fields[d.row].Name); err != nil {
		return nil, err
	}
	if d.keyed || d.system >= 0 && k.Action != changelog.Delete {
		if found[d.system], err = d.read(d.system, value.OfText(k.System)); err != nil {
			return nil, err
		}
	}
	column := d.table.ColumnNamed(k.Column)
	if column < 0 || k.Action == changelog.Delete || d.table.Columns[column].Generated != "" {
		return found, nil
	}
	v, err := d.read(column, text)
	if given, isKey := found[column]; err == nil && isKey && given != v {
		return nil, fmt.Errorf("column '%s' holds a part of the key, and cannot take this value too; give the table a primary key row_id", k.Column)
	}
	found[column] = v
	return found, err
}

func (d *Decoder) log(record int, k changelog.Key, text value.Value) (err error) {
	found := cells{}
	if found[d.key], err = d.read(d.key, value.OfText(strings.TrimSuffix(k.String(), "-"))); err != nil {
		return err
	}
	if found[d.value], err = d.read(d.value, text); err != nil {
		return err
	}
	d.write(record, ingest.Upsert, found)
	return nil
}

func (d *Decoder) write(record int, action ingest.Action, found cells) {
	columns, row := found.inOrder()
	d.changes.Add(record, d.table, action, columns, row)
}

// Take returns the changes since it was last called.
func (d *Decoder) Take() []ingest.Change {
	for _, r := range d.rows.take(d.required) {
		d.write(r.record, r.action(), r.cells)
	}
	return d.changes.List()
}

// memory is what earlier messages said that later ones need.
type memory struct {
	Follows string `json:"follows,omitempty"`
	Waiting []held `json:"waiting,omitempty"`
}

// held is a row that still lacks a column. Values are texts, by the names of their columns, since the table may be altered meanwhile.
type held struct {
	Key    changelog.Key      `json:"key"`
	Values map[string]*[]byte `json:"values"`
}

// Memory returns what the source has to store with its position, once Take has been called.
func (d *Decoder) Memory() json.RawMessage {
	m := memory{Follows: d.follows}
	for _, r := range d.rows.list {
		h := held{r.key, map[string]*[]byte{}}
		for column, v := range r.cells {
			if h.Values[d.fields[column].Name] = nil; !v.Null {
				h.Values[d.fields[column].Name] = new(value.AppendText([]byte{}, v, d.fields[column].Type))
			}
		}
		m.Waiting = append(m.Waiting, h)
	}
	stored, _ := json.Marshal(m) // Texts and numbers always marshal.
	return stored
}

// Recall takes back what Memory gave.
func (d *Decoder) Recall(stored json.RawMessage) error {
	var m memory
	if err := json.Unmarshal(stored, &m); err != nil {
		return err
	}
	d.follows = m.Follows
	for _, h := range m.Waiting {
		found := cells{}
		for name, text := range h.Values {
			column := d.table.ColumnNamed(name)
			if column < 0 {
				continue
			}
			var err error
			if found[column] = value.NullValue; text != nil {
				found[column], err = value.Store(value.OfText(string(*text)), value.LongBlob, d.fields[column].Type, name)
			}
			if err != nil {
				return err
			}
		}
		d.rows.add(0, h.Key, found).waited = true
	}
	return nil
}
