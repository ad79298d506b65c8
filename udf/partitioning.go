package udf

import (
	"context"
	"regexp"
	"strings"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/partition"
	"bourse/udf/profile"
)

var (
	partitioningSignature = Signature{Function: "advise_partitioning", Positional: 3, Parameters: []Parameter{
		subjectTable,
		{
			Name: "parts", Kind: IntegerParameter, Default: "16", Range: Range{Min: 2, Max: 256},
			Synonyms: []string{"partitions", "num_partitions", "regions", "buckets", "n"}, Summary: "how many parts are wanted",
		},
		{
			Name: "target", Default: "both", Choices: []string{"both", partition.Parquet, partition.HBase, "export", "files"},
			Synonyms: []string{"engine", "format"}, Summary: "where the statements write; 'export' and 'files' mean 'parquet'",
		},
		{Name: "columns", Kind: ColumnParameter, Synonyms: []string{"by", "key", "keys", "partition_by"}, Summary: "the only columns to partition by"},
		{
			Name: "zookeeper", Default: "127.0.0.1:2181", Synonyms: []string{"hbase", "connection", "quorum"},
			Summary: "HBase's ZooKeeper, as the statements should name it; it is not contacted",
		},
		subjectSample, subjectPath,
	}}
	partitioningFields = []storage.Field{
		{Name: "ranking", Type: value.BigInt, NotNull: true},
		{Name: "strategy", Type: value.VarChar(32), NotNull: true},
		{Name: "target", Type: value.VarChar(8), NotNull: true},
		{Name: "columns", Type: value.LongText, NotNull: true},
		{Name: "parts", Type: value.BigInt, NotNull: true},
		{Name: "imbalance", Type: value.DoubleType, NotNull: true},
		{Name: "largest_share", Type: value.DoubleType, NotNull: true},
		{Name: "reason", Type: value.LongText, NotNull: true},
		{Name: "statement", Type: value.LongText, NotNull: true},
		{Name: "row_key", Type: value.LongText},
		{Name: "salt", Type: value.BigInt},
		{Name: "split_points", Type: value.LongText},
	}
	zooKeeperQuorum = regexp.MustCompile(`^(?:hbase://)?([\w.:,\[\]-]+)/?$`)
)

func init() {
	Register(&Function{
		Signature: &partitioningSignature, Page: "profiling.md", Results: partitioningFields, Returns: "one row for each layout, the best first",
		Summary: "Ranks ways to partition a table or a file, each with its predicted imbalance and a statement that writes it to Parquet or HBase.",
		Example: WithPrices + "SELECT strategy, imbalance, statement FROM advise_partitioning(TABLE prices, parts => 2)",
		Bind:    bindPartitioning,
	})
}

func bindPartitioning(_ context.Context, call Call) (*Bound, error) {
	subject, err := matchSubject(&partitioningSignature, call)
	if err != nil {
		return nil, err
	}
	quorum := zooKeeperQuorum.FindStringSubmatch(subject.Text("zookeeper"))
	if quorum == nil {
		return nil, partitioningSignature.Errorf("zookeeper must be like 'zk1:2181,zk2:2181', with no table or options")
	}
	request := partition.Request{From: subject.from, Name: subject.name, Parts: int(subject.Integer("parts")), ZooKeeper: quorum[1]}
	if target := subject.Text("target"); target == partition.HBase {
		request.Target = target
	} else if target != "both" {
		request.Target = partition.Parquet
	}
	open := func(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
		table, err := subject.profile(ctx, inputs)
		if err != nil {
			return storage.Source{}, err
		}
		advice, err := subject.advise(ctx, table, request)
		return storage.FromRows(partitioningFields, partitioningRows(advice)), err
	}
	return &Bound{Fields: partitioningFields, Inputs: subject.inputs, Open: open}, nil
}

func (s *profileSubject) advise(ctx context.Context, table *profile.Table, request partition.Request) ([]partition.Advice, error) {
	// A file's columns are known only now.
	arguments := s.clone()
	fields := make([]storage.Field, len(table.Columns))
	for i, c := range table.Columns {
		fields[i] = c.Field
	}
	arguments.slot(subjectTable.Name).written.Table = fields
	positions, err := arguments.Columns("columns", subjectTable.Name)
	if err != nil {
		return nil, err
	}
	for _, i := range positions {
		request.Only = append(request.Only, table.Columns[i])
	}
	if table.Rows == 0 {
		return nil, s.signature.Errorf("%s has no rows, so there is nothing to judge a layout by", strings.TrimSuffix(s.from, " AS given"))
	}
	advice, err := partition.Advise(ctx, table, request)
	if err == nil && len(advice) == 0 {
		err = s.signature.Errorf("no column can divide the rows: it takes a number, a time or a short text that has more than one value")
	}
	return advice, err
}

func partitioningRows(advice []partition.Advice) (rows [][]value.Value) {
	for i, one := range advice {
		salt := value.NullValue
		if one.Target == partition.HBase {
			salt = value.OfInt(int64(one.Salt))
		}
		rows = append(rows, []value.Value{
			value.OfInt(int64(i + 1)), value.OfText(one.Strategy), value.OfText(one.Target), listOrNull(partition.Names(one.Columns)),
			value.OfInt(int64(one.Parts)), toFourPlaces(one.Imbalance), value.OfFloat(one.LargestShare), value.OfText(one.Reason),
			value.OfText(one.Statement), listOrNull(one.RowKey), salt, listOrNull(one.Splits),
		})
	}
	return rows
}
