package document

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"testing"

	"bourse/storage/tabular/delimited"
)

func TestEncodingsAndLineEnds(t *testing.T) {
	for content, charset := range map[string]delimited.Charset{
		"涨\n": "", "\ufeff涨\r\n": "gbk", "\xff\xfe\xa8\x6d\r\x00\n\x00": "", "\xd5\xc7\r": "gbk",
	} {
		if text, err := Text("README", strings.NewReader(content), charset); text != "涨\n" || err != nil {
			t.Errorf("%q: got %q, %v", content, text, err)
		}
	}
	for _, content := range []string{"\xd5\xc7", "u\x00p\x00"} {
		if _, err := Text("a.txt", strings.NewReader(content), ""); err == nil || !strings.Contains(err.Error(), "encoding") {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestWordFile(t *testing.T) {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	part, _ := archive.Create("word/document.xml")
	_, err := io.WriteString(part, `<w:document xmlns:w="w"><w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Pro</w:t></w:r>
		<w:r><w:t>fit</w:t><w:tab/><w:delText>fell</w:delText><w:t>rose</w:t></w:r></w:p><w:p><w:r><w:t>R&amp;D</w:t></w:r></w:p></w:document>`)
	if err = errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	if text, err := Text("a.DOCX", &file, ""); text != "Profit\trose\nR&D" || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestLimitCountsUnpackedBytes(t *testing.T) {
	var file bytes.Buffer
	packer := gzip.NewWriter(&file)
	_, err := packer.Write(bytes.Repeat([]byte("a"), MaxBytes+1))
	if err = errors.Join(err, packer.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := Text("a.txt.gz", &file, ""); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
