package duck

import (
	"sync"

	"bourse/plan/value"
)

const (
	memoBits = 9
	// memoLeastRows is the fewest rows that repay clearing a memo.
	memoLeastRows = 256
)

// memo remembers a kernel's results within one vector of its only passed argument, since tickers and dates repeat.
// A nil memo remembers nothing.
type memo struct {
	argument *valueReader
	entries  [1 << memoBits]memoEntry
}

type memoEntry struct {
	// key is a text's slot, or an integer in place of its address.
	key    textSlot
	used   bool
	result value.Value
}

var memos = sync.Pool{New: func() any { return new(memo) }}

func newMemo(argument *valueReader) *memo {
	if argument.vector.rows < memoLeastRows || argument.texts == nil && argument.integers == nil {
		return nil
	}
	m := memos.Get().(*memo)
	m.argument = argument
	return m
}

// find returns the entry for a row, and whether it has the result already. If not, the caller fills it in.
func (m *memo) find(row int) (*memoEntry, bool) {
	if m == nil || m.argument.vector.isNull(row) {
		return nil, false
	}
	var key textSlot
	if m.argument.texts != nil {
		key = m.argument.texts[row]
	} else {
		key.address = uint64(m.argument.integers[row])
	}
	entry := &m.entries[key.hash()>>(64-memoBits)]
	found := entry.used && entry.key == key
	entry.key, entry.used = key, true
	return entry, found
}

func (m *memo) close() {
	if m != nil {
		*m = memo{}
		memos.Put(m)
	}
}
