package udf

import "bourse/plan/value"

var instantType = value.DateTimeType(6)

func timeColumn(name string, optional bool) Column {
	return Column{Name: name, Optional: optional, Holds: "dates or times", ReadAs: func(t value.Type) (value.Type, bool) {
		return instantType, t.HasDate() || t.Kind == value.Text || holdsOnlyNull(t)
	}}
}

// holdsOnlyNull knows the type of a view's NULL column, and the BINARY(0) that MySQL stores it as.
func holdsOnlyNull(t value.Type) bool {
	return t.Kind == value.Null || t.Kind == value.Binary && t.Length == 0
}

func numberColumn(name string, optional bool) Column {
	return Column{Name: name, Optional: optional, Holds: "numbers", ReadAs: readAsExact}
}

func readAsExact(t value.Type) (value.Type, bool) {
	switch {
	case t.Kind == value.Decimal:
		return t, true
	case t.IsNumber() && !t.IsFloat():
		return value.DecimalType(value.MaxPrecision, 0), true
	default:
		return inexactAs, t.IsFloat() || t.Kind == value.Text || holdsOnlyNull(t)
	}
}

func readAsOrder(t value.Type) (value.Type, bool) {
	if t.IsNumber() || t.IsTemporal() {
		return t, true
	}
	return readAsExact(t)
}

func readAsName(t value.Type) (value.Type, bool) {
	if t.IsString() {
		return t, true
	}
	return value.LongText, t.Kind == value.Int || t.Kind == value.Decimal && t.Scale == 0
}
