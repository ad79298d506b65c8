package option

import (
	"math"
	"testing"
)

func americanOf(put bool, spot, maturity, rate, dividend, volatility float64) Contract {
	c := atTheMoney(American, Auto, 0, 20_000)
	c.Put, c.Spot, c.Maturity, c.Rate, c.Dividend, c.Volatility = put, spot, maturity, rate, dividend, volatility
	return c
}

func TestAmericansAreWithinHalfAPercentOfATree(t *testing.T) {
	drifting := americanOf(true, 20, 30, -0.02, -0.05, 0.02)
	drifting.Paths = 200 // it has 20,000 dates
	for name, c := range map[string]Contract{
		"at the money":         americanOf(true, 100, 1, 0.05, 0, 0.2),
		"near the boundary":    americanOf(true, 83, 1, 0.05, 0, 0.2),
		"far out":              americanOf(true, 190, 1, 0.08, 0, 0.2),
		"a week":               americanOf(true, 100, 0.02, 0.05, 0, 0.2),
		"ten years":            americanOf(true, 100, 10, 0.05, 0.01, 0.25),
		"wild":                 americanOf(true, 100, 2, 0.1, 0, 1.5),
		"calm":                 americanOf(true, 100, 1, 0.1, 0, 0.05),
		"escaping":             americanOf(true, 100, 2, 0.1, 0, 0.03),
		"a tiny rate":          americanOf(true, 70, 1, 0.001, 0, 0.3),
		"a falling forward":    americanOf(true, 60, 5, 0.04, 0.12, 0.15),
		"negative rates":       americanOf(true, 90, 3, -0.01, -0.05, 0.12),
		"below a corridor":     americanOf(true, 35, 10, -0.02, -0.05, 0.1),
		"a corridor that ends": americanOf(true, 70, 10, -0.05, -0.08, 0.1),
		"far below a corridor": drifting,
		"a call's corridor":    americanOf(false, 280, 10, -0.05, -0.02, 0.1),
		"a call on a yield":    americanOf(false, 110, 2, 0.02, 0.08, 0.3),
		"a call, rate below 0": americanOf(false, 110, 2, -0.02, 0, 0.15),
		"a call that waits":    americanOf(false, 100, 1, 0.05, 0, 0.2),
	} {
		got, want := price(t, Pricer{}, c)[0], 2*binomialTree(c, 4000)-binomialTree(c, 2000)
		if miss := got.Price - want; miss > 4*got.StdError+1e-4*want || miss < -4*got.StdError-0.005*want {
			t.Errorf("%s: got %v ± %v, want %v", name, got.Price, got.StdError, want)
		}
	}
}

func TestStepsAreAnAmericansExerciseDates(t *testing.T) {
	for _, steps := range []int{1, 2, 5, 50, 200} {
		c := americanOf(true, 95, 1, 0.06, 0, 0.2)
		c.Steps = steps
		if got, want := price(t, Pricer{}, c)[0], binomialTree(c, 2000); math.Abs(got.Price-want) > 4*got.StdError+0.001*want {
			t.Errorf("%d dates: got %v ± %v, want %v", steps, got.Price, got.StdError, want)
		}
	}
}

func TestAmericanIsExercisedTodayOrOnItsBestDate(t *testing.T) {
	deep := americanOf(true, 50, 1, 0.06, 0, 0.2)
	deep.Greeks = true
	if got := price(t, Pricer{}, deep)[0]; got.Price != 50 || got.StdError != 0 || got.Greeks != [5]Sensitivity{delta: {Value: -1}} {
		t.Errorf("got %+v", got)
	}
	// 100 e^(-t/10) - 100 e^(-t/5) is greatest where e^(-t/10) is a half.
	if got := price(t, Pricer{}, americanOf(true, 100, 20, 0.1, 0.2, 0))[0]; math.Abs(got.Price-25) > 1e-6 || got.StdError != 0 {
		t.Errorf("without volatility, got %+v", got)
	}
}

func TestAmericanGreeksAgreeWithATree(t *testing.T) {
	for _, c := range []Contract{americanOf(true, 95, 1, 0.06, 0, 0.25), americanOf(false, 100, 1, 0.03, 0.07, 0.25)} {
		c.Greeks, c.Paths = true, 50_000
		want := trueGreeks(c, 0.02)
		for greek, got := range price(t, Pricer{}, c)[0].Greeks {
			if math.Abs(got.Value-want[greek]) > 4*got.StdError+0.01*math.Abs(want[greek]) {
				t.Errorf("%+v: %s is %v, want %v", c, GreekNames[greek], got, want[greek])
			}
		}
	}
}

// The values are central differences of QuantLib's QdFpAmericanEngine.
func TestAmericanRhoAtSmallRatesAndShortMaturities(t *testing.T) {
	for _, test := range []struct {
		contract     Contract
		strike, want float64
	}{
		{americanOf(true, 100, 0.1, 0.001, 0, 0.45), 110, -7.365},
		{americanOf(false, 100, 0.1, -0.01, 0, 0.8), 99, 4.203},
		{americanOf(true, 100, 1.0/360, 0.12, 0.03, 0.45), 100, -0.123},
	} {
		c := test.contract
		c.Strike, c.Greeks = test.strike, true
		if got := price(t, Pricer{}, c)[0].Greeks[rho]; math.Abs(got.Value-test.want) > 4*got.StdError+0.015*math.Abs(test.want) {
			t.Errorf("%+v: rho is %v, want %v", c, got, test.want)
		}
	}
}
