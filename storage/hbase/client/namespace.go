package client

import (
	"context"
	"errors"
	"slices"

	"github.com/tsuna/gohbase/filter"
	"github.com/tsuna/gohbase/pb"
)

// Neighbours returns the descriptor of every table in t's namespace, by its name there. t itself need not exist.
func (t *Table) Neighbours(ctx context.Context) (map[string]*Schema, error) {
	request, response := &pb.GetTableDescriptorsRequest{Namespace: &t.Name.Namespace}, &pb.GetTableDescriptorsResponse{}
	err := t.persist(ctx, func() (bool, error) {
		response = &pb.GetTableDescriptorsResponse{}
		return false, t.askMaster(ctx, "GetTableDescriptors", request, response)
	})
	if err != nil {
		return nil, err
	}
	schemas := map[string]*Schema{}
	for _, table := range response.GetTableSchema() {
		schemas[string(table.GetTableName().GetQualifier())] = schemaOf(table)
	}
	return schemas, nil
}

// PutIf writes a row's cells if its guard cell holds expected, or is missing where that is empty. A call whose answer
// is lost is sent again, so false may also mean that this very write has changed the guard.
func (t *Table) PutIf(ctx context.Context, row Cells, guard Column, expected string) (written bool, err error) {
	comparator, err := filter.NewBinaryComparator(filter.NewByteArrayComparable([]byte(expected))).ConstructPBComparator()
	if err != nil {
		return false, err
	}
	err = t.persist(ctx, func() (bool, error) {
		p, err := t.place(ctx)
		if err != nil {
			return false, err
		}
		r, err := p.regionOf(string(row.Row()))
		if err != nil {
			return false, err
		}
		request, response := &pb.MutateRequest{
			Region:   r.specifier(),
			Mutation: &pb.MutationProto{Row: row.Row(), MutateType: pb.MutationProto_PUT.Enum(), AssociatedCellCount: new(int32(len(slices.Collect(row.All()))))},
			Condition: &pb.Condition{
				Row: row.Row(), Family: []byte(guard.Family), Qualifier: []byte(guard.Qualifier),
				CompareType: pb.CompareType_EQUAL.Enum(), Comparator: comparator,
			},
		}, &pb.MutateResponse{}
		if _, err = t.send(ctx, r.server, message{method: "Mutate", request: request, response: response, cells: row}); err == nil {
			written = response.GetProcessed()
		}
		return false, err
	})
	return written, err
}

// AwaitCreation waits for a table that another client has begun to create.
func (t *Table) AwaitCreation(ctx context.Context) error {
	return t.persist(ctx, func() (bool, error) {
		_, err := t.readSchema(ctx)
		if errors.Is(err, ErrNoTable) {
			err = passing{err}
		}
		return false, err
	})
}
