package udf

import (
	"math"
	"slices"
	"testing"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/udf/option"
)

const optionPrice = "mc_option_price"

// referenceBook is the contracts of shared/finance/options.csv whose style is not skipped.
func referenceBook(t *testing.T, skipped ...string) grid {
	book := sharedGrid(t, "finance/options.csv").only("style", "option_type", "spot", "strike", "maturity", "rate", "dividend",
		"volatility", "steps", "barrier", "barrier_type", "price", "tolerance", "delta", "gamma", "vega", "theta", "rho")
	return slices.DeleteFunc(book, func(row []string) bool { return slices.Contains(skipped, row[0]) })
}

// wantReference checks a result against the column of the book that has its name.
func wantReference(t *testing.T, book grid, written, column, errorColumn string) {
	t.Helper()
	priced := call(t, optionPrice, written, table("", book)).only(column, errorColumn, "input_"+column, "tolerance", "style")
	if len(priced) != len(book) || len(book) < 10 {
		t.Fatalf("%d rows of %d were priced", len(priced), len(book))
	}
	for i, row := range priced[1:] {
		got, want, allowed := number(t, row[0]), number(t, row[2]), 4*number(t, row[1])+number(t, row[3])
		bias := 0.0
		if row[4] == "american" {
			bias = 0.0025 * want
		}
		if got > want+allowed || got < want-allowed-bias {
			t.Errorf("%s, %v: %s is %s ± %s", written, book[i+1], column, row[0], row[1])
		}
	}
}

func TestReferenceOptionsAreWithinFourStandardErrors(t *testing.T) {
	for _, written := range []string{"", "method='plain' paths=30000 seed=2", "method='sobol' paths=8192"} {
		wantReference(t, referenceBook(t), written, "price", "std_error")
	}
	for _, written := range []string{"paths=1000000 seed=2", "method='plain' paths=1000000", "method='antithetic'", "method='control_variate'"} {
		wantReference(t, referenceBook(t, "american"), written, "price", "std_error")
	}
}

func TestReferenceGreeksAreWithinFourStandardErrors(t *testing.T) {
	book := referenceBook(t, "asian", "asian_geometric", "barrier", "lookback", "american")
	for _, greek := range option.GreekNames {
		for _, written := range []string{"greeks=1 paths=20000", "greeks=1 method='sobol' paths=8192"} {
			wantReference(t, book, written, greek, greek+"_std_error")
		}
	}
}

func TestContractGivesTheSameHoweverItIsWritten(t *testing.T) {
	want := call(t, optionPrice, "100 90 0.1 0.12 0.1")
	const blackScholes = 11.0736195906
	if price, stdError := number(t, want[1][0]), number(t, want[1][1]); math.Abs(price-blackScholes) > 4*stdError || stdError > 0.01 {
		t.Errorf("got %v", want)
	}
	book := gridOf("Spot,strike,volatility,steps,desk", "7,8,0.3,,bonds", "100,90,0.1,,shares")
	priced := call(t, optionPrice, "maturity=0.1 rate=0.12", table("", book, value.DecimalType(9, 2), value.IntType, value.DoubleType))
	if header := priced[:1].String(); header != "Spot,strike,volatility,steps,desk,price,std_error" || priced[2][4] != "shares" {
		t.Errorf("the book gives\n%v", priced)
	}
	for _, got := range []grid{
		call(t, optionPrice, "volatility=1e-1 rate='0.12' maturity=0.10 strike=90 spot=100 paths=1e5 dividend=NULL"),
		call(t, optionPrice, "100 90 0.1 0.12 0.1 option_type='CALL' style='european' method='auto' seed=1 greeks=0"),
		priced.only("price", "std_error"),
	} {
		if !slices.Equal(got[len(got)-1], want[1]) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if other := call(t, optionPrice, "100 90 0.1 0.12 0.1 seed=2"); other[1][0] == want[1][0] {
		t.Error("another seed gives the same price")
	}
	if empty := call(t, optionPrice, "maturity=1 rate=0", table("", book[:1])); len(empty) != 1 {
		t.Errorf("an empty book gives %v", empty)
	}
}

func TestBadOptionArgumentsAreNamed(t *testing.T) {
	const good = "100 90 1 0.05 0.2 "
	for written, message := range map[string]string{
		"100 90 1 0.05":        "volatility is missing",
		"0 90 1 0.05 0.2":      "spot must be a number above 0",
		"100 NULL 1 0.05 0.2":  "strike must be a number above 0 and at most 1000000000000000, not NULL",
		"100 90 '1y' 0.05 0.2": "maturity must be a number from 0 to 100, not '1y'",
		"100 90 1 5 0.2":       "rate must be a number from -2 to 2",
		"100 90 1 0.05 20":     "volatility * sqrt(maturity) must be from 0 to 5",
		"spot=100 90":          "argument 2 follows a named argument",
		good + "'put'":         "argument 6 needs a name",
		good + "spot=1":        "spot is given twice",
		good + "skew=1":        "there is no argument 'skew'",
		good + "paths=1":       "paths must be a whole number from 2",
		good + "paths=10.5":    "paths must be a whole number",
		good + "seed=1e30":     "seed must be a whole number",
		good + "style='asian'": "needs steps",
		good + "style=NULL":    "style must be one of",
		good + "barrier=80":    "do not apply",
		good + "option_type=1": "option_type must be one of 'call', 'put'",
	} {
		wantRefusal(t, sqlerr.WrongArguments, message, optionPrice, written)
	}
	book := table("", gridOf("spot,strike,maturity,rate", "100,90,1,0", "100,,1,0"))
	for written, message := range map[string]string{
		"volatility=0.2": "row 2 of book: strike must be", "": "volatility is missing", "volatility=0.2 rate=0": "rate is given both",
	} {
		wantRefusal(t, sqlerr.WrongArguments, message, optionPrice, written, book)
	}
}

func TestCallsBindBeforeTheirParametersHaveValues(t *testing.T) {
	if _, err := bind(t, optionPrice, constants("NULL NULL NULL NULL NULL style=NULL paths=NULL")); err != nil {
		t.Error(err)
	}
	if _, err := bind(t, stockIndex, append([]argument{twoTickers, twoMembers}, constants("method=NULL every=NULL base=NULL")...)); err != nil {
		t.Error(err)
	}
}
