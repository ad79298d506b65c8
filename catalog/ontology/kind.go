package ontology

import "bourse/plan/value"

// Kind is the HFO type of a column: what its values mean, and so how they are stored.
type Kind string

// The HFO's types.
const (
	ID       Kind = "id"
	Text     Kind = "text"
	Note     Kind = "note"
	Currency Kind = "currency"
	Money    Kind = "money"
	Price    Kind = "price"
	Quantity Kind = "quantity"
	Rate     Kind = "rate"
	Integer  Kind = "integer"
	Date     Kind = "date"
	DateTime Kind = "datetime"
)

var sqlTypes = map[Kind]value.Type{
	ID:       value.VarChar(64),
	Text:     value.VarChar(255),
	Note:     value.VarChar(1000),
	Currency: value.VarChar(3),
	Money:    value.DecimalType(18, 4),
	Price:    value.DecimalType(18, 6),
	Quantity: value.DecimalType(18, 4),
	Rate:     value.DecimalType(20, 10),
	Integer:  value.BigInt,
	Date:     value.DateType,
	DateTime: value.DateTimeType(6),
}

// Type returns the column's type in the warehouse.
func (c Column) Type() value.Type { return sqlTypes[c.Kind] }
