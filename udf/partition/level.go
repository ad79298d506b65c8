package partition

import (
	"fmt"
	"hash/crc32"
	"strings"

	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/storage/hbase"
	"bourse/udf/profile"
)

// level is one way to number rows: as SQL, and as what that SQL gives for the sample.
type level struct {
	// name is that of the column that expression adds. Without an expression, the level is the column itself.
	name, expression string
	parts            int
	partOf           []int

	// An HBase table that has column first in its key makes the level by itself, if it has splits or is salted.
	column *profile.Column
	splits []string
	salted bool
}

func spell(c *profile.Column, v value.Value) string {
	if c.Type.Kind == value.Float {
		return value.Format(v, value.DoubleType) // A FLOAT is compared as the DOUBLE that it widens to.
	}
	return value.Format(v, c.Type)
}

func literal(c *profile.Column, v value.Value) string {
	if c.Type.IsNumber() {
		return spell(c, v)
	}
	return texts.Quote(spell(c, v))
}

// byGroup gives each sampled row the part of its value.
func byGroup(c *profile.Column, parts []int) []int {
	partOf := make([]int, len(c.GroupOf))
	for row, group := range c.GroupOf {
		partOf[row] = parts[group]
	}
	return partOf
}

func valueLevel(c *profile.Column) level {
	return level{column: c, parts: len(c.Groups) + 1, partOf: c.GroupOf}
}

// rangeLevel cuts a column at quantiles of the sampled rows that pass a test. NULL goes with the last range.
func rangeLevel(name string, c *profile.Column, parts int, counts func(row int) bool) level {
	weights, left := make([]int, len(c.Groups)+1), 0
	for row, group := range c.GroupOf {
		if counts(row) {
			weights[group]++
			left++
		}
	}
	l := level{name: name, column: c, parts: 1}
	var cases strings.Builder
	partOfGroup, filled := make([]int, len(weights)), 0
	for group, weight := range weights {
		// A range ends where it is nearest to an even share of what is left.
		if open := parts - l.parts + 1; open > 1 && filled > 0 && weight > 0 && group < len(c.Groups) && (2*filled+weight)*open > 2*left {
			fmt.Fprintf(&cases, " WHEN %s < %s THEN %d", texts.QuoteName(c.Name), literal(c, c.Groups[group].Value), l.parts-1)
			l.splits, l.parts, left, filled = append(l.splits, spell(c, c.Groups[group].Value)), l.parts+1, left-filled, 0
		}
		partOfGroup[group], filled = l.parts-1, filled+weight
	}
	l.partOf, l.expression = byGroup(c, partOfGroup), "0"
	if l.parts > 1 {
		l.expression = fmt.Sprintf("CASE%s ELSE %d END", &cases, l.parts-1)
	}
	return l
}

func everyRow(int) bool { return true }

// checksum is CRC32 of some columns: its SQL, and its value in each sampled row.
type checksum struct {
	sql string
	of  []int
}

func checksumOf(columns ...*profile.Column) checksum {
	var arguments []string
	for _, c := range columns {
		if c.Type.IsText() && c.Type.Collation.Charset() == "latin1" {
			arguments = append(arguments, "CONVERT("+texts.QuoteName(c.Name)+" USING utf8mb4)")
		} else {
			arguments = append(arguments, texts.QuoteName(c.Name))
		}
	}
	sum := checksum{sql: "CRC32(CONCAT_WS('|', " + strings.Join(arguments, ", ") + "))", of: make([]int, len(columns[0].Sample))}
	if len(columns) == 1 && columns[0].Nulls == 0 {
		sum.sql = "CRC32(" + arguments[0] + ")"
	}
	var text []byte
	for row := range sum.of {
		text = text[:0]
		for _, c := range columns {
			if !c.Sample[row].Null {
				text = value.AppendText(append(text, '|'), c.Sample[row], c.Type)
			}
		}
		sum.of[row] = int(crc32.ChecksumIEEE(text[min(1, len(text)):]))
	}
	return sum
}

func (c checksum) modulo(n int) string { return fmt.Sprintf("%s %% %d", c.sql, n) }

func hashLevel(sum checksum, parts int) level {
	l := level{name: "bucket", expression: sum.modulo(parts), parts: parts, partOf: make([]int, len(sum.of))}
	for row, hash := range sum.of {
		l.partOf[row] = hash % parts
	}
	return l
}

// saltLevel is HBase's own salt, on a column that has no NULL.
func saltLevel(c *profile.Column, buckets int) level {
	parts := make([]int, len(c.Groups))
	for i, group := range c.Groups {
		parts[i] = hbase.SaltBucket(group.Value, c.Type, buckets)
	}
	return level{column: c, salted: true, parts: buckets, partOf: byGroup(c, parts)}
}

// calendarLevel cuts by the coarsest unit that gives about a quarter of so many parts, and by hours only within one day.
func calendarLevel(c *profile.Column, parts int) (best level) {
	units := []struct {
		name, form string
		characters int
	}{
		{"year", "YEAR(%s)", 4}, {"month", "DATE_FORMAT(%s, '%%Y-%%m')", 7}, {"day", "DATE(%s)", 10}, {"hour", "DATE_FORMAT(%s, '%%Y-%%m-%%dT%%H')", 13},
	}
	spelled := make([]string, len(c.Groups))
	for i, group := range c.Groups {
		spelled[i] = spell(c, group.Value)
	}
	for _, unit := range units {
		if best.parts > 2 && (4*best.parts > parts || best.name == "day") || unit.characters > len(spelled[0]) {
			break
		}
		best = level{name: unit.name, expression: fmt.Sprintf(unit.form, texts.QuoteName(c.Name))}
		numbers := make([]int, len(spelled)+1)
		for i := range spelled {
			if i == 0 || spelled[i][:unit.characters] != spelled[i-1][:unit.characters] {
				best.parts++
			}
			numbers[i] = best.parts
		}
		best.parts, best.partOf = best.parts+1, byGroup(c, numbers)
		if unit.characters == len(spelled[0]) {
			return valueLevel(c)
		}
	}
	return best
}

// nest makes a level whose SQL depends on the row's part in an outer one.
func nest(name string, outer level, inner []level) level {
	l := level{name: name, expression: "CASE " + outer.expression, partOf: make([]int, len(outer.partOf))}
	for i, one := range inner {
		l.expression, l.parts = fmt.Sprintf("%s WHEN %d THEN %s", l.expression, i, one.expression), max(l.parts, one.parts)
	}
	for row, part := range outer.partOf {
		l.partOf[row] = inner[part].partOf[row]
	}
	l.expression += " END"
	return l
}

func percent(share float64) string { return fmt.Sprintf("%.3g%%", 100*share) }
