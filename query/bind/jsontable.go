package bind

import "bourse/query/syntax"

func (b *Binder) jsonTable(*syntax.JSONTable, *Scope) *Relation {
	refuse("JSON_TABLE")
	return nil
}
