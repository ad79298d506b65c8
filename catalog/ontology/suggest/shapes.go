package suggest

import (
	"regexp"
	"slices"

	"bourse/catalog/ontology"
)

// telltales are values that say by themselves what a column is.
var telltales = []struct {
	target, are string
	fits        func(string) bool
}{
	{"CURRENCY", "ISO currency codes", func(text string) bool { return isCapitals(text) && isCurrency(text) }},
	{"EMAIL", "e-mail addresses", regexp.MustCompile(`^[^@\s]+@[^@\s]+\.\pL+$`).MatchString},
	{"ISIN", "ISINs", regexp.MustCompile(`^[A-Z]{2}[A-Z\d]{9}\d$`).MatchString},
	{"OPERATOR", "+, - and ~", regexp.MustCompile(`^[-+~]$`).MatchString},
	{"INVOICE_ID", "invoice numbers", regexp.MustCompile(`^(INV|FAC|FACT)[-_/ ]?\d[-_/\d]*$`).MatchString},
	{"CATEGORY", "classes of account", isAccountClass},
}

var isAccountClass = regexp.MustCompile(`^(?i:assets?|liabilit(y|ies)|equity|revenues?|income|expenses?|expenditures?|actif|passif|charges?|produits?)$`).MatchString

func (f *fit) columnsWhere(fits func(*column) bool) []*column {
	return slices.DeleteFunc(slices.Clone(f.columns), func(c *column) bool { return !fits(c) })
}

// byValues returns what the values alone show.
func (f *fit) byValues() (matches []match) {
	add := func(c *column, name string, score int, reason string) {
		if target := f.dataset.Column(name); target != nil {
			matches = append(matches, match{column: c, target: target, score: score, reason: reason})
		}
	}
	isChart := f.dataset.Column("PARENT") != nil
	for _, t := range telltales {
		found := f.columnsWhere(func(c *column) bool { return c.mostly(t.fits) })
		if len(found) == 1 && (t.target != "CATEGORY" || isChart) {
			add(found[0], t.target, scoreValues, "its values are "+t.are)
		}
	}
	if !f.columns[0].isUnnamed() {
		return matches
	}
	if child, parent := f.tree(); isChart && child != nil {
		add(child, "ACCOUNT", scoreValues, "its values are unique, and "+parent.Name+" arranges them in a tree")
		add(parent, "PARENT", scoreValues, "its values are those of "+child.Name+", and form a tree")
	}
	lone := func(name, what string, fits func(*column) bool) {
		if found := f.columnsWhere(fits); len(found) == 1 && found[0].isUnnamed() {
			add(found[0], name, scoreLoneShape, "it is the only column of "+what)
		}
	}
	lone("NAME", "distinct names", func(c *column) bool { return c.holdsWords() && float64(len(c.distinct)) > most*float64(len(c.Values)) })
	lone("AMOUNT", "numbers with fractions", func(c *column) bool { return c.mostly(isNumber) && (c.Type.Scale > 0 || c.mostly(isFraction)) })
	if i := slices.IndexFunc(f.dataset.Columns, func(c ontology.Column) bool { return c.Kind == ontology.Date }); i >= 0 {
		lone(f.dataset.Columns[i].Name, "dates", func(c *column) bool { return c.Type.HasDate() || c.Type.IsText() && c.mostly(isDate) })
	}
	return matches
}

// tree finds a column of codes and one of their parents. Row numbers that form a tree too give way to real codes.
func (f *fit) tree() (child, parent *column) {
	var pairs [][2]*column
	for _, codes := range f.columnsWhere((*column).isUnique) {
		for _, above := range f.columns {
			if formsTree(codes, above) {
				pairs = append(pairs, [2]*column{codes, above})
			}
		}
	}
	if len(pairs) > 1 {
		pairs = slices.DeleteFunc(pairs, func(pair [2]*column) bool {
			return pair[0].mostly(isWhole) && slices.Max(pair[0].numbers()) < 2*float64(len(pair[0].Values))
		})
	}
	if len(pairs) != 1 {
		return nil, nil
	}
	return pairs[0][0], pairs[0][1]
}

func formsTree(codes, above *column) bool {
	if len(above.distinct) < 2 || len(above.present) == len(above.Values) || 2*len(above.present) < len(above.Values) {
		return false
	}
	for row, parent := range above.Values {
		if parent != "" && (!codes.distinct[parent] || parent == codes.Values[row]) {
			return false
		}
	}
	return true
}
