package profile

import (
	"cmp"
	"math"
	"slices"

	"bourse/plan/value"
)

// minSightings is how often the sample must hold a value for its count to be estimated.
const minSightings = 20

func (c *Column) counted() (rows int64) {
	for _, f := range c.Frequencies {
		rows += f.Rows
	}
	return rows
}

// Quantile returns the least value that at least that percentage of the values do not exceed, or NULL if there is none.
func (c *Column) Quantile(percent int64) value.Value {
	var below int64
	counted := c.counted()
	for _, f := range c.Frequencies {
		if below += f.Rows; 100*below >= percent*counted {
			return f.Value
		}
	}
	return value.NullValue
}

// Heaviest returns up to n of the most frequent values, with their rows in the whole table.
func (c *Column) Heaviest(n int) []Frequency {
	heaviest := slices.DeleteFunc(slices.Clone(c.Frequencies), func(f Frequency) bool { return !c.Exact && f.Rows < minSightings })
	slices.SortStableFunc(heaviest, func(a, b Frequency) int { return cmp.Compare(b.Rows, a.Rows) })
	heaviest = heaviest[:min(n, len(heaviest))]
	scale := float64(c.Present) / float64(c.counted())
	for i := range heaviest {
		heaviest[i].Rows = int64(math.Round(float64(heaviest[i].Rows) * scale))
	}
	return heaviest
}

// Skewness returns the population's third standardized moment, unless the column is no number or does not vary.
func (c *Column) Skewness() (float64, bool) {
	if !c.Type.IsNumber() || len(c.Frequencies) < 2 {
		return 0, false
	}
	// Scaling to at most 1 keeps cubes finite.
	counted, unit := float64(c.counted()), max(math.Abs(c.Number(c.Min)), math.Abs(c.Number(c.Max)))
	var mean, second, third float64
	for _, f := range c.Frequencies {
		mean += c.Number(f.Value) / unit * float64(f.Rows) / counted
	}
	for _, f := range c.Frequencies {
		deviation, weight := c.Number(f.Value)/unit-mean, float64(f.Rows)/counted
		second, third = second+weight*deviation*deviation, third+weight*deviation*deviation*deviation
	}
	// Values that differ only in the last digits of a DOUBLE leave nothing but rounding.
	return third / math.Pow(second, 1.5), second > 1e-22
}

// Number returns a value of a numeric column as a DOUBLE.
func (c *Column) Number(v value.Value) float64 {
	number, _ := value.Convert(v, c.Type, value.DoubleType)
	return number.Float
}

// NearlyUnique reports whether few values repeat.
func (c *Column) NearlyUnique() bool { return c.Present > 1 && 100*c.Distinct >= 95*c.Present }
