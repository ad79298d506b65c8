package ontology

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// FIBO begins every FIBO IRI. A file may leave it out.
const FIBO = "https://spec.edmcouncil.org/fibo/ontology/"

// The limits of one HFO.
const (
	maxDatasets = 200
	maxColumns  = 200
)

// reservedColumns follow the HFO's own in every warehouse table.
var reservedColumns = []string{"SOURCE_SYSTEM", "ROW_ID", "MAPPING"}

// A name has no hyphen, which joins the parts of a key.
var isName = regexp.MustCompile(`^[\pL\pN_]{1,30}$`).MatchString

// document is the form of hfo.yaml and of its extensions.
type document struct {
	Systems  map[string]string
	Ledgers  map[string]string
	Datasets []datasetEntry
}

type termEntry struct {
	Name, Label, FIBO string
	Synonyms          byLanguage
	Fields            map[string][]string
}

// byLanguage may be written as a plain list, whose language is "any".
type byLanguage map[string][]string

func (b *byLanguage) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.SequenceNode {
		return node.Decode((*map[string][]string)(b))
	}
	var words []string
	err := node.Decode(&words)
	*b = byLanguage{"any": words}
	return err
}

type datasetEntry struct {
	termEntry `yaml:",inline"`
	Identity  []string
	Columns   []columnEntry
}

type columnEntry struct {
	termEntry `yaml:",inline"`
	Type      Kind
}

// Extend returns the HFO with what the YAML text of an ontology adds. What exists gains synonyms, and a label or an
// IRI if it had none. Nothing changes its type.
func (h *HFO) Extend(ontology, text string) (*HFO, error) {
	next := &HFO{Systems: slices.Clone(h.Systems), Ledgers: slices.Clone(h.Ledgers), Datasets: slices.Clone(h.Datasets)}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	for entries := 0; ; {
		var doc document
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) && entries == 0 {
			return nil, errors.New("it has no systems, ledgers or datasets")
		} else if errors.Is(err, io.EOF) {
			return next, nil
		} else if err != nil {
			return nil, explainYAML(err)
		}
		entries += len(doc.Systems) + len(doc.Ledgers) + len(doc.Datasets)
		if err := next.add(ontology, doc); err != nil {
			return nil, err
		}
	}
}

var unknownField = regexp.MustCompile(`field (.+) not found in type ontology\.(\w+)`)

// explainYAML puts the format's words in place of Go's.
func explainYAML(err error) error {
	var mismatch *yaml.TypeError
	if !errors.As(err, &mismatch) {
		return fmt.Errorf("%s. Write YAML, indented with plain spaces", strings.TrimPrefix(err.Error(), "yaml: "))
	}
	first := mismatch.Errors[0]
	line, _, _ := strings.Cut(first, ":")
	if m := unknownField.FindStringSubmatch(first); m != nil {
		return fmt.Errorf("%s: unknown field '%s'; write %s", line, m[1], map[string]string{
			"document":     "systems, ledgers or datasets",
			"datasetEntry": "name, label, fibo, synonyms, fields, identity or columns",
			"columnEntry":  "name, type, label, fibo, synonyms or fields",
		}[m[2]])
	}
	if strings.Contains(first, "cannot unmarshal") {
		return fmt.Errorf("%s: expected a shape such as {systems: {ODOO: Odoo}, datasets: [{name: AR-INV, columns: [{name: AMOUNT, fields: {ODOO: [amount_total]}}]}]}", line)
	}
	return errors.New(first)
}

func (h *HFO) add(ontology string, doc document) error {
	for _, name := range slices.Sorted(maps.Keys(doc.Systems)) {
		if err := h.addSystem(System{strings.ToUpper(name), doc.Systems[name], ontology}); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(doc.Ledgers)) {
		if err := h.addLedger(Ledger{strings.ToUpper(name), doc.Ledgers[name], ontology}); err != nil {
			return err
		}
	}
	for _, entry := range doc.Datasets {
		if err := h.addDataset(ontology, entry); err != nil {
			return fmt.Errorf("dataset '%s': %w", entry.Name, err)
		}
	}
	return nil
}

func checkName(name string) error {
	if !isName(name) {
		return fmt.Errorf("'%s' is not a name: write 1 to 30 letters, digits and _", name)
	}
	return nil
}

func (h *HFO) addSystem(s System) error {
	if !slices.ContainsFunc(h.Systems, func(known System) bool { return known.Name == s.Name }) {
		h.Systems = append(h.Systems, s)
	}
	return checkName(s.Name)
}

