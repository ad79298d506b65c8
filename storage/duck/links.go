package duck

import (
	"fmt"

	"bourse/plan"
	"bourse/storage"
)

// Links lets a statement's SQL read Go sources and call Go functions, on any connection, until Close.
// One goroutine makes the links.
type Links struct {
	db      *DB
	numbers []int64
	kernels map[*plan.Call]int64
}

// NewLinks returns an empty set of links.
func (db *DB) NewLinks() *Links { return &Links{db: db, kernels: map[*plan.Call]int64{}} }

// Close frees what was linked.
func (l *Links) Close() {
	for _, number := range l.numbers {
		l.db.links.Delete(number)
	}
	l.numbers = nil
	clear(l.kernels)
}

// Table returns a table function call that reads source, as often as the SQL asks. Its columns are c0, c1…; a source
// with no fields has a dummy c0. No split is still running when the statement returns.
func (l *Links) Table(source storage.Source) string {
	return fmt.Sprintf("%s(%d)", scanFunction, l.add(source))
}

// Function returns an expression that runs call's Kernel on args, which are the SQL of call.Args.
func (l *Links) Function(call *plan.Call, args []string) string {
	number, ok := l.kernels[call]
	if !ok {
		number = l.add(newKernel(call))
		l.kernels[call] = number
	}
	return kernelSQL(number, call, args)
}

func (l *Links) add(link any) int64 {
	number := l.db.lastLink.Add(1)
	l.db.links.Store(number, link)
	l.numbers = append(l.numbers, number)
	return number
}

func findLink[T storage.Source | *kernel](db *DB, number int64) (T, error) {
	found, _ := db.links.Load(number)
	link, ok := found.(T)
	if !ok {
		return link, internalError(fmt.Errorf("link %d is closed", number))
	}
	return link, nil
}
