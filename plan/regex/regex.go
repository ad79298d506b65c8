// Package regex runs MySQL's regular expressions, whose syntax is ICU's.
package regex

import (
	"errors"
	"strings"
	"time"

	"github.com/dlclark/regexp2"
	"github.com/dlclark/regexp2/syntax"

	"bourse/sqlerr"
)

// matchLimit stops a pattern that backtracks without end.
const matchLimit = 2 * time.Second

// maxPatternBytes bounds the time that compiling takes.
const maxPatternBytes = 1 << 16

// Pattern is a compiled expression. It is safe for many goroutines.
type Pattern struct{ compiled *regexp2.Regexp }

var syntaxErrors = map[syntax.ErrorCode]sqlerr.Code{
	syntax.ErrMissingParen: sqlerr.RegexpParenthesis, syntax.ErrUnexpectedParen: sqlerr.RegexpParenthesis,
	syntax.ErrInvalidRepeatSize: sqlerr.RegexpInterval, syntax.ErrUnterminatedBracket: sqlerr.RegexpBracket,
	syntax.ErrReversedCharRange: sqlerr.RegexpRange,
}

// Compile reads a pattern. The flags are MySQL's match type: c, i, m, n and u.
func Compile(pattern, flags string) (*Pattern, error) {
	if strings.Trim(flags, "cimnu") != "" {
		return nil, sqlerr.New(sqlerr.WrongArguments, "A match type is made of c, i, m, n and u, not '%.20s'", flags)
	}
	if len(pattern) > maxPatternBytes {
		return nil, sqlerr.New(sqlerr.RegexpArgument, "A regular expression has at most %d bytes", maxPatternBytes)
	}
	if pattern == "" {
		return nil, sqlerr.New(sqlerr.RegexpArgument, "The regular expression is empty")
	}
	options := regexp2.None
	if strings.LastIndexByte(flags, 'i') > strings.LastIndexByte(flags, 'c') {
		options |= regexp2.IgnoreCase
	}
	if strings.Contains(flags, "m") {
		options |= regexp2.Multiline
	}
	if strings.Contains(flags, "n") {
		options |= regexp2.Singleline
	}
	translated, err := translate(pattern, flags)
	if err != nil {
		return nil, err
	}
	compiled, err := regexp2.Compile(translated, options)
	if err != nil {
		code := sqlerr.RegexpSyntax
		if fault, ok := errors.AsType[*syntax.Error](err); ok && syntaxErrors[fault.Code] != 0 {
			code = syntaxErrors[fault.Code]
		}
		return nil, sqlerr.New(code, "Invalid regular expression '%.100s'", pattern)
	}
	compiled.MatchTimeout = matchLimit
	return &Pattern{compiled}, nil
}

func timedOut(err error) error {
	if err == nil {
		return nil
	}
	return sqlerr.New(sqlerr.RegexpTimeout, "A regular expression took more than %v on one value", matchLimit)
}

// Matches reports whether the pattern occurs in text.
func (p *Pattern) Matches(text string) (bool, error) {
	found, err := p.compiled.MatchString(text)
	return found, timedOut(err)
}

// Find returns where the nth match from start on begins and ends, or -1 twice.
func (p *Pattern) Find(text []rune, start int, nth int64) (from, to int, err error) {
	match, err := p.nth(text, start, nth)
	if match == nil {
		return -1, -1, timedOut(err)
	}
	return match.Index, match.Index + match.Length, nil
}

func (p *Pattern) nth(text []rune, start int, n int64) (*regexp2.Match, error) {
	match, err := p.compiled.FindRunesMatchStartingAt(text, start)
	for ; match != nil && n > 1; n-- {
		match, err = p.compiled.FindNextMatch(match)
	}
	return match, err
}

// Replace changes the nth match from start on, or every one if nth is 0. It gives up once it has more than limit
// characters.
func (p *Pattern) Replace(text []rune, replacement string, start int, nth int64, limit int) (string, error) {
	var out []rune
	copied := 0
	match, err := p.nth(text, start, nth)
	for ; match != nil && len(out) <= limit; match, err = p.compiled.FindNextMatch(match) {
		if out, err = expand(append(out, text[copied:match.Index]...), []rune(replacement), match, limit); err != nil {
			return "", err
		}
		if copied = match.Index + match.Length; nth != 0 {
			break
		}
	}
	return string(append(out, text[copied:]...)), timedOut(err)
}

// expand appends a replacement, in which $1 and ${name} stand for groups and a backslash quotes what follows.
func expand(out, replacement []rune, match *regexp2.Match, limit int) ([]rune, error) {
	for len(replacement) > 0 && len(out) <= limit {
		c := replacement[0]
		replacement = replacement[1:]
		switch {
		case c == '$':
			group, length, err := groupAt(replacement, match)
			if err != nil {
				return nil, err
			}
			out, replacement = append(out, group.Runes()...), replacement[length:]
		case c != '\\':
			out = append(out, c)
		case len(replacement) > 0:
			out, replacement = append(out, replacement[0]), replacement[1:]
		}
	}
	return out, nil
}

func groupAt(reference []rune, match *regexp2.Match) (group *regexp2.Group, length int, err error) {
	number := 0
	for ; length < len(reference) && reference[length] >= '0' && reference[length] <= '9'; length++ {
		longer := number*10 + int(reference[length]-'0')
		if longer >= match.GroupCount() {
			if length == 0 {
				return nil, 0, sqlerr.New(sqlerr.RegexpIndex, "The regular expression has no group %d", longer)
			}
			break
		}
		number = longer
	}
	if length > 0 {
		return match.GroupByNumber(number), length, nil
	}
	if name, _, closed := strings.Cut(string(reference), "}"); closed && strings.HasPrefix(name, "{") {
		if group = match.GroupByName(name[1:]); group != nil {
			return group, len([]rune(name)) + 1, nil
		}
	}
	return nil, 0, sqlerr.New(sqlerr.RegexpGroupName, "A $ in the replacement is not followed by a group's number or name")
}
