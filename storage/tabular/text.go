package tabular

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"unsafe"

	"bourse/storage/tabular/delimited"
)

const (
	// chunkBytes is the most text that one goroutine holds.
	chunkBytes = 4 << 20
	// tailBytes is the least that the last chunk has, so that a footer lies wholly in it.
	tailBytes = 256 << 10
)

// textFile is a file of text, which may be compressed.
type textFile struct {
	content *io.SectionReader
	charset delimited.Charset
}

// textStream is a file's text, in UTF-8.
type textStream struct {
	io.Reader
	charset delimited.Charset
	// verbatim is set if the text is the file's own bytes, so that any part can be read by itself.
	verbatim bool
}

func (f textFile) open() (textStream, error) {
	in := bufio.NewReaderSize(io.NewSectionReader(f.content, 0, f.content.Size()), int(min(f.content.Size(), tailBytes)))
	head, _ := in.Peek(3)
	compressed := IsGzip(head)
	if compressed {
		inflated, err := inflate(in)
		if err != nil {
			return textStream{}, err
		}
		in = bufio.NewReader(inflated)
		head, _ = in.Peek(3)
	}
	stream := textStream{Reader: in, charset: f.charset.Of(head)}
	if stream.charset != "" {
		stream.Reader = stream.charset.Encoding().NewDecoder().Reader(in)
	}
	stream.verbatim = !compressed && stream.charset == ""
	return stream, nil
}

// chunk is some whole records.
type chunk struct {
	text string
	// offset and lines are how much text comes before it.
	offset, lines int64
	last          bool
}

// chunker cuts a stream of text into chunks.
type chunker struct {
	in io.Reader
	// next starts at a record, but may end within one.
	next chunk
}

// fill reads on, until next is as long as a chunk can be.
func (c *chunker) fill() error {
	if c.next.last {
		return nil
	}
	var text strings.Builder
	if c.next.offset > 0 {
		text.Grow(chunkBytes)
	}
	text.WriteString(c.next.text)
	_, err := io.CopyN(&text, c.in, int64(chunkBytes-text.Len()))
	c.next.text, c.next.last = text.String(), errors.Is(err, io.EOF)
	if c.next.last {
		return nil
	}
	return err
}

// each gives visit the chunks of the text from start on.
func (c *chunker) each(ctx context.Context, start delimited.Start, separator byte, visit func(chunk) error) error {
	if err := c.fill(); err != nil {
		return err
	}
	if start.At > len(c.next.text) {
		return errChanged
	}
	for c.drop(start.At, start.Lines); ctx.Err() == nil; {
		if err := c.fill(); err != nil {
			return err
		}
		whole := c.next
		if whole.last {
			return visit(whole)
		}
		if whole.text = whole.text[:wholeRecords(whole.text, separator)]; whole.text == "" {
			return atLine(whole.lines+1, delimited.ErrLongRow)
		}
		if err := visit(whole); err != nil {
			return err
		}
		c.drop(len(whole.text), delimited.CountLines(whole.text))
	}
	return ctx.Err()
}

func (c *chunker) drop(size int, lines int64) {
	c.next.text, c.next.offset, c.next.lines = c.next.text[size:], c.next.offset+int64(size), c.next.lines+lines
}

// wholeRecords returns where to end a chunk in a text that goes on.
func wholeRecords(text string, separator byte) int {
	end := len(text) - tailBytes
	if text[end-1] == '\r' && text[end] == '\n' {
		end++
	}
	if text = text[:end]; !strings.Contains(text, `"`) {
		return strings.LastIndexAny(text, "\r\n") + 1
	}
	s := delimited.Scanner{Text: text, Separator: separator}
	for s.Next() {
		continue
	}
	return s.At
}

// asText saves a copy of bytes that nothing will change.
func asText(raw []byte) string { return unsafe.String(unsafe.SliceData(raw), len(raw)) }
