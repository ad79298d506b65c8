package udf

// Builtins returns the table functions that need nothing from the server. ReadFile is registered beside them.
func Builtins() []*Function {
	return []*Function{OptionPrice(defaultPricer()), StockIndex()}
}
