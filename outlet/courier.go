package outlet

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/sqlerr"
)

// The most changes of one delivery.
const (
	maxSent   = 10_000
	maxStored = 100_000
)

// sentBytes is about how much text a courier reads from an outbox at once, to send it.
const sentBytes = 16 << 20

// IntoTable is the Target of a sink that writes a table.
const IntoTable = "table"

// sender takes changes out of the server.
type sender interface {
	// send delivers some of the first changes, and returns how many.
	send(ctx context.Context, changes []change) (int, error)
	close()
}

func (c Config) newSender(sink *catalog.Table) (sender, error) {
	switch sink.Outlet.Target {
	case "kafka":
		return newTopic(sink, c.Hosts, c.Files)
	case "webhook":
		return newWebhook(sink, c.Hosts)
	default:
		return nil, sqlerr.Unsupported("sinks INTO %s; it has KAFKA, WEBHOOK and TABLE t", strings.ToUpper(sink.Outlet.Target))
	}
}

// Check says what is wrong with a sink to Kafka or a webhook. It connects to nothing.
func (r *Runner) Check(sink *catalog.Table) error {
	_, err := r.config.newSender(sink)
	return err
}

// courier empties one sink's outbox.
type courier struct {
	Config
	sink   *catalog.Table
	sender sender
	// idle is set if the outbox was empty after so many commits.
	idle    bool
	commits uint64
	// fewer, unless it is 0, limits the changes to read at once while they are wide.
	fewer int64
}

func (c *courier) step(ctx context.Context) (more bool, err error) {
	commits := c.Commits()
	if c.idle && commits == c.commits {
		return false, nil
	}
	limit, deliver := int64(maxSent), c.send
	if c.sink.Outlet.Target == IntoTable {
		limit, deliver = maxStored, c.store
	}
	limit = min(limit, cmp.Or(c.fewer, limit))
	var f front
	defer func() { c.fitTo(f, limit, err) }()
	err = c.Run(ctx, c.sink, func(turn Turn) (err error) {
		if f, err = readFront(ctx, turn.Statement, c.sink, limit); err != nil || f.changes == nil {
			return err
		}
		return turn.Authorize()
	})
	if c.idle, c.commits = err == nil && f.changes == nil, commits; err != nil || c.idle {
		return false, err
	}
	return true, deliver(ctx, f)
}

// fitTo sizes the next reading by the last, or a backlog of wide rows might never fit in memory.
func (c *courier) fitTo(f front, limit int64, err error) {
	switch {
	case sqlerr.CodeOf(err) == sqlerr.OutOfMemory:
		c.fewer = max(1, limit/8)
	case c.idle:
		c.fewer = 0
	case c.sink.Outlet.Target != IntoTable && f.changes != nil:
		c.fewer = max(1, int64(len(f.changes))*sentBytes/(f.textBytes()+1))
	}
}

// send holds no transaction while the receiver is slow. It stops after a second, so that progress is stored and little is
// sent twice.
func (c *courier) send(ctx context.Context, f front) (err error) {
	if c.sender == nil {
		opened, err := c.newSender(c.sink)
		if err != nil {
			return err
		}
		c.sender = opened
	}
	sent := 0
	for start := time.Now(); err == nil && sent < len(f.changes) && time.Since(start) < time.Second; {
		var taken int
		taken, err = c.sender.send(ctx, f.changes[sent:])
		sent += taken
	}
	if sent == 0 {
		return err
	}
	// What has arrived is counted even when the sink is stopping, so that a pause repeats little.
	ctx = context.WithoutCancel(ctx)
	return errors.Join(err, c.Run(ctx, c.sink, func(turn Turn) error { return f.remove(ctx, turn.Statement, sent) }))
}

// store writes the table and empties the outbox in one transaction, so a columnar table gets each change exactly once.
func (c *courier) store(ctx context.Context, f front) error {
	return c.Run(ctx, c.sink, func(turn Turn) error {
		if err := turn.Statement.Lock(ctx, c.sink.Outlet.Into, c.sink.DeliveryLock()); err != nil {
			return err
		}
		table := turn.Statement.Catalog().TableByID(c.sink.Outlet.Into)
		mapping, err := NewMapping(c.sink, table)
		if err != nil {
			return err
		}
		changes, settled, err := f.wholeUpdates(ctx, turn.Statement, mapping)
		if err != nil {
			return err
		}
		if err := f.remove(ctx, turn.Statement, settled); err != nil {
			return err
		}
		delivery, err := mapping.deliver(changes)
		if err != nil {
			return err
		}
		return turn.Store(table, delivery)
	})
}

func (c *courier) close() {
	if c.sender != nil {
		c.sender.close()
	}
}
