package storage

import (
	"context"
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
)

// NewScan returns a scan of all of a source's fields, as new columns.
func NewScan(source plan.Source, fields []Field) *plan.Scan {
	scan := &plan.Scan{Source: source}
	for i, f := range fields {
		typing := plan.Typing{Result: f.Type, NotNull: f.NotNull}
		scan.Columns = append(scan.Columns, &plan.Column{Typing: typing, Name: f.Name})
		scan.Fields = append(scan.Fields, i)
	}
	return scan
}

// FieldsTyped returns a field of type t for each name.
func FieldsTyped(t value.Type, names ...string) (fields []Field) {
	for _, name := range names {
		fields = append(fields, Field{Name: name, Type: t})
	}
	return fields
}

// PositionOf returns the position of the field of that name, in any case, or -1.
func PositionOf(fields []Field, name string) int {
	return slices.IndexFunc(fields, func(f Field) bool { return strings.EqualFold(f.Name, name) })
}

// FieldsOf returns the fields of a batch of these columns.
func FieldsOf(columns []*plan.Column) []Field {
	fields := make([]Field, len(columns))
	for i, c := range columns {
		fields[i] = Field{Name: c.Name, Type: c.Result, NotNull: c.NotNull}
	}
	return fields
}

// Deferred is a Scanner whose rows are made only if the plan runs.
type Deferred struct {
	Description string
	// Make returns all the fields.
	Make func(ctx context.Context, evaluator Evaluator) (Source, error)
}

// Describe implements plan.Source.
func (d *Deferred) Describe(*plan.Scan) string { return d.Description }

// Open implements Scanner.
func (d *Deferred) Open(ctx context.Context, scan *plan.Scan, evaluator Evaluator) (Source, error) {
	source, err := d.Make(ctx, evaluator)
	if err != nil {
		return Source{}, err
	}
	return source.Select(scan.Fields), nil
}

// Scan returns a new scan of s, so that a plan can read it.
func (s Source) Scan() *plan.Scan {
	rows := func(context.Context, Evaluator) (Source, error) { return s, nil }
	return NewScan(&Deferred{Description: "rows of this statement", Make: rows}, s.Fields)
}
