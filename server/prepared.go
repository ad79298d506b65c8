package server

import (
	"math"
	"slices"

	"bourse/plan/value"
	"bourse/query"
	"bourse/server/wire"
	"bourse/sqlerr"
	"bourse/storage"
)

// statement is a prepared statement.
type statement struct {
	text       string
	parameters wire.Parameters
	// longBytes counts the long data sent so far, and longErr waits for the execution, since long data has no reply.
	longBytes int
	longErr   error
	cursor    *cursor
}

var parameterColumn = query.Column{Field: storage.Field{Name: "?", Type: value.VarChar(16383)}}

func (c *connection) prepare(text string) error {
	prepared, err := c.session.Prepare(c.ctx, text)
	if err != nil {
		return err
	}
	if max(prepared.Parameters, len(prepared.Columns)) > math.MaxUint16 {
		return sqlerr.New(sqlerr.TooManyParameters, "A prepared statement has at most %d parameters or columns", math.MaxUint16)
	}
	parameters := slices.Repeat([]query.Column{parameterColumn}, prepared.Parameters)
	format, err := c.rowFormat(slices.Concat(prepared.Columns, parameters))
	if err != nil {
		return err
	}
	if limit := c.server.limit("max_prepared_stmt_count"); c.server.statements.Add(1) > limit {
		c.server.statements.Add(-1)
		return sqlerr.New(sqlerr.TooManyStatements, "Too many prepared statements: max_prepared_stmt_count is %d", limit)
	}
	c.lastStatement++
	c.statements[c.lastStatement] = &statement{text: text, parameters: wire.Parameters{Count: prepared.Parameters}}
	return c.writePrepared(format, len(prepared.Columns))
}

// writePrepared describes a statement, given its result's columns followed by its parameters.
func (c *connection) writePrepared(format wire.RowFormat, resultColumns int) error {
	columns, parameters := format.Columns[:resultColumns], format.Columns[resultColumns:]
	header := wire.AppendPrepared(c.wire.Begin(), c.lastStatement, uint16(len(columns)), uint16(len(parameters)))
	if err := c.wire.End(header); err != nil {
		return err
	}
	for _, list := range [][]wire.Column{parameters, columns} {
		if len(list) == 0 {
			continue
		}
		if err := c.writeDefinitions(wire.RowFormat{Columns: list, Charset: format.Charset}); err != nil {
			return err
		}
		if err := c.endDefinitions(); err != nil {
			return err
		}
	}
	return nil
}

func (c *connection) dispatchPrepared(command wire.Command, r *wire.Reader) error {
	id := uint32(r.Uint(4))
	s := c.statements[id]
	switch {
	case command == wire.ComStmtClose:
		c.closeStatement(id)
		return nil
	case command == wire.ComStmtSendLongData:
		if s != nil && s.longErr == nil {
			s.longErr = s.addLongData(int(r.Uint(2)), r.Rest(), c.wire.MaxPacket)
		}
		return nil
	case s == nil:
		return sqlerr.New(sqlerr.UnknownStatement, "There is no prepared statement %d", id)
	case command == wire.ComStmtExecute:
		return c.executePrepared(s, r)
	case command == wire.ComStmtFetch:
		return c.fetch(s, int(r.Uint(4)))
	default:
		s.reset()
		return c.writeOK(wire.OK{})
	}
}

func (s *statement) addLongData(position int, piece []byte, limit int) error {
	if s.longBytes += len(piece); s.longBytes > limit {
		return sqlerr.New(sqlerr.PacketTooLarge, "The parameters are longer than max_allowed_packet (%d bytes)", limit)
	}
	return s.parameters.AddLongData(position, piece)
}

func (c *connection) executePrepared(s *statement, r *wire.Reader) error {
	const readOnlyCursor = 1
	wantsCursor := r.Uint(1)&readOnlyCursor != 0
	r.Uint(4) // The number of iterations is always 1.
	parameters, err := s.parameters.Read(r, c.clientCharset())
	if s.longErr != nil {
		err = s.longErr
	}
	if s.reset(); err != nil {
		return err
	}
	request := query.Request{Text: s.text, Parameters: parameters}
	reply := &reply{connection: c, binary: true}
	if wantsCursor {
		return s.openCursor(reply, request)
	}
	outcome, _, err := reply.execute(request, reply)
	if err != nil {
		return err
	}
	return reply.finish(outcome, 0)
}

// reset forgets long data and closes the cursor.
func (s *statement) reset() {
	s.parameters.DropLongData()
	s.longBytes, s.longErr = 0, nil
	s.closeCursor()
}

func (c *connection) closeStatement(id uint32) {
	if s := c.statements[id]; s != nil {
		s.closeCursor()
		delete(c.statements, id)
		c.server.statements.Add(-1)
	}
}

func (c *connection) closeStatements() {
	for id := range c.statements {
		c.closeStatement(id)
	}
}
