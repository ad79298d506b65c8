package hbase

import (
	"context"
	"errors"
	"slices"

	"bourse/storage/hbase/client"
)

const (
	// A sample is the first rows of up to sampledRegions regions, spread over the table, and at most sampleBytes.
	sampledRegions = 32
	sampleBytes    = 32 << 20
)

// sample is some of a table's rows.
type sample struct {
	schema *client.Schema
	rows   []client.Cells
	// whole says that the table has no others.
	whole bool
}

func takeSample(ctx context.Context, remote *client.Table, schema *client.Schema, count int) (*sample, error) {
	regions, err := remote.Partition(ctx)
	if err != nil {
		return nil, err
	}
	visits := min(len(regions), sampledRegions, count)
	s, size := &sample{schema: schema, whole: visits == len(regions)}, 0
	for i := range visits {
		// What one region lacks, the later ones make up.
		rows, bytes := len(s.rows)+(count-len(s.rows))/(visits-i), size+(sampleBytes-size)/(visits-i)
		query := client.Query{RowsPerCall: rows - len(s.rows) + 1}
		err := remote.Scan(ctx, regions[i*len(regions)/visits], query, func(row client.Cells) error {
			if len(s.rows) >= rows || size >= bytes {
				return errEnough
			}
			s.rows, size = append(s.rows, slices.Clone(row)), size+len(row)
			return nil
		})
		if errors.Is(err, errEnough) {
			s.whole = false
		} else if err != nil {
			return nil, err
		}
	}
	return s, nil
}

// columns returns the cells that are not empty, for every column that was seen.
func (s *sample) columns() map[client.Column][][]byte {
	columns := map[client.Column][][]byte{}
	for _, row := range s.rows {
		for cell := range row.All() {
			column := client.Column{Family: string(cell.Family), Qualifier: string(cell.Qualifier)}
			cells := columns[column]
			if len(cell.Value) > 0 {
				cells = append(cells, cell.Value)
			}
			columns[column] = cells
		}
	}
	return columns
}
