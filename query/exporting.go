package query

import (
	"regexp"
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hive"
)

// export writes a directory of files. DuckDB sorts the rows by partition, so that only one file is open at a time.
func (x *execution) export(s *syntax.Export) error {
	return x.inStore(func() error {
		if err := x.binder().Require(system.File, "", ""); err != nil {
			return err
		}
		options, err := hive.ParseOptions(s.Directory, s.Options)
		if err != nil {
			return err
		}
		node, keys, err := x.planExport(s)
		if err != nil {
			return err
		}
		rows := func(emit storage.Emit) error { return x.streamOut(node, emit) }
		written, err := hive.Write(x.ctx, x.engine.files, s.Directory, options, storage.FieldsOf(node.Output()), keys, rows)
		if err != nil {
			return err
		}
		if written.EmptyKey != "" {
			x.warned.warn(sqlerr.New(sqlerr.WrongArguments, "The partition key '%s' has empty texts, which readers other than read_file() take for NULL", written.EmptyKey))
		}
		x.outcome.Affected, x.outcome.Info = written.Rows, written.String()
		return nil
	})
}

// planExport returns the rows in the order of their partitions, and the positions of the keys among their columns.
func (x *execution) planExport(s *syntax.Export) (node plan.Node, keys []int, err error) {
	items, names := exportedItems(s.PartitionBy)
	ranked := s.Ordered && len(names) > 0
	if ranked {
		rank, err := syntax.ParseExpr("ROW_NUMBER() OVER ()", x.mode())
		if err != nil {
			return nil, nil, err
		}
		items = append(items, syntax.Item{Expr: rank})
	}
	query := &syntax.Query{Body: &syntax.Select{Items: items, From: s.Rows}}
	if derived, ok := s.Rows.(*syntax.Derived); ok && len(names) == 0 {
		query = derived.Query
	}
	relation, err := x.bindQuery(query)
	if err != nil {
		return nil, nil, err
	}
	var columns []plan.Named
	for _, column := range relation.Columns {
		columns = append(columns, plan.Name(column.Label, column.Value))
	}
	var rank, order []plan.SortKey
	if last := len(columns) - 1; ranked {
		columns, rank = columns[:last], []plan.SortKey{{Expr: columns[last].Expr}}
	}
	for _, name := range names {
		key := slices.IndexFunc(columns, func(c plan.Named) bool { return strings.EqualFold(c.Column.Name, name) })
		if key < 0 {
			return nil, nil, sqlerr.New(sqlerr.UnknownColumn, "Unknown column '%s' in partition_by: name one of the exported columns, "+
				"or compute it, as in partition_by='DATE(ts) AS day'", name)
		}
		by := columns[key].Expr
		if by.Type().IsText() { // 'Tech' and 'tech' are two directories, so their rows must not mingle.
			if by, err = x.binder().Builtins.Assign(by, value.LongBlob, name, false); err != nil {
				return nil, nil, err
			}
		}
		keys, order = append(keys, key), append(order, plan.SortKey{Expr: by})
	}
	if node = relation.Node; len(order) > 0 {
		if err := x.countPartitions(node, order); err != nil {
			return nil, nil, err
		}
		node = &plan.Sort{Input: node, Keys: append(order, rank...)}
	}
	return &plan.Project{Input: node, Items: columns}, keys, nil
}

// countPartitions refuses too many before a file is made, if the rows are cheap to read twice. The writer counts too.
func (x *execution) countPartitions(rows plan.Node, keys []plan.SortKey) error {
	cheap := true
	plan.Walk(rows, func(node plan.Node) {
		if scan, ok := node.(*plan.Scan); ok {
			_, stored := scan.Source.(*plan.Stored)
			cheap = cheap && stored
		}
	})
	if !cheap {
		return nil
	}
	partitions := &plan.Project{Input: rows}
	for _, key := range keys {
		partitions.Items = append(partitions.Items, plan.Name("key", key.Expr))
	}
	count, err := x.count(&plan.Distinct{Input: partitions})
	if err == nil && count > hive.MaxPartitions {
		return hive.ErrTooManyPartitions
	}
	return err
}

var labelWord = regexp.MustCompile(`[\pL\pN]+`)

// exportedItems returns a star followed by the keys that are computed, and the names of all the keys.
func exportedItems(keys []syntax.Item) (items []syntax.Item, names []string) {
	items = []syntax.Item{{}}
	for _, key := range keys {
		if name, ok := key.Expr.(*syntax.Name); ok && (!key.Aliased || strings.EqualFold(key.Label, name.Column)) {
			names = append(names, name.Column)
			continue
		}
		if !key.Aliased {
			key.Label, key.Aliased = strings.ToLower(strings.Join(labelWord.FindAllString(key.Label, -1), "_")), true
		}
		items, names = append(items, key), append(names, key.Label)
	}
	return items, names
}
