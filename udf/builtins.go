package udf

// Builtins returns the table functions that need nothing from the server.
func Builtins() []*Function { return Registered() }
