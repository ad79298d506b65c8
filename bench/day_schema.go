package main

import (
	"context"
	"crypto/rand"
	_ "embed"
	"fmt"
	"slices"
	"strings"
)

//go:embed day.sql
var daySchema string

//go:embed day_tiles.sql
var dayTiles string

// open starts the server, and makes its tables, views, accounts and sources.
func (d *day) open() (err error) {
	if d.ticks, err = d.newStream(d.tickRate, d.market.next); err != nil {
		return err
	}
	if d.orders, err = d.newStream(d.changeRate, d.book.next); err != nil {
		return err
	}
	if d.daemon, err = d.newDaemon(d.data, "--memory-limit", fmt.Sprint(d.memoryLimit, "MB")); err != nil {
		return err
	}
	if err := d.makeDatabase(d.daemon.login("root")); err != nil {
		return err
	}
	if err := d.connectClients(); err != nil {
		return err
	}
	d.atClose(func() { // Dropping the database removes its tables from HBase, after an interrupt too.
		_, _ = d.root.pool.ExecContext(context.WithoutCancel(d.ctx), "DROP DATABASE "+database)
	})
	return d.root.exec(statementsOf(strings.NewReplacer(
		"$HBASE", "hbase://"+d.hbase+"/day_"+rand.Text()[:8], "$KAFKA", quote(d.kafka), "$TICKS", quote(d.ticks.name), "$ORDERS", quote(d.orders.name),
		"$BLOCK", fmt.Sprint(blockSize), "$LARGE", fmt.Sprint(largeQuantity),
		"$MEMBERS", valuesOf(tickers, func(i int64) string { return fmt.Sprintf("'%s', '%s', %d", tickerName(i), sectorOf(i), sharesOf(i)) }),
		"$ACCOUNTS", valuesOf(accounts, func(i int64) string { return fmt.Sprintf("%d, '%s'", i, deskOf(i)) }),
		"$BOOK", valuesOf(d.contracts, func(i int64) string { return fmt.Sprintf("%d, %d", i, 80+i%40) }),
	).Replace(daySchema))...)
}

func (d *day) connectClients() error {
	var clients []*engine
	for _, user := range append([]string{"root", "quant", "clerk"}, slices.Repeat([]string{"viewer"}, int(d.dashboards))...) {
		client, err := d.daemon.connect(user)
		if err != nil {
			return err
		}
		clients = append(clients, client)
	}
	d.root, d.quant, d.clerk, d.viewers = clients[0], clients[1], clients[2], clients[3:]
	return nil
}

func valuesOf(rows int64, row func(int64) string) string {
	values := make([]string, rows)
	for i := range rows {
		values[i] = "(" + row(i) + ")"
	}
	return strings.Join(values, ", ")
}
