package document

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html"
)

// inlineTags may stand in the middle of a word. Any other tag ends a line.
const inlineTags = " a abbr b cite code em font i mark small span strong sub sup time u "

// pageText returns what a browser would show, a line for each block.
func pageText(page string) (string, error) {
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		return "", err
	}
	var lines []string
	var line strings.Builder
	endLine := func() {
		if words := strings.Fields(line.String()); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
		line.Reset()
	}
	var visit func(*html.Node)
	visit = func(node *html.Node) {
		switch tag := node.Data; {
		case node.Type == html.TextNode:
			line.WriteString(node.Data)
			return
		case node.Type == html.CommentNode, tag == "script", tag == "style", tag == "template", tag == "noscript":
			return
		case !strings.Contains(inlineTags, " "+tag+" "):
			endLine()
			defer endLine()
		}
		for child := range node.ChildNodes() {
			visit(child)
		}
	}
	visit(root)
	return strings.Join(lines, "\n"), nil
}

// wordText returns the body of a .docx file, a line for each paragraph.
func wordText(content []byte) (string, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return "", fmt.Errorf("it is not a .docx file, or has a password: %w", err)
	}
	part, err := archive.Open("word/document.xml")
	if err != nil {
		return "", fmt.Errorf("it is not a .docx file: %w", err)
	}
	defer part.Close()
	body, err := readBounded(part)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(body)); ; {
		token, err := decoder.Token()
		if err == nil {
			err = writeWordToken(&text, decoder, token)
		}
		if errors.Is(err, io.EOF) {
			return strings.TrimRight(text.String(), "\n"), nil
		}
		if err != nil {
			return "", err
		}
	}
}

func writeWordToken(text *strings.Builder, decoder *xml.Decoder, token xml.Token) (err error) {
	if end, ok := token.(xml.EndElement); ok && end.Name.Local == "p" {
		text.WriteByte('\n')
	}
	switch start, _ := token.(xml.StartElement); start.Name.Local {
	case "t":
		var run string
		err = decoder.DecodeElement(&run, &start)
		text.WriteString(run)
	case "tab":
		text.WriteByte('\t')
	case "br", "cr":
		text.WriteByte('\n')
	case "pPr", "Fallback", "moveFrom": // Tab stops, and second copies of text.
		err = decoder.Skip()
	}
	return err
}
