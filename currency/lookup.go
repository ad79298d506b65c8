package currency

import (
	"iter"
	"strconv"
	"strings"
)

// faultMark starts a rate that is in truth the reason why there is none.
const faultMark = "!"

// entry is a line of a sheet.
type entry struct {
	// middle is what stands between the sought prefix and the rank.
	middle string
	rank   int64
	rate   string
}

// entries returns the lines that start with one currency, or with two.
func entries(sheet, prefix string) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for {
			_, rest, found := strings.Cut(sheet, prefix)
			if !found {
				return
			}
			line, _, _ := strings.Cut(rest, "\n")
			sheet = rest[len(line):]
			rateAt := strings.LastIndexByte(line, '\t')
			rankAt := strings.LastIndexByte(line[:rateAt], '\t')
			rank, _ := strconv.ParseInt(line[rankAt+1:rateAt], 10, 64)
			if !yield(entry{line[:max(rankAt, 0)], rank, line[rateAt+1:]}) {
				return
			}
		}
	}
}

func direct(sheet, from, to string) (best entry) {
	for e := range entries(sheet, "\n"+from+"\t"+to+"\t") {
		if best.rate == "" || e.rank > best.rank {
			best = e
		}
	}
	return best
}

// rateOn returns fractions to multiply by, with spaces between them, or a fault, or nothing. Of several cross rates it takes
// the one whose older leg is newest, and then the first by the currency that it goes through.
func rateOn(sheet, from, to string) string {
	if e := direct(sheet, from, to); e.rate != "" {
		return e.rate
	}
	var best entry
	for through := range entries(sheet, "\n"+from+"\t") {
		via := through.middle
		second := direct(sheet, via, to)
		if second.rate == "" {
			continue
		}
		first := direct(sheet, from, via)
		cross := entry{via, min(first.rank, second.rank) >> 1, first.rate + " " + second.rate}
		for _, leg := range []string{first.rate, second.rate} {
			if strings.HasPrefix(leg, faultMark) {
				cross.rate = leg
			}
		}
		if best.rate == "" || cross.rank > best.rank || cross.rank == best.rank && via < best.middle {
			best = cross
		}
	}
	return best.rate
}
