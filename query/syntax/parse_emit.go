package syntax

import (
	"strings"

	"bourse/sqlerr"
)

const emitPhrase = "EMIT ON WINDOW CLOSE"

// Maintained is the definition of a materialized view.
type Maintained struct {
	Query *Query
	// Watermark is set for EMIT ON WINDOW CLOSE. It gives how long a window stays open after its end, as a text.
	Watermark Expr
}

// ParseMaintained reads a materialized view's definition that the catalog keeps.
func ParseMaintained(text string, mode Mode) (*Maintained, error) {
	return parseAll(text, mode, func(p *parser) *Maintained { return &Maintained{Query: p.query(), Watermark: p.emit()} })
}

// emit returns the watermark's delay, or nil if there is no such clause.
func (p *parser) emit() Expr {
	if !p.accept(emitPhrase) {
		return nil
	}
	enclosed := p.accept("WITH (")
	if !p.accept("WATERMARK", "WITH WATERMARK") {
		if enclosed {
			p.fail(sqlerr.New(sqlerr.WrongArguments, "The one option of %s is watermark, as in WITH (watermark='5s')", emitPhrase))
		}
		return Text("0s")
	}
	p.accept("=")
	var delay Expr
	if p.atInterval() {
		delay = p.lengthOfTime()
	} else {
		delay = Text(p.quotedText())
	}
	if enclosed {
		p.expect(")")
	}
	return delay
}

// emitText reads the clause wherever it stands, and returns it as it follows a query.
func (p *parser) emitText() string {
	start := p.at
	if p.emit() == nil {
		return ""
	}
	return " " + strings.TrimSpace(p.source(start))
}
