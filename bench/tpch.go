package main

import (
	_ "embed"
	"errors"
	"fmt"
	"log"
	"path/filepath"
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

// loadTPCH gives bare DuckDB no primary keys: their indexes would only slow its load, and no query would use them.
func (l *lab) loadTPCH() (own, bare *engine, err error) {
	generator, err := l.pythonTool("tpchgen-cli")
	if err != nil {
		return nil, nil, err
	}
	files, err := l.directory()
	if err != nil {
		return nil, nil, err
	}
	if _, err := l.output(generator, "parquet", "--quiet", "--scale-factor", fmt.Sprint(l.scale), "--output-dir", files); err != nil {
		return nil, nil, err
	}
	bourse, err := l.startBourse(serving{files: files})
	if err != nil {
		return nil, nil, err
	}
	if bare, err = l.bareDuckDB(); err != nil {
		return nil, nil, err
	}
	for _, create := range statementsOf(tpchSchema) {
		table := strings.Fields(create)[2]
		insert, file := "INSERT INTO "+table+" SELECT * FROM ", table+".parquet"
		err := errors.Join(
			bourse.exec(create, insert+"read_file("+quote(file)+")"),
			bare.exec(primaryKey.ReplaceAllString(create, ""), insert+quote(filepath.Join(files, file)), "CHECKPOINT"),
		)
		if err != nil {
			return nil, nil, err
		}
	}
	return bourse.engine, bare, nil
}

func tpch(l *lab) ([]figure, error) {
	own, bare, err := l.loadTPCH()
	if err != nil {
		return nil, err
	}
	return l.totalAgainstBare("TPC-H, all queries", own, bare, tpchQueries, atMost(1.25))
}

// totalAgainstBare checks and times each query, and compares the totals.
func (l *lab) totalAgainstBare(name string, own, bare *engine, queries []string, goal target) ([]figure, error) {
	var ownTotal, bareTotal timing
	var faults []error
	for i, query := range queries {
		ownTime, bareTime, err := l.againstBare(own, bare, query)
		if err != nil {
			faults = append(faults, fmt.Errorf("query %d: %w", i+1, err))
			continue
		}
		f := timeFigure("", ownTime, bare.name, bareTime, target{})
		log.Printf("  Q%-2d %7.1f ms against %7.1f: %.2f, CPU %.2f", i+1, f.own, f.peer, f.own/f.peer, f.cpuRatio)
		ownTotal, bareTotal = ownTotal.plus(ownTime), bareTotal.plus(bareTime)
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	return []figure{timeFigure(name, ownTotal, bare.name, bareTotal, goal)}, nil
}
