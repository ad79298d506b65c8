package suggest

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
)

// notGross says why a column that is named like the gross amount is not: with the tax, it adds up to another column.
func (f *fit) notGross(c *column, candidates []match) string {
	net := c.numbers()
	for _, m := range candidates {
		if m.target.Name != "TAX_AMOUNT" {
			continue
		}
		tax := m.column.numbers()
		for _, other := range f.columns {
			taxed, agreeing := 0, 0
			for row, gross := range other.numbers() {
				if tax[row] != 0 && net[row] != 0 {
					if taxed++; math.Abs(net[row]+tax[row]-gross) < 0.011 {
						agreeing++
					}
				}
			}
			if taxed > 0 && float64(agreeing) >= most*float64(taxed) {
				return fmt.Sprintf("it is net of tax: with %s it adds up to %s", m.column.Name, other.Name)
			}
		}
	}
	return ""
}

var currencyWords = strings.Fields("usd eur gbp chf jpy cad aud cny mad inr sek nok dkk")

func (c *column) currencyInName() string {
	if i := slices.IndexFunc(c.name.words, func(word string) bool { return slices.Contains(currencyWords, word) }); i >= 0 {
		return c.name.words[i]
	}
	return ""
}

// hasOneCurrency reports whether the currency in a column's name is the only one that the table speaks of.
func (f *fit) hasOneCurrency(c *column) bool {
	return !slices.ContainsFunc(f.columns, func(other *column) bool {
		named := other.currencyInName()
		return named != "" && named != c.currencyInName() || slices.Contains(other.name.words, "currency") || other.mostly(isCurrency)
	})
}

// currency returns the currency that the name of a mapped amount gives, as in amount_usd.
func (f *fit) currency() string {
	for _, m := range f.matches {
		if named := m.column.currencyInName(); named != "" && f.dataset.Column("CURRENCY") != nil && !f.maps(f.dataset.Column("CURRENCY")) {
			return strings.ToUpper(named)
		}
	}
	return ""
}

// notTax catches a column of tax rates, which a few small values fill however the amounts vary.
func notTax(c *column) string {
	const rowsForEachRate, highestRate = 4, 30
	isRate := len(c.present) > 0 && len(c.present) >= rowsForEachRate*len(c.distinct) && len(c.distinct) <= 5
	return unless(!isRate || slices.Max(c.numbers()) == 0 || slices.Max(c.numbers()) > highestRate, "its values look like rates, not amounts")
}

var (
	isSideName = regexp.MustCompile(`^(shkzg|drcrk|(ec)?sens|sns|dc|drcr|debitcredit|side|iscredit|crediting)(indicator|ind|flag)?$`).MatchString
	isSide     = regexp.MustCompile(`^(?i:[SHDC]|DR|CR|debit|credit)$`).MatchString
	// bookedAmounts are the names of an unsigned amount in a journal line.
	bookedAmounts = strings.Fields("wrbtr amount montant ecmontant amtcur")
)

const (
	debitSides  = "('S', 'D', 'DR', 'debit')"
	creditSides = "('H', 'C', 'CR', 'credit')"
)

// side returns the column that says whether an unsigned amount is a debit or a credit, if there is one.
func (f *fit) side() *column {
	if sides := f.columnsWhere(func(c *column) bool { return isSideName(c.name.letters) }); len(sides) > 0 {
		return sides[0]
	}
	return nil
}

func canSign(amount, side *column) bool {
	return amount.Type.IsNumber() && side.Type.IsText() && (len(side.present) == 0 || side.mostly(isSide) && slices.Min(amount.numbers()) >= 0)
}

// noteSignedAmount says what to write for a ledger's single amount, since nothing shows which sign is the debit.
func (f *fit) noteSignedAmount(quote func(string) string) {
	if f.dataset.Column("DEBIT") == nil || f.mapsAny("DEBIT", "CREDIT") {
		return
	}
	for _, c := range f.columnsWhere(func(c *column) bool { return slices.Contains(bookedAmounts, c.name.letters) }) {
		f.notes[c] = fmt.Sprintf("nothing shows its side; if debits are positive, write DEBIT = GREATEST(%s, 0), CREDIT = GREATEST(-%[1]s, 0)", quote(c.Name))
	}
}

// applySides makes DEBIT and CREDIT, or a signed amount, from an unsigned one. Without its side it would be wrong.
func (f *fit) applySides(quote func(string) string) {
	side := f.side()
	if side == nil {
		return
	}
	on := func(sides string, amount *column, otherwise string) string {
		return fmt.Sprintf("IF(%s IN %s, %s, %s)", quote(side.Name), sides, quote(amount.Name), otherwise)
	}
	booked := f.columnsWhere(func(c *column) bool { return slices.Contains(bookedAmounts, c.name.letters) })
	if debit, credit := f.dataset.Column("DEBIT"), f.dataset.Column("CREDIT"); debit != nil && credit != nil && !f.maps(debit) && !f.maps(credit) &&
		len(booked) == 1 && canSign(booked[0], side) {
		reason := "it is an amount, and " + side.Name + " gives its side"
		f.matches = append(slices.DeleteFunc(f.matches, func(m match) bool { return m.column == booked[0] }),
			match{booked[0], debit, scoreSameWords, reason, on(debitSides, booked[0], "0")},
			match{booked[0], credit, scoreSameWords, reason, on(creditSides, booked[0], "0")})
		f.notes[side] = "it gives the side of " + booked[0].Name
	}
	positive, ok := map[string]string{"AR-INV": debitSides, "AP-PAY": debitSides, "AP-INV": creditSides, "AR-PAY": creditSides}[f.dataset.Key()]
	var kept []match
	for _, m := range f.matches {
		switch {
		case !ok || !strings.HasSuffix(m.target.Name, "AMOUNT"):
		case canSign(m.column, side):
			m.expression, m.reason = on(positive, m.column, "-"+quote(m.column.Name)), m.reason+", and "+side.Name+" gives its sign"
			f.notes[side] = "it gives the sign of the amounts"
		default:
			f.notes[m.column] = fmt.Sprintf("it is like %s, but its sign may depend on %s: write that expression", m.target.Name, side.Name)
			continue
		}
		kept = append(kept, m)
	}
	f.matches = kept
}
