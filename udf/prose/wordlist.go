package prose

import (
	_ "embed" // for the word list
	"strings"
)

//go:embed wordlist.txt
var wordList string

// BuiltIn returns a short list for financial news in English and Chinese.
func BuiltIn() []Entry {
	headings := map[string]Entry{
		"[positive]": {Kind: Scored, Score: 1}, "[negative]": {Kind: Scored, Score: -1}, "[neutral]": {Kind: Scored},
		"[negation]": {Kind: Negation}, "[contrast]": {Kind: Contrast},
	}
	var entries []Entry
	var entry Entry
	for line := range strings.Lines(wordList) {
		line = strings.TrimSpace(line)
		if heading, ok := headings[line]; ok {
			entry = heading
		} else if line != "" && line[0] != '#' {
			for entry.Word = range strings.SplitSeq(line, ", ") {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}
