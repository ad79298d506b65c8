package main

import (
	"errors"
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"bourse/cmd/bourse/replay"
	"bourse/storage/broker"
)

func replayCommand() *cobra.Command {
	var server remote
	var selection replay.Selection
	var kafka broker.Options
	var table, speed, format string
	command := &cobra.Command{
		Use:   "replay DB.TABLE {--table DB.TABLE | --brokers HOST:PORT --topic NAME}",
		Short: "Play stored ticks into a table or a Kafka topic, spaced as their times are",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 0 {
				selection.From = args[0]
			}
			if (selection.From == "") == (selection.Query == "") || (table == "") == (kafka.Topic == "") {
				return errors.New("name the DB.TABLE to play or give a --query, and give either --table or --topic")
			}
			if kafka.Topic != "" && kafka.Brokers == nil {
				return errors.New("--topic needs --brokers")
			}
			factor, err := replay.ParseSpeed(speed)
			if err != nil {
				return err
			}
			ctx, stop := untilSignal(command.Context())
			defer stop()
			conn, err := server.connect(ctx)
			if err != nil {
				return err
			}
			defer conn.Close()
			tape, err := replay.Record(ctx, conn, selection)
			if err != nil {
				return err
			}
			defer tape.Close()
			var send replay.Send
			if table != "" {
				send, err = replay.IntoTable(ctx, conn, tape, table)
			} else {
				producer, dialErr := kafka.Client(new(net.Dialer).DialContext, nil, replay.ProducerOptions...)
				if dialErr != nil {
					return dialErr
				}
				defer producer.Close()
				send, err = replay.IntoTopic(producer, tape, format)
			}
			if err != nil {
				return err
			}
			played, err := tape.Play(ctx, factor, send)
			fmt.Printf("Replayed %d of %d rows\n", played, tape.Rows)
			return err
		},
	}
	server.addFlags(command)
	flags := command.Flags()
	flags.StringVar(&selection.From, "from", "", "the `DB.TABLE` or view to play, in place of the argument")
	flags.StringVar(&selection.Query, "query", "", "a `SELECT` to play in place of a table")
	flags.StringVar(&selection.Time, "time", "", "the `column` of each row's time (default: ts, or the first time or date)")
	flags.StringVar(&speed, "speed", "1", "how many `times` faster than real time, or max")
	flags.StringVar(&table, "table", "", "the `DB.TABLE` to play into; it is made if absent")
	flags.StringVar(&table, "into", "", "the same as --table")
	flags.StringVar(&format, "format", "csv", "a topic's `format`: csv or json")
	for flag, usage := range map[string]string{
		"brokers": "Kafka's `addresses`, with commas between", "topic": "the `topic` to play into", "sasl": "Kafka's SASL `mechanism`",
		"sasl_user": "Kafka's `user`", "sasl_password": "that user's `password`", "security_protocol": "Kafka's `protocol`, such as SASL_SSL",
	} {
		flags.Func(flag, usage, func(text string) error {
			_, err := kafka.Set(flag, text)
			return err
		})
	}
	return command
}
