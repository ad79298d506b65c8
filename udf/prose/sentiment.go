package prose

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// A negation reaches over this many other words. A Chinese character counts as half a word.
const negationReach = 3

// Kind is what an entry of a word list does.
type Kind string

// The kinds of entry.
const (
	// Scored adds its score. With a score of 0 it only hides the shorter entries within it.
	Scored Kind = "word"
	// Negation reverses the next scored entry.
	Negation Kind = "negation"
	// Contrast, such as "but", ends a negation's reach.
	Contrast Kind = "contrast"
)

// Entry is a word or a phrase of a word list.
type Entry struct {
	Word  string
	Score float64
	Kind  Kind
}

var unlisted = Entry{Kind: Scored}

// Lexicon is a word list, as a tree of the words of its phrases. The zero Lexicon is empty.
type Lexicon struct {
	entry *Entry
	next  map[string]*Lexicon
}

// Add refuses an entry that contradicts an earlier one, since rows have no order to choose by.
func (l *Lexicon) Add(entry Entry) error {
	node := l
	for w := range words(fold(entry.Word)) {
		if node.next == nil {
			node.next = map[string]*Lexicon{}
		}
		if node.next[w.text] == nil {
			node.next[w.text] = &Lexicon{}
		}
		node = node.next[w.text]
	}
	switch old := node.entry; {
	case node == l:
		return errors.New("word must hold a letter or a digit")
	case old != nil && (old.Score != entry.Score || old.Kind != entry.Kind):
		return fmt.Errorf("'%.64s' is listed twice, with different scores or kinds", entry.Word)
	case old == nil || entry.Word < old.Word:
		node.entry = &entry
	}
	return nil
}

// AddUnlessCovered adds the entries that would hide none of the list's own: "failed to" would hide "failed".
func (l *Lexicon) AddUnlessCovered(entries []Entry) error {
	for _, entry := range slices.DeleteFunc(entries, func(e Entry) bool {
		text := slices.Collect(words(fold(e.Word)))
		for i := range text {
			if own, _ := l.longest(text[i:]); own != nil {
				return true
			}
		}
		return false
	}) {
		if err := l.Add(entry); err != nil {
			return err
		}
	}
	return nil
}

// longest returns the longest entry that text starts with, and its length in words.
func (l *Lexicon) longest(text []word) (entry *Entry, length int) {
	for i, w := range text {
		if l = l.next[w.text]; l == nil || i > 0 && w.opensClause && w.ideographic {
			break
		}
		if l.entry != nil {
			entry, length = l.entry, i+1
		}
	}
	return entry, length
}

// Sentiment is the score of one text.
type Sentiment struct {
	// Score is the sum of the scores of Matches, and Weight is the sum of their sizes.
	Score, Weight      float64
	Positive, Negative int
	// Matches have their signs reversed where they were negated.
	Matches []Entry
}

// Score finds the list's entries in a text, from left to right and longest first.
func (l *Lexicon) Score(text string, negation bool) Sentiment {
	var s Sentiment
	negated, gap := false, 0.0
	for rest := slices.Collect(words(fold(text))); len(rest) > 0; {
		negated = negated && !rest[0].opensClause && gap <= negationReach
		entry, length := l.longest(rest)
		if entry == nil {
			entry, length = &unlisted, 1
		}
		switch {
		case entry.Kind == Negation:
			negated, gap = negation && !negated, 0
		case entry.Kind == Contrast:
			negated = false
		case entry.Score != 0:
			s.add(*entry, negated)
			negated = false
		case rest[0].ideographic:
			gap += float64(length) / 2
		default:
			gap += float64(length)
		}
		rest = rest[length:]
	}
	// Scores such as 0.1, 0.2 and -0.3 must cancel.
	if math.Abs(s.Score) < 1e-12*s.Weight {
		s.Score = 0
	}
	return s
}

func (s *Sentiment) add(entry Entry, negated bool) {
	if negated {
		entry.Score = -entry.Score
	}
	if entry.Score > 0 {
		s.Positive++
	} else {
		s.Negative++
	}
	s.Score += entry.Score
	s.Weight += math.Abs(entry.Score)
	s.Matches = append(s.Matches, entry)
}
