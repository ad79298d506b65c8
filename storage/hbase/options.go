package hbase

import (
	"cmp"
	"encoding/hex"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"bourse/sqlerr"
	"bourse/storage/hbase/client"
)

const (
	maxEncodedBytes = 4
	// longestPeriod is the most seconds that HBase takes for a TTL.
	longestPeriod = (1<<31 - 1) * time.Second
)

var (
	escapedByte = regexp.MustCompile(`\\x[0-9a-fA-F]{2}`)
	// securityOption matches what other clients of HBase call their Kerberos and TLS options.
	securityOption = regexp.MustCompile(`(?i)kerberos|krb5|principal|keytab|sasl|auth|secur|tls|ssl`)
)

// options read the values of CONNECTION's options.
//
//nolint:unparam // They share one signature, though some cannot fail.
var options = map[string]func(c *connection, name, text string) error{
	"salt": func(c *connection, name, text string) (err error) {
		c.buckets, err = parseCount(name, text, maxBuckets)
		return err
	},
	"znode":     func(c *connection, _, text string) error { c.znode = path.Join("/", text); return nil },
	"timeout":   func(c *connection, name, text string) error { return setTimeout(&c.timeout, name, text) },
	"retry":     func(c *connection, name, text string) error { return setTimeout(&c.retry, name, text) },
	"reconcile": func(c *connection, name, text string) error { return setPeriod(&c.reconcile, name, text) },
	"refresh":   func(c *connection, name, text string) error { return setPeriod(&c.refresh, name, text) },
	"ttl":       func(c *connection, name, text string) error { return setPeriod(&c.ttl, name, text) },
	"cache": func(c *connection, name, text string) error {
		return setSwitch(&c.cache, name, text, "columnar", "none")
	},
	"splits": func(c *connection, _, text string) error {
		for split := range strings.SplitSeq(text, ",") {
			c.splits = append(c.splits, unescape(split))
		}
		return nil
	},
	"columns":   func(c *connection, _, text string) error { c.columns = text; return nil },
	"separator": func(c *connection, _, text string) error { c.separator = unescape(text); return nil },
	"family":    func(c *connection, _, text string) error { c.family = text; return nil },
	"undecodable": func(c *connection, name, text string) error {
		return setSwitch(&c.lenient, name, text, "null", "error")
	},
	"encoding": func(c *connection, _, text string) error {
		if c.encoding = strings.ToLower(text); c.encoding != "text" && c.encoding != "binary" && !c.isPhoenix() {
			return sqlerr.Unsupported("the HBase encoding '%.80s'; there are text, binary and phoenix", text)
		}
		return nil
	},
	"column_encoded_bytes": func(c *connection, name, text string) error {
		count, err := parseCount(name, text, maxEncodedBytes)
		c.encodedBytes = &count
		return err
	},
}

func (c *connection) setOptions(list string) error {
	given := map[string]bool{}
	for _, option := range strings.FieldsFunc(list, func(r rune) bool { return r == '&' }) {
		name, text, _ := strings.Cut(option, "=")
		set := options[name]
		switch {
		case set == nil && securityOption.MatchString(option):
			return sqlerr.Unsupported("Kerberos, SASL or TLS in a connection to HBase (option '%.80s')", name)
		case set == nil:
			return badConnection("unknown option '%.80s'; there are %s", name, strings.Join(slices.Sorted(maps.Keys(options)), ", "))
		case given[name] || text == "":
			return badConnection("option '%.80s' needs exactly one value", name)
		}
		given[name] = true
		if err := set(c, name, text); err != nil {
			return err
		}
	}
	if !given["retry"] {
		c.retry = min(c.retry, c.timeout)
	}
	if !c.inPlace() {
		if c.buckets = max(c.buckets, 1); !given["salt"] {
			c.buckets = defaultBuckets
		}
	}
	return c.checkOptions(given)
}

// checkOptions refuses the options that are for another kind of table.
func (c *connection) checkOptions(given map[string]bool) error {
	only := func(applies bool, purpose string, names ...string) error {
		if i := slices.IndexFunc(names, func(name string) bool { return given[name] }); i >= 0 && !applies {
			return badConnection("%s is for %s", names[i], purpose)
		}
		return nil
	}
	return cmp.Or(
		only(c.inPlace(), "a table that is read in place, which also needs columns", "encoding", "separator", "undecodable"),
		only(!c.inPlace(), "a table that Bourse creates, which takes no columns or encoding", "ttl", "splits"),
		only(!c.inPlace() || c.isPhoenix(), "a table that Bourse creates, or one of Phoenix's", "salt"),
		only(c.isPhoenix(), "encoding=phoenix", "family", "column_encoded_bytes"),
		only(!c.isPhoenix(), "the encodings text and binary", "separator"),
	)
}

// unescape reads \xNN as a byte, as HBase's shell prints one.
func unescape(text string) string {
	return escapedByte.ReplaceAllStringFunc(text, func(escape string) string {
		b, _ := hex.DecodeString(escape[2:])
		return string(b)
	})
}

func parseCount(name, text string, most int) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 0 || count > most {
		return 0, badConnection("%s is a number from 0 to %d", name, most)
	}
	return count, nil
}

func setSwitch(to *bool, name, text, on, off string) error {
	if *to = strings.EqualFold(text, on); !*to && !strings.EqualFold(text, off) {
		return badConnection("%s is %s or %s", name, on, off)
	}
	return nil
}

func setTimeout(to *time.Duration, name, text string) (err error) {
	if *to, err = time.ParseDuration(text); err != nil || *to <= 0 || *to > client.MaxTimeout {
		return badConnection("%s is a time such as 30s, up to an hour", name)
	}
	return nil
}

// setPeriod also takes days, and a bare number of seconds as HBase does.
func setPeriod(to *time.Duration, name, text string) (err error) {
	digits, unit := text, time.Second
	if days, ok := strings.CutSuffix(text, "d"); ok {
		digits, unit = days, 24*time.Hour
	}
	if count, bad := strconv.ParseInt(digits, 10, 64); bad == nil && count > 0 && count <= int64(longestPeriod/unit) {
		*to = time.Duration(count) * unit
	} else if *to, err = time.ParseDuration(text); err != nil || *to <= 0 || *to > longestPeriod {
		return badConnection("%s is a time such as 30s, 12h or 7d", name)
	}
	return nil
}
