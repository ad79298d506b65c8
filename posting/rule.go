package posting

import (
	"cmp"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/sqlerr"
)

// Ledger is the key of the dataset that rules post to, and that is closed.
const Ledger = "GL-LINE"

// Documents is a dataset that rules can post.
type Documents struct {
	Key string
	subledger
	// debitsControl says that a document debits the control account, and does not credit it.
	debitsControl bool
	// usual has the accounts of the French chart, for a rule that names none.
	usual catalog.PostingRule
}

// Postable lists the datasets that rules can post.
var Postable = []Documents{
	{"AR-INV", receivables, true, catalog.PostingRule{Debit: "'411'", Credit: "'706'", Tax: "'44571'"}},
	{"AR-PAY", receivables, false, catalog.PostingRule{Debit: "'512'", Credit: "'411'"}},
	{"AP-INV", payables, false, catalog.PostingRule{Debit: "'606'", Credit: "'401'", Tax: "'44566'"}},
	{"AP-PAY", payables, true, catalog.PostingRule{Debit: "'401'", Credit: "'512'"}},
}

// DocumentsNamed takes a dataset's key or its table's name.
func DocumentsNamed(name string) (Documents, error) {
	key := strings.TrimPrefix(strings.ToUpper(strings.ReplaceAll(name, "_", "-")), "DW-")
	if i := slices.IndexFunc(Postable, func(d Documents) bool { return d.Key == key }); i >= 0 {
		return Postable[i], nil
	}
	return Documents{}, sqlerr.New(sqlerr.WrongArguments,
		"A posting rule is ON 'AR-INV', 'AR-PAY', 'AP-INV' or 'AP-PAY', not '%s'. For one system, add WHERE source_system = 'SAGE'", name)
}

func (d Documents) table() string { return strings.ToLower(strings.ReplaceAll(d.Key, "-", "_")) }

func (d Documents) areInvoices() bool { return strings.HasSuffix(d.Key, "INV") }

// mappingPrefix begins the names of the mappings that carry out rules. They are in the warehouse's database.
const mappingPrefix = "posting_rules_"

// Mapping names the mapping that carries out all the dataset's rules.
func (d Documents) Mapping() string { return mappingPrefix + d.table() }

// completed returns rules in the order in which they are tried, each with all its accounts. The one with no condition is
// the default: it comes last, and lends the others what they leave out.
func (d Documents) completed(rules []catalog.PostingRule) ([]catalog.PostingRule, error) {
	var ordered, defaults []catalog.PostingRule
	for _, rule := range rules {
		if rule.Where == "" {
			defaults = append(defaults, rule)
		} else {
			ordered = append(ordered, rule)
		}
	}
	if len(defaults) > 1 {
		return nil, sqlerr.New(sqlerr.WrongArguments, "The posting rules '%s' and '%s' would both take every row of %s. Give one a WHERE",
			defaults[0].Name, defaults[1].Name, d.Key)
	}
	ordered = append(ordered, defaults...)
	var lender catalog.PostingRule
	for i, rule := range slices.Backward(ordered) {
		if rule.Tax != "" && !d.areInvoices() {
			return nil, sqlerr.New(sqlerr.WrongArguments, "A payment has no tax, so a posting rule on %s takes no TAX", d.Key)
		}
		from := lender
		if rule.Debit+rule.Credit+lender.Debit == "" {
			from = d.usual
		}
		rule.Debit, rule.Credit, rule.Tax = cmp.Or(rule.Debit, from.Debit), cmp.Or(rule.Credit, from.Credit), cmp.Or(rule.Tax, from.Tax)
		rule.Journal = cmp.Or(rule.Journal, from.Journal, quoted(d.Key))
		if rule.Debit == "" || rule.Credit == "" {
			return nil, sqlerr.New(sqlerr.WrongArguments,
				"The posting rule '%s' needs both DEBIT and CREDIT, unless %s has a rule with no WHERE to take one from", rule.Name, d.Key)
		}
		if ordered[i] = rule; rule.Where == "" {
			lender = rule
		}
	}
	return ordered, nil
}
