package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

const (
	invoicesTable = `CREATE TABLE factures (piece VARCHAR(12) PRIMARY KEY, tiers VARCHAR(8), nom VARCHAR(40), date_piece DATE,
		echeance DATE, montant DECIMAL(12,2), devise CHAR(3))`
	invoicesMapping = `CREATE MAPPING sage FROM factures TO 'SAGE-AR-INV' (INVOICE_ID = piece, CUST_ID = tiers, CUST_NAME = nom,
		INV_DATE = date_piece, DUE_DATE = echeance, AMOUNT = montant, CURRENCY = devise)`
	invoicesCube = `CREATE CUBE receivables FROM hfo.ar_inv
		DIMENSIONS (cust_name, currency, HIERARCHY period (YEAR(inv_date) AS yr, QUARTER(inv_date) AS qtr, MONTH(inv_date) AS mon))
		MEASURES (SUM(amount) AS total, COUNT(*) AS invoices)`
	bareCube = `CREATE TABLE receivables AS SELECT nom AS cust_name, devise AS currency, year(date_piece) AS yr, quarter(date_piece) AS qtr,
		month(date_piece) AS mon, sum(montant) AS total, count(*) AS invoices FROM factures GROUP BY ALL`
	loadInvoices = "LOAD DATA INFILE 'factures.csv' INTO TABLE factures FIELDS TERMINATED BY ',' IGNORE 1 LINES"
	invoiceCells = "SELECT cust_name, currency, yr, qtr, mon, CAST(total * 100 AS BIGINT), invoices FROM receivables"
	// madeInvoices has 500 customers, three currencies and three years.
	madeInvoices = `SELECT printf('F%%07d', i) AS piece, printf('C%%04d', hash(i) %% 500) AS tiers, 'Client ' || hash(i) %% 500 AS nom,
		DATE '2021-01-01' + (i * 1095 // %[1]d)::INTEGER AS date_piece, date_piece + 30 AS echeance,
		((hash(i, 1) %% 2000000)::DECIMAL(12,0) * 0.01)::DECIMAL(12,2) AS montant, ['EUR', 'USD', 'MAD'][1 + i %% 3] AS devise FROM range(%[1]d) AS r(i)`
)

// invoices gives each round a new server and a new database file, so that no row has a number yet.
func invoices(l *lab) ([]figure, error) {
	files, err := l.directory()
	if err != nil {
		return nil, err
	}
	bare, err := l.bareDuckDB()
	if err != nil {
		return nil, err
	}
	file := quote(filepath.Join(files, "factures.csv"))
	if err := bare.exec("COPY (" + fmt.Sprintf(madeInvoices, l.scaled(500_000)) + ") TO " + file); err != nil {
		return nil, err
	}
	var peak int64
	peer := func() (timing, error) {
		if bare, err = l.bareDuckDB(); err != nil {
			return timing{}, err
		}
		return measure(bare.pid, func() error {
			return bare.exec("CREATE TABLE factures AS FROM read_csv("+file+", types = {montant: 'DECIMAL(12,2)'})", bareCube)
		})
	}
	own := func() (timing, error) {
		took, used, err := l.mapInvoices(files, bare)
		peak = max(peak, used)
		return took, err
	}
	best, err := l.race(peer, own)
	if err != nil {
		return nil, err
	}
	return []figure{
		timeFigure("500,000 invoices from file to cube", best[1], bare.name, best[0], atMost(4)),
		{name: "Peak memory of those invoices", unit: "MB", own: float64(peak) / 1e6, peerName: "the limit", peer: 1000, target: atMost(1)},
	}, nil
}

// mapInvoices loads the file through a mapping into a cube, and checks that against bare DuckDB's.
func (l *lab) mapInvoices(files string, bare *engine) (took timing, peakBytes int64, _ error) {
	own, err := l.startBourse(serving{files: files})
	if err != nil {
		return took, 0, err
	}
	defer own.stop()
	if err := own.exec(invoicesTable, invoicesMapping, invoicesCube); err != nil {
		return took, 0, err
	}
	took, err = measure(own.pid, func() error { return own.exec(loadInvoices) })
	got, gotErr := digest(own.engine, strings.Replace(invoiceCells, "BIGINT", "SIGNED", 1))
	want, wantErr := digest(bare, invoiceCells)
	peakBytes, peakErr := own.peakBytes()
	if err = errors.Join(err, gotErr, wantErr, peakErr); err == nil && got != want {
		err = errors.New("wrong answer: the cube differs from bare DuckDB's")
	}
	return took, peakBytes, err
}
