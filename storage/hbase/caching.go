package hbase

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	defaultRefresh   = time.Second
	defaultReconcile = time.Hour
	// reconcilesPerTTL keeps the expired rows of a copy to a small share of it.
	reconcilesPerTTL = 20
)

// Caching is what CONNECTION says of a table's columnar copy.
type Caching struct {
	// Columnar has queries read the copy.
	Columnar bool
	// Refresh is how often the copy catches up.
	Refresh time.Duration
}

// CachingOf returns the settings of a valid connection, with their defaults.
func CachingOf(connection string) Caching {
	at, _ := parseConnection(connection)
	return Caching{Columnar: at.cache, Refresh: cmp.Or(at.refresh, defaultRefresh)}
}

// ReconcileEvery returns how often a copy is compared with the whole table. Unless CONNECTION says, that follows the
// TTL that HBase has, whoever set it: a cell that expires leaves no tombstone.
func (t *Table) ReconcileEvery(ctx context.Context) (time.Duration, error) {
	if t.at.reconcile > 0 {
		return t.at.reconcile, nil
	}
	schema, err := t.remote.Schema(ctx)
	if err != nil {
		return 0, t.explain(ctx, err)
	}
	every := defaultReconcile
	for _, attributes := range schema.Families {
		if seconds, err := strconv.ParseInt(attributes[ttlAttribute], 10, 32); err == nil && seconds > 0 {
			every = min(every, max(time.Duration(seconds)*time.Second/reconcilesPerTTL, defaultRefresh))
		}
	}
	return every, nil
}

// WithoutCaching returns a connection less the options of Caching, which have no bearing on its rows.
func WithoutCaching(connection string) string {
	table, options, _ := strings.Cut(connection, "?")
	others := slices.DeleteFunc(strings.Split(options, "&"), func(option string) bool {
		name, _, _ := strings.Cut(option, "=")
		return slices.Contains([]string{"", "cache", "refresh", "reconcile"}, name)
	})
	return table + "?" + strings.Join(others, "&")
}
