package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

var timeoutHint = regexp.MustCompile(`(?i)^\s*/\*\+[^*]*?\bMAX_EXECUTION_TIME\s*\(\s*(\d+)\s*\)`)

// hintedTimeout reads MAX_EXECUTION_TIME from behind the first SELECT of the query that began at start, past any WITH.
func (p *parser) hintedTimeout(start int) time.Duration {
	depth, hasWith := 0, p.tokens[start].keyword == "WITH"
	for i := start; i < p.at; i++ {
		t := &p.tokens[i]
		if depth += nesting[t.keyword]; t.keyword != "SELECT" || hasWith && depth > 0 {
			continue
		}
		if gap := p.text[t.end:p.tokens[i+1].start]; strings.Contains(gap, "/*+") {
			if found := timeoutHint.FindStringSubmatch(gap); found != nil {
				millis, _ := strconv.ParseUint(found[1], 10, 32) // Too many give the most.
				return time.Duration(millis) * time.Millisecond
			}
		}
		break
	}
	return 0
}
