package filetree

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"bourse/sqlerr"
	"bourse/testdata/fuzztest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newTree returns a tree that has a file beside it, and links to that file.
func newTree(t testing.TB) *Tree {
	top := t.TempDir()
	for _, name := range []string{"beside.csv", "in/a.csv", "in/B.CSV", "in/.hidden.csv", "in/d [1]/c.csv", "in/dir.csv/x", "in/deep/1/2/3/4/5/6/7/8/x"} {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(top, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(top, name), []byte(name), 0o644))
	}
	must(t, os.Symlink("../beside.csv", filepath.Join(top, "in/out.csv")))
	must(t, os.Symlink(top, filepath.Join(top, "in/up")))
	must(t, os.Symlink("a.csv", filepath.Join(top, "in/latest")))
	must(t, syscall.Mkfifo(filepath.Join(top, "in/pipe.csv"), 0o644))
	tree, err := Open(filepath.Join(top, "in"))
	must(t, err)
	t.Cleanup(func() { must(t, tree.Close()) })
	return tree
}

func TestOpenStaysInside(t *testing.T) {
	tree := newTree(t)
	for _, path := range []string{"a.csv", "./d [1]/../a.csv", "latest", filepath.Join(tree.Dir(), "a.csv")} {
		file, err := tree.Open(path)
		must(t, err)
		must(t, file.Close())
	}
	for path, want := range map[string]sqlerr.Code{
		"../beside.csv": sqlerr.OptionPrevents, "out.csv": sqlerr.OptionPrevents, "up/beside.csv": sqlerr.OptionPrevents,
		filepath.Join(tree.Dir(), "../beside.csv"): sqlerr.OptionPrevents,

		"none.csv": sqlerr.FileNotFound, "pipe.csv": sqlerr.FileNotFound, "dir.csv": sqlerr.FileNotFound,
		"": sqlerr.FileNotFound, "a\x00": sqlerr.FileNotFound,
	} {
		if _, err := tree.Open(path); sqlerr.CodeOf(err) != want {
			t.Errorf("Open(%q) = %v, want error %d", path, err, want)
		}
	}
}

func TestCreateReplacesNothing(t *testing.T) {
	tree := newTree(t)
	for path, want := range map[string]sqlerr.Code{
		"a.csv": sqlerr.FileExists, "out.csv": sqlerr.FileExists, "up/new.csv": sqlerr.OptionPrevents,
		"../new.csv": sqlerr.OptionPrevents, "none/new.csv": sqlerr.CannotCreateFile,
	} {
		if _, err := tree.Create(path); sqlerr.CodeOf(err) != want {
			t.Errorf("Create(%q) = %v, want error %d", path, err, want)
		}
	}
	file, err := tree.Create("new.csv")
	must(t, err)
	must(t, file.Close())
	must(t, tree.Remove("new.csv"))
	if _, err := tree.Open("new.csv"); sqlerr.CodeOf(err) != sqlerr.FileNotFound {
		t.Errorf("after Remove, Open = %v", err)
	}
}

func TestGlob(t *testing.T) {
	tree := newTree(t)
	for pattern, want := range map[string][]string{
		"*.csv": {"B.CSV", "a.csv"}, "*/*.csv": {"d [1]/c.csv"}, "d [1]/*": {"d [1]/c.csv"}, "none/*.csv": nil, "a.csv/*": nil,
	} {
		if got, err := tree.Glob(pattern); err != nil || !slices.Equal(got, want) {
			t.Errorf("Glob(%q) = %q, %v; want %q", pattern, got, err, want)
		}
	}
	for pattern, want := range map[string]sqlerr.Code{
		"../*": sqlerr.OptionPrevents, "up/*.csv": sqlerr.OptionPrevents, "[": sqlerr.WrongArguments,
	} {
		if _, err := tree.Glob(pattern); sqlerr.CodeOf(err) != want {
			t.Errorf("Glob(%q) = %v, want error %d", pattern, err, want)
		}
	}
}

func TestWalkFindsAFileOnceByAnyNumberOfWays(t *testing.T) {
	tree := newTree(t)
	for _, pattern := range []string{"deep", "deep/**", "deep/**/*/**/*/**/x", "deep/" + strings.Repeat("**/", 1000) + "x"} {
		if got, err := tree.Walk(pattern, 10); err != nil || len(got) != 1 || got[0].Path != "deep/1/2/3/4/5/6/7/8/x" {
			t.Errorf("Walk(%.40q) = %v, %v", pattern, got, err)
		}
	}
}

func TestNoDirectoryRefusesAll(t *testing.T) {
	tree, err := Open("")
	must(t, err)
	_, opening := tree.Open("a.csv")
	_, creating := tree.Create("a.csv")
	_, listing := tree.Glob("*")
	for _, err := range []error{opening, creating, listing} {
		if sqlerr.CodeOf(err) != sqlerr.OptionPrevents {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzPatterns(f *testing.F) {
	tree := newTree(f)
	seeds := []string{"*.csv", "d [1]/[a-c].???", "up/*", "deep/../../*", `dir.csv/\x*`, "deep/**/x", "deep/" + strings.Repeat("**/", 40) + "x"}
	fuzztest.Text(f, seeds, func(t *testing.T, pattern string) {
		listed, _ := tree.List(pattern)
		walked, _ := tree.Walk(pattern, 100)
		for _, entry := range slices.Concat(listed, walked) {
			if content, err := os.ReadFile(filepath.Join(tree.Dir(), entry.Path)); !strings.HasPrefix(string(content), "in/") {
				t.Errorf("%q finds %s, which is no file of the tree: %v", pattern, entry.Path, err)
			}
		}
	})
}
