package query

import (
	"crypto/sha256"
	"fmt"
	"strconv"

	"bourse/cube/rewrite"
	"bourse/plan"
	"bourse/query/bind"
	"bourse/query/results"
	"bourse/query/syntax"
	"bourse/storage"
)

// reuse is a statement's standing with the result cache.
type reuse struct {
	// written is the query as it was sent or prepared.
	written string
	cached  bool
	// wishes are those of the run that a cached answer came from.
	wishes []*rewrite.Wish
}

// caching has a query's cached answer, or else the draft of one, or neither if the query is not to be cached.
type caching struct {
	answer *results.Answer
	draft  *results.Draft
}

func (c *caching) close() {
	if c.draft != nil {
		c.draft.Close()
	}
}

// answer sends a query's rows, from the result cache if it has them. The query has been bound either way, so privileges,
// quotas, views and variables are always those of now.
func (x *execution) answer(relation *bind.Relation, cached caching) error {
	switch {
	case cached.answer != nil:
		x.reuse.cached, x.reuse.wishes = true, cached.answer.Wishes
		return x.sendFrom(relation, func(emit storage.Emit) error { return results.Emit(cached.answer.Batches, emit) })
	case cached.draft == nil:
		return x.send(relation)
	}
	// Binding gives its warnings again each time, but the rows' would be lost.
	warnings := x.warned.count
	review := func() ([]*rewrite.Wish, bool) { return x.rewriting.wishes(), x.warned.count == warnings }
	stream := func(emit storage.Emit) error { return x.stream(relation.Node, emit) }
	return x.sendFrom(relation, func(emit storage.Emit) error { return cached.draft.Fill(stream, review, emit) })
}

func (x *execution) findAnswer(q *syntax.Query, relation *bind.Relation) (found caching, err error) {
	if !x.system.Settings().UseResultCache || q.NoCache || q.Locking || relation.Unlimited != nil {
		return found, nil
	}
	identity, basis, err := x.statement.Identify(x.ctx, relation.Node)
	if err == nil && identity != "" {
		found.answer, found.draft, err = x.engine.results.Find(x.ctx, x.answerKey(identity, relation.Node.Output()), basis)
	}
	return found, err
}

// answerKey adds to a plan's identity what its kernels may hold: the settings, which an endpoint has of its own, and
// parts of the text such as JSON_TABLE's paths. With the account in it, nobody can tell what another has asked.
func (x *execution) answerKey(identity string, columns []*plan.Column) results.Key {
	text := fmt.Appendf(nil, "%q %q %v", x.login.Account, x.database, *x.system.Settings())
	if x.calling != nil {
		text = fmt.Appendf(text, "%q", x.calling.name)
	}
	for _, column := range columns {
		text = fmt.Appendf(text, "%d %v %t,", column.Result.Kind, column.Result, column.NotNull)
	}
	text = fmt.Appendf(text, "%d %s%s", len(x.reuse.written), x.reuse.written, identity)
	return sha256.Sum256(text)
}

// cacheStatus is the result cache's part of SHOW STATUS.
func (e *Engine) cacheStatus() map[string]string {
	stats, text := e.results.Stats(), func(n int64) string { return strconv.FormatInt(n, 10) }
	return map[string]string{
		"Result_cache_hits": text(stats.Hits), "Result_cache_misses": text(stats.Misses),
		"Result_cache_answers": text(stats.Answers), "Result_cache_bytes": text(stats.Bytes),
	}
}
