package system

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/sqlerr"
)

func open(t *testing.T, config Config) (*System, *Session, World) {
	t.Helper()
	s, err := Open(config)
	if err != nil {
		t.Fatal(err)
	}
	world := World{Catalog: catalog.NewSnapshot(), Database: "d", Processes: func() []Process { return []Process{{ID: 1}} }}
	world.Recipe = func(*catalog.Table) (string, error) { return "", nil }
	world.Catalog.PutDatabase(&catalog.Database{Name: "d"})
	columns := []catalog.Column{{Name: "id", Type: value.IntType, NotNull: true}}
	world.Catalog.PutTable(&catalog.Table{
		ID: 1, Database: "d", Name: "t", Columns: columns, Checks: []catalog.Check{{Name: "c", Expr: "id > 0"}},
		Keys: []catalog.Key{{Name: catalog.PrimaryKeyName, Parts: []catalog.KeyPart{{}}}},
	})
	world.Catalog.PutTable(&catalog.Table{
		ID: 2, Database: "d", Name: "v", Kind: catalog.View, Columns: columns, Definition: &catalog.Definition{Text: "SELECT 1"},
	})
	now := time.Now()
	world.Catalog.PutEvent(&catalog.Event{ID: 3, Database: "d", Name: "e", Body: "DO 1", Created: now, Altered: now, Timetable: catalog.Timetable{TimeZone: "UTC"}})
	return s, s.NewSession(1, localRoot), world
}

func run(t *testing.T, session *Session, world World, statements ...string) {
	t.Helper()
	for _, text := range statements {
		if _, handled, err := session.RunText(t.Context(), world, text); err != nil || !handled {
			t.Fatalf("%s: handled %v, error %v", text, handled, err)
		}
	}
}

// The hashes are from mysql.user of MySQL 8.4.
func TestHashesOfMySQLAreUnderstood(t *testing.T) {
	for plain, clause := range map[string]string{
		"a password that is longer than thirty-two bytes": "caching_sha2_password AS 0x24412430303524204A2F53710E7E3C66052B6162165F5B636E38" +
			"09364B4338436548316964724F3330464871744B66716E4A583275755144706F6C702F726E737675664A5243",
		"pé": "caching_sha2_password AS 0x24412430303524457D726C581A60046132404F220A57406F215A09742F4462595653496E6C4D71626B422E39797661" +
			"59694A6B71533173574D4769714E6F62574D6C68715730",
		"password": "mysql_native_password AS '*2470C0C06DEE42FD1618BB99005ADCA2EC9D1E19'",
	} {
		s, session, world := open(t, Config{})
		run(t, session, world, "CREATE USER ann IDENTIFIED WITH "+clause)
		credentials, _ := s.Credentials("ann", "127.0.0.1")
		if !credentials.Verify(plain) || credentials.Verify(plain+"x") || credentials.Verify("") {
			t.Errorf("the hash of %q does not verify it alone", plain)
		}
	}
}

func TestTheNarrowestHostWins(t *testing.T) {
	s, session, world := open(t, Config{})
	run(t, session, world, "CREATE USER a, a@'192.0.%', a@'192.0.2.0/24', a@192.0.2.7, a@localhost, b@'192.0.2.0/255.255.255.0'")
	for _, c := range [][3]string{
		{"a", "192.0.2.7", "192.0.2.7"}, {"a", "::ffff:192.0.2.7", "192.0.2.7"}, {"a", "192.0.2.8", "192.0.2.0/24"},
		{"a", "192.0.0.1", "192.0.%"}, {"a", "198.51.100.1", "%"}, {"a", "::1", "localhost"},
		{"b", "192.0.2.9", "192.0.2.0/255.255.255.0"}, {"b", "198.51.100.1", ""},
		{"root", "127.0.0.1", "localhost"}, {"root", "192.0.2.7", ""},
	} {
		if got, _ := s.Credentials(c[0], c[1]); got.Account.Host != c[2] {
			t.Errorf("%s from %s reaches host %q, want %q", c[0], c[1], got.Account.Host, c[2])
		}
	}
}

