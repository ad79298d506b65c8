package duck

import (
	"unsafe"

	"bourse/plan/value"
)

// textLimit bounds the text that a statement's kernels add to the batches in hand, which DuckDB does not count against
// its own limit.
func textLimit(memoryLimit int64) int64 {
	const least, most = 128 << 20, 512 << 20
	if memoryLimit == 0 {
		return most
	}
	return min(max(memoryLimit/2, least), most)
}

// textTally is what one vector of a kernel's results adds to its arguments.
type textTally struct {
	added int64
	// seen has the long arguments. A join gives many rows the same one, which takes its room only once.
	seen map[*byte]bool
}

func (t *textTally) credit(argument *value.Value) {
	const longText = 16 << 10
	if len(argument.Text) > longText {
		start := unsafe.StringData(argument.Text)
		if t.seen[start] {
			return
		} else if t.seen == nil {
			t.seen = map[*byte]bool{}
		}
		t.seen[start] = true
	}
	t.added -= int64(len(argument.Text))
}
