package suggest

import (
	"fmt"
	"slices"
	"strings"

	"bourse/catalog/ontology"
)

// Scores rank kinds of evidence, out of 100. They are not probabilities.
const (
	scoreOwnName   = 100
	scoreUsers     = 98
	scoreSynonym   = 95
	scoreSameWords = 90
	scoreVague     = 80
	scoreInContext = 75
	scoreValues    = 70
	scoreLoneShape = 60
)

// alias is one of a term's names.
type alias struct {
	ontology.Synonym
	phrase
}

func aliasesOf(name string, term ontology.Term) (aliases []alias) {
	for _, synonym := range append([]ontology.Synonym{{Text: name}}, term.Synonyms...) {
		aliases = append(aliases, alias{synonym, phraseOf(split(synonym.Text))})
	}
	return aliases
}

func vocabularyOf(h *ontology.HFO) vocabulary {
	known := vocabulary{}
	for _, d := range h.Datasets {
		for _, c := range d.Columns {
			for _, a := range aliasesOf(c.Name, c.Term) {
				for _, word := range a.words {
					known[word] = known[word] || a.System == ""
				}
			}
		}
	}
	return known
}

// subjectOf returns the words that say what a dataset's rows are, such as "invoice", and so add nothing to a column's
// name. In "customer invoices", the customer is something else than the row.
func subjectOf(d *ontology.Dataset) (words []string) {
	for _, a := range aliasesOf("", d.Term) {
		if a.Language == "en" {
			words = append(words, without(a.words, "customer", "vendor")...)
		}
	}
	if len(d.Identity) == 1 {
		words = append(words, without(phraseOf(split(d.Identity[0])).words, "id")...)
	}
	return words
}

// impliedWords may be in a column's name or not, as its type says as much.
var impliedWords = map[ontology.Kind]string{ontology.ID: "id", ontology.Currency: "id", ontology.Money: "amount", ontology.Date: "date"}

// byName returns the best evidence in a column's name that it is the target.
func (f *fit) byName(c *column, target *ontology.Column, aliases []alias) match {
	best := match{column: c, target: target}
	for _, a := range aliases {
		score, reason := f.compare(c, target, a)
		switch {
		case score == scoreSynonym && f.isUsers(a):
			score = scoreUsers
		case c.name.isVague() && len(c.name.words) == 1 && a.System != "":
			continue // "Name" is a field of most systems.
		case c.name.isVague() && score > 0:
			score = min(score, scoreVague)
			if a.Language == "" && target.Kind != ontology.Money && a.letters == c.name.letters {
				score++ // "description" before "memo"; but "amount" is no likelier than "total" to be gross
			}
		}
		if score > best.score || score == best.score && a.Language != "" && a.letters == c.name.letters && c.name.isVague() {
			best.score, best.reason = score, reason
		}
	}
	return best
}

// isUsers reports whether an extension gave a name, for any table or for this one's system. It then overrules the shipped ones.
func (f *fit) isUsers(a alias) bool {
	return a.Ontology != "" && a.Ontology != ontology.ShippedName && (a.System == "" || slices.Contains(f.systems, a.System))
}

