package system

import (
	"crypto/rand"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"bourse/sqlerr"
)

const (
	sha2Plugin   = "caching_sha2_password"
	nativePlugin = "mysql_native_password"

	// A sha2 hash is "$A$", thousands of rounds in three hex digits, "$", a salt and a digest.
	sha2Thousands  = 5
	sha2SaltLength = 20
	sha2HashLength = 7 + sha2SaltLength + 43

	// maxPasswordLength is MySQL's. The work of hashing grows with the square of the length.
	maxPasswordLength = 256
)

// password is a hash in the form of mysql.user, so that accounts can be copied to and from MySQL.
type password struct {
	Plugin string `json:"plugin"`
	// Hash is empty if there is no password.
	Hash []byte `json:"hash,omitempty"`
	// Digest is SHA256(SHA256(password)), which MySQL only caches. Keeping it lets a client log in that has neither TLS
	// nor the server's RSA key. It has no salt, so nothing shows it. A hash that was made elsewhere has none.
	Digest []byte `json:"digest,omitempty"`
}

var noPassword = password{Plugin: sha2Plugin}

func hashPassword(plugin, plain string) (password, error) {
	switch {
	case plain == "":
		return password{Plugin: plugin}, nil
	case len(plain) > maxPasswordLength:
		return password{}, sqlerr.New(sqlerr.StringTooLong, "A password may have at most %d bytes", maxPasswordLength)
	case plugin == nativePlugin:
		return password{Plugin: plugin, Hash: fmt.Appendf(nil, "*%X", doubleSHA1(plain))}, nil
	}
	return password{plugin, sha2Hash(plain, []byte(rand.Text()[:sha2SaltLength]), sha2Thousands), DoubleSHA256(plain)}, nil
}

// DoubleSHA256 is what the quick exchange of caching_sha2_password checks a password against.
func DoubleSHA256(plain string) []byte {
	once := sha256.Sum256([]byte(plain))
	twice := sha256.Sum256(once[:])
	return twice[:]
}

func sha2Hash(plain string, salt []byte, thousands int) []byte {
	return fmt.Appendf(nil, "$A$%03X$%s%s", thousands, salt, shaCrypt([]byte(plain), salt, thousands*1000))
}

// hashedPassword takes a hash that was made elsewhere.
func hashedPassword(plugin, hash string) (password, error) {
	p := password{Plugin: plugin, Hash: []byte(hash)}
	if _, _, isSHA2 := p.sha2(); hash != "" && !isSHA2 && p.native() == nil {
		return password{}, sqlerr.New(sqlerr.BadPasswordHash, "That is not a password hash of %s", plugin)
	}
	return p, nil
}

func (p password) empty() bool { return len(p.Hash) == 0 }

func (p password) sha2() (salt []byte, thousands int, ok bool) {
	if p.Plugin != sha2Plugin || len(p.Hash) != sha2HashLength {
		return nil, 0, false
	}
	count, err := strconv.ParseUint(string(p.Hash[3:6]), 16, 16)
	wellFormed := err == nil && string(p.Hash[:3]) == "$A$" && p.Hash[6] == '$'
	return p.Hash[7 : 7+sha2SaltLength], int(count), wellFormed && count >= sha2Thousands
}

// native returns SHA1(SHA1(password)), if that is what is stored.
func (p password) native() []byte {
	digits, starred := strings.CutPrefix(string(p.Hash), "*")
	sum, err := hex.DecodeString(digits)
	if p.Plugin != nativePlugin || !starred || err != nil || len(sum) != sha1.Size {
		return nil
	}
	return sum
}

func (p password) verify(plain string) bool {
	if p.empty() || len(plain) > maxPasswordLength {
		return plain == ""
	}
	if salt, thousands, ok := p.sha2(); ok {
		return subtle.ConstantTimeCompare(sha2Hash(plain, salt, thousands), p.Hash) == 1
	}
	return subtle.ConstantTimeCompare(doubleSHA1(plain), p.native()) == 1
}

func doubleSHA1(plain string) []byte {
	once := sha1.Sum([]byte(plain))
	twice := sha1.Sum(once[:])
	return twice[:]
}
