package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"bourse/server/client"
	"bourse/server/script"
	"bourse/sqlerr"
)

// shell runs statements on one connection, and prints what they give.
type shell struct {
	remote     *remote
	conn       *client.Conn
	out        *bufio.Writer
	newPrinter func() printer
}

// runScript stops at the first error.
func (s shell) runScript(ctx context.Context, name string, input io.Reader) error {
	return script.Run(name, input, func(statement script.Statement) error { return s.print(ctx, statement.Text) })
}

func (s shell) print(ctx context.Context, text string) error {
	result := s.newPrinter()
	err := s.conn.Query(ctx, text, result)
	if err == nil {
		err = result.Finish()
	}
	return cmp.Or(err, s.out.Flush())
}

// converse prompts for statements, and goes on after those that the server refuses.
func (s shell) converse(ctx context.Context) error {
	session, err := s.conn.Table(ctx, "SELECT CONNECTION_ID(), VERSION()")
	if err != nil {
		return err
	}
	fmt.Printf("Connected to %s. End a statement with ; and leave with Ctrl-D.\n", session.Rows[0][1])
	statements := script.NewScanner(os.Stdin)
	statements.BeforeLine = func(continued bool) {
		if continued {
			fmt.Print("     -> ")
		} else {
			fmt.Print("bourse> ")
		}
	}
	for {
		statement, err := statements.Next()
		if errors.Is(err, io.EOF) || statement.Bare == "EXIT" || statement.Bare == "QUIT" {
			fmt.Println()
			return nil
		}
		if err == nil {
			err = s.answer(ctx, statement, session.Rows[0][0].Text)
		}
		if _, refused := errors.AsType[*sqlerr.Error](err); refused {
			fmt.Fprintln(os.Stderr, describe(err))
		} else if err != nil {
			return err
		}
	}
}

// answer runs a statement, which Ctrl-C stops without ending the session.
func (s shell) answer(ctx context.Context, statement script.Statement, connectionID string) error {
	interrupted, release := signal.NotifyContext(ctx, os.Interrupt)
	defer release()
	disarm := context.AfterFunc(interrupted, func() {
		release()
		if err := s.killQuery(ctx, connectionID); err != nil {
			fmt.Fprintln(os.Stderr, describe(err))
		}
	})
	defer disarm()

	start, outcome := time.Now(), "OK"
	if statement.ChangesRows() {
		affected, err := s.conn.Exec(ctx, statement.Text)
		if err != nil {
			return err
		}
		outcome = fmt.Sprint("Rows affected: ", affected)
	} else if err := s.print(ctx, statement.Text); err != nil {
		return err
	}
	fmt.Printf("%s (%.3f s)\n", outcome, time.Since(start).Seconds())
	return nil
}

func (s shell) killQuery(ctx context.Context, connectionID string) error {
	second, err := s.remote.connect(ctx)
	if err != nil {
		return err
	}
	defer second.Close()
	_, err = second.Exec(ctx, "KILL QUERY "+connectionID)
	return err
}
