// Package posting ties the receivables and payables sub-ledgers to the general ledger: it ages and reconciles them,
// posts their documents by rule, and closes periods. It writes the SQL for each, and runs none.
package posting

import (
	"strings"

	"bourse/udf"
)

// subledger is receivables or payables.
type subledger struct {
	// code begins its datasets' keys, and noun its functions' names.
	code, noun string
	// party begins the names of the columns for the customer or the vendor.
	party string
	// balance is what a line of the control account adds to the amount that is open.
	balance string
	// control is the control account in the French chart, whose numbers are the defaults.
	control string
}

var (
	receivables = subledger{"AR", "receivables", "cust", "COALESCE(debit, 0) - COALESCE(credit, 0)", "411"}
	payables    = subledger{"AP", "payables", "vendor", "COALESCE(credit, 0) - COALESCE(debit, 0)", "401"}
)

// Functions returns the package's table functions, under each of their names.
func Functions() []*udf.Function {
	all := []*udf.Function{
		reconciliation("reconcile", receivables, "subledger"), reconciliation("reconciliation", receivables, "subledger"),
		ageing("ageing", receivables), ageing("aging", receivables),
	}
	for _, s := range []subledger{receivables, payables} {
		all = append(all, ageing("aged_"+s.noun, s))
		for _, word := range []string{s.noun, strings.ToLower(s.code)} {
			all = append(all, ageing(word+"_ageing", s), ageing(word+"_aging", s),
				reconciliation("reconcile_"+word, s), reconciliation(word+"_reconciliation", s))
		}
	}
	return all
}

var textEscapes = strings.NewReplacer(`'`, `''`, `\`, `\\`)

func quoted(text string) string { return "'" + textEscapes.Replace(text) + "'" }

// filled replaces each {name} of a template, given names and texts in turn. It does not look inside those texts.
func filled(template string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		pairs[i] = "{" + pairs[i] + "}"
	}
	return strings.NewReplacer(pairs...).Replace(template)
}
