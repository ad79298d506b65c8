package udf

import "bourse/plan/value"

// TimeColumn declares a column of dates or times. A DATE stays one, and a text is read as DATETIME(6).
func TimeColumn(name string, synonyms ...string) Column {
	return Column{Name: name, Synonyms: synonyms, Holds: "dates or times", Obvious: value.Type.HasDate, ReadAs: func(t value.Type) (value.Type, bool) {
		switch t.Kind {
		case value.Date:
			return t, true
		case value.DateTime, value.Timestamp:
			return value.DateTimeType(t.Scale), true
		}
		return value.DateTimeType(6), t.IsString() || t.Kind == value.Null
	}}
}

// DoubleColumn declares a column of numbers, which are read as DOUBLE.
func DoubleColumn(name string, synonyms ...string) Column {
	return Column{Name: name, Synonyms: synonyms, Holds: "numbers", Obvious: value.Type.IsNumber, ReadAs: func(t value.Type) (value.Type, bool) {
		return value.DoubleType, t.IsNumber() || t.IsString() || t.Kind == value.Null
	}}
}

// KeyColumn declares a column that tells things apart, such as a ticker. It keeps its type and collation.
func KeyColumn(name string, synonyms ...string) Column {
	return Column{Name: name, Synonyms: synonyms, Holds: "names or codes", ReadAs: func(t value.Type) (value.Type, bool) {
		if t.Kind == value.Null {
			return value.LongText, true
		}
		return t, true
	}}
}

// IfPresent returns the column as one that a table may lack.
func (c Column) IfPresent() Column {
	c.Optional = true
	return c
}
