package system

import (
	"strings"

	"bourse/catalog"
)

// quoter is the character that quotes names in the SQL that we show.
type quoter string

const backticks quoter = "`"

func (s *Session) quoter() quoter { return pick(s.Settings().HasMode("ANSI_QUOTES"), `"`, backticks) }

func (q quoter) name(name string) string {
	return string(q) + strings.ReplaceAll(name, string(q), string(q+q)) + string(q)
}

func (q quoter) account(a catalog.Account) string { return q.name(a.User) + "@" + q.name(a.Host) }

// relative names a thing as seen from the current database.
func (q quoter) relative(current, database, name string) string {
	if strings.EqualFold(current, database) {
		return q.name(name)
	}
	return q.name(database) + "." + q.name(name)
}

var textEscapes = strings.NewReplacer(`'`, `''`, `\`, `\\`, "\n", `\n`, "\r", `\r`, "\x00", `\0`)

func quoteText(s string) string { return "'" + textEscapes.Replace(s) + "'" }
