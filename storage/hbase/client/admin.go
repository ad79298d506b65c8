package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/tsuna/gohbase/pb"
	"github.com/tsuna/gohbase/region"
	"google.golang.org/protobuf/proto"
)

// ErrTableExists says that a table of that name was there first.
var ErrTableExists = errors.New("HBase already has such a table")

const procedurePoll = 50 * time.Millisecond

// Schema is a table's descriptor.
type Schema struct {
	Attributes map[string]string
	// Families holds each column family's attributes, by its name.
	Families map[string]map[string]string
}

// Schema returns the table's present descriptor, or ErrNoTable.
func (t *Table) Schema(ctx context.Context) (schema *Schema, err error) {
	err = t.persist(ctx, func() (bool, error) {
		schema, err = t.readSchema(ctx)
		return false, err
	})
	return schema, err
}

func (t *Table) readSchema(ctx context.Context) (*Schema, error) {
	request := &pb.GetTableDescriptorsRequest{TableNames: []*pb.TableName{t.Name.proto()}}
	response := &pb.GetTableDescriptorsResponse{}
	if err := t.askMaster(ctx, "GetTableDescriptors", request, response); err != nil {
		return nil, err
	}
	if len(response.GetTableSchema()) == 0 {
		return nil, ErrNoTable
	}
	return schemaOf(response.GetTableSchema()[0]), nil
}

func schemaOf(table *pb.TableSchema) *Schema {
	schema := &Schema{Attributes: fromPairs(table.GetAttributes()), Families: map[string]map[string]string{}}
	for _, family := range table.GetColumnFamilies() {
		schema.Families[string(family.GetName())] = fromPairs(family.GetAttributes())
	}
	return schema
}

// Create makes the table, with a region that starts at each of splits, or returns ErrTableExists.
func (t *Table) Create(ctx context.Context, schema *Schema, splits []string) error {
	table := &pb.TableSchema{TableName: t.Name.proto(), Attributes: toPairs(schema.Attributes)}
	for name, attributes := range schema.Families {
		table.ColumnFamilies = append(table.ColumnFamilies, &pb.ColumnFamilySchema{Name: []byte(name), Attributes: toPairs(attributes)})
	}
	request := &pb.CreateTableRequest{TableSchema: table, NonceGroup: nonce(), Nonce: nonce()}
	for _, split := range splits {
		request.SplitKeys = append(request.SplitKeys, []byte(split))
	}
	err := t.runProcedure(ctx, "CreateTable", request)
	if threw(err, "TableExistsException") {
		return ErrTableExists
	}
	return err
}

// Truncate removes every row, and keeps the regions' bounds.
func (t *Table) Truncate(ctx context.Context) error {
	if err := t.disable(ctx); err != nil {
		return err
	}
	request := &pb.TruncateTableRequest{TableName: t.Name.proto(), PreserveSplits: new(true), NonceGroup: nonce(), Nonce: nonce()}
	return t.runProcedure(ctx, "truncateTable", request)
}

// Drop removes the table.
func (t *Table) Drop(ctx context.Context) error {
	if err := t.disable(ctx); err != nil {
		return err
	}
	return t.runProcedure(ctx, "DeleteTable", &pb.DeleteTableRequest{TableName: t.Name.proto(), NonceGroup: nonce(), Nonce: nonce()})
}

func (t *Table) disable(ctx context.Context) error {
	err := t.runProcedure(ctx, "DisableTable", &pb.DisableTableRequest{TableName: t.Name.proto(), NonceGroup: nonce(), Nonce: nonce()})
	if threw(err, "TableNotEnabledException") {
		return nil
	}
	return err
}

// nonce lets the master recognize a request that is sent again.
func nonce() *uint64 { return new(rand.Uint64()) }

// runProcedure waits for the end even if ctx is cancelled: the master would go on, and leave a table that nobody
// knows of, or a disabled one.
func (t *Table) runProcedure(ctx context.Context, method string, request proto.Message) error {
	defer t.forget()
	ctx = context.WithoutCancel(ctx)
	ask := func(method string, request, response proto.Message) error {
		return t.persist(ctx, func() (bool, error) { return false, t.askMaster(ctx, method, request, response) })
	}
	// Every procedure's answer has this shape, though gohbase's copy of some lacks the field.
	started := &pb.CreateTableResponse{}
	if err := ask(method, request, started); err != nil {
		return err
	}
	for deadline := time.Now().Add(t.Timeout); time.Now().Before(deadline); time.Sleep(procedurePoll) {
		result := &pb.GetProcedureResultResponse{}
		if err := ask("getProcedureResult", &pb.GetProcedureResultRequest{ProcId: started.ProcId}, result); err != nil {
			return err
		}
		switch {
		case result.GetException() != nil:
			thrown := result.GetException().GetGenericException()
			return newException(thrown.GetClassName(), thrown.GetMessage())
		case result.GetState() == pb.GetProcedureResultResponse_FINISHED:
			return nil
		case result.GetState() == pb.GetProcedureResultResponse_NOT_FOUND:
			return fmt.Errorf("the HBase master has lost track of %s", method)
		}
	}
	return fmt.Errorf("the HBase master has not finished %s after %s", method, t.Timeout)
}

func (t *Table) askMaster(ctx context.Context, method string, request, response proto.Message) error {
	return t.askAnnounced(ctx, masterNode, func(address string) error {
		_, err := t.send(ctx, endpoint{address, region.MasterClient}, message{method: method, request: request, response: response})
		return err
	})
}

func toPairs(attributes map[string]string) []*pb.BytesBytesPair {
	var pairs []*pb.BytesBytesPair
	for name, text := range attributes {
		pairs = append(pairs, &pb.BytesBytesPair{First: []byte(name), Second: []byte(text)})
	}
	return pairs
}

func fromPairs(pairs []*pb.BytesBytesPair) map[string]string {
	attributes := map[string]string{}
	for _, pair := range pairs {
		attributes[string(pair.GetFirst())] = string(pair.GetSecond())
	}
	return attributes
}
