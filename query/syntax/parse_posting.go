package syntax

import (
	"maps"
	"strings"

	"bourse/sqlerr"
)

func (p *parser) postingStatement() Statement {
	switch word := p.choose("CREATE POSTING RULE", "CREATE OR REPLACE POSTING RULE", "DROP POSTING RULE", "CLOSE", "REOPEN"); word {
	case "":
		return nil
	case "CLOSE", "REOPEN":
		return p.closePeriod(word == "REOPEN")
	case "DROP POSTING RULE":
		return &DropPostingRule{IfExists: p.accept("IF EXISTS"), Name: p.name()}
	default:
		return p.createPostingRule(word != "CREATE POSTING RULE")
	}
}

// expectOr is expect with an error that shows the statement's whole form.
func (p *parser) expectOr(form string, phrases ...string) string {
	chosen := p.choose(phrases...)
	if chosen == "" {
		p.fail(sqlerr.New(sqlerr.Syntax, "You have an error in your SQL syntax: write %s", form))
	}
	return chosen
}

func (p *parser) createPostingRule(orReplace bool) *CreatePostingRule {
	const form = "CREATE POSTING RULE name ON 'AR-INV' [WHERE condition] DEBIT account CREDIT account [TAX account] [JOURNAL code]"
	s := &CreatePostingRule{OrReplace: orReplace, IfNotExists: !orReplace && p.accept("IF NOT EXISTS"), Name: p.name(), Clauses: map[string]string{}}
	p.expectOr(form, "ON", "FOR", "FROM")
	p.accept("HFO .")
	s.Dataset = p.word()
	clause := func() string {
		name := strings.Replace(p.expectOr(form, "WHERE", "WHEN", "DEBIT", "CREDIT", "TAX", "JOURNAL"), "WHEN", "WHERE", 1)
		if s.Clauses[name] != "" {
			p.fail(sqlerr.New(sqlerr.WrongArguments, "A posting rule has one %s; to choose among accounts, write a CASE or another rule", name))
		}
		p.accept("=", "ACCOUNT")
		s.Clauses[name] = p.textOf(func() { p.expr() })
		return name
	}
	for !p.atEnd() {
		if p.accept("WITH") || p.sees("(") {
			enclosed(p, clause)
		} else if clause(); !p.atEnd() {
			p.accept(",")
		}
	}
	return s
}

func (p *parser) closePeriod(reopen bool) *ClosePeriod {
	const form = "CLOSE PERIOD '2024-12-31' [FOR ENTITY 'name'] [INTO 'account'], or REOPEN PERIOD '2024-12-31' [FOR ENTITY 'name']"
	s := &ClosePeriod{Reopen: reopen, Options: map[string]string{}}
	code := func() string {
		if p.peek().kind == numberToken {
			return p.advance().text
		}
		return p.quotedText()
	}
	p.expectOr(form, "PERIOD", "YEAR")
	p.accept("THROUGH", "ENDING", "TO")
	p.accept("DATE")
	for s.Period = code(); !p.atEnd(); {
		switch {
		case p.sees("WITH ("):
			maps.Copy(s.Options, p.sourceOptions())
		case strings.HasSuffix(p.expectOr(form, "FOR ENTITY", "ENTITY", "INTO", "TO", "RETAINED EARNINGS"), "ENTITY"):
			s.Options["entity"] = code()
		default:
			s.Options["retained_earnings"] = code()
		}
	}
	return s
}
