package builtin

import (
	"fmt"
	"strconv"
	"strings"

	"bourse/plan/ducksql"
	"bourse/plan/value"
)

var form = fmt.Sprintf

// castForm gives sql the DuckDB type of t.
func castForm(sql string, t value.Type) string {
	return form("CAST(%s AS %s)", sql, ducksql.TypeName(t))
}

// placeholders returns $first to $last.
func placeholders(first, last int) []string {
	var all []string
	for i := first; i <= last; i++ {
		all = append(all, "$"+strconv.Itoa(i))
	}
	return all
}

// listForm returns $1 to $count with a separator between them.
func listForm(count int, separator string) string {
	return strings.Join(placeholders(1, count), separator)
}
