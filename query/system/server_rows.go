package system

import (
	"crypto/tls"
	_ "embed"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"bourse/plan/collation"
	"bourse/plan/value"
)

// binaryCharset is what MySQL calls the character set, and the collation, of bytes.
const (
	binaryCharset     = "binary"
	binaryCollationID = 63
)

// charsets gives each character set's description, and the most bytes in one of its characters.
var charsets = map[string]struct {
	description string
	width       int
}{
	"ascii": {"US ASCII", 1}, binaryCharset: {"Binary pseudo charset", 1}, "latin1": {"cp1252 West European", 1},
	"utf8mb3": {"UTF-8 Unicode", 3}, "utf8mb4": {"UTF-8 Unicode", 4},
}

func charsetRows() []row {
	return mapped(slices.Sorted(maps.Keys(charsets)), func(name string) row {
		primary, isText := collation.DefaultFor(name)
		return row{text(name), text(pick(isText, string(primary), name)), text(charsets[name].description), number(charsets[name].width)}
	})
}

func collationRows() []row {
	rows := mapped(collation.All(), func(c collation.Name) row {
		sortLength := 1
		if strings.Contains(string(c), "_unicode_") {
			sortLength = 8
		} else if !c.PadsSpace() && !c.EqualIsBytes() {
			sortLength = 0
		}
		return row{
			text(string(c)), text(c.Charset()), number(c.ID()), text(pick(isPrimary(c), "Yes", "")), text("Yes"),
			number(sortLength), text(pick(c.PadsSpace(), "PAD SPACE", "NO PAD")),
		}
	})
	rows = append(rows, row{text(binaryCharset), text(binaryCharset), number(binaryCollationID), text("Yes"), text("Yes"), number(1), text("NO PAD")})
	slices.SortFunc(rows, func(a, b row) int { return strings.Compare(a[0].Text, b[0].Text) })
	return rows
}

func applicabilityRows() []row { return mapped(collationRows(), func(r row) row { return r[:2] }) }

func engineRows() []row {
	return []row{
		texts("InnoDB", "DEFAULT", "Columnar tables, under the name that tools expect", "YES", "NO", "YES"),
		texts("HBASE", "YES", "Tables in Apache HBase", "NO", "NO", "NO"),
	}
}

func pluginRows() []row {
	plugin := func(name, kind string) row {
		return row{
			text(name), text("1.0"), text("ACTIVE"), text(kind), text("1.0"), null, null, text("Bourse"), text(name),
			variables["license"].initial, text("FORCE"),
		}
	}
	return []row{
		plugin(sha2Plugin, "AUTHENTICATION"), plugin(nativePlugin, "AUTHENTICATION"),
		plugin("InnoDB", "STORAGE ENGINE"), plugin("HBASE", "STORAGE ENGINE"),
	}
}

//go:embed keywords.txt
var keywords string

func keywordRows() []row {
	_, words, _ := strings.Cut(keywords, "\n")
	return mapped(strings.Fields(words), func(word string) row {
		word, reserved := strings.CutSuffix(word, "!")
		return row{text(word), value.OfBool(reserved)}
	})
}

func (s *Session) processRows(w World) []row {
	var rows []row
	all := s.has(ProcessPrivilege, "", "")
	for _, p := range w.processes() {
		if all || p.User == s.account.User {
			rows = append(rows, row{
				number(p.ID), text(p.User), text(p.Host), textOrNull(p.Database), text(p.Command), number(p.Time / time.Second),
				text(p.State), textOrNull(strings.ToValidUTF8(p.Info, "?")),
			})
		}
	}
	return rows
}

func variableRows(scope Scope) producer {
	return func(s *Session, _ World) []row {
		shown := map[string]string{}
		for name, v := range variables {
			if scope != GlobalScope || v.only != SessionScope {
				shown[name] = v.show(s.valueOf(scope, v))
			}
		}
		return sortedPairs(shown)
	}
}

func statusRows(s *Session, w World) []row {
	processes := w.processes()
	running := slices.DeleteFunc(slices.Clone(processes), func(p Process) bool { return p.Command == "Sleep" })
	status := map[string]string{
		"Compression":       "OFF",
		"Connections":       strconv.FormatInt(s.system.sessions.Load(), 10),
		"Ssl_cipher":        "",
		"Ssl_version":       "",
		"Threads_connected": strconv.Itoa(len(processes)),
		"Threads_running":   strconv.Itoa(len(running)),
		"Uptime":            strconv.Itoa(int(time.Since(s.system.started).Seconds())),
	}
	if w.TLS != nil {
		status["Ssl_cipher"] = tls.CipherSuiteName(w.TLS.CipherSuite)
		status["Ssl_version"] = strings.Replace(tls.VersionName(w.TLS.Version), " ", "v", 1)
	}
	if w.Status != nil {
		maps.Copy(status, w.Status())
	}
	return sortedPairs(status)
}

func sortedPairs(pairs map[string]string) []row {
	return mapped(slices.Sorted(maps.Keys(pairs)), func(name string) row { return texts(name, pairs[name]) })
}
