//go:build services

package pushdown

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// column has few values, so that they often meet. Near are constants that it cannot hold, or holds in another form.
type column struct {
	name, declared string
	values, near   []string
}

func (c column) named(name string) column {
	c.name = name
	return c
}

func (c column) as(declared string) column {
	c.declared = declared
	return c
}

var (
	text = column{
		declared: "VARCHAR(8)",
		values:   []string{"'a'", "'A'", "'ab'", "'AB1'", "'áb'", "'a b'", "'a!'", "'a~'", "'b'", "'ß'", "'ss'", "'10'", "'9'", `'a\t'`, "'a_'"},
		near:     []string{"''", "'a '", "'Ab'", "'abcdefghijk'", "'ab' COLLATE utf8mb4_0900_bin", "'AB' COLLATE utf8mb4_general_ci", "_binary 'ab'", "NULL"},
	}
	whole = column{
		declared: "INT", values: []string{"-2147483648", "-256", "-10", "-1", "0", "1", "9", "10", "255", "256", "2147483647"},
		near: []string{"-0.5", "9.5", "1e1", "'9'", "99999999999", "-99999999999", "NULL"},
	}
	money = column{declared: "DECIMAL(9,2)", values: []string{"-100", "-1.01", "-1", "0", "0.5", "1", "9.99", "10", "100"}, near: []string{"0.505", "-1.005", "1e0", "1e12"}}
	ratio = column{declared: "DOUBLE", values: []string{"-1e300", "-2.5", "-1", "0", "0.1", "1", "1e300"}, near: []string{"-0e0", "0.05", "2"}}
	times = column{
		declared: "DATETIME(3)", values: []string{"'1969-12-31 23:59:59.999'", "'1970-01-01'", "'2024-03-01'", "'2024-03-01 00:00:00.001'", "'2024-03-02 09:30:00'"},
		near: []string{"'2024-03-01 00:00:00.0005'", "'1969-12-31 23:59:59.9995'", "DATE '2024-03-02'", "NOW() - INTERVAL 1 DAY"},
	}
)

type dice struct{ *rand.Rand }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) constant(c column) string {
	if d.IntN(5) == 0 {
		return pick(d, c.near...)
	}
	return pick(d, c.values...)
}

func (d dice) row(columns []column, keyParts int) string {
	values := make([]string, len(columns))
	for i, c := range columns {
		if values[i] = pick(d, c.values...); i >= keyParts && d.IntN(3) == 0 {
			values[i] = "NULL"
		}
	}
	return "(" + strings.Join(values, ", ") + ")"
}

func (d dice) comparison(c column) string {
	name := "h." + c.name
	switch d.IntN(12) {
	case 0, 1:
		return fmt.Sprintf("%s %s (%s, %s, %s)", name, pick(d, "IN", "IN", "NOT IN"), d.constant(c), pick(d, c.values...), pick(d, c.values...))
	case 2:
		return fmt.Sprintf("%s BETWEEN %s AND %s", name, d.constant(c), pick(d, c.values...))
	case 3:
		return name + pick(d, " IS NULL", " IS NOT NULL")
	case 4, 5:
		if strings.Contains(c.declared, "CHAR") {
			return name + " LIKE " + pick(d, "'a%'", "'AB%'", "'á_'", "'a %'", `'a\_'`, "'%b'", "'s%'", "'ß%'", "'1_'", "'ab'", "BINARY 'a%'")
		}
		return d.constant(c) + " < " + name
	default:
		return name + pick(d, " = ", " = ", " <=> ", " <> ", " < ", " <= ", " > ", " >= ") + d.constant(c)
	}
}

func (d dice) predicate(columns []column, depth int) string {
	if depth == 0 {
		return d.comparison(pick(d, columns...))
	}
	return pick(d, "", "", "", "", "", "NOT ") + "(" + d.predicate(columns, depth-1) + pick(d, " AND ", " AND ", " OR ") + d.predicate(columns, d.IntN(depth)) + ")"
}

// query returns a SELECT with one right answer, from the table TABLE and perhaps from small, which has its columns.
func (d dice) query(columns []column, keyParts int) string {
	var fixed []string
	for _, c := range columns[:pick(d, 0, 0, d.IntN(keyParts+1))] {
		fixed = append(fixed, fmt.Sprintf("h.%s IN (%s, %s)", c.name, pick(d, c.values...), pick(d, c.values...)))
	}
	where, shown := strings.Join(append(fixed, pick(d, "TRUE", d.predicate(columns, 0), d.predicate(columns, d.IntN(3)), d.predicate(columns, 1))), " AND "), pick(d, columns...).name
	switch d.IntN(8) {
	case 0:
		return "SELECT COUNT(*) FROM TABLE AS h WHERE " + where
	case 1:
		return fmt.Sprintf("SELECT COUNT(*) FROM (SELECT %s FROM TABLE AS h WHERE %s LIMIT %d) AS few", shown, where, 1+d.IntN(40))
	case 2, 3:
		var order []string
		for _, c := range slices.Concat(columns[pick(d, 0, len(fixed)):keyParts], columns[:keyParts]) {
			order = append(order, c.name+pick(d, "", " DESC"))
		}
		return fmt.Sprintf("SELECT * FROM TABLE AS h WHERE %s ORDER BY %s LIMIT %d, %d", where, strings.Join(order, ", "), pick(d, 0, 0, 3), 1+d.IntN(9))
	case 4:
		var on []string
		for _, c := range columns[:1+d.IntN(keyParts)] {
			on = append(on, fmt.Sprintf("h.%s = s.%[1]s", c.name))
		}
		from := pick(d, "small AS s JOIN TABLE AS h ON ", "small AS s LEFT JOIN TABLE AS h ON ", "TABLE AS h LEFT JOIN small AS s ON ", "TABLE AS h, small AS s WHERE ")
		return fmt.Sprintf("SELECT s.%s, h.%[1]s FROM %s%s AND %s", shown, from, strings.Join(on, " AND "), where)
	case 5:
		return fmt.Sprintf("SELECT %s FROM TABLE AS h WHERE %s IN (SELECT %[2]s FROM small) AND %s", shown, columns[0].name, where)
	default:
		return fmt.Sprintf("SELECT %s FROM TABLE AS h WHERE %s", shown, where)
	}
}
