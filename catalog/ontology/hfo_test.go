package ontology

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"bourse/catalog/ontology/rdf"
	"bourse/storage/filetree"
)

func TestTarget(t *testing.T) {
	system, d, err := Shipped().Target("newerp-ar-inv")
	if err != nil || system != "NEWERP" || d.Table() != "ar_inv" || d.Column("amount").Type().Scale != 4 {
		t.Fatalf("got %q, %v, %v", system, d, err)
	}
	for _, bad := range []string{"", "AR-INV", "SAGE-AR-NONE", "SAGE-AR-INV-AMOUNT", "a b-AR-INV"} {
		if _, _, err := Shipped().Target(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestShippedIRIsAreDeclaredInFIBO(t *testing.T) {
	const dir = "../../../shared/data/fibo"
	if _, err := os.Stat(dir); err != nil {
		t.Skip("needs data/fibo from ../shared, which is absent")
	}
	content, err := Load(treeAt(t, dir), []string{"*.rdf"})
	if err != nil {
		t.Fatal(err)
	}
	graph, err := rdf.Unpack(content.Graph)
	if err != nil {
		t.Fatal(err)
	}
	current := map[string]bool{"": true}
	for _, term := range graph.Terms() {
		current[term.IRI] = !term.Deprecated
	}
	for _, d := range Shipped().Datasets {
		for _, c := range append([]Column{{Term: d.Term}}, d.Columns...) {
			if !current[c.FIBO] {
				t.Errorf("%s %s: %s is not declared, or is deprecated", d.Key(), c.Name, c.FIBO)
			}
		}
	}
}

func treeAt(t *testing.T, dir string) *filetree.Tree {
	t.Helper()
	tree, err := filetree.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tree.Close() })
	return tree
}

func TestEncodings(t *testing.T) {
	const body = `<rdf:Description xmlns:rdf="` + rdf.RDF + `" rdf:about="e:s" rdf:value="é"/>`
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + body)
	latin := strings.ReplaceAll(body, "é", "\xe9")
	for raw, readable := range map[string]bool{"\ufeff" + body: true, wide: true, `<?xml version="1.0" encoding="ISO-8859-1"?>` + latin: true, latin: false} {
		var graph rdf.Graph
		text, err := decode([]byte(raw))
		if err == nil {
			err = graph.Read("f.rdf", text)
		}
		if readable != (err == nil) || readable && graph.Triples[0].Object != "é" {
			t.Errorf("%q gave %v, %v", raw, graph.Triples, err)
		}
	}
}

func TestExtendLeavesItsReceiverAlone(t *testing.T) {
	before := len(Shipped().Dataset("AR-INV").Column("AMOUNT").Synonyms)
	h, err := Shipped().Extend("mine", "datasets: [{name: ar-inv, columns: [{name: amount, synonyms: {de: [Betrag]}}, {name: po, type: ID}]}]")
	if err != nil {
		t.Fatal(err)
	}
	old, extended := Shipped().Dataset("AR-INV"), h.Dataset("AR-INV")
	if len(old.Column("AMOUNT").Synonyms) != before || old.Column("PO") != nil {
		t.Error("the shipped HFO changed")
	}
	if len(extended.Column("AMOUNT").Synonyms) != before+1 || extended.Column("PO").Kind != ID {
		t.Errorf("got %v", extended)
	}
}

func TestBadExtensions(t *testing.T) {
	for text, want := range map[string]string{
		"dataset: []":                "line 1: unknown field 'dataset'; write systems, ledgers or datasets",
		"# nothing":                  "has no systems",
		"systems:\n\tA: b":           "plain spaces",
		"systems: [A]":               "expected a shape",
		"systems: {A-B: x}":          "is not a name",
		"datasets: [{name: INV}]":    "LEDGER-DATASET",
		"datasets: [{name: AR-NEW}]": "needs columns",
		"datasets: [{name: AR-INV, columns: [{name: AMOUNT, type: text}]}]":        "cannot change",
		"datasets: [{name: AR-INV, columns: [{name: X, type: float}]}]":            "one of [currency date",
		"datasets: [{name: AR-INV, columns: [{name: row_id, type: id}]}]":          "already has a column",
		"datasets: [{name: A-B, identity: [Y], columns: [{name: X, type: id}]}]":   "not one of its columns",
		"datasets: [{name: A_B-C, columns: [{name: X, type: id}]}, {name: A-B_C}]": "already has the table a_b_c",
	} {
		if _, err := Shipped().Extend("mine", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
