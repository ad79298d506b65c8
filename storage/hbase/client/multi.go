package client

import (
	"context"
	"slices"

	"github.com/tsuna/gohbase/pb"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

// Field numbers of HBase's Client.proto. Actions are encoded by hand, as messages take five allocations for each row.
const (
	actionField    = 3 // of RegionAction
	indexField     = 1 // of Action
	mutationField  = 2
	getField       = 3
	rowField       = 1 // of Get and MutationProto
	mutateField    = 2 // of MutationProto
	cellCountField = 8
)

// encodedGet is the fields of a Get other than its row.
type encodedGet struct{ fields []byte }

func encodeGet(query Query, existenceOnly bool) (*encodedGet, error) {
	scan, err := query.proto(Range{})
	if err != nil {
		return nil, err
	}
	get := &pb.Get{Column: scan.Column, Filter: scan.Filter, TimeRange: scan.TimeRange, MaxVersions: scan.MaxVersions}
	if existenceOnly {
		get.ExistenceOnly = &existenceOnly
	}
	fields, err := proto.MarshalOptions{AllowPartial: true}.Marshal(get)
	return &encodedGet{fields}, err
}

func (t *Table) runCall(ctx context.Context, p parcel, get *encodedGet) error {
	const usualActionBytes = 20
	keyBytes, cellBytes := 0, 0
	for _, a := range p.actions {
		keyBytes, cellBytes = keyBytes+len(a.key)+usualActionBytes, cellBytes+len(a.cells)
	}
	encoded, cells := make([]byte, 0, keyBytes), make([]byte, 0, cellBytes)
	var body, whole []byte
	for i, a := range p.actions {
		body = protowire.AppendString(protowire.AppendTag(body[:0], rowField, protowire.BytesType), a.key)
		whole = appendNumber(whole[:0], indexField, i)
		if get != nil {
			body = append(body, get.fields...)
			whole = appendMessage(whole, getField, body)
		} else {
			body = a.appendMutation(body)
			whole = appendMessage(whole, mutationField, body)
		}
		encoded, cells = appendMessage(encoded, actionField, whole), append(cells, a.cells...)
	}
	list := &pb.RegionAction{Region: p.region.specifier()}
	list.ProtoReflect().SetUnknown(encoded)
	request, response := &pb.MultiRequest{RegionAction: []*pb.RegionAction{list}}, &pb.MultiResponse{}
	block, err := t.send(ctx, p.region.server, message{method: "Multi", request: request, response: response, cells: cells})
	if err != nil {
		return err
	}
	if len(response.GetRegionActionResult()) != 1 {
		return errBadAnswer
	}
	return settle(p.actions, response.GetRegionActionResult()[0], block)
}

// appendMutation makes a put of an action that writes any value. A deletion without cells takes the whole row.
func (a *action) appendMutation(dst []byte) []byte {
	kind, count := pb.MutationProto_DELETE, 0
	for cell := range a.cells.All() {
		if count++; !cell.Deletion {
			kind = pb.MutationProto_PUT
		}
	}
	return appendNumber(appendNumber(dst, mutateField, int(kind)), cellCountField, count)
}

func appendNumber(dst []byte, field protowire.Number, number int) []byte {
	return protowire.AppendVarint(protowire.AppendTag(dst, field, protowire.VarintType), uint64(number))
}

func appendMessage(dst []byte, field protowire.Number, body []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(dst, field, protowire.BytesType), body)
}

// AppendDeletion adds a marker that removes every version of a cell.
func (c Cells) AppendDeletion(row, family, qualifier string) Cells {
	const deleteColumnType = 12
	c = c.Append(row, family, qualifier, nil)
	c[len(c)-1] = deleteColumnType
	return c
}

// settle marks the actions that succeeded. It returns nil only if all did.
func settle(actions []*action, outcome *pb.RegionActionResult, block []byte) error {
	if thrown := outcome.GetException(); thrown != nil {
		return newException(thrown.GetName(), string(thrown.GetValue()))
	}
	var failure error
	for _, result := range outcome.GetResultOrException() {
		if thrown := result.GetException(); thrown != nil {
			if failure == nil || isPassing(failure) {
				failure = newException(thrown.GetName(), string(thrown.GetValue()))
			}
			continue
		}
		found, rest, err := cutCells(block, int(result.GetResult().GetAssociatedCellCount()))
		if err != nil || int(result.GetIndex()) >= len(actions) || len(result.GetResult().GetCell()) > 0 {
			return errBadAnswer
		}
		a := actions[result.GetIndex()]
		a.found, a.exists, a.done, block = found, result.GetResult().GetExists(), true, rest
	}
	if failure == nil && slices.ContainsFunc(actions, func(a *action) bool { return !a.done }) {
		return errBadAnswer
	}
	return failure
}
