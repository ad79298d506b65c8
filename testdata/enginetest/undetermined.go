package main

import (
	"context"
	"fmt"
	"regexp"
	"strings"
)

// An answer is not determined if
//   - two runs on MySQL disagree,
//   - the outermost LIMIT cuts through rows that ORDER BY leaves tied, or
//   - it describes the server and not the data.

var aboutServer = regexp.MustCompile(`(?is)^\s*(explain|analyze|desc(ribe)?\s+(format|select|plan)|` +
	`show\s+((global|session|full)\s+)?(status|variables|processlist|engines|plugins|databases|schemas|table\s+status))\b|` +
	`\b(connection_id|version)\s*\(|@@(\w+\.)?(version|hostname|port|server_id|server_uuid)`)

var (
	quoted    = regexp.MustCompile(`(?s)'(\\.|[^'\\])*'|"(\\.|[^"\\])*"|` + "`[^`]*`" + `|/\*.*?\*/|-- [^\n]*`)
	innermost = regexp.MustCompile(`\([^()]*\)`)
	isQuery   = regexp.MustCompile(`(?i)^\s*(select|with|table|\()`)
	orderBy   = regexp.MustCompile(`(?i)\border\s+by\b`)
	limit     = regexp.MustCompile(`(?i)\blimit\b|;?\s*$`)
)

// outermost blanks out all that is in quotes, comments or parentheses.
func outermost(text string) string {
	blank := func(part string) string { return strings.Repeat("#", len(part)) }
	text = quoted.ReplaceAllStringFunc(text, blank)
	for innermost.MatchString(text) {
		text = innermost.ReplaceAllStringFunc(text, blank)
	}
	return text
}

// probeOrder finds the ties of a query's ORDER BY, by having MySQL break them upwards and then downwards.
func (r *reference) probeOrder(ctx context.Context, mysql *session, text string) {
	if len(r.Answer.Rows) == 0 || !isQuery.MatchString(text) {
		return
	}
	outer := outermost(text)
	ordered, end := orderBy.MatchString(outer), limit.FindStringIndex(outer)[0]
	if !ordered && strings.Trim(outer[end:], "; \t\n") == "" {
		return
	}
	breakTies := func(direction string) answer {
		clause, separator := "", " ORDER BY"
		for i := range r.Answer.Labels {
			if ordered || i > 0 {
				separator = ","
			}
			clause += fmt.Sprintf("%s %d %s ", separator, i+1, direction)
		}
		return mysql.ask(ctx, text[:end]+clause+text[end:])
	}
	up, down := breakTies("ASC").lines(), breakTies("DESC").lines()
	if len(up) != len(r.Answer.Rows) || len(down) != len(up) {
		// MySQL refused the longer clause, so hold Bourse to the order that MySQL gave.
		up, down = r.Answer.lines(), r.Answer.lines()
	}
	r.Undetermined = !sameRows(up, down)
	start := 0
	for cut := 1; ordered && cut < len(up); cut++ {
		if sameRows(up[start:cut], down[start:cut]) {
			r.Cuts, start = append(r.Cuts, cut), cut
		}
	}
}
