package parsers

import (
	"reflect"
	"testing"

	"bourse/catalog/ontology"
	"bourse/changelog"
	"bourse/testdata/fuzztest"
)

func FuzzOntologyExtensions(f *testing.F) {
	const base = "datasets: [{name: AR-INV, columns: [{name: AMOUNT, type: money, synonyms: [sum]}]}]"
	seeds := []string{
		"systems:\n  ODOO: Odoo\nledgers: {FA: Assets}\n---\ndatasets:\n  - name: ar-inv\n    columns:\n      - {name: amount, synonyms: {de: [Betrag]}, fields: {X: [y]}}\n",
		"datasets:\n- &d {name: FA-ASSET, fibo: FND/A, identity: [ID], columns: [&c {name: ID, type: id}, {<<: *c, name: É}]}\n- *d\n",
	}
	build := func() *ontology.HFO { return fuzztest.Must(new(ontology.HFO).Extend("base", base)) }
	fuzztest.Text(f, seeds, func(t *testing.T, text string) {
		before := build()
		after, err := before.Extend("more", text)
		if !reflect.DeepEqual(before, build()) {
			t.Errorf("%q changes what it extends", text)
		}
		if err != nil {
			return
		}
		for _, dataset := range after.Datasets {
			if _, found, err := after.Target("X-" + dataset.Key()); found != dataset || len(dataset.Columns) == 0 {
				t.Errorf("no mapping can write %s: %v", dataset.Key(), err)
			}
		}
	})
}

func FuzzHFOKeys(f *testing.F) {
	hfo := ontology.Shipped()
	fuzztest.Text(f, []string{"change-SAGE-AR-INV-14963-AMOUNT", "DELETE-X-AR-INV-1", "AR-INV-*-AMOUNT%"}, func(t *testing.T, text string) {
		if prefix, err := changelog.ParsePrefix(text, hfo); err == nil && prefix.Row < changelog.AnyRow {
			t.Errorf("%q is %+v", text, prefix)
		}
		if key, err := changelog.ParseKey(text); err == nil {
			if again, err := changelog.ParseKey(key.String()); again != key {
				t.Errorf("%q is %+v, and then %+v: %v", text, key, again, err)
			}
		}
	})
}
