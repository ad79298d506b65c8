package duck

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	capi "github.com/duckdb/duckdb-go-bindings"

	"bourse/plan"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// kernel is a linked call. Its literal arguments never pass through DuckDB.
type kernel struct {
	call   *plan.Call
	result layout
	// literals has a place for every argument, and the literal ones filled in.
	literals []value.Value
	// passed are the other arguments.
	passed []parameter
	// lastAdded is the text that its latest results added. DuckDB keeps them until it asks for the next.
	lastAdded atomic.Int64
}

type parameter struct {
	position int
	layout   layout
}

func newKernel(call *plan.Call) *kernel {
	k := &kernel{call: call, result: layoutOf(call.Result), literals: make([]value.Value, len(call.Args))}
	for i, arg := range call.Args {
		if literal, ok := arg.(*plan.Literal); ok {
			k.literals[i] = literal.Value
		} else {
			k.passed = append(k.passed, parameter{position: i, layout: layoutOf(arg.Type())})
		}
	}
	return k
}

// carrier returns the type in which a kernel's results leave Go. A function's result type is fixed when it is
// registered, so DECIMALs of one scale share two functions rather than having one for each precision.
func (l layout) carrier() layout {
	switch {
	case l.id != capi.TypeDecimal:
	case l.width <= digitsIn64:
		l.width = digitsIn64
	default:
		l.width = value.MaxPrecision
	}
	return l
}

func kernelFunction(carrier layout) string {
	return fmt.Sprintf("bourse_call_%d_%d_%d", carrier.id, carrier.width, carrier.scale)
}

func registerKernels(conn *Conn) (err error) {
	var carriers []layout
	for _, id := range typeIDs {
		carriers = append(carriers, layout{id: id})
	}
	for _, width := range []uint8{digitsIn64, value.MaxPrecision} {
		for scale := range width + 1 {
			carriers = append(carriers, layout{id: capi.TypeDecimal, width: width, scale: scale})
		}
	}
	for _, carrier := range carriers {
		f := scalar{
			name: kernelFunction(carrier), parameters: []layout{{id: capi.TypeBigInt}}, variadic: true, volatile: true,
			result: carrier, run: runKernel,
		}
		err = errors.Join(err, f.register(conn))
	}
	return err
}

// kernelSQL calls a kernel. DuckDB takes it that a function of its C API never fails, and so would move it ahead of
// the term that guards it in an AND. Taking the result out of a list, which can fail, prevents that.
func kernelSQL(number int64, call *plan.Call, args []string) string {
	passed := []string{strconv.FormatInt(number, 10)}
	for i, arg := range call.Args {
		if _, ok := arg.(*plan.Literal); !ok {
			passed = append(passed, fmt.Sprintf("CAST(%s AS %s)", args[i], ducksql.TypeName(arg.Type())))
		}
	}
	function := kernelFunction(layoutOf(call.Result).carrier())
	return fmt.Sprintf("CAST(list_extract(list_value(%s(%s)), 1) AS %s)", function, strings.Join(passed, ", "), ducksql.TypeName(call.Result))
}

func runKernel(s *statement, input capi.DataChunk, output capi.Vector) error {
	numbers := columnOf(input, 0)
	if numbers.rows == 0 {
		return nil
	}
	k, err := findLink[*kernel](s.conn.db, slots[int64](numbers)[0])
	if err != nil {
		return err
	}
	readers := make([]valueReader, len(k.passed))
	for i, p := range k.passed {
		readers[i] = newValueReader(columnOf(input, i+1), p.layout)
	}
	results := newValueWriter(openVector(output, numbers.rows), k.result)
	defer results.close()
	if err := k.run(s, readers, results); err != nil {
		return err
	}
	return results.finish()
}

func (k *kernel) run(s *statement, readers []valueReader, results *valueWriter) error {
	args, limit := slices.Clone(k.literals), s.conn.db.textLimit
	room, text := limit-s.addedText.Load()+k.lastAdded.Load(), textTally{}
	defer func() { s.addedText.Add(max(text.added, 0) - k.lastAdded.Swap(max(text.added, 0))) }()
	var remembered *memo
	if k.call.Varies != plan.ByRow && len(readers) == 1 {
		remembered = newMemo(&readers[0])
		defer remembered.close()
	}
	for row := range results.vector.rows {
		if s.stopped.Load() {
			return context.Cause(s.ctx)
		}
		entry, found := remembered.find(row)
		var result value.Value
		var err error
		if found {
			result = entry.result
		} else {
			for i := range readers {
				readers[i].read(row, &args[k.passed[i].position])
			}
			if result, err = k.call.Kernel(args); err != nil {
				return err
			}
			if entry != nil {
				entry.result = result
			}
		}
		for _, p := range k.passed {
			text.credit(&args[p.position])
		}
		if text.added += int64(len(result.Text)); text.added > room {
			return sqlerr.New(sqlerr.OutOfMemory, "With %s(), functions would build more than %d MiB of text for one batch of rows", k.call.Name, limit>>20)
		}
		if err = results.write(row, &result); err != nil {
			return err
		}
	}
	return nil
}
