package query

import (
	"reflect"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/cube"
	"bourse/query/define"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

func parseCube(d *catalog.Definition) (*syntax.Cube, error) {
	return syntax.ParseCube(d.Text, syntax.ModeOf(d.SQLMode))
}

// outlineOf checks the names of a cube's hierarchies and roll-ups.
func outlineOf(written *syntax.Cube) (*cube.Outline, error) {
	outline := &cube.Outline{Levels: map[string][]string{}}
	for _, dimension := range written.Dimensions {
		outline.Dimensions = append(outline.Dimensions, dimension.Label)
	}
	for _, hierarchy := range written.Hierarchies {
		name := strings.ToLower(hierarchy.Name)
		if outline.Levels[name] != nil {
			return nil, sqlerr.New(sqlerr.DuplicateKeyName, "The cube has two hierarchies called '%s'", hierarchy.Name)
		}
		for _, level := range hierarchy.Levels {
			outline.Levels[name] = append(outline.Levels[name], outline.Dimensions[level])
		}
	}
	for _, rollup := range written.Rollups {
		if err := outline.AddRollup(rollup.Name, rollup.Dimensions); err != nil {
			return nil, err
		}
	}
	return outline, nil
}

// buildCube computes a new cube and the roll-ups that it declares.
func (x *execution) buildCube(table *catalog.Table) error {
	written, err := parseCube(table.Definition)
	if err != nil {
		return err
	}
	outline, err := outlineOf(written)
	if err != nil {
		return err
	}
	if err := x.maintainer().Build(x.ctx, table); err != nil {
		return err
	}
	return x.storeRollups(table, written.Core, outline.Rollups)
}

func (x *execution) alterCube(s *syntax.AlterCube) error {
	old, err := x.definer().LockedCube(x.ctx, s.Name)
	if err != nil {
		return err
	}
	if _, lost := x.statement.Catalog().CopiesBehind(old); lost {
		return errCutOff
	}
	written, err := parseCube(old.Definition)
	if err != nil {
		return err
	}
	outline, err := outlineOf(written)
	if err != nil {
		return err
	}
	for _, change := range s.Changes {
		if change.Drop {
			err = outline.DropRollup(change.Name)
		} else {
			err = outline.AddRollup(change.Name, change.Dimensions)
		}
		if code := sqlerr.CodeOf(err); change.Excused && (code == sqlerr.CannotDrop || code == sqlerr.DuplicateKeyName) {
			x.warned.note(err)
		} else if err != nil {
			return err
		}
	}
	written.Rollups = nil
	for _, rollup := range outline.Rollups {
		written.Rollups = append(written.Rollups, syntax.Rollup(rollup))
	}
	table := new(*old)
	table.Definition = new(*old.Definition)
	table.Definition.Text = written.Text()
	if err := x.statement.PutTable(x.ctx, table); err != nil {
		return err
	}
	return x.storeRollups(table, written.Core, outline.Rollups)
}

// storeRollups leaves a cube with just the wanted roll-ups. Core is its text without them.
func (x *execution) storeRollups(table *catalog.Table, core string, wanted []catalog.Rollup) error {
	for _, part := range x.statement.Catalog().Parts(table.ID) {
		if i := slices.IndexFunc(wanted, func(r catalog.Rollup) bool { return reflect.DeepEqual(r, *part.Rollup) }); i >= 0 {
			wanted = slices.Delete(wanted, i, i+1)
			continue
		}
		if err := x.statement.RemoveTable(x.ctx, part); err != nil {
			return err
		}
		if err := x.statement.DropStorage(x.ctx, part); err != nil {
			return err
		}
	}
	for _, rollup := range wanted {
		part := table.NewPart(x.statement.NewID(), catalog.Cube)
		part.Rollup, part.Definition = &rollup, new(*table.Definition)
		part.Definition.Text, part.Definition.KeepsValues = core, false
		relation, err := x.binder().ForMaintained(part.Definition).Maintained(part)
		if err != nil {
			return err
		}
		if part.Columns, err = define.ColumnsOf(relation, nil); err != nil {
			return err
		}
		if err := x.maintainer().Build(x.ctx, part); err != nil {
			return err
		}
	}
	return nil
}
