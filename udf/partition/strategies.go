package partition

import (
	"fmt"
	"slices"
	"strings"

	"bourse/udf/profile"
)

const (
	// maxDirectories bounds a layout that has one for each value, and rowsToJudge is the least sampled rows in its mean part.
	maxDirectories = 2000
	rowsToJudge    = 20
)

func by(columns ...*profile.Column) []*profile.Column { return columns }

// factors returns the two that are nearest to each other, the lesser first.
func factors(n int) (int, int) {
	lesser := 1
	for i := 2; i*i <= n; i++ {
		if n%i == 0 {
			lesser = i
		}
	}
	return lesser, n / lesser
}

func (a *advisor) ranges(strategy, name string, c *profile.Column, reason string) layout {
	return layout{strategy: strategy, columns: by(c), levels: []level{rangeLevel(name, c, a.Parts, everyRow)},
		reason: fmt.Sprintf("Ranges of %s, cut at its quantiles. %s", c.Name, reason)}
}

func (a *advisor) timeRanges() (layouts []layout) {
	for _, c := range a.inRole(isTime) {
		layouts = append(layouts, a.ranges("time range", "period", c, "A period lies in few parts, but all new rows go to the last."))
		if buckets, periods := factors(a.Parts); buckets > 1 && canLead(c) {
			layouts = append(layouts, layout{
				strategy: "time range with salt", only: HBase, columns: by(c),
				levels: []level{saltLevel(c, buckets), rangeLevel("period", c, periods, everyRow)},
				reason: fmt.Sprintf("Ranges of %s in each of %d salt buckets, so that new rows go to %[2]d regions and not to one.", c.Name, buckets),
			})
		}
	}
	return layouts
}

func (a *advisor) sequences() (layouts []layout) {
	for _, c := range a.inRole(a.isSequence) {
		layouts = append(layouts, a.ranges("sequence", "span", c, "Neighbours stay together, but if it grows, all new rows go to the last part."))
	}
	for _, c := range a.inRole((*profile.Column).IsEventType) {
		layouts = append(layouts, a.clustered("event type", c))
	}
	return layouts
}

func (a *advisor) places() (layouts []layout) {
	if north, east := a.inRole((*profile.Column).IsLatitude), a.inRole((*profile.Column).IsLongitude); len(north) > 0 && len(east) > 0 {
		bands, cells := factors(a.Parts)
		outer := rangeLevel("band", north[0], bands, everyRow)
		inner := make([]level, outer.parts)
		for band := range inner {
			inner[band] = rangeLevel("", east[0], cells, func(row int) bool { return outer.partOf[row] == band })
		}
		layouts = append(layouts, layout{
			strategy: "grid", columns: by(north[0], east[0]), levels: []level{outer, nest("cell", outer, inner)},
			reason: fmt.Sprintf("Bands of %s, each cut at its own quantiles of %s, so that cells are small where rows are dense. An area lies in few parts.",
				north[0].Name, east[0].Name),
		})
	}
	for _, c := range a.inRole((*profile.Column).IsGeohash) {
		layouts = append(layouts, a.ranges("geohash", "area", c, "Places that share a prefix stay together."))
	}
	return layouts
}

func (a *advisor) clustered(strategy string, c *profile.Column) layout {
	p := a.pack(c, a.Parts, 0)
	salted := p.salted(a.spread)
	if salted != "" {
		strategy += " with salt"
	}
	return layout{strategy: strategy, columns: by(c), levels: []level{p.level("cluster")},
		reason: fmt.Sprintf("Values of %s are packed into clusters of even size, so that a value's rows stay together; new values are hashed.%s", c.Name, salted)}
}

func (a *advisor) clusters() (layouts []layout) {
	for _, c := range a.inRole(isCategory) {
		layouts = append(layouts, a.clustered("category clusters", c))
	}
	return layouts
}

