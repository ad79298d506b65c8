package describe

import (
	"slices"
	"strings"

	"bourse/catalog/ontology"
	"bourse/plan/value"
)

// allSystems returns the declared systems, and then those that only mappings name.
func (r Reader) allSystems() []ontology.System {
	all := slices.Clone(r.Catalog.HFO().Systems)
	for _, m := range r.visibleMappings() {
		if !slices.ContainsFunc(all, func(s ontology.System) bool { return s.Name == m.System }) {
			all = append(all, ontology.System{Name: m.System})
		}
	}
	return all
}

func (r Reader) systems() (rows []row, _ error) {
	mappings := r.visibleMappings()
	for _, s := range r.allSystems() {
		rows = append(rows, append(texts(s.Name, s.Label, s.Ontology), count(len(ofSystem(mappings, s.Name)))))
	}
	return rows, nil
}

func (r Reader) ledgers() (rows []row, _ error) {
	for _, l := range r.Catalog.HFO().Ledgers {
		rows = append(rows, texts(l.Name, l.Label, l.Ontology))
	}
	return rows, nil
}

func (r Reader) datasets() (rows []row, _ error) {
	for _, d := range r.Catalog.HFO().Datasets {
		rows = append(rows, texts(d.Key(), d.Ledger, d.Table(), d.Label, d.FIBO, d.Ontology))
	}
	return rows, nil
}

func (r Reader) keys() (rows []row, _ error) {
	mappings := r.visibleMappings()
	for _, s := range r.allSystems() {
		for _, d := range r.Catalog.HFO().Datasets {
			into := ofDataset(ofSystem(mappings, s.Name), d)
			for _, c := range d.Columns {
				key := strings.Join([]string{s.Name, d.Key(), c.Name}, "-")
				rows = append(rows, append(texts(key, s.Name, d.Ledger, d.Key(), c.Name, string(c.Kind), c.Type().String(), c.Label, c.FIBO, c.Ontology),
					value.OfBool(isMapped(into, c.Name))))
			}
		}
	}
	return rows, nil
}

func (r Reader) synonyms() (rows []row, _ error) {
	for _, d := range r.Catalog.HFO().Datasets {
		for _, c := range append([]ontology.Column{{Term: d.Term}}, d.Columns...) {
			for _, s := range c.Synonyms {
				rows = append(rows, texts(d.Key(), c.Name, s.Text, s.Language, s.System, s.Ontology))
			}
		}
	}
	return rows, nil
}
