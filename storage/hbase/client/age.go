package client

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/tsuna/gohbase/pb"
)

// Clock returns a timestamp that every region server's clock has passed: the earliest of their last reports to the
// master, which are a few seconds old. A server that has stalled holds it back.
func (t *Table) Clock(ctx context.Context) (int64, error) {
	var reports []int64
	err := t.persist(ctx, func() (bool, error) {
		response := &pb.GetClusterStatusResponse{}
		if err := t.askMaster(ctx, "GetClusterStatus", &pb.GetClusterStatusRequest{}, response); err != nil {
			return false, err
		}
		for _, server := range response.GetClusterStatus().GetLiveServers() {
			if at := server.GetServerLoad().GetReportEndTime(); at > 0 {
				reports = append(reports, int64(at))
			}
		}
		if len(reports) == 0 {
			return false, passing{errors.New("no region server has reported to the master")}
		}
		return true, nil
	})
	if err != nil {
		return 0, err
	}
	return slices.Min(reports), nil
}

// Births returns when the oldest and the newest of the table's regions were made.
func (t *Table) Births(ctx context.Context) (oldest, newest int64, err error) {
	var births []int64
	err = t.persist(ctx, func() (bool, error) {
		p, err := t.place(ctx)
		if err != nil {
			return false, err
		}
		if len(p.regions) == 0 {
			t.forget()
			return false, errUnassigned
		}
		for _, r := range p.regions {
			// A region's name is table,start key,birth.hash.
			digits, _, _ := strings.Cut(r.name[strings.LastIndexByte(r.name, ',')+1:], ".")
			birth, err := strconv.ParseInt(digits, 10, 64)
			if err != nil {
				return false, errBadAnswer
			}
			births = append(births, birth)
		}
		return true, nil
	})
	if err != nil {
		return 0, 0, err
	}
	return slices.Min(births), slices.Max(births), nil
}
