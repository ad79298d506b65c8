// Package broker turns the WITH options that say how to reach a Kafka cluster into a client.
package broker

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"bourse/sqlerr"
	"bourse/storage/filetree"
)

// OptionNames lists the options that Set takes, for a message.
const OptionNames = "brokers, topic, sasl, user, password, tls, tls_ca, tls_cert, tls_key"

const (
	defaultPort = "9092"
	dialTimeout = 5 * time.Second
)

var topicName = regexp.MustCompile(`^[a-zA-Z0-9._-]{1,249}$`)

// Options name a topic, and say how to reach it. The zero value is ready for Set.
type Options struct {
	// Brokers are host:port.
	Brokers []string
	Topic   string

	mechanism, user, password string
	// login and secure are nil unless an option says whether to use SASL and TLS.
	login, secure        *bool
	ca, certificate, key string
}

// Dial opens a TCP connection. It decides which hosts may be reached, the brokers that the cluster names included.
type Dial func(ctx context.Context, network, address string) (net.Conn, error)

func bad(format string, args ...any) error { return sqlerr.New(sqlerr.WrongArguments, format, args...) }

// Set reads an option, whose name is in lower case, and reports whether it is one of this package's.
func (o *Options) Set(name, text string) (known bool, err error) {
	switch strings.ReplaceAll(name, ".", "_") {
	case "brokers", "broker", "bootstrap_servers":
		err = o.setBrokers(text)
	case "topic":
		if o.Topic = text; !topicName.MatchString(text) {
			err = bad("topic must be one name of letters, digits, '.', '_' and '-', not '%.60s'", text)
		}
	case "sasl", "sasl_mechanism", "mechanism":
		o.mechanism = strings.ToUpper(strings.ReplaceAll(text, "_", "-"))
	case "user", "username", "sasl_user", "sasl_username":
		o.user = text
	case "password", "sasl_password":
		o.password = text
	case "tls", "ssl":
		err = o.setSecure(text)
	case "security_protocol":
		err = o.setProtocol(text)
	case "tls_ca", "ssl_ca":
		o.ca = text
	case "tls_cert", "ssl_cert":
		o.certificate = text
	case "tls_key", "ssl_key":
		o.key = text
	default:
		return false, nil
	}
	return true, err
}

func (o *Options) setBrokers(text string) error {
	o.Brokers = nil
	for address := range strings.SplitSeq(text, ",") {
		if address = strings.TrimSpace(address); !strings.Contains(address, ":") {
			address += ":" + defaultPort
		}
		host, port, err := net.SplitHostPort(address)
		if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil || host == "" || strings.ContainsAny(host, "@/ ") {
			return bad("brokers must be a list such as 'kafka1:9092,kafka2:9092'") // The text may hold a password.
		}
		o.Brokers = append(o.Brokers, address)
	}
	return nil
}

// Check returns what is wrong with the options as a whole. Certificates that are named by a path are read from tree.
func (o *Options) Check(tree *filetree.Tree) error {
	if len(o.Brokers) == 0 || o.Topic == "" {
		return bad("Kafka needs the options brokers and topic, as in WITH (brokers = '127.0.0.1:9092', topic = 'prices')")
	}
	_, loginFault := o.sasl()
	_, tlsFault := o.tls(tree)
	return cmp.Or(loginFault, tlsFault)
}

// Client returns a client, which connects when it is first used. The caller closes it.
func (o *Options) Client(dial Dial, tree *filetree.Tree, more ...kgo.Opt) (*kgo.Client, error) {
	mechanisms, err := o.sasl()
	if err != nil {
		return nil, err
	}
	config, err := o.tls(tree)
	if err != nil {
		return nil, err
	}
	return kgo.NewClient(append([]kgo.Opt{
		kgo.SeedBrokers(o.Brokers...), kgo.ClientID("bourse"), kgo.DisableClientMetrics(), kgo.DefaultProduceTopic(o.Topic),
		kgo.SASL(mechanisms...), kgo.Dialer(dial.over(config)),
	}, more...)...)
}

// over adds a time limit, and TLS unless config is nil.
func (dial Dial) over(config *tls.Config) Dial {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		ctx, cancel := context.WithTimeout(ctx, dialTimeout)
		defer cancel()
		conn, err := dial(ctx, network, address)
		if err != nil || config == nil {
			return conn, err
		}
		named := config.Clone()
		named.ServerName, _, _ = net.SplitHostPort(address)
		secured := tls.Client(conn, named)
		if err := secured.HandshakeContext(ctx); err != nil {
			conn.Close()
			return nil, err
		}
		return secured, nil
	}
}
