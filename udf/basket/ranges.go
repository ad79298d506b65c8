package basket

// Ranges cuts ascending values, given how often each occurs, into at most so many ranges of about equal frequency. It
// returns the position after each range's last value. A range ends at a quantile, and equal values stay together.
func Ranges(occurrences []int, ranges int) (ends []int) {
	total := 0
	for _, n := range occurrences {
		total += n
	}
	seen, quantile := 0, 1
	for i, n := range occurrences {
		seen += n
		before := quantile
		for quantile <= ranges && (total-1)*quantile/ranges < seen {
			quantile++
		}
		if quantile > before || len(occurrences) <= ranges {
			ends = append(ends, i+1)
		}
	}
	return ends
}
