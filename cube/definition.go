package cube

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/sqlerr"
)

// maxRollups bounds the work that each write to a cube's tables does.
const maxRollups = 32

// Outline is the names in a cube.
type Outline struct {
	Dimensions []string
	// Levels has the dimensions of each hierarchy, by its name in lower case.
	Levels  map[string][]string
	Rollups []catalog.Rollup
}

// Rollup returns the position of a roll-up, or -1.
func (o *Outline) Rollup(name string) int {
	return slices.IndexFunc(o.Rollups, func(r catalog.Rollup) bool { return strings.EqualFold(r.Name, name) })
}

// AddRollup adds a grouping by some dimensions and hierarchies. Without a name, it is called after them.
func (o *Outline) AddRollup(name string, by []string) error {
	rollup := catalog.Rollup{Name: name}
	for _, wanted := range by {
		dimensions := o.Levels[strings.ToLower(wanted)]
		if i := slices.IndexFunc(o.Dimensions, func(d string) bool { return strings.EqualFold(d, wanted) }); i >= 0 {
			dimensions = o.Dimensions[i : i+1]
		}
		if dimensions == nil {
			return sqlerr.New(sqlerr.UnknownColumn, "A roll-up takes the names of the cube's dimensions (%s), and '%s' is not one",
				strings.Join(o.Dimensions, ", "), wanted)
		}
		for _, dimension := range dimensions {
			if !slices.Contains(rollup.Dimensions, dimension) {
				rollup.Dimensions = append(rollup.Dimensions, dimension)
			}
		}
	}
	if name == "" {
		if rollup.Name = "by_" + strings.Join(by, "_"); len(by) == 0 {
			rollup.Name = "grand_total"
		}
	}
	switch {
	case o.Rollup(rollup.Name) >= 0:
		return sqlerr.New(sqlerr.DuplicateKeyName, "The cube already has a roll-up '%s'", rollup.Name)
	case len(o.Rollups) == maxRollups:
		return sqlerr.Unsupported("more than %d roll-ups in a cube", maxRollups)
	}
	o.Rollups = append(o.Rollups, rollup)
	return nil
}

// DropRollup removes a roll-up.
func (o *Outline) DropRollup(name string) error {
	position := o.Rollup(name)
	if position < 0 {
		return sqlerr.New(sqlerr.CannotDrop, "The cube has no roll-up '%s'; bourse.cube_rollups lists them", name)
	}
	o.Rollups = slices.Delete(o.Rollups, position, position+1)
	return nil
}
