// Package changelog tells the changes of rows as pairs of an HFO key and a value, and keeps those of the warehouse in order.
package changelog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bourse/catalog/ontology"
	"bourse/sqlerr"
)

// Format is the name of this form in a source's or a sink's options.
const Format = "hfo"

// The actions that start a key.
const (
	Insert = "INSERT"
	Change = "CHANGE"
	Delete = "DELETE"
)

var actions = []string{Insert, Change, Delete}

// Key is ACTION-SYSTEM-LEDGER-DATASET-ROW-COLUMN.
type Key struct {
	Action, System string
	// Dataset is such as AR-INV.
	Dataset string
	Row     int64
	Column  string
}

func (k Key) String() string {
	return k.Action + "-" + k.System + "-" + k.Dataset + "-" + strconv.FormatInt(k.Row, 10) + "-" + k.Column
}

// ParseKey reads a key in any letter case. That of a delete need name no column.
func ParseKey(text string) (Key, error) {
	const beforeColumn = 5
	parts := strings.SplitN(strings.ToUpper(strings.TrimSpace(text)), "-", beforeColumn+1)
	if len(parts) == beforeColumn && parts[0] == Delete {
		parts = append(parts, "")
	}
	if len(parts) > beforeColumn && slices.Contains(actions, parts[0]) && !slices.Contains(parts[:beforeColumn], "") {
		if row, err := strconv.ParseUint(parts[4], 10, 63); err == nil && (parts[5] != "" || parts[0] == Delete) {
			return Key{parts[0], parts[1], parts[2] + "-" + parts[3], int64(row), parts[5]}, nil
		}
	}
	return Key{}, fmt.Errorf("the key %.80q is not of the form INSERT-SAGE-AR-INV-14963-AMOUNT, with INSERT, CHANGE or DELETE", text)
}

// AnyRow is the Row of a Prefix that names none.
const AnyRow = -1

// Prefix chooses keys by whole parts. An empty part matches anything.
type Prefix struct {
	Action, System, Ledger, Name string
	Row                          int64
	Column                       string
}

// ParsePrefix reads [ACTION-]SYSTEM[-LEDGER[-DATASET[-ROW][-COLUMN]]], in which * stands for any part. Before one of the
// ontology's datasets the system may be left out.
func ParsePrefix(text string, hfo *ontology.HFO) (Prefix, error) {
	parts := strings.Split(strings.ToUpper(strings.TrimRight(strings.TrimSpace(text), "-%*")), "-")
	next := func() (part string) {
		if len(parts) > 0 {
			part, parts = strings.Trim(parts[0], "*%"), parts[1:]
		}
		return part
	}
	startsWithDataset := func(parts []string) bool { return len(parts) > 1 && hfo.Dataset(parts[0]+"-"+parts[1]) != nil }
	p := Prefix{Row: AnyRow}
	if slices.Contains(actions, parts[0]) {
		p.Action = next()
	}
	if !startsWithDataset(parts) || startsWithDataset(parts[1:]) {
		p.System = next()
	}
	p.Ledger, p.Name, p.Column = next(), next(), next()
	if row, err := strconv.ParseUint(p.Column, 10, 63); err == nil {
		p.Row, p.Column = int64(row), next()
	} else if p.Column == "" {
		p.Column = next()
	}
	if len(parts) > 0 {
		return p, sqlerr.New(sqlerr.WrongArguments, "'%.80s' is not the start of an HFO key, such as 'SAGE-AR-INV' or 'CHANGE-SAGE-AR-INV-14963'", text)
	}
	return p, nil
}

// Dataset is empty unless the prefix names one.
func (p Prefix) Dataset() string {
	if p.Ledger == "" || p.Name == "" {
		return ""
	}
	return p.Ledger + "-" + p.Name
}

// Renamed returns the system under which the prefix shows one: the warehouse has the rows of all.
func (p Prefix) Renamed(system string) string {
	if p.System == ontology.Warehouse {
		return p.System
	}
	return system
}

func fits(wanted, part string) bool { return wanted == "" || wanted == part }

// Covers reports whether the prefix may match a key with this action, system and dataset.
func (p Prefix) Covers(k Key) bool {
	ledger, name, _ := strings.Cut(k.Dataset, "-")
	return fits(p.Action, k.Action) && fits(p.System, k.System) && fits(p.Ledger, ledger) && fits(p.Name, name)
}

// Matches reports whether the prefix chooses a key.
func (p Prefix) Matches(k Key) bool {
	return p.Covers(k) && (p.Row == AnyRow || p.Row == k.Row) && fits(p.Column, k.Column)
}
