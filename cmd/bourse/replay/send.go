package replay

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/twmb/franz-go/pkg/kgo"

	"bourse/plan/texts"
	"bourse/server/client"
)

// ProducerOptions are for the client that IntoTopic is given.
var ProducerOptions = []kgo.Opt{kgo.AllowAutoTopicCreation(), kgo.ProducerLinger(0), kgo.RecordDeliveryTimeout(10 * time.Second)}

var literalEscapes = strings.NewReplacer(`\`, `\\`, `'`, `''`)

// IntoTable inserts rows into a DB.TABLE by their columns' names. It makes the table if it is absent.
func IntoTable(ctx context.Context, conn *client.Conn, tape *Tape, name string) (Send, error) {
	table, err := quoteTable(name)
	if err != nil {
		return nil, err
	}
	if _, absent := conn.Table(ctx, "SHOW COLUMNS FROM "+table); absent != nil {
		if _, err := conn.Exec(ctx, "CREATE TABLE "+table+" AS SELECT * FROM "+tape.relation+" LIMIT 0"); err != nil {
			return nil, err
		}
	}
	var names []string
	for _, column := range tape.columns {
		names = append(names, texts.QuoteName(column.Name))
	}
	return func(ctx context.Context, rows [][]client.Cell) error {
		tuples := make([]string, len(rows))
		for i, row := range rows {
			tuples[i] = "(" + tape.join(row, literal) + ")"
		}
		// A batch is not cut short, so that the count of rows played is exact.
		_, err := conn.Exec(context.WithoutCancel(ctx), "INSERT INTO "+table+" ("+strings.Join(names, ",")+") VALUES "+strings.Join(tuples, ","))
		return err
	}, nil
}

// IntoTopic produces a message for each row. Its key is its first text column, such as a ticker, whose rows stay in order.
func IntoTopic(producer *kgo.Client, tape *Tape, format string) (Send, error) {
	if format != "csv" && format != "json" {
		return nil, fmt.Errorf("--format is csv or json, not %q", format)
	}
	return func(ctx context.Context, rows [][]client.Cell) error {
		records := make([]*kgo.Record, len(rows))
		for i, row := range rows {
			if format == "csv" {
				records[i] = kgo.StringRecord(tape.join(row, csvField))
			} else {
				records[i] = kgo.StringRecord("{" + tape.join(row, jsonMember) + "}")
			}
			records[i].Key = []byte(tape.keyOf(row))
		}
		return producer.ProduceSync(ctx, records...).FirstErr()
	}, nil
}

func (t *Tape) keyOf(row []client.Cell) string {
	for i, column := range t.columns {
		if strings.HasSuffix(column.Type, "CHAR") {
			return row[i].Text
		}
	}
	return ""
}

func (t *Tape) join(row []client.Cell, spell func(client.Column, client.Cell) string) string {
	fields := make([]string, len(row))
	for i, cell := range row {
		fields[i] = spell(t.columns[i], cell)
	}
	return strings.Join(fields, ",")
}

func literal(column client.Column, cell client.Cell) string {
	switch {
	case cell.Null:
		return "NULL"
	case column.IsNumber():
		return cell.Text
	case column.Type == "BIT" || !utf8.ValidString(cell.Text):
		return "X'" + hex.EncodeToString([]byte(cell.Text)) + "'"
	default:
		return "'" + literalEscapes.Replace(cell.Text) + "'"
	}
}

func csvField(_ client.Column, cell client.Cell) string {
	switch {
	case cell.Null:
		return ""
	case cell.Text == "" || strings.ContainsAny(cell.Text, ",\"\r\n") || strings.TrimSpace(cell.Text) != cell.Text:
		return `"` + strings.ReplaceAll(cell.Text, `"`, `""`) + `"`
	default:
		return cell.Text
	}
}

func jsonMember(column client.Column, cell client.Cell) string {
	name, _ := json.Marshal(column.Name) // No string fails.
	text, _ := json.Marshal(cell.Text)
	if cell.Null {
		text = []byte("null")
	} else if column.IsNumber() || column.Type == "JSON" {
		text = []byte(cell.Text)
	}
	return string(name) + ":" + string(text)
}
