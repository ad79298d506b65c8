// Package hive writes and reads a table as a directory of files, in the layout that Hive and Spark use: a level of
// directories named key=value for each partition key.
package hive

import (
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

const (
	nullName = "__HIVE_DEFAULT_PARTITION__"
	// longestName is the limit of common file systems, in bytes.
	longestName = 255
)

// escape encodes what Hive does. Other letters stay as they are, since Spark decodes each %XX as a character.
func escape(text string, alsoFirst bool) string {
	var out strings.Builder
	for i, c := range []byte(text) {
		if c < ' ' || strings.IndexByte("\"#%'*/:=?\\{[]^\x7f", c) >= 0 || i == 0 && alsoFirst {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

// unescape leaves a name alone if its writer escaped nothing, as in 5%.
func unescape(name string) string {
	if text, err := url.PathUnescape(name); err == nil {
		return text
	}
	return name
}

// Spark refuses a directory named key= and files an empty text with NULL. We do too, and mark the file's name
// with how many directories up it is.
func emptyMark(up int) string { return fmt.Sprintf(".empty%d.", up) }

// partitionPath returns the path of a partition's file, up to its extension.
func partitionPath(keys []storage.Field, values []value.Value) (string, error) {
	dir, name := "", "part-00000."
	for level, key := range keys {
		text := nullName
		if v := values[level]; !v.Null {
			text = string(AppendCell(nil, v, key.Type))
			if text = escape(text, text == nullName); text == "" {
				text, name = nullName, name+emptyMark(len(keys) - level)[1:]
			}
		}
		segment := escape(key.Name, key.Name[0] == '_' || key.Name[0] == '.') + "=" + text
		if len(segment) > longestName {
			return "", sqlerr.New(sqlerr.WrongArguments, "The value '%.40s…' of the partition key '%s' is too long for a directory's name, "+
				"which has at most %d bytes: partition by LEFT() or a hash of it", text, key.Name, longestName)
		}
		dir += segment + "/"
	}
	return dir + name, nil
}

// partitionOf returns the keys that the directories of a file's path name, and their values as texts.
func partitionOf(file string) (keys []string, texts []value.Value) {
	segments := strings.Split(path.Dir(file), "/")
	for i, segment := range segments {
		key, text, found := strings.Cut(segment, "=")
		if !found || key == "" {
			continue
		}
		v := value.OfText(unescape(text))
		if text == nullName {
			v = value.Value{Null: !strings.Contains(path.Base(file), emptyMark(len(segments)-i))}
		}
		keys, texts = append(keys, unescape(key)), append(texts, v)
	}
	return keys, texts
}

var (
	plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d{0,17})(\.\d{1,18})?$`)
	plainMoment = regexp.MustCompile(`^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d(\.\d{1,6})?)?$`)
)

// keyType finds the type of a key that no manifest describes. Only plain spellings count, so 007 stays a text.
func keyType(texts []value.Value) value.Type {
	all := value.NullType
	for _, text := range texts {
		if text.Null {
			continue
		}
		own := value.LongText
		if plainNumber.MatchString(text.Text) {
			number, _ := value.ParseNumber(strings.TrimPrefix(text.Text, "-")) // It has too few digits to fail.
			own = number.Type
		} else if moment, loss := value.ParseDateTime(text.Text); loss == value.None && plainMoment.MatchString(text.Text) {
			if own = value.DateType; moment.HasClock {
				own = value.DateTimeType(moment.Scale)
			}
		}
		var ok bool
		if all, ok = commonType(all, own); !ok {
			return value.LongText
		}
	}
	if all.Kind == value.Null {
		return value.LongText
	}
	return all
}
