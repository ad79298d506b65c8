package hive

import (
	"encoding/json"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/filetree"
	"bourse/storage/tabular"
)

const (
	// manifestName starts with an underscore so that other readers pass over it.
	manifestName    = "_bourse_export"
	longestManifest = 4 << 20
)

// manifest keeps what the files of an export cannot: the order of the columns, and the types of those held as text.
type manifest struct {
	Options
	Columns []manifestColumn `json:"columns"`
	// Keys are positions in Columns, outermost first.
	Keys []int `json:"keys"`
}

type manifestColumn struct {
	Name string     `json:"name"`
	Type value.Type `json:"type"`
}

func newManifest(options Options, fields []storage.Field, keys []int) (*manifest, error) {
	m, names, taken := &manifest{Options: options, Keys: keys}, make([]string, len(fields)), map[string]bool{}
	for i, f := range fields {
		if taken[strings.ToLower(f.Name)] {
			return nil, sqlerr.New(sqlerr.DuplicateColumn, "Duplicate column name '%s': give one of them another name with AS", f.Name)
		}
		names[i], taken[strings.ToLower(f.Name)] = f.Name, true
	}
	names, err := tabular.ColumnNames(names)
	if err != nil {
		return nil, err
	}
	for i, f := range fields {
		m.Columns = append(m.Columns, manifestColumn{names[i], exportedType(f.Type)})
	}
	return m, m.checkKeys()
}

func (m *manifest) checkKeys() error {
	if len(m.Keys) > MaxKeys {
		return badArgument("partition_by has %d keys, and the limit is %d", len(m.Keys), MaxKeys)
	}
	for level, key := range m.Keys {
		switch c := m.Columns[key]; {
		case slices.Index(m.Keys, key) < level:
			return badArgument("partition_by names '%s' twice", c.Name)
		case c.Type.Kind == value.Binary || c.Type.Kind == value.JSON:
			return badArgument("The partition key '%s' is %s: partition by a text, number or date made from it, such as its HEX()", c.Name, c.Type)
		}
	}
	if len(m.Keys) == len(m.Columns) {
		return badArgument("partition_by names every column, which leaves none for the files")
	}
	return nil
}

func (m *manifest) fields(positions []int) []storage.Field {
	fields := make([]storage.Field, len(positions))
	for i, p := range positions {
		fields[i] = storage.Field{Name: m.Columns[p].Name, Type: m.Columns[p].Type}
	}
	return fields
}

// stored returns the positions of the columns that the files hold.
func (m *manifest) stored() (positions []int) {
	for i := range m.Columns {
		if !slices.Contains(m.Keys, i) {
			positions = append(positions, i)
		}
	}
	return positions
}

func (m *manifest) write(draft *filetree.Draft) error {
	file, err := draft.Create(manifestName)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(m), file.Close())
}

// findManifest looks in dir, and above it while it is a partition. It returns nil if there is none.
func findManifest(tree *filetree.Tree, dir string) (m *manifest, root string, err error) {
	file, err := tree.Open(path.Join(dir, manifestName))
	if err != nil {
		if strings.Contains(path.Base(dir), "=") {
			return findManifest(tree, path.Dir(dir))
		}
		return nil, "", nil
	}
	defer file.Close()
	m = &manifest{}
	if json.NewDecoder(io.LimitReader(file, longestManifest)).Decode(m) != nil || !m.isSound() {
		return nil, "", sqlerr.New(sqlerr.CannotReadFile, "'%s' is damaged: export again, or delete it to have the types inferred", path.Join(dir, manifestName))
	}
	return m, dir, nil
}

// isSound keeps a file that anyone may have edited from giving the engine a type that cannot be.
func (m *manifest) isSound() bool {
	return formats[m.Format] == m.Format && m.Format != "" && len(m.Columns) <= tabular.MaxColumns &&
		!slices.ContainsFunc(m.Columns, func(c manifestColumn) bool { return !isSound(c.Type) }) &&
		!slices.ContainsFunc(m.Keys, func(key int) bool { return key < 0 || key >= len(m.Columns) }) && m.checkKeys() == nil
}

func isSound(t value.Type) bool {
	switch {
	case t.Scale < 0 || t.Length < 0 || !t.Equal(exportedType(t)):
		return false
	case t.Kind == value.Decimal:
		return t.Length > 0 && t.Length <= value.MaxPrecision && int64(t.Scale) <= t.Length
	case t.Kind == value.Text:
		return slices.Contains(collation.All(), t.Collation)
	default:
		return !t.IsTemporal() || t.Scale <= value.MaxTimeScale
	}
}
