package tabular

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan/value"
	"bourse/storage"
)

// The check values are those of the data's README.
func TestPublicFiles(t *testing.T) {
	const dir = "../../../shared/data"
	if _, err := os.Stat(dir); err != nil {
		t.Skip("the sample data is not beside the checkout")
	}
	for _, c := range []struct {
		path         string
		rows, summed int
		sum          string
		dated        int
		from, to     string
		settings     []string
	}{
		{"market/dow30_weekly_2011q1.csv", 359, 6, "19055.20", 2, "2011-01-07", "2011-03-25", nil},
		{"market/investing_djia.csv", 3034, 1, "46401247.86", 0, "2007-01-04", "2019-01-24", nil},
		{"market/yahoo_AAPL.csv", 2553, 4, "236249.498522", 0, "2008-12-31", "2019-02-22", nil},
		{"market/nasdaq_GOOGL.csv", 20, 1, "28421.355", 0, "2020-05-18", "2020-06-15", nil},
		{"market/tdx_601003_gbk.txt", 3366, 4, "11909.38", 0, "2007-02-27", "2021-09-23", []string{"encoding=gbk"}},
		{"market/ecb_rates_history.csv", 768, 1, "823.4464", 0, "2022-01-03", "2024-12-31", nil},
		{"market/ninjatrader_SPY_minute.csv", 3000, 4, "381423.49", 0, "2011-01-03", "2011-01-07", nil},
		{"market/quandl_IBM_2011.csv", 252, 4, "43073.38", 0, "2011-01-03", "2011-12-30", nil},
		{"erp/fec_ledger.txt", 934, 11, "225682.23", 3, "2023-01-01", "2023-07-31", []string{"encoding=windows-1252"}},
		{"erp/northwind_orders.csv", 830, 7, "64942.69", 3, "1996-07-04", "1998-05-06", nil},
		{"erp/northwind_order_details.csv", 2155, 3, "51317", 0, "", "", nil},
		{"erp/northwind_products.csv", 77, 5, "2222.71", 0, "", "", nil},
		{"erp/adventureworks_accounts.csv", 99, 0, "5049", 0, "", "", nil},
		{"erp/adventureworks_finance.csv", 4321, 6, "129762866.4000000000007", 7, "2010-12-29", "2013-12-28", nil},
	} {
		source, err := openPath(t, filepath.Join(dir, c.path), c.settings...)
		must(t, err)
		rows, err := storage.ReadRows(t.Context(), source)
		must(t, err)
		var sum decimal128.Num
		from, to, summed := "9", "", source.Fields[c.summed].Type
		for _, row := range rows {
			sum = sum.Add(value.Exact(row[c.summed], summed))
			if c.from != "" {
				day := value.Format(row[c.dated], source.Fields[c.dated].Type)[:len(c.from)]
				from, to = min(from, day), max(to, day)
			}
		}
		got := string(value.AppendDecimal(nil, sum, summed.Scale))
		if len(rows) != c.rows || got != c.sum || c.from != "" && (from != c.from || to != c.to) {
			t.Errorf("%s: %d rows, sum %s, from %s to %s", c.path, len(rows), got, from, to)
		}
	}
}
