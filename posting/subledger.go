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

const page = "posting.md"

func init() {
	udf.Register(reconciliation([]string{"reconcile", "reconciliation"}, receivables, "subledger"))
	for _, s := range []subledger{receivables, payables} {
		code := strings.ToLower(s.code)
		names := []string{s.noun + "_ageing", s.noun + "_aging", code + "_ageing", code + "_aging", "aged_" + s.noun}
		if s == receivables {
			names = append(names, "ageing", "aging")
		}
		udf.Register(ageing(names, s))
		udf.Register(reconciliation([]string{"reconcile_" + s.noun, "reconcile_" + code, s.noun + "_reconciliation", code + "_reconciliation"}, s))
	}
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
