package write

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"bourse/ingest/loaddata"
	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage"
)

// LoadData runs LOAD DATA. Local opens a file of the client's.
func (w *Writer) LoadData(ctx context.Context, s *syntax.LoadData, local func(name string) (io.ReadCloser, error)) (Result, error) {
	if err := w.lockNamed(ctx, s.Table, loadPrivileges(s), "LOAD"); err != nil {
		return Result{}, err
	}
	// A client cannot be stopped halfway through its file, so in MySQL LOCAL implies IGNORE.
	a, maker, err := w.begin(s.Ignore || s.Local && !s.Replace).bindLoad(s)
	if err != nil {
		return Result{}, err
	}
	format := a.formatOf(s)
	if err := format.Check(); err != nil {
		return Result{}, err
	}
	open := local
	if !s.Local {
		open = func(name string) (io.ReadCloser, error) { return w.Files.Open(name) }
	}
	file, err := open(s.File)
	if err != nil {
		return Result{}, err
	}
	defer file.Close()
	lines := func(ctx context.Context, emit storage.Emit) error {
		return loaddata.Read(ctx, file, format, storage.FieldsOf(maker.inputs), emit)
	}
	if err := a.add(ctx, a.computed(lines, maker)); err != nil {
		return Result{}, err
	}
	result := a.result(false)
	if !result.Generated {
		result.InsertID = 0
	}
	result.Info = fmt.Sprintf("Records: %d  Deleted: %d  Skipped: %d  Warnings: %d",
		a.records, a.deleted, a.records-a.copied, a.warnings.Load())
	return result, nil
}

func (r *run) planLoad(s *syntax.LoadData) (plan.Node, error) {
	r.lenient = s.Ignore || s.Local && !s.Replace || r.lenient
	_, maker, err := r.bindLoad(s)
	if err != nil {
		return nil, err
	}
	return maker.over(&plan.Values{Columns: maker.inputs}), nil
}

func loadPrivileges(s *syntax.LoadData) system.Privilege {
	return insertPrivileges(&syntax.Insert{Replace: s.Replace})
}

func (r *run) formatOf(s *syntax.LoadData) loaddata.Format {
	f := s.Format
	return loaddata.Format{
		FieldsTerminatedBy: f.FieldsTerminatedBy, EnclosedBy: f.EnclosedBy, OptionallyEnclosed: f.OptionallyEnclosed,
		EscapedBy: f.EscapedBy, LinesStartingBy: f.LinesStartingBy, LinesTerminatedBy: f.LinesTerminatedBy,
		IgnoreLines: s.IgnoreLines, CharacterSet: f.CharacterSet, Lenient: r.lenient, Warn: r.Builtins.Warn,
	}
}

// bindLoad returns the program that makes new rows from the fields of a line.
func (r *run) bindLoad(s *syntax.LoadData) (*addition, *program, error) {
	table, err := r.find(s.Table, loadPrivileges(s), "LOAD")
	if err != nil {
		return nil, nil, err
	}
	if !s.Local {
		if err := r.binder.Require(system.File, "", ""); err != nil {
			return nil, nil, sqlerr.New(sqlerr.AccessDenied, "%v", err)
		}
	}
	a := &addition{target: r.target(table), conflict: conflictOf(s.Replace, r.ignore), reserve: bulk}
	d := a.blank(nil)
	r.binder.RowVariables = map[string]plan.Expr{}
	scope := r.binder.NewScope(d.own)
	set := make([]int, len(s.Set))
	for i, assignment := range s.Set {
		field, err := scope.Field(assignment.Column)
		if err != nil {
			return nil, nil, err
		}
		set[i] = field.Position
	}
	fields := s.Fields
	if len(fields) == 0 {
		for _, column := range table.Visible() {
			fields = append(fields, &syntax.Name{Column: column.Name})
		}
	}
	for _, item := range fields {
		if err := d.read(item, set); err != nil {
			return nil, nil, err
		}
	}
	for i := range table.Columns {
		if column := &table.Columns[i]; column.Default != "" && !hasDefaultExpression(column) && !slices.Contains(d.assigned, i) {
			d.set(i, d.defaultOf(i, d.own)) // SET may read it.
		}
	}
	for i, assignment := range s.Set {
		d.assign(set[i], assignment.Value, scope)
	}
	a.complete(d, nil)
	return a, d.program, r.Err
}

// read adds an input for one field of the file. Set has the columns that the SET clause assigns.
func (d *draft) read(item syntax.Expr, set []int) error {
	input := &plan.Column{Typing: plan.Typing{Result: value.LongText}}
	d.inputs = append(d.inputs, input)
	if variable, ok := item.(*syntax.Variable); ok {
		input.Name = "@" + variable.Name
		d.binder.RowVariables[strings.ToLower(variable.Name)] = input
		return nil
	}
	field, err := d.binder.NewScope(d.own).Field(item.(*syntax.Name))
	if err != nil {
		return err
	}
	column := &d.table.Columns[field.Position]
	if input.Name = column.Name; column.Generated != "" {
		return nil // MySQL reads the field, and computes the column all the same.
	}
	// The reader converts as if the session were in UTC.
	if offset, fixed := calendar.FixedOffset(cmp.Or(d.Builtins.Zone, time.UTC)); fixed && offset == 0 || !column.Type.HasDate() {
		input.Result = column.Type
	}
	input.NotNull = column.NotNull && !column.AutoIncrement && !slices.Contains(set, field.Position)
	d.set(field.Position, input)
	return nil
}
