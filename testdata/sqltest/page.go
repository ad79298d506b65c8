package sqltest

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// RunPageWith runs every SQL block of a page, even those marked norun, after replacing its made-up addresses.
func RunPageWith(t *testing.T, path string, actual *strings.Replacer) {
	text, err := os.ReadFile(path)
	check(t, err)
	runPage(t, path, actual.Replace(strings.ReplaceAll(string(text), "```sql norun", "```sql")))
}

// RunPage runs the SQL blocks of a page of Markdown on a new server.
func RunPage(t *testing.T, path string) {
	text, err := os.ReadFile(path)
	check(t, err)
	runPage(t, path, string(text))
}

func runPage(t *testing.T, path, text string) {
	page := newScript(t, path, pageScript(text))
	if len(page.steps) == 0 {
		t.Skip("it has no SQL to run")
	}
	page.lenient = true
	page.skipUnlessPossible(t)
	page.verify(newPlayer(t, Start(t).stage(), "docs", false))
}

// pageScript turns a page into a script line by line, so that a failure has the page's line number.
func pageScript(page string) string {
	lines := strings.Split(page, "\n")
	var inBlock, inSQL, inFile bool
	for i, line := range lines {
		info, fence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case fence && !inBlock:
			words := strings.Fields(info)
			_, name, _ := strings.Cut(info, " file=")
			inBlock, inFile = true, name != ""
			inSQL = !inFile && slices.Contains(words, "sql") && !slices.Contains(words, "norun")
			if lines[i] = ""; inFile {
				lines[i] = "-- @write " + name
			}
		case fence && inSQL:
			// A block's last statement needs no semicolon.
			lines[i], inBlock, inSQL = ";", false, false
		case fence:
			lines[i], inBlock, inFile = "", false, false
		case inFile:
			lines[i] = "-- > " + line
		case !inSQL:
			lines[i] = ""
		}
	}
	return strings.Join(lines, "\n")
}
