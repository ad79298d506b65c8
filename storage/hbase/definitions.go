package hbase

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"bourse/sqlerr"
	"bourse/storage/hbase/client"
)

// A namespace's definitions are the cells of one row, so that one conditional put changes any number of them.
const (
	definitionsTable     = "_bourse_definitions"
	definitionsAttribute = "bourse.definitions"
	definitionsFormat    = "1"
	definitionsRow       = "definitions"
	// definitionPrefix and a name make the qualifier of a definition. A dropped one is empty.
	definitionPrefix = "t:"
)

// revisionCell gets a new random value with each change.
var revisionCell = client.Column{Family: family, Qualifier: "revision"}

// Definitions are what a namespace kept at one moment.
type Definitions struct {
	// Revision is empty if there never were any.
	Revision string
	ByName   map[string][]byte
}

func checkDefinitions(schema *client.Schema) error {
	if version := schema.Attributes[definitionsAttribute]; version != definitionsFormat {
		return sqlerr.New(sqlerr.NotSupported, "its table %s has format '%.20s', and this version of Bourse reads format %s",
			definitionsTable, version, definitionsFormat)
	}
	return nil
}

// Definitions returns all the definitions.
func (n *Namespace) Definitions(ctx context.Context) (Definitions, error) {
	return n.readDefinitions(ctx, client.Query{Cache: true})
}

// Revision returns the Revision of Definitions, at the cost of one cell.
func (n *Namespace) Revision(ctx context.Context) (string, error) {
	read, err := n.readDefinitions(ctx, client.Query{Columns: []client.Column{revisionCell}, Cache: true})
	return read.Revision, err
}

func (n *Namespace) readDefinitions(ctx context.Context, query client.Query) (Definitions, error) {
	read := Definitions{ByName: map[string][]byte{}}
	err := n.definitions.Scan(ctx, client.Range{Start: definitionsRow, Stop: definitionsRow + "\x00"}, query, func(row client.Cells) error {
		for cell := range row.All() {
			if name, ok := strings.CutPrefix(string(cell.Qualifier), definitionPrefix); ok && len(cell.Value) > 0 {
				read.ByName[name] = append([]byte(nil), cell.Value...)
			} else if string(cell.Qualifier) == revisionCell.Qualifier {
				read.Revision = string(cell.Value)
			}
		}
		return nil
	})
	return read, n.explain(ctx, ignoreMissing(err))
}

// PrepareToDefine makes the table of definitions, unless it is there.
func (n *Namespace) PrepareToDefine(ctx context.Context) error {
	_, err := n.definitions.Schema(ctx)
	if errors.Is(err, client.ErrNoTable) {
		schema := &client.Schema{
			Attributes: map[string]string{definitionsAttribute: definitionsFormat},
			Families:   map[string]map[string]string{family: {"VERSIONS": "1", "IN_MEMORY": "true"}},
		}
		if err = n.definitions.Create(ctx, schema, nil); errors.Is(err, client.ErrTableExists) {
			err = n.definitions.AwaitCreation(ctx)
		}
	}
	return n.explain(ctx, err)
}

// Define stores all the changes, in which nil drops a name, if the definitions are still at a revision. After false,
// only reading them again tells whether it did.
func (n *Namespace) Define(ctx context.Context, revision string, changes map[string][]byte) (bool, error) {
	row := client.Cells(nil).Append(definitionsRow, family, revisionCell.Qualifier, []byte(rand.Text()))
	for name, body := range changes {
		row = row.Append(definitionsRow, family, definitionPrefix+name, body)
	}
	written, err := n.definitions.PutIf(ctx, row, revisionCell, revision)
	return written, n.explain(ctx, err)
}
