// Package ontology holds the hybrid financial ontology (HFO): the systems, sub-ledgers, datasets and typed columns
// that mappings write, with their synonyms and their ties to FIBO. hfo.yaml is the one that Bourse ships.
package ontology

import (
	_ "embed" // for hfo.yaml
	"slices"
	"strings"
	"sync"

	"bourse/sqlerr"
)

const (
	// Database holds the warehouse's datasets and the tables that describe the HFO.
	Database = "hfo"
	// Warehouse is the system that is the union of all others.
	Warehouse = "DW"
	// ShippedName names the ontology that Bourse ships.
	ShippedName = "hfo"
)

// HFO is the shipped vocabulary with its extensions. It never changes: Extend returns another.
// Names are in upper case, and are looked up in any case.
type HFO struct {
	Systems  []System
	Ledgers  []Ledger
	Datasets []*Dataset
}

// System is an ERP or another origin of data.
type System struct {
	Name, Label, Ontology string
}

// Ledger is a sub-ledger, such as AR.
type Ledger struct {
	Name, Label, Ontology string
}

// Dataset is one kind of record of a sub-ledger, such as AR-INV.
type Dataset struct {
	Ledger, Name string
	Term
	// Identity names the columns that usually tell one row of a system from another.
	Identity []string
	Columns  []Column
}

// Column is one typed column of a dataset.
type Column struct {
	Name string
	Kind Kind
	Term
}

// Term is what datasets and columns have in common.
type Term struct {
	Label string
	// FIBO is a full IRI, or empty.
	FIBO     string
	Synonyms []Synonym
	// Ontology names the one that declared the term.
	Ontology string
}

// Synonym is another name for a term: words of a Language such as "fr", or else the field or table name of a System.
type Synonym struct {
	Text, Language, System, Ontology string
}

//go:embed hfo.yaml
var shippedText string

// Shipped returns the HFO with no extension.
var Shipped = sync.OnceValue(func() *HFO {
	h, err := new(HFO).Extend(ShippedName, shippedText)
	if err != nil {
		panic(err)
	}
	return h
})

// Key returns LEDGER-DATASET.
func (d *Dataset) Key() string { return d.Ledger + "-" + d.Name }

// Table returns the name of the dataset's table in Database.
func (d *Dataset) Table() string { return strings.ToLower(d.Ledger + "_" + d.Name) }

// Column returns the column of that name, or nil.
func (d *Dataset) Column(name string) *Column {
	if i := slices.IndexFunc(d.Columns, func(c Column) bool { return strings.EqualFold(c.Name, name) }); i >= 0 {
		return &d.Columns[i]
	}
	return nil
}

// ColumnNames returns the names of the dataset's columns, in order.
func (d *Dataset) ColumnNames() (names []string) {
	for _, c := range d.Columns {
		names = append(names, c.Name)
	}
	return names
}

// Dataset returns the dataset with a key such as AR-INV or a table such as ar_inv, or nil.
func (h *HFO) Dataset(name string) *Dataset {
	for _, d := range h.Datasets {
		if strings.EqualFold(d.Key(), name) || strings.EqualFold(d.Table(), name) {
			return d
		}
	}
	return nil
}

// Target splits SYSTEM-LEDGER-DATASET. The system need not be declared, and comes back in upper case.
func (h *HFO) Target(key string) (system string, d *Dataset, err error) {
	system, rest, _ := strings.Cut(strings.ToUpper(strings.TrimSpace(key)), "-")
	if !isName(system) || strings.Count(rest, "-") != 1 {
		return "", nil, sqlerr.New(sqlerr.WrongArguments, "'%s' is not SYSTEM-LEDGER-DATASET, such as 'SAGE-AR-INV'. A system's name has letters, digits and _", key)
	}
	if d = h.Dataset(rest); d == nil {
		var keys []string
		for _, known := range h.Datasets {
			keys = append(keys, known.Key())
		}
		return "", nil, sqlerr.New(sqlerr.WrongArguments, "The HFO has no dataset %s. It has %s", rest, strings.Join(keys, ", "))
	}
	return system, d, nil
}
