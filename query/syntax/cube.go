package syntax

import (
	"strings"

	"bourse/plan/texts"
)

// Cube is a cube's definition.
type Cube struct {
	From  Table
	Where Expr
	// Dimensions has the levels of hierarchies too.
	Dimensions  []Item
	Hierarchies []Hierarchy
	Measures    []Item
	Rollups     []Rollup
	// Core is the text of all but the roll-ups.
	Core string
}

// Hierarchy is dimensions that refine each other, coarsest first, or one dimension whose values are the nodes of a tree.
type Hierarchy struct {
	Name string
	// Levels are positions in Cube.Dimensions.
	Levels []int
	Tree   *Tree
}

// Tree is the table behind a parent-child hierarchy. Operator and Name may be nil.
type Tree struct {
	Table                       ObjectName
	Key, Parent, Operator, Name Expr
}

// Rollup is a stored grouping of a cube by some of its dimensions. Name may be empty.
type Rollup struct {
	Name       string
	Dimensions []string
}

// AlterCube is ALTER CUBE … ADD ROLLUP or DROP ROLLUP.
type AlterCube struct {
	definition
	Name    ObjectName
	Changes []RollupChange
}

// RollupChange adds or drops a roll-up. Excused is IF NOT EXISTS or IF EXISTS.
type RollupChange struct {
	Rollup
	Drop, Excused bool
}

// Text returns what ParseCube reads as c.
func (c *Cube) Text() string {
	if len(c.Rollups) == 0 {
		return c.Core
	}
	var rollups []string
	for _, rollup := range c.Rollups {
		var names []string
		for _, name := range rollup.Dimensions {
			names = append(names, texts.QuoteName(name))
		}
		rollups = append(rollups, texts.QuoteName(rollup.Name)+" ("+strings.Join(names, ", ")+")")
	}
	return c.Core + " ROLLUPS (" + strings.Join(rollups, ", ") + ")"
}
