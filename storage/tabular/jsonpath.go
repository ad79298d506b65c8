package tabular

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"bourse/storage/tabular/delimited"
	"bourse/storage/tabular/jsonrows"
)

// maxWrappedBytes bounds a document that json_path is followed in, since it is held in memory.
const maxWrappedBytes = 256 << 20

// keysOf reads a path such as $.data.rates. For $ alone it gives no keys, and not nil.
func keysOf(path string) []string {
	return append([]string{}, strings.FieldsFunc(strings.TrimPrefix(path, "$"), func(r rune) bool { return r == '.' })...)
}

// descend returns the part of a JSON document that keys lead to, on the lines that it had.
func (f textFile) descend(keys []string) (textFile, error) {
	if len(keys) == 0 {
		return f, nil
	}
	stream, err := f.open()
	if err != nil {
		return f, err
	}
	whole, err := io.ReadAll(io.LimitReader(stream, maxWrappedBytes+1))
	switch {
	case err != nil:
		return f, err
	case len(whole) > maxWrappedBytes:
		return f, badOption("json_path takes a document of at most %d MB", maxWrappedBytes>>20)
	case !stream.charset.Valid(asText(whole)):
		return f, stream.charset.Fault()
	}
	rows := bytes.TrimPrefix(whole, []byte("\ufeff"))
	for _, key := range keys {
		var object map[string]json.RawMessage
		if err := json.Unmarshal(rows, &object); err != nil || object[key] == nil {
			return f, fmt.Errorf("the document is not whole JSON with the key '%.40s', which json_path names", key)
		}
		rows = object[key]
	}
	before, _, _ := bytes.Cut(whole, rows)
	above := delimited.CountLines(asText(before))
	rows = append(bytes.Repeat([]byte("\n"), int(above)), rows...)
	return textFile{content: io.NewSectionReader(bytes.NewReader(rows), 0, int64(len(rows)))}, nil
}

var (
	usualWrappers = []string{"data", "rows", "records", "results", "result", "items", "value", "values"}
	objectList    = regexp.MustCompile(`^\[\s*\{`)
)

// CheckWrapper refuses a file's only object if it seems to hold the rows, and not to be one.
func (o *Options) CheckWrapper(members []jsonrows.Member, expected *delimited.Expected) error {
	for _, m := range members {
		isColumn := expected != nil && slices.ContainsFunc(expected.Names, func(name string) bool {
			return delimited.NameKey(name) == delimited.NameKey(m.Key)
		})
		isUsual := len(members) == 1 || slices.Contains(usualWrappers, strings.ToLower(m.Key))
		if o.JSONPath == nil && isUsual && !isColumn && objectList.MatchString(m.Cell) {
			return badOption("the rows seem to lie under a key: set the option json_path to '%.40s', or to '$' for one row", m.Key)
		}
	}
	return nil
}
