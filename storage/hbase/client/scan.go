package client

import (
	"bytes"
	"context"
	"errors"

	"github.com/tsuna/gohbase/pb"
	"google.golang.org/protobuf/proto"
)

// Scan visits every row of a range once, whole and in order, or fails. After a lost connection, an expired lease or
// a change of regions it goes on behind the last row visited. A row is valid until visit returns.
func (t *Table) Scan(ctx context.Context, keys Range, query Query, visit func(row Cells) error) error {
	s := scanner{table: t, query: query, left: keys, visit: visit}
	err := t.persist(ctx, func() (bool, error) {
		start := s.left.Start
		err := s.scanRegions(ctx)
		return s.left.Start != start, err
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
	var id *uint64
	defer func() {
		if id != nil {
			go s.table.closeScanner(context.WithoutCancel(ctx), r, id)
		}
	}()
	for sequence := uint64(0); ; sequence++ {
		request := &pb.ScanRequest{
			ScannerId: id, NextCallSeq: new(sequence), NumberOfRows: new(s.query.rowsPerCall()),
			ClientHandlesPartials: new(true), ClientHandlesHeartbeats: new(true),
		}
		if sequence == 0 {
			request.Region, request.Scan = r.specifier(), scan
		}
		response := &pb.ScanResponse{}
		block, err := s.table.send(ctx, r.server, message{method: "Scan", request: request, response: response})
		if err != nil {
			return err
		}
		if response.MoreResultsInRegion == nil {
			return passing{errors.New("HBase closed a scanner early")}
		}
		if id = response.ScannerId; !response.GetMoreResultsInRegion() {
			id = nil // The server has closed it.
		}
		if err := s.take(response, block); err != nil {
			return err
		}
		if !response.GetMoreResultsInRegion() {
			return s.finishRow()
		}
	}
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
		if s.unfinished = append(s.unfinished, cells...); !partial[i] {
			if err := s.finishRow(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *scanner) finishRow() error {
	row := s.unfinished
	if len(row) == 0 {
		return nil
	}
	s.unfinished, s.last = row[:0], append(s.last[:0], row.Row()...)
	if err := s.visit(row); err != nil {
		return stopped{err}
	}
	return nil
}
