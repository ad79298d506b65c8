// Package secret hides the passwords and tokens among the options of sources and sinks. It knows them by their names.
package secret

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"bourse/sqlerr"
)

// Hidden stands in place of a secret.
const Hidden = "<secret>"

// shortest is the least length of a text that Scrub looks for. Hiding every "1" would spoil a message.
const shortest = 4

const secretWords = `password|passwd|passphrase|pwd|secret|token|header\w|authorization|credential|jaas|` +
	`(api|tls|ssl|access|private|client|signing)[_.-]?key\b`

var (
	secretName = regexp.MustCompile(`(?i)` + secretWords)
	// exposed runs up to the first option that may hold a secret. It asks little of the text, which may not parse.
	exposed = regexp.MustCompile(`(?is)^.*?\b(source|sink)\b.*?(with|\().*?(` + secretWords + `|header|dsn|url)\w*`)
	// Each pattern's first group is a secret. A password may hold any character, so it runs to the last @.
	userinfo    = regexp.MustCompile(`(?s)^[a-zA-Z][a-zA-Z0-9+.:-]*://([^/?]*|[^:/?]*:.*)@`)
	dsnPassword = regexp.MustCompile(`(?s)^(?:[a-z:]*(?:mysql|mariadb)://)?[^:]*:(.*)@`)
	dsnSetting  = regexp.MustCompile(`(?i)(?:password|passwd|pwd)\s*=([^;&]*)`)
	queryValue  = regexp.MustCompile(`[?&](?:[^=&]*=)?([^&]+)`)
	urlPath     = regexp.MustCompile(`^[^/?&]*//[^/?&]*/([^?&]*)`)
	// keyLike is what nobody would call a file or a folder, and keyName what may stand before a key in a path.
	keyLike = regexp.MustCompile(`(?i)[a-z0-9]{24}|^[\w:-]{36,}$|[a-z]\d+[a-z]+\d+[a-z]+\d|secret|token`)
	keyName = regexp.MustCompile(`(?i)^(keys?|` + secretWords + `)$`)
)

// spans returns where the secrets in an option's value are, in order.
func spans(name, text string) (found [][2]int) {
	var patterns []*regexp.Regexp
	switch name = strings.ToLower(name); {
	case text == "":
	case secretName.MatchString(name), name == "header" && strings.Contains(text, ":"):
		return [][2]int{{0, len(text)}}
	case name == "dsn":
		patterns = []*regexp.Regexp{dsnPassword, dsnSetting}
	case strings.HasSuffix(name, "url"):
		patterns = []*regexp.Regexp{userinfo, urlPath, queryValue}
	}
	end := 0
	for _, pattern := range patterns {
		for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
			switch start := max(match[2], end); {
			case start >= match[3]:
			case pattern == urlPath:
				found = append(found, keysIn(text[:match[3]], start)...)
			default:
				found, end = append(found, [2]int{start, match[3]}), match[3]
			}
		}
	}
	return found
}

// keysIn returns the parts of a path that seem to be keys, which are all that guards many a webhook.
func keysIn(path string, start int) (found [][2]int) {
	previous := ""
	for part := range strings.SplitSeq(path[start:], "/") {
		if part != "" && !keyName.MatchString(part) && (keyLike.MatchString(part) || keyName.MatchString(previous)) {
			found = append(found, [2]int{start, start + len(part)})
		}
		previous, start = part, start+len(part)+1
	}
	return found
}

// Mask returns an option's value as it may be shown.
func Mask(name, text string) string {
	for _, span := range slices.Backward(spans(name, text)) {
		text = text[:span[0]] + Hidden + text[span[1]:]
	}
	return text
}

// MaskAll returns a copy of options that may be shown.
func MaskAll(options map[string]string) map[string]string {
	masked := make(map[string]string, len(options))
	for name, text := range options {
		masked[name] = Mask(name, text)
	}
	return masked
}

// SafeLength returns how much of a statement may be shown: all of it, or up to a source's or sink's first secret.
func SafeLength(statement string) int {
	if match := exposed.FindStringIndex(statement); match != nil {
		return match[1]
	}
	return len(statement)
}

// Missing returns an error if options are a masked copy.
func Missing(options map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if strings.Contains(options[name], Hidden) {
			return sqlerr.New(sqlerr.WrongArguments, "The option %s has %s in place of a secret: give its real value", name, Hidden)
		}
	}
	return nil
}

// RequireAgain is for an account that alters another's options. It must give each secret again, or it could send them to a
// host of its choice.
func RequireAgain(options, changed map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if _, given := changed[name]; !given && spans(name, options[name]) != nil {
			return sqlerr.New(sqlerr.WrongArguments, "The option %s holds another account's secret: give it again too", name)
		}
	}
	return nil
}

// Scrub hides the secrets of options wherever they stand in a message.
func Scrub(message string, options map[string]string) string {
	var pairs, secrets []string
	for name, text := range options {
		for _, span := range spans(name, text) {
			whole := text[span[0]:span[1]]
			plain, _ := url.PathUnescape(whole)
			// A reply may quote only the token of "Authorization: Bearer token".
			secrets = append(secrets, whole, plain, url.QueryEscape(whole))
			for line := range strings.Lines(whole) {
				line = strings.TrimSpace(line)
				secrets = append(secrets, line[strings.LastIndexAny(line, ": ")+1:])
			}
		}
		if masked := Mask(name, text); masked != text && masked != Hidden {
			pairs = append(pairs, text, masked)
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, s := range secrets {
		if len(s) >= shortest {
			pairs = append(pairs, s, Hidden)
		}
	}
	return strings.NewReplacer(pairs...).Replace(message)
}

// ScrubError is Scrub for an error, which keeps its number. It may be nil.
func ScrubError(err error, options map[string]string) error {
	if err == nil {
		return nil
	}
	if message := Scrub(err.Error(), options); message != err.Error() {
		return sqlerr.New(sqlerr.CodeOf(err), "%s", message)
	}
	return err
}
