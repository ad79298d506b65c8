package outlet

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"bourse/sqlerr"
)

// snapshotOption says whether an alert or a sink starts with the rows that are there when it is made.
const snapshotOption = "snapshot"

func takesSnapshot(options map[string]string) bool {
	takes, err := strconv.ParseBool(options[snapshotOption])
	return takes || err != nil
}

// CheckAlert says what is wrong with an alert's options.
func CheckAlert(options map[string]string) error { return checkOptions(options, snapshotOption) }

func checkOptions(options map[string]string, known ...string) error {
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if !slices.Contains(known, name) {
			return badOption("Unknown option '%s'; the options are %s", name, strings.Join(known, ", "))
		}
		if _, err := strconv.ParseBool(options[name]); name == snapshotOption && err != nil {
			return badOption("The option snapshot is true or false")
		}
		if name == "format" && !strings.EqualFold(options[name], "json") && !SendsPairs(options) {
			return badOption("A sink's format is 'json' or, into Kafka, 'hfo'")
		}
	}
	return nil
}

func badOption(format string, args ...any) error {
	return sqlerr.New(sqlerr.WrongArguments, format, args...)
}
