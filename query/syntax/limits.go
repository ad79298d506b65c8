package syntax

import (
	"bourse/plan"
	"bourse/sqlerr"
)

const (
	// MaxDepth is how deeply a statement may nest. A chain of joins, or of operators other than AND and OR, nests too.
	MaxDepth = 400
	// MaxTokens bounds the words, values and symbols of a statement, but for the rows that ParsePacked leaves as text.
	MaxTokens = 10_000_000
	// MaxItems bounds any list but one of values or rows. It is as many columns as the protocol can give a prepared statement.
	MaxItems = 65_535
	// MaxGroupKeys bounds the different keys of a GROUP BY, whose planning takes their square.
	MaxGroupKeys = 10_000
	// maxSetMembers bounds the keys of all grouping sets together, counting a key in each set that has it.
	maxSetMembers = 500_000
)

var errTooManyTokens = sqlerr.New(sqlerr.NestedTooDeep,
	"The statement has more than %d words, values and symbols; put long lists in a table", MaxTokens)

// deeper counts one level of nesting. Its caller restores p.depth.
func (p *parser) deeper() {
	if p.depth++; p.depth > MaxDepth {
		p.fail(sqlerr.New(sqlerr.NestedTooDeep, "The statement nests more than %d levels deep", MaxDepth))
	}
}

func (p *parser) restore(depth int) { p.depth = depth }

// countTerm refuses early what would take long to bind, only to be refused then.
func (p *parser) countTerm() {
	if p.terms++; p.terms > plan.MaxTerms {
		p.fail(plan.ErrTooManyTerms)
	}
}

// atMost fails if the list of a clause has grown too long.
func (p *parser) atMost(most, count int, clause string) {
	if count > most {
		p.fail(sqlerr.New(sqlerr.NestedTooDeep, "%s has more than %d items", clause, most))
	}
}

// clauseList is list, with a name for the refusal.
func clauseList[T any](p *parser, clause string, item func() T) []T {
	count := 0
	return longList(p, func() T {
		count++
		p.atMost(MaxItems, count, clause)
		return item()
	})
}
