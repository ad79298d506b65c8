package txn

import (
	"bourse/sqlerr"
	"bourse/storage/duck"
)

var (
	// A deadlock's number makes clients start again.
	errTransactionLost = sqlerr.New(sqlerr.Deadlock, "The transaction was rolled back when the database was reopened; try restarting transaction")
	errTemporaryLost   = sqlerr.New(sqlerr.NoSuchTable, "The temporary table was lost when the database was reopened; drop it and create it again")
)

// reconnect carries the session over to a database that has been reopened. A transaction that has had a snapshot or
// written is rolled back, since its snapshot is gone.
func (c *Conn) reconnect() error {
	if !c.duck.Lost() {
		return nil
	}
	if c.begun || len(c.journal) > 0 {
		c.abandon()
		c.finish()
		return errTransactionLost
	}
	conn, err := c.store.db.Connect()
	if err != nil {
		return err
	}
	c.duck, c.lostTemporary = conn, c.madeTemporary
	return nil
}

func (c *Conn) explainLoss(err error) error {
	if c.lostTemporary && duck.IsMissingTable(err) {
		return errTemporaryLost
	}
	return err
}
