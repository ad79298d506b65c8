package partition

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"bourse/plan/texts"
	"bourse/udf/profile"
)

const (
	// maxListed is the most values that a statement names.
	maxListed = 256
	// packed is the imbalance at which packing stops cutting keys finer.
	packed = 1.08
)

// packing puts the listed values of a column in chosen parts, and hashes the others. A value that has several places is salted:
// a hash of other columns picks one for each row.
type packing struct {
	column      *profile.Column
	hash, salt  checksum
	parts       int
	placesOf    map[int][]int
	heaviest    []int
	largestPart int
}

// pack lists the values that hold at least a share of the rows. It salts only as many of them as balance takes.
func (a *advisor) pack(c *profile.Column, parts int, leastShare float64) *packing {
	rows := float64(len(c.Sample))
	var heaviest []int
	for i, group := range c.Groups {
		if float64(group.Rows) >= leastShare*rows {
			heaviest = append(heaviest, i)
		}
	}
	slices.SortStableFunc(heaviest, func(i, j int) int { return cmp.Compare(c.Groups[j].Rows, c.Groups[i].Rows) })
	hash, mean := checksumOf(c), rows/float64(parts)
	var best *packing
	for _, piece := range []float64{1.04, 0.52, 0.26, 0.13} {
		p := &packing{column: c, hash: hash, salt: a.salt, parts: parts, heaviest: heaviest[:min(len(heaviest), maxListed)]}
		if p.place(max(piece*mean, 1)); best == nil || p.largestPart < best.largestPart {
			best = p
		}
		if float64(best.largestPart) <= packed*mean {
			break
		}
	}
	return best
}

// place cuts values into pieces of at most so many rows, and gives each, from the largest down, to the emptiest part.
func (p *packing) place(mostRows float64) {
	type piece struct{ group, index int }
	var pieces []piece
	p.placesOf = map[int][]int{}
	for _, group := range p.heaviest {
		p.placesOf[group] = make([]int, int(math.Ceil(float64(p.column.Groups[group].Rows)/mostRows)))
		for i := range p.placesOf[group] {
			pieces = append(pieces, piece{group, i})
		}
	}
	loads, rowsOf := make([]int, p.parts), map[piece]int{}
	for row, group := range p.column.GroupOf {
		if places := p.placesOf[group]; places != nil {
			rowsOf[piece{group, p.salt.of[row] % len(places)}]++
		} else {
			loads[p.hash.of[row]%p.parts]++
		}
	}
	slices.SortStableFunc(pieces, func(x, y piece) int { return cmp.Compare(rowsOf[y], rowsOf[x]) })
	for _, one := range pieces {
		emptiest := slices.Index(loads, slices.Min(loads))
		p.placesOf[one.group][one.index], loads[emptiest] = emptiest, loads[emptiest]+rowsOf[one]
	}
	p.largestPart = slices.Max(loads)
}

func (p *packing) level(name string) level {
	c := p.column
	l := level{name: name, parts: p.parts, partOf: make([]int, len(c.GroupOf)), expression: p.hash.modulo(p.parts)}
	for row, group := range c.GroupOf {
		if places := p.placesOf[group]; places != nil {
			l.partOf[row] = places[p.salt.of[row]%len(places)]
		} else {
			l.partOf[row] = p.hash.of[row] % p.parts
		}
	}
	var cases strings.Builder
	members := make([][]string, p.parts)
	for _, group := range p.heaviest {
		places, written := p.placesOf[group], literal(c, c.Groups[group].Value)
		if len(places) == 1 {
			members[places[0]] = append(members[places[0]], written)
			continue
		}
		fmt.Fprintf(&cases, " WHEN %s = %s THEN CASE %s", texts.QuoteName(c.Name), written, p.salt.modulo(len(places)))
		for i, part := range places {
			fmt.Fprintf(&cases, " WHEN %d THEN %d", i, part)
		}
		cases.WriteString(" END")
	}
	for part, list := range members {
		if list != nil {
			fmt.Fprintf(&cases, " WHEN %s IN (%s) THEN %d", texts.QuoteName(c.Name), strings.Join(list, ", "), part)
		}
	}
	if cases.Len() > 0 {
		l.expression = fmt.Sprintf("CASE%s ELSE %s END", &cases, l.expression)
	}
	return l
}

// salted says in a sentence which values are salted, or is empty if none is.
func (p *packing) salted(by []*profile.Column) string {
	const mostNamed = 4
	var hot []string
	for _, group := range p.heaviest {
		if g, places := p.column.Groups[group], p.placesOf[group]; len(places) > 1 {
			share := float64(g.Rows) / float64(len(p.column.Sample))
			hot = append(hot, fmt.Sprintf("%s (%s of the rows, %d ways)", spell(p.column, g.Value), percent(share), len(places)))
		}
	}
	if len(hot) > mostNamed {
		hot = append(hot[:mostNamed], fmt.Sprintf("and %d more", len(hot)-mostNamed))
	}
	if hot == nil {
		return ""
	}
	return fmt.Sprintf(" Hot keys are salted with a hash of %s: %s.", strings.Join(Names(by), ", "), strings.Join(hot, ", "))
}
