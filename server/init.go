package server

import (
	"context"
	"io"
	"os"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/query"
	"bourse/server/script"
	"bourse/sqlerr"
)

const (
	rootUser  = "root"
	localHost = "127.0.0.1"
)

// rootLogin returns root's login from this machine.
func (s *Server) rootLogin(id uint32, disconnect func()) (query.Login, error) {
	credentials, ok := s.engine.System().Credentials(rootUser, localHost)
	if !ok {
		return query.Login{}, sqlerr.New(sqlerr.AccessDenied, "There is no account for root on this machine")
	}
	return query.Login{ID: id, Account: credentials.Account, User: rootUser, Host: localHost, Unlimited: true, Disconnect: disconnect}, nil
}

// runInit runs the init file up to its first error.
func (s *Server) runInit(ctx context.Context) error {
	file, err := os.Open(s.config.Init)
	if err != nil {
		return err
	}
	defer file.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	login, err := s.rootLogin(s.engine.NextSessionID(), cancel)
	if err != nil {
		return err
	}
	session, err := s.engine.NewSession(login)
	if err != nil {
		return err
	}
	defer session.Close()
	return script.Run(s.config.Init, file, func(statement script.Statement) error {
		_, _, err := session.Execute(ctx, query.Request{Text: statement.Text}, nobody{})
		return err
	})
}

// nobody is the client of the init file.
type nobody struct{}

func (nobody) Columns([]query.Column) error { return nil }

func (nobody) Rows(arrow.RecordBatch) error { return nil }

func (nobody) LocalFile(string) (io.ReadCloser, error) {
	return nil, sqlerr.New(sqlerr.LocalFilesDisabled, "An init file has no client: use LOAD DATA without LOCAL")
}
