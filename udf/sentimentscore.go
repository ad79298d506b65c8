package udf

import (
	"sync"

	"bourse/plan/value"
	"bourse/udf/prose"
)

var sentimentScore = &Function{
	Kind: ScalarKind, Page: "text.md", Results: sentimentFields[:1],
	Signature: &Signature{Function: "sentiment_score", Positional: 1, Parameters: []Parameter{
		{Name: "text", Required: true, Summary: "in English or Chinese"},
	}},
	Summary: "The score that sentiment() gives one text by the built-in word list. In an expression, sentiment(text) means the same.",
	Example: "SELECT sentiment_score('Profits did not improve, and shares fell')",
	Compute: func(args []value.Value) (value.Value, error) {
		lexicon, err := builtInLexicon()
		return value.OfFloat(lexicon.Score(args[0].Text, true).Score), err
	},
}

var builtInLexicon = sync.OnceValues(func() (*prose.Lexicon, error) {
	lexicon := &prose.Lexicon{}
	return lexicon, lexicon.AddUnlessCovered(prose.BuiltIn())
})

func init() { Register(sentimentScore) }
