package server_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"testing"

	"bourse/server/client"
	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

func logIn(t *testing.T, s *sqltest.Server, user, password, tls string) error {
	config := s.Root()
	config.User, config.Password, config.TLS = user, password, tls
	conn, err := client.Connect(t.Context(), config)
	if err != nil {
		return err
	}
	return conn.Close()
}

func TestPasswords(t *testing.T) {
	s := sqltest.Start(t)
	for _, plugin := range []string{"caching_sha2_password", "mysql_native_password"} {
		for _, tls := range []string{"false", "skip-verify"} {
			expect := func(user, password string, admitted bool) {
				t.Helper()
				err := logIn(t, s, user, password, tls)
				if admitted && err != nil || !admitted && sqlerr.CodeOf(err) != sqlerr.AccessDenied {
					t.Errorf("%s, tls=%s: %s with %q got %v", plugin, tls, user, password, err)
				}
			}
			const first = "a pässword longer than the salt is"
			root := s.Connect()
			root.Exec("DROP USER IF EXISTS ann", "CREATE USER ann IDENTIFIED WITH "+plugin+" BY '"+first+"'")
			// The later rounds have only the hash, as from MySQL. The last finds the password in the cache.
			for round := range 3 {
				if round == 1 {
					copied := root.Text("SHOW CREATE USER ann")
					root.Exec("DROP USER ann", copied)
				}
				expect("ann", "wrong", false)
				expect("ann", "", false)
				expect("nobody", first, false)
				expect("ann", first, true)
			}
			root.Exec("ALTER USER ann IDENTIFIED BY 'second'")
			expect("ann", first, false)
			expect("ann", "second", true)
			s.Restart()
			expect("ann", first, false)
			expect("ann", "second", true)
		}
	}
}

func TestRequireSSL(t *testing.T) {
	s := sqltest.Start(t)
	s.Connect().Exec("CREATE USER ann IDENTIFIED BY 'secret' REQUIRE SSL")
	if err := logIn(t, s, "ann", "secret", "false"); sqlerr.CodeOf(err) != sqlerr.AccessDenied {
		t.Errorf("without TLS: %v", err)
	}
	if err := logIn(t, s, "ann", "secret", "skip-verify"); err != nil {
		t.Errorf("with TLS: %v", err)
	}
}

func TestMaxConnections(t *testing.T) {
	s := sqltest.Start(t)
	s.Connect().Exec("SET GLOBAL max_connections = 1")
	if err := logIn(t, s, "root", "", "false"); sqlerr.CodeOf(err) != sqlerr.TooManyConnections {
		t.Errorf("got %v", err)
	}
}

// send writes packets and returns what the server says until it hangs up.
func send(t *testing.T, s *sqltest.Server, packets ...[]byte) []byte {
	socket, err := net.Dial("tcp", s.Root().Address)
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	for _, packet := range packets {
		_, err = socket.Write(packet)
	}
	err = errors.Join(err, socket.(*net.TCPConn).CloseWrite())
	said, _ := io.ReadAll(socket)
	if len(said) == 0 {
		t.Fatalf("the server said nothing: %v", err)
	}
	return said
}

func frame(sequence byte, payload []byte) []byte {
	return append([]byte{byte(len(payload)), byte(len(payload) >> 8), 0, sequence}, payload...)
}

func TestMalformedPacketsGetErrors(t *testing.T) {
	s := sqltest.Start(t)
	random := rand.New(rand.NewPCG(1, 1))
	noise := func() []byte {
		bytes := make([]byte, random.IntN(48))
		for i := range bytes {
			bytes[i] = []byte{0, 1, 8, 0xfc, 0xfe, 0xff, byte(random.Uint32())}[random.IntN(7)]
		}
		return bytes
	}
	const protocol41, secureConnection, prepare, execute = 0x02, 0x80, 0x16, 0x17
	login := frame(1, slices.Concat([]byte{0, protocol41 | secureConnection}, make([]byte, 30), []byte("root\x00\x00")))
	for i := range 256 {
		said := slices.Concat(
			send(t, s, frame(1, noise())),
			send(t, s, login, frame(0, append([]byte{byte(i % 32)}, noise()...))),
			send(t, s, login, frame(0, append([]byte{prepare}, "SELECT ?, ?"...)),
				frame(0, append([]byte{execute, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, noise()...))),
		)
		if strings.Contains(string(said), "internal error") {
			t.Fatalf("round %d: %q", i, said)
		}
	}
	if said := send(t, s, login, frame(0, []byte("\x03SELECT CONCAT('still', ' here')"))); !strings.Contains(string(said), "still here") {
		t.Fatalf("got %q", said)
	}
}

func TestStatusNamesTheTLSInUse(t *testing.T) {
	s := sqltest.Start(t)
	for mode, want := range map[string]string{"false": "", "skip-verify": "TLSv1.3"} {
		config := s.Root()
		config.TLS = mode
		pool, err := config.Pool()
		if err != nil {
			t.Fatal(err)
		}
		var name, version string
		if err := pool.QueryRow("SHOW STATUS LIKE 'Ssl_version'").Scan(&name, &version); err != nil || version != want {
			t.Errorf("tls=%s: got %q, %v", mode, version, err)
		}
		pool.Close()
	}
}
