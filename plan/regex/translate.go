package regex

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dlclark/regexp2"

	"bourse/sqlerr"
)

const lineEnds = `\n\v\f\r\u0085\u2028\u2029`

// classes are what ICU's named sets hold, spelled for the inside of brackets.
var classes = map[string]string{
	"[:alpha:]": `\p{L}\p{Nl}`, "[:digit:]": `\d`, "[:alnum:]": `\p{L}\p{Nl}\d`, "[:upper:]": `\p{Lu}`,
	"[:lower:]": `\p{Ll}`, "[:space:]": `\s`, "[:blank:]": `\t\p{Zs}`, "[:punct:]": `\p{P}`, "[:cntrl:]": `\p{Cc}`,
	"[:xdigit:]": `\dA-Fa-f`, "[:word:]": `\w`, "[:graph:]": `\p{L}\p{M}\p{N}\p{P}\p{S}\p{Cf}\p{Co}`,
	"[:print:]": `\p{L}\p{M}\p{N}\p{P}\p{S}\p{Cf}\p{Co}\p{Zs}`, "[:ascii:]": `\x00-\x7f`,
	`\h`: `\t\p{Zs}`, `\v`: lineEnds,
}

// outsideBrackets are the escapes that only ICU has.
var outsideBrackets = map[string]string{
	`\R`: `(?>\r\n|[` + lineEnds + `])`, `\H`: `[^\t\p{Zs}]`, `\V`: `[^` + lineEnds + `]`, `\X`: `(?>\r\n|\P{M}\p{M}*)`,
}

var (
	token       = regexp.MustCompile(`(?s)\\Q.*?(?:\\E|$)|\\[pPx]\{\w*\}|\\x\w\w|\\u\w{4}|\\.|\{\d+,?\d*\}|\[:\^?[a-z<>]+:\]|\[\^?\]?|&&|--|.`)
	inlineFlags = regexp.MustCompile(`\(\?[a-z-]*[sm]`)
)

// translate respells what ICU and the engine read differently, and refuses what the engine would misread.
func translate(pattern, flags string) (string, error) {
	anchors := lineTokens(pattern, flags)
	var out atoms
	depth := 0
	for _, part := range token.FindAllString(pattern, -1) {
		if depth == 0 && out.takePossessive(part) {
			continue
		}
		switch class, named := classOf(part); {
		case strings.HasPrefix(part, `\Q`):
			part = regexp2.Escape(strings.TrimSuffix(part[2:], `\E`))
		case named && depth > 0:
			part = class
		case named:
			part = "[" + class + "]"
		case strings.HasPrefix(part, "[:"):
			return "", sqlerr.New(sqlerr.RegexpArgument, "The regular expression has the unknown class %s", part)
		case depth > 0 && (part == "&&" || part == "--" || strings.HasPrefix(part, "[^")):
			return "", sqlerr.Unsupported("operations on sets in a regular expression")
		case part[0] == '[':
			if depth++; depth > 1 {
				part = strings.Replace(part[1:], "]", `\]`, 1)
			}
		case part == "]" && depth > 0:
			if depth--; depth > 0 {
				part = ""
			}
		case depth == 0 && anchors[part] != "":
			part = anchors[part]
		case depth == 0 && outsideBrackets[part] != "":
			part = outsideBrackets[part]
		case len(part) > 1 && part[0] == '\\' && (part[1] == '_' || part[1] > '~'):
			part = part[1:]
		}
		out.text = append(out.text, part...)
	}
	return string(out.text), nil
}

// classOf knows a named set by either spelling: [:alpha:] or \p{Alpha}.
func classOf(part string) (string, bool) {
	if name, isProperty := strings.CutPrefix(part, `\p{`); isProperty {
		part = "[:" + strings.ToLower(strings.TrimSuffix(name, "}")) + ":]"
	}
	class, named := classes[part]
	return class, named
}

// atoms is a translation so far, which knows where its last atom starts.
type atoms struct {
	text       []byte
	last       int
	groups     []int
	previous   string
	quantified bool
}

// takePossessive notes a token outside brackets. If that is the + of a possessive quantifier, which the engine
// lacks, it makes the last atom an atomic group instead.
func (a *atoms) takePossessive(part string) bool {
	possessive := part == "+" && a.quantified
	isQuantifier := part == "*" || part == "+" || part == "?" || len(part) > 1 && part[0] == '{'
	switch {
	case possessive:
		a.text = append(slices.Insert(a.text, a.last, []byte("(?>")...), ')')
	case part == "(":
		a.groups = append(a.groups, len(a.text))
	case part == ")" && len(a.groups) > 0:
		a.last, a.groups = a.groups[len(a.groups)-1], a.groups[:len(a.groups)-1]
	case !isQuantifier:
		a.last = len(a.text)
	}
	a.quantified, a.previous = isQuantifier && !a.quantified && a.previous != "(", part
	return possessive
}

// lineTokens respells the dot and the anchors, for which the engine knows no end of a line but \n.
func lineTokens(pattern, flags string) map[string]string {
	tokens := map[string]string{}
	if strings.Contains(flags, "u") || inlineFlags.MatchString(pattern) {
		return tokens
	}
	if !strings.Contains(flags, "n") {
		tokens["."] = `[^` + lineEnds + `]`
	}
	const notInsideCRLF = `(?!(?<=\r)\n)`
	tokens["$"] = `(?:` + notInsideCRLF + `(?=(?:\r\n|[` + lineEnds + `])?\z))`
	if strings.Contains(flags, "m") {
		tokens["$"] = `(?:` + notInsideCRLF + `(?=[` + lineEnds + `]|\z))`
		tokens["^"] = `(?:\A|` + notInsideCRLF + `(?<=[` + lineEnds + `])(?!\z))`
	}
	return tokens
}
