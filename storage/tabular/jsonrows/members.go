package jsonrows

import (
	"encoding/json"
	"strings"

	"bourse/sqlerr"
	"bourse/storage/tabular/delimited"
)

// Member is a key, and its value as a trimmed cell. Numbers keep their digits, null is empty, and a nested value
// stays JSON text.
type Member struct {
	Key, Cell string
	IsString  bool
}

// Members appends those of an object, in their order.
func Members(members []Member, object string) ([]Member, error) {
	switch object = delimited.Trim(object); {
	case len(object) > delimited.MaxRecordBytes:
		return nil, delimited.ErrLongRow
	case !strings.HasPrefix(object, "{"):
		return nil, sqlerr.New(sqlerr.InvalidJSON, "expected a JSON object for each row, but found %.1q", object)
	case !json.Valid([]byte(object)):
		return nil, sqlerr.New(sqlerr.InvalidJSON, "this is not valid JSON: %v", json.Unmarshal([]byte(object), new(json.RawMessage)))
	}
	for rest := object[1:]; ; {
		if rest = strings.TrimLeft(rest, " \t\r\n,"); rest[0] == '}' {
			return members, nil
		}
		var key, cell string
		key, rest = cutValue(rest)
		written := strings.TrimLeft(rest, " \t\r\n:")
		cell, rest = cutValue(written)
		members = append(members, Member{key, delimited.Trim(cell), written[0] == '"'})
	}
}

// cutValue takes the first value of valid JSON.
func cutValue(text string) (cell, rest string) {
	switch text[0] {
	case '"':
		end := 1
		for ; text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		if cell = text[1:end]; strings.Contains(cell, `\`) {
			cell = unescape(text[:end+1])
		}
		return cell, text[end+1:]
	case '{', '[':
		decoder := json.NewDecoder(strings.NewReader(text))
		_ = decoder.Decode(new(json.RawMessage))
		return text[:decoder.InputOffset()], text[decoder.InputOffset():]
	case 'n':
		return "", text[len("null"):]
	default:
		end := strings.IndexAny(text, ",} \t\r\n")
		return text[:end], text[end:]
	}
}

func unescape(quoted string) (text string) {
	_ = json.Unmarshal([]byte(quoted), &text)
	return text
}
