// Package weights holds the sort weight of every character under each of MySQL's collations.
//
// The tables are what MySQL 8.4's WEIGHT_STRING returns for each code point; none of these collations weighs a
// character by its neighbours. To rebuild them, run `go run ./generate DSN` here.
package weights

import (
	"compress/gzip"
	"embed"
	"encoding/binary"
	"encoding/gob"
	"slices"
	"sort"
	"sync"
	"unicode/utf8"
)

//go:embed *.gob.gz
var files embed.FS

// The tables. Letters, Accents and Case are the three levels of the utf8mb4_0900 collations.
var (
	Letters       = &Table{Collation: "utf8mb4_0900_as_cs"}
	Accents       = &Table{Collation: "utf8mb4_0900_as_cs", Level: 1}
	Case          = &Table{Collation: "utf8mb4_0900_as_cs", Level: 2}
	General       = &Table{Collation: "utf8mb4_general_ci"}
	Unicode4      = &Table{Collation: "utf8mb4_unicode_ci"}
	Unicode5      = &Table{Collation: "utf8mb4_unicode_520_ci"}
	Latin1        = &Table{Collation: "latin1_bin"}
	Latin1General = &Table{Collation: "latin1_general_ci"}
	Latin1Swedish = &Table{Collation: "latin1_swedish_ci"}
	ASCIIGeneral  = &Table{Collation: "ascii_general_ci"}
)

// Run gives the weights of the characters from First up to the next run. A file holds a list of runs for each level.
type Run struct {
	First   rune
	Weights []uint16
	// Step is how much the last weight grows from one character to the next: 0 or 1.
	Step uint16
}

// Last returns the last weight of c, which has some.
func (r *Run) Last(c rune) uint16 { return r.Weights[len(r.Weights)-1] + r.Step*uint16(c-r.First) }

// Table is one level of a collation. It is unpacked when first used.
type Table struct {
	Collation string
	Level     int

	unpacked sync.Once
	runs     []Run
	// basicRuns finds the run of a character of the Basic Multilingual Plane.
	basicRuns []uint16
	// single is the weight of each byte that is a character with one weight other than 0. For the rest it is 0.
	single [256]uint16
}

// FileName returns the name of the file that holds a collation's levels.
func FileName(collation string) string { return collation + ".gob.gz" }

func readLevels(collation string) ([][]Run, error) {
	file, err := files.Open(FileName(collation))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	var levels [][]Run
	err = gob.NewDecoder(unzipped).Decode(&levels)
	return levels, err
}

func (t *Table) unpack() {
	levels, err := readLevels(t.Collation)
	if err != nil {
		panic(err)
	}
	t.runs = levels[t.Level]
	t.basicRuns = make([]uint16, 1<<16)
	run := 0
	for c := range t.basicRuns {
		if run+1 < len(t.runs) && t.runs[run+1].First == rune(c) {
			run++
		}
		t.basicRuns[c] = uint16(run)
		if c < utf8.RuneSelf && len(t.runs[run].Weights) == 1 {
			t.single[c] = t.runs[run].Last(rune(c))
		}
	}
}

func (t *Table) runOf(c rune) *Run {
	if int(c) < len(t.basicRuns) {
		return &t.runs[t.basicRuns[c]]
	}
	return &t.runs[sort.Search(len(t.runs), func(i int) bool { return t.runs[i].First > c })-1]
}

// Append appends the weights of s to dst, each as two big-endian bytes.
func (t *Table) Append(dst []byte, s string) []byte {
	t.unpacked.Do(t.unpack)
	for {
		dst = slices.Grow(dst, 2*len(s))
		room := dst[len(dst) : len(dst)+2*len(s)]
		i := 0
		for ; i < len(s) && t.single[s[i]] != 0; i++ {
			binary.BigEndian.PutUint16(room[2*i:2*i+2], t.single[s[i]])
		}
		if dst = dst[:len(dst)+2*i]; i == len(s) {
			return dst
		}
		c, size := utf8.DecodeRuneInString(s[i:])
		dst, s = t.appendCharacter(dst, c), s[i+size:]
	}
}

func (t *Table) appendCharacter(dst []byte, c rune) []byte {
	run := t.runOf(c)
	if len(run.Weights) == 0 {
		return dst
	}
	for _, weight := range run.Weights[:len(run.Weights)-1] {
		dst = binary.BigEndian.AppendUint16(dst, weight)
	}
	return binary.BigEndian.AppendUint16(dst, run.Last(c))
}

// Same reports whether two characters have the same weights.
func (t *Table) Same(a, b rune) bool {
	t.unpacked.Do(t.unpack)
	left, right := t.runOf(a), t.runOf(b)
	count := len(left.Weights)
	if count != len(right.Weights) {
		return false
	}
	return count == 0 || left.Last(a) == right.Last(b) && slices.Equal(left.Weights[:count-1], right.Weights[:count-1])
}
