package client

import (
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bourse/plan/value"
)

// Column describes a column of a result.
type Column struct {
	Name string
	// Type is go-sql-driver's name, with the precision and scale of a DECIMAL or the fraction digits of a time.
	Type string
}

// IsNumber reports whether the column holds numbers.
func (c Column) IsNumber() bool {
	return strings.HasSuffix(c.Type, "INT") || strings.HasPrefix(c.Type, "DECIMAL") || c.Type == "DOUBLE" || c.Type == "FLOAT"
}

// Cell is one value, as the text protocol spells it.
type Cell struct {
	Text string
	Null bool
}

func (c Cell) String() string {
	if c.Null {
		return "NULL"
	}
	return c.Text
}

// Scan takes a value from the driver, which has parsed the numbers.
func (c *Cell) Scan(source any) error {
	*c = Cell{}
	switch v := source.(type) {
	case nil:
		c.Null = true
	case []byte:
		c.Text = string(v)
	case int64:
		c.Text = strconv.FormatInt(v, 10)
	case float64:
		c.Text = value.Format(value.OfFloat(v), value.DoubleType)
	case float32:
		c.Text = value.Format(value.OfFloat(float64(v)), value.Type{Kind: value.Float})
	default:
		return fmt.Errorf("the driver gave a %T", source)
	}
	return nil
}

// Receiver takes a result set.
type Receiver interface {
	Start(columns []Column) error
	// Row is given cells that are valid until it returns.
	Row(cells []Cell) error
}

// Table is a whole result set. It has no columns if the statement gave none.
type Table struct {
	Columns []Column
	Rows    [][]Cell
}

// Start keeps the columns.
func (t *Table) Start(columns []Column) error {
	t.Columns = columns
	return nil
}

// Row keeps a row.
func (t *Table) Row(cells []Cell) error {
	t.Rows = append(t.Rows, slices.Clone(cells))
	return nil
}

func receive(rows *sql.Rows, receiver Receiver) error {
	defer rows.Close()
	types, err := rows.ColumnTypes()
	if err != nil || len(types) == 0 {
		return err
	}
	columns, cells, targets := make([]Column, len(types)), make([]Cell, len(types)), make([]any, len(types))
	for i, t := range types {
		columns[i], targets[i] = Column{Name: t.Name(), Type: typeName(t)}, &cells[i]
	}
	if err := receiver.Start(columns); err != nil {
		return err
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := receiver.Row(cells); err != nil {
			return err
		}
	}
	return rows.Err()
}

func typeName(t *sql.ColumnType) string {
	precision, scale, _ := t.DecimalSize()
	switch name := t.DatabaseTypeName(); {
	case name == "DECIMAL":
		return fmt.Sprintf("DECIMAL(%d,%d)", precision, scale)
	case scale > 0 && strings.Contains(name, "TIME"):
		return fmt.Sprintf("%s(%d)", name, scale)
	default:
		return name
	}
}
