package hbase

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"time"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage/hbase/client"
)

const (
	// maxFirstRegions is the most regions that a new table starts with.
	maxFirstRegions = 1024
	// ttlAttribute is a column family's time to live, in seconds.
	ttlAttribute = "TTL"
)

// Create makes the table in HBase, and reports true. If it is there already, Create checks that d can read it.
func (c *Clusters) Create(ctx context.Context, d Definition) (owned bool, err error) {
	t, err := c.Table(d)
	if err != nil {
		return false, err
	}
	format, own := t.layout.(*native)
	if !own {
		_, err := t.checkedSchema(ctx)
		if err == nil {
			err = t.checkFirstRows(ctx)
		}
		return false, t.explain(ctx, err)
	}
	wanted, splits, err := format.newTable(t.at)
	if err != nil {
		return false, err
	}
	schema, err := t.checkedSchema(ctx)
	if errors.Is(err, client.ErrNoTable) {
		if err = t.remote.Create(ctx, wanted, splits); !errors.Is(err, client.ErrTableExists) {
			return err == nil, t.explain(ctx, err)
		}
		schema, err = t.checkedSchema(ctx)
	}
	if ttl := wanted.Families[family][ttlAttribute]; err == nil && ttl != "" && schema.Families[family][ttlAttribute] != ttl {
		err = sqlerr.New(sqlerr.DefinitionChanged, "it was created with another ttl; leave ttl out to share it as it is")
	}
	return false, t.explain(ctx, err)
}

func (t *Table) checkedSchema(ctx context.Context) (*client.Schema, error) {
	schema, err := t.remote.Schema(ctx)
	if err != nil {
		return nil, err
	}
	return schema, t.layout.check(schema)
}

// newTable returns the descriptor of a new table, and the start of each region but the first.
func (n *native) newTable(at connection) (*client.Schema, []string, error) {
	schema := n.schema()
	// HBase takes the greatest int for "for ever".
	if seconds := int64(at.ttl / time.Second); at.ttl%time.Second != 0 || seconds >= math.MaxInt32 {
		return nil, nil, badConnection("ttl is a whole number of seconds, below 68 years")
	} else if seconds > 0 {
		schema.Families[family][ttlAttribute] = strconv.FormatInt(seconds, 10)
	}
	if regions := n.key.buckets * (len(at.splits) + 1); regions > maxFirstRegions {
		return nil, nil, badConnection("salt and splits make %d regions, and the most is %d", regions, maxFirstRegions)
	}
	starts, first := n.key.splits(), n.key.key[0]
	field := n.fields[first.Field]
	for _, text := range at.splits {
		v, err := value.Store(value.OfText(text), value.LongText, field.Type, field.Name)
		if err != nil {
			return nil, nil, badConnection("splits are values of the first key column: %v", err)
		}
		for bucket := range n.key.buckets {
			starts = append(starts, string(n.key.appendPart([]byte{byte(bucket)}, first, v)))
		}
	}
	slices.Sort(starts)
	return schema, slices.Compact(starts), nil
}

// Truncate removes every row of a table in Bourse's own format.
func (t *Table) Truncate(ctx context.Context) error {
	if _, own := t.layout.(*native); !own {
		return sqlerr.Unsupported("TRUNCATE of '%s', an HBase table that Bourse did not create; DELETE removes its rows", t.definition.Label)
	}
	_, err := t.checkedSchema(ctx)
	if err == nil {
		err = t.remote.Truncate(ctx)
	}
	return t.explain(ctx, err)
}

// Drop removes the table from HBase if Bourse created it, unless one of another layout has taken its name since.
func (t *Table) Drop(ctx context.Context) error {
	if !t.definition.Owned {
		return nil
	}
	schema, err := t.remote.Schema(ctx)
	if err == nil && t.layout.check(schema) == nil {
		err = t.remote.Drop(ctx)
	}
	if errors.Is(err, client.ErrNoTable) {
		return nil
	}
	return t.explain(ctx, err)
}