func (f *fit) compare(c *column, target *ontology.Column, a alias) (score int, reason string) {
	words := c.name.words
	excess := without(words, a.words...)
	holds := len(a.words) > 0 && len(words)-len(excess) == len(a.words)
	switch spelled := a.letters == c.name.letters; {
	case len(words) == 0:
		return 0, ""
	case spelled && a.System != "":
		return scoreSynonym, fmt.Sprintf("%s is its field in %s", a.Text, a.System)
	case spelled && a.Language == "":
		return scoreOwnName, "it has the same name"
	case spelled:
		return scoreSynonym, fmt.Sprintf("'%s' is a synonym (%s)", a.Text, a.Language)
	case a.System != "":
		return 0, ""
	case slices.Equal(words, a.words):
		return scoreSameWords, fmt.Sprintf("its words mean '%s'", a.Text)
	case holds && slices.Equal(excess, []string{impliedWords[target.Kind]}):
		return scoreSameWords - 2, fmt.Sprintf("its words mean the %s of '%s'", excess[0], a.Text)
	case holds && len(without(without(excess, impliedWords[target.Kind]), f.subject...)) == 0:
		return scoreSameWords - 3 - len(excess), fmt.Sprintf("apart from '%s', its words mean '%s'", strings.Join(excess, " "), a.Text)
	case holds && target.Kind == ontology.Money && slices.Equal(excess, []string{c.currencyInName()}) && f.hasOneCurrency(c):
		return scoreInContext, fmt.Sprintf("its words mean '%s', in %s", a.Text, strings.ToUpper(excess[0]))
	case a.Language != "":
		return 0, ""
	case slices.Equal(words, []string{"id"}) && slices.Equal(f.dataset.Identity, []string{target.Name}):
		return scoreInContext, "it is the table's own identifier"
	case target.Kind == ontology.ID && slices.Equal(words, without(a.words, "id")) && c.holdsCodes():
		return scoreVague + 3, fmt.Sprintf("it holds the codes of a %s", strings.Join(words, " "))
	case slices.Equal(words, without(a.words, "name")) && c.holdsWords():
		return scoreVague + 3, fmt.Sprintf("it holds the names of a %s", strings.Join(words, " "))
	default:
		return 0, ""
	}
}

// wrongHalf catches a name such as "customer", which may be a code or a name, where the values show the other.
func (f *fit) wrongHalf(c *column, target *ontology.Column) string {
	if slices.Contains(c.name.words, "id") || slices.Contains(c.name.words, "name") || len(c.name.words) != 1 {
		return ""
	}
	if stem, ok := strings.CutSuffix(target.Name, "_NAME"); ok && f.dataset.Column(stem+"_ID") != nil {
		return unless(!c.holdsCodes(), "its values are codes, not names")
	}
	stem := strings.TrimSuffix(target.Name, "_ID")
	areNames := c.mostly(func(text string) bool { return strings.Contains(text, " ") && !isWhole(text[:1]) || isProperNoun(text) })
	return unless(f.dataset.Column(stem+"_NAME") == nil || !areNames || !c.holdsWords(), "its values are names, not codes")
}

// tableEvidence weighs the longest of a dataset's names that a table's name holds.
func tableEvidence(table string, d *ontology.Dataset) (weight int) {
	const forEachWord, forSpelling = 60, 10
	name := phraseOf(split(table))
	for _, a := range aliasesOf(d.Key(), d.Term) {
		if a.letters == name.letters || a.System == "" && len(without(a.words, name.words...)) == 0 {
			weight = max(weight, forEachWord*len(a.words))
		}
		if len(a.letters) > 0 && len(without(split(a.Text), split(table)...)) == 0 {
			weight = max(weight, forEachWord*len(a.words)+forSpelling)
		}
	}
	return weight
}

// systemOf returns the system that the table's name or its field names point to, or else the table's own name.
func (f *fit) systemOf(h *ontology.HFO, table string) string {
	best, bestVotes := "", 1
	for _, system := range h.Systems {
		votes := 0
		if slices.Contains(split(table), strings.ToLower(system.Name)) {
			votes = len(f.matches) + 2
		}
		for _, m := range f.matches {
			named := slices.DeleteFunc(aliasesOf(m.target.Name, m.target.Term), func(a alias) bool { return a.letters != m.column.name.letters })
			if slices.ContainsFunc(named, func(a alias) bool { return a.System == system.Name }) &&
				!slices.ContainsFunc(named, func(a alias) bool { return a.System == "" }) {
				votes++
			}
		}
		if votes > bestVotes && system.Name != ontology.Warehouse {
			best, bestVotes = system.Name, votes
		}
	}
	for _, name := range []string{best, strings.Join(strings.FieldsFunc(strings.ToUpper(table), isSeparator), "_")} {
		if _, _, err := h.Target(name + "-" + f.dataset.Key()); err == nil && name != ontology.Warehouse {
			return name
		}
	}
	return "ERP"
}
