package collation

import (
	"bytes"
	"database/sql"
	"encoding/hex"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	_ "github.com/go-sql-driver/mysql"
)

var record = flag.String("record", "", "the DSN of a MySQL 8.4 to record "+answersFile+" from")

const answersFile = "testdata/mysql.json"

var (
	words = []string{
		"", " ", "a", "A", "a ", "a  ", "a\t", "a \t", "a b", "a  b", "a\x00", "ab", "aB", "a_b", "a%", `a\`, "z", "Z", "[", "@", "10", "9",
		"Strasse", "The Quick Brown FOX", "e", "é", "É", "ß", "ss", "Straße", "æ", "ae", "å", "ö", "ü", "y", "a\u00a0", "€",
		"e\u0301", "ı", "İ", "ǆ", "ω", "Ω", "ё", "е", "か", "カ", "가", "中", "\ufffd", "😀", "😁",
	}
	patterns = []string{"", "%", "_", "a", "a%", "%a", "a_", "a_b", `a\_b`, `a\%`, `a\`, "%quick%fox", "%S%S%", "e", "_e", "%é%", "ß", "%_%_", "😀"}
	needles  = []string{"", "a", " ", "B", "fox", "e", "é", "ss", "ß", "😁"}
)

// answers have a line for each word that the character set holds, and in it a cell for each word, pattern or needle.
type answers struct {
	ID      uint16
	Compare []string
	Like    []string
	Locate  []string
	Weights []string `json:",omitempty"`
}

func heldBy(n Name, texts []string) []string {
	last := map[string]rune{"ascii": 0x7F, "latin1": 0xFF, "utf8mb3": 0xFFFF, "utf8mb4": 0x10FFFF}[n.Charset()]
	return slices.DeleteFunc(slices.Clone(texts), func(s string) bool {
		return strings.ContainsFunc(s, func(c rune) bool { return c > last && (c != '€' || last != 0xFF) })
	})
}

func table(n Name, columns []string, cell func(word, column string) string) (lines []string) {
	for _, word := range heldBy(n, words) {
		var line strings.Builder
		for _, column := range heldBy(n, columns) {
			line.WriteString(cell(word, column))
		}
		lines = append(lines, line.String())
	}
	return lines
}

func askMySQL(t *testing.T, db *sql.DB, n Name) answers {
	ask := func(format string) func(a, b string) string {
		return func(a, b string) (answer string) {
			spell := func(s string) string {
				return fmt.Sprintf("CONVERT(_utf8mb4 X'%x' USING %s) COLLATE %s", s, n.Charset(), n)
			}
			if err := db.QueryRow(fmt.Sprintf("SELECT "+format+" FROM (SELECT %s AS a, %s AS b) AS t", spell(a), spell(b))).Scan(&answer); err != nil {
				t.Fatal(err)
			}
			return answer
		}
	}
	a := answers{
		Compare: table(n, words, ask("ELT(STRCMP(a, b) + 2, '<', '=', '>')")),
		Like:    table(n, patterns, ask("a LIKE b")), Locate: table(n, needles, ask("CONV(LOCATE(b, a), 10, 36)")),
	}
	if n == Default {
		a.Weights = table(n, []string{""}, ask("LOWER(HEX(WEIGHT_STRING(a)))"))
	}
	if err := db.QueryRow("SELECT id FROM information_schema.collations WHERE collation_name = ?", n).Scan(&a.ID); err != nil {
		t.Fatal(err)
	}
	return a
}

func recordAnswers(t *testing.T) {
	db, err := sql.Open("mysql", *record)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	all := map[Name]answers{}
	for _, n := range All() {
		all[n] = askMySQL(t, db, n)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(all); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(answersFile, text.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestCollationsAnswerAsMySQL(t *testing.T) {
	if *record != "" {
		recordAnswers(t)
	}
	var all map[Name]answers
	text, err := os.ReadFile(answersFile)
	if err == nil {
		err = json.Unmarshal(text, &all)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, n := range All() {
		check := func(what string, want, columns []string, cell func(a, b string) string) {
			for i, got := range table(n, columns, cell) {
				if got != want[i] {
					t.Errorf("%s, %s of %q and %q:\n got %s\nwant %s", n, what, heldBy(n, words)[i], heldBy(n, columns), got, want[i])
				}
			}
		}
		signs := []string{"<", "=", ">"}
		check("Compare", all[n].Compare, words, func(a, b string) string { return signs[n.Compare(a, b)+1] })
		check("keys", all[n].Compare, words, func(a, b string) string {
			return signs[bytes.Compare(n.AppendKey([]byte(" "), a), n.AppendKey([]byte(" "), b))+1]
		})
		check("Like", all[n].Like, patterns, func(a, b string) string { return map[bool]string{false: "0", true: "1"}[n.Pattern(b, '\\').Match(a)] })
		check("Index", all[n].Locate, needles, func(a, b string) string {
			at := n.Index(a, b)
			if at > 0 {
				at = len([]rune(a[:at]))
			}
			return strings.ToUpper(strconv.FormatInt(int64(at+1), 36))
		})
		if n == Default {
			check("weights", all[n].Weights, []string{""}, func(a, _ string) string { return hex.EncodeToString(n.AppendKey(nil, a)) })
		}
		if byID, _ := ByID(all[n].ID); byID != n {
			t.Errorf("collation %d is %s, not %s", all[n].ID, n, byID)
		}
	}
}

func TestLookup(t *testing.T) {
	for name, want := range map[string]Name{"UTF8_General_CI": "utf8mb3_general_ci", "utf8mb4_bin": Bin, "klingon_ci": "", "": ""} {
		if got, ok := Lookup(name); got != want || ok != (want != "") {
			t.Errorf("%q gives %q, %v", name, got, ok)
		}
	}
}
