package udf

import (
	"context"
	"errors"
	"math"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/option"
)

// optionResults says which columns mc_option_price() has after price and std_error.
type optionResults struct {
	paths, greeks bool
}

func (r optionResults) fields() []storage.Field {
	fields := []storage.Field{
		{Name: "price", Type: value.DoubleType, NotNull: true},
		{Name: "std_error", Type: value.DoubleType, NotNull: true},
	}
	if r.paths {
		fields = append(fields, storage.Field{Name: "paths_used", Type: value.BigInt, NotNull: true})
	}
	if r.greeks {
		for _, name := range option.GreekNames {
			fields = append(fields,
				storage.Field{Name: name, Type: value.DoubleType}, storage.Field{Name: name + "_std_error", Type: value.DoubleType})
		}
	}
	return fields
}

func (r optionResults) row(e option.Estimate) []value.Value {
	row := []value.Value{value.OfFloat(e.Price), value.OfFloat(e.StdError)}
	if r.paths {
		row = append(row, value.OfInt(e.Paths))
	}
	if !r.greeks {
		return row
	}
	for _, greek := range e.Greeks {
		if e.HasGreeks && math.Abs(greek.Value)+greek.StdError <= math.MaxFloat64 {
			row = append(row, value.OfFloat(greek.Value), value.OfFloat(greek.StdError))
		} else {
			row = append(row, value.NullValue, value.NullValue)
		}
	}
	return row
}

// price returns a row for each contract. blame words the error for one of them, which is counted from 0.
func (r optionResults) price(ctx context.Context, pricer option.Pricer, contracts []option.Contract,
	blame func(contract int, err error) error,
) (arrow.RecordBatch, error) {
	estimates, err := pricer.Price(ctx, contracts...)
	if fault, ok := errors.AsType[*option.ContractError](err); ok {
		return nil, optionSignature.explain(blame(fault.Index, badArgument("%v", fault.Err)))
	} else if err != nil {
		return nil, err
	}
	builder := storage.NewBuilder(r.fields())
	for _, e := range estimates {
		builder.Append(r.row(e)...)
	}
	return builder.Batch(), nil
}
