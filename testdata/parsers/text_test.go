package parsers

import (
	"encoding/base64"
	"encoding/hex"
	"net/netip"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"bourse/plan/collation"
	"bourse/plan/regex"
	"bourse/plan/texts"
	"bourse/sqlerr"
	"bourse/testdata/fuzztest"
)

func FuzzLike(f *testing.F) {
	seeds := [][2]string{{"a%b_c", "AxxbYc"}, {`%\%%\`, `50%\`}, {"%abcdefgh%i", "xABCDEFGHi"}, {"_é%", "aé"}}
	fuzztest.Pair(f, seeds, func(t *testing.T, pattern, text string) {
		if !utf8.ValidString(pattern) || !utf8.ValidString(text) {
			return
		}
		peer := likeToken.ReplaceAllStringFunc(pattern, func(token string) string {
			if wildcard, ok := map[string]string{"%": ".*", "_": ".", `\`: `\\`}[token]; ok {
				return wildcard
			}
			return regexp.QuoteMeta(strings.TrimPrefix(token, `\`))
		})
		if got := collation.Bytes.Pattern(pattern, '\\').Match(text); got != regexp.MustCompile(`(?s)^`+peer+`$`).MatchString(text) {
			t.Errorf("%q LIKE %q is %v", text, pattern, got)
		}
		ignoringCase, _ := collation.Lookup("utf8mb4_0900_ai_ci")
		if got := ignoringCase.Pattern(pattern, '\\').Match(text); printable.MatchString(pattern+text) && got != regexp.MustCompile(`(?i)^`+peer+`$`).MatchString(text) {
			t.Errorf("%q LIKE %q in any case is %v", text, pattern, got)
		}
	})
}

var (
	likeToken = regexp.MustCompile(`(?s)\\?.`)
	printable = regexp.MustCompile(`^[ -~]*$`)
	// commonSyntax is what ICU and Go read alike.
	commonSyntax = regexp.MustCompile(`^([\w .|()^$*+?,:=<>#&-]|\\[dwsDWS.*+?()\[\]\\|^$]|\{[1-9](,[1-9]?)?\}|\[\^?\]?(\w-\w|[\w .*+?()|$]|\\[dws\]\[]|\[:(alpha|digit|upper|space):\])+\])+$`)
)

func FuzzRegex(f *testing.F) {
	seeds := [][2]string{
		{`^(a|b+)*?[^]c-e[:digit:]]{1,2}\.$`, "abbx."}, {`(?<n>\p{Alpha}++)\Q.*\E\R\h\X`, "é.*\r\n e"}, {`[a[bc]]\x{41}\u0041(?i)\1`, "bAA"}, {`(a?+)|\d{2}+`, "12"},
	}
	fuzztest.Pair(f, seeds, func(t *testing.T, pattern, text string) {
		compiled, err := regex.Compile(pattern, "c")
		if err != nil {
			if sqlerr.CodeOf(err) == sqlerr.Unknown {
				t.Errorf("%q: %v", pattern, err)
			}
			return
		}
		found, err := compiled.Matches(text)
		if err != nil {
			return
		}
		if same, err := compiled.Replace([]rune(text), "$0", 0, 0, len(text)); err == nil && same != string([]rune(text)) {
			t.Errorf("replacing %q by itself in %q gives %q", pattern, text, same)
		}
		_, _ = compiled.Replace([]rune(text), text, 0, 1, len(text)) // The replacement has a syntax too.
		if peer, err := regexp.Compile(pattern); err == nil && commonSyntax.MatchString(pattern) && printable.MatchString(text) && found != peer.MatchString(text) {
			t.Errorf("%q REGEXP %q is %v", text, pattern, found)
		}
	})
}

func FuzzEncodedTexts(f *testing.F) {
	fuzztest.Text(f, []string{"::ffff:1.2.3.4", "10.0.5.9", "YWJj\nZA==", "4d7", texts.Compress("abc "), "\xff\xff\xff\x3fx\x9c"}, func(t *testing.T, text string) {
		expectInverse := func(name, got string, ok bool) {
			if !ok || got != text {
				t.Errorf("%q comes back from %s as %q", text, name, got)
			}
		}
		got, ok := texts.FromBase64(texts.ToBase64(text))
		expectInverse("base 64", got, ok)
		got, ok = texts.Unhex(hex.EncodeToString([]byte(text)))
		expectInverse("hex", got, ok)
		got, ok = texts.Uncompress(texts.Compress(text), 1<<20)
		expectInverse("COMPRESS", got, ok)
		got, ok = texts.Decrypt(texts.Encrypt(text, text), text)
		expectInverse("AES", got, ok)

		texts.Uncompress(text, 1<<20)
		texts.Decrypt(text, "key")
		texts.Unhex(text)
		texts.AddressNumber(text)
		texts.ReadInBase(text, 36)
		got, _ = texts.FromBase64(text)
		if want, err := base64.StdEncoding.DecodeString(text); err == nil && got != string(want) {
			t.Errorf("FROM_BASE64(%q) is %q", text, got)
		}
		got, _ = texts.AddressBytes(text)
		if want, err := netip.ParseAddr(text); err == nil && want.Zone() == "" && got != string(want.AsSlice()) {
			t.Errorf("INET6_ATON(%q) is %q", text, got)
		}
	})
}
