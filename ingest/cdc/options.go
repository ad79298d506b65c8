package cdc

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/plan/value"
)

// Options say which messages to take, and what a message without a schema leaves unsaid.
type Options struct {
	filter, database, tableField string
	decimals, binary, maskOrder  string
	tombstonesDelete             bool
	zone                         *time.Location
	// scales and units go by the column's name in lower case, and by "" for all others.
	scales, units map[string]int
}

// The spellings of values that have several.
const (
	asText   = "string"
	asBase64 = "base64"
	asHex    = "hex"
)

// A unit of time is the digits of a second that it counts.
const (
	millis = 3
	micros = 6
	nanos  = 9
)

var unitNames = map[string]int{
	"s": 0, "seconds": 0, "ms": millis, "milliseconds": millis, "connect": millis,
	"us": micros, "microseconds": micros, "ns": nanos, "nanoseconds": nanos,
}

// OptionNames lists what Set takes, for a message.
const OptionNames = "table, tables, database, table_field, decimals, decimal_scale, time_unit, time_zone, binary, tombstones, mask_order"

// Set reads an option, if it is one of these.
func (o *Options) Set(name, text string) (known bool, err error) {
	choose := func(choices ...string) (string, error) {
		if !slices.Contains(choices, strings.ToLower(text)) {
			return "", ingest.BadOption("%s must be one of '%s', not '%.40s'", name, strings.Join(choices, "', '"), text)
		}
		return strings.ToLower(text), nil
	}
	switch strings.ReplaceAll(name, ".", "_") {
	case "tables", "routes": // Routes reads them.
	case "table", "source_table":
		o.filter = text
	case "database", "source_database", "schema":
		o.database = text
	case "table_field":
		o.tableField = text
	case "decimals", "decimal", "decimal_handling", "decimal_handling_mode":
		switch o.decimals, err = choose(asText, asBase64, "precise", "double"); o.decimals {
		case "precise":
			o.decimals = asBase64
		case "double":
			o.decimals = asText
		}
	case "decimal_scale":
		o.scales, err = byColumn(name, text, "a number of digits", func(setting string) (int, bool) {
			scale, err := strconv.Atoi(setting)
			return scale, err == nil && scale >= 0 && scale <= value.MaxPrecision
		})
	case "time_unit", "time_precision_mode":
		if !strings.EqualFold(text, "adaptive_time_microseconds") { // Debezium's name for the default.
			o.units, err = byColumn(name, text, "'s', 'ms', 'us' or 'ns'", func(setting string) (int, bool) {
				unit, known := unitNames[strings.ToLower(setting)]
				return unit, known
			})
		}
	case "binary", "binary_handling_mode":
		o.binary, err = choose(asBase64, asHex)
	case "mask_order":
		o.maskOrder, err = choose(highByteFirst, lowByteFirst)
	case "tombstones":
		text, err = choose("skip", "delete")
		o.tombstonesDelete = text == "delete"
	case "time_zone", "timezone":
		if o.zone, err = time.LoadLocation(text); err != nil {
			err = ingest.BadOption("time_zone must be a name such as 'Asia/Shanghai', not '%.40s'", text)
		}
	default:
		return false, nil
	}
	return true, err
}

// byColumn reads a list such as 'ms, created=us'.
func byColumn(option, list, expected string, read func(string) (int, bool)) (map[string]int, error) {
	settings := map[string]int{}
	for _, e := range entriesOf(list) {
		setting, ok := read(e.setting)
		if !ok {
			return nil, ingest.BadOption("%s takes %s, alone or after 'column=', not '%.40s'", option, expected, e.setting)
		}
		settings[strings.ToLower(e.name)] = setting
	}
	return settings, nil
}

func settingFor(settings map[string]int, column *catalog.Column) (setting int, given bool) {
	if setting, given = settings[strings.ToLower(column.Name)]; !given {
		setting, given = settings[""]
	}
	return setting, given
}

func (o *Options) checkColumns(tables []*catalog.Table) error {
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(o.scales)), slices.Sorted(maps.Keys(o.units))) {
		if name != "" && !slices.ContainsFunc(tables, func(t *catalog.Table) bool { return t.ColumnNamed(name) >= 0 }) {
			return ingest.BadOption("decimal_scale or time_unit names '%.64s', which is no column of the source's tables", name)
		}
	}
	return nil
}
