package rdf

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func document(doctype, body string) string {
	return `<?xml version="1.0"?>` + doctype + `<rdf:RDF xmlns:rdf="` + RDF + `" xmlns:e="e:" xml:base="http://h/a/b">` + body + `</rdf:RDF>`
}

func lines(g *Graph) (all []string) {
	for _, t := range g.Triples {
		if t.Literal {
			t.Object = "'" + t.Object + "'" + t.Language + t.Datatype
		}
		all = append(all, strings.ReplaceAll(t.Subject+" "+t.Predicate+" "+t.Object, RDF, ""))
	}
	slices.Sort(all)
	return all
}

// rdflib reads the same triples from each of these, but for the labels of blank nodes.
func TestGrammar(t *testing.T) {
	for _, c := range []struct{ doctype, body, want string }{
		{"", `<e:T rdf:about="../é%20#x" e:p="v" xml:lang="fr"><e:q xml:lang="">w</e:q></e:T>`,
			"http://h/é%20#x e:p 'v'fr, http://h/é%20#x e:q 'w', http://h/é%20#x type e:T"},
		{"", `<rdf:Description rdf:ID="i" rdf:type="T"><e:p/><e:p rdf:resource=""/><e:p rdf:datatype="e:d"> 1 </e:p></rdf:Description>`,
			"http://h/a/b#i e:p ' 1 'e:d, http://h/a/b#i e:p '', http://h/a/b#i e:p http://h/a/b, http://h/a/b#i type http://h/a/T"},
		{"", `<e:T rdf:nodeID="n"><e:p rdf:nodeID="n"/><e:q e:r="v"/><e:s rdf:parseType="Resource"><e:t>a<![CDATA[<]]></e:t></e:s></e:T>`,
			"_:b1 e:p _:b1, _:b1 e:q _:b2, _:b1 e:s _:b3, _:b1 type e:T, _:b2 e:r 'v', _:b3 e:t 'a<'"},
		{"", `<rdf:Description rdf:about="e:s"><e:p rdf:parseType="Collection"><rdf:Description rdf:about="e:1"/><rdf:Description rdf:about="e:2"/></e:p>` +
			`<e:q rdf:parseType="Collection"/></rdf:Description>`,
			"_:b1 first e:2, _:b1 rest nil, _:b2 first e:1, _:b2 rest _:b1, e:s e:p _:b2, e:s e:q nil"},
		{"", `<rdf:Seq rdf:about="e:s"><rdf:li>a</rdf:li><rdf:li rdf:ID="r">b</rdf:li></rdf:Seq>`,
			"e:s _1 'a', e:s _2 'b', e:s type Seq, http://h/a/b#r object 'b', http://h/a/b#r predicate _2, http://h/a/b#r subject e:s, http://h/a/b#r type Statement"},
		{"", `<rdf:Description rdf:about="e:s"><e:p rdf:parseType="Literal">a <b>c</b></e:p><e:p>x</e:p><e:p>x</e:p></rdf:Description>`,
			"e:s e:p 'a <b>c</b>'XMLLiteral, e:s e:p 'x'"},
		{`<!DOCTYPE rdf:RDF [<!ENTITY b '&a;b&#233;'><!-- <!ENTITY a "no:"> --><!ENTITY a "e:">]>`, `<e:T rdf:about="&b;"/>`, "e:bé type e:T"},
	} {
		var g Graph
		err := g.Read("f.rdf", document(c.doctype, c.body))
		if got := strings.Join(lines(&g), ", "); err != nil || got != c.want {
			t.Errorf("%s\ngot  %s, %v\nwant %s", c.body, got, err, c.want)
		}
	}
}

func TestBlankNodesAreLocalToTheirFile(t *testing.T) {
	var g Graph
	for range 2 {
		if err := g.Read("f.rdf", document("", `<e:T rdf:nodeID="n"/><e:T rdf:about="e:s"/>`)); err != nil {
			t.Fatal(err)
		}
	}
	if len(g.Triples) != 3 || g.Files[1].Triples != 2 {
		t.Errorf("got %v and %v", g.Triples, g.Files)
	}
}

func TestRefusals(t *testing.T) {
	doubling := `<!ENTITY e0 "ab">`
	for i := range 40 {
		doubling += fmt.Sprintf(`<!ENTITY e%d "&e%d;&e%[2]d;">`, i+1, i)
	}
	with := func(entities, value string) string {
		return document("<!DOCTYPE r ["+entities+"]>", "<e:T><e:p>"+value+"</e:p></e:T>")
	}
	for want, text := range map[string]string{
		"more than 8 KB":        with(doubling, "&e40;"),
		"more than 64 MB":       with(`<!ENTITY a "`+strings.Repeat("a", 8000)+`">`, strings.Repeat("&a;", 10_000)),
		"contains itself":       with(`<!ENTITY a "&b;"><!ENTITY b "&a;">`, ""),
		"is external":           with(`<!ENTITY a SYSTEM "other.txt">`, "&a;"),
		"holds markup":          with(`<!ENTITY a "<e:T/>">`, "&a;"),
		"entity &a;":            with("", "&a;"),
		"more than 200 deep":    document("", strings.Repeat("<e:T><e:p>", 1000)),
		"unexpected EOF":        strings.TrimSuffix(document("", "<e:T/>"), "</rdf:RDF>"),
		"more than one value":   document("", "<e:T><e:p><e:A/><e:B/></e:p></e:T>"),
		"no declared namespace": document("", "<x:T/>"),
		"longer than 2000":      document("", `<e:T rdf:about="`+strings.Repeat("a", 2000)+`"/>`),
		"has only elements":     "a,b\n1,2",
		"second root":           document("", "") + `<e:T xmlns:e="e:"/>`,
		"not RDF/XML":           `<html xmlns="http://www.w3.org/1999/xhtml"/>`,
		"OWL/XML":               `<Ontology xmlns="` + OWL + `" xmlns:rdf="` + RDF + `"/>`,
		"no element":            "",
	} {
		if err := new(Graph).Read("f.rdf", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
