package ontology

import (
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"bourse/catalog/ontology/rdf"
	"bourse/sqlerr"
	"bourse/storage/filetree"
	"bourse/storage/tabular/delimited"
)

// The limits on the files of one ontology.
const (
	maxBytes       = 64 << 20
	maxYAMLBytes   = 1 << 20
	maxFolderDepth = 8
)

var (
	yamlEndings  = []string{".yaml", ".yml", ".json", ".hfo"}
	otherEndings = []string{".ttl", ".n3", ".nt", ".nq", ".trig", ".jsonld"}
	// folderEndings are those of the files that a folder stands for.
	folderEndings = []string{".rdf", ".owl", ".yaml", ".yml"}
)

// Content is all that an ontology's files held, so that they are never read again.
type Content struct {
	Files []rdf.File `json:"files,omitempty"`
	// Graph is packed, and Triples is its size.
	Graph      []byte      `json:"graph,omitempty"`
	Triples    int         `json:"triples,omitempty"`
	Extensions []Extension `json:"extensions,omitempty"`
}

// Extension is a file in the form of hfo.yaml.
type Extension struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// Load reads the RDF/XML files and the extensions that some paths, patterns or folders name.
func Load(tree *filetree.Tree, patterns []string) (content Content, _ error) {
	paths, err := expand(tree, patterns)
	if err != nil {
		return content, err
	}
	var graph rdf.Graph
	room := maxBytes
	for _, name := range paths {
		raw, err := readAtMost(tree, name, room+1)
		if err != nil {
			return content, err
		}
		room -= len(raw)
		text, err := decode(raw)
		switch {
		case room < 0:
			err = fmt.Errorf("an ontology's files hold at most %d MB", maxBytes>>20)
		case err != nil:
		case endsIn(name, otherEndings):
			err = errors.New("of RDF's formats, Bourse reads only RDF/XML")
		case !endsIn(name, yamlEndings):
			err = graph.Read(name, text)
		case len(raw) > maxYAMLBytes:
			err = fmt.Errorf("an extension of the HFO holds at most %d MB", maxYAMLBytes>>20)
		default:
			content.Extensions = append(content.Extensions, Extension{name, text})
		}
		if err != nil {
			return content, sqlerr.New(sqlerr.WrongArguments, "Cannot load '%s': %v", name, err)
		}
	}
	content.Files, content.Triples = graph.Files, len(graph.Triples)
	content.Graph, err = graph.Pack()
	return content, err
}

func endsIn(name string, endings []string) bool {
	return slices.Contains(endings, strings.ToLower(path.Ext(name)))
}

// expand returns each file once.
func expand(tree *filetree.Tree, patterns []string) (paths []string, _ error) {
	for _, pattern := range patterns {
		found, err := matches(tree, pattern)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, sqlerr.New(sqlerr.FileNotFound, "No file matches '%s'. Paths are relative to the server's --files", pattern)
		}
		paths = append(paths, slices.DeleteFunc(found, func(name string) bool { return slices.Contains(paths, name) })...)
	}
	return paths, nil
}

func matches(tree *filetree.Tree, pattern string) (paths []string, _ error) {
	if !tree.IsDir(pattern) {
		return tree.Glob(pattern)
	}
	for range maxFolderDepth {
		pattern = path.Join(pattern, "*")
		found, err := tree.Glob(pattern)
		if err != nil {
			return nil, err
		}
		paths = append(paths, slices.DeleteFunc(found, func(name string) bool { return !endsIn(name, folderEndings) })...)
	}
	return paths, nil
}

func readAtMost(tree *filetree.Tree, name string, limit int) ([]byte, error) {
	file, err := tree.Open(name)
	if err != nil {
		return nil, err
	}
	raw, err := io.ReadAll(io.LimitReader(file, int64(limit)))
	return raw, errors.Join(err, file.Close())
}

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// decode goes by a byte order mark, or else by an XML declaration.
func decode(raw []byte) (_ string, err error) {
	var charset delimited.Charset
	if m := declaredEncoding.FindSubmatch(raw); m != nil {
		if charset, err = delimited.CharsetNamed(string(m[1])); err != nil {
			return "", err
		}
	}
	charset = charset.Of(raw)
	text, err := charset.Encoding().NewDecoder().String(string(raw))
	if err != nil || !charset.Valid(text) {
		return "", errors.New("it is not text in UTF-8, or in the encoding that it declares: save it as UTF-8")
	}
	return strings.TrimPrefix(text, "\ufeff"), nil
}
