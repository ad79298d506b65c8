package main

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/testdata/sqltest"
	"bourse/txn"
)

// declared returns what a pattern's group matches in the Go files of a package.
func declared(t *testing.T, dir, pattern string) (names []string) {
	paths, err := filepath.Glob(filepath.Join(sqltest.Checkout(t), dir, "*.go"))
	must(t, err)
	for _, path := range paths {
		source, err := os.ReadFile(path)
		must(t, err)
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(source, -1) {
			names = append(names, string(match[1]))
		}
	}
	if len(names) == 0 {
		t.Fatalf("nothing in %s matches %s", dir, pattern)
	}
	return names
}

func TestReleaseScriptsHaveEveryCreateStatement(t *testing.T) {
	used := map[string]bool{"CreateDatabase": true} // Each script gets one.
	for _, path := range releaseFiles(t, "*.sql") {
		for _, text := range sqltest.Load(t, path).Statements(t) {
			parsed, err := syntax.Parse(text, syntax.Mode{})
			must(t, err)
			used[reflect.TypeOf(parsed.Statement).Elem().Name()] = true
		}
	}
	for _, name := range declared(t, "query/syntax", `(?m)^type (Create\w+) struct`) {
		if !used[name] {
			t.Errorf("no script in testdata/release has a %s", name)
		}
	}
}

// wantEveryKindStored fails if the catalog can hold a type, a kind of table or a kind of source that this one lacks.
func wantEveryKindStored(t *testing.T, data string) {
	store, err := txn.Open(t.Context(), txn.Config{Dir: data})
	must(t, err)
	defer store.Close()
	// The first two need HBase, and the last is never stored.
	found := map[string]bool{"Shared": true, "kind hbase": true, "kind computed": true}
	noteTypes(reflect.ValueOf(store.Catalog()), found)
	for _, table := range store.Catalog().Tables() {
		found["kind "+string(table.Kind)] = true
	}
	for _, feed := range store.Catalog().Feeds() {
		found["source "+feed.Kind] = true
	}
	wanted := map[string]bool{}
	possibleTypes(reflect.TypeFor[catalog.Snapshot](), wanted)
	for _, kind := range declared(t, "catalog", `\sKind = "(\w+)"`) {
		wanted["kind "+kind] = true
	}
	for _, kind := range declared(t, "query", `(?m)^\t"(\w+)": +(?:\w+\.Kind|poll\.\w+),$`) {
		wanted["source "+kind] = true
	}
	for name := range wanted {
		if !found[name] {
			t.Errorf("the scripts in testdata/release store no %s", name)
		}
	}
}

func isCatalogStruct(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && strings.HasSuffix(t.PkgPath(), "/catalog")
}

func possibleTypes(t reflect.Type, names map[string]bool) {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map:
		possibleTypes(t.Elem(), names)
	case isCatalogStruct(t) && !names[t.Name()]:
		names[t.Name()] = true
		for field := range t.Fields() {
			possibleTypes(field.Type, names)
		}
	}
}

func noteTypes(v reflect.Value, names map[string]bool) {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer && !v.IsNil():
		noteTypes(v.Elem(), names)
	case kind == reflect.Slice || kind == reflect.Map:
		for _, element := range v.Seq2() {
			noteTypes(element, names)
		}
	case isCatalogStruct(v.Type()):
		names[v.Type().Name()] = true
		for _, field := range v.Fields() {
			noteTypes(field, names)
		}
	}
}
