package parsers

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"bourse/backup"
	"bourse/catalog/ontology/rdf"
	"bourse/storage/tabular/delimited"
	"bourse/testdata/fuzztest"
	"bourse/txn"
	"bourse/udf/document"
)

var csvSeeds = []string{"a,b\r\n\"1,\"\"5\",\"x\ny\"\n,\n", "sep=;\nTitle\n\nday;px\n1.2.2024;1,5\nTotal;1,5", "a,\"b\nc, \"d\" \r\"", "\ufeffa\tb\n1\t2\n"}

func recordsOf(text string, final bool) (records [][]string) {
	for s := (delimited.Scanner{Text: text, Separator: ',', Final: final}); s.Next(); {
		records = append(records, slices.Clone(s.Cells))
	}
	return records
}

func FuzzCSV(f *testing.F) {
	fuzztest.Text(f, csvSeeds, func(t *testing.T, text string) {
		whole := recordsOf(text, true)
		if early := recordsOf(text[:len(text)*2/3], false); len(early) > len(whole) || !slices.EqualFunc(early, whole[:len(early)], slices.Equal) {
			t.Errorf("the start of %q gives %q, and all of it %q", text, early, whole)
		}
		peer := csv.NewReader(strings.NewReader(text))
		peer.FieldsPerRecord = -1
		want, err := peer.ReadAll()
		if err != nil || strings.Contains(text, "\r") { // encoding/csv ends no line at a CR.
			return
		}
		isBlank := func(cells []string) bool { return len(cells) == 1 && delimited.Trim(cells[0]) == "" }
		sameCells := func(got, want []string) bool {
			return slices.EqualFunc(got, want, func(a, b string) bool { return delimited.Trim(a) == delimited.Trim(b) })
		}
		if !slices.EqualFunc(slices.DeleteFunc(whole, isBlank), slices.DeleteFunc(want, isBlank), sameCells) {
			t.Errorf("%q gives %q, want %q", text, whole, want)
		}
	})
}

func FuzzSniff(f *testing.F) {
	fuzztest.Among(f, []bool{false, true}, csvSeeds, func(t *testing.T, final bool, text string) {
		if _, start, err := delimited.Sniff(text, final, delimited.Hints{}); err == nil && (start.At < 0 || start.At > len(text)) {
			t.Errorf("the rows of %q start at %+v", text, start)
		}
	})
}

func FuzzRDF(f *testing.F) {
	seeds := [][2]string{
		{"", `<e:T rdf:about="../é#x" e:p="v" xml:lang="fr"><e:q rdf:parseType="Collection"><e:T rdf:nodeID="n"/></e:q><rdf:li rdf:ID="r">b</rdf:li></e:T>`},
		{`<!DOCTYPE rdf:RDF [<!ENTITY b '&a;&a;&#233;'><!-- c --><!ENTITY a "e:">]>`, `<e:T rdf:about="&b;"><e:p rdf:parseType="Literal">a <b>&b;</b></e:p></e:T>`},
		{`<?xml version="1.0" encoding="ISO-8859-1"?>`, `<e:T xml:base="x"><e:s rdf:parseType="Resource"><e:t rdf:datatype="e:d"><![CDATA[<]]></e:t></e:s></e:T>`},
	}
	fuzztest.Pair(f, seeds, func(t *testing.T, prolog, body string) {
		var graph rdf.Graph
		if graph.Read("f.rdf", prolog+`<rdf:RDF xmlns:rdf="`+rdf.RDF+`" xmlns:e="e:" xml:base="http://h/a/b">`+body+`</rdf:RDF>`) != nil {
			return
		}
		graph.Terms()
		graph.Parents()
		if again, err := rdf.Unpack(fuzztest.Must(graph.Pack())); err != nil || !slices.Equal(again.Triples, graph.Triples) {
			t.Errorf("%+v is not what is stored: %v", graph.Triples, err)
		}
	})
}

func wordFile(body string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	fuzztest.Must(io.WriteString(fuzztest.Must(archive.CreateHeader(&zip.FileHeader{Name: "word/document.xml"})), body))
	return fuzztest.Must(&file, archive.Close()).String()
}

func FuzzDocuments(f *testing.F) {
	seeds := []string{
		"<html><style>p{}</style><p>Caf&eacute;<br>x<table><tr><td>1</table>", "\xff\xfea\x00\r\x00", "caf\xe9\r\n",
		`<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:p><w:r><w:t>a</w:t><w:tab/></w:r></w:p></w:document>`,
	}
	fuzztest.Among(f, []string{"a.txt", "a.html", "a.docx"}, seeds, func(t *testing.T, name, content string) {
		if name == "a.docx" {
			content = wordFile(content)
		}
		if text, err := document.Text(name, strings.NewReader(content), ""); err == nil && !utf8.ValidString(text) {
			t.Errorf("%s gives %q", name, text)
		}
	})
}

func FuzzBackups(f *testing.F) {
	const content = "the only rows"
	var seed bytes.Buffer
	fuzztest.Must(&seed, backup.Write(&seed, "1", func(add txn.Copier) error {
		return add("file", io.NewSectionReader(strings.NewReader(content), 0, int64(len(content))))
	}))
	fuzztest.Text(f, []string{seed.String(), strings.Replace(seed.String(), "rows", "cows", 1)}, func(t *testing.T, archive string) {
		if backup.Compress(io.Discard, func(to io.Writer) error {
			_, err := io.WriteString(to, archive)
			return err
		}) != nil {
			return
		}
		entries := tar.NewReader(strings.NewReader(archive))
		fuzztest.Must(entries.Next()) // The label comes first.
		if name, text := fuzztest.Must(entries.Next()).Name, fuzztest.Must(io.ReadAll(entries)); name != "data/file" || string(text) != content {
			t.Errorf("%s passes its check with %q", name, text)
		}
	})
}
