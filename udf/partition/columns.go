package partition

import (
	"cmp"
	"slices"

	"bourse/plan/value"
	"bourse/udf/profile"
)

const (
	// perRole is how many columns of each role are tried.
	perRole = 3
	// maxSpread is the most columns that salt a hot key.
	maxSpread = 3
)

// isKey reports whether a column's values vary, and can be written whole in a statement.
func isKey(c *profile.Column) bool {
	kind := c.Type.Kind
	return len(c.Groups) > 1 && !c.Clipped && kind != value.Binary && kind != value.JSON && kind != value.Bit && kind != value.Set
}

// canLead reports whether a column can be in an HBase row key. The bytes of a TIMESTAMP depend on the session's zone.
func canLead(c *profile.Column) bool {
	return c.Nulls == 0 && c.Type.Layout != value.Large && c.Type.Kind != value.Timestamp && c.Type.Kind != value.Bool
}

func newAdvisor(table *profile.Table, request Request) *advisor {
	a := &advisor{Request: request, table: table, named: map[string]int{}}
	a.keys = slices.DeleteFunc(slices.Clone(table.Columns), func(c *profile.Column) bool { return !isKey(c) })
	slices.SortStableFunc(a.keys, func(x, y *profile.Column) int { return cmp.Compare(y.Distinct, x.Distinct) })
	if len(a.keys) == 0 {
		return a
	}
	if a.spread = slices.Clone(a.keys[:min(len(a.keys), maxSpread)]); a.spread[0].NearlyUnique() && a.spread[0].Nulls == 0 {
		a.spread = a.spread[:1]
	}
	a.salt = checksumOf(a.spread...)
	if len(request.Only) > 0 {
		a.keys = slices.DeleteFunc(slices.Clone(request.Only), func(c *profile.Column) bool { return !isKey(c) })
	}
	return a
}

// inRole returns the first few keys that pass a test: those with the most values, or in the order that the request gave.
func (a *advisor) inRole(test func(*profile.Column) bool) []*profile.Column {
	found := slices.DeleteFunc(slices.Clone(a.keys), func(c *profile.Column) bool { return !test(c) })
	return found[:min(len(found), perRole)]
}

// isTime leaves out dates in texts that do not sort as time goes.
func isTime(c *profile.Column) bool {
	if c.Meaning != profile.Time || !c.Type.IsText() {
		return c.Meaning == profile.Time
	}
	return !slices.ContainsFunc(c.Groups, func(f profile.Frequency) bool { return len(f.Value.Text) < 5 || f.Value.Text[4] != '-' })
}

// isEntity reports whether a column names things that have many rows each.
func isEntity(c *profile.Column) bool {
	names := c.Meaning == profile.Category || c.Meaning == profile.Identifier || c.Meaning == profile.Place
	return names && !c.NearlyUnique() && !c.IsEventType() && !c.IsLatitude() && !c.IsLongitude() && !c.IsGeohash()
}

// isCategory reports whether a column is an entity of which a statement can list a good part.
func isCategory(c *profile.Column) bool { return isEntity(c) && c.Distinct <= 20*maxListed }

// isSequence also takes any other number that the request names.
func (a *advisor) isSequence(c *profile.Column) bool {
	return c.Type.IsNumber() && (c.Meaning == profile.Identifier && !isCategory(c) || len(a.Only) > 0 && c.Meaning == profile.Amount)
}

// Names returns the names of columns.
func Names(columns []*profile.Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.Name
	}
	return names
}
