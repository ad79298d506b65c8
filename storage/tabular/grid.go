package tabular

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"bourse/guard"
	"bourse/pace"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/tabular/spelling"
)

// grid is a table whose cells are still text.
type grid struct {
	// names may be empty or repeated. headed is set if the file gave them.
	names  []string
	headed bool
	parts  []part
	// keyed is set if each record names its own fields.
	keyed bool
	// usualMark is the decimal mark to read 1.234 with, if no other number shows one.
	usualMark spelling.Mark
}

// part gives visit some of a grid's rows. Parts may run at the same time.
type part func(ctx context.Context, visit visitor) error

// visitor takes a record, whose cells it must not keep.
type visitor func(Record) error

// batchBytes ends a batch of long rows early.
const batchBytes = 16 << 20

func (g *grid) source(ctx context.Context, options Options) (storage.Source, error) {
	names, err := ColumnNames(g.names)
	if err != nil {
		return storage.Source{}, err
	}
	profiles, counts, err := g.profile(ctx, options.Style)
	if err != nil {
		return storage.Source{}, err
	}
	columns, err := infer(names, profiles, g.usualMark, options)
	if err != nil {
		return storage.Source{}, err
	}
	var source storage.Source
	for _, c := range columns {
		source.Fields = append(source.Fields, c.Field)
	}
	for i, p := range g.parts {
		source.Rows += counts[i]
		source.Splits = append(source.Splits, convert(p, counts[i], source.Fields, columns))
	}
	return source, nil
}

// profile looks at every cell, and counts the rows of each part. Of several faults it reports the first.
func (g *grid) profile(ctx context.Context, style spelling.Style) ([]profile, []int64, error) {
	total, counts := make([]profile, len(g.names)), make([]int64, len(g.parts))
	faults := make([]error, len(g.parts))
	var failed atomic.Bool
	var merging sync.Mutex
	var group guard.Group
	group.SetLimit(pace.Cores())
	for i, p := range g.parts {
		if failed.Load() || ctx.Err() != nil {
			break
		}
		group.Go(func() (err error) {
			defer damagedOnPanic("file", &err)
			profiles, rows := make([]profile, len(g.names)), int64(0)
			faults[i] = p(ctx, func(r Record) error {
				if r.Fault != nil {
					return r.Fault
				}
				for c, cell := range r.Cells {
					profiles[c].add(example{r.Line, cell}, &style)
				}
				rows++
				return nil
			})
			failed.CompareAndSwap(false, faults[i] != nil)
			merging.Lock()
			defer merging.Unlock()
			for c := range total {
				total[c].merge(&profiles[c])
			}
			counts[i] = rows
			return nil
		})
	}
	return total, counts, cmp.Or(group.Wait(), ctx.Err(), cmp.Or(faults...))
}

func convert(p part, count int64, fields []storage.Field, columns []column) storage.Split {
	return func(ctx context.Context, emit storage.Emit) error {
		builder, row := storage.NewBuilder(fields), make([]value.Value, len(fields))
		size, left := 0, count
		err := p(ctx, func(r Record) (err error) {
			if r.Fault != nil {
				return errChanged
			}
			for i, cell := range r.Cells {
				if row[i], err = columns[i].read(cell); err != nil {
					return err
				}
				size += len(cell)
			}
			builder.Append(row...)
			if left--; builder.Len() < storage.BatchRows && size < batchBytes {
				return nil
			}
			if size = 0; ctx.Err() != nil {
				return ctx.Err()
			}
			return builder.Flush(emit)
		})
		switch {
		case err != nil:
			return err
		case left != 0:
			return errChanged
		default:
			return builder.Flush(emit)
		}
	}
}

// longestName is MySQL's limit.
const longestName = 64

// ColumnNames makes a header's cells into names that SQL can tell apart.
func ColumnNames(header []string) ([]string, error) {
	if len(header) > MaxColumns {
		return nil, sqlerr.New(sqlerr.TooManyColumns, "there are %d columns, and the limit is %d", len(header), MaxColumns)
	}
	names, taken := make([]string, len(header)), map[string]bool{}
	for i, cell := range header {
		base := spelling.Compose(strings.Join(strings.Fields(cell), " "))
		if base == "" {
			base = fmt.Sprintf("column_%d", i+1)
		}
		names[i] = strings.TrimSpace(fmt.Sprintf("%.*s", longestName, base))
		for n := 2; taken[strings.ToLower(names[i])]; n++ {
			names[i] = fmt.Sprintf("%.*s_%d", longestName-len("_4096"), base, n)
		}
		taken[strings.ToLower(names[i])] = true
	}
	return names, nil
}
