package wire

import "bourse/sqlerr"

// SaltLength is the size of the random text that a password is scrambled with.
const SaltLength = 20

// Greeting is the first packet of a connection.
type Greeting struct {
	Version      string
	ConnectionID uint32
	// Salt is SaltLength bytes, none of them zero.
	Salt   []byte
	Method string
}

// Append appends the packet.
func (g Greeting) Append(dst []byte) []byte {
	const protocolVersion, firstPart = 10, 8
	dst = appendTerminated(append(dst, protocolVersion), g.Version)
	dst = little.AppendUint32(dst, g.ConnectionID)
	dst = appendTerminated(dst, g.Salt[:firstPart])
	dst = little.AppendUint16(dst, uint16(Offered&0xffff))
	dst = append(dst, defaultCollation)
	dst = little.AppendUint16(dst, uint16(Autocommit))
	dst = little.AppendUint16(dst, uint16(Offered>>16))
	dst = append(dst, byte(len(g.Salt)+1))
	dst = append(dst, make([]byte, 10)...)
	dst = appendTerminated(dst, g.Salt[firstPart:])
	return appendTerminated(dst, g.Method)
}

// Login is who a client says it is, in its answer to the greeting or in COM_CHANGE_USER.
type Login struct {
	Capabilities Capabilities
	Collation    uint16
	// User and Database are in the client's character set.
	User, Database string
	// Proof is the password, scrambled by Method.
	Method, Proof string
	// WantsTLS marks the short packet that comes before a TLS handshake. It names no user.
	WantsTLS bool
}

// ParseLogin reads the answer to a greeting.
func ParseLogin(packet []byte) (Login, error) {
	r := NewReader(packet)
	login := Login{Capabilities: Capabilities(r.Uint(4)) & Offered, Method: NativePassword}
	r.Uint(4)
	login.Collation = uint16(r.Uint(1))
	r.Bytes(23)
	if r.Err() != nil || !login.Capabilities.Has(Protocol41) {
		return login, sqlerr.New(sqlerr.BadHandshake, "The client does not speak the protocol of MySQL 4.1 or later")
	}
	if login.WantsTLS = !r.More() && login.Capabilities.Has(SSL); login.WantsTLS {
		return login, nil
	}
	login.User = string(r.Terminated())
	if login.Capabilities.Has(LongAuthData) {
		login.Proof = string(r.Counted())
	} else {
		login.Proof = string(r.Bytes(r.Uint(1)))
	}
	if login.Capabilities.Has(ConnectWithDB) {
		login.Database = string(r.Terminated())
	}
	if login.Capabilities.Has(PluginAuth) {
		login.Method = string(r.Terminated())
	}
	return login, r.Err()
}

// ParseChangeUser reads the body of COM_CHANGE_USER.
func ParseChangeUser(r *Reader, capabilities Capabilities) (Login, error) {
	login := Login{Capabilities: capabilities, Collation: defaultCollation, Method: NativePassword}
	login.User = string(r.Terminated())
	login.Proof = string(r.Bytes(r.Uint(1)))
	login.Database = string(r.Terminated())
	if r.More() {
		login.Collation = uint16(r.Uint(2))
	}
	if r.More() && capabilities.Has(PluginAuth) {
		login.Method = string(r.Terminated())
	}
	return login, r.Err()
}

// AppendAuthSwitch appends a request to prove the password again, by the given method.
func AppendAuthSwitch(dst []byte, method string, salt []byte) []byte {
	return appendTerminated(appendTerminated(append(dst, 0xfe), method), salt)
}

// AppendAuthData appends a step of an authentication method.
func AppendAuthData(dst []byte, data ...byte) []byte { return append(append(dst, 1), data...) }
