package query

import (
	"bufio"
	"errors"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/ingest/loaddata"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage"
)

func (x *execution) selectInto(relation *bind.Relation, into *syntax.Into) error {
	if into.Variables == nil {
		return x.intoFile(relation, into)
	}
	if len(into.Variables) != len(relation.Columns) {
		return sqlerr.New(sqlerr.ColumnCountDiffers, "The used SELECT statements have a different number of columns")
	}
	row, err := x.onlyRow(relation)
	if err != nil {
		return err
	}
	if row == nil {
		x.warned.warn(sqlerr.New(sqlerr.NoData, "No data - zero rows fetched, selected, or processed"))
		return nil
	}
	for i, name := range into.Variables {
		x.assign(name, row[i])
	}
	x.outcome.Affected = 1
	return nil
}

// intoFile leaves a whole file or none.
func (x *execution) intoFile(relation *bind.Relation, into *syntax.Into) error {
	f := into.Format
	format := loaddata.Format{
		FieldsTerminatedBy: f.FieldsTerminatedBy, EnclosedBy: f.EnclosedBy, OptionallyEnclosed: f.OptionallyEnclosed,
		EscapedBy: f.EscapedBy, LinesStartingBy: f.LinesStartingBy, LinesTerminatedBy: f.LinesTerminatedBy, CharacterSet: f.CharacterSet,
	}
	if err := x.binder().Require(system.File, "", ""); err != nil {
		return err
	}
	if err := format.Check(); err != nil {
		return err
	}
	file, err := x.engine.files.Create(into.File)
	if err != nil {
		return err
	}
	buffered, fields := bufio.NewWriter(file), storage.FieldsOf(relation.Node.Output())
	err = x.streamOut(relation.Node, func(batch arrow.RecordBatch) error {
		x.outcome.Affected += uint64(batch.NumRows())
		return loaddata.Write(buffered, format, batch, fields)
	})
	if err = errors.Join(err, buffered.Flush(), file.Close()); err != nil {
		return errors.Join(err, x.engine.files.Remove(into.File))
	}
	return nil
}