func TestAnAccountThatCannotBeStoredDoesNotExist(t *testing.T) {
	full := errors.New("the disk is full")
	s, session, world := open(t, Config{SaveAccounts: func([]byte) error { return full }})
	if _, _, err := session.RunText(t.Context(), world, "CREATE USER ann"); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	if _, exists := s.Credentials("ann", "127.0.0.1"); exists {
		t.Error("ann can log in")
	}
}

func TestEveryTableHasRowsOfItsOwnWidth(t *testing.T) {
	_, session, world := open(t, Config{})
	run(t, session, world, "CREATE ROLE r", "GRANT r TO root@localhost WITH ADMIN OPTION", "GRANT ALL ON d.* TO r",
		"GRANT SELECT ON t TO r", "ALTER USER r COMMENT 'x'")
	for label := range producers {
		database, name, _ := strings.Cut(label, ".")
		fields, read, err := session.Table(world, database, name)
		if err != nil {
			t.Fatal(err)
		}
		rows, err := read()
		if err != nil || len(rows) == 0 {
			t.Errorf("%s has %d rows, and error %v", label, len(rows), err)
		}
		for _, r := range rows {
			if len(r) != len(fields) {
				t.Fatalf("%s has %d columns and a row of %d", label, len(fields), len(r))
			}
			for i, f := range fields {
				if f.NotNull && r[i].Null {
					t.Fatalf("%s.%s is NOT NULL and has a NULL", label, f.Name)
				}
			}
		}
	}
}

func TestAnyStatementGivesRowsOrANumberedError(t *testing.T) {
	var starts []string
	for phrase := range commands {
		starts = append(starts, phrase)
	}
	for _, form := range shows {
		starts = append(starts, mapped(strings.Split(form.phrases, "|"), func(s string) string { return "SHOW " + s })...)
	}
	words := strings.Fields(`t v d a 'a' @ @'%' . * , ( ) ' ON TO FROM FOR LIKE LIMIT 1 ALL SELECT IDENTIFIED BY WITH AS 0x1 = USING`)
	_, session, world := open(t, Config{})
	slices.Sort(starts)
	rapid.Check(t, func(t *rapid.T) {
		for _, start := range starts {
			text := start + " " + strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 5).Draw(t, "words"), " ")
			result, _, err := session.RunText(t.Context(), world, text)
			if err != nil && sqlerr.CodeOf(err) == sqlerr.Unknown {
				t.Fatalf("%s: %v", text, err)
			}
			if err == nil && result != nil && len(result.Rows) > 0 && len(result.Rows[0]) != len(result.Fields) {
				t.Fatalf("%s: the rows do not fit the columns", text)
			}
		}
	})
}

func TestADraftChangesNoPublishedAccount(t *testing.T) {
	var stored []byte
	s, session, world := open(t, Config{SaveAccounts: func(text []byte) error { stored = text; return nil }})
	for _, statement := range []string{
		"CREATE ROLE reader", "CREATE USER zoe, ann DEFAULT ROLE reader", "GRANT SELECT ON *.* TO reader", "CREATE TOKEN k FOR ann",
		"RENAME USER reader TO abe", "ALTER USER zoe WITH MAX_QUERIES_PER_HOUR 5", "DROP TOKEN k", "DROP ROLE abe",
	} {
		before := s.accounts.Load()
		run(t, session, world, statement)
		for _, all := range []*accounts{before, s.accounts.Load()} {
			all := &accounts{Format: accountsFormat, List: all.List}
			if whole, err := json.Marshal(all); err != nil || !bytes.Equal(whole, all.stored()) {
				t.Errorf("after %s, the accounts are %s, but were stored as %s", statement, whole, all.stored())
			}
		}
		if !bytes.Equal(stored, s.accounts.Load().stored()) {
			t.Errorf("%s stored %s", statement, stored)
		}
	}
}
