package kafka

import (
	"context"
	"encoding/json"

	"bourse/ingest"
)

// anchor settles start = 'latest' if it is new to the place, and the cluster answers.
func anchor(ctx context.Context, setup ingest.Setup, stored []byte) []byte {
	o, err := readOptions(setup)
	if err != nil || o.start != latest {
		return nil
	}
	r, err := newReader(o, setup, stored)
	if err != nil {
		return nil
	}
	defer r.client.Close()
	// A loss must be stored with its reject, which only a step can do.
	if r.place.Start == latest || r.settle(ctx, r.survey(ctx)) != nil || r.batch.losses > 0 {
		return nil
	}
	settled, _ := json.Marshal(r.place) // All of it came from JSON, or is a number or a string.
	return settled
}
