package udf

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/index"
)

// LiveIndex is a call of stock_index() that can go on from the middle of its ticks.
type LiveIndex struct{ call *indexCall }

// Checkpoint is an index as it stood just before an instant. Its fields are part of the stored format.
type Checkpoint struct {
	Time int64 `json:"time"`
	// Ticks counts those before Time, and Events is a digest of the memberships and actions before it.
	Ticks  int64  `json:"ticks"`
	Events uint64 `json:"events"`
	// State is large, and so is stored apart.
	State []byte `json:"-"`
}

// TimeColumn returns the position of the time among the columns of the first input, the ticks.
func (l *LiveIndex) TimeColumn() int { return l.call.ticks.Position("ts") }

// ResultTime returns the position of the time among the columns of the result.
func (l *LiveIndex) ResultTime() int { return len(l.call.labels) }

// Order returns the positions of the columns that the ticks must be sorted by.
func (l *LiveIndex) Order() []int { return l.call.order }

// IndexRun is an index whose members and actions are known.
type IndexRun struct {
	call       *indexCall
	definition *indexDefinition
}

// Define takes the inputs that follow the ticks.
func (l *LiveIndex) Define(ctx context.Context, inputs []storage.Source) (*IndexRun, error) {
	d, err := l.call.define(ctx, inputs)
	return &IndexRun{l.call, d}, err
}

// Agrees reports whether the members and actions before a checkpoint are still those that it was taken with.
func (r *IndexRun) Agrees(c Checkpoint) bool { return r.definition.digest(c.Time) == c.Events }

// digest is a sum, so that the order of the rows does not count.
func (d *indexDefinition) digest(before int64) (sum uint64) {
	for _, x := range d.indices {
		var heading []byte
		if x.key != "" {
			heading = fmt.Appendf(nil, "%q %s %v ", value.Format(x.name.Value, x.name.Type), x.Method, x.Base)
		}
		add := func(event []byte) {
			hash := sha256.Sum256(event)
			sum += binary.BigEndian.Uint64(hash[:])
		}
		for _, m := range x.Memberships {
			if m.From < before {
				add(fmt.Appendf(heading, "%q %d %d %v", x.tickers[m.Ticker], m.From, min(m.To, before), m.Shares))
			}
		}
		for _, a := range x.Actions {
			if a.Time < before {
				add(fmt.Appendf(heading, "%q %d %s %v", x.tickers[a.Ticker], a.Time, a.Kind, a.Value))
			}
		}
	}
	return sum
}

// Stream emits the rows from the last of some checkpoints on, or all rows if there is none. It is given the ticks from there
// on, with an exact count, and returns the checkpoints that are now worth keeping. Only the last that it is given needs its State.
func (r *IndexRun) Stream(ctx context.Context, earlier []Checkpoint, ticks storage.Source, emit storage.Emit) ([]Checkpoint, error) {
	s, err := r.call.newStream(ctx, r.definition, emit)
	if err != nil {
		return nil, err
	}
	from := Checkpoint{Time: index.Always}
	if len(earlier) > 0 {
		from = earlier[len(earlier)-1]
	}
	if s.keeper, err = newCheckpointer(ctx, s, from, ticks); err != nil {
		return nil, err
	}
	if err := s.run(ctx, ticks); err != nil {
		return nil, err
	}
	return thinned(slices.Concat(earlier, s.keeper.taken)), nil
}

// thinned keeps checkpoints the further apart the further back they are. So they are few, and yet the ticks between a change
// and the checkpoint before it are at most a few times those after the change.
func thinned(checkpoints []Checkpoint) (kept []Checkpoint) {
	for i, c := range checkpoints {
		if i+1 < len(checkpoints) {
			next, previous := checkpoints[i+1].Ticks, int64(0)
			if len(kept) > 0 {
				previous = kept[len(kept)-1].Ticks
			}
			if next-previous <= max(leastSpacing, spacingGrowth*(checkpoints[len(checkpoints)-1].Ticks-next)) {
				continue
			}
		}
		kept = append(kept, c)
	}
	return kept
}

func byLastTick(a, b *listing) int { return cmp.Compare(a.Last.Time, b.Last.Time) }
