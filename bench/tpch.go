package main

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"
)

var (
	//go:embed tpch/schema.sql
	tpchSchema string
	//go:embed tpch/queries.sql
	tpchScript string

	tpchQueries = statementsOf(tpchScript)
	primaryKey  = regexp.MustCompile(`,\s*PRIMARY KEY \([^)]*\)`)
)

func statementsOf(script string) []string {
	return strings.Split(strings.TrimSuffix(script, ";\n"), ";\n")
}

var tpch = workload{
	name: "TPC-H at scale 1, all 22 queries", fill: generateTPCH, keylessBare: true, queries: tpchQueries, goal: atMost(1.25),
	// These are the foreign keys, which TPC-H allows. Without them some queries take MySQL hours.
	inMySQL: []string{
		"ALTER TABLE lineitem ADD INDEX (l_partkey, l_suppkey), ADD INDEX (l_suppkey)", "ALTER TABLE orders ADD INDEX (o_custkey)",
		"ALTER TABLE partsupp ADD INDEX (ps_suppkey)", "ALTER TABLE customer ADD INDEX (c_nationkey)", "ALTER TABLE supplier ADD INDEX (s_nationkey)",
	},
}

func generateTPCH(l *lab, files string, _ *engine) (tables []table, _ error) {
	generator, err := l.pythonTool("tpchgen-cli", "tpchgen-cli==4.0.0")
	if err != nil {
		return nil, err
	}
	for _, create := range statementsOf(tpchSchema) {
		tables = append(tables, tableIn(files, create))
	}
	const leastScale = 0.01 // Below it, the generator repeats keys.
	_, err = l.output(generator, "parquet", "--quiet", "--scale-factor", fmt.Sprint(max(l.scale, leastScale)), "--output-dir", files)
	return tables, err
}
