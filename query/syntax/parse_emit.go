package syntax

import "bourse/sqlerr"

const emitPhrase = "EMIT ON WINDOW CLOSE"

// Maintained is the definition of a materialized view.
type Maintained struct {
	Query *Query
	// Watermark is set for EMIT ON WINDOW CLOSE. It gives how long a window stays open after its end, as a text.
	Watermark Expr
}

// ParseMaintained reads a materialized view's definition that the catalog keeps.
func ParseMaintained(text string, mode Mode) (*Maintained, error) {
	return parseAll(text, mode, func(p *parser) *Maintained {
		query, u := p.query(), &upkeep{}
		if p.upkeep(u); u.closes && u.watermark == nil {
			u.watermark = Text("0s")
		}
		return &Maintained{Query: query, Watermark: u.watermark}
	})
}

// upkeep is the clauses that say when a view's rows change. They stand before AS or after the query, in any order.
type upkeep struct {
	every     *string
	closes    bool
	watermark Expr
	// delay is the watermark as it was written.
	delay string
}

func (p *parser) upkeep(u *upkeep) {
	for {
		switch {
		case p.accept(emitPhrase):
			u.closes = true
		case u.every == nil && p.accept("REFRESH EVERY"):
			u.every = new(p.period())
		case u.watermark == nil && p.accept("WATERMARK", "WITH WATERMARK"):
			p.watermark(u)
		case u.watermark == nil && p.accept("WITH ( WATERMARK"):
			p.watermark(u)
			p.expect(")")
		case p.sees("WITH ("):
			p.fail(sqlerr.New(sqlerr.WrongArguments, "The one option of a materialized view is watermark, as in %s WITH (watermark='5s')", emitPhrase))
		case !p.accept("WITH DATA"):
			return
		}
	}
}

func (p *parser) watermark(u *upkeep) {
	p.accept("=")
	start := p.at
	switch {
	case p.atInterval():
		u.watermark = p.lengthOfTime()
	case p.peek().kind == stringToken:
		u.watermark = Text(p.quotedText())
	case p.peek().kind == numberToken:
		u.watermark = Text(p.period())
	default:
		p.fail(sqlerr.New(sqlerr.WrongArguments, "WATERMARK takes how long a window stays open after its end, as in WATERMARK '5s'"))
	}
	u.delay = p.source(start)
}

// emitText returns what the catalog keeps after the query.
func (p *parser) emitText(u *upkeep) string {
	switch {
	case u.closes && u.every != nil:
		p.refuse(emitPhrase + " together with REFRESH EVERY")
	case u.closes && u.watermark != nil:
		return " " + emitPhrase + " WATERMARK " + u.delay
	case u.closes:
		return " " + emitPhrase
	case u.watermark != nil:
		p.fail(sqlerr.New(sqlerr.WrongArguments, "A watermark needs %s. With neither, a view shows open windows too, and late rows correct them", emitPhrase))
	}
	return ""
}
