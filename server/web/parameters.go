package web

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/plan/value"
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

// take returns the values of a statement's marks. The last statement must leave none unused.
func (p *parameters) take(marks []string, isLast bool) ([]value.Typed, error) {
	values := make([]value.Typed, len(marks))
	for i, name := range marks {
		given, err := p.next(name)
		if err != nil {
			return nil, err
		}
		if values[i], err = parameterOf(given); err != nil {
			return nil, err
		}
	}
	if !isLast {
		return values, nil
	}
	if len(p.listed) > 0 {
		return nil, badRequest("params has more values than the SQL has ? marks")
	}
	for _, name := range slices.Sorted(maps.Keys(p.named)) {
		if !p.used[name] {
			return nil, badRequest("params has '%.64s', but the SQL has no such :name", name)
		}
	}
	return values, nil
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
	return value.Typed{Value: value.OfText(text), Type: value.VarChar(int64(utf8.RuneCountInString(text)))}, nil
}
