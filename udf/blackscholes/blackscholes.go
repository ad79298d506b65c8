// Package blackscholes has the closed forms of a European option under Black, Scholes and Merton's model.
package blackscholes

import "math"

// Option is a European option. Maturity is in years, and Rate and Dividend are continuously compounded.
type Option struct {
	Spot, Strike, Maturity, Rate, Volatility, Dividend float64
	Put                                                bool
}

// Greeks are a price and its derivatives: Vega and Rho for a change of 1, and Theta for a year that passes. One that does
// not exist, at the money with no time or no volatility left, is NaN.
type Greeks struct{ Price, Delta, Gamma, Vega, Theta, Rho float64 }

func normal(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }

// today returns what the stock and the strike, both delivered at maturity, are worth now.
func (o Option) today() (stock, cash float64) {
	return o.Spot * math.Exp(-o.Dividend*o.Maturity), o.Strike * math.Exp(-o.Rate*o.Maturity)
}

func (o Option) sign() float64 {
	if o.Put {
		return -1
	}
	return 1
}

// Greeks values the option.
func (o Option) Greeks() Greeks {
	stock, cash := o.today()
	sign, spread := o.sign(), o.Volatility*math.Sqrt(o.Maturity)
	d1 := (math.Log(o.Spot/o.Strike)+(o.Rate-o.Dividend)*o.Maturity)/spread + spread/2
	held, owed := sign*stock*normal(sign*d1), sign*cash*normal(sign*(d1-spread))
	g := Greeks{Price: max(held-owed, 0), Delta: held / o.Spot, Theta: o.Dividend*held - o.Rate*owed, Rho: o.Maturity * owed}
	if math.IsNaN(d1) {
		g.Price = 0
	}
	if density := stock * math.Exp(-d1*d1/2) / (math.Sqrt2 * math.SqrtPi); density != 0 {
		g.Gamma, g.Vega = density/o.Spot/o.Spot/spread, density*math.Sqrt(o.Maturity)
		g.Theta -= density * spread / (2 * o.Maturity)
	}
	return g
}

// Bounds returns the prices at no volatility and at an infinite one.
func (o Option) Bounds() (least, most float64) {
	stock, cash := o.today()
	if o.Put {
		return max(cash-stock, 0), cash
	}
	return max(stock-cash, 0), stock
}

// Rounding is how far from a bound a price must be for the difference to be more than rounding error.
func (o Option) Rounding() float64 {
	stock, cash := o.today()
	return 1e-13 * max(stock, cash)
}

// Implied returns the volatility at which the option has a price that is within its Bounds. It is NaN if the price has no
// time value, since every small volatility then gives that price.
func (o Option) Implied(price float64) float64 {
	least, _ := o.Bounds()
	if price <= least || least > 0 && price-least < o.Rounding() {
		return math.NaN()
	}
	// By parity the time value is the price of the side that is out of the money, which is computed without cancellation.
	if least > 0 {
		o.Put, price = !o.Put, price-least
	}
	low, high := 1e-18/math.Sqrt(o.Maturity), 100/math.Sqrt(o.Maturity)
	for high > low*(1+1e-15) {
		if o.Volatility = math.Sqrt(low) * math.Sqrt(high); o.Volatility <= low || o.Volatility >= high {
			break
		} else if o.Greeks().Price < price {
			low = o.Volatility
		} else {
			high = o.Volatility
		}
	}
	return high
}
