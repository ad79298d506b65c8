package parsers

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"bourse/plan/value/jsondoc"
	"bourse/storage/tabular/delimited"
	"bourse/storage/tabular/jsonrows"
	"bourse/testdata/fuzztest"
)

const sampleJSON = `{"a":[1,{"b":"}\"\\"},[]],"c\u00e9":{"d":null},"e":-1.50e3, "f" : " \ud83d\ude00 ","a b":18446744073709551615,"h":true}`

// generic returns a text that two documents share if encoding/json reads the same from them.
func generic(t *testing.T, doc string) string {
	var read any
	if err := json.Unmarshal([]byte(doc), &read); err != nil {
		t.Fatalf("%q: %v", doc, err)
	}
	return string(fuzztest.Must(json.Marshal(read)))
}

func expectNormal(t *testing.T, doc jsondoc.Doc) {
	t.Helper()
	if again, err := jsondoc.Normalize(string(doc)); again != string(doc) && jsondoc.CheckDepth(doc) == nil {
		t.Fatalf("%s is not in normal form, which is %s: %v", doc, again, err)
	}
}

func FuzzJSONDocuments(f *testing.F) {
	fuzztest.Pair(f, [][2]string{{sampleJSON, `{"a":null,"e":[2]}`}, {`[1e308,0.10,"\u0000"]`, " 1.0 "}}, func(t *testing.T, first, second string) {
		a, err := jsondoc.Normalize(first)
		if err != nil {
			return
		}
		doc := jsondoc.Doc(a)
		expectNormal(t, doc)
		if want := generic(t, a); generic(t, doc.Pretty()) != want || !strings.Contains(first, "-0") && generic(t, first) != want {
			t.Errorf("%s becomes %s", first, a)
		}
		b, err := jsondoc.Normalize(second)
		if err != nil {
			return
		}
		order := jsondoc.Compare(a, b)
		if order != -jsondoc.Compare(b, a) || (order == 0) != doc.Equal(jsondoc.Doc(b)) || !doc.Contains(doc) {
			t.Errorf("%s and %s compare as %d", a, b, order)
		}
		expectNormal(t, doc.MergePatch(jsondoc.Doc(b)))
		expectNormal(t, doc.MergePreserve(jsondoc.Doc(b)))
	})
}

func FuzzJSONPaths(f *testing.F) {
	doc := jsondoc.Doc(fuzztest.Must(jsondoc.Normalize(sampleJSON)))
	fuzztest.Text(f, []string{`$.a[1].b`, `$**.d`, `$."a b"[0]`, `$.a[last - 1 to last]`, `$.*[*]`, `$.a[4294967295]`, `$."\`}, func(t *testing.T, text string) {
		path, err := jsondoc.ParsePath(text)
		if err != nil || !utf8.ValidString(text) {
			return
		}
		found := doc.Find(path)
		for _, part := range found {
			if !strings.Contains(string(doc), string(part)) {
				t.Errorf("%s finds %s", text, part)
			}
		}
		if path.MatchesMany() || len(path) == 0 {
			return
		}
		changed := doc.Set(path, "7")
		if got := changed.Find(path); len(found) > 0 && !slices.Equal(got, []jsondoc.Doc{"7"}) {
			t.Errorf("%s is set to 7, and then is %s", text, got)
		}
		for _, result := range []jsondoc.Doc{changed, doc.Insert(path, "7"), doc.Append(path, "7"), doc.Remove(path)} {
			expectNormal(t, result)
		}
	})
}

func FuzzJSONRows(f *testing.F) {
	fuzztest.Text(f, []string{sampleJSON + "\n" + sampleJSON, "[{\"a\":1},\r\n {\"a\":\n2}]", "{\"a\":\"x\n{\"a\":2}\n7\n"}, func(t *testing.T, text string) {
		records := func(text string, final bool) (all []string) {
			for s := (jsonrows.Scanner{Text: text, Final: final}); s.Next(); {
				all = append(all, s.Record)
			}
			return all
		}
		whole := records(text, true)
		if early := records(text[:len(text)*2/3], false); len(early) > len(whole) || !slices.Equal(early, whole[:len(early)]) {
			t.Errorf("the start of %q gives %q, and all of it %q", text, early, whole)
		}
		for _, record := range whole {
			members, err := jsonrows.Members(nil, record)
			var peer map[string]json.RawMessage
			if json.Unmarshal([]byte(record), &peer) != nil || peer == nil || !utf8.ValidString(record) {
				continue
			}
			cells := map[string]string{}
			for _, member := range members {
				cells[member.Key] = member.Cell
			}
			for key, raw := range peer {
				want := ""
				if json.Unmarshal(raw, &want) != nil {
					want = string(raw)
				}
				if got, found := cells[key]; !strings.ContainsRune(key+want, utf8.RuneError) && (!found || got != delimited.Trim(want)) {
					t.Errorf("%q of %s is %q: %v", key, record, got, err)
				}
			}
		}
	})
}
