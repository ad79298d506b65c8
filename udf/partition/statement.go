package partition

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/udf/profile"
)

// maxNameBytes leaves room for a number within the 64 characters of a table's name.
const maxNameBytes = 58

var (
	notInName  = regexp.MustCompile(`[^a-z0-9]+`)
	notInSplit = regexp.MustCompile(`[,&\\]`)
)

// unused returns a name for a new column.
func (a *advisor) unused(name string) string {
	for slices.ContainsFunc(a.table.Columns, func(c *profile.Column) bool { return strings.EqualFold(c.Name, name) }) {
		name = "p_" + name
	}
	return name
}

func (a *advisor) levelNames(levels []level) (names []string) {
	for _, l := range levels {
		if l.expression == "" {
			names = append(names, l.column.Name)
		} else {
			names = append(names, a.unused(l.name))
		}
	}
	return names
}

// destination names a directory or a table, differently for each layout, so that several can be tried.
func (a *advisor) destination(l layout, target string) string {
	name := notInName.ReplaceAllString(strings.ToLower(a.Name+" by "+strings.Join(Names(l.columns), " ")), "_")
	name = strings.Trim(name[:min(len(name), maxNameBytes)], "_")
	if a.named[target+name]++; a.named[target+name] > 1 {
		return name + "_" + strconv.Itoa(a.named[target+name])
	}
	return name
}

func (a *advisor) inParquet(l layout) Advice {
	advice, keys, added := a.predict(l, Parquet), a.levelNames(l.levels), ""
	for i, level := range l.levels {
		if level.expression == "" {
			keys[i] = texts.QuoteName(keys[i])
		} else {
			added += ", " + level.expression + " AS " + keys[i]
		}
	}
	advice.Statement = fmt.Sprintf("EXPORT (SELECT *%s FROM %s) TO %s WITH (format='parquet', partition_by=%s)",
		added, a.From, texts.Quote(a.destination(l, Parquet)), texts.Quote(strings.Join(keys, ",")))
	return advice
}

// inHBase leads the row key with the layout's column where salt and splits can make its parts, and otherwise with the part's number.
func (a *advisor) inHBase(l layout) Advice {
	advice, added := a.predict(l, HBase), ""
	lead := l.levels[0].column
	if !slices.ContainsFunc(l.levels, func(one level) bool { return one.column == nil || one.column != lead }) && canLead(lead) {
		for _, level := range l.levels {
			if advice.Splits = append(advice.Splits, level.splits...); level.salted {
				advice.Salt = level.parts
			}
		}
	} else {
		number := l.levels[0].expression
		for _, level := range l.levels[1:] {
			number = fmt.Sprintf("(%s) * %d + %s", number, level.parts, level.expression)
		}
		advice.RowKey, added = []string{a.unused("part")}, ", "+number+" AS "+a.unused("part")
		for part := 1; part < advice.Parts; part++ {
			advice.Splits = append(advice.Splits, strconv.Itoa(part))
		}
		lead = nil
	}
	key, unique := a.rowKey(lead, l.columns)
	if advice.RowKey = append(advice.RowKey, Names(key)...); !unique {
		advice.RowKey, added = append(advice.RowKey, a.unused("row_id")), added+", ROW_NUMBER() OVER () AS "+a.unused("row_id")
	}
	quoted := make([]string, len(advice.RowKey))
	for i, name := range advice.RowKey {
		quoted[i] = texts.QuoteName(name)
	}
	name := a.destination(l, HBase)
	connection := fmt.Sprintf("hbase://%s/%s?salt=%d", a.ZooKeeper, name, advice.Salt)
	before := "&splits="
	for _, split := range advice.Splits {
		connection += before + notInSplit.ReplaceAllStringFunc(split, func(mark string) string { return fmt.Sprintf(`\x%02x`, mark) })
		before = ","
	}
	advice.Statement = fmt.Sprintf("CREATE TABLE %s (PRIMARY KEY (%s)) ENGINE=HBASE CONNECTION=%s AS SELECT *%s FROM %s",
		texts.QuoteName(name), strings.Join(quoted, ", "), texts.Quote(connection), added, a.From)
	return advice
}

// rowKey orders a part's rows by entity and then by time, and says whether that is known to tell all rows apart.
func (a *advisor) rowKey(lead *profile.Column, columns []*profile.Column) (key []*profile.Column, unique bool) {
	isUnique := func(c *profile.Column) bool { return c.Exact && c.Distinct == a.table.Rows }
	isIdentifier := func(c *profile.Column) bool { return c.Meaning == profile.Identifier && isUnique(c) }
	first := func(test func(*profile.Column) bool) *profile.Column {
		found := func(among []*profile.Column) *profile.Column {
			if i := slices.IndexFunc(among, func(c *profile.Column) bool { return test(c) && fitsKey(c) }); i >= 0 {
				return among[i]
			}
			return nil
		}
		return cmp.Or(found(columns), found(a.keys), found(a.table.Columns))
	}
	isOwn := func(c *profile.Column) bool { return slices.Contains(columns, c) && !isTime(c) }
	for _, c := range by(lead, cmp.Or(first(isOwn), first(isEntity)), first(isTime), first(isIdentifier)) {
		// A time that happens not to repeat in today's rows is no key for tomorrow's.
		if c != nil && !slices.Contains(key, c) && !unique {
			key, unique = append(key, c), isIdentifier(c)
		}
	}
	return key, unique
}

func fitsKey(c *profile.Column) bool {
	return isKey(c) && (canLead(c) || c.Nulls == 0 && c.Type.Kind == value.Timestamp)
}
