package txn

import (
	"slices"
	"strings"

	"bourse/sqlerr"
)

type savepoint struct {
	name         string
	steps        int
	irreversible int
}

// Savepoint names the present point of the transaction.
func (c *Conn) Savepoint(name string) {
	if c.explicit {
		c.savepoints = slices.DeleteFunc(c.savepoints, func(s savepoint) bool { return strings.EqualFold(s.name, name) })
		c.savepoints = append(c.savepoints, savepoint{name, len(c.journal), c.irreversible})
	}
}

// RollbackTo undoes what was written since a savepoint, which stays.
func (c *Conn) RollbackTo(name string) error {
	position, err := c.findSavepoint(name)
	if err == nil {
		c.undo(c.savepoints[position].steps, true)
		c.savepoints = c.savepoints[:position+1]
	}
	return err
}

// NoteIrreversible records a write outside the store, which no rollback undoes.
func (s *Statement) NoteIrreversible() { s.conn.irreversible++ }

// HasIrreversible reports whether there has been such a write since a savepoint or, given "", in the transaction.
func (c *Conn) HasIrreversible(since string) bool {
	if position, err := c.findSavepoint(since); err == nil {
		return c.irreversible > c.savepoints[position].irreversible
	}
	return since == "" && c.irreversible > 0
}

// Release forgets a savepoint and those after it.
func (c *Conn) Release(name string) error {
	position, err := c.findSavepoint(name)
	if err == nil {
		c.savepoints = c.savepoints[:position]
	}
	return err
}

func (c *Conn) findSavepoint(name string) (int, error) {
	position := slices.IndexFunc(c.savepoints, func(s savepoint) bool { return strings.EqualFold(s.name, name) })
	if position < 0 {
		return 0, sqlerr.New(sqlerr.DoesNotExist, "SAVEPOINT %s does not exist", name)
	}
	return position, nil
}
