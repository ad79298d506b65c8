package server

import (
	"fmt"
	"path"
	"strings"

	"bourse/plan/texts"
	"bourse/query"
	"bourse/server/wire"
	"bourse/sqlerr"
)

// dispatch runs a command and queues its reply, unless that is the error which it returns.
func (c *connection) dispatch(command wire.Command, r *wire.Reader) error {
	switch command {
	case wire.ComQuery:
		return c.query(c.decode(r.Rest()))
	case wire.ComPing:
		return c.writeOK(wire.OK{})
	case wire.ComInitDB:
		return c.okUnless(c.session.Use(c.decode(r.Rest())))
	case wire.ComResetConnection:
		c.closeStatements()
		return c.okUnless(c.session.Reset())
	case wire.ComProcessKill:
		return c.query(fmt.Sprint("KILL ", r.Uint(4)))
	case wire.ComStatistics:
		return c.wire.End(append(c.wire.Begin(), c.server.statistics()...))
	case wire.ComSetOption:
		return c.setOption(r.Uint(2))
	case wire.ComFieldList:
		return c.listFields(c.decode(r.Terminated()), c.decode(r.Terminated()))
	case wire.ComStmtPrepare:
		return c.prepare(c.decode(r.Rest()))
	case wire.ComStmtExecute, wire.ComStmtFetch, wire.ComStmtReset, wire.ComStmtSendLongData, wire.ComStmtClose:
		return c.dispatchPrepared(command, r)
	default:
		return sqlerr.New(sqlerr.UnknownCommand, "Bourse does not know the protocol's command %d", command)
	}
}

func (c *connection) okUnless(err error) error {
	if err != nil {
		return err
	}
	return c.writeOK(wire.OK{})
}

// query runs the statements of text, up to the first that fails.
func (c *connection) query(text string) error {
	for {
		request := query.Request{Text: text, Multi: c.capabilities.Has(wire.MultiStatements)}
		reply := &reply{connection: c}
		outcome, rest, err := reply.execute(request, reply)
		if err != nil {
			return err
		}
		if rest == "" {
			return reply.finish(outcome, 0)
		}
		if err := reply.finish(outcome, wire.MoreResults); err != nil {
			return err
		}
		text = rest
	}
}

func (c *connection) setOption(option uint64) error {
	const multiStatementsOn, multiStatementsOff = 0, 1
	switch option {
	case multiStatementsOn:
		c.capabilities |= wire.MultiStatements
	case multiStatementsOff:
		c.capabilities &^= wire.MultiStatements
	default:
		return sqlerr.New(sqlerr.UnknownCommand, "Bourse does not know the protocol's option %d", option)
	}
	return c.writeEnd(0, 0)
}

var likeToGlob = strings.NewReplacer("%", "*", "_", "?")

// listFields describes the columns of table whose names are like pattern. Command lines complete names from it.
func (c *connection) listFields(table, pattern string) error {
	prepared, err := c.session.Prepare(c.ctx, "SELECT * FROM "+texts.QuoteName(table))
	if err != nil {
		return err
	}
	format, err := c.rowFormat(prepared.Columns)
	if err != nil {
		return err
	}
	for _, column := range format.Columns {
		if like, _ := path.Match(likeToGlob.Replace(pattern), column.Name); !like && pattern != "" {
			continue
		}
		const noDefault = 0xfb
		if err := c.wire.End(append(column.Append(c.wire.Begin(), format.Charset), noDefault)); err != nil {
			return err
		}
	}
	return c.writeEnd(0, 0)
}
