package builtin

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
)

// coercibility is how readily a text gives up its collation, by MySQL's numbers. The least wins.
type coercibility int64

const (
	explicit coercibility = iota
	// undecided is a text made of columns of two collations. It may be shown, but not compared.
	undecided
	implicit
	_
	coercible
	numeric
	ignorable
)

var (
	// The results of these calls are as coercible as a literal, whatever they are made from.
	ownCollation = strings.Fields(`hex unhex md5 sha1 sha2 to_base64 from_base64 format conv bin oct addtime subtime
		json_unquote json_quote json_type json_pretty json_value`)
	// These take their first argument's collation alone.
	firstCollation = strings.Fields("replace lpad rpad insert trim trim_leading trim_trailing substring_index")
)

func coercibilityOf(e plan.Expr) coercibility {
	switch t := e.Type(); {
	case t.Kind == value.Null:
		return ignorable
	case t.Kind == value.JSON:
		return implicit
	case !t.IsString():
		return numeric
	}
	switch e := e.(type) {
	case *plan.Literal:
		return coercible
	case *plan.Call:
		return coercibilityOfCall(e)
	default:
		return implicit
	}
}

func coercibilityOfCall(call *plan.Call) coercibility {
	switch {
	case call.Name == "collate":
		return explicit
	case call.Name == "cast_string":
		return implicit
	case slices.Contains(ownCollation, call.Name) || strings.HasPrefix(call.Name, stridePrefix):
		return coercible
	case slices.Contains(firstCollation, call.Name):
		return min(coercible, coercibilityOf(call.Args[0]))
	case call.Name == guardedName:
		return coercibilityOf(call.Args[len(call.Args)-1])
	}
	sources := slices.Clone(call.Args)
	for i, source := range sources {
		if conversion, ok := source.(*plan.Call); ok && conversion.Name == plan.OpCast {
			sources[i] = conversion.Args[0]
		}
	}
	return min(coercible, settle(sources).strength)
}

// imposesCollation reports whether e, as BINARY 'a' does, could overrule a column's collation, which no literal can.
func imposesCollation(e plan.Expr) bool { return e.Type().IsString() && coercibilityOf(e) <= implicit }

// claim is the collation that some strings settle on.
type claim struct {
	collation collation.Name
	binary    bool
	strength  coercibility
	// rival names two collations of which neither gave way.
	rival string
}

func settle(sources []plan.Expr) claim {
	best := claim{collation: collation.Default, strength: numeric}
	for _, source := range sources {
		next := claim{collation: collationOf(source.Type()), binary: source.Type().Kind == value.Binary, strength: coercibilityOf(source)}
		switch {
		case next.strength > best.strength || next.strength == numeric || next.strength == best.strength && best.binary:
		case next.binary || next.strength < best.strength:
			best = next
		case next.collation == best.collation:
		case next.strength == explicit:
			best.rival = string(best.collation + " and " + next.collation)
		case outranks(next.collation, best.collation):
			best = next
		case next.strength == implicit && !outranks(best.collation, next.collation):
			best.rival, best.strength = string(best.collation+" and "+next.collation), undecided
			best.collation, _ = collation.Lookup(next.collation.Charset() + "_bin")
		}
	}
	return best
}

var charsetBreadth = map[string]int{"ascii": 0, "latin1": 1, "utf8mb3": 2, "utf8mb4": 3}

// outranks settles a tie: the wider character set wins, and within one set a binary collation does.
func outranks(a, b collation.Name) bool {
	if a.Charset() != b.Charset() {
		return charsetBreadth[a.Charset()] > charsetBreadth[b.Charset()]
	}
	return strings.HasSuffix(string(a), "_bin") && !strings.HasSuffix(string(b), "_bin")
}
