package query

import (
	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/sqlerr"
	"bourse/view"
)

func (x *execution) maintainer() *view.Maintainer { return &view.Maintainer{} }

func (x *execution) strategyOf(*catalog.Table) string { return "" }

func (x *execution) createMaterialized(*syntax.CreateMaterialized) error {
	return sqlerr.Unsupported("materialized views")
}

func (x *execution) refresh(*syntax.Refresh) error { return sqlerr.Unsupported("REFRESH") }

func (x *execution) inspect(*syntax.Inspect) error { return sqlerr.Unsupported("CHECK TABLE") }
