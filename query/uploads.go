package query

import (
	"context"
	"time"

	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/storage"
	"bourse/udf"
)

// UploadFunction is the table function by which a session's SQL reads the rows that it was given.
const UploadFunction = "uploaded"

// Give lets the session read some rows as uploaded().
func (s *Session) Give(rows storage.Source) {
	bound := udf.Bound{Fields: rows.Fields, Open: func(context.Context, []storage.Source) (storage.Source, error) { return rows, nil }}
	s.uploaded = &udf.Function{Name: UploadFunction, Bind: func(context.Context, udf.Call) (*udf.Bound, error) {
		return new(bound), nil
	}}
}

// ScratchDir is where a file may wait to be loaded. It is outside --files.
func (e *Engine) ScratchDir() string { return e.store.ScratchDir() }

// PrivateDatabase returns the name of the database that an account's uploads go to, which may not exist yet.
func (e *Engine) PrivateDatabase(account catalog.Account) string {
	return e.system.PrivateDatabase(account, e.store.Catalog())
}

// PrivateColumns returns those of a table in an account's private database, or nil if there is no such table.
func (e *Engine) PrivateColumns(account catalog.Account, name string) []storage.Field {
	if table := e.store.Catalog().Table(e.PrivateDatabase(account), name); table != nil {
		return table.Fields()[:len(table.Visible())]
	}
	return nil
}

// UsePrivateDatabase makes the account's private database the current one, and creates it if need be.
func (s *Session) UsePrivateDatabase(ctx context.Context) error {
	name, err := s.engine.system.ClaimPrivateDatabase(s.login.Account, s.engine.store.Catalog())
	if err == nil && s.engine.store.Catalog().Database(name) == nil {
		x := &execution{Session: s, ctx: ctx, started: time.Now()}
		err = x.define(&syntax.CreateDatabase{Name: name, IfNotExists: true})
	}
	if err != nil {
		return err
	}
	return s.Use(name)
}
