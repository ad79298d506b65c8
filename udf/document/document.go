// Package document gets the text out of a plain text, HTML or Word file.
package document

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"bourse/storage/tabular"
	"bourse/storage/tabular/delimited"
)

// MaxBytes bounds a document, packed or unpacked.
const MaxBytes = 16 << 20

var (
	// ErrNoText marks a file of a kind that holds no text that we can read.
	ErrNoText = errors.New("only plain text, HTML and .docx files are read")
	// ErrTooLarge marks a file of more than MaxBytes.
	ErrTooLarge = fmt.Errorf("it is larger than %d MiB", MaxBytes>>20)
)

// otherFormats are the extensions of what often lies in a folder of documents.
const otherFormats = " .pdf .doc .rtf .odt .xls .xlsx .ppt .pptx .png .jpg .jpeg .gif .tif .tiff .zip .parquet .db .mp3 .mp4 "

// Text returns the text of the file that has this name, with line feeds for its line ends.
func Text(name string, file io.Reader, charset delimited.Charset) (string, error) {
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	if strings.Contains(otherFormats, " "+extension+" ") {
		return "", ErrNoText
	}
	content, err := unpack(file)
	if err != nil {
		return "", err
	}
	if extension == ".docx" {
		return wordText(content)
	}
	charset = charset.Of(content)
	if content, err = charset.Encoding().NewDecoder().Bytes(content); err != nil {
		return "", charset.Fault()
	}
	text := strings.TrimPrefix(string(content), "\ufeff")
	if !charset.Valid(text) {
		return "", charset.Fault()
	}
	if strings.Contains(text, "\x00") {
		return "", errors.New("it holds a zero byte, so it is not text, or needs encoding => 'utf-16'")
	}
	if extension == ".html" || extension == ".htm" {
		return pageText(text)
	}
	return lineEnds.Replace(text), nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func unpack(file io.Reader) ([]byte, error) {
	content, err := readBounded(file)
	if err != nil || !tabular.IsGzip(content) {
		return content, err
	}
	inflated, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	return readBounded(inflated)
}

func readBounded(in io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(in, MaxBytes+1))
	if len(content) > MaxBytes {
		return nil, ErrTooLarge
	}
	return content, err
}
