package ingest

import (
	"encoding/json"
	"time"

	"bourse/sqlerr"
)

const positionVersion = 1

// position is what Target keeps for a feed.
type position struct {
	Version   int             `json:"version"`
	Rows      int64           `json:"rows"`
	Rejects   int64           `json:"rejects"`
	Committed time.Time       `json:"committed"`
	Last      string          `json:"last"`
	Place     json.RawMessage `json:"place,omitempty"`
}

func readPosition(stored []byte) (position, error) {
	p := position{Version: positionVersion}
	if len(stored) == 0 {
		return p, nil
	}
	if err := json.Unmarshal(stored, &p); err != nil || p.Version != positionVersion {
		return position{}, sqlerr.New(sqlerr.CannotReadFile, "The source's position is damaged, or from a newer Bourse")
	}
	return p, nil
}
