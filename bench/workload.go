package main

import (
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"strings"
)

// workload is tables and queries that Bourse, bare DuckDB, ClickHouse and MySQL all take.
type workload struct {
	name string
	// fill writes each table's Parquet file into a directory.
	fill func(l *lab, files string, bare *engine) ([]table, error)
	// inBourse and inMySQL are run after loading, untimed.
	inBourse, inMySQL []string
	// keylessBare leaves out bare DuckDB's primary keys, where they would only slow its load.
	keylessBare bool
	queries     []string
	goal        target
}

// table is a CREATE TABLE, and the path of its rows.
type table struct{ create, parquet string }

func (t table) name() string { return strings.Fields(t.create)[2] }

func tableIn(files, create string) table {
	t := table{create: create}
	t.parquet = filepath.Join(files, t.name()+".parquet")
	return t
}

// generated fills tables from pairs of a CREATE TABLE and DuckDB's query for its rows.
func generated(definitions func(*lab) [][2]string) func(*lab, string, *engine) ([]table, error) {
	return func(l *lab, files string, bare *engine) (tables []table, _ error) {
		for _, definition := range definitions(l) {
			t := tableIn(files, definition[0])
			if err := bare.exec("COPY (" + definition[1] + ") TO " + quote(t.parquet)); err != nil {
				return nil, err
			}
			tables = append(tables, t)
		}
		return tables, nil
	}
}

// loaded is a workload in Bourse, and in bare DuckDB, which judges every answer.
type loaded struct {
	files     string
	tables    []table
	own, bare *engine
}

func (l *lab) load(w workload) (d loaded, err error) {
	if d.files, err = l.directory(); err != nil {
		return d, err
	}
	if d.bare, err = l.bareDuckDB(); err != nil {
		return d, err
	}
	if d.tables, err = w.fill(l, d.files, d.bare); err != nil {
		return d, err
	}
	own, err := l.startBourse(serving{files: d.files})
	if err != nil {
		return d, err
	}
	d.own = own.engine
	for _, t := range d.tables {
		insert, bareCreate := "INSERT INTO "+t.name()+" SELECT * FROM ", t.create
		if w.keylessBare {
			bareCreate = primaryKey.ReplaceAllString(t.create, "")
		}
		err := errors.Join(
			d.own.exec(t.create, insert+"read_file("+quote(filepath.Base(t.parquet))+")"),
			d.bare.exec(bareCreate, insert+quote(t.parquet), "CHECKPOINT"),
		)
		if err != nil {
			return d, err
		}
	}
	return d, d.own.exec(w.inBourse...)
}

// answerer is an engine that can be timed on a query.
type answerer interface {
	check(bare *engine, query string) error
	fetching(query string) contender
}

// run compares Bourse with bare DuckDB, and then with ClickHouse, whose failure costs only its own figure.
func (w workload) run(l *lab) ([]figure, error) {
	d, err := l.load(w)
	if err != nil {
		return nil, err
	}
	first, err := l.total(w, d, d.bare.name, d.bare, w.goal)
	if err != nil {
		return nil, err
	}
	clickHouse, err := l.startClickHouse()
	for i := 0; i < len(d.tables) && err == nil; i++ {
		err = clickHouse.load(d.tables[i])
	}
	if err != nil {
		return first, err
	}
	second, err := l.total(w, d, "ClickHouse", clickHouse, target{})
	return append(first, second...), err
}

// total checks each query's answers, which also warms both sides, and compares the sums of the best times.
func (l *lab) total(w workload, d loaded, peerName string, peer answerer, goal target) ([]figure, error) {
	var ownTotal, peerTotal timing
	var faults []error
	for i, query := range w.queries {
		err := d.own.check(d.bare, query)
		if err == nil && peer != d.bare {
			err = peer.check(d.bare, query)
		}
		var best []timing
		if err == nil {
			best, err = l.race(d.own.fetching(query), peer.fetching(query))
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("query %d, against %s: %w", i+1, peerName, err))
			continue
		}
		f := timeFigure("", best[0], peerName, best[1], goal)
		log.Printf("  Q%-2d %7.1f ms against %s's %7.1f: %.2f, CPU %.2f", i+1, f.own, peerName, f.peer, f.ratio(), f.cpuRatio)
		ownTotal, peerTotal = ownTotal.plus(best[0]), peerTotal.plus(best[1])
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	return []figure{timeFigure(w.name, ownTotal, peerName, peerTotal, goal)}, nil
}
