package query

import (
	"bufio"
	"log/slog"

	"bourse/backup"
	"bourse/plan/value"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/txn"
)

// backupRowBytes is far below any client's limit on a packet.
const backupRowBytes = 256 << 10

var backupFields = []storage.Field{{Name: "archive", Type: value.LongBlob}}

// backUp sends the data directory as an archive, a piece in each row.
func (x *execution) backUp() error {
	if err := x.engine.system.Require(x.login.Account, system.BackupAdmin, "", ""); err != nil {
		return err
	}
	if x.login.ByToken {
		return sqlerr.New(sqlerr.PrivilegeRequired, "Access denied; a token cannot take a backup: log in with a password")
	}
	if err := x.engine.metering.ledger.Flush(); err != nil {
		slog.Warn("the backup lacks the latest usage", "error", err) // A full disk is no reason to refuse a backup.
	}
	x.sentRows = true
	if err := x.client.Columns([]Column{{Field: backupFields[0]}}); err != nil {
		return err
	}
	rows := bufio.NewWriterSize(backupRows{x}, backupRowBytes)
	if err := backup.Write(rows, system.Version, func(take txn.Copier) error { return x.engine.store.Copy(x.ctx, take) }); err != nil {
		return err
	}
	if err := rows.Flush(); err != nil {
		return err
	}
	slog.Info("sent a backup", "user", x.login.User, "host", x.login.Host)
	return nil
}

// backupRows sends each write as a row.
type backupRows struct{ *execution }

func (b backupRows) Write(piece []byte) (int, error) {
	if err := b.ctx.Err(); err != nil {
		return 0, err
	}
	b.rowsSent++
	return len(piece), storage.FromRows(backupFields, [][]value.Value{{value.OfText(string(piece))}}).Each(b.ctx, b.client.Rows)
}
