package loaddata

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/guard"
	"bourse/pace"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

const (
	// blockBytes ends a block of long rows early.
	blockBytes = 4 << 20
	// mostBlocksAhead is about as many as one splitter can keep busy.
	mostBlocksAhead = 4
)

// block is the lines of one batch. They are split in order, and converted while later ones are split.
type block struct {
	// before is the number of the line before the first.
	before int64
	text   []byte
	spans  []span
	lines  []blockLine

	// The rest may be read once done is closed.
	done     chan struct{}
	batch    arrow.RecordBatch
	warnings []error
	err      error
}

// blockLine says where a line ends in its block's text and spans. Its spans count from its own start.
type blockLine struct {
	textEnd, spansEnd int
	more, warnOfCR    bool
}

// loader gives the rows, warnings and error that converting one line after another would.
type loader struct {
	format   Format
	fields   []storage.Field
	splitter *splitter
	line     int64
	// watchCR is set until a line has ended in a carriage return that the last column keeps.
	watchCR bool
}

func (l *loader) load(ctx context.Context, emit storage.Emit) error {
	var pending []*block
	defer func() {
		for _, b := range pending {
			<-b.done
		}
	}()
	ahead := min(pace.Cores()+1, mostBlocksAhead)
	for next, ended := new(block), false; !ended || len(pending) > 0; {
		if !ended && len(pending) < ahead {
			ended = l.split(next)
			next.start(l.format, l.fields)
			pending, next = append(pending, next), new(block)
			continue
		}
		if err := l.deliver(ctx, pending[0], emit); err != nil {
			return err
		}
		next, pending = pending[0], pending[1:]
	}
	return l.splitter.failure()
}

// split fills a block, which may have been used before, and reports whether the input has ended or failed.
func (l *loader) split(b *block) (ended bool) {
	*b = block{before: l.line, text: b.text[:0], spans: b.spans[:0], lines: b.lines[:0], done: make(chan struct{})}
	s, buffer := l.splitter, make([]span, 0, len(l.fields))
	for len(b.lines) < storage.BatchRows && len(b.text) < blockBytes {
		spans, more := s.line(buffer, len(l.fields))
		if len(spans) == 0 || s.failure() != nil {
			return true
		}
		warn := l.watchCR && len(s.text) > 0 && s.text[len(s.text)-1] == '\r'
		l.line, l.watchCR = l.line+1, l.watchCR && !warn
		b.text, b.spans = append(b.text, s.text...), append(b.spans, spans...)
		b.lines = append(b.lines, blockLine{len(b.text), len(b.spans), more, warn})
	}
	return false
}

func (b *block) start(format Format, fields []storage.Field) {
	go func() {
		defer close(b.done)
		if err := guard.Run(func() error { b.convert(format, fields); return nil }); err != nil {
			b.err = err
		}
	}()
}

func (b *block) convert(format Format, fields []storage.Field) {
	format.Warn = func(warning error) { b.warnings = append(b.warnings, warning) }
	r := &rowReader{format: format, fields: fields, row: make([]value.Value, len(fields)), stored: make([]string, len(fields)), line: b.before}
	r.encoding, _ = format.encoding()
	builder, text := storage.NewBuilder(fields), string(b.text)
	var previous blockLine
	for _, line := range b.lines {
		if r.line++; line.warnOfCR {
			// MySQL too keeps the \r in the value.
			r.warn(sqlerr.New(sqlerr.Unknown, `A carriage return is kept in the last column; for a Windows file, use LINES TERMINATED BY '\r\n'`))
		}
		if b.err = r.convert(text[previous.textEnd:line.textEnd], b.spans[previous.spansEnd:line.spansEnd], line.more); b.err != nil {
			return
		}
		builder.Append(r.row...)
		previous = line
	}
	b.batch = builder.Batch()
}

func (l *loader) deliver(ctx context.Context, b *block, emit storage.Emit) error {
	<-b.done
	for _, warning := range b.warnings {
		if l.format.Warn != nil {
			l.format.Warn(warning)
		}
	}
	if b.err != nil || len(b.lines) == 0 {
		return b.err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return emit(b.batch)
}
