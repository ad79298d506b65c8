package hbase

import (
	"bytes"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage/hbase/client"
)

// reversed gives the comparison of inverted bytes.
var reversed = map[string]string{
	plan.OpLess: plan.OpGreater, plan.OpLessEqual: plan.OpGreaterEqual, plan.OpGreater: plan.OpLess, plan.OpGreaterEqual: plan.OpLessEqual,
}

// spansAround returns the bytes that compare by op with those from at until after.
func spansAround(op, at, after string) []keySpan {
	switch {
	case op == plan.OpLess && at == "", op == plan.OpGreater && after == "":
		return nil
	case op == plan.OpLess:
		return []keySpan{{Range: client.Range{Stop: at}}}
	case op == plan.OpLessEqual:
		return []keySpan{{Range: client.Range{Stop: after}}}
	case op == plan.OpGreater:
		return []keySpan{{Range: client.Range{Start: after}}}
	case op == plan.OpGreaterEqual:
		return []keySpan{{Range: client.Range{Start: at}}}
	default:
		return []keySpan{{Range: client.Range{Start: at, Stop: after}, point: true}}
	}
}

func rangesOf(spans []keySpan) []client.Range {
	ranges := make([]client.Range, len(spans))
	for i, span := range spans {
		ranges[i] = span.Range
	}
	return ranges
}

func (k *rowKey) spans(part int, op string, v value.Value) ([]keySpan, bool) {
	if k.key[part].Descending {
		op = reversed[op]
	}
	at := string(k.appendPart(nil, k.key[part], v))
	return spansAround(op, at, successor(at)), true
}

// sorted is false for ENUM and SET, which ORDER BY sorts by position.
func (k *rowKey) sorted(part int) bool {
	kind := k.fields[k.key[part].Field].Type.Kind
	return kind != value.Enum && kind != value.Set
}

func (k *rowKey) partLength(part int, rest []byte) (int, bool) {
	if width := fixedWidth(&k.fields[k.key[part].Field].Type); width > 0 {
		return width, width <= len(rest)
	}
	end := textEnd
	if k.key[part].Descending {
		end = invertedTextEnd
	}
	at := bytes.Index(rest, end)
	return at + len(end), at >= 0
}

func (k *rowKey) wholeKey(points []string) (string, bool) {
	if len(points) != len(k.key) {
		return "", false
	}
	return k.prefixes(points[0], true)[0] + strings.Join(points, ""), true
}

func (n *native) cellOf(field int) (client.Column, bool) {
	return client.Column{Family: family, Qualifier: n.qualifiers[field]}, n.qualifiers[field] != ""
}

func (n *native) cellSpans(field int, op string, v value.Value) ([]client.Range, bool) {
	t := &n.fields[field].Type
	bytewise := t.Kind == value.Binary || t.Kind == value.Text && t.Collation.EqualIsBytes()
	if n.qualifiers[field] == "" || fixedWidth(t) == 0 && !bytewise {
		return nil, false
	}
	first, last := v, v
	if t.IsFloat() && v.Float == 0 {
		first.Float, last.Float = negativeZero, 0
	}
	return rangesOf(spansAround(op, string(appendCell(nil, first, t)), string(appendCell(nil, last, t))+"\x00")), true
}

func (n *native) timestampField() int { return -1 }

func (n *native) encodeKey(row []value.Value) (string, error) { return n.key.encode(row) }

func (n *native) encodeRow(row []value.Value) (encodedRow, error) {
	cells, err := n.encode(row)
	if err != nil {
		return encodedRow{}, err
	}
	return encodedRow{key: viewAsText(cells.Row()), cells: cells}, nil
}

func (n *native) otherKeys([]value.Value) []string { return nil }
