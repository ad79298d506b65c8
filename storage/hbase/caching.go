package hbase

import (
	"cmp"
	"slices"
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
	// The copy catches up every Refresh, and is compared with the whole table every Reconcile.
	Refresh, Reconcile time.Duration
}

// CachingOf returns the settings of a valid connection, with their defaults.
func CachingOf(connection string) Caching {
	at, _ := parseConnection(connection)
	reconcile := defaultReconcile
	if at.ttl > 0 {
		reconcile = min(max(at.ttl/reconcilesPerTTL, defaultRefresh), reconcile)
	}
	return Caching{Columnar: at.cache, Refresh: cmp.Or(at.refresh, defaultRefresh), Reconcile: cmp.Or(at.reconcile, reconcile)}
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
