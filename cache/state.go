package cache

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"time"

	"bourse/catalog"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase"
	"bourse/txn"
)

const statePrefix = "copy/"

// state says how far a copy has got. It commits with the copy's rows, as JSON that is part of the stored format.
type state struct {
	// Layout is a digest of the definition by which the rows were read.
	Layout string `json:"layout"`
	// Version is drawn anew for each save, and is 0 if there is no copy.
	Version int64 `json:"version"`
	Rows    int64 `json:"rows"`
	// Undecoded has what was met since the last whole reading began.
	Undecoded undecoded `json:"undecoded,omitempty"`
	reach
	Saved      time.Time `json:"saved"`
	Reconciled time.Time `json:"reconciled"`
}

// reach is what one reading of HBase has covered.
type reach struct {
	// Since is the watermark: the timestamp, by HBase's clocks, from which cells may be missing.
	Since int64 `json:"since"`
	// Birth is when the table's newest region was made. If all its regions are newer, it was truncated or replaced.
	Birth int64 `json:"birth"`
	// At is when the reading began, by this server's clock.
	At time.Time `json:"at"`
}

// undecoded has, by field, a warning about a cell that was read as NULL.
type undecoded map[int]warning

type warning struct {
	Code    sqlerr.Code `json:"code"`
	Message string      `json:"message"`
}

// with leaves u as it is, as statements share it.
func (u undecoded) with(later undecoded) undecoded {
	both := undecoded{}
	maps.Copy(both, u)
	maps.Copy(both, later)
	return both
}

func (s state) exists() bool { return s.Version != 0 }

func stateName(id int64) string { return fmt.Sprint(statePrefix, id) }

func layoutOf(table *catalog.Table) (string, error) {
	text, err := json.Marshal(struct {
		Connection string
		Fields     []storage.Field
		Key        *catalog.Key
	}{hbase.WithoutCaching(table.Connection), table.Fields(), table.PrimaryKey()})
	digest := sha256.Sum256(text)
	return hex.EncodeToString(digest[:]), err
}

func loadState(ctx context.Context, statement *txn.Statement, id int64) (saved state, _ error) {
	body, err := statement.State(ctx, stateName(id))
	if body == nil {
		return saved, err
	}
	return saved, json.Unmarshal(body, &saved)
}

func saveState(ctx context.Context, statement *txn.Statement, id int64, s state) error {
	body, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return statement.SetState(ctx, stateName(id), body)
}

// discard removes the copy of a locked table, if there is one.
func discard(ctx context.Context, statement *txn.Statement, id int64) error {
	saved, err := loadState(ctx, statement, id)
	if err != nil || !saved.exists() {
		return err
	}
	if err := statement.DropStorage(ctx, (&catalog.Table{ID: id}).Copy()); err != nil {
		return err
	}
	return statement.RemoveState(ctx, stateName(id))
}
