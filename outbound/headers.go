package outbound

import (
	"net/http"
	"strings"
	"unicode"

	"bourse/sqlerr"
)

// AddHeaders adds lines of "Name: value" to a request's headers. Its error quotes none, since they may be secret.
func AddHeaders(headers http.Header, lines string) error {
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		name, text, found := strings.Cut(strings.TrimSpace(line), ":")
		name, text = strings.TrimSpace(name), strings.TrimSpace(text)
		if !found || name == "" || strings.ContainsAny(name, " \t\"{") || strings.ContainsFunc(name+text, unicode.IsControl) {
			return sqlerr.New(sqlerr.WrongArguments, `headers must be lines of 'Name: value', with \n between them`)
		}
		headers.Add(name, text)
	}
	return nil
}
