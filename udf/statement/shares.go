package statement

import (
	"context"
	"slices"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf"
	"bourse/udf/ledger"
)

var (
	shareRange      = udf.Range{Min: 1, Max: 1e18}
	shareParameters = []udf.Parameter{
		{Name: "shares", Kind: udf.NumberParameter, Range: shareRange, Synonyms: []string{"shares_outstanding", "weighted_shares"}, Summary: "the weighted number of shares"},
		{Name: "diluted_shares", Kind: udf.NumberParameter, Range: shareRange, Summary: "the same, diluted"},
		{Name: "preferred_dividends", Kind: udf.NumberParameter, Range: udf.Range{Max: 1e18}, Summary: "taken from the earnings"},
		{Name: "share_counts", Kind: udf.TableParameter, Summary: "valid_from, shares [, diluted_shares, entity]"},
	}
)

func (c *call) sharesQuery() (udf.Query, error) {
	table, err := c.arguments.MatchTable("share_counts", textColumn("entity", "company"),
		dateColumn("valid_from", "from_date", "date"), required(amountColumn("shares")), amountColumn("diluted_shares"))
	return udf.Query{Tables: []*udf.Table{table}, Text: "SELECT " + trimmed("entity") +
		", valid_from, COALESCE(shares, 0), COALESCE(diluted_shares, shares, 0) FROM share_counts"}, err
}

// exact returns a number as it was written, or 0.
func (c *call) exact(name string) ledger.Amount {
	written := c.arguments.Constant(name)
	number, _ := value.Convert(written.Value, written.Type, amountType)
	return number.Decimal
}

// shareCounts reads the table of shares, or makes one of the number.
func (c *call) shareCounts(ctx context.Context, inputs []storage.Source, reports []*ledger.Report) ([]ledger.ShareCount, error) {
	a := c.arguments
	severalEntities := slices.ContainsFunc(reports, func(r *ledger.Report) bool { return r.Entity != reports[0].Entity })
	switch {
	case a.Has("diluted_shares") && !a.Has("shares"), a.Has("shares") && a.Given("share_counts"):
		return nil, c.signature.Errorf("give shares, and perhaps diluted_shares, either as numbers or as columns of shares => TABLE t")
	case severalEntities && (a.Has("shares") || a.Has("preferred_dividends")):
		return nil, c.signature.Errorf("one number cannot serve several entities: choose an entity, or give shares => TABLE t with the columns entity and shares")
	case a.Given("share_counts"):
		return read(ctx, inputs[sharesInput], func(r []value.Value) ledger.ShareCount {
			return ledger.ShareCount{Entity: r[0].Text, From: dayOf(r[1]), Basic: r[2].Decimal, Diluted: r[3].Decimal}
		})
	case !a.Has("shares") || len(reports) == 0:
		return nil, nil
	}
	count := ledger.ShareCount{Entity: reports[0].Entity, From: ledger.Undated, Basic: c.exact("shares"), Diluted: c.exact("shares")}
	if a.Has("diluted_shares") {
		count.Diluted = c.exact("diluted_shares")
	}
	return []ledger.ShareCount{count}, nil
}
