// Package prose cuts text into words, ranks documents by BM25, and scores them against a word list.
package prose

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// word is a run of letters and digits, or one character of a script that is written without spaces.
type word struct {
	text string
	// at is its offset in the folded text.
	at          int
	ideographic bool
	// opensClause is set after a full stop, a comma or the like.
	opensClause bool
}

// fold removes differences of letter case, accent and width.
func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && !isCommonHan(r) }) {
		return strings.ToLower(text)
	}
	const softHyphen, firstAccent, lastAccent = 0xAD, 0x300, 0x36F
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r == softHyphen || r >= firstAccent && r <= lastAccent {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text)))
}

// isCommonHan spares most Chinese characters a search of Unicode's tables.
func isCommonHan(r rune) bool { return r >= 0x4E00 && r <= 0x9FFF }

func isIdeographic(r rune) bool {
	const firstCJK = 0x2E80
	return isCommonHan(r) || r >= firstCJK && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

func isWordPart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

// words yields the words of a folded text.
func words(folded string) iter.Seq[word] {
	return func(yield func(word) bool) {
		opensClause := false
		for at := 0; at < len(folded); {
			r, size := utf8.DecodeRuneInString(folded[at:])
			w := word{at: at, ideographic: isIdeographic(r), opensClause: opensClause}
			if !w.ideographic && !isWordPart(r) {
				opensClause = opensClause || strings.ContainsRune(".,;:!?。、—", r)
				at += size
				continue
			}
			if !w.ideographic {
				if size = strings.IndexFunc(folded[at:], func(r rune) bool { return !isWordPart(r) || isIdeographic(r) }); size < 0 {
					size = len(folded) - at
				}
			}
			w.text = folded[at : at+size]
			if !yield(w) {
				return
			}
			at, opensClause = at+size, false
		}
	}
}

// pairWith returns the two characters, if w directly follows previous in a script without spaces.
func (w word) pairWith(previous word, folded string) (string, bool) {
	if !w.ideographic || !previous.ideographic || previous.at+len(previous.text) != w.at {
		return "", false
	}
	return folded[previous.at : w.at+len(w.text)], true
}
