package udf

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/storage"
	"bourse/udf/option"
)

const bookParameter = "book"

var bookSignature = Signature{
	Function:   optionSignature.Function,
	Positional: 1,
	Parameters: append(
		[]Parameter{{Name: bookParameter, Kind: TableParameter, Required: true, Summary: "a contract in each row"}},
		optionSignature.Parameters...),
}

func hasBook(call Call) bool {
	return slices.ContainsFunc(call.Arguments, func(a Argument) bool {
		return a.Name == bookParameter || a.Name == "" && a.Table != nil
	})
}

// book is a call of mc_option_price() on a table, whose columns give the arguments that the call does not.
type book struct {
	pricer    option.Pricer
	arguments Arguments
	results   optionResults
	// inputs are the table's columns, and outputs are those followed by the results.
	inputs, outputs []storage.Field
	// columns has the position in inputs, or absent, for each parameter.
	columns []int
	// noted warns, once, that the column method holds a note.
	noted func()
}

func bindBook(pricer option.Pricer, call Call) (*Bound, error) {
	arguments, err := bookSignature.matchGiven(call)
	if err != nil {
		return nil, bookSignature.explain(err)
	}
	position, fields := arguments.Table(bookParameter)
	b := &book{pricer: pricer, arguments: arguments, inputs: fields}
	b.results.paths = arguments.Given("target_error") || findColumn(fields, "target_error") != absent
	b.results.greeks = arguments.Bool("greeks") || findColumn(fields, "greeks") != absent
	b.outputs = passThrough(fields, b.results.fields())
	if err := b.findColumns(); err != nil {
		return nil, bookSignature.explain(err)
	}
	b.noted = sync.OnceFunc(func() {
		call.Warn(bookSignature.Errorf("column method of %s holds a note and not a method's name, so it only passes through", bookParameter))
	})
	if !arguments.Given("option_type") && b.columns[bookSignature.find("option_type")] == absent && findColumn(fields, "type") != absent {
		call.Warn(bookSignature.Errorf("every row is priced as a call; if column type tells calls from puts, name it option_type"))
	}
	input := Input{Argument: position}
	for i, f := range fields {
		input.Columns = append(input.Columns, InputColumn{Field: i, Type: f.Type})
	}
	return &Bound{Fields: b.outputs, Inputs: []Input{input}, Open: b.open}, nil
}

// passThrough returns the inputs and then the results. An input that has a result's name gets the prefix input_.
func passThrough(inputs, results []storage.Field) []storage.Field {
	fields := slices.Concat(inputs, results)
	for _, result := range results {
		if i := findColumn(inputs, result.Name); i != absent {
			name := result.Name
			for findColumn(fields, name) != absent {
				name = "input_" + name
			}
			fields[i].Name = name
		}
	}
	return fields
}

func (b *book) findColumns() error {
	for _, p := range bookSignature.Parameters {
		column, given := findColumn(b.inputs, p.Name), b.arguments.Given(p.Name)
		for _, synonym := range p.Synonyms {
			if column == absent && !given {
				column = findColumn(b.inputs, synonym)
			}
		}
		switch {
		case p.Kind == TableParameter:
			column = absent
		case column != absent && given && p.Name != "method": // that column may hold only notes
			return givenTwice(p.Name)
		case column == absent && !given && p.Required:
			return badArgument("%s is missing; give it as an argument or as a column of %s", p.Name, bookParameter)
		}
		b.columns = append(b.columns, column)
	}
	return nil
}

func givenTwice(name string) error {
	return badArgument("%s is given both as an argument and as a column of %s", name, bookParameter)
}

// isNote reports whether a cell is a phrase in the column method, such as how a quoted price was made. Methods differ only
// in their error, so no price goes wrong by passing it over.
func isNote(p *Parameter, cell value.Typed) bool {
	if p.Name != "method" || !strings.Contains(strings.TrimSpace(cell.Value.Text), " ") {
		return false
	}
	_, err := p.accept(cell)
	return err != nil
}

// open checks every row first, so that a mistake in the last one does not wait for the others to be priced.
func (b *book) open(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
	if err := b.arguments.Ready(); err != nil {
		return storage.Source{}, err
	}
	var rows int64
	var paths float64
	err := inputs[0].Each(ctx, func(batch arrow.RecordBatch) error {
		contracts, err := b.contracts(batch, int(rows))
		for _, contract := range contracts {
			paths += float64(contract.PlannedPaths())
		}
		rows += batch.NumRows()
		return cmp.Or(err, context.Cause(ctx))
	})
	if err != nil {
		return storage.Source{}, bookSignature.explain(err)
	}
	// One split is enough, since the pricer spreads each batch over its own threads.
	split := func(ctx context.Context, emit storage.Emit) (err error) {
		pricer, done := b.pricer, 0
		if pricer.Task, err = progress.Simulate(ctx, int64(min(paths, 1<<62))); err != nil {
			return err
		}
		defer pricer.Task.End()
		return inputs[0].Each(ctx, func(batch arrow.RecordBatch) error {
			defer func() { done += int(batch.NumRows()) }()
			return b.price(ctx, pricer, batch, done, emit)
		})
	}
	return storage.Source{Fields: b.outputs, Splits: []storage.Split{split}, Ordered: true, Rows: rows}, nil
}

// contracts reads a batch on every thread, since reading a small contract takes a fair share of the time to price it.
// The table has done rows before the batch. The error is that of the first bad row.
func (b *book) contracts(batch arrow.RecordBatch, done int) ([]option.Contract, error) {
	contracts := make([]option.Contract, batch.NumRows())
	err := inParts(len(contracts), func(from, to int) (err error) {
		scratch := b.arguments.clone()
		for row := from; row < to; row++ {
			if contracts[row], err = b.contract(batch, row, scratch); err != nil {
				return inRow(done+row, err)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return contracts, nil
}

func inRow(row int, err error) error {
	return within(fmt.Sprintf("row %d of %s", row+1, bookParameter), err)
}

// contract overwrites arguments, which are a copy of the call's.
func (b *book) contract(batch arrow.RecordBatch, row int, arguments Arguments) (option.Contract, error) {
	copy(arguments.slots, b.arguments.slots)
	for i, column := range b.columns {
		if column == absent {
			continue
		}
		cell := value.Typed{Value: storage.ValueAt(batch.Column(column), row), Type: b.inputs[column].Type}
		// An empty cell of a CSV file is often loaded as an empty text.
		if cell.Type.IsString() && cell.Value.Text == "" {
			cell.Value = value.NullValue
		}
		switch p := &bookSignature.Parameters[i]; {
		case isNote(p, cell):
			b.noted()
			continue
		case arguments.slots[i].given && cell.Value.Null:
			continue
		case arguments.slots[i].given:
			return option.Contract{}, givenTwice(p.Name)
		}
		arguments.slots[i].given = true
		if err := arguments.set(i, cell); err != nil {
			return option.Contract{}, err
		}
	}
	return contractOf(arguments)
}

// price emits a batch with its results. The table has done rows before it.
func (b *book) price(ctx context.Context, pricer option.Pricer, batch arrow.RecordBatch, done int, emit storage.Emit) error {
	contracts, err := b.contracts(batch, done)
	if err != nil {
		return err
	}
	estimates, err := b.results.price(ctx, pricer, contracts, func(row int, err error) error { return inRow(done+row, err) })
	if err != nil {
		return err
	}
	columns := slices.Concat(batch.Columns(), estimates.Columns())
	priced := array.NewRecordBatch(storage.Schema(b.outputs), columns, batch.NumRows())
	defer priced.Release()
	return emit(priced)
}