func (a *advisor) multiLevel() []layout {
	times, entities := a.inRole(isTime), a.inRole(isEntity)
	periods, clusters := factors(a.Parts)
	if len(times) == 0 || len(entities) == 0 || periods == 1 {
		return nil
	}
	p := a.pack(entities[0], clusters, 0)
	return []layout{{
		strategy: "multi-level", columns: by(times[0], entities[0]), levels: []level{rangeLevel("period", times[0], periods, everyRow), p.level("cluster")},
		reason: fmt.Sprintf("Ranges of %s, and within each, clusters of %s: a period or a value lies in few parts.%s", times[0].Name, entities[0].Name, p.salted(a.spread)),
	}}
}

func (a *advisor) saltedHashes() (layouts []layout) {
	for _, c := range a.inRole(isEntity) {
		p := a.pack(c, a.Parts, 0.25/float64(a.Parts))
		if salted := p.salted(a.spread); salted != "" {
			layouts = append(layouts, layout{strategy: "hash with salt", columns: by(c), levels: []level{p.level("bucket")},
				reason: fmt.Sprintf("A hash of %s, with its heavy values placed in the emptiest parts.%s", c.Name, salted)})
		}
	}
	return layouts
}

func (a *advisor) hashes() (layouts []layout) {
	add := func(columns []*profile.Column, reason string) {
		l := layout{strategy: "hash", columns: columns, levels: []level{hashLevel(checksumOf(columns...), a.Parts)},
			reason: fmt.Sprintf("A hash of %s. %s", strings.Join(Names(columns), ", "), reason)}
		if len(columns) == 1 && canLead(columns[0]) {
			salted := l
			l.only, salted.only, salted.levels = Parquet, HBase, []level{saltLevel(columns[0], a.Parts)}
			layouts = append(layouts, salted)
		}
		layouts = append(layouts, l)
	}
	keys := a.inRole(func(c *profile.Column) bool { return isEntity(c) || c.Meaning == profile.Identifier || len(a.Only) > 0 })
	for _, c := range keys {
		reason := "A value's rows stay together, and new values need no upkeep."
		if top := c.Heaviest(1); len(top) > 0 && top[0].Rows > 1 && top[0].Rows*int64(a.Parts) > a.table.Rows {
			reason += fmt.Sprintf(" But %s alone holds %s of the rows.", spell(c, top[0].Value), percent(float64(top[0].Rows)/float64(a.table.Rows)))
		}
		add(by(c), reason)
	}
	if len(a.Only) == 0 && len(a.spread) > 0 && (len(a.spread) > 1 || !slices.Contains(keys, a.spread[0])) {
		add(a.spread, "It spreads rows and writes whatever the skew, but a query by other columns reads every part.")
	}
	return layouts
}

// byValue has a directory for each value, which is what engines prune by unaided.
func (a *advisor) byValue() (layouts []layout) {
	mostParts := min(maxDirectories, max(a.Parts, int(a.table.Sampled)/rowsToJudge))
	add := func(strategy string, columns []*profile.Column, levels ...level) bool {
		if len(sizes(levels)) > mostParts || len(levels) >= len(a.table.Columns) {
			return false
		}
		layouts = append(layouts, layout{strategy: strategy, only: Parquet, columns: columns, levels: levels,
			reason: fmt.Sprintf("A directory for each %s, so that a condition on it skips the others, with no cut points to keep up.", strings.Join(a.levelNames(levels), " and "))})
		return true
	}
	categories := a.inRole(func(c *profile.Column) bool { return isCategory(c) && c.Distinct <= int64(mostParts) })
	dates := a.inRole(func(c *profile.Column) bool { return c.Type.HasDate() })
	for _, c := range categories {
		add("category", by(c), valueLevel(c))
	}
	for _, c := range a.inRole((*profile.Column).IsEventType) {
		add("event type", by(c), valueLevel(c))
	}
	for _, c := range categories {
		if slices.Contains(a.keys, c.Parent) && add("multi-level", by(c.Parent, c), valueLevel(c.Parent), valueLevel(c)) {
			break
		}
	}
	if len(dates) == 0 {
		return layouts
	}
	calendar := calendarLevel(dates[0], a.Parts)
	add("time range", dates[:1], calendar)
	for _, c := range categories {
		if len(c.Groups) <= 2*a.Parts {
			add("multi-level", by(dates[0], c), calendar, valueLevel(c))
		}
	}
	return layouts
}
