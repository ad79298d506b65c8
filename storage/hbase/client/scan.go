package client

import (
	"bytes"
	"context"
	"errors"
	"sync"

	"github.com/tsuna/gohbase/pb"
	"google.golang.org/protobuf/proto"

	"bourse/guard"
)

// Scan visits every row of a range once, whole and in order, or fails. After a lost connection, an expired lease or
// a change of regions it goes on behind the last row visited. A row is valid until visit returns.
func (t *Table) Scan(ctx context.Context, keys Range, query Query, visit func(row Cells) error) error {
	s := scanner{table: t, query: query, left: keys, visit: visit}
	return s.persist(ctx, s.scanRegions)
}

// persist runs scan again after a passing failure. A try has made progress if less is left.
func (s *scanner) persist(ctx context.Context, scan func(context.Context) error) error {
	err := s.table.persist(ctx, func() (bool, error) {
		before := s.left
		err := scan(ctx)
		return s.left != before, err
	})
	if stop, ok := errors.AsType[stopped](err); ok {
		return stop.cause
	}
	return err
}

// stopped hides the error of a visitor, which may be another call's, so that it is never taken for a passing one.
type stopped struct{ cause error }

func (s stopped) Error() string { return s.cause.Error() }

type scanner struct {
	table *Table
	query Query
	visit func(row Cells) error
	// left is the keys that are still to be read.
	left Range
	// unfinished holds the start of a row that the server is sending in parts.
	unfinished Cells
	// last is the key of the last row visited in this region.
	last []byte
}

func (s *scanner) scanRegions(ctx context.Context) error {
	for {
		p, err := s.table.place(ctx)
		if err != nil {
			return err
		}
		r, err := p.regionOf(s.left.Start)
		if err != nil {
			return err
		}
		if err := s.scanRegion(ctx, r); err != nil {
			if len(s.last) > 0 {
				s.left.Start = string(s.last) + "\x00"
			}
			// A range that is used up must not be sent: HBase reads equal ends as that one row.
			if isPassing(err) && !s.left.Contains(s.left.Start) {
				return nil
			}
			return err
		}
		if r.Stop == "" || !s.left.Contains(r.Stop) {
			return nil
		}
		s.left.Start = r.Stop
	}
}

func (s *scanner) scanRegion(ctx context.Context, r *located) error {
	s.unfinished, s.last = s.unfinished[:0], s.last[:0]
	scan, err := s.query.proto(s.left)
	if err != nil {
		return err
	}
	request := s.query.request(nil, 0)
	request.Region, request.Scan = r.specifier(), scan
	// A small answer needs no room, and most scans have only one.
	got := s.table.fetch(ctx, r, request, nil)
	for sequence := uint64(1); got.err == nil && got.response.GetMoreResultsInRegion(); sequence++ {
		id, room := got.response.ScannerId, rooms.Get().(*room)
		next := sync.OnceValue(func() answer { return s.table.fetch(ctx, r, s.query.request(id, sequence), room) })
		if s.query.RowsPerCall == 0 {
			go guard.Do(func() { next() }) // The server reads on while these rows are visited.
		}
		if err = s.takeAnswer(got); err == nil {
			got = next()
			err = got.err
		}
		if err != nil {
			go guard.Do(func() { s.abandon(context.WithoutCancel(ctx), r, id, next) })
			return err
		}
	}
	if got.err != nil {
		return got.err
	}
	if err := s.takeAnswer(got); err != nil {
		return err
	}
	return s.finishRow()
}

// request numbers a scanner's calls, so that the server notices one that was lost.
func (q Query) request(id *uint64, sequence uint64) *pb.ScanRequest {
	return &pb.ScanRequest{
		ScannerId: id, NextCallSeq: &sequence, NumberOfRows: new(q.rowsPerCall()),
		ClientHandlesPartials: new(true), ClientHandlesHeartbeats: new(true),
	}
}

// abandon closes a scanner once the call that reads ahead has left it.
func (s *scanner) abandon(ctx context.Context, r *located, id *uint64, ahead func() answer) {
	if s.query.RowsPerCall == 0 {
		ahead()
	}
	s.table.closeScanner(ctx, r, id)
}

// room holds an answer, which ends with the cell that takes it past answerBytes.
type room [answerBytes + answerBytes/8]byte

var rooms = sync.Pool{New: func() any { return new(room) }}

// answer is the outcome of one call of a scan.
type answer struct {
	response *pb.ScanResponse
	block    []byte
	room     *room
	err      error
}

func (t *Table) fetch(ctx context.Context, r *located, request *pb.ScanRequest, into *room) answer {
	got := answer{response: &pb.ScanResponse{}, room: into}
	m := message{method: "Scan", request: request, response: got.response}
	if into != nil {
		m.room = into[:]
	}
	if got.block, got.err = t.send(ctx, r.server, m); got.err == nil && got.response.MoreResultsInRegion == nil {
		got.err = passing{errors.New("HBase closed a scanner early")}
	}
	return got
}

func (s *scanner) takeAnswer(got answer) error {
	if got.room != nil {
		defer rooms.Put(got.room)
	}
	return s.take(got.response, got.block)
}

// closeScanner only frees the server's memory sooner than the end of the lease would.
func (t *Table) closeScanner(ctx context.Context, r *located, id *uint64) {
	request := &pb.ScanRequest{ScannerId: id, CloseScanner: new(true), NumberOfRows: proto.Uint32(0)}
	_, _ = t.send(ctx, r.server, message{method: "Scan", request: request, response: &pb.ScanResponse{}})
}

// take visits the rows that an answer completes. A row that is flagged as partial may turn out to have no more cells.
func (s *scanner) take(response *pb.ScanResponse, block []byte) error {
	partial := response.GetPartialFlagPerResult()
	if len(partial) != len(response.GetCellsPerResult()) || len(response.GetResults()) > 0 {
		return errBadAnswer
	}
	for i, count := range response.GetCellsPerResult() {
		cells, rest, err := cutCells(block, int(count))
		if err != nil {
			return err
		}
		if block = rest; count == 0 {
			continue
		}
		if len(s.unfinished) > 0 && !bytes.Equal(s.unfinished.Row(), cells.Row()) {
			if err := s.finishRow(); err != nil {
				return err
			}
		}
		if partial[i] || len(s.unfinished) > 0 {
			s.unfinished = append(s.unfinished, cells...)
			cells = s.unfinished
		}
		if !partial[i] {
			if err := s.deliver(cells); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *scanner) finishRow() error {
	if len(s.unfinished) == 0 {
		return nil
	}
	return s.deliver(s.unfinished)
}

func (s *scanner) deliver(row Cells) error {
	s.unfinished, s.last = s.unfinished[:0], append(s.last[:0], row.Row()...)
	if err := s.visit(row); err != nil {
		return stopped{err}
	}
	return nil
}
