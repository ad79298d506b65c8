package server

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"bourse/query"
	"bourse/query/system"
	"bourse/server/wire"
	"bourse/sqlerr"
)

// greetingMethod is the one that every client can begin with: MariaDB's will not send a password by any other to a
// server whose certificate they cannot check.
const greetingMethod = wire.NativePassword

// logIn finds out who the client is, and gives it a new session.
func (c *connection) logIn(introduce func() (wire.Login, error)) error {
	c.closeSession()
	c.wire.WriteTimeout = time.Duration(c.server.limit("connect_timeout")) * time.Second
	if err := c.socket.SetDeadline(deadline(c.wire.WriteTimeout)); err != nil {
		return err
	}
	claim, err := introduce()
	if err != nil {
		return err
	}
	c.capabilities = claim.Capabilities
	charsetName, charset, err := wire.CharsetOfCollation(claim.Collation)
	if err != nil {
		return err
	}
	claim.User, claim.Database = charset.Decode([]byte(claim.User)), charset.Decode([]byte(claim.Database))
	login, voucher, err := c.admit(claim)
	if err != nil {
		return err
	}
	if err := c.openSession(login, charsetName, claim.Database); err != nil {
		return err
	}
	if err := c.writeOK(wire.OK{Info: voucher}); err != nil {
		return err
	}
	if err := c.wire.Flush(); err != nil {
		return err
	}
	return c.socket.SetDeadline(time.Time{})
}

// greet opens the conversation, moves it to TLS if the client asks, and returns the client's answer.
func (c *connection) greet() (wire.Login, error) {
	c.salt = []byte(rand.Text()[:wire.SaltLength])
	greeting := wire.Greeting{Version: system.Version, ConnectionID: c.id, Salt: c.salt, Method: greetingMethod}
	for packet, err := c.exchange(greeting.Append(c.wire.Begin())); ; packet, err = c.wire.Read() {
		if err != nil {
			return wire.Login{}, err
		}
		claim, err := wire.ParseLogin(packet)
		if err != nil || !claim.WantsTLS {
			return claim, err
		}
		if c.secure() || c.local {
			return claim, sqlerr.New(sqlerr.BadHandshake, "The connection is already secure")
		}
		if err := c.wire.StartTLS(c.server.identity.tls); err != nil {
			return claim, err
		}
	}
}

// exchange sends a packet and returns the answer.
func (c *connection) exchange(packet []byte) ([]byte, error) {
	if err := c.wire.Send(packet); err != nil {
		return nil, err
	}
	return c.wire.Read()
}

// admit checks the client's claim. The voucher, if there is one, goes in the reply.
func (c *connection) admit(claim wire.Login) (login query.Login, voucher string, err error) {
	if c.local {
		login, err = c.server.rootLogin(c.id, c.disconnect)
		return login, "", err
	}
	credentials, known := c.server.engine.System().Credentials(claim.User, c.host)
	if !known {
		credentials = strangerCredentials()
	}
	method, proven, err := c.authenticate(claim, credentials)
	switch {
	case err != nil:
		return login, "", err
	case !known || !proven:
		slog.Warn("login refused", "user", fmt.Sprintf("%.100s", claim.User), "host", c.host, "service", query.ServiceMySQL)
		return login, "", sqlerr.New(sqlerr.AccessDenied, "Access denied for user '%s'@'%s'", claim.User, c.host)
	case credentials.Locked:
		return login, "", sqlerr.New(sqlerr.AccountLocked, "The account of '%s'@'%s' is locked", claim.User, c.host)
	case credentials.RequireTLS && !c.secure():
		return login, "", sqlerr.New(sqlerr.AccessDenied, "Access denied for user '%s'@'%s' without TLS", claim.User, c.host)
	}
	if c.secure() && method == wire.NativePassword && !credentials.Empty {
		voucher = c.certificateVoucher(credentials.NativeHash)
	}
	return query.Login{
		ID: c.id, Account: credentials.Account, User: claim.User, Host: c.host, TLS: c.wire.TLS(), Disconnect: c.disconnect,
	}, voucher, nil
}

// certificateVoucher shows that the certificate belongs to someone who knows the password's hash. MariaDB's clients
// accept a self-signed certificate on that proof, and others ignore it.
func (c *connection) certificateVoucher(nativeHash []byte) string {
	return fmt.Sprintf("\x01%X", sha256.Sum256(slices.Concat(nativeHash, c.salt, c.server.identity.fingerprint[:])))
}

func (c *connection) openSession(login query.Login, charset, database string) error {
	session, err := c.server.engine.NewSession(login)
	if err != nil {
		return err
	}
	c.session = session
	if err := session.SetNames(charset); err != nil || database == "" {
		return err
	}
	return session.Use(database)
}

func (c *connection) secure() bool { return c.wire.TLS() != nil }
