package client

import (
	"context"

	"github.com/tsuna/gohbase/pb"
	"google.golang.org/protobuf/types/known/emptypb"
)

// Flush asks each region once to write its memstore to a file.
func (t *Table) Flush(ctx context.Context) error {
	p, err := t.place(ctx)
	if err != nil {
		return err
	}
	for _, r := range p.regions {
		// gohbase lacks FlushRegionRequest, whose one required field is that of a RegionAction.
		flush := message{method: "FlushRegion", request: &pb.RegionAction{Region: r.specifier()}, response: &emptypb.Empty{}}
		if _, err := t.send(ctx, endpoint{r.server.address, "AdminService"}, flush); err != nil {
			return err
		}
	}
	return nil
}
