package client

import (
	"context"
	"slices"
	"time"

	"github.com/tsuna/gohbase/pb"
	"golang.org/x/sync/errgroup"
)

const (
	// A call holds at most callRows actions, and ends with the one that takes it past callBytes.
	callRows  = 2000
	callBytes = 2 << 20
	// callsAtOnce bounds the calls that one batch has under way.
	callsAtOnce = 8
	// clockTick is more than the step of HBase's timestamps.
	clockTick = 2 * time.Millisecond
)

// action is one row's part in a batch.
type action struct {
	key     string
	request *pb.Action
	cells   Cells
	done    bool
	found   Cells
}

// Put writes each row's cells atomically, at the server's time. Of rows with one key, only the last is written.
func (t *Table) Put(ctx context.Context, rows []Cells) error {
	actions, seen := make([]*action, 0, len(rows)), make(map[string]bool, len(rows))
	for _, row := range slices.Backward(rows) {
		if key := string(row.Row()); !seen[key] {
			seen[key] = true
			put := &pb.MutationProto{Row: row.Row(), MutateType: pb.MutationProto_PUT.Enum(), AssociatedCellCount: new(row.count())}
			actions = append(actions, &action{key: key, request: &pb.Action{Mutation: put}, cells: row})
		}
	}
	return t.run(ctx, actions)
}

// Delete removes whole rows.
func (t *Table) Delete(ctx context.Context, keys []string) error {
	actions := make([]*action, len(keys))
	for i, key := range keys {
		remove := &pb.MutationProto{Row: []byte(key), MutateType: pb.MutationProto_DELETE.Enum()}
		actions[i] = &action{key: key, request: &pb.Action{Mutation: remove}}
	}
	// A deletion also hides what is written later in the same millisecond, so let that pass.
	defer time.Sleep(clockTick)
	return t.run(ctx, actions)
}

// Get returns the cells of each key's row, which are none if there is no such row.
func (t *Table) Get(ctx context.Context, keys []string) ([]Cells, error) {
	actions := make([]*action, len(keys))
	for i, key := range keys {
		actions[i] = &action{key: key, request: &pb.Action{Get: &pb.Get{Row: []byte(key)}}}
	}
	if err := t.run(ctx, actions); err != nil {
		return nil, err
	}
	rows := make([]Cells, len(keys))
	for i, a := range actions {
		rows[i] = a.found
	}
	return rows, nil
}

// run sends actions to their regions, in any order, and sends again those that fail in passing.
func (t *Table) run(ctx context.Context, actions []*action) error {
	left := slices.Clone(actions)
	return t.persist(ctx, func() (bool, error) {
		before := len(left)
		err := t.runOnce(ctx, left)
		left = slices.DeleteFunc(left, func(a *action) bool { return a.done })
		return len(left) < before, err
	})
}

func (t *Table) runOnce(ctx context.Context, actions []*action) error {
	p, err := t.place(ctx)
	if err != nil {
		return err
	}
	byRegion := map[*located][]*action{}
	for _, a := range actions {
		r, err := p.regionOf(a.key)
		if err != nil {
			return err
		}
		byRegion[r] = append(byRegion[r], a)
	}
	// One region's failure cancels no other's call: a write that was abandoned could land after its repetition.
	var calls errgroup.Group
	calls.SetLimit(callsAtOnce)
	for r, left := range byRegion {
		calls.Go(func() error {
			for len(left) > 0 {
				count := callLength(left)
				if err := t.runCall(ctx, r, left[:count]); err != nil {
					return err
				}
				left = left[count:]
			}
			return nil
		})
	}
	return calls.Wait()
}

// callLength returns how many of the actions go in the next call.
func callLength(actions []*action) int {
	count := 0
	for size := 0; count < min(len(actions), callRows) && size < callBytes; count++ {
		size += len(actions[count].key) + len(actions[count].cells)
	}
	return count
}

func (t *Table) runCall(ctx context.Context, r *located, actions []*action) error {
	list := &pb.RegionAction{Region: r.specifier(), Action: make([]*pb.Action, len(actions))}
	var cells []byte
	for i, a := range actions {
		list.Action[i] = &pb.Action{Index: new(uint32(i)), Mutation: a.request.Mutation, Get: a.request.Get}
		cells = append(cells, a.cells...)
	}
	request, response := &pb.MultiRequest{RegionAction: []*pb.RegionAction{list}}, &pb.MultiResponse{}
	block, err := t.send(ctx, r.server, message{method: "Multi", request: request, response: response, cells: cells})
	if err != nil {
		return err
	}
	if len(response.GetRegionActionResult()) != 1 {
		return errBadAnswer
	}
	return settle(actions, response.GetRegionActionResult()[0], block)
}

// settle marks the actions that succeeded. It returns nil only if all did.
func settle(actions []*action, outcome *pb.RegionActionResult, block []byte) error {
	if thrown := outcome.GetException(); thrown != nil {
		return newException(thrown.GetName(), string(thrown.GetValue()))
	}
	var failure error
	for _, result := range outcome.GetResultOrException() {
		if thrown := result.GetException(); thrown != nil {
			if failure == nil || isPassing(failure) {
				failure = newException(thrown.GetName(), string(thrown.GetValue()))
			}
			continue
		}
		found, rest, err := cutCells(block, int(result.GetResult().GetAssociatedCellCount()))
		if err != nil || int(result.GetIndex()) >= len(actions) || len(result.GetResult().GetCell()) > 0 {
			return errBadAnswer
		}
		a := actions[result.GetIndex()]
		a.found, a.done, block = found, true, rest
	}
	if failure == nil && slices.ContainsFunc(actions, func(a *action) bool { return !a.done }) {
		return errBadAnswer
	}
	return failure
}
