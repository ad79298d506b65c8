package ingest

import (
	"crypto/sha256"
	"encoding/binary"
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
	// Standing has a digest of each bad record in a mirror's last content.
	Standing []uint64 `json:"standing,omitempty"`
}

// newAmong returns the rejects that a mirror's last content did not have, and the digests of them all.
func newAmong(rejects []Reject, standing []uint64) (fresh []Reject, digests []uint64) {
	known := map[uint64]int{}
	for _, digest := range standing {
		known[digest]++
	}
	for _, reject := range rejects {
		sum := sha256.Sum256([]byte(reject.Record))
		digest := binary.LittleEndian.Uint64(sum[:])
		if known[digest]--; known[digest] < 0 {
			fresh = append(fresh, reject)
		}
		digests = append(digests, digest)
	}
	return fresh, digests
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
