package kafka

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl/plain"

	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

func TestCertificatePathsNeedFile(t *testing.T) {
	r := newRig(t, fakeCluster(t))
	r.Exec("CREATE USER clerk", "GRANT ALL ON d.* TO clerk")
	login := r.server.Root()
	login.User, login.Database = "clerk", "d"
	clerk := sqltest.Connect(t, login)
	// The refusal comes before the file is looked for, and so tells nothing of it.
	clerk.Fails(r.definition(", tls_ca = 'absent.pem'"), sqlerr.PrivilegeRequired)
	r.Fails(r.definition(", tls_ca = 'absent.pem'"), sqlerr.WrongArguments)
}

func TestSASLOverTLS(t *testing.T) {
	const password = "open-sesame"
	lender := httptest.NewTLSServer(nil) // Its certificate is for 127.0.0.1.
	lender.Close()
	roots := x509.NewCertPool()
	roots.AddCert(lender.Certificate())
	brokers := fakeCluster(t, kfake.TLS(&tls.Config{Certificates: lender.TLS.Certificates}), kfake.EnableSASL(),
		kfake.Superuser("PLAIN", "u", password), kfake.Superuser("SCRAM-SHA-256", "u", password), kfake.Superuser("SCRAM-SHA-512", "u", password))
	r := newRig(t, brokers, kgo.DialTLSConfig(&tls.Config{RootCAs: roots}), kgo.SASL(plain.Auth{User: "u", Pass: password}.AsMechanism()))
	r.server.Append("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})))

	r.Exec(r.definition(", tls = 'true', user = 'u', password = '" + password + "-not'"))
	r.awaitState("error", "certificate")
	r.Exec("ALTER SOURCE feed WITH (tls_ca = 'ca.pem')")
	r.awaitState("error", "SASL")
	ids := []string{"1", "2", "3"}
	for i, mechanism := range []string{"plain", "scram-sha-256", "SCRAM-SHA-512"} {
		r.Exec("ALTER SOURCE feed WITH (sasl = '" + mechanism + "', password = '" + password + "')")
		r.send(0, ids[i]+",AB,1")
		r.awaitIDs(strings.Join(ids[:i+1], ","))
	}
	for _, query := range []string{"SHOW CREATE SOURCE feed", "SELECT * FROM bourse.sources", "SELECT * FROM bourse.queries"} {
		if text := r.Text(query); strings.Contains(text, password) {
			t.Errorf("%s shows the password: %s", query, text)
		}
	}
}
