package broker

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"strings"

	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"bourse/storage/filetree"
)

const maxPEMBytes = 1 << 20

func (o *Options) setSecure(text string) error {
	switch strings.ToLower(text) {
	case "true", "on", "1", "yes":
		o.secure = new(true)
	case "false", "off", "0", "no":
		o.secure = new(false)
	default:
		return bad("tls must be true or false, not '%.40s'", text)
	}
	return nil
}

func (o *Options) setProtocol(text string) error {
	transport, login := strings.CutPrefix(strings.ToUpper(text), "SASL_")
	if transport != "SSL" && transport != "PLAINTEXT" {
		return bad("security_protocol must be PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL, not '%.40s'", text)
	}
	o.login, o.secure = &login, new(transport == "SSL")
	return nil
}

func (o *Options) sasl() ([]sasl.Mechanism, error) {
	switch given := o.mechanism != "" || o.user != "" || o.password != ""; {
	case !given && (o.login == nil || !*o.login):
		return nil, nil
	case o.login != nil && !*o.login:
		return nil, bad("A user needs the security_protocol SASL_PLAINTEXT or SASL_SSL")
	case o.user == "" || o.password == "":
		return nil, bad("SASL needs the options user and password")
	}
	switch o.mechanism {
	case "", "PLAIN":
		return []sasl.Mechanism{plain.Auth{User: o.user, Pass: o.password}.AsMechanism()}, nil
	case "SCRAM-SHA-256":
		return []sasl.Mechanism{scram.Auth{User: o.user, Pass: o.password}.AsSha256Mechanism()}, nil
	case "SCRAM-SHA-512":
		return []sasl.Mechanism{scram.Auth{User: o.user, Pass: o.password}.AsSha512Mechanism()}, nil
	default:
		return nil, bad("sasl must be 'plain', 'scram-sha-256' or 'scram-sha-512'")
	}
}

// tls returns nil for plain TCP.
func (o *Options) tls(tree *filetree.Tree) (*tls.Config, error) {
	switch given := o.ca != "" || o.certificate != "" || o.key != ""; {
	case !given && (o.secure == nil || !*o.secure):
		return nil, nil
	case o.secure != nil && !*o.secure:
		return nil, bad("tls_ca, tls_cert and tls_key need tls = true")
	case (o.certificate == "") != (o.key == ""):
		return nil, bad("tls_cert and tls_key go together")
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if o.ca != "" {
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(readPEM(tree, o.ca)) {
			return nil, bad("tls_ca must be certificates in PEM, or the path of a file of them under --files")
		}
	}
	if o.key != "" {
		// A key is never read from the tree, where anyone with the FILE privilege could read it too.
		pair, err := tls.X509KeyPair(readPEM(tree, o.certificate), []byte(o.key))
		if err != nil {
			return nil, bad("tls_cert must be a certificate in PEM or its path under --files, and tls_key the text of its key in PEM")
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}

// readPEM gives nothing for a file that cannot be read, so that an option tells no one which files exist.
func readPEM(tree *filetree.Tree, textOrPath string) []byte {
	if strings.Contains(textOrPath, "-----BEGIN") {
		return []byte(textOrPath)
	}
	file, err := tree.Open(textOrPath)
	if err != nil {
		return nil
	}
	defer file.Close()
	content, _ := io.ReadAll(io.LimitReader(file, maxPEMBytes)) // A part of a certificate does not parse.
	return content
}
