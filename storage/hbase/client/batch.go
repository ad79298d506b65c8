package client

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unsafe"

	"bourse/guard"
)

const (
	// A call holds at most callRows actions, and ends with the one that takes it past callBytes.
	callRows  = 2000
	callBytes = 2 << 20
	// callsAtOnce bounds the calls that one batch has under way.
	callsAtOnce = 8
	// clockTick is the step of HBase's timestamps. A deletion also hides what is written later in the same tick, so a
	// put waits one before it starts, and a deletion after it ends. Only the region server's clock ever dates a cell.
	clockTick = 1050 * time.Microsecond
)

// action is one row's part in a batch.
type action struct {
	key string
	// cells are what a mutation sends, and found what a get brings.
	cells, found Cells
	done, exists bool
}

// Put writes each row's cells, deletions among them, atomically. Of rows with one key, only the last is written.
func (t *Table) Put(ctx context.Context, rows []Cells) error {
	start := time.Now()
	actions := make([]action, len(rows))
	for i, row := range rows {
		key := row.Row()
		actions[len(rows)-1-i] = action{key: unsafe.String(unsafe.SliceData(key), len(key)), cells: row}
	}
	latest := slices.CompactFunc(inKeyOrder(actions), func(a, b *action) bool { return a.key == b.key })
	time.Sleep(clockTick - time.Since(start))
	return t.run(ctx, latest, nil)
}

// Delete removes whole rows.
func (t *Table) Delete(ctx context.Context, keys []string) error {
	defer time.Sleep(clockTick)
	return t.run(ctx, inKeyOrder(actionsOn(keys)), nil)
}

// Get returns the cells of each key's row, which are none if there is no such row.
func (t *Table) Get(ctx context.Context, keys []string) ([]Cells, error) {
	return t.GetCells(ctx, keys, Query{})
}

// GetCells is Get for only the cells that query chooses.
func (t *Table) GetCells(ctx context.Context, keys []string, query Query) ([]Cells, error) {
	actions, err := t.lookUp(ctx, keys, query, false)
	rows := make([]Cells, len(actions))
	for i := range actions {
		rows[i] = actions[i].found
	}
	return rows, err
}

// FirstTaken returns the position of the first key whose row has a cell that query chooses, or -1.
func (t *Table) FirstTaken(ctx context.Context, keys []string, query Query) (int, error) {
	actions, err := t.lookUp(ctx, keys, query, true)
	return slices.IndexFunc(actions, func(a action) bool { return a.exists }), err
}

func (t *Table) lookUp(ctx context.Context, keys []string, query Query, existenceOnly bool) ([]action, error) {
	options, err := encodeGet(query, existenceOnly)
	if err != nil {
		return nil, err
	}
	actions := actionsOn(keys)
	if err := t.run(ctx, inKeyOrder(actions), options); err != nil {
		return nil, err
	}
	return actions, nil
}

func actionsOn(keys []string) []action {
	actions := make([]action, len(keys))
	for i, key := range keys {
		actions[i].key = key
	}
	return actions
}

// inKeyOrder puts each region's actions together, in the order that it works through fastest. Equal keys keep theirs.
func inKeyOrder(actions []action) []*action {
	order := make([]int, len(actions))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		if byKey := strings.Compare(actions[a].key, actions[b].key); byKey != 0 {
			return byKey
		}
		return a - b
	})
	sorted := make([]*action, len(actions))
	for i, position := range order {
		sorted[i] = &actions[position]
	}
	return sorted
}

// run sends sorted actions to their regions, and sends again those that fail in passing. They are gets if get is set.
func (t *Table) run(ctx context.Context, actions []*action, get *encodedGet) error {
	if len(actions) == 0 {
		return nil
	}
	return t.persist(ctx, func() (bool, error) {
		before := len(actions)
		err := t.runOnce(ctx, actions, get)
		actions = slices.DeleteFunc(actions, func(a *action) bool { return a.done })
		return len(actions) < before, err
	})
}

// parcel is the actions of one call. Turn counts the calls to its region that come before it.
type parcel struct {
	region  *located
	actions []*action
	turn    int
}

func (t *Table) runOnce(ctx context.Context, actions []*action, get *encodedGet) error {
	p, err := t.place(ctx)
	if err != nil {
		return err
	}
	parcels, err := p.parcels(actions)
	if err != nil {
		return err
	}
	return sendAll(parcels, func(next parcel) error { return t.runCall(ctx, next, get) })
}

// sendAll starts no more calls after a lasting failure, and returns that before any passing one. It cancels none: a
// write that was abandoned could land after its repetition.
func sendAll(parcels []parcel, send func(parcel) error) error {
	if len(parcels) == 1 {
		return send(parcels[0])
	}
	var calls guard.Group
	var lasting atomic.Pointer[error]
	calls.SetLimit(callsAtOnce)
	for _, next := range parcels {
		calls.Go(func() (err error) {
			if lasting.Load() != nil {
				return nil
			}
			if err = send(next); err != nil && !isPassing(err) {
				lasting.CompareAndSwap(nil, &err)
			}
			return err
		})
	}
	err := calls.Wait()
	if first := lasting.Load(); first != nil {
		return *first
	}
	return err
}

// parcels cuts sorted actions into calls, which take the regions in turn.
func (p *placement) parcels(actions []*action) ([]parcel, error) {
	var parcels []parcel
	for len(actions) > 0 {
		r, err := p.regionOf(actions[0].key)
		if err != nil {
			return nil, err
		}
		for turn := 0; len(actions) > 0 && r.Contains(actions[0].key); turn++ {
			count := 0
			for size := 0; count < min(len(actions), callRows) && size < callBytes && r.Contains(actions[count].key); count++ {
				size += len(actions[count].key) + len(actions[count].cells)
			}
			parcels, actions = append(parcels, parcel{r, actions[:count], turn}), actions[count:]
		}
	}
	slices.SortStableFunc(parcels, func(a, b parcel) int { return a.turn - b.turn })
	return parcels, nil
}
