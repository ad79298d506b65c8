package web

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/query"
	"bourse/query/syntax"
)

// parameters are a request's values: a list for ?, which its statements take in turn, or an object for :name.
type parameters struct {
	listed []json.RawMessage
	named  map[string]json.RawMessage
	used   map[string]bool
}

func readParameters(given json.RawMessage) (*parameters, error) {
	p := &parameters{used: map[string]bool{}}
	if len(given) == 0 || json.Unmarshal(given, &p.listed) == nil || json.Unmarshal(given, &p.named) == nil {
		return p, nil
	}
	return nil, badRequest("params must be an array, for ?, or an object, for :name")
}

// maxValues is as many as MySQL's protocol can give a statement.
const maxValues = 65535

// take gives a statement its values. An array that is all of an IN's list gets a mark for each item.
func (p *parameters) take(statement syntax.Marked) (run query.Request, _ error) {
	var text strings.Builder
	copied := 0
	for position, name := range statement.Marks {
		given, err := p.next(name)
		if err != nil {
			return run, err
		}
		items := []json.RawMessage{given}
		if end, isList := statement.Lists[position]; isList && isArray(given) {
			items = nil
			if json.Unmarshal(given, &items) != nil || len(items) == 0 || slices.ContainsFunc(items, isArray) {
				return run, badRequest("The array for an IN must have one value or more, and no arrays")
			}
			text.WriteString(statement.Text[copied:end] + strings.Repeat(",?", len(items)-1))
			copied = end
		}
		if len(run.Parameters)+len(items) > maxValues {
			return run, badRequest("A statement takes at most %d values", maxValues)
		}
		for _, item := range items {
			typed, err := parameterOf(item)
			if err != nil {
				return run, err
			}
			run.Parameters = append(run.Parameters, typed)
		}
	}
	run.Text = text.String() + statement.Text[copied:]
	if statement.Rest != "" {
		return run, nil
	}
	return run, p.checkAllUsed()
}

func isArray(given json.RawMessage) bool { return bytes.HasPrefix(given, []byte("[")) }

func (p *parameters) checkAllUsed() error {
	if len(p.listed) > 0 {
		return badRequest("params has more values than the SQL has ? marks")
	}
	for _, name := range slices.Sorted(maps.Keys(p.named)) {
		if !p.used[name] {
			return badRequest("params has '%.64s', but the SQL has no such :name", name)
		}
	}
	return nil
}

func (p *parameters) next(name string) (given json.RawMessage, err error) {
	if name == syntax.Unnamed {
		if len(p.listed) == 0 {
			return nil, badRequest("params must be an array with a value for each ? of the SQL")
		}
		given, p.listed = p.listed[0], p.listed[1:]
		return given, nil
	}
	given, ok := p.named[name]
	if !ok {
		return nil, badRequest("params must be an object with a value for :%.64s", name)
	}
	p.used[name] = true
	return given, nil
}

// parameterOf reads a number as SQL would its literal, so that no digit is lost. An array or object is its text.
func parameterOf(given json.RawMessage) (value.Typed, error) {
	text := string(bytes.TrimSpace(given))
	switch {
	case text == "null":
		return value.Typed{Value: value.NullValue, Type: value.NullType}, nil
	case text == "true" || text == "false":
		return value.Typed{Value: value.OfBool(text == "true"), Type: value.BigInt}, nil
	case strings.HasPrefix(text, `"`):
		if err := json.Unmarshal(given, &text); err != nil {
			return value.Typed{}, err
		}
	case !strings.HasPrefix(text, "[") && !strings.HasPrefix(text, "{"):
		return value.ParseNumber(text)
	}
	return query.TextArgument(text), nil
}
