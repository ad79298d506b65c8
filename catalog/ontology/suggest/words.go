package suggest

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// sameWords has a word on each line, and then its abbreviations and translations.
const sameWords = `id no num nbr nr n number numero code cd ref reference key identifier identifiant
name nom nm
date dt dte on at
amount amt montant mt mnt
customer cust client clt cli debtor buyer
vendor vend supplier supp fournisseur fourn frs creditor
invoice inv invc facture fact fac bill billing billed invoiced
payment pay pmt pymt paym paid paiement reglement regl receipt rcpt received rcvd
document doc piece
account acct acc compte cpt
currency ccy curr cur crcy devise
description desc descr libelle lib
product prod item article produit material
quantity qty qte quantite
order ord commande cmd cde
ship shipping shipped shipment
post posting posted
due echeance ech
tax vat tva gst taxe
address addr adresse
phone tel telephone
company co societe
entry ecriture je
department dept
line ligne ln
journal jrnl jnl
transaction txn tran trans trx
price prix
organization organisation org
total tot
incl including inc
check cheque chk chq`

var standardWord = func() map[string]string {
	standard := map[string]string{}
	for line := range strings.Lines(sameWords) {
		words := strings.Fields(line)
		for _, word := range words {
			standard[word] = words[0]
		}
	}
	return standard
}()

var (
	// fillers say nothing of a column. X3 ends its field names in _0.
	fillers = strings.Fields("d de du des l la le of the 0")
	// vagueWords are found in tables of any kind.
	vagueWords = strings.Fields("id name date day amount total description memo comment text detail type category class currency price " +
		"city town country address street region state phone email mail postal zip postcode contact company entity unit last base sign parent")
	wordPattern    = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\d+|\pL+`)
	acronymPattern = regexp.MustCompile(`(\p{Lu})(\p{Lu}\p{Ll}{2})`)
	unnamedPattern = regexp.MustCompile(`^(?i:(column|col|c|field|f|var|v)?_?\d+|[a-z])$`)
)

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// split returns the words of a name in lower case, without accents.
func split(name string) (words []string) {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(strings.ReplaceAll(name, "#", " no ")))
	for _, word := range wordPattern.FindAllString(acronymPattern.ReplaceAllString(plain, "$1 $2"), -1) {
		if word = strings.ToLower(word); !slices.Contains(fillers, word) {
			words = append(words, word)
		}
	}
	return words
}

// phrase is a name as it is compared.
type phrase struct {
	// letters are its words run together, and words are their standard forms, sorted.
	letters string
	words   []string
}

func standard(word string) string {
	if known, ok := standardWord[word]; ok {
		return known
	}
	if singular, ok := strings.CutSuffix(word, "s"); ok && len(singular) > 2 && !strings.HasSuffix(singular, "s") {
		return standard(singular)
	}
	return word
}

func phraseOf(words []string) phrase {
	p := phrase{letters: strings.Join(words, "")}
	for _, word := range words {
		p.words = append(p.words, standard(word))
	}
	slices.Sort(p.words)
	p.words = slices.Compact(p.words)
	return p
}

func without(words []string, dropped ...string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(dropped, word) })
}

func (p phrase) isVague() bool { return len(without(p.words, vagueWords...)) == 0 }

// vocabulary is the words that the HFO's names are made of.
type vocabulary map[string]bool

// separate cuts words that were run together, as in CUSTNAME, where it knows every piece.
func (v vocabulary) separate(words []string) (pieces []string) {
	const longest = 40
	for _, word := range words {
		if cut := v.cut(word[:min(len(word), longest)], 3); cut != nil && len(word) <= longest {
			pieces = append(pieces, cut...)
		} else {
			pieces = append(pieces, word)
		}
	}
	return pieces
}

func (v vocabulary) cut(word string, most int) []string {
	if len(word) > 1 && (v[standard(word)] || standardWord[word] != "") {
		return []string{word}
	}
	for end := len(word) - 2; end > 2 && most > 1; end-- {
		if v.cut(word[:end], 1) != nil {
			if rest := v.cut(word[end:], most-1); rest != nil {
				return append([]string{word[:end]}, rest...)
			}
		}
	}
	return nil
}
