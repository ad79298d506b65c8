package main

import (
	"errors"
	"fmt"
	"strings"
)

// At full size MySQL would take an hour, so both sides get a share of the rows, and fewer rounds.
const mySQLShare, mySQLRounds = 20, 2

func againstMySQL(l *lab) (figures []figure, err error) {
	for _, w := range []workload{groupBy, tpch, dashboard} {
		small := &lab{ctx: l.ctx, options: l.options}
		small.scale, small.rounds = l.scale/mySQLShare, min(l.rounds, mySQLRounds)
		w.name += fmt.Sprintf(", cut to 1/%d of the rows", mySQLShare)
		more, failure := small.totalAgainstMySQL(w)
		if small.close(); errors.Is(failure, errSkipped) {
			return figures, errors.Join(err, failure)
		}
		figures, err = append(figures, more...), errors.Join(err, failure)
	}
	return figures, err
}

func (l *lab) totalAgainstMySQL(w workload) ([]figure, error) {
	d, err := l.load(w)
	if err != nil {
		return nil, err
	}
	mysql, err := l.startMySQL(d.files)
	if err != nil {
		return nil, err
	}
	for _, t := range d.tables {
		if err := copyToMySQL(d.bare, t, mysql.engine); err != nil {
			return nil, err
		}
	}
	if err := mysql.exec(w.inMySQL...); err != nil {
		return nil, err
	}
	for _, t := range d.tables {
		if err := mysql.exec("ANALYZE TABLE " + t.name()); err != nil {
			return nil, err
		}
	}
	return l.total(w, d, mysql.name, mysql, target{})
}

// copyToMySQL goes through a text file beside the table's own.
func copyToMySQL(bare *engine, t table, mysql *engine) error {
	inText := quote(strings.TrimSuffix(t.parquet, "parquet") + "tsv")
	if err := bare.exec("COPY (FROM " + quote(t.parquet) + ") TO " + inText + " (HEADER false, DELIMITER '\t', QUOTE '')"); err != nil {
		return err
	}
	return mysql.exec(t.create, "LOAD DATA INFILE "+inText+" INTO TABLE "+t.name())
}
