package server

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/subtle"
	"crypto/x509"
	"encoding/pem"
	"hash"
	"slices"
	"sync"

	"bourse/catalog"
	"bourse/query/system"
	"bourse/server/wire"
)

// The steps of caching_sha2_password.
const (
	sendPublicKey = 2
	fastPathDone  = 3
	sendPassword  = 4
)

// strangerCredentials match no password, so that an unknown user meets the same exchange as a known one.
func strangerCredentials() system.Credentials {
	return system.Credentials{Digest: system.DoubleSHA256(rand.Text())}
}

// authenticate has the client prove that it knows the password, and returns by which method.
func (c *connection) authenticate(claim wire.Login, credentials system.Credentials) (method string, proven bool, err error) {
	method = c.chooseMethod(claim, credentials)
	proof := []byte(claim.Proof)
	// A client that prefers another method than the greeting's has sent no proof yet.
	if method != greetingMethod || claim.Method != greetingMethod {
		if proof, err = c.exchange(wire.AppendAuthSwitch(c.wire.Begin(), method, c.salt)); err != nil {
			return method, false, err
		}
	}
	switch blank := len(proof) == 0 || bytes.Equal(proof, []byte{0}); {
	case blank || credentials.Empty:
		proven = blank && credentials.Empty
	case method == wire.NativePassword:
		proven = proves(sha1.New(), proof, credentials.NativeHash, slices.Concat(c.salt, credentials.NativeHash))
	default:
		proven, err = c.checkSHA2(proof, credentials)
	}
	return method, proven, err
}

// proves checks a proof, which should be H(password) XOR H(challenge), against the stored H(H(password)).
func proves(h hash.Hash, proof, stored, challenge []byte) bool {
	if len(proof) != h.Size() {
		return false
	}
	once := sum(h, challenge)
	subtle.XORBytes(once, once, proof)
	return subtle.ConstantTimeCompare(sum(h, once), stored) == 1
}

func sum(h hash.Hash, data []byte) []byte {
	h.Reset()
	h.Write(data)
	return h.Sum(nil)
}

// chooseMethod avoids caching_sha2_password outside TLS where it can, since few clients will fetch an RSA key by default.
func (c *connection) chooseMethod(claim wire.Login, credentials system.Credentials) string {
	if claim.Method == wire.CachingSHA2 && c.secure() || len(credentials.NativeHash) == 0 && !credentials.Empty {
		return wire.CachingSHA2
	}
	return wire.NativePassword
}

func (c *connection) checkSHA2(proof []byte, credentials system.Credentials) (bool, error) {
	digest := credentials.Digest
	if digest == nil {
		digest = c.server.digests.get(credentials)
	}
	challenge := slices.Concat(digest, c.salt)
	// PyMySQL takes the zero that ends a switch request for part of the salt.
	if proves(sha256.New(), proof, digest, challenge) || proves(sha256.New(), proof, digest, append(challenge, 0)) {
		return true, c.wire.End(wire.AppendAuthData(c.wire.Begin(), fastPathDone))
	}
	if credentials.Digest != nil {
		return false, nil
	}
	password, err := c.exchange(wire.AppendAuthData(c.wire.Begin(), sendPassword))
	if err == nil && !c.secure() {
		password, err = c.decryptPassword(password)
	}
	if err != nil {
		return false, err
	}
	password = bytes.TrimSuffix(password, []byte{0})
	if !credentials.Verify(string(password)) {
		return false, nil
	}
	c.server.digests.put(credentials, password)
	return true, nil
}

// exchangeKey is made when a client first needs it, and lasts as long as the process.
var exchangeKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })

// decryptPassword hands out the public key if the answer asks for it. What cannot be decrypted is a wrong password.
func (c *connection) decryptPassword(answer []byte) ([]byte, error) {
	key, err := exchangeKey()
	if err != nil {
		return nil, err
	}
	if bytes.Equal(answer, []byte{sendPublicKey}) {
		der, err := x509.MarshalPKIXPublicKey(key.Public())
		if err != nil {
			return nil, err
		}
		text := pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der})
		if answer, err = c.exchange(wire.AppendAuthData(c.wire.Begin(), text...)); err != nil {
			return nil, err
		}
	}
	password, _ := rsa.DecryptOAEP(sha1.New(), nil, key, answer, nil)
	for i := range password {
		password[i] ^= c.salt[i%len(c.salt)]
	}
	return password, nil
}

// digestCache holds the digests of accounts whose hash was made elsewhere, from their first login until it changes.
type digestCache struct {
	mu      sync.Mutex
	entries map[catalog.Account]stampedDigest
}

type stampedDigest struct {
	stamp  string
	digest []byte
}

func (d *digestCache) get(credentials system.Credentials) []byte {
	d.mu.Lock()
	defer d.mu.Unlock()
	if entry := d.entries[credentials.Account]; entry.stamp == credentials.Stamp {
		return entry.digest
	}
	return nil
}

func (d *digestCache) put(credentials system.Credentials, password []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.entries == nil {
		d.entries = map[catalog.Account]stampedDigest{}
	}
	d.entries[credentials.Account] = stampedDigest{credentials.Stamp, system.DoubleSHA256(string(password))}
}
