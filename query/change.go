package query

import (
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/query/write"
)

func (x *execution) writer(binder *bind.Binder) *write.Writer {
	return &write.Writer{
		Statement: x.statement, Binder: binder, HBase: x.hbaseToWrite, Files: x.engine.files,
		Maintain: x.maintainWritten, SafeUpdates: x.system.Settings().SafeUpdates,
		KeepsShared: !x.system.Settings().UniqueChecks,
	}
}

func (x *execution) write(statement syntax.Statement) error {
	x.touchTables()
	var result write.Result
	err := x.inStore(func() (err error) {
		writer := x.writer(x.binder())
		switch statement := statement.(type) {
		case *syntax.Insert:
			if err = x.checkUpsert(statement); err == nil {
				result, err = writer.Insert(x.ctx, statement)
			}
		case *syntax.Update:
			result, err = writer.Update(x.ctx, statement)
			x.foundRows = int64(result.Matched)
		case *syntax.Delete:
			result, err = writer.Delete(x.ctx, statement)
		case *syntax.LoadData:
			result, err = writer.LoadData(x.ctx, statement, x.client.LocalFile)
		}
		return err
	})
	return x.report(result, err)
}

func (x *execution) report(result write.Result, err error) error {
	if err != nil {
		return err
	}
	x.outcome = Outcome{Affected: result.Affected, Matched: result.Matched, InsertID: result.InsertID, Info: result.Info}
	if result.Generated {
		x.lastInsertID = result.InsertID
		x.chosenInsertID.Store(nil)
	}
	return nil
}
