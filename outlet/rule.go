package outlet

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/sqlerr"
)

const maxSources = 64

// Rule is how a crosscheck judges what its sources report. Its hidden view has the keys, and then the least and the
// greatest value from each source.
type Rule struct {
	Sources   []string
	tolerance *big.Rat
	// relative makes the tolerance a share of the smaller value's size.
	relative bool
	wait     time.Duration
}

// ParseRule reads a crosscheck's options.
func ParseRule(options map[string]string) (*Rule, error) {
	if err := checkOptions(options, "sources", "tolerance", "wait"); err != nil {
		return nil, err
	}
	r := &Rule{}
	for name := range strings.SplitSeq(options["sources"], ",") {
		name = strings.TrimSpace(name)
		repeated := slices.ContainsFunc(r.Sources, func(other string) bool { return strings.EqualFold(name, other) })
		if name == "" || repeated || strings.Contains(name, `\`) || len(r.Sources) == maxSources {
			r.Sources = nil
			break
		}
		r.Sources = append(r.Sources, name)
	}
	if len(r.Sources) < 2 {
		return nil, badOption("The option sources must list 2 to %d different names, as in sources='a,b,c'", maxSources)
	}
	tolerance, relative := strings.CutSuffix(cmp.Or(options["tolerance"], "0"), "%")
	if r.tolerance, _ = new(big.Rat).SetString(tolerance); r.tolerance == nil || r.tolerance.Sign() < 0 {
		return nil, badOption("The option tolerance is a number such as 0.0001, or a share such as '0.05%%', and is not negative")
	}
	if r.relative = relative; relative {
		r.tolerance.Quo(r.tolerance, big.NewRat(100, 1))
	}
	var valid bool
	if r.wait, valid = catalog.ParseLength(cmp.Or(options["wait"], "1m")); !valid {
		return nil, badOption("The option wait is a length of time, such as '30s' or '2h'")
	}
	return r, nil
}

// Columns returns a crosscheck's columns, given those of its hidden view.
func (r *Rule) Columns(view []catalog.Column) ([]catalog.Column, error) {
	keys := len(view) - 2*len(r.Sources)
	compared := view[keys].Type
	if !compared.IsNumber() || compared.Kind == value.Bit {
		return nil, sqlerr.New(sqlerr.WrongArguments, "A crosscheck's VALUE must be a number, and this one is %s", compared)
	}
	return append(slices.Clone(view[:keys]),
		catalog.Column{Name: "status", Type: value.VarChar(8), NotNull: true},
		catalog.Column{Name: "differs", Type: value.LongText}, catalog.Column{Name: "late", Type: value.LongText},
		catalog.Column{Name: "low", Type: compared}, catalog.Column{Name: "high", Type: compared},
		catalog.Column{Name: "reported", Type: value.LongText}, FiredAt), nil
}

// report is one value from one source.
type report struct {
	source int
	value  value.Value
	exact  *big.Rat
}

// judge returns the columns from status to reported, given each source's least and greatest value.
func (r *Rule) judge(extremes []value.Value, t value.Type) (verdict []value.Value, complete bool) {
	var reports []report
	var late, listed []string
	for source, name := range r.Sources {
		for _, v := range slices.Compact(slices.Clone(extremes[2*source : 2*source+2])) {
			if v.Null {
				late = append(late, name)
				break
			}
			text := value.Format(v, t)
			exact, _ := new(big.Rat).SetString(text)
			reports, listed = append(reports, report{source, v, exact}), append(listed, name+"="+text)
		}
	}
	slices.SortFunc(reports, func(a, b report) int { return a.exact.Cmp(b.exact) })
	differs, status := r.dissenters(reports), "match"
	if late != nil {
		status = "late"
	} else if differs != nil {
		status = "mismatch"
	}
	low, high := value.NullValue, value.NullValue
	if len(reports) > 0 {
		low, high = reports[0].value, reports[len(reports)-1].value
	}
	return []value.Value{value.OfText(status), joined(differs), joined(late), low, high, joined(listed)}, late == nil
}

// dissenters names the sources with a value outside the largest set of sorted reports that agree. If several sets are
// as large, nothing says which is right, so a value must be in them all.
func (r *Rule) dissenters(reports []report) (names []string) {
	var largest, from, to int
	for start := range reports {
		end, sources := start, map[int]bool{}
		for ; end < len(reports) && r.agree(reports[start].exact, reports[end].exact); end++ {
			sources[reports[end].source] = true
		}
		if len(sources) > largest {
			largest, from, to = len(sources), start, end
		} else if len(sources) == largest && end > to {
			from = start
		}
	}
	outside := slices.Concat(reports[:from], reports[max(from, to):])
	for source, name := range r.Sources {
		if slices.ContainsFunc(outside, func(o report) bool { return o.source == source }) {
			names = append(names, name)
		}
	}
	return names
}

func (r *Rule) agree(low, high *big.Rat) bool {
	allowed := r.tolerance
	if r.relative {
		size := slices.MinFunc([]*big.Rat{new(big.Rat).Abs(low), new(big.Rat).Abs(high)}, (*big.Rat).Cmp)
		allowed = size.Mul(size, r.tolerance)
	}
	return new(big.Rat).Sub(high, low).Cmp(allowed) <= 0
}

func joined(names []string) value.Value {
	return value.Value{Text: strings.Join(names, ","), Null: names == nil}
}