func (h *HFO) addLedger(l Ledger) error {
	if !slices.ContainsFunc(h.Ledgers, func(known Ledger) bool { return known.Name == l.Name }) {
		h.Ledgers = append(h.Ledgers, l)
	}
	return checkName(l.Name)
}

func (h *HFO) addDataset(ontology string, entry datasetEntry) error {
	ledger, name, found := strings.Cut(strings.ToUpper(entry.Name), "-")
	if !found {
		return errors.New("write its name as LEDGER-DATASET, such as AR-INV")
	}
	if err := cmp.Or(h.addLedger(Ledger{Name: ledger, Ontology: ontology}), checkName(name)); err != nil {
		return err
	}
	d := &Dataset{Ledger: ledger, Name: name, Term: Term{Ontology: ontology}}
	switch old := h.Dataset(d.Table()); {
	case old == nil && len(h.Datasets) == maxDatasets:
		return fmt.Errorf("the HFO holds at most %d datasets", maxDatasets)
	case old == nil:
		h.Datasets = append(h.Datasets, d)
	case old.Key() != d.Key():
		return fmt.Errorf("%s already has the table %s", old.Key(), d.Table())
	default:
		*d = *old
		d.Columns = slices.Clone(old.Columns)
		h.Datasets[slices.Index(h.Datasets, old)] = d
	}
	for _, column := range entry.Columns {
		if err := h.addColumn(ontology, d, column); err != nil {
			return fmt.Errorf("column '%s': %w", column.Name, err)
		}
	}
	if len(d.Columns) == 0 {
		return errors.New("it is new, so it needs columns")
	}
	if d.Identity == nil {
		for _, name := range entry.Identity {
			if d.Column(name) == nil {
				return fmt.Errorf("its identity names '%s', which is not one of its columns", name)
			}
			d.Identity = append(d.Identity, strings.ToUpper(name))
		}
	}
	return h.describe(ontology, &d.Term, entry.termEntry)
}

func (h *HFO) addColumn(ontology string, d *Dataset, entry columnEntry) error {
	name, kind := strings.ToUpper(entry.Name), Kind(strings.ToLower(string(entry.Type)))
	_, known := sqlTypes[kind]
	switch c := d.Column(name); {
	case c != nil && kind != "" && kind != c.Kind:
		return fmt.Errorf("it has the type %s, which cannot change", c.Kind)
	case c != nil:
	case slices.Contains(reservedColumns, name):
		return errors.New("every warehouse table already has a column of that name")
	case !known && kind != "":
		return fmt.Errorf("'%s' is not a type of the HFO: write one of %s", entry.Type, slices.Sorted(maps.Keys(sqlTypes)))
	case !known:
		return fmt.Errorf("it is new, so it needs a type, one of %s", slices.Sorted(maps.Keys(sqlTypes)))
	case len(d.Columns) == maxColumns:
		return fmt.Errorf("a dataset holds at most %d columns", maxColumns)
	default:
		d.Columns = append(d.Columns, Column{Name: name, Kind: kind, Term: Term{Ontology: ontology}})
	}
	return cmp.Or(checkName(name), h.describe(ontology, &d.Column(name).Term, entry.termEntry))
}

func (h *HFO) describe(ontology string, t *Term, entry termEntry) error {
	iri := entry.FIBO
	if iri != "" && !strings.Contains(iri, ":") {
		iri = FIBO + iri
	}
	if iri != "" && t.FIBO != "" && iri != t.FIBO {
		return fmt.Errorf("it is tied to %s, which cannot change", t.FIBO)
	}
	t.Label, t.FIBO, t.Synonyms = cmp.Or(t.Label, entry.Label), cmp.Or(t.FIBO, iri), slices.Clone(t.Synonyms)
	for _, language := range slices.Sorted(maps.Keys(entry.Synonyms)) {
		for _, text := range entry.Synonyms[language] {
			t.Synonyms = append(t.Synonyms, Synonym{Text: text, Language: strings.ToLower(language), Ontology: ontology})
		}
	}
	for _, system := range slices.Sorted(maps.Keys(entry.Fields)) {
		if err := h.addSystem(System{Name: strings.ToUpper(system), Ontology: ontology}); err != nil {
			return err
		}
		for _, text := range entry.Fields[system] {
			t.Synonyms = append(t.Synonyms, Synonym{Text: text, System: strings.ToUpper(system), Ontology: ontology})
		}
	}
	return nil
}
